"""From a score plane to ranked objects, one detection each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from ..image import Image
from ..job import Job
from ..numerics.jit import inline, jit
from ..numerics.planes import Plane, gather
from ..numerics.simd import LANES, any_lane, load
from ..tiles import Window, strips
from .regions import Detection, Patch, broken_rim, closed_rim, grow

__all__ = ["Detection", "find_objects", "peaks", "score_plane"]

MERGE = 0.7  # two peaks are one object unless the score between them drops below this share of the lower
LIKE_STRENGTH = 0.6  # of two parts of one large object
OUTLINE = 0.5  # share of its peak's height at which an object is outlined
LARGE = 80  # pixels of width
RIMS = (0.16, 0.07)  # shares of its peak's height at which a ring of high scores may close
SKIRT, CREST = 0.22, 0.7  # the same, for a plateau and the arcs on its edge
PIXELS_PER_OBJECT = 600  # of the highest, among which peaks are sought first
PEAKS_AT_ONCE = 16, 256  # least and most that are grown side by side

Peak = tuple[float, int, int]  # score, row and column


@dataclass
class _Segmenter:
    """Scores, the level `base` from which heights count, and the `high` level that one pixel in a hundred reaches."""

    scores: Plane
    base: float
    high: float

    def object_at(self, peak: Peak) -> tuple[Detection | None, Patch | None]:
        """The object that a peak crowns, if any, and its rim if it is a closed one."""
        score, row, column = peak
        height, spread = score - self.base, self.high - self.base
        detection = grow(self.scores, row, column, self.base + MERGE * height, self.base + OUTLINE * height)
        if detection and height > 2 * spread:
            levels = sorted({max(self.high, self.base + rim * height) for rim in RIMS}, reverse=True)
            whole = closed_rim(self.scores, row, column, levels)
            whole = whole or broken_rim(
                self.scores, row, column, self.base + SKIRT * height, self.base + CREST * height
            )
            if whole and whole[0].pixels > detection.pixels:
                return whole
        return detection, None


def score_plane(scores: Image, job: Job) -> Plane:
    """The first band of an image of scores."""
    return scores.apply(lambda window: scores.floats(window)[0] + scores.origin[0], job)


def find_objects(
    scores: Plane,
    positions: tuple[np.ndarray, np.ndarray],
    *,
    limit: int = 50,
    threshold: float | None = None,
    separation: float = 0,
    sizes: tuple[float, float] = (0, np.inf),
    job: Job = Job(),
) -> list[Detection]:
    """The best `limit` objects, best first.

    Parameters
    ----------
    scores : Plane of float32
        NaN where invalid.
    positions : (rows, columns)
        A sample of the valid pixels, such as `Image.positions`. Heights count from its median score.
    threshold : float, optional
        The lowest peak to report.
    separation : float
        Pixels within which a weaker object is part of a stronger one.
    sizes : (float, float)
        Least and greatest length, in pixels.
    """
    sample = gather(scores, *positions)
    base, high = np.percentile(sample, [50, 99]).astype(float)
    floor = base if threshold is None else float(np.nextafter(np.float32(threshold), np.float32(-np.inf)))
    segmenter = _Segmenter(scores, min(base, floor), high)
    highest = peaks(scores, sample, floor, limit * PIXELS_PER_OBJECT, job)
    found: list[Detection] = []
    places = np.empty((0, 2))
    for detection in _objects(segmenter, highest, limit, job.silent()):
        if not sizes[0] <= detection.length <= sizes[1]:
            continue
        if separation:
            if (np.hypot(*(places - (detection.row, detection.column)).T) < separation).any():
                continue
            places = np.vstack([places, (detection.row, detection.column)])
        _add(found, detection, segmenter.base)
        if len(found) == limit:
            break
    return found


def _objects(segmenter: _Segmenter, peaks: Iterator[Peak], expected: int, job: Job) -> Iterator[Detection]:
    """The object of each peak that has one and lies on no earlier object's rim. Batches of them grow on threads."""
    rims: list[Patch] = []

    def is_free(peak: Peak) -> bool:
        return not any(rim.covers(*peak[1:]) for rim in rims)

    size = int(np.clip(expected // 2, *PEAKS_AT_ONCE))
    while batch := list(islice(filter(is_free, peaks), size)):
        for peak, (detection, rim) in zip(batch, job.collect(segmenter.object_at, batch)):
            if detection and is_free(peak):
                rims += [rim] if rim else []
                yield detection


def _add(found: list[Detection], new: Detection, base: float) -> None:
    """Append `new`, or join it with what is about as strong and lies in the same large box.

    The corners and edges of a large plain object peak on their own, with a valley inside them.
    """
    parts = [
        old
        for old in found[-100:]
        if (old.width >= LARGE or new.width >= LARGE)
        and new.score - base >= LIKE_STRENGTH * (old.score - base)
        and (_encloses(new, old) or _encloses(old, new))
    ]
    if not parts:
        found.append(new)
        return
    whole = replace(max([new, *reversed(parts)], key=lambda part: part.pixels), score=parts[0].score)
    found[:] = [whole if old is parts[0] else old for old in found if old is parts[0] or old not in parts]


def _encloses(large: Detection, other: Detection) -> bool:
    return large.width >= LARGE and large.box.grown(2).holds(other.row, other.column)


def peaks(scores: Plane, sample: np.ndarray, floor: float, batch: int, job: Job, reach: int = 1) -> Iterator[Peak]:
    """Pixels above `floor` that are the highest within `reach`, highest first.

    They are sought among the highest `batch` pixels, and lower only if these did not suffice.
    """
    share, ceiling = batch / (scores.shape[0] * scores.shape[1]), np.inf
    while ceiling > floor:
        low = max(floor, float(np.quantile(sample, 1 - share, method="lower"))) if share < 0.5 else floor
        in_strip = partial(_peaks_in, scores, low, ceiling, reach)
        found = np.concatenate(job.collect(in_strip, strips(scores.shape, 4 * job.tile**2)))
        for index in np.lexsort((found[:, 2], found[:, 1], -found[:, 0])):
            yield found[index, 0], int(found[index, 1]), int(found[index, 2])
        share, ceiling = share * 8, low


def _peaks_in(scores: Plane, low: float, high: float, reach: int, strip: Window) -> np.ndarray:
    """Rows of (score, row, column)."""
    padded = strip.grown(reach).clipped(scores.shape)
    block, inside = np.ascontiguousarray(scores[padded.key], np.float32), strip.within(padded)
    found = _local_maxima(block, inside.top, inside.bottom, np.float32(low), np.float32(high), reach)
    return found + (0, padded.top, 0)


@inline
def _is_beaten(block: np.ndarray, y: int, x: int, reach: int) -> bool:
    """Of equal neighbours, the first in row order is the maximum."""
    rows, columns = block.shape
    value, beaten = block[y, x], False
    for v in range(max(y - reach, 0), min(y + reach + 1, rows)):
        for u in range(max(x - reach, 0), min(x + reach + 1, columns)):
            beaten |= (block[v, u] > value) | ((block[v, u] == value) & (v * columns + u < y * columns + x))
    return beaten


@jit
def _local_maxima(
    block: np.ndarray, top: int, bottom: int, low: np.float32, high: np.float32, reach: int
) -> np.ndarray:
    """In the rows from `top` to `bottom`."""
    columns = block.shape[1]
    found, count = np.empty((((bottom - top) // 2 + 1) * (columns // 2 + 1), 3)), 0
    for y in range(top, bottom):
        for start in range(0, columns, LANES):
            if not any_lane(load(block, (y, start)) > low):
                continue
            for x in range(start, min(start + LANES, columns)):
                if low < block[y, x] <= high and not _is_beaten(block, y, x, 1) and not _is_beaten(block, y, x, reach):
                    found[count, 0], found[count, 1], found[count, 2] = block[y, x], y, x
                    count += 1
    return found[:count].copy()
