"""The notation of a history: `crane=bbyby slate=bygby`, or `crane bbyby slate bygby`."""

from collections.abc import Iterable
from typing import NamedTuple

from greenrow._base.errors import InputError
from greenrow._game.feedback import COLOUR_OF, VARIATION_SELECTORS

History = str | Iterable[str | tuple[str, str]]


class Row(NamedTuple):
    """A guess and the colours that it got."""

    guess: str
    colours: str

    def __str__(self) -> str:
        return f"{self.guess}={self.colours}"


def split_history(history: History, length: int) -> list[tuple[str, str]]:
    """The guess and the colours of each row, both still as typed."""
    parts = [history] if isinstance(history, str) else history
    tokens = iter(" ".join(p if isinstance(p, str) else "=".join(p) for p in parts).split())
    rows = []
    for token in tokens:
        guess, sign, colours = token.rpartition("=")
        # A Nerdle guess holds "=" itself, so a token of exactly one word's length is a guess.
        if not sign or (len(token) == length and "=" not in guess):
            guess, colours = token, next(tokens, "")
        if not colours:
            example = ("bbyby" * length)[:length]
            raise InputError(f"{guess!r} has no colours. Write a row like {guess}={example}.")
        rows.append((guess, colours))
    return rows


def looks_like_colours(text: str) -> bool:
    return all(mark in COLOUR_OF or mark in VARIATION_SELECTORS + "," for mark in text.lower())
