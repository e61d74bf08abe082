"""Exact figures for many guesses of one position: the best few, or all of them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from greenrow._base.arrays import Ints
from greenrow._search.contest import Contest, Plan
from greenrow._search.engine import Engine
from greenrow._search.goals import PATIENT_BREADTHS, QUICK_BREADTHS
from greenrow._search.kernels.state import EVERY, FIRST_FIT, INFINITE, UNLIMITED


@dataclass(frozen=True)
class Leader:
    """One of the best guesses. If `proven`, its plan is optimal and no other guess outranks it."""

    word: str
    plan: Plan
    proven: bool


@dataclass(frozen=True)
class Measure:
    """An exact figure for one guess, None if the guess limit cannot be guaranteed after it."""

    value: int | None
    nodes: int
    seconds: float


def best_guesses(engine: Engine, count: int, among: Ints | None = None) -> list[Leader]:
    """The cheapest guesses at the root, of all or `among` some columns; the best found if stopped.

    Of equal costs the smaller worst case comes first, then a possible answer, then a familiar
    word. Guesses that tell nothing or cannot guarantee the limit are left out.
    """
    run, contest = engine.run, Contest(engine, engine.root, among)
    plans: dict[int, Plan] = {}
    proven: set[int] = set()

    def read_plans(entrants: Sequence[int], breadth: int) -> None:
        def read(entrant: int) -> None:
            plan = contest.plan(entrant, breadth, finish=True)
            if plan and (entrant not in plans or plan.cost <= plans[entrant].cost):
                plans[entrant] = plan

        run.map(read, entrants, "Reading strategies", finish=True)

    def ranked() -> list[int]:
        return sorted(plans, key=lambda e: (plans[e].cost, plans[e].depth, contest.preference[e]))

    def bar() -> int:
        return plans[ranked()[count - 1]].cost + 1 if len(plans) >= count else INFINITE

    everyone = np.arange(len(contest.columns))
    for breadth in QUICK_BREADTHS if run.budget.time_limit is None else PATIENT_BREADTHS:
        found = contest.race(count, bar(), breadth, entrants=everyone[: 4 * breadth + 2 * count])
        read_plans([entrant for _, entrant in found], breadth)
    # The best go first, so that they are the first to be proven if time runs short.
    for keep in dict.fromkeys((1, count)):
        leaders = np.array(ranked()[:count], int)
        order = np.concatenate([leaders, np.setdiff1d(everyone, leaders)])
        found = contest.race(keep, bar(), entrants=order)
        settled = not run.stop_flag[0]
        read_plans([entrant for _, entrant in found if entrant not in proven], EVERY)
        if settled and found:
            proven.update(entrant for _, entrant in found)
            proven.update(_shorten(contest, plans, [entrant for _, entrant in found]))
    if not plans and run.stop_flag[0]:
        read_plans(everyone[:count].tolist(), 1)
    return [Leader(contest.word(e), plans[e], e in proven) for e in ranked()[:count]]


def _shorten(contest: Contest, plans: dict[int, Plan], leaders: list[int]) -> list[int]:
    """Give the leaders their smallest worst case, and admit ties that have a smaller one."""
    admitted = []
    for cost in {plans[entrant].cost for entrant in leaders}:
        tied = [entrant for entrant in leaders if plans[entrant].cost == cost]
        depth = max(plans[entrant].depth for entrant in tied)
        rivals = np.flatnonzero(~contest.exact | (contest.bounds == cost))
        while depth > 1 and (
            found := contest.race(len(tied), cost + 1, left=depth - 1, entrants=rivals)
        ):
            depth -= 1
            for _, entrant in found:
                if plan := contest.plan(entrant, left=depth):
                    plans[entrant] = plan
                    admitted.append(entrant)
    return admitted


def exact_cost(engine: Engine, guess: int) -> int | None:
    """The cost of a root guess under best play: INFINITE past the limit, None if stopped."""
    return _after_any_guess(engine, guess, engine.root.left, EVERY)


def exact_depth(engine: Engine, guess: int) -> int | None:
    """The fewest guesses that a root guess guarantees, itself included; the rest as above."""
    for depth in range(1, min(engine.root.left, UNLIMITED - 1) + 1):
        cost = _after_any_guess(engine, guess, depth, FIRST_FIT)
        if cost is None or cost < INFINITE:
            return None if cost is None else depth
    return INFINITE


def _after_any_guess(engine: Engine, guess: int, left: int, breadth: int) -> int | None:
    """`Engine.cost_of_guess`, but a guess that tells nothing costs a turn like any other."""
    root, codes = engine.root.within(left), engine.game.matrix[:, guess]
    if left == 0:
        return INFINITE
    if codes[-1] == 0 and not codes.any() and guess not in engine.game.columns:
        cost = engine.cost(engine.children(root, guess)[0], breadth=breadth)
        return None if cost is None else min(INFINITE, cost + root.weight)
    return engine.cost_of_guess(root, guess, breadth=breadth)


def measure_guesses(engine: Engine, words: Sequence[str], depth: bool) -> dict[str, Measure]:
    """Each word's exact cost, or its depth, in parallel. Words cut off by a stop are left out."""

    def measure(word: str) -> Measure | None:
        nodes, started = engine.own_nodes, time.perf_counter()
        value = (exact_depth if depth else exact_cost)(engine, engine.column(word))
        if value is None:
            return None
        seconds = time.perf_counter() - started
        return Measure(value if value < INFINITE else None, engine.own_nodes - nodes, seconds)

    measures = engine.run.map(measure, words, "Solving guesses")
    return {word: found for word, found in zip(words, measures, strict=True) if found}
