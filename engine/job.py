"""Progress, cancelling and threads: how a caller steers a running computation."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Callable, TypeVar

from .messages import Cancelled
from .tiles import Window, tiles

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
LARGE = 1 << 25  # pixels
TILE_VALUES = 1 << 22  # bounds a tile of a many-band image
CACHED_VALUES = 1 << 19


def _ignore(_: object) -> None:
    return None


def _never() -> bool:
    return False


def _take(queue: deque[Item]) -> Item | None:
    try:
        return queue.popleft()
    except IndexError:
        return None


@dataclass(frozen=True)
class Job:
    """Callbacks and resources of one computation. No result depends on `threads` or `tile`.

    Attributes
    ----------
    on_progress : callable
        Receives the share done, from 0 to 1.
    on_note : callable
        Receives remarks for the user's log.
    is_cancelled : callable
        Asked between tiles, from any thread; true raises `Cancelled`.
    threads : int
        Worker threads.
    tile : int
        A tile holds at most this many pixels squared.
    """

    on_progress: Callable[[float], None] = _ignore
    on_note: Callable[[str], None] = _ignore
    is_cancelled: Callable[[], bool] = _never
    threads: int = min(CORES, 16)
    tile: int = 512

    def check(self) -> None:
        """Raise `Cancelled` if the user has asked to stop."""
        if self.is_cancelled():
            raise Cancelled

    def part(self, start: float, end: float) -> Job:
        """The same job, whose whole progress fills `start` to `end` of this one's."""
        return replace(self, on_progress=lambda done: self.on_progress(start + done * (end - start)))

    def silent(self) -> Job:
        """The same job without progress reports, for a step too short to show."""
        return replace(self, on_progress=_ignore)

    def serial(self) -> Job:
        """The same job on the calling thread alone."""
        return replace(self, threads=1)

    def each(self, items: Sequence[Item]) -> Iterator[Item]:
        """Yield `items` on this thread, with progress and cancelling."""
        for done, item in enumerate(items):
            self.check()
            yield item
            self.on_progress((done + 1) / len(items))

    def map(self, function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """Yield ``function(item)`` in order, computed on threads and only a few results ahead."""
        if self.threads == 1 or len(items) == 1:
            yield from map(function, self.each(items))
            return

        def checked(item: Item) -> Result:
            self.check()
            return function(item)

        ahead = 3 * self.threads
        with ThreadPoolExecutor(self.threads) as pool:
            pending: deque[Future[Result]] = deque(pool.submit(checked, item) for item in items[:ahead])
            try:
                for index in self.each(range(len(items))):
                    result = pending.popleft().result()
                    if index + ahead < len(items):
                        pending.append(pool.submit(checked, items[index + ahead]))
                    yield result
            finally:
                for future in pending:
                    future.cancel()

    def run(self, function: Callable[[Item], object], items: Sequence[Item]) -> None:
        """Call `function` on every item, on threads."""
        self.collect(function, items)

    def collect(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """As `map`, with all results at once. This thread works too, and none waits to hand a result over."""
        results: dict[int, Result] = {}
        waiting = deque(range(len(items)))

        def work(on_progress: Callable[[float], None] = _ignore) -> None:
            try:
                while (index := _take(waiting)) is not None:
                    self.check()
                    results[index] = function(items[index])
                    on_progress(len(results) / len(items))
            finally:
                waiting.clear()  # after a failure the others stop too

        with ThreadPoolExecutor(self.threads) as pool:
            helpers = [pool.submit(work) for _ in range(min(self.threads, len(items)) - 1)]
            work(self.on_progress)
        for helper in helpers:
            helper.result()
        self.on_progress(1)
        return [results[index] for index in range(len(items))]

    def tiles(self, shape: Sequence[int], bands: int = 1) -> list[Window]:
        """Cover an image of `shape` with tiles whose corners lie on multiples of 4."""
        side = max(4, min(self.tile, int((TILE_VALUES / bands) ** 0.5)) // 4 * 4)
        flat = 4 if shape[-2] * shape[-1] > LARGE and side >= 256 else 1  # long rows suit planes on disk
        return tiles(shape, side // flat // 4 * 4, side * flat)

    def cached_tiles(self, shape: Sequence[int], bands: int) -> list[Window]:
        """Smaller and flatter tiles that stay in a core's cache, for work with a halo of a few pixels.

        Cores share the way to memory, so work that leaves the cache gains little from a second one.
        """
        pixels = min(self.tile**2, max(CACHED_VALUES // bands, 4096))
        height = max(4, int(pixels**0.5 / 2) // 4 * 4)
        across = -(-shape[-1] * height // pixels)
        width = -(-shape[-1] // (4 * across)) * 4
        return tiles(shape, max(height, pixels // width // 4 * 4), width)
