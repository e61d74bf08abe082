"""The `solve` and `verify` commands."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument

from greenrow._cli.options import (
    BudgetOptions,
    FirstOption,
    GameOptions,
    HistoryArgument,
    OutputOptions,
    option,
)

if TYPE_CHECKING:
    from greenrow._search.solve import Objective


def solve(
    *,
    history: HistoryArgument = None,
    first: FirstOption = "",
    objective: Annotated[
        str, option("--objective", "mean|worst", "Least mean (default), or smallest guarantee.")
    ] = "mean",
    tree: Annotated[
        Path | None, option("--tree", "FILE", "Save the strategy: JSON, or text if named *.tree.")
    ] = None,
    game: GameOptions,
    limits: BudgetOptions,
    output: OutputOptions,
) -> None:
    """Find the optimal strategy, and prove it."""
    from greenrow._base.files import check_writable
    from greenrow._search.solve import solve
    from greenrow._views.solution import show_solution

    position = game.position(history)
    if tree:
        check_writable(tree)
    with limits.spend() as budget:
        result = solve(position, first=first, objective=cast("Objective", objective), budget=budget)
    if tree and result.tree:
        result.tree.save(tree)
    elif tree:
        logging.getLogger("greenrow").info("There is no strategy to write to %s.", tree)
    output.emit(result, lambda: show_solution(position, result, first, objective))


def verify(
    *,
    file: Annotated[Path, Argument(metavar="FILE", help="A tree, as JSON or text.")],
    history: HistoryArgument = None,
    game: GameOptions,
    output: OutputOptions,
) -> None:
    """Check a tree by replaying it against every answer.

    A JSON tree names its own list, rules and history; options override them.
    """
    from greenrow._cli.options import history_tokens
    from greenrow._search.tree_files import load_tree
    from greenrow._search.verify import start_of, verify
    from greenrow._views.solution import show_verdict

    tree = load_tree(file)
    start = start_of(tree, game.lexicon() if game.words or game.answers or game.guesses else None)
    position = start._with(rules=game.rules(start.rules), history=history_tokens(history) or None)
    verdict = verify(tree, position)
    output.emit(verdict, lambda: show_verdict(position, verdict))
    if not verdict.valid:
        raise SystemExit(1)
