"""Plans: strategies as the search holds them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from greenrow._base.arrays import Ints
from greenrow._search.engine import Branch, Engine
from greenrow._search.kernels.state import EVERY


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
    return None if paths is None else plan_of(engine, branch, paths)


def plan_of(engine: Engine, branch: Branch, paths: Ints) -> Plan:
    rows, lengths = branch.rows, (paths >= 0).sum(axis=1)
    lost = paths[np.arange(len(rows)), lengths - 1] != engine.game.columns[rows]
    return Plan(int((lengths + engine.game.penalty * lost) @ engine.game.weights[rows]), paths)
