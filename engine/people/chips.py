"""Square pictures around candidates, all of one size."""

from __future__ import annotations

import numpy as np

from ..numerics.jit import jit_no_alloc

f32 = np.float32
MARGIN = 2.2  # times an object's length
SIDES = (26, 200)  # least and most pixels of the frame that a chip spans
MOST_SUBSAMPLES = 3  # along each side of a chip's pixel


def cut_chips(picture: np.ndarray, x: np.ndarray, y: np.ndarray, lengths: np.ndarray, side: int) -> np.ndarray:
    """8-bit chips of shape (count, side, side, 3) from a `picture` of shape (3, rows, columns), mirrored at its edges.

    `x` and `y` count from the picture's outer corner.
    """
    chips = np.empty((len(x), side, side, 3), np.uint8)
    spans, room = np.clip(MARGIN * lengths, *SIDES), (2, side * MOST_SUBSAMPLES)
    x, y, spans = np.array([x, y, spans], f32)
    _cut(np.ascontiguousarray(picture), x, y, spans, np.empty(room, np.uint32), np.empty(room, f32), chips)
    return chips


@jit_no_alloc
def _cut(
    picture: np.ndarray,
    x: np.ndarray,
    y: np.ndarray,
    spans: np.ndarray,
    places: np.ndarray,
    shares: np.ndarray,
    chips: np.ndarray,
) -> None:
    """Each pixel is the mean of some bilinear samples. `places` and `shares` are room for their rows and columns."""
    side = chips.shape[1]
    for chip in range(len(chips)):
        fine = min(max(int(spans[chip] / side / 1.5 + 0.5), 1), MOST_SUBSAMPLES)
        for axis in range(2):
            centre, last = (y if axis == 0 else x)[chip] - 0.5, picture.shape[axis + 1] - 1
            for i in range(side * fine):
                place = abs(centre + spans[chip] * ((i + 0.5) / (side * fine) - 0.5))
                place = max(min(place, 2 * last - place, last - 1e-3), 0)
                places[axis, i], shares[axis, i] = int(place), place - int(place)
        down, right = np.uint32(picture.shape[1] > 1), np.uint32(picture.shape[2] > 1)
        for band in range(3):
            plane = picture[band]
            for row in range(side):
                for column in range(side):
                    total = f32(0)
                    for i in range(row * fine, (row + 1) * fine):
                        top, lower = places[0, i], shares[0, i]
                        for j in range(column * fine, (column + 1) * fine):
                            left, further = places[1, j], shares[1, j]
                            a, b = f32(plane[top, left]), f32(plane[top, left + right])
                            c, d = f32(plane[top + down, left]), f32(plane[top + down, left + right])
                            upper = a + further * (b - a)
                            total += upper + lower * (c + further * (d - c) - upper)
                    chips[chip, row, column, band] = np.uint8(total / f32(fine * fine) + f32(0.5))
