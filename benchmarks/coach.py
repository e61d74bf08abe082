"""The coach's targets: whole warm commands, and `hint`'s play on real daily answers.

Run from the project's root: python benchmarks/coach.py [FILE OF DAILY ANSWERS]
"""

import sys
from functools import partial
from pathlib import Path

from timing import command, row, timed

from greenrow import Position, simulate

COMMANDS = {
    "hint": "at once",
    "hint crane=bbyby": "about 1 s",
    "hint slate=bbbby": "about 1 s",
    "hint crane=bbbbb": "about 1 s",
    "hint crane=bbbbb --mode hard": "about 1 s",
    "hint qajaq=bbbbb": "3 s",
    "hint immix=bbbbb": "3 s",
    "hint immix=bbbbb --mode hard": "3 s",
    "review crane moist plumb": "3 s",
    "review immix fuzzy crane sloth stoke": "3 s",
    "review adieu spilt night fight --mode hard": "3 s",
}
DAILY = {"normal": "none lost, mean 3.50", "hard": "one lost, mean 3.65"}


def main() -> None:
    command("hint crane=bbyby")  # Compiles, if the cache is cold.
    row("Work", "Target", "Measured")
    row("---", "---", "---")
    for arguments, target in COMMANDS.items():
        seconds, megabytes = command(arguments, repeats=3)
        row(f"`{arguments}`", target, f"{seconds:.2f} s, {megabytes:.0f} MB")
    for path in sys.argv[1:2]:
        secrets = Path(path).read_text().split()
        for mode, target in DAILY.items():
            seconds, played = timed(partial(simulate, Position(mode=mode), "hint", secrets=secrets))
            measured = f"{len(played.lost)} lost, mean {played.mean:.4f}, in {seconds:.0f} s"
            row(f"{played.games} daily answers, {mode} mode", target, measured)


if __name__ == "__main__":
    main()
