"""The local search: from a random set, keep swapping words for the best that go with the rest."""

import heapq
import itertools
import math
import random
from collections.abc import Iterable

from greenrow._openings.explorer import Entry, Explorer
from greenrow._openings.kernels.state import UNBOUNDED

_EXPANSIONS = 16  # Sets whose neighbours one walk looks at.
_WIDE_SWAP_EFFORT = 1e7  # Trying every way to add several words can take very long.
_DRAWS = 50


def best_of(count: int, *groups: Iterable[Entry]) -> list[Entry]:
    """The best different entries of all the groups, best first."""
    entries = {tuple(entry) for group in groups for entry in group}
    return [list(entry) for entry in heapq.nsmallest(count, entries)]


def walk(explorer: Explorer, seed: int, number: int) -> list[Entry]:
    """The best sets that one walk meets. Unless it is stopped, it depends on nothing else.

    It always goes on from the best set not yet expanded, which leads out of local optima.
    """
    # Disjoint words leave so few letters that one can seldom be swapped alone.
    swapped = 2 if explorer.wanted.disjoint and explorer.free > 2 else 1
    keep = max(_EXPANSIONS, explorer.wanted.top)
    found: list[Entry] = []
    tried: set[tuple[int, ...]] = set()
    expanded: list[Entry] = []

    def fill(places: tuple[int, ...]) -> None:
        if places not in tried:
            tried.add(places)
            bar = found[-1][0] if len(found) == keep else UNBOUNDED
            effort = math.inf if len(places) == explorer.free - 1 else _WIDE_SWAP_EFFORT
            entries = explorer.complete(places, keep, bar, effort=effort)["entries"]
            found[:] = best_of(keep, found, entries)

    fill(_draw(explorer, random.Random(f"{seed} {number}"), explorer.free - swapped))
    while len(expanded) < _EXPANSIONS and not explorer.run.stopped:
        entry = next((entry for entry in found if entry not in expanded), None)
        if entry is None:
            break
        expanded.append(entry)
        for places in itertools.combinations(entry[1:], explorer.free - swapped):
            fill(places)
    return found


def _draw(explorer: Explorer, rng: random.Random, count: int) -> tuple[int, ...]:
    """Up to `count` random words that go together, the better ones likelier."""
    places: list[int] = []
    for _ in range(_DRAWS if explorer.pool else 0):
        place = int(explorer.pool * rng.random() ** 2)
        if len(places) < count and explorer.go_together([*places, place]):
            places.append(place)
    return tuple(sorted(places))
