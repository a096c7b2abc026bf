"""From pixels to places on the ground, by a pinhole camera."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import map_coordinates

from ..raster.access import FilePath
from ..raster.grid import WGS84, Grid
from ..raster.masks import Overlay
from ..tiles import Window
from .camera import Camera

FARTHEST = 12  # times the flying height; a flatter ray could land anywhere
POSITION_ERROR, HEIGHT_ERROR = 2.5, 2.0  # metres, of a drone without RTK
TILT_ERROR, HEADING_ERROR = math.radians(1), math.radians(3)
RELIEF = 0.05  # slope that flat ground is allowed to have
TERRAIN_CELLS, STEPS = 257, 400


class Places(NamedTuple):
    """NaN where a ray does not meet the ground."""

    longitude: np.ndarray
    latitude: np.ndarray
    error: np.ndarray  # metres
    resolution: np.ndarray  # metres a pixel


def metres_per_degree(latitude: Any) -> tuple[Any, Any]:
    """Eastwards and northwards, on the WGS 84 ellipsoid."""
    bulge = 1 - 0.00669438 * np.sin(np.radians(latitude)) ** 2
    normal = math.radians(6378137) / np.sqrt(bulge)
    return normal * np.cos(np.radians(latitude)), normal * (1 - 0.00669438) / bulge


def offset(a: Any, b: Any) -> tuple[Any, Any]:
    """Metres east and north from one longitude and latitude to another."""
    east, north = metres_per_degree(a[1])
    return ((b[0] - a[0] + 180) % 360 - 180) * east, (b[1] - a[1]) * north


def rays(camera: Camera, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Unit vectors (north, east, down) through positions in the stored frame, (0, 0) being its corner."""
    assert camera.focal and camera.yaw is not None and camera.pitch is not None
    right, down = columns - camera.size[0] / 2, rows - camera.size[1] / 2
    if camera.orientation > 4:  # the gimbal's angles describe the upright picture
        right, down = down, right
    right, down = (
        (-right if camera.orientation in (2, 3, 6, 7) else right),
        (-down if camera.orientation in (3, 4, 7, 8) else down),
    )
    ray = np.stack([np.full(len(right), camera.focal), right, down])
    for angle, (a, b) in ((camera.roll, (1, 2)), (camera.pitch, (2, 0)), (camera.yaw, (0, 1))):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        ray[[a, b]] = cos * ray[a] - sin * ray[b], sin * ray[a] + cos * ray[b]
    return ray / np.linalg.norm(ray, axis=0)


class Terrain:
    """A DEM, and the elevation in metres of the take-off point."""

    def __init__(self, path: FilePath, take_off: float = 0) -> None:
        self._path, self.take_off = path, take_off
        self.around = lru_cache(64)(self._around)

    def under(self, camera: Camera) -> float:
        """The elevation over the take-off point; NaN outside the DEM."""
        return float(self._around(camera, 1, cells=3)[1, 1])

    def _around(self, camera: Camera, reach: float, cells: int = TERRAIN_CELLS) -> np.ndarray:
        """Elevations over the take-off point, on a square of `reach` metres to each side of the camera; north is up."""
        assert camera.longitude is not None and camera.latitude is not None
        east, north = (2 * reach / (cells - 1) / scale for scale in metres_per_degree(camera.latitude))
        grid = Grid(
            (cells, cells),
            (camera.longitude - east * cells / 2, east, 0, camera.latitude + north * cells / 2, 0, -north),
            WGS84,
        )
        return (
            Overlay(self._path, grid, literal=True, resampling="bilinear").read_metres(Window.whole(grid.shape))
            - self.take_off
        )

    def ranges(self, camera: Camera, ray: np.ndarray) -> np.ndarray:
        """How far each ray goes before it first meets the ground; NaN if it does not, or crosses a gap in the DEM."""
        assert camera.height is not None
        found = np.full(ray.shape[1], np.nan)
        for reach in (2 * camera.clearance, 2 * FARTHEST * camera.clearance):  # near ground in detail first
            ground, steps = self.around(camera, reach), np.linspace(0, reach, STEPS)
            north, east, down = ray[:, :, None] * steps
            cells = (np.stack([-north, east]) / reach + 1) * (TERRAIN_CELLS - 1) / 2
            clearance = camera.height - down - map_coordinates(ground, cells, order=1, mode="nearest")
            first = np.argmax(~(clearance > 0), axis=1)
            above, below = (np.take_along_axis(clearance, (first - back)[:, None], 1)[:, 0] for back in (1, 0))
            with np.errstate(invalid="ignore", divide="ignore"):
                found = np.where(np.isnan(found) & (first > 0), (first - below / (below - above)) * steps[1], found)
            if not np.isnan(found).any():
                break
        return found


def place(
    camera: Camera, columns: np.ndarray, rows: np.ndarray, terrain: Terrain | None = None, *, clip: bool = False
) -> Places:
    """Lay pixels of an `aimed` camera on the `terrain`, or on flat ground at the take-off point's level.

    With `clip`, a ray that misses the ground ends at the farthest distance that is trusted.
    """
    assert camera.focal is not None
    ray = rays(camera, columns, rows)
    level = np.hypot(ray[0], ray[1])
    flat = np.where(level <= FARTHEST * ray[2], camera.clearance / np.maximum(ray[2], 1e-9), np.nan)
    ranges = flat if terrain is None else terrain.ranges(camera, ray)
    if clip:
        ranges = np.where(
            np.isnan(ranges), np.fmin(flat, FARTHEST * camera.clearance / np.maximum(level, 1e-9)), ranges
        )
    distance, descent = ranges * level, np.maximum(np.abs(ray[2]), 1 / FARTHEST)
    height_error = np.hypot(HEIGHT_ERROR, 0 if terrain else RELIEF * distance)
    terms = np.broadcast_arrays(
        POSITION_ERROR, TILT_ERROR * ranges / descent, HEADING_ERROR * distance, height_error * level / descent
    )
    east, north = metres_per_degree(camera.latitude)
    return Places(
        camera.longitude + ray[1] * ranges / east,
        camera.latitude + ray[0] * ranges / north,
        np.linalg.norm(terms, axis=0),
        ranges / camera.focal,
    )
