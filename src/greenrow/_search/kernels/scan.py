"""The scan: an upper bound on the score of every legal guess at a node.

A guess's score is the weight of the heaviest answer in each of its groups, plus its own weight
if it is one of the answers. It can only fall when answers are taken away, so the best score in
a block of 64 columns at a node is a ceiling for that block at all the nodes below it.
"""

from greenrow._base.jit import inner, widen
from greenrow._base.lanes import (
    LANES,
    Vector,
    bit_count,
    bits_of,
    largest,
    load,
    lowest_bit,
    mask_of,
    prefetch,
    shorts_of,
    store,
    where,
)
from greenrow._search.kernels.heap import sort_falling
from greenrow._search.kernels.state import CELLS, NORMAL, SCANS, Game, Node, Work
from greenrow._search.kernels.tile import ROWS_AT_ONCE, gain_by_bits, gain_by_pairs

BLOCK_BITS = 16  # A ceiling is packed as score << BLOCK_BITS | block.
BLOCK_MASK = (1 << BLOCK_BITS) - 1

_PAIRS_UP_TO = 40  # Rows, for codes of one byte. Wider codes need more passes over the bits.
_SPARSE = 8  # Below this many legal guesses to a block, gathering them beats masking.


@inner
def scale_of(node: Node) -> int:
    """The unit in which weights, rounded up, add up within 16 bits."""
    return 2 * node.weight // (0xFFFF - node.size - 1) + 1


@inner
def _load_weights(game: Game, work: Work, node: Node) -> int:
    scale, total = scale_of(node), 0
    for index in range(node.size):
        row = work.members[node.ply, node.start + index]
        step = game.weights[row] if scale == 1 else (game.weights[row] + scale - 1) // scale
        work.steps[index] = work.bonus[game.columns[row]] = step
        total += step
    for index in range(node.size, node.size + ROWS_AT_ONCE):
        work.steps[index] = 0
    return total


@inner
def _list_if_sparse(work: Work, ply: int) -> int:
    """List the legal columns in spare[1] and count them; 0 if they are too many to gather."""
    pool = work.pools[ply]
    legal = blocks = 0
    for block in range(len(pool)):
        legal += bit_count(pool[block])
        blocks += pool[block] != 0
    if legal > _SPARSE * blocks:
        return 0
    count = 0
    for block in range(len(pool)):
        bits = pool[block]
        while bits:
            work.spare[1, count] = block * LANES + lowest_bit(bits)
            count += 1
            bits &= bits - 1
    return count


@inner
def _score_tile(work: Work, size: int, bonus: Vector, slack: int) -> Vector:
    work.counts[CELLS] += size * LANES
    if size <= _PAIRS_UP_TO * work.tile.itemsize**2:
        return gain_by_pairs(work.tile, work.steps, size, bonus, slack)
    return gain_by_bits(work.tile, work.bits, work.steps, size, bonus)


@inner
def _scan_listed(game: Game, work: Work, node: Node, count: int, total: int) -> tuple[int, int]:
    """Score the listed columns into scores[ply]. Gives the best score and its column."""
    listed, gathered = work.spare[1], work.scores[0]
    best, best_column = 0, listed[0]
    for first in range(0, count, LANES):
        lanes = min(LANES, count - first)
        for index in range(node.size):
            codes = game.matrix[work.members[node.ply, node.start + index]]
            for lane in range(lanes):
                work.tile[index, lane] = codes[listed[first + lane]]
        store(gathered, 0, _score_tile(work, node.size, shorts_of(0), total))
        for lane in range(lanes):
            column = listed[first + lane]
            score = widen(gathered[lane] + work.bonus[column])
            work.scores[node.ply, column] = score
            if score > best:
                best, best_column = score, column
    return best, best_column


@inner
def scan(game: Game, work: Work, node: Node, least: int, enough: int) -> tuple[int, int]:
    """The best score, or a bound on it if that is below `least`; and a column that may have it.

    With `enough` above 0, only the best is wanted, and the scan stops on reaching that score.
    Otherwise it fills this ply's ceilings, and its scores in the blocks that reach `least`.
    """
    ply, scale, total = node.ply, scale_of(node), _load_weights(game, work, node)
    rows = work.members[ply, node.start : node.start + node.size]
    above, ceilings = work.ceilings[ply - 1], work.ceilings[ply]
    pool = work.pools[ply if game.mode != NORMAL else 0]
    listed = _list_if_sparse(work, ply) if game.mode != NORMAL else 0
    best, best_column = 0, game.columns[rows[0]]
    work.counts[SCANS] += 1
    if listed:
        best, best_column = _scan_listed(game, work, node, listed, total)
        best *= scale
    for place in range(0 if listed and enough else len(above)):
        block, top = above[place] & BLOCK_MASK, above[place] >> BLOCK_BITS
        column = block * LANES
        if enough and (top < least or best >= enough):
            best = max(best, min(top, least - 1))
            break
        if not pool[block]:
            top = 0
        elif listed:
            top = largest(where(mask_of(pool[block]), load(work.scores, (ply, column)))) * scale
        elif top >= least:
            ahead = (above[min(place + 1, len(above) - 1)] & BLOCK_MASK) * LANES
            for index in range(node.size):
                store(work.tile, (index, 0), load(game.matrix, (rows[index], column)))
                prefetch(game.matrix, (rows[index], ahead))
            slack = total - (least if scale == 1 else least // scale)
            scores = _score_tile(work, node.size, load(work.bonus, column), slack)
            scores = where(mask_of(pool[block]), scores)
            top = largest(scores) * scale
            if not enough:
                store(work.scores, (ply, column), scores)
            if top > best:
                best_column = column + lowest_bit(bits_of(scores >= top // scale))
        best = max(best, top)
        if enough:
            least = max(least, best + 1)
        else:
            ceilings[place] = top << BLOCK_BITS | block
    if not enough:
        sort_falling(ceilings, len(ceilings))
    for row in rows:
        work.bonus[game.columns[row]] = 0
    return best, best_column
