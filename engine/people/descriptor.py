"""A chip's features that need no network: where it differs from its border, and its gradients."""

from __future__ import annotations

import numpy as np

from ..numerics.jit import jit

f32 = np.float32
SIDE, CELL = 24, 3
CELLS = SIDE // CELL
MAPS = 12
DIFFERENCE, SQUARE, DISTANCE, SLOPE, TWICE_COS, TWICE_SIN, FOUR_COS, FOUR_SIN = 0, 3, 6, 7, 8, 9, 10, 11
_OFFSETS = np.arange(CELLS) - (CELLS - 1) / 2
_ANGLES = np.arctan2(_OFFSETS[:, None], _OFFSETS).ravel()
_RING_OF_CELL = np.digitize(np.hypot(_OFFSETS[:, None], _OFFSETS).ravel(), (1, 2, 3))
RINGS = [np.flatnonzero(ring == _RING_OF_CELL) for ring in range(4)]


def describe_chips(chips: np.ndarray) -> np.ndarray:
    """Features of shape (count, features) for 8-bit RGB `chips` of shape (count, SIDE, SIDE, 3)."""
    cells, borders = cell_means(np.ascontiguousarray(chips))
    flat, middle = cells.reshape(len(cells), MAPS, CELLS * CELLS), np.concatenate(RINGS[:2])
    contrast = flat[:, DISTANCE, middle].mean(axis=1)[:, None, None] + f32(0.02)
    sharpness = flat[:, SLOPE, middle].mean(axis=1)[:, None, None] + f32(0.005)
    inner = cells[..., 1:-1, 1:-1]
    layouts = (  # people are upright in an oblique view, so only left and right are folded together
        np.sqrt(cells[:, DISTANCE] / contrast),
        inner[:, DIFFERENCE] / contrast,
        np.sqrt(inner[:, SLOPE] / sharpness),
        inner[:, TWICE_COS] / sharpness,
    )
    features = [(each + each[..., ::-1])[..., : each.shape[2] // 2] for each in layouts]
    features += [np.log(contrast), np.log(sharpness), borders]
    for ring in RINGS:
        own, turn = flat[..., ring], np.exp(1j * _ANGLES[ring]).astype(np.complex64)
        means = own.mean(axis=2)
        colour, slope, distance = means[:, DIFFERENCE : DIFFERENCE + 3], means[:, SLOPE] + f32(1e-4), own[:, DISTANCE]
        spread = np.sqrt(np.maximum(means[:, SQUARE : SQUARE + 3] - colour**2, 0))
        radial = (own[:, TWICE_COS] * (turn**2).real + own[:, TWICE_SIN] * (turn**2).imag).mean(axis=1)
        features += [colour, np.sqrt(np.abs(colour)), np.log(spread + f32(0.01)), radial / slope]
        features += [np.hypot(means[:, first], means[:, first + 1]) / slope for first in (TWICE_COS, FOUR_COS)]
        features += [np.abs((distance * turn**n).mean(axis=1)) / (means[:, DISTANCE] + f32(0.01)) for n in (1, 2)]
    return np.hstack([each.reshape(len(chips), -1) for each in features])


@jit
def cell_means(chips: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean of each map in each cell, and each chip's border colour.

    Colours are lightness and two opponents of the square roots. The maps are the difference from the border, its
    squares and its length; and the gradient's strength with its second and fourth angular harmonics.
    """
    cells, borders = np.zeros((len(chips), MAPS, CELLS, CELLS), f32), np.zeros((len(chips), 3), f32)
    roots = np.sqrt(np.arange(256) / 255 + 0.01).astype(f32)
    width = SIDE + 2  # with a repeated edge
    colours, maps = np.zeros((3, width * width + 2), f32), np.zeros((MAPS, SIDE * width), f32)
    for chip in range(len(chips)):
        for row in range(width):
            for column in range(width):
                pixel = chips[chip, min(max(row - 1, 0), SIDE - 1), min(max(column - 1, 0), SIDE - 1)]
                r, g, b, place = roots[pixel[0]], roots[pixel[1]], roots[pixel[2]], row * width + column
                colours[0, place], colours[1, place] = (r + g + b) / f32(3), f32(2) * (r - g)
                colours[2, place] = r + g - f32(2) * b
        maps[DISTANCE:] = 0
        for band in range(3):
            plane = colours[band]
            for i in range(width):
                borders[chip, band] += (
                    plane[i] + plane[width * (width - 1) + i] + plane[i * width] + plane[i * width + SIDE]
                )
            borders[chip, band] /= 4 * width
            border = borders[chip, band]
            above, own, below = plane[1:], plane[width:], plane[2 * width + 1 :]
            for i in range(SIDE * width):
                difference, across, down = own[i + 1] - border, own[i + 2] - own[i], below[i] - above[i]
                maps[DIFFERENCE + band, i], maps[SQUARE + band, i] = difference, difference * difference
                maps[DISTANCE, i] += difference * difference
                maps[SLOPE, i] += f32(0.25) * (across * across + down * down)
                maps[TWICE_COS, i] += f32(0.25) * (across * across - down * down)
                maps[TWICE_SIN, i] += f32(0.5) * across * down
        for i in range(SIDE * width):
            slope = np.sqrt(maps[SLOPE, i]) + f32(1e-4)
            cos, sin = maps[TWICE_COS, i] / slope, maps[TWICE_SIN, i] / slope
            maps[DISTANCE, i], maps[SLOPE, i] = np.sqrt(maps[DISTANCE, i]), slope
            maps[TWICE_COS, i], maps[TWICE_SIN, i] = cos, sin
            maps[FOUR_COS, i], maps[FOUR_SIN, i] = (cos * cos - sin * sin) / slope, f32(2) * cos * sin / slope
        for index in range(MAPS):
            for row in range(SIDE):
                line = maps[index, row * width :]
                for cell in range(CELLS):
                    first = CELL * cell
                    cells[chip, index, row // CELL, cell] += (line[first] + line[first + 1] + line[first + 2]) / f32(9)
    return cells, borders
