"""The `hint` command."""

from typing import Annotated

from greenrow._cli.options import (
    BudgetOptions,
    GameOptions,
    HistoryArgument,
    OutputOptions,
    option,
)


def hint(
    *,
    history: HistoryArgument = None,
    top: Annotated[int, option("--top", "N", "How many guesses to suggest; 5 by default.")] = 5,
    game: GameOptions,
    limits: BudgetOptions,
    output: OutputOptions,
) -> None:
    """The best next guesses, and the answers that remain."""
    from greenrow._coach.hint import hint
    from greenrow._views.hint import show_hint

    position = game.position(history)
    with limits.spend() as budget:
        result = hint(position, top=top, budget=budget)
    output.emit(result, lambda: show_hint(position, result))


COMMANDS = [hint]
