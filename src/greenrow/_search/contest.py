"""The guesses of one branch, tried in parallel against the best found so far."""

import bisect
import threading
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from greenrow._base.arrays import Ints
from greenrow._search.engine import Branch, Engine
from greenrow._search.kernels.state import EVERY, FIRST_FIT, INFINITE


@dataclass(frozen=True, eq=False)
class Plan:
    """A whole strategy for a branch: the columns played against each answer, padded with -1."""

    cost: int
    paths: Ints

    @property
    def guess(self) -> int:
        return int(self.paths[0, 0])

    @cached_property
    def lengths(self) -> Ints:
        return np.asarray((self.paths >= 0).sum(axis=1))

    @property
    def depth(self) -> int:
        return int(self.lengths.max())


def make_plan(
    engine: Engine, branch: Branch, guess: int = -1, breadth: int = EVERY, *, finish: bool = False
) -> Plan | None:
    """Read a strategy out of the search. None if there is none, or the run was stopped."""
    paths = engine.paths(branch, guess, breadth, finish=finish)
    if paths is None:
        return None
    rows, lengths = branch.rows, (paths >= 0).sum(axis=1)
    lost = paths[np.arange(len(rows)), lengths - 1] != engine.game.columns[rows]
    return Plan(int((lengths + engine.game.penalty * lost) @ engine.game.weights[rows]), paths)


class Contest:
    """Finds the cheapest guesses of a branch. Ties go to a possible answer, then a familiar word.

    Entrants are numbered in the order of the search. The outcome does not depend on threads,
    because an entrant is dropped only when it is shown to rank below enough others.
    """

    def __init__(self, engine: Engine, branch: Branch, among: Ints | None = None) -> None:
        self.engine, self.branch = engine, branch
        columns, bounds = engine.ranked_guesses(branch)
        wanted = np.ones(len(columns), bool) if among is None else np.isin(columns, among)
        self.columns, self.bounds = columns[wanted], bounds[wanted]
        probe = ~np.isin(self.columns, engine.game.columns[branch.rows])
        self.preference: list[int] = np.argsort(
            np.lexsort((engine.game.ranks[self.columns], probe))
        ).tolist()
        self.exact = np.zeros(len(self.columns), bool)

    @property
    def lower(self) -> int:
        """No entrant costs less than this."""
        return int(self.bounds.min(initial=INFINITE))

    def race(
        self,
        keep: int = 1,
        beta: int = INFINITE,
        breadth: int = EVERY,
        left: int | None = None,
        entrants: Ints | None = None,
    ) -> list[tuple[int, int]]:
        """The (cost, entrant) of the best `keep` below beta; after a stop, the best so far.

        `left` tightens the guess limit. A race of every guess under the branch's own limit
        also raises `bounds`.
        """
        engine, run = self.engine, self.engine.run
        branch = self.branch if left is None else self.branch.within(left)
        proving = breadth == EVERY and left is None
        leaders: list[tuple[int, int, int]] = []
        lock = threading.Lock()

        def enter(entrant: int) -> None:
            # Any fit will do for FIRST_FIT, so the earliest wins and the rest need not be tried.
            tie = entrant if breadth == FIRST_FIT else self.preference[entrant]
            with lock:
                last = leaders[-1] if len(leaders) == keep else None
            cut_off = beta if last is None else last[0] + (tie < last[1])
            if breadth == FIRST_FIT:
                cut_off = INFINITE if last is None or tie < last[1] else 0
            cost: int | None = int(self.bounds[entrant])
            if self.bounds[entrant] < cut_off and not (proving and self.exact[entrant]):
                cost = engine.cost_of_guess(branch, self.columns[entrant], cut_off, breadth)
                if proving and cost is not None:
                    self.bounds[entrant] = max(cost, self.bounds[entrant])
                    self.exact[entrant] = cost < cut_off
            if cost is not None and cost < cut_off:
                with lock:
                    bisect.insort(leaders, (0 if breadth == FIRST_FIT else cost, tie, entrant))
                    del leaders[keep:]
                    if branch.rows is engine.root.rows and breadth != FIRST_FIT:
                        word, mean = self.word(leaders[0][2]), leaders[0][0] / branch.weight
                        run.note = f"best {word}, {mean:.4f}"

        order = np.arange(len(self.columns)) if entrants is None else entrants
        stage = "Proving" if breadth in (EVERY, FIRST_FIT) else "Searching"
        # The first few settle a cut-off that spares most of the others a job of their own.
        head = 8 * keep + 8
        run.map(enter, order[:head][self.bounds[order[:head]] < beta].tolist(), stage)
        bar = leaders[-1][0] + 1 if len(leaders) == keep and breadth != FIRST_FIT else beta
        tail = order[head:][self.bounds[order[head:]] < bar]
        run.map(enter, tail[np.argsort(self.columns[tail])].tolist(), stage)
        return [(cost, entrant) for cost, _, entrant in leaders]

    def word(self, entrant: int) -> str:
        return self.engine.word(self.columns[entrant])

    def plan(
        self, entrant: int, breadth: int = EVERY, left: int | None = None, *, finish: bool = False
    ) -> Plan | None:
        branch = self.branch if left is None else self.branch.within(left)
        return make_plan(self.engine, branch, self.columns[entrant], breadth, finish=finish)
