"""The opening book: first guesses of the built-in lists, from scripts/build_book.py."""

import functools
import json
from typing import Any

from greenrow._game.lists import packaged_text
from greenrow._game.position import Position

BOOK_FILE, BOOK_VERSION = "book.json", 1


def book_key(position: Position) -> str:
    """Keyed on content, so that a changed list can never be given a stale opening."""
    return f"{position.lexicon.digest[:32]} {position.rules}"


@functools.cache
def _book() -> dict[str, Any]:
    entries: dict[str, Any] = json.loads(packaged_text(BOOK_FILE))["entries"]
    return entries


def openings(position: Position) -> list[dict[str, Any]]:
    """The book's suggestions for a position, best first; none if it has no entry."""
    if position.history or position.excluded:
        return []
    return list(_book().get(book_key(position), {}).get("suggestions", []))
