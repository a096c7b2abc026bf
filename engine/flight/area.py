"""The part of the ground that a flight's search is confined to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from osgeo import ogr

from .sightings import Frame

TURNS = (0, -360, 360)  # longitudes near the antimeridian may count from either side


class Area:
    """WKB polygons in longitude and latitude."""

    def __init__(self, shapes: Sequence[bytes]) -> None:
        self._shapes = [ogr.CreateGeometryFromWkb(shape) for shape in shapes]

    def holds(self, position: Any) -> bool:
        return self._intersects("POINT({})", [position])

    def meets(self, frame: Frame) -> bool:
        """True also for a frame whose footprint is not known."""
        if frame.footprint is None:
            return True
        corners = frame.footprint.tolist()
        return self._intersects("POLYGON(({}))", [*corners, corners[0]])

    def _intersects(self, form: str, points: Sequence[Any]) -> bool:
        for turn in TURNS if abs(points[0][0]) > 179 else TURNS[:1]:
            other = ogr.CreateGeometryFromWkt(form.format(",".join(f"{x + turn} {y}" for x, y in points)))
            if any(shape.Intersects(other) for shape in self._shapes):
                return True
        return False
