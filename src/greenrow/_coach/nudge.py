"""`nudge`: help that names no word."""

from dataclasses import dataclass

import numpy as np

from greenrow._base.errors import NoAnswerError
from greenrow._base.results import Record, Result
from greenrow._coach.outlook import other_ids, planned
from greenrow._coach.repairs import Note, explain_repeats, find_faults, find_repairs
from greenrow._game.position import Position

_REPAIRS_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class Nudge(Result):
    """How many listed answers and other words fit, and an untried letter worth testing.

    `letter_chance` is the chance that the answer holds it. Both are None if no such letter is left.
    """

    remaining: int
    others_remaining: int
    letter: str | None
    letter_chance: float | None
    explanations: tuple[Note, ...]

    def records(self) -> list[Record]:
        return [{k: v for k, v in self.to_dict().items() if k != "explanations"}]


def nudge(position: Position) -> Nudge:
    """Help without spoiling. The letter is the untried one that is closest to an even bet."""
    if position.solved:
        position._require_open()
    plan, lexicon = planned(position), position.lexicon
    if not len(plan._candidate_ids):
        raise NoAnswerError(_what_is_wrong(position))
    words, total = np.sort(lexicon._letters[plan._candidate_ids]), int(plan._weights.sum())
    first_copy = np.ones(words.shape, bool)
    first_copy[:, 1:] = words[:, 1:] != words[:, :-1]
    holding = np.zeros(len(lexicon._alphabet), np.int64)
    np.add.at(holding, words, plan._weights[:, None] * first_copy)
    for row in position.history:
        holding[lexicon._letters[lexicon._id(row.guess)]] = 0
    best = int(np.lexsort((-holding, np.abs(2 * holding - total)))[0])
    return Nudge(
        remaining=len(position._candidate_ids),
        others_remaining=len(other_ids(position)),
        letter=lexicon._alphabet[best] if holding[best] else None,
        letter_chance=int(holding[best]) / total or None,
        explanations=explain_repeats(position),
    )


def _what_is_wrong(position: Position) -> str:
    repairs = find_repairs(position)[:_REPAIRS_NAMED]
    rows = " or ".join(f"{position.history[r.row - 1].guess}={r.colours}" for r in repairs)
    faults = " ".join(note.text for note in find_faults(position))
    return faults + (f" Did you mean {rows}?" if rows else "")
