"""Discounting scores that run on in a line, as those of roads, shores and roof edges do."""

from __future__ import annotations

import cv2
import numpy as np

from ..job import Job
from ..numerics.planes import Plane, by_tiles, read_padded
from ..tiles import Window
from .pyramid import blur, blur_halo

f32 = np.float32
DIRECTIONS = 8
DISCOUNT = 0.85  # share of a line's score that is taken off
SPREAD = 0.55  # share of a score that comes from its neighbours, since mixed pixels fringe a target


def discount_lines(scores: Plane, reach: int, ceiling: float, job: Job) -> Plane:
    """Lower each score by the level that it keeps along a straight line of 2 `reach` + 1 valid pixels.

    A level above `ceiling` counts as that, so that a large, glaring object stays glaring.
    """
    segments = [_segment(reach, np.pi * turn / DIRECTIONS) for turn in range(DIRECTIONS)]

    def discounted(window: Window) -> np.ndarray:
        padded = window.grown(2 * reach + blur_halo(1))
        block = read_padded(scores, padded)
        block += f32(SPREAD) * (blur(block, 1) - block)
        known = np.minimum(np.nan_to_num(block), f32(ceiling))
        kept = np.max([cv2.morphologyEx(known, cv2.MORPH_OPEN, segment) for segment in segments], axis=0)
        return (block - f32(DISCOUNT) * kept)[window.within(padded).key]

    return by_tiles(scores.shape, discounted, job)


def _segment(reach: int, angle: float) -> np.ndarray:
    """It is symmetric about its centre, as OpenCV's opening assumes."""
    steps = np.rint(np.outer([np.sin(angle), np.cos(angle)], np.arange(-reach, reach + 1))).astype(int)
    footprint = np.zeros((2 * reach + 1,) * 2, np.uint8)
    footprint[tuple(steps + reach)] = 1
    return footprint
