"""Commands: analysis."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
