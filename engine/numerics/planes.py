"""Image-sized arrays that move to a temporary file when they would crowd memory."""

from __future__ import annotations

import math
import mmap
import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Callable, Union

import numpy as np

from ..job import Job
from ..messages import Cancelled, ToolError, tr
from ..tiles import Window, strips

MEMORY_BYTES = 128 << 20  # a plane of this size is always held in memory
SHARED_BYTES = 448 << 20  # and a larger one while all planes together stay below this
MAPPED_BYTES = 32 << 20  # of a plane on disk, that one access may bring into memory
GATHERED_VALUES = 1 << 17  # in one thread's turn

_in_memory: weakref.WeakValueDictionary[int, np.ndarray] = weakref.WeakValueDictionary()
_lock = threading.Lock()


class DiskPlane:
    """An array in a nameless temporary file. Each access maps it anew, so that no pages stay resident."""

    def __init__(self, shape: tuple[int, ...], dtype: np.dtype) -> None:
        self.shape, self.dtype = shape, dtype
        self.nbytes = size = math.prod(shape) * dtype.itemsize
        require_disk(size)
        self._file = tempfile.TemporaryFile(prefix="anomaly-")  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._file.truncate(size)
        if hasattr(os, "posix_fallocate"):  # a full disk would otherwise kill the process at a later write
            os.posix_fallocate(self._file.fileno(), 0, size)

    def _mapped(self) -> np.ndarray:
        return np.frombuffer(mmap.mmap(self._file.fileno(), 0), self.dtype).reshape(self.shape)

    def __getitem__(self, key: Any) -> np.ndarray:
        return np.array(self._mapped()[key])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        """For ``np.asarray``, which so needs no memory of its own."""
        return np.array(self._mapped(), dtype) if copy else np.asarray(self._mapped(), dtype)

    def __len__(self) -> int:
        return self.shape[0]

    def take(self, places: np.ndarray) -> np.ndarray:
        """The values at some places of the flattened last two axes."""
        return self._mapped().reshape(*self.shape[:-2], -1).take(places, -1)

    def __setitem__(self, key: Any, values: Any) -> None:
        self._mapped()[key] = values


class PendingPlane:
    """A plane that one thread reads while others still fill it, each pixel once. Reading waits for its rows."""

    def __init__(self, shape: Sequence[int], dtype: Any) -> None:
        self.plane = allocate(shape, dtype)
        self.shape, self.dtype = self.plane.shape, self.plane.dtype
        self._missing, self._abandoned = np.full(shape[-2], shape[-1]), False  # pixels of each row
        self._changed = threading.Condition()

    def __setitem__(self, key: Any, values: Any) -> None:
        self.plane[key] = values
        with self._changed:
            self._missing[key[-2]] -= key[-1].stop - key[-1].start
            if not self._missing[key[-2]].any():
                self._changed.notify_all()

    def __getitem__(self, key: Any) -> np.ndarray:
        with self._changed:
            self._changed.wait_for(lambda: self._abandoned or not self._missing[key[-2]].any())
            if self._missing[key[-2]].any():
                raise Cancelled
        return self.plane[key]

    def close(self) -> None:
        """No more will be filled, so no reader may go on waiting."""
        with self._changed:
            self._abandoned = True
            self._changed.notify_all()


Plane = Union[np.ndarray, DiskPlane]


def require_disk(size: int) -> None:
    """Refuse a job whose temporary files of `size` bytes cannot fit."""
    folder = tempfile.gettempdir()
    if size > max(MEMORY_BYTES, shutil.disk_usage(folder).free):
        raise ToolError(
            tr(
                "This job needs {size:.1f} GB of temporary space in {folder}. "
                "Free some, point TMPDIR to a larger disk, or choose a smaller area.",
                size=size / 1e9,
                folder=folder,
            )
        )


def allocate(shape: Sequence[int], dtype: Any = np.float32) -> Plane:
    """A plane whose values are not yet set."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    with _lock:
        if size <= MEMORY_BYTES or size + sum(plane.nbytes for plane in _in_memory.values()) <= SHARED_BYTES:
            plane = np.empty(shape, dtype)
            _in_memory[id(plane)] = plane
            return plane
    return DiskPlane(tuple(shape), np.dtype(dtype))


def by_tiles(
    shape: Sequence[int], function: Callable[[Window], np.ndarray], job: Job, dtype: Any = np.float32, bands: int = 1
) -> Plane:
    """A plane filled tile by tile with ``function(window)``. The more `bands` that reads, the smaller the tiles."""
    plane = allocate(shape, dtype)

    def fill(window: Window) -> None:
        plane[window.key] = function(window)

    job.run(fill, job.tiles(shape, bands))
    return plane


def placed(plane: Plane, window: Window, shape: Sequence[int], fill: float) -> Plane:
    """A plane of `shape` that holds `plane` in `window`, and `fill` around it."""
    if window.shape == tuple(shape):
        return plane
    whole = allocate((*plane.shape[:-2], *shape), plane.dtype)
    for strip in strips(shape):
        whole[strip.key] = read_padded(plane, strip.within(window), fill)
    return whole


def read_padded(plane: Plane, window: Window, fill: float = np.nan) -> np.ndarray:
    """A copy of `window`, with `fill` where it leaves the plane."""
    inside = window.clipped(plane.shape)
    padded = bordered((*plane.shape[:-2], *window.shape), plane.dtype, inside.within(window), fill)
    padded[inside.within(window).key] = plane[inside.key]
    return padded


def bordered(shape: Sequence[int], dtype: Any, inside: Window, fill: float) -> np.ndarray:
    """A new array that holds `fill` around the window `inside`, and is not yet set within it."""
    block, (top, left, bottom, right) = np.empty(shape, dtype), inside.clipped(shape)
    if (bottom - top, right - left) != block.shape[-2:]:
        block[..., :top, :] = block[..., bottom:, :] = block[..., :left] = block[..., right:] = fill
    return block


@contextmanager
def writing(plane: Plane, window: Window) -> Iterator[np.ndarray]:
    """An array to be filled with the values of `window`; without a copy if the plane is in memory."""
    if isinstance(plane, np.ndarray):
        yield plane[window.key]
    else:
        block = np.empty((*plane.shape[:-2], *window.shape), plane.dtype)
        yield block
        plane[window.key] = block


def gather(plane: Plane, rows: np.ndarray, columns: np.ndarray, job: Job = Job(threads=1)) -> np.ndarray:
    """The values at some pixels, which are in row order."""
    places = rows * plane.shape[-1] + columns
    if isinstance(plane, DiskPlane):
        parts = np.array_split(places, max(1, min(plane.nbytes // MAPPED_BYTES, len(places))))
        return np.concatenate(job.silent().collect(plane.take, parts), axis=-1)
    if not plane.flags.c_contiguous:
        return plane[..., rows, columns]
    if plane.ndim == 2:
        return plane.take(places)
    flat, values = plane.reshape(len(plane), -1), np.empty((len(plane), *places.shape), plane.dtype)
    step = 1 + GATHERED_VALUES // max(places.size, 1)
    groups = [slice(start, start + step) for start in range(0, len(plane), step)]
    job.silent().run(lambda bands: flat[bands].take(places, 1, values[bands], "wrap"), groups)
    return values
