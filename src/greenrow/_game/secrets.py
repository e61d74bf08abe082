"""The two ways to decide a game's feedback: a secret drawn by weight, or an adversary."""

import copy
import functools
import random

import numpy as np

from greenrow._base.arrays import Flags, Ints
from greenrow._game.feedback import decode
from greenrow._game.lexicon import Lexicon
from greenrow._game.position import Position


def speakable(lexicon: Lexicon, ids: Ints) -> Ints:
    """The words that may be secrets or hints: all but the slurs, unless nothing else is left."""
    unspoken = [lexicon._ids[word] for word in lexicon._unspoken if word in lexicon._ids]
    allowed: Flags = np.ones(len(lexicon.guesses), bool)
    allowed[unspoken] = False
    kept: Ints = ids[allowed[ids]]
    return kept if len(kept) else ids


def possible_secrets(position: Position) -> Position:
    """A position without the candidates that are never chosen as a secret."""
    narrowed = copy.copy(position)
    narrowed._candidate_ids = speakable(position.lexicon, position._candidate_ids)
    return narrowed


def draw_secrets(position: Position, count: int, rng: random.Random) -> tuple[str, ...]:
    """Candidates drawn by weight. None comes again until all have come."""
    position._require_open()
    # Sorted ids and `random()` alone make a seed mean the same on every machine and version.
    ids = np.sort(possible_secrets(position)._candidate_ids)
    weights = np.zeros(len(ids), np.int64)
    drawn = []
    for _ in range(count):
        if not weights.any():
            weights = position.lexicon._weights[ids]
        ends = weights.cumsum()
        index = ends.searchsorted(int(rng.random() * int(ends[-1])), side="right")
        weights[index] = 0
        drawn.append(position.lexicon.guesses[ids[index]])
    return tuple(drawn)


@functools.lru_cache(maxsize=1 << 16)
def generosity(code: int, length: int) -> tuple[int, int, int]:
    """Of equally large groups the adversary keeps the one for which this is least."""
    colours = decode(code, length)
    return colours.count("G"), colours.count("Y"), code


def adversary_reply(position: Position, guess: str) -> str:
    """The colours that keep the largest group of candidates."""
    length = position.lexicon.length
    seen = position._codes(position.lexicon._id(guess), position._candidate_ids)
    codes, sizes = np.unique(seen, return_counts=True)
    largest = codes[sizes == sizes.max()].tolist()
    return decode(min(largest, key=lambda code: generosity(code, length)), length)
