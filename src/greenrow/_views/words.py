"""A word list's contents in the terminal."""

from greenrow._game.contents import Contents
from greenrow._views.terminal import plural, show, some_words, table

_SKIPPED_SHOWN = 20


def show_contents(contents: Contents) -> None:
    show(
        f"{contents.name} list: {plural(len(contents.answers), 'answer')}, "
        f"{plural(contents.guesses, 'allowed guess', 'allowed guesses')}, "
        f"{plural(contents.length, 'letter')}" + (", weighted" if contents.weights else ""),
        f"Alphabet: {some_words(contents.alphabet)}",
        f"Answers: {some_words(contents.answers)}",
    )
    if contents.skipped:
        rows = ((s.line, s.reason) for s in contents.skipped[:_SKIPPED_SHOWN])
        show("", f"Skipped {len(contents.skipped):,}; --json lists them all.")
        show(table(("line", "reason"), rows))
