"""The bar that a guess must meet to be among the best few."""

import bisect
import math
import threading


class Bar:
    """The `keep`-th least loss offered so far, from any thread. With `keep` 0 there is none."""

    def __init__(self, keep: int) -> None:
        self.height = math.inf
        self._keep = keep
        self._losses: list[float] = []
        self._lock = threading.Lock()

    def offer(self, loss: float) -> None:
        with self._lock:
            bisect.insort(self._losses, loss)
            del self._losses[self._keep :]
            if self._losses and len(self._losses) == self._keep:
                self.height = self._losses[-1]
