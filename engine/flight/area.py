"""The part of the ground that a flight's search is confined to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from osgeo import ogr

from .frames import Frame

TURNS = (0, -360, 360)  # longitudes near the antimeridian may count from either side


class Area:
    """WKB polygons in longitude and latitude."""

    def __init__(self, shapes: Sequence[bytes]) -> None:
        self._shapes = [ogr.CreateGeometryFromWkb(shape) for shape in shapes]

    def meets(self, frame: Frame) -> bool:
        """True also for a frame whose footprint is not known."""
        return frame.footprint is None or any(shape.Intersects(own) for shape, own in self._with_footprint(frame))

    def candidates_inside(self, frame: Frame) -> np.ndarray:
        """True also for those that cannot be laid on the ground."""
        count = len(frame.record.candidates)
        if frame.footprint is None or any(shape.Contains(own) for shape, own in self._with_footprint(frame)):
            return np.ones(count, bool)
        positions = frame.places(frame.record.points()).position
        inside = np.isnan(positions[:, 0])
        for index in np.flatnonzero(~inside) if self.meets(frame) else ():
            inside[index] = any(shape.Intersects(own) for shape, own in self._pairs("POINT({})", [positions[index]]))
        return inside

    def _with_footprint(self, frame: Frame) -> Iterator[tuple[ogr.Geometry, ogr.Geometry]]:
        corners = np.asarray(frame.footprint).tolist()
        return ((shape, own.ConvexHull()) for shape, own in self._pairs("MULTIPOINT({})", corners))

    def _pairs(self, form: str, points: Sequence[Any]) -> Iterator[tuple[ogr.Geometry, ogr.Geometry]]:
        for turn in TURNS if abs(points[0][0]) > 179 else TURNS[:1]:
            own = ogr.CreateGeometryFromWkt(form.format(",".join(f"{x + turn} {y}" for x, y in points)))
            yield from ((shape, own) for shape in self._shapes)
