"""A lexicon: the possible answers, the allowed guesses, and how likely each answer is."""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from greenrow._base.arrays import Flags, Ints
from greenrow._base.errors import IllegalGuessError, InputError, LimitError
from greenrow._game.spelling import Spelling

MAX_WORDS = 500_000
MAX_LENGTH = 20  # 3**20 feedback codes fit 32 bits.
MAX_SYMBOLS = 20_000
MAX_TOTAL_WEIGHT = 1 << 40  # Leaves the search room to add up costs in 64 bits.


@dataclass(frozen=True)
class Skipped:
    """A line of a word list that was not used, and why."""

    line: int
    reason: str


class Lexicon:
    """The words of one game. Answers are always allowed guesses.

    `answers` may map each word to a weight. `ranked` says that they come commonest first.
    Inside the package a word's id is its index in `guesses`, which are sorted.
    """

    def __init__(
        self,
        answers: Iterable[str] | Mapping[str, float],
        guesses: Iterable[str] = (),
        *,
        name: str = "own",
        language: str | None = None,
        fold_accents: bool = False,
        ranked: bool = False,
    ) -> None:
        if isinstance(answers, str) or isinstance(guesses, str):
            raise InputError("A Lexicon takes lists of words. To read a file, use load_lexicon.")
        self.name = name
        self._spelling = Spelling(language, fold_accents)
        self._ranked = ranked
        # Set by the loaders: lines left out, the familiarity of every allowed guess, and words
        # that are never volunteered.
        self._skipped: tuple[Skipped, ...] = ()
        self._priors: Mapping[str, int] = {}
        self._unspoken: frozenset[str] = frozenset()

        self._word_of: dict[str, str] = {}
        listed = list(answers)
        spelled = [self._admit(text) for text in listed]
        for text in guesses:
            self._admit(text)
        self.answers: tuple[str, ...] = tuple(dict.fromkeys(spelled))
        self.guesses: tuple[str, ...] = tuple(sorted(self._word_of.values()))
        if not self.answers:
            raise InputError("The list has no answers.")
        self.length = len(self._spelling.tiles(self.answers[0]))
        self._alphabet, self._letters = self._spell_out()
        self._ids = {word: index for index, word in enumerate(self.guesses)}
        self._answer_ids: Ints = np.array([self._ids[word] for word in self.answers])
        self._weights: Ints = np.zeros(len(self.guesses), np.int64)
        if isinstance(answers, Mapping):
            whole = _whole_weights({text: answers[text] for text in listed})
            np.add.at(self._weights, [self._ids[word] for word in spelled], whole)
        else:
            self._weights[self._answer_ids] = 1
        self._weights //= np.gcd.reduce(self._weights)

    def _key(self, word: str) -> str:
        return "".join(self._spelling.symbols(word))

    def _admit(self, text: str) -> str:
        """Register a word. Spellings that match alike are one word, shown as first seen."""
        if len(self._word_of) > MAX_WORDS:
            raise LimitError(f"The list has more than the limit of {MAX_WORDS:,} words.")
        word = self._spelling.normal(text)
        return self._word_of.setdefault(self._key(word), word)

    def _spell_out(self) -> tuple[tuple[str, ...], Ints]:
        """The alphabet, and each word as a row of indices into it."""
        if not 1 <= self.length <= MAX_LENGTH:
            raise LimitError(f"Words must have 1 to {MAX_LENGTH} letters, not {self.length}.")
        spelled = [self._spelling.symbols(word) for word in self.guesses]
        for word, symbols in zip(self.guesses, spelled, strict=True):
            if len(symbols) != self.length:
                raise InputError(
                    f"{word!r} has {len(symbols)} letters, "
                    f"but {self.answers[0]!r} has {self.length}."
                )
        flat = [symbol for symbols in spelled for symbol in symbols]
        alphabet = tuple(sorted(set(flat)))
        if len(alphabet) > MAX_SYMBOLS:
            raise LimitError(f"The list has more than the limit of {MAX_SYMBOLS:,} letters.")
        index = {symbol: number for number, symbol in enumerate(alphabet)}
        kind = np.uint8 if len(alphabet) <= 256 else np.uint16
        letters = np.fromiter(map(index.__getitem__, flat), kind, len(flat))
        return alphabet, letters.reshape(len(spelled), self.length)

    @cached_property
    def weighted(self) -> bool:
        """Whether some answers are likelier than others."""
        return bool(self._weights.max() > 1)

    @cached_property
    def digest(self) -> str:
        """A hash of the content, whatever the order and source of the words."""
        content = [[self._key(word) for word in self.guesses], self._weights.tolist()]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    @cached_property
    def _word_digest(self) -> str:
        """The same without weights, on which a strategy's validity does not depend."""
        content = [[self._key(word) for word in self.guesses], self._is_answer.tolist()]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()

    def weight(self, word: str) -> int:
        """An answer's weight as a whole number in proportion to the others; 0 for other words."""
        return int(self._weights[self._id(word)])

    def _id(self, text: str) -> int:
        """The id of a word as a user typed it."""
        if text in self._ids:
            return self._ids[text]
        word = self._spelling.normal(text)
        if (known := self._word_of.get(self._key(word))) is not None:
            return self._ids[known]
        if (count := len(self._spelling.tiles(word))) != self.length:
            raise IllegalGuessError(f"{word!r} has {count} letters, but words have {self.length}.")
        raise IllegalGuessError(f"{word!r} is not in the {self.name} word list.")

    def _words(self, ids: Ints) -> tuple[str, ...]:
        return tuple(map(self.guesses.__getitem__, ids.tolist()))

    @cached_property
    def _is_answer(self) -> Flags:
        return self._weights > 0

    @cached_property
    def _familiarity(self) -> Ints:
        """Each word's place when the most familiar come first. It settles ties between equals."""
        priors = np.array([self._priors.get(word, 0) for word in self.guesses])
        listed = np.zeros(len(self.guesses), np.int64)
        if self._ranked:
            listed[self._answer_ids] = np.arange(len(self.answers))
        unspoken = np.array([word in self._unspoken for word in self.guesses])
        return np.argsort(np.lexsort((-priors, listed, -self._weights, unspoken)))

    def __contains__(self, word: str) -> bool:
        return self._key(self._spelling.normal(word)) in self._word_of

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Lexicon) and self.digest == other.digest)

    def __hash__(self) -> int:
        return hash((len(self.answers), len(self.guesses)))

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self.answers)} answers, {len(self.guesses)} guesses>"


def _whole_weights(weights: Mapping[str, float]) -> list[int]:
    """Whole numbers in the same proportions: exactly so, unless they would pass the limit."""
    for word, weight in weights.items():
        if not 0 < weight < math.inf:
            raise InputError(f"The weight of {word!r} must be a number above 0, not {weight}.")
    exact = [w if isinstance(w, int) else Fraction(str(w)) for w in weights.values()]
    scale = math.lcm(*(weight.denominator for weight in exact))
    whole = [int(weight * scale) for weight in exact]
    common = math.gcd(*whole)
    total = sum(whole) // common
    if total <= MAX_TOTAL_WEIGHT:
        return [weight // common for weight in whole]
    room = MAX_TOTAL_WEIGHT - len(whole)
    return [max(1, weight // common * room // total) for weight in whole]
