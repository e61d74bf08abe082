"""Settling ties so that the unlisted words which also fit can still be reached in time."""

import copy

import numpy as np

from greenrow._coach.glance import places_in_groups
from greenrow._coach.outlook import familiar_first, offered_ids, other_ids, priors
from greenrow._game.position import Position

_LATE = 3  # Guesses left. With more, any sound guess leaves time to turn to the other words.
_MOST_WORDS = 100


def covering(position: Position) -> Position:
    """The same position, in which ties go first to the guess that strands the least.

    A word is stranded if the guesses left after this one could not reach it by trying its group
    one by one, likeliest first. Only the order of equally good guesses changes, so no mean does.
    """
    lexicon, left = position.lexicon, position.guesses_left
    if left is None or not 1 < left <= _LATE or not 1 < len(position._candidate_ids) < _MOST_WORDS:
        return position
    answers = familiar_first(lexicon, position._candidate_ids)
    others = other_ids(position)[: _MOST_WORDS - len(answers)]
    if not len(others):
        return position
    ids = offered_ids(position)
    places = places_in_groups(lexicon, np.concatenate([answers, others]), ids)
    stranded = np.zeros(len(lexicon.guesses), np.int64)
    stranded[ids] = priors(lexicon, others) @ (places[len(answers) :] >= left - 1)
    unspoken = [lexicon._ids[word] for word in lexicon._unspoken]
    stranded[unspoken] = stranded.max()
    changed = copy.copy(position)
    changed.lexicon = copy.copy(lexicon)
    changed.lexicon._familiarity = np.argsort(np.lexsort((lexicon._familiarity, stranded)))
    return changed
