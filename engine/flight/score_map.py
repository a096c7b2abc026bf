"""A frame's scores at a coarse resolution, small enough to keep for every frame of a flight."""

from __future__ import annotations

import base64
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from ..numerics.planes import Plane
from ..tiles import Window

CELLS = 128  # along a frame's longer side
STEPS_PER_OCTAVE = 8


@dataclass(frozen=True, eq=False)
class ScoreMap:
    """The highest score in and around each cell of `cell` pixels, as the logarithmic `levels`."""

    levels: np.ndarray
    cell: float

    @classmethod
    def of(cls, scores: Plane, window: Window, shape: tuple[int, int], shrink: float) -> ScoreMap:
        """From the `scores` of a `window` in a frame of `shape`, which was decoded `shrink` times smaller."""
        cell = -(-max(shape) // CELLS)
        highest = np.zeros(Window.whole(shape).reduced(cell).shape, np.float32)
        cells = np.arange(window.left, window.right) // cell
        starts = np.flatnonzero(np.diff(cells, prepend=-1))
        for row in range(window.top // cell, -(-window.bottom // cell)):
            strip = scores[max(row * cell - window.top, 0) : (row + 1) * cell - window.top, :]
            highest[row, cells[starts]] = np.fmax.reduceat(np.fmax.reduce(strip, axis=0), starts)
        return cls(cv2.dilate(_levels(highest), np.ones((3, 3), np.uint8)), cell * shrink)

    def at(self, points: np.ndarray) -> np.ndarray:
        """At rows of (x, y) in the frame's pixels."""
        columns, rows = np.minimum(points // self.cell, np.array(self.levels.shape[::-1]) - 1).astype(int).T
        return 2 ** (self.levels[rows, columns] / STEPS_PER_OCTAVE)

    def quantile(self, share: float) -> float:
        """The score that `share` of the cells stay below."""
        return float(2 ** (np.count_nonzero(self._shares > 1 - share) / STEPS_PER_OCTAVE))

    def share_above(self, scores: np.ndarray) -> np.ndarray:
        """The share of cells that reach each of `scores`."""
        return self._shares[_levels(scores)]

    @cached_property
    def _shares(self) -> np.ndarray:
        return np.cumsum(np.bincount(self.levels.ravel(), minlength=256)[::-1])[::-1] / self.levels.size

    def to_json(self) -> dict[str, Any]:
        packed = base64.b64encode(zlib.compress(self.levels.tobytes(), 1)).decode()
        return {"levels": packed, "rows": len(self.levels), "cell": self.cell}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> ScoreMap:
        levels = np.frombuffer(zlib.decompress(base64.b64decode(data["levels"])), np.uint8)
        return cls(levels.reshape(data["rows"], -1), data["cell"])


def _levels(scores: np.ndarray) -> np.ndarray:
    return np.minimum(STEPS_PER_OCTAVE * np.log2(np.fmax(scores, 1)), 255).astype(np.uint8)
