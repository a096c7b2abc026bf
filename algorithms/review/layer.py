"""Detections that people review: a rerun keeps each hit's id and mark, and every marked hit."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsField,
    QgsGeometry,
    QgsPointXY,
    QgsVectorLayer,
)

from ...engine.messages import ToolError, tr
from ...engine.review.marks import PLACE, Hit, carry_over, is_marked
from ..framework import destinations, outputs, styles
from ..framework.inputs import open_vector
from ..framework.run import Run
from ..framework.tables import is_null
from .style import reviewed

GEOMETRY = "__geometry__"
WITHOUT_CHIPS = (".shp", ".csv", ".kml", ".gpx", ".xlsx", ".ods")  # too long for their fields, or clutter there
FOR_RECEIVERS = (".kml", ".kmz", ".gpx")  # these add fields of their own, and hold nothing without a place
OUR_FIELDS = {  # of any tool's detections, and what formats add
    *("id", "rank", "score", "image", "px", "py", "status", "note", "identity", "contrast", "rarity", "band"),
    *("length", "width", "area", "pixels", "elongation", "colour", "chip", "path", "placed", "error_m", "length_m"),
    *("seen", "sightings", "kind", "strength", "fixed", "fid", "ogc_fid", "gml_id", "X", "Y", "WKT"),
}


def write_detections(
    run: Run,
    name: str,
    columns: Mapping[str, type],
    rows: list[tuple[Any, Hit]],
    kind: Any,
    crs: QgsCoordinateReferenceSystem,
    reach: float,
) -> None:
    """Write ranked `rows` of geometry and attributes, with an id, a status and a note for each.

    `reach` is how far, in the units of `crs`, one object's place may differ between two runs.
    """
    columns = {"id": str, **columns, "status": str, "note": str, "identity": str}
    suffix = Path(run.outputs.files.get(name, "")).suffix.lower()
    if suffix in WITHOUT_CHIPS:
        columns.pop("chip", None)
    old, user_fields = _earlier_hits(run, name, columns, kind, crs)
    new = [{**values, GEOMETRY: geometry, PLACE: _place(geometry)} for geometry, values in rows]
    users = [field.name() for field in user_fields]
    hits = carry_over(old, new, users, reach, also=["fid"])
    if marked := sum(is_marked(hit, users) for hit in old):
        text = tr("{count} reviewed detections keep their marks. {missed} of them were not found again, and come last.")
        run.job.on_note(text.format(count=marked, missed=len(hits) - len(new)))
    if suffix in FOR_RECEIVERS:
        columns = {"name": str, **columns}
        hits = [{**hit, "name": str(hit["rank"])} for hit in hits if hit[GEOMETRY] is not None]
    key = ""
    if suffix == ".gpkg" and old:  # whoever has the table open holds on to its features by their numbers
        spare = iter(range(max(hit["fid"] for hit in old) + 1, 2**31))
        hits, key = [{**hit, "fid": hit.get("fid") or next(spare)} for hit in hits], "fid"
        columns = {key: int, **columns}  # anywhere but first, QGIS 3.44 takes another field's values for it
    fields = outputs.make_fields(columns)
    for field in user_fields:
        fields.append(field)
    names = fields.names()
    table = ((hit[GEOMETRY], [hit.get(column) for column in names]) for hit in hits)
    outputs.write_features(run, name, fields, table, kind, crs, reviewed, key=key)


def _place(geometry: QgsGeometry | None) -> tuple[float, float] | None:
    if geometry is None:
        return None
    centre = geometry.boundingBox().center()
    return centre.x(), centre.y()


def _earlier_layer(run: Run, name: str) -> QgsVectorLayer | None:
    if target := run.outputs.targets.get(name):
        destinations.refuse_if_edited(target.file, target.part)  # someone may have begun during the search
        source = f"{target.file}|layername={target.table}" if target.table else target.file
        return open_vector(source) if os.path.isfile(target.file) else None
    provider, _, address = run.outputs.wanted(name).partition(":")
    if table := destinations.table_address(run.outputs.wanted(name)):
        address = "|layername=".join(table)
    in_database = address and provider != "memory"
    return open_vector(address, provider.replace("postgis", "postgres")) if in_database else None


def _earlier_hits(
    run: Run, name: str, columns: Mapping[str, type], kind: Any, crs: QgsCoordinateReferenceSystem
) -> tuple[list[Hit], list[QgsField]]:
    """The hits that the output holds now, in `crs`, and the fields that its users have added."""
    if (layer := _earlier_layer(run, name)) is None:
        return [], []
    try:
        return _read_hits(run, name, layer, columns, kind, crs)
    finally:
        layer.reload()  # closes its pooled connection: Windows replaces no file that is open


def _read_hits(
    run: Run,
    name: str,
    layer: QgsVectorLayer,
    columns: Mapping[str, type],
    kind: Any,
    crs: QgsCoordinateReferenceSystem,
) -> tuple[list[Hit], list[QgsField]]:
    names = [name.removeprefix("ogr_") for name in layer.fields().names()]  # as GPX has them
    if not {"status", "rank"} <= set(names):
        return [], []
    own_fields = Path(run.outputs.files.get(name, "")).suffix.lower() not in FOR_RECEIVERS
    user_fields = [QgsField(field) for field in layer.fields() if own_fields and field.name() not in OUR_FIELDS]
    hits = []
    for feature in layer.getFeatures():
        hit = {key: value for key, value in zip(names, feature.attributes()) if not is_null(value) and value != ""}
        hit.update({key: _as(columns[key], value) for key, value in hit.items() if key in columns}, fid=feature.id())
        hits.append({**hit, GEOMETRY: feature.geometry() if feature.hasGeometry() else _geometry_in_text(hit)})
    marked = [hit for hit in hits if is_marked(hit, [field.name() for field in user_fields])]
    fits = _bring_to(hits, layer.crs(), crs, run) and styles.shape_of(layer.wkbType()) in ("", styles.shape_of(kind))
    if marked and (name not in run.outputs.targets or not fits):
        raise ToolError(tr("The output holds reviewed detections that cannot stay in it. Choose another name."))
    return [{**hit, PLACE: _place(hit[GEOMETRY])} for hit in hits if fits], user_fields


def _as(kind: type, value: Any) -> Any:
    """CSV holds all as text."""
    try:
        return str(value) if kind is str else kind(float(value))
    except (TypeError, ValueError):
        return None


def _geometry_in_text(hit: Hit) -> QgsGeometry | None:
    x, y = _as(float, hit.get("X")), _as(float, hit.get("Y"))
    return None if x is None or y is None else QgsGeometry.fromPointXY(QgsPointXY(x, y))


def _bring_to(hits: list[Hit], own: QgsCoordinateReferenceSystem, crs: QgsCoordinateReferenceSystem, run: Run) -> bool:
    """Transform the hits' geometries, and say whether that could be done."""
    if not own.isValid() or own == crs:
        return True
    if not (own.ellipsoidAcronym() and crs.ellipsoidAcronym()):
        return not (own.ellipsoidAcronym() or crs.ellipsoidAcronym())
    transform = QgsCoordinateTransform(own, crs, run.settings.context.transformContext())
    try:
        for hit in hits:
            if hit[GEOMETRY] is not None:
                hit[GEOMETRY].transform(transform)
    except QgsCsException:
        return False
    return True
