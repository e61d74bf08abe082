"""Running a binary of alex1770/wordle on our lists."""

import re
import subprocess
import tempfile
from pathlib import Path

from greenrow import Position

_MODES = {"normal": [], "hard": ["-H"], "ultra": ["-U"]}
_NEVER = 10**9


def run_peer(
    binary: Path, position: Position, *options: str, every: int = 1, patience: float | None = None
) -> tuple[float, int | None] | None:
    """The seconds that it reports for its search, and its total; None if `patience` ran out.

    It tries every `every`th opener. The total is None if the limit cannot be guaranteed.
    """
    lexicon, rules = position.lexicon, position.rules
    with tempfile.TemporaryDirectory() as folder:
        guesses, answers = Path(folder) / "guesses", Path(folder) / "answers"
        guesses.write_text("\n".join(lexicon.guesses) + "\n")
        answers.write_text("\n".join(sorted(lexicon.answers)) + "\n")
        arguments = ["-a", guesses, "-h", answers, f"-g{rules.max_guesses}", *_MODES[rules.mode]]
        if every > 1:
            arguments += ["-t", f"{guesses},0,{every}"]
        try:
            output = subprocess.check_output(
                [binary, *arguments, *options], text=True, timeout=patience
            )
        except subprocess.TimeoutExpired:
            return None
    total = int(re.findall(r"Best first guess score = (\d+)", output)[-1])
    seconds = float(re.findall(r"Time taken = ([\d.]+)s", output)[-1])
    return seconds, total if total < _NEVER else None
