"""A layer's detections as the plain records that the engine takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsFeature,
    QgsFeatureRequest,
    QgsFields,
    QgsGeometry,
    QgsPointXY,
)
from qgis.PyQt.QtCore import QByteArray
from qgis.PyQt.QtGui import QImage

from ...engine.messages import ToolError, tr
from ...engine.review.marks import Hit, with_ids
from ..framework import parameters as p
from ..framework.run import Run
from ..framework.tables import is_null

GEOMETRY = "__geometry__"
NUMBERS = {
    **dict.fromkeys(("rank", "px", "py", "fixed", "seen", "first_rank"), int),
    **dict.fromkeys(("score", "error_m", "length_m", "length_px", "time_s", "person"), float),
}


def detections_parameter() -> p.Parameter:
    return p.features("INPUT", tr("Detections"), tr("Of any detector or flight, with their marks."))


def input_hits(run: Run) -> list[Hit]:
    layer = run.inputs.vector("INPUT")
    return read_hits(layer.fields, layer.features.getFeatures(QgsFeatureRequest()))


def is_detections(fields: QgsFields) -> bool:
    return {"rank", "status", "note", "px", "py"} <= set(fields.names())


def as_hit(feature: QgsFeature, columns: Mapping[str, type] = NUMBERS) -> Hit:
    """Its attributes that are set, its number as "fid", and its `GEOMETRY`. CSV holds all as text."""
    names = (name.removeprefix("ogr_") for name in feature.fields().names())  # as GPX has them
    hit = {name: value for name, value in zip(names, feature.attributes()) if not is_null(value) and value != ""}
    hit.update({name: _as(columns[name], value) for name, value in hit.items() if name in columns}, fid=feature.id())
    return {**hit, GEOMETRY: feature.geometry() if feature.hasGeometry() else _geometry_in_text(hit)}


def read_hits(fields: QgsFields, features: Iterable[QgsFeature]) -> list[Hit]:
    """In the order of their ranks. Hits of format 1 get the ids that a rerun would give them."""
    if not is_detections(fields):
        raise ToolError(tr("This is no layer of detections: it lacks the fields rank, status, note, px and py."))
    hits = sorted(map(as_hit, features), key=lambda hit: (hit.get("rank") is None, hit.get("rank") or 0))
    return with_ids(hits)


def with_degrees(
    hits: Iterable[Hit], crs: QgsCoordinateReferenceSystem, context: QgsCoordinateTransformContext
) -> list[Hit]:
    """With a "longitude" and a "latitude", which are None for what has no place on the earth."""
    is_on_earth, degrees, located = bool(crs.ellipsoidAcronym()), QgsCoordinateReferenceSystem("EPSG:4326"), []
    transform = QgsCoordinateTransform(crs if is_on_earth else degrees, degrees, context)
    for hit in hits:
        located.append({**hit, "longitude": None, "latitude": None})
        if is_on_earth and hit[GEOMETRY] is not None:
            with suppress(QgsCsException):
                point = transform.transform(hit[GEOMETRY].centroid().asPoint())
                if abs(point.y()) <= 90:  # or they are pixels, in a layer that has lost its CRS
                    located[-1].update(longitude=point.x(), latitude=point.y())
    return located


def chip_image(hit: Hit) -> QImage:
    """Null if it has none."""
    return QImage.fromData(QByteArray.fromBase64(str(hit.get("chip") or "").encode()))


def _as(kind: type, value: Any) -> Any:
    try:
        return str(value) if kind is str else kind(float(value))
    except (TypeError, ValueError):
        return None


def _geometry_in_text(hit: Hit) -> QgsGeometry | None:
    x, y = _as(float, hit.get("X")), _as(float, hit.get("Y"))
    return None if x is None or y is None else QgsGeometry.fromPointXY(QgsPointXY(x, y))
