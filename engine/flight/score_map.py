"""A frame's scores at a coarse resolution, small enough to keep for every frame of a flight."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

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
        inside = window.clipped(shape)
        cells = np.arange(inside.left, inside.right) // cell
        starts = np.flatnonzero(np.diff(cells, prepend=-1))
        for row in range(inside.top // cell, -(-inside.bottom // cell)):
            strip = Window(max(row * cell, inside.top), inside.left, min((row + 1) * cell, inside.bottom), inside.right)
            highest[row, cells[starts]] = np.fmax.reduceat(np.fmax.reduce(scores[strip.within(window).key]), starts)
        return cls(cv2.dilate(_levels(highest), np.ones((3, 3), np.uint8)), cell * shrink)

    def at(self, points: np.ndarray) -> np.ndarray:
        """At rows of (x, y) in the frame's pixels."""
        columns, rows = np.clip(points // self.cell, 0, np.array(self.levels.shape[::-1]) - 1).astype(int).T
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


def _levels(scores: np.ndarray) -> np.ndarray:
    return np.minimum(STEPS_PER_OCTAVE * np.log2(np.fmax(scores, 1)), 255).astype(np.uint8)
