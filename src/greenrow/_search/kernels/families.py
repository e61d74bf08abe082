"""Trap families: answers that differ in one place only, such as light, might and night.

A guess tells a family apart only by which of the differing letters it tests. Those that it does
not test stay together, so it makes one large group and otherwise groups of one.
"""

from greenrow._base.jit import inner
from greenrow._search.kernels.state import NORMAL, UNLIMITED, Game, Node, Work


@inner
def is_family(game: Game, work: Work, ply: int, start: int, size: int) -> bool:
    rows = work.members[ply, start : start + size]
    for family in game.families[rows[0]]:
        inside = 1 if family else size + 1
        while inside < size and family in (
            game.families[rows[inside], 0],
            game.families[rows[inside], 1],
        ):
            inside += 1
        if inside == size:
            return True
    return False


@inner
def trap_within(game: Game, work: Work, node: Node, breadth: int) -> Node:
    """The largest family among a node's answers, if it might be too large for the guesses left.

    Otherwise a node of size 0. If the family cannot be solved, the node cannot: a strategy for
    all the answers would be one for the family too.
    """
    rows, tally = work.members[node.ply, node.start : node.start + node.size], work.spare[0]
    # With every guess legal, a turn nearly always tests two letters or more.
    most, largest = node.left if game.mode != NORMAL else 2 * node.left - 1, 0
    if node.size > most and node.left != UNLIMITED and not game.penalty:
        for row in rows:
            for family in game.families[row]:
                tally[family] += family > 0
                if tally[family] > most:
                    most, largest = tally[family], family
        for row in rows:
            tally[game.families[row, 0]] = tally[game.families[row, 1]] = 0
    start, size, weight = len(game.weights), 0, 0
    if largest and most < node.size:
        for row in rows:
            if largest in (game.families[row, 0], game.families[row, 1]):
                work.members[node.ply, start + size] = row
                size += 1
                weight += game.weights[row]
    return Node(node.ply, start, size, weight, node.left, breadth)
