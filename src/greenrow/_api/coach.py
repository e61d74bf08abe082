"""Public names: the coach."""

from greenrow._coach.hint import Hint, hint

__all__ = ["Hint", "hint"]
