"""Scoring 64 guesses at once against the answers copied into the tile.

A guess gains the weight of the heaviest answer in each group that it makes. Rows come heaviest
first, so that is the weight of each row whose code has not appeared above it.
"""

from greenrow._base.arrays import Ints
from greenrow._base.jit import inner
from greenrow._base.lanes import (
    Vector,
    bit_count,
    bits_of,
    bytes_of,
    largest,
    load,
    maximum,
    minimum,
    shorts_of,
    store,
    where,
)

ROWS_AT_ONCE = 4


@inner
def gain_by_pairs(tile: Ints, steps: Ints, size: int, score: Vector, slack: int) -> Vector:
    """Compare each row with those above it: quadratic, but the fastest way for few rows.

    Once every lane has lost more than `slack`, the rows left are counted as gained unseen.
    Rows past `size` have no weight, so what they hold does not matter.
    """
    seen = 0
    for top in range(0, size, ROWS_AT_ONCE):
        a, b = load(tile, (top, 0)), load(tile, (top + 1, 0))
        c, d = load(tile, (top + 2, 0)), load(tile, (top + 3, 0))
        # Each lane of these stays above zero while its row differs from all compared so far.
        new_a, new_b = a | 1, b ^ a
        new_c, new_d = minimum(c ^ a, c ^ b), minimum(minimum(d ^ a, d ^ b), d ^ c)
        for above in range(top):
            codes = load(tile, (above, 0))
            new_a, new_b = minimum(new_a, a ^ codes), minimum(new_b, b ^ codes)
            new_c, new_d = minimum(new_c, c ^ codes), minimum(new_d, d ^ codes)
        score += where(new_a != 0, shorts_of(steps[top]))
        score += where(new_b != 0, shorts_of(steps[top + 1]))
        score += where(new_c != 0, shorts_of(steps[top + 2]))
        score += where(new_d != 0, shorts_of(steps[top + 3]))
        seen += steps[top] + steps[top + 1] + steps[top + 2] + steps[top + 3]
        if seen > slack and not bits_of(score >= seen - slack):
            for row in range(top + ROWS_AT_ONCE, size):
                score += steps[row]
            break
    return score


@inner
def gain_by_bits(tile: Ints, bits: Ints, steps: Ints, size: int, score: Vector) -> Vector:
    """Mark each code in a bit set for its lane, 32 codes to a pass: linear in the rows."""
    highest = load(tile, (0, 0)) >> 3
    for row in range(size):
        codes = load(tile, (row, 0))
        store(bits, (row, 0), bytes_of(1) << (bytes_of(codes) & 7))
        store(tile, (row, 0), codes >> 3)
        highest = maximum(highest, codes >> 3)
    for first in range(0, largest(highest) + 1, 4):
        a = b = c = d = bytes_of(0)
        for row in range(size):
            byte, bit = load(tile, (row, 0)), load(bits, (row, 0))
            a |= where(byte == first, bit)
            b |= where(byte == first + 1, bit)
            c |= where(byte == first + 2, bit)
            d |= where(byte == first + 3, bit)
            # Summed over the drops in weight, a code counts for the row that first showed it.
            if steps[row] != steps[row + 1]:
                found = bit_count(a) + bit_count(b) + bit_count(c) + bit_count(d)
                score += shorts_of(found) * (steps[row] - steps[row + 1])
    return score
