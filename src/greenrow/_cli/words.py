"""The `words` command."""

from greenrow._cli.options import GameOptions, OutputOptions


def words(*, game: GameOptions, output: OutputOptions) -> None:
    """Show the word list that was loaded."""
    from greenrow._game.contents import contents
    from greenrow._views.words import show_contents

    result = contents(game.position().lexicon)
    output.emit(result, lambda: show_contents(result))
