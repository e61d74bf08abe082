"""What the server holds in memory between requests."""

import secrets
import threading
from collections import OrderedDict
from typing import Generic, TypeVar

from starlette.exceptions import HTTPException

Item = TypeVar("Item")


class Shelf(Generic[Item]):
    """Items by name. When it is full, the one that has gone unused longest makes room."""

    def __init__(self, size: int, missing: str) -> None:
        self._size, self._missing = size, missing
        self._items: OrderedDict[str, Item] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, item: Item, name: str | None = None) -> str:
        """Keep an item, under a name that cannot be guessed unless one is given."""
        name = name or secrets.token_urlsafe(12)
        with self._lock:
            self._items[name] = item
            self._items.move_to_end(name)
            if len(self._items) > self._size:
                self._items.popitem(last=False)
        return name

    def __getitem__(self, name: str) -> Item:
        with self._lock:
            if name not in self._items:
                raise HTTPException(404, self._missing)
            self._items.move_to_end(name)
            return self._items[name]
