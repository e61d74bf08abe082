"""Hints in the terminal."""

from greenrow._coach.hint import Hint
from greenrow._game.position import Position
from greenrow._views.terminal import heading, plural, show, some_words, table


def show_hint(position: Position, hint: Hint) -> None:
    words = [candidate.word for candidate in hint.candidates]
    rows = (
        (s.word, s.mean, s.worst, s.candidate, "proven" if s.proven else "best found")
        for s in hint.suggestions
    )
    show(
        heading(position),
        "",
        f"{plural(len(words), 'answer')} left: {some_words(words)}",
        "",
        table(("guess", "mean", "worst", "can win", ""), rows),
    )
