"""An image together with its place on the grid of its file or array."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .image import Image
from .numerics.planes import Plane, placed
from .tiles import Window

if TYPE_CHECKING:
    from .raster.grid import Grid


@dataclass
class Scene:
    """
    Attributes
    ----------
    image : Image
    shape : (int, int)
        Rows and columns of the whole input.
    window : Window
        The part of the input that `image` covers.
    """

    image: Image
    shape: tuple[int, int]
    window: Window

    def on_grid(self, plane: Plane, fill: float = np.nan) -> Plane:
        """A result of the image's shape, on the grid of the whole input."""
        return placed(plane, self.window, self.shape, fill)


@dataclass
class Raster(Scene):
    """A scene that was read from a file.

    Attributes
    ----------
    grid : Grid
        Of the whole file.
    numbers : list of int
        The file's number, from 1, of each band of `image`.
    band_count : int
        Of the file.
    source : str
        What GDAL opened.
    """

    grid: Grid
    numbers: list[int]
    band_count: int
    source: str
