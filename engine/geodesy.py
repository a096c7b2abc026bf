"""Metres on the earth, by PROJ's WGS 84. Positions are (longitude, latitude) along the last axis."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import Any

import numpy as np
from osgeo import osr

DEGREES, GEOCENTRIC = "EPSG:4326", "EPSG:4978"
DEGREES_WKT = osr.SRS_WKT_WGS84_LAT_LONG


def transformation(source: str, target: str) -> osr.CoordinateTransformation:
    """Between two CRS, with longitude or easting first in both."""
    return _transformation(source, target, threading.get_ident())


@lru_cache(maxsize=64)
def _transformation(source: str, target: str, thread: int) -> osr.CoordinateTransformation:
    """One for each `thread`, as GDAL asks."""
    systems = osr.SpatialReference(), osr.SpatialReference()
    for system, definition in zip(systems, (source, target)):
        system.SetFromUserInput(definition)
        system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return osr.CoordinateTransformation(*systems)


def transform(points: Any, source: str, target: str) -> np.ndarray:
    """Three coordinates for each of `points`; NaN stays NaN."""
    points = np.asarray(points, float)
    result, known = np.full((*points.shape[:-1], 3), np.nan), np.isfinite(points).all(axis=-1)
    if known.any():
        result[known] = transformation(source, target).TransformPoints(points[known].tolist())
    return result


def geocentric(positions: Any) -> np.ndarray:
    """Points whose straight distances are those on the ground, up to some hundred kilometres."""
    return transform(positions, DEGREES, GEOCENTRIC)


def _east_and_north(origin: Any) -> np.ndarray:
    longitude, latitude = np.moveaxis(np.radians(origin), -1, 0)
    east = -np.sin(longitude), np.cos(longitude), 0 * longitude
    north = -np.sin(latitude) * np.cos(longitude), -np.sin(latitude) * np.sin(longitude), np.cos(latitude)
    return np.stack([np.stack(east, axis=-1), np.stack(north, axis=-1)], axis=-2)


def offset(origin: Any, positions: Any) -> np.ndarray:
    """Metres east and north from `origin` to `positions`."""
    return np.einsum("...ij,...j->...i", _east_and_north(origin), geocentric(positions) - geocentric(origin))


def moved(origin: Any, metres: Any) -> np.ndarray:
    """The reverse of `offset`."""
    points = geocentric(origin) + np.einsum("...ij,...i->...j", _east_and_north(origin), np.asarray(metres, float))
    return transform(points, GEOCENTRIC, DEGREES)[..., :2]


def distance(first: Any, second: Any) -> Any:
    """In metres."""
    return np.linalg.norm(geocentric(first) - geocentric(second), axis=-1)
