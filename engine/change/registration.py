"""Where each pixel of an image lies in an earlier one."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Callable

import cv2
import numpy as np

from ..detect.describe import Display
from ..flight.alignment.keypoints import WIDTH, find_keypoints, link
from ..image import Image
from ..messages import ToolError, tr
from ..scene import Raster, Scene
from ..tiles import Window

if TYPE_CHECKING:
    from ..raster.access import FilePath
    from ..raster.grid import Grid

Locator = Callable[[np.ndarray], np.ndarray]  # from (x, y) along the last axis in one `Image` to those in another
MARGIN = 64  # pixels around an image, that are also read of the earlier one
CELL = 128  # pixels along the side of a square that is shifted as one
LEAST_RESPONSE, LEAST_AGREEING = 0.08, 4  # of a square's phase correlation; squares among nine that must have it


def _between(own: Grid, other: Grid) -> Locator:
    from .. import geodesy  # only files need GDAL

    def locate(points: np.ndarray) -> np.ndarray:
        places = np.stack(own.to_map(points[..., 0], points[..., 1]), axis=-1)
        if own.on_earth and other.on_earth and own.crs != other.crs:
            places = geodesy.transform(places, own.crs, other.crs)
        return np.stack(other.to_pixel(places[..., 0], places[..., 1]), axis=-1)

    return locate


def scale_of(locate: Locator, shape: tuple[int, int]) -> float:
    """The earlier image's pixels along one pixel at the centre of an image of `shape`."""
    centre, right, below = locate(np.array([(0, 0), (1, 0), (0, 1)]) + np.divide(shape[::-1], 2))
    return math.sqrt(abs(np.linalg.det([right - centre, below - centre])))


def reading_for(before: FilePath, scene: Scene, crs: str | None = None) -> dict[str, Any]:
    """Options of `open_raster` that read no more of a georeferenced image, and no finer, than `scene` needs."""
    from osgeo import ogr

    from ..raster.read import peek

    other = peek(before).grid
    other = replace(other, crs=crs or other.crs)
    if not (isinstance(scene, Raster) and scene.grid.georeferenced and other.georeferenced):
        return {}
    locate, (top, left, bottom, right) = _between(scene.grid, other), scene.window.grown(MARGIN)
    places = locate(np.stack(np.meshgrid(np.linspace(left, right, 9), np.linspace(top, bottom, 9)), axis=-1))
    (x0, y0), (x1, y1) = (pick(np.clip(places, 0, other.shape[::-1]), axis=(0, 1)) for pick in (np.min, np.max))
    if not (x0 < x1 and y0 < y1):
        raise no_overlap()
    ring = ",".join("{} {}".format(*other.to_map(x, y)) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)))
    area = bytes(ogr.CreateGeometryFromWkt(f"POLYGON(({ring}))").ExportToWkb())
    return {"area": [area], "shrink": max(int(scale_of(locate, scene.shape) + 0.01), 1)}


def no_overlap() -> ToolError:
    return ToolError(tr("The two images show no common ground."))


def locator(scene: Scene, earlier: Scene) -> Locator:
    """By their georeferencing, or else their content. Images of one size in which nothing matches lie as they are."""
    if (
        isinstance(scene, Raster)
        and isinstance(earlier, Raster)
        and scene.grid.georeferenced
        and earlier.grid.georeferenced
    ):
        return _between(scene.grid.part(scene.window), earlier.grid.part(earlier.window))
    found = link(_keypoints(scene.image), _keypoints(earlier.image), max(scene.image.shape), may_be_still=True)
    if found is not None:
        return lambda points: cv2.perspectiveTransform(points.reshape(1, -1, 2), found.homography).reshape(points.shape)
    if scene.shape != earlier.shape:
        raise ToolError(tr("The two images cannot be laid over each other. Georeference both."))
    return lambda points: points + np.subtract(scene.window[:2], earlier.window[:2])[::-1]


def _keypoints(image: Image) -> np.ndarray:
    step, display = max(max(image.shape) // (2 * WIDTH), 1), Display(image)
    if step > 4:
        colours = display.at(*(np.arange(0, side, step) for side in image.shape))
    else:
        colours, step = display(display.image.floats(Window.whole(image.shape))), 1
    found = find_keypoints(colours[..., 1])
    found["point"] *= step
    return found


def shift_between(own: np.ndarray, other: np.ndarray) -> tuple[float, float]:
    """The (x, y) by which the content of a square lies further on in the `other`; NaN if that is not clear."""
    if min(own.shape) < CELL // 4 or np.isnan(own + other).mean() > 0.5:
        return np.nan, np.nan
    taper, even = cv2.createHanningWindow(own.shape[::-1], cv2.CV_32F), []
    for plane in (own, other):
        plane = np.nan_to_num(plane - np.nanmean(plane))
        even.append(np.tanh(plane / (np.abs(plane).mean() + np.float32(1e-6))) * taper)  # so that no one object decides
    shift, response = cv2.phaseCorrelate(*even)
    return shift if response >= LEAST_RESPONSE else (np.nan, np.nan)


def agreed_shifts(shifts: np.ndarray) -> np.ndarray:
    """For shifts of shape (rows, columns, 2), the median of each and its neighbours: an object that moved is alone."""
    padded = np.pad(shifts, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3, 1)).reshape(*shifts.shape, 9)
    enough = np.isfinite(around).sum(axis=-1, keepdims=True) >= min(LEAST_AGREEING, shifts.size // 2)
    return np.nanmedian(np.where(enough, around, 0), axis=-1)
