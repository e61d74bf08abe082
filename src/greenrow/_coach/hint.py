"""`hint`: the answers that remain and the best few guesses."""

from dataclasses import dataclass

from greenrow._base.budget import Budget, Run
from greenrow._base.results import Record, Result, to_plain
from greenrow._coach.book import openings
from greenrow._game.position import Position


@dataclass(frozen=True)
class Candidate:
    """An answer that fits, and its chance of being the one."""

    word: str
    probability: float


@dataclass(frozen=True)
class Suggestion:
    """A guess, with the guesses still to be played after choosing it, itself included."""

    word: str
    mean: float
    worst: int
    candidate: bool
    proven: bool


@dataclass(frozen=True, kw_only=True)
class Hint(Result):
    """Advice for one position."""

    candidates: tuple[Candidate, ...]
    others: tuple[str, ...]
    suggestions: tuple[Suggestion, ...]
    interrupted: bool = False

    def records(self) -> list[Record]:
        return [to_plain(suggestion) for suggestion in self.suggestions]


def hint(position: Position, *, top: int = 5, budget: Budget | None = None) -> Hint:
    """The best `top` guesses in a position."""
    position._require_open()
    run = Run(budget)
    booked = [Suggestion(**entry) for entry in openings(position)]
    weights = position._weights / position._weights.sum()
    return Hint(
        candidates=tuple(map(Candidate, position.candidates, weights.tolist())),
        others=position.others,
        suggestions=tuple(booked[:top] or search_suggestions(position, top, run)),
        interrupted=run.interrupted,
    )


def search_suggestions(position: Position, top: int, run: Run) -> list[Suggestion]:
    from greenrow._search.engine import Engine
    from greenrow._search.ranking import best_guesses

    engine = Engine(position, run)
    return [
        Suggestion(
            leader.word,
            leader.plan.cost / engine.root.weight,
            leader.plan.depth,
            leader.word in position.candidates,
            leader.proven,
        )
        for leader in best_guesses(engine, top)
    ]
