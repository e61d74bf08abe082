"""A thread's library of recent scans, which bounds the scores of sets much like them.

Similar guesses leave similar groups. Taking answers out of a set never raises a score, and
putting one in raises it by at most that answer's weight, or twice that for the answer itself.
So an earlier set's ceilings, plus the weight that it lacks, are ceilings for a new set.
This holds for the same legal guesses only, so the library serves normal mode.
"""

from greenrow._base.jit import inner
from greenrow._base.lanes import bit_count
from greenrow._search.kernels.state import BLOCK_BITS, BLOCK_MASK, NORMAL, SHELVED, Game, Node, Work

SMALLEST = 12  # Answers. Smaller sets are scanned faster than they are looked up.
_SAMPLES = 3


@inner
def serves(game: Game, node: Node) -> bool:
    return game.mode == NORMAL and node.size >= SMALLEST


@inner
def _mark(work: Work, node: Node, shelf: int) -> None:
    bits = work.library.sets[shelf]
    for word in range(len(bits)):
        bits[word] = 0
    for row in work.members[node.ply, node.start : node.start + node.size]:
        bits[row >> 6] |= 1 << (row & 63)


@inner
def nearest(game: Game, work: Work, node: Node) -> tuple[int, int]:
    """The shelf that bounds this node best, and what to add to its scores. Shelf 0 is none."""
    library = work.library
    rows = work.members[node.ply, node.start : node.start + node.size]
    heaviest = game.weights[rows[0]]
    _mark(work, node, 0)
    wanted = library.sets[0]
    best, best_shelf = node.weight, 0
    # A set that holds most of these answers is likely to be listed under any one of them.
    for sample in range(_SAMPLES):
        for shelf in library.recent[rows[(2 * sample + 1) * node.size // (2 * _SAMPLES)]]:
            if shelf and library.tops[shelf] < best:
                held, lacking = library.sets[shelf], 0
                for word in range(len(wanted)):
                    lacking += bit_count(wanted[word] & ~held[word])
                if library.tops[shelf] + lacking * heaviest < best:
                    best, best_shelf = library.tops[shelf] + lacking * heaviest, shelf
    extra = bonus = 0
    for row in rows:
        if not library.sets[best_shelf, row >> 6] >> (row & 63) & 1:
            extra += game.weights[row]
            bonus = max(bonus, game.weights[row])
    return best_shelf, extra + bonus


@inner
def shelve(work: Work, node: Node) -> None:
    """Keep the node with the ceilings of its ply, in place of the oldest entry."""
    library = work.library
    shelf = 1 + work.counts[SHELVED] % (len(library.sets) - 1)
    work.counts[SHELVED] += 1
    _mark(work, node, shelf)
    top = 0
    for ceiling in work.ceilings[node.ply]:
        library.ceilings[shelf, ceiling & BLOCK_MASK] = ceiling >> BLOCK_BITS
        top = max(top, ceiling >> BLOCK_BITS)
    library.tops[shelf] = top
    for row in work.members[node.ply, node.start : node.start + node.size]:
        library.turns[row] += 1
        library.recent[row, library.turns[row] & (library.recent.shape[1] - 1)] = shelf
