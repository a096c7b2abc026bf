"""The object around one peak of a score plane."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import cv2
import numpy as np

from ..numerics.jit import jit
from ..numerics.planes import Plane, read_padded
from ..tiles import Window

REACH = 256  # pixels that an object may extend from its peak
RIM_REACH = 96  # the same for a closed rim
LEAST_PLATEAU, LEAST_SIDES = 200, 6  # pixels; and eighths of its edge that are high
LEAST_HOLE = 0.2  # of a rim's own area


@dataclass(eq=False)
class Detection:
    """One object in a plane of scores.

    Attributes
    ----------
    score : float
        That of its peak.
    row, column : int
        Its pixel that is nearest to its centre.
    box : Window
    outline : ndarray of bool, of the shape of `box`
        Its pixels, at half the peak's height.
    length, width : float
        Pixels along its long and short axis.
    attributes : dict
        What `describe` adds: contrast, rarity, band, colour and chip.
    """

    score: float
    row: int
    column: int
    box: Window
    outline: np.ndarray = field(repr=False)
    length: float
    width: float
    attributes: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def pixels(self) -> int:
        return int(np.count_nonzero(self.outline))

    def moved(self, rows: int, columns: int) -> Detection:
        return replace(self, row=self.row + rows, column=self.column + columns, box=self.box.moved(rows, columns))

    def covers(self, row: int, column: int) -> bool:
        return Patch(self.box, self.outline).covers(row, column)


@dataclass
class Patch:
    """The true pixels of `mask`, which has the shape of `box`."""

    box: Window
    mask: np.ndarray

    def covers(self, row: int, column: int) -> bool:
        return self.box.holds(row, column) and bool(self.mask[row - self.box.top, column - self.box.left])


def grow(scores: Plane, row: int, column: int, saddle: float, edge: float) -> Detection | None:
    """The object around a peak, outlined at `edge`; None if scores above `saddle` lead to a higher peak."""
    for reach in (REACH // 8, REACH // 3, REACH):  # most objects are small
        window = Window.around(row, column, reach)
        block = read_padded(scores, window)
        region, cut_off = _flood(block, min(saddle, edge), saddle)
        if not len(region):
            return None
        if not cut_off:
            break
    return _detection(block[reach, reach], region, block[region[:, 0], region[:, 1]] >= edge, window)


def closed_rim(scores: Plane, row: int, column: int, levels: list[float]) -> tuple[Detection, Patch] | None:
    """If scores above one of `levels` lead from a peak round a valid hole: the whole object, and its rim alone.

    A large, plain object scores highest in the mixed pixels of its edge. What stands out inside it is another object.
    """
    window = Window.around(row, column, RIM_REACH)
    block = read_padded(scores, window)
    peak = block[RIM_REACH, RIM_REACH]
    for level in levels:
        mask = cv2.dilate((block >= level).view(np.uint8), None)
        left, top, width, height = cv2.floodFill(mask, None, (RIM_REACH, RIM_REACH), 2, flags=8)[3]
        if min(left, top) == 0 or max(left + width, top + height) == len(block):
            continue
        box = Window(top, left, top + height, left + width)
        rim = np.zeros(box.grown(1).shape, bool)
        rim[1:-1, 1:-1] = mask[box.key] == 2
        hole = cv2.floodFill(rim.astype(np.uint8), None, (0, 0), 1)[1] == 0
        if np.count_nonzero(hole) < LEAST_HOLE * np.count_nonzero(rim):
            continue
        if (block[mask == 2] > peak).any() or np.isnan(block[box.key][hole[1:-1, 1:-1]]).any():
            continue
        box, whole = box.grown(1).moved(window.top, window.left), cv2.erode((rim | hole).view(np.uint8), None)
        return _detection(peak, np.argwhere(whole), None, box), Patch(box, rim)
    return None


def broken_rim(scores: Plane, row: int, column: int, skirt: float, crest: float) -> tuple[Detection, Patch] | None:
    """If a peak crowns a round plateau above `skirt`, whose edge alone reaches `crest`, on every side: all of that."""
    window = Window.around(row, column, RIM_REACH // 2)
    block = read_padded(scores, window)
    region, cut_off = _flood(block, skirt, skirt)
    if cut_off or len(region) < LEAST_PLATEAU:
        return None
    whole, middle = _detection(block[RIM_REACH // 2, RIM_REACH // 2], region, None, window), region.mean(axis=0)
    offsets = region[block[tuple(region.T)] >= crest] - middle
    sides = np.unique(np.arctan2(*offsets.T) // (np.pi / 4))
    is_rim = len(sides) >= LEAST_SIDES and np.hypot(*offsets.T).min() > whole.width / 4
    return (whole, Patch(whole.box, whole.outline)) if is_rim else None


def _detection(score: float, region: np.ndarray, core: np.ndarray | None, window: Window) -> Detection:
    """The `core` of `region`, rows of (row, column) in `window`, placed on its pixel nearest to the region's middle."""
    core = np.ones(len(region), bool) if core is None else core
    outline, (top, left, row, column), (width, length) = _shape(np.ascontiguousarray(region, np.int32), core)
    box = Window.whole(outline.shape).moved(window.top + top, window.left + left)
    return Detection(float(score), window.top + row, window.left + column, box, outline, length, width)


@jit
def _shape(region: np.ndarray, core: np.ndarray) -> tuple[np.ndarray, tuple[int, ...], tuple[float, float]]:
    """The core's outline; its corner and central pixel; the sides of the rectangle of the same second moments."""
    middle_y, middle_x = region[:, 0].mean(), region[:, 1].mean()
    rows, columns = region[:, 0][core], region[:, 1][core]
    top, left, mean_y, mean_x = rows.min(), columns.min(), rows.mean(), columns.mean()
    outline = np.zeros((rows.max() - top + 1, columns.max() - left + 1), np.bool_)
    yy, xx, xy, least, row, column = 0.0, 0.0, 0.0, np.inf, top, left
    for i in range(len(rows)):
        y, x = rows[i], columns[i]
        outline[y - top, x - left] = True
        yy, xx, xy = yy + (y - mean_y) ** 2, xx + (x - mean_x) ** 2, xy + (y - mean_y) * (x - mean_x)
        apart = (y - middle_y) ** 2 + (x - middle_x) ** 2
        if apart < least:
            least, row, column = apart, y, x
    gap, scale = np.sqrt((yy - xx) ** 2 + 4 * xy * xy), 6 / len(rows)
    sides = np.sqrt(scale * abs(yy + xx - gap) + 1), np.sqrt(scale * (yy + xx + gap) + 1)
    return outline, (top, left, row, column), sides


@jit
def _flood(block: np.ndarray, level: float, saddle: float) -> tuple[np.ndarray, bool]:
    """The pixels joined to the centre by scores from `saddle` up, and whether they reach the block's edge.

    There are none if one of them beats the centre.
    """
    size, centre = len(block), len(block) // 2
    peak, at_edge = block[centre, centre], False
    seen = np.zeros((size, size), np.bool_)
    region, count, done = np.empty((size * size, 2), np.int32), 1, 0
    region[0, 0], region[0, 1], seen[centre, centre] = centre, centre, True
    for floor in (saddle, level):  # the second round adds the object's skirt, where that is lower
        done = 0
        while done < count:
            y, x = region[done, 0], region[done, 1]
            done += 1
            at_edge |= min(y, x) == 0 or max(y, x) == size - 1
            for v in range(max(y - 1, 0), min(y + 2, size)):
                for u in range(max(x - 1, 0), min(x + 2, size)):
                    value = block[v, u]
                    if seen[v, u] or not value >= floor:
                        continue
                    if floor < saddle and value >= saddle:  # a neighbour's slope
                        continue
                    if value > peak or (value == peak and (v < centre or (v == centre and u < centre))):
                        return region[:0], False
                    region[count, 0], region[count, 1], seen[v, u] = v, u, True
                    count += 1
    return region[:count], at_edge
