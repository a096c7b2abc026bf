"""A frame's pixels as they are searched, and as 8-bit colours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..detect.describe import Display
from ..image import Image
from ..people.chips import SIDES, cut_chips
from ..scene import Scene
from ..tiles import Window, tiles
from .camera import Camera, Options
from .candidates import sample_colours

FINEST_NEEDED = 0.08  # metres a pixel; a frame twice as fine is decoded at half its size
LEAST_TARGET_PIXELS, LEAST_HALVED_SIDE = 8, 1500
LARGEST_TARGET_PIXELS = 200
WARM_SIZE = 1.25  # a whole body stands out in heat, and in colour only one garment
PART_SIDE = 6000  # pixels of a mosaic that are in memory at once


def shrink_for(resolution: float | None, size: tuple[int, int], options: Options) -> int:
    """By how much a frame of `resolution` metres a pixel can be reduced before it is searched."""
    finest = min(FINEST_NEEDED, options.target_metres / LEAST_TARGET_PIXELS)
    return 2 if resolution and 2 * resolution <= finest and min(size) >= LEAST_HALVED_SIDE else 1


@dataclass
class Picture:
    """`scene` has one pixel for `shrink` of the frame. `resolution` is metres for a pixel of the frame, if known."""

    scene: Scene
    camera: Camera
    shrink: int
    resolution: float | None

    @property
    def image(self) -> Image:
        return self.scene.image

    @property
    def kind(self) -> str:
        return self.camera.sensor or ("thermal" if self.image.bands == 1 else "colour")

    def target_size(self, options: Options) -> float:
        """In pixels of the image; 0 if it is not known."""
        pixels = options.target_metres / self.resolution / self.shrink if self.resolution else 0
        pixels *= WARM_SIZE if self.kind == "thermal" else 1
        return min(pixels, LARGEST_TARGET_PIXELS)

    @cached_property
    def display(self) -> Display:
        return Display(self.image)

    def colours(self, window: Window) -> np.ndarray:
        """uint8 of shape (3, rows, columns), not to be changed."""
        if self.image.dtype == np.uint8 and self.display.bands == list(range(self.image.bands)):
            return self.image.read(window)[0]
        return np.moveaxis(self.display(self.display.image.floats(window)), -1, 0)

    def _by_parts(self, candidates: np.ndarray) -> Iterator[tuple[np.ndarray, tuple[np.ndarray, ...]]]:
        x, y = candidates["x"], candidates["y"]
        for part in tiles(self.image.shape, PART_SIDE, PART_SIDE):
            own = np.flatnonzero((part.left <= x) & (x < part.right) & (part.top <= y) & (y < part.bottom))
            if len(own):
                window = part.grown(SIDES[1]).clipped(self.image.shape)
                yield own, (self.colours(window), x[own] - window.left, y[own] - window.top, candidates["length"][own])

    def chips(self, candidates: np.ndarray, side: int) -> np.ndarray:
        chips = np.empty((len(candidates), side, side, 3), np.uint8)
        for own, (colours, x, y, lengths) in self._by_parts(candidates):
            chips[own] = cut_chips(colours, x, y, lengths, side)
        return chips

    def add_colours(self, candidates: np.ndarray) -> None:
        for own, (colours, x, y, lengths) in self._by_parts(candidates):
            candidates["colours"][own] = sample_colours(colours, x, y, lengths)
