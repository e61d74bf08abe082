"""The order in which a node's guesses are tried: by falling score, then by preference.

The order depends on the node alone, so the tree found does not depend on threads or the table.
"""

from greenrow._base.jit import inner, widen
from greenrow._base.lanes import LANES, bits_of, load, lowest_bit
from greenrow._search.kernels.heap import heapify
from greenrow._search.kernels.scan import BLOCK_BITS, BLOCK_MASK, scale_of
from greenrow._search.kernels.state import NORMAL, Game, Node, Work

# A queued guess is, from its lowest bit: column, preference, "may be the answer", score.
_FIELD = 20
_OWN_SHIFT, _SCORE_SHIFT = 2 * _FIELD, 2 * _FIELD + 1
_FIELD_MASK = (1 << _FIELD) - 1


@inner
def fill_queue(game: Game, work: Work, node: Node, least: int, most: int) -> int:
    """Queue the scanned guesses that score from `least` to `most`, and count them."""
    ply, scale, count = node.ply, scale_of(node), 0
    rows = work.members[ply, node.start : node.start + node.size]
    pool = work.pools[ply if game.mode != NORMAL else 0]
    for row in rows:
        work.bonus[game.columns[row]] = 1
    for ceiling in work.ceilings[ply]:
        if ceiling >> BLOCK_BITS < least:
            break
        first = (ceiling & BLOCK_MASK) * LANES
        scores = load(work.scores, (ply, first))
        bits = bits_of(scores >= (least + scale - 1) // scale) & pool[ceiling & BLOCK_MASK]
        bits &= ~bits_of(scores >= most // scale + 1)
        while bits:
            column = first + lowest_bit(bits)
            bits &= bits - 1
            work.queue[ply, count] = (
                widen(work.scores[ply, column]) << _SCORE_SHIFT
                | widen(work.bonus[column]) << _OWN_SHIFT
                | (_FIELD_MASK - game.ranks[column]) << _FIELD
                | column
            )
            count += 1
    for row in rows:
        work.bonus[game.columns[row]] = 0
    heapify(work.queue[ply], count)
    return count


@inner
def unpack(node: Node, queued: int) -> tuple[int, int]:
    """A queued guess's column and score."""
    return queued & _FIELD_MASK, (queued >> _SCORE_SHIFT) * scale_of(node)
