"""Searches run on threads of their own, a few at a time, where they can be watched and stopped."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from greenrow._base.budget import Budget, Progress

Outcome = TypeVar("Outcome")

# Hints have a lane of their own, so that long searches never keep one waiting.
Lane = Literal["hint", "search"]
SLOTS: dict[Lane, int] = {"hint": 3, "search": 2}
MAX_JOBS = 32
MEMORY = 1 << 30
# A search that was just cancelled needs a moment to give up its slot.
PATIENCE_SECONDS = 3.0


@dataclass(frozen=True)
class JobStatus:
    """How far a search has come. `total` is 0 while that is not known."""

    stage: str
    done: int
    total: int
    note: str
    seconds: float


@dataclass
class _Job:
    progress: Progress
    cancel: threading.Event = field(default_factory=threading.Event)
    started: float = field(default_factory=time.monotonic)

    def report(self, progress: Progress) -> None:
        self.progress = progress


def in_background(work: Callable[[], Outcome]) -> "asyncio.Future[Outcome]":
    """Run on a daemon thread: a pool's thread that is compiling would hold up the exit."""
    future: Future[Outcome] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)


class Jobs:
    """The searches under way. Only the event loop's thread calls it."""

    def __init__(self) -> None:
        self._jobs: dict[object, _Job] = {}
        self._lanes = {lane: asyncio.Semaphore(slots) for lane, slots in SLOTS.items()}
        self._warming: asyncio.Future[None] | None = None

    @property
    def ready(self) -> bool:
        return self._warming is None or self._warming.done()

    def warm(self, work: Callable[[], None]) -> None:
        """Start `work`, which compiles the kernels. Searches wait until it is done."""

        def attempt() -> None:
            try:
                work()
            except Exception as error:
                logging.getLogger("greenrow").warning("Could not prepare the search: %s", error)

        self._warming = in_background(attempt)

    def status(self, name: str) -> JobStatus:
        job = self._named(name)
        now = job.progress
        return JobStatus(now.stage, now.done, now.total, now.note, time.monotonic() - job.started)

    def cancel(self, name: str) -> None:
        self._named(name).cancel.set()

    def cancel_all(self) -> None:
        for job in self._jobs.values():
            job.cancel.set()

    async def run(
        self,
        request: Request,
        work: Callable[[Budget], Outcome],
        *,
        name: str | None,
        time_limit: float | None,
        lane: Lane = "search",
    ) -> Outcome:
        """The outcome of `work`, which is cancelled if the client hangs up."""
        key = name or object()
        if key in self._jobs:
            raise HTTPException(409, f"A search named {name!r} is already running.")
        if len(self._jobs) >= MAX_JOBS:
            raise _busy()
        job = _Job(Progress("Working" if self.ready else "Preparing the search engine", 0, 0))
        budget = Budget(
            time_limit=time_limit, memory=MEMORY, progress=job.report, cancel=job.cancel
        )
        self._jobs[key] = job
        watcher = asyncio.create_task(_cancel_on_hang_up(request, job))
        try:
            while not self.ready:
                if job.cancel.is_set():
                    raise HTTPException(409, "The search was cancelled before it began.")
                await asyncio.sleep(0.05)
            try:
                await asyncio.wait_for(self._lanes[lane].acquire(), PATIENCE_SECONDS)
            except TimeoutError:
                raise _busy() from None
            try:
                job.report(Progress("Working", 0, 0))
                return await in_background(lambda: work(budget))
            finally:
                self._lanes[lane].release()
        finally:
            job.cancel.set()
            watcher.cancel()
            del self._jobs[key]

    def _named(self, name: str) -> _Job:
        if name not in self._jobs:
            raise HTTPException(404, f"No search named {name!r} is running.")
        return self._jobs[name]


async def _cancel_on_hang_up(request: Request, job: _Job) -> None:
    with contextlib.suppress(HTTPException):
        while (await request.receive())["type"] != "http.disconnect":
            pass
    job.cancel.set()


def _busy() -> HTTPException:
    return HTTPException(429, "Too many searches are running. Cancel one, or wait for it to end.")
