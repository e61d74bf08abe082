"""Speedrun analysis: fixed openings, orderings and cribs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument

from greenrow._cli.options import (
    BudgetOptions,
    GameOptions,
    HistoryArgument,
    OutputOptions,
    option,
    switch,
)

if TYPE_CHECKING:
    from greenrow._openings.search import Method
    from greenrow._openings.wanted import Metric

AfterOption = Annotated[str, option("--after", "HISTORY", "Rows already played, in quotes.")]


def score(
    *,
    opening: Annotated[list[str], Argument(metavar="WORD...", help="The words, in order.")],
    after: AfterOption = "",
    exact: Annotated[bool, switch("--exact", "Add the total under optimal play after it.")] = False,
    top: Annotated[
        int, option("--top", "N", "Ambiguous groups to show, 10 by default; 0 is all.")
    ] = 10,
    game: GameOptions,
    limits: BudgetOptions,
    output: OutputOptions,
) -> None:
    """Judge a fixed opening: words that are typed blind."""
    from greenrow._base.errors import InputError
    from greenrow._openings.score import score_opening
    from greenrow._views.openings import show_opening

    if top < 0:
        raise InputError(f"--top must be 0 or more, not {top}.")
    position = game.position(after.split())
    with limits.spend() as budget:
        result = score_opening(position, opening, exact=exact, budget=budget)
    output.emit(result, lambda: show_opening(position, result, top))


def search(
    *,
    history: HistoryArgument = None,
    size: Annotated[int, option("--size", "N", "Words in a set, 2 to 5; 3 by default.")] = 3,
    by: Annotated[
        str, option("--by", "METRIC", "speedrun (default), width, max-width, entropy or frequency.")
    ] = "speedrun",
    top: Annotated[int, option("--top", "N", "Sets to keep, 10 by default.")] = 10,
    disjoint: Annotated[bool, switch("--disjoint", "No letter twice.")] = False,
    letters: Annotated[str | None, option("--letters", "ABC", "Only these letters.")] = None,
    commonest: Annotated[
        bool, switch("--commonest", "Only the commonest letters, one for each tile of the set.")
    ] = False,
    require: Annotated[str, option("--require", "W[,W...]", "Words that must be in.")] = "",
    forbid: Annotated[str, option("--forbid", "W[,W...]", "Words that must be out.")] = "",
    exact: Annotated[
        bool, switch("--exact", "Rerank the sets by optimal play after them.")
    ] = False,
    method: Annotated[
        str, option("--method", "METHOD", "auto (default), exhaustive or local.")
    ] = "auto",
    seed: Annotated[int, option("--seed", "N", "Seed of the local search, 0 by default.")] = 0,
    game: GameOptions,
    limits: BudgetOptions,
    output: OutputOptions,
) -> None:
    """Find the best fixed openings, with proof where that can finish."""
    from greenrow._openings.search import search_openings
    from greenrow._views.openings import show_openings

    position = game.position(history)
    with limits.spend() as budget:
        result = search_openings(
            position,
            size,
            by=cast("Metric", by.lower().replace("_", "-")),
            top=top,
            disjoint=disjoint,
            letters=letters,
            commonest=commonest,
            require=require,
            forbid=forbid,
            exact=exact,
            method=cast("Method", method.lower()),
            seed=seed,
            budget=budget,
        )
    output.emit(result, lambda: show_openings(position, result))


COMMANDS: list[Callable[..., None]] = [score, search]
