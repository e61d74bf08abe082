"""Ordering without allocation, which NumPy's sorts would need."""

from greenrow._base.arrays import Ints
from greenrow._base.jit import inner


@inner
def sort_falling(items: Ints, count: int) -> None:
    """Shell sort: short, and quick on lists that are nearly in order."""
    gap = 1
    while gap < count // 6:
        gap = 3 * gap + 1
    while gap:
        for end in range(gap, count):
            item, place = items[end], end
            while place >= gap and items[place - gap] < item:
                items[place] = items[place - gap]
                place -= gap
            items[place] = item
        gap //= 3


@inner
def _sink(heap: Ints, count: int, place: int) -> None:
    item = heap[place]
    while 2 * place + 1 < count:
        child = 2 * place + 1
        child += child + 1 < count and heap[child + 1] > heap[child]
        if heap[child] <= item:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = item


@inner
def heapify(heap: Ints, count: int) -> None:
    for place in range(count // 2 - 1, -1, -1):
        _sink(heap, count, place)


@inner
def pop_largest(heap: Ints, count: int) -> int:
    """Take the largest of `count` items, leaving a heap of one fewer."""
    top: int = heap[0]
    heap[0] = heap[count - 1]
    _sink(heap, count - 1, 0)
    return top
