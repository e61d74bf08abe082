"""A speedrun in the terminal: keys in, the board and the clock out."""

import time
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.live import Live
from rich.text import Text

from greenrow._base.errors import IllegalGuessError
from greenrow._coach.speedrun import RunResult, Speedrun, Split
from greenrow._coach.speedrun_category import Category
from greenrow._views.keys import BACKSPACE, ENTER, ESCAPE
from greenrow._views.terminal import TILE_FRAMES, TILE_STYLES, capital, console, show, table, tiles

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def clock_text(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def show_start(category: Category, best: RunResult | None, *, waiting: bool) -> None:
    out = console(stderr=True)
    out.print(Text(str(category), "bold") + Text(f"  {category._describe()}", "dim"))
    out.print(f"Personal best: {clock_text(best.seconds)}" if best else "No personal best yet.")
    if waiting:
        out.print("Enter starts the clock. Escape stops the run.")


class Screen:
    """The run being typed. On a terminal it is redrawn in place; a pipe gets a line a row."""

    def __init__(self, run: Speedrun) -> None:
        self._run, self._out = run, console(stderr=True)
        self._length = run.game.boards.lexicon.length
        self._typed, self._refused = "", False
        self._message = Text()
        self._rows_logged = 0

    def play(self, keys: Iterator[str]) -> None:
        """Take keys until the run is over, the player stops it or the keys run out."""
        with Live(
            console=self._out,
            get_renderable=self._draw if self._out.is_terminal else Text,
            refresh_per_second=10,
            transient=True,
        ) as live:
            self._moved(tuple(self._run.splits))
            while not self._run.over and (key := next(keys, ESCAPE)) != ESCAPE:
                self._press(key)
                live.refresh()
                # Keys typed during a delay wait in the terminal's own buffer.
                time.sleep(self._run.wait)

    def _press(self, key: str) -> None:
        if key == BACKSPACE:
            self._typed = self._typed[:-1]
        elif key != ENTER and self._refused and len(self._typed) == self._length:
            self._typed = key
        elif key != ENTER and len(self._typed) < self._length:
            self._typed += key
        self._refused = False
        automatic = self._run.category.auto_enter and len(self._typed) == self._length
        if self._typed and (key == ENTER or automatic):
            self._submit()

    def _submit(self) -> None:
        try:
            ended = self._run.guess(self._typed)
        except IllegalGuessError as error:
            self._refused, self._message = True, Text(str(error), "red")
            if not self._out.is_terminal:
                self._typed = ""
                self._out.print(self._message)
        else:
            self._typed, self._message = "", Text()
            self._moved(ended)

    def _moved(self, ended: tuple[Split, ...]) -> None:
        for split in ended:
            verdict = "solved" if split.solved else "lost, and does not count"
            behind = "" if split.behind is None else f" ({split.behind:+.2f})"
            line = f"{clock_text(split.clock)}{behind}  {split.answer.upper()} {verdict}"
            self._out.print(Text(line, "green" if split.solved else "red"))
            self._rows_logged = 0
        if not self._out.is_terminal and not self._run.over:
            rows = self._rows()
            for row in rows[self._rows_logged :]:
                self._out.print(row)
            self._rows_logged = len(rows)

    def _rows(self) -> list[Text]:
        blind = self._run.category.blind
        return [
            tiles("." * self._length if blind else guess, colours)
            for guess, colours in self._run.game.boards.history
        ]

    def _draw(self) -> RenderableType:
        run, rows = self._run, self._rows()
        rows.append(Text("".join(f" {capital(c)} " for c in self._typed.ljust(self._length, "_"))))
        rows += [Text()] * (run.game.boards.rules.max_guesses - len(rows))
        heading = Text(f"{clock_text(run.seconds)}   {run.solved}/{run.category.count}", "bold")
        keyboard = [] if run.category.hide_keyboard else _keyboard(run.game.keyboard()[0])
        return Group(Text(), heading, *rows, self._message, *keyboard)


def _keyboard(known: dict[str, str]) -> list[Text]:
    return [Text(row) for row in _QWERTY if TILE_FRAMES and TILE_STYLES]


def show_result(result: RunResult, best: RunResult | None) -> None:
    """`best` is the personal best from before this run."""
    rows = (
        (
            split.answer if split.solved else f"{split.answer} (lost)",
            f"{split.seconds:6.2f}",
            clock_text(split.clock),
            " ".join(split.guesses),
        )
        for split in result.splits
    )
    record = best is None or result.seconds < best.seconds
    standing = (
        f"your best is {clock_text(best.seconds)}" if best and not record else "a new personal best"
    )
    game = Category.parse(result.category)
    words = f"--words english --length {game.length} " if game.length else ""
    mode = "" if game.mode == "normal" else f"--mode {game.mode} "
    show(
        table(("word", "split", "clock", "guesses"), rows),
        Text(f"{result.category} in {clock_text(result.seconds)}: {standing}.", "bold"),
        f"--seed {result.seed} gives a friend the same words.",
        f"To review a word: greenrow review {words}{mode}GUESS... --answer WORD",
    )
