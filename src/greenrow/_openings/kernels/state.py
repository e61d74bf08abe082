"""What the kernels read and write.

Every metric is a cost to minimise: the loss of the groups that the words leave, less the gains of
the words. A loss is 0 when every answer stands alone, and grows with each answer put in a group.
"""

from typing import NamedTuple

from greenrow._base.arrays import Floats, Ints

UNBOUNDED = 1 << 62

# Items of `Work.marks`.
EPOCH, REFINED, FOUND, BAR, MARKS = range(5)


class Words(NamedTuple):
    """The words of one search, by place: the `pool` to choose from, then the required ones."""

    codes: Ints  # A row for each word and a column for each answer; no columns if nothing is lost.
    gains: Ints  # Never rising within the pool.
    letters: Ints
    masks: Ints  # A bit for each letter.
    folded: bool  # Whether letters share bits, as they must when there are over 64.
    pool: int
    stop: Ints


class Loss(NamedTuple):
    """What it costs to put an answer in a group."""

    steps: Ints  # By the size of the group so far.
    peak_price: int  # For each answer beyond the first in the largest group.
    weights: Ints  # Empty, unless the loss is the entropy left among weighted answers.
    doubts: Ints  # `weight * log2(weight) * scale` for small weights.
    scale: float


class Task(NamedTuple):
    """Add words from place `start` on to the first `fixed` of `Work.chosen`, to make `size`."""

    fixed: int
    start: int
    size: int
    disjoint: bool
    keep: int  # How many of the cheapest sets are wanted.
    bar: int  # Only costs below this are wanted.
    effort: float  # Give up beyond this.
    sample: int  # If not 0, try about this many words at each depth, to estimate the effort.


class Work(NamedTuple):
    """One thread's scratch space. The first block has an item or row for each depth."""

    chosen: Ints
    gains: Ints  # Of the words chosen before this depth.
    options: Ints  # The words that may still be chosen.
    counts: Ints
    cursors: Ints
    strides: Ints
    shares: Floats  # How many nodes a sampled node stands for.
    members: Ints  # The answers that are not yet alone, group by group, largest first.
    starts: Ints  # Where in `members` each one's group begins.
    held: Ints  # How many they are.

    bins: Ints  # By code. Values only rise, so that stale ones are known without clearing.
    cells: Ints
    sizes: Ints
    begins: Ints
    slots: Ints
    best: Ints  # Rows of a cost and the places of its words, cheapest first.
    marks: Ints
    effort: Floats  # One item: roughly, the answers and words visited.
