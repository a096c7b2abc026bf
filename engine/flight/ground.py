"""From pixels to places on the ground. Directions in the world are (north, east, down)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.ndimage import map_coordinates

from .. import geodesy
from ..raster.access import FilePath
from ..raster.grid import Grid
from ..raster.masks import Overlay
from ..tiles import Window

Position = tuple[float, float]  # longitude and latitude

FARTHEST = 12  # times the flying height; a flatter ray could land anywhere
GPS_BIAS = 1.8  # metres along each axis, which all frames of a flight share
SLOPE = 0.05  # that level ground is allowed to have
NINE_IN_TEN = 1.6  # root mean squares of a two-dimensional error, within which it lies so often
TERRAIN_CELLS, STEPS = 257, 400


class Terrain:
    """A DEM, and the elevation in metres of the take-off point."""

    def __init__(self, path: FilePath, take_off: float = 0) -> None:
        self._path, self.take_off = path, take_off
        self._around = lru_cache(64)(self._read)

    def under(self, position: Position) -> float:
        """The elevation over the take-off point; NaN outside the DEM."""
        return float(self._read(position, 1, cells=3)[1, 1])

    def _read(self, position: Position, reach: float, cells: int = TERRAIN_CELLS) -> np.ndarray:
        """Elevations over the take-off point, on a square of `reach` metres to each side; north is up."""
        step = 2 * reach / (cells - 1)
        east, north = (geodesy.moved(position, (step, step)) - position) % 360
        transform = position[0] - east * cells / 2, east, 0, position[1] + north * cells / 2, 0, -north
        grid = Grid((cells, cells), transform, geodesy.DEGREES_WKT)
        overlay = Overlay(self._path, grid, literal=True, resampling="bilinear")
        return overlay.read_metres(Window.whole(grid.shape)) - self.take_off

    def ranges(self, origin: Position, centre: np.ndarray, clearance: float, rays: np.ndarray) -> np.ndarray:
        """How far unit `rays` go from `centre`, which counts from `origin`; NaN if not to the ground, or over a gap."""
        found = np.full(len(rays), np.nan)
        near = 2 ** math.ceil(math.log2(2 * clearance))
        for reach in (near, FARTHEST * near):  # near ground in detail first
            waiting = np.flatnonzero(np.isnan(found))
            if not len(waiting):
                break
            steps = np.linspace(0, reach, STEPS)
            north, east, down = centre[:, None, None] + rays[waiting].T[:, :, None] * steps
            cells = (np.stack([-north, east]) / reach + 1) * (TERRAIN_CELLS - 1) / 2
            above = -down - map_coordinates(self._around(origin, reach), cells, order=1, mode="nearest")
            first = np.argmax(~(above > 0), axis=1)
            before, after = (np.take_along_axis(above, (first - back)[:, None], 1)[:, 0] for back in (1, 0))
            with np.errstate(invalid="ignore", divide="ignore"):
                found[waiting] = np.where(first > 0, (first - after / (after - before)) * steps[1], np.nan)
        return found


class Places(NamedTuple):
    """For some pixels; NaN where a ray does not meet the ground. `error` holds the truth nine times in ten."""

    position: np.ndarray
    error: np.ndarray  # metres
    resolution: np.ndarray  # metres a pixel


@dataclass
class Pose:
    """Where a camera was and how it pointed: the best estimate first, then draws from its uncertainty.

    Attributes
    ----------
    origin : (float, float)
        Its GPS position.
    centres : ndarray of shape (draws, 3)
        Metres from `origin`, at the level of the ground or, with a DEM, of the take-off point.
    rotations : ndarray of shape (draws, 3, 3)
        From the camera's (forward, right, down) to the world.
    zooms : ndarray of shape (draws,)
        The true focal length over the assumed one.
    ground : float
        The elevation under it.
    relief : float
        Metres by which the ground departs from its model.
    block : int or None
        Frames that are linked by their pictures share it.
    """

    origin: Position
    centres: np.ndarray
    rotations: np.ndarray
    zooms: np.ndarray
    ground: float
    relief: float
    terrain: Terrain | None
    block: int | None = None

    @property
    def clearance(self) -> float:
        return float(-self.centres[0, 2] - self.ground)

    def _rays(self, directions: np.ndarray, draws: slice) -> np.ndarray:
        forward = np.broadcast_to(self.zooms[draws, None, None], (len(self.zooms[draws]), len(directions), 1))
        own = np.concatenate([forward, np.broadcast_to(directions, (len(forward), *directions.shape))], axis=2)
        rays = np.einsum("dij,dnj->dni", self.rotations[draws], own)
        return rays / np.linalg.norm(rays, axis=2, keepdims=True)

    def intersect(self, directions: np.ndarray, *, clip: bool = False) -> np.ndarray:
        """Ground points of `Camera.directions`. With `clip`, a ray that misses ends as far off as is trusted."""
        rays = self._rays(directions, np.s_[:1])[0]
        level = np.maximum(np.hypot(rays[:, 0], rays[:, 1]), 1e-9)
        flat = np.where(level <= FARTHEST * rays[:, 2], self.clearance / np.maximum(rays[:, 2], 1e-9), np.nan)
        ranges = (
            flat if self.terrain is None else self.terrain.ranges(self.origin, self.centres[0], self.clearance, rays)
        )
        if clip:
            ranges = np.where(np.isnan(ranges), np.fmin(flat, FARTHEST * self.clearance / level), ranges)
        return self.centres[0] + rays * ranges[:, None]

    def place(self, directions: np.ndarray, focal: float, *, clip: bool = False) -> Places:
        points = self.intersect(directions, clip=clip)
        rays = self._rays(directions, np.s_[:])
        lines = points - self.centres[0]
        ranges, distances = np.linalg.norm(lines, axis=1), np.hypot(lines[:, 0], lines[:, 1])
        descent = np.maximum(rays[0, :, 2], 1 / FARTHEST)  # on a DEM a ray may meet a slope above the horizon
        falls = descent * ranges - (self.centres[:, 2:] - self.centres[0, 2])
        reach = falls / np.maximum(rays[..., 2] + descent - rays[0, :, 2], descent / 3)
        drawn = self.centres[:, None, :2] + rays[..., :2] * reach[..., None]
        height_error = np.hypot(self.relief, 0 if self.terrain else SLOPE * distances)
        variance = np.square(drawn[1:] - drawn[0]).sum(axis=2).mean(axis=0) + 2 * GPS_BIAS**2
        error = NINE_IN_TEN * np.sqrt(variance + (height_error * distances / ranges / descent) ** 2)
        depth = np.einsum("nj,j->n", lines, self.rotations[0, :, 0])
        return Places(geodesy.moved(self.origin, points[:, 1::-1]), error, depth / (focal * self.zooms[0]))
