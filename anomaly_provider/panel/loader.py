"""Reading original frames ahead of the reviewer, on threads."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from qgis.PyQt.QtCore import QObject, pyqtSignal

from ...engine.messages import ToolError
from ...engine.review.views import Original, Place, View

SURROUND_SIDE, FRAME_SIDE = 1200, 2000
KEPT = 24


class Request(NamedTuple):
    place: Place
    length: float
    is_whole: bool


class Picture(NamedTuple):
    """`view` is None if there is none to show, and then `problem` may say why."""

    view: View | None
    pixel_metres: float | None = None
    problem: str = ""


def _read(request: Request) -> Picture:
    place, length, is_whole = request
    try:
        original = Original(place)
        if not original.shows(place):
            return Picture(None)
        view = original.whole(place, FRAME_SIDE) if is_whole else original.surround(place, length, SURROUND_SIDE)
    except (ToolError, OSError) as error:
        return Picture(None, problem=str(error))
    return Picture(view, original.pixel_metres)


class Loader(QObject):
    loaded = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._pool, self._reads = ThreadPoolExecutor(2), dict[Request, Future[Picture]]()

    def want(self, requests: Sequence[Request]) -> None:
        """In this order. What is no longer wanted and has not begun is dropped."""
        self._reads = {each: read for each, read in self._reads.items() if not read.cancel()}
        for request in requests:
            if (read := self._reads.pop(request, None)) is None:
                read = self._pool.submit(_read, request)
                read.add_done_callback(self._announce)
            self._reads[request] = read
        self._reads = dict(list(self._reads.items())[-KEPT:])

    def _announce(self, read: Future[Picture]) -> None:
        if not read.cancelled():
            self.loaded.emit()

    def ready(self, request: Request) -> Picture | None:
        read = self._reads.get(request)
        return read.result() if read and read.done() else None

    def forget(self) -> None:
        self.want([])
        self._reads = {}

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
