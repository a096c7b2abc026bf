"""Dead and hot pixels of a sensor.

Optics spread a real target into the pixels beside it; a defect leaves them untouched. A satellite's pixel can hold a
whole target, so a spike is a defect only if it is stuck at a limit, or is one of several that each affect one band.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..image import Image
from ..job import CACHED_VALUES, Job
from ..numerics.fastmath import square
from ..numerics.jit import jit
from ..numerics.planes import Plane
from ..numerics.simd import LANES, any_lane, load, splat, store, where
from ..tiles import Window, strips

SHARPNESS = 3  # a spike's height over the range of its eight neighbours
LEAST_HEIGHT = 12  # times the usual difference between neighbours, or the rounding step
LEAST_DEPTH = 4  # the same for a pixel of 0, which need be no sharper than its neighbours' range
SEVERAL = 3
ONE_IN = 200  # pixels. More spikes than that are the scene's texture
LIMITS = [0, *(2**bits - 1 for bits in range(8, 17))]  # of a converter
NEIGHBOURS = np.array([step for step in np.ndindex(3, 3) if step != (1, 1)]) - 1


class Defects(NamedTuple):
    """An image in which the defects have the median of their neighbours, and their rows and columns."""

    repaired: Image
    rows: np.ndarray
    columns: np.ndarray

    @classmethod
    def none(cls, image: Image) -> Defects:
        return cls(image, np.empty(0, int), np.empty(0, int))

    def demote(self, scores: Plane, threshold: float) -> None:
        """Let them still be listed, in case one is real: well below a clear target, and the lower the more they are."""
        if len(self.rows):
            place = self.rows, self.columns
            scores[place] = np.fmax(scores[place], threshold / 2 / np.sqrt(len(self.rows)))


def find_defects(image: Image, job: Job, *, grey: bool) -> Defects:
    """The bands of a `grey` image count as one."""
    rows, columns = (position[::32] for position in image.positions)
    steps = np.nan_to_num(np.abs(image.floats_at(rows, columns + 1) - image.floats_at(rows, columns)))
    usual = np.maximum(np.median(steps, axis=1), image.steps).astype(np.float32)
    least_heights, least_depths = LEAST_HEIGHT * usual, LEAST_DEPTH * usual

    def in_strip(strip: Window) -> np.ndarray:
        padded = strip.grown(1).clipped(image.shape)
        pixels, valid = image.read(padded)
        found = _spikes(np.ascontiguousarray(pixels), least_heights, least_depths)
        found = found if valid is None else found[valid.take(found)]
        return found + padded.top * image.shape[1]

    found = job.collect(in_strip, strips(image.shape, 2 * CACHED_VALUES // (image.bands * image.dtype.itemsize)))
    places, spiked_bands = np.unique(np.concatenate(found), return_counts=True)
    if not 0 < len(places) <= image.count / ONE_IN:
        return Defects.none(image)
    rows, columns = np.divmod(places, image.shape[1])
    values, in_one_band = image.at(rows, columns), grey | (spiked_bands == 1)
    stuck = (values == values[0]).all(axis=0) & np.isin(values[0], LIMITS) & (image.bands <= 3)
    defective = stuck | (in_one_band & (np.count_nonzero(in_one_band) >= SEVERAL))
    rows, columns = rows[defective], columns[defective]
    if not len(rows):
        return Defects.none(image)
    medians = np.median([image.at(rows + down, columns + right) for down, right in NEIGHBOURS], axis=0)
    return Defects(image.patched(rows, columns, medians), rows, columns)


@jit
def _spikes(pixels: np.ndarray, least_heights: np.ndarray, least_depths: np.ndarray) -> np.ndarray:
    """The flat places, once for each band, of inner pixels that lie far above or below all their neighbours."""
    bands, rows, columns = pixels.shape
    found, count, flags = np.empty(bands * (rows // 2 + 1) * (columns + 1), np.int64), 0, np.empty(LANES, np.float32)
    for band in range(bands):
        for row in range(1, rows - 1):
            for left in range(0, columns - 2, LANES):
                own, low, high = load(pixels, (band, row, left + 1)), splat(np.inf), splat(-np.inf)
                least = where(own == 0, least_depths[band], least_heights[band])
                bend = 2 * own - load(pixels, (band, row, left)) - load(pixels, (band, row, left + 2))
                if not any_lane(square(bend) > square(2 * least)):
                    continue
                for step in (0, 1, 2, 3, 5, 6, 7, 8):
                    neighbour = load(pixels, (band, row - 1 + step // 3, left + step % 3))
                    low, high = where(neighbour > low, low, neighbour), where(neighbour > high, neighbour, high)
                    own += 0 * neighbour  # NaN beside an invalid pixel
                height = where(own > high, own - high, low - own)
                height = where(height > where(own == 0, 1, SHARPNESS) * (high - low), height, 0)
                if any_lane(height > least):
                    store(flags, (0,), where(height > least, 1, 0))
                    for lane in range(min(LANES, columns - 2 - left)):
                        found[count] = row * columns + left + 1 + lane
                        count += flags[lane] > 0
    return found[:count].copy()
