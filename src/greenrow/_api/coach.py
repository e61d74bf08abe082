"""Public names: the coach."""

from greenrow._coach.hint import Hint, hint
from greenrow._coach.nudge import Nudge, nudge
from greenrow._coach.review import Review, review
from greenrow._coach.share import Grid, decode, share_grid

__all__ = ["Grid", "Hint", "Nudge", "Review", "decode", "hint", "nudge", "review", "share_grid"]
