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
    QgsVectorLayer,
)

from ...engine.messages import ToolError, tr
from ...engine.review.marks import PLACE, Hit, carry_over, is_marked
from ...engine.review.summary import Summary
from ...engine.review.waypoints import waypoint_name
from ..framework import destinations, outputs, styles
from ..framework import parameters as p
from ..framework.inputs import open_vector
from ..framework.run import Run
from .hits import GEOMETRY, as_hit, with_degrees
from .style import reviewed

WITHOUT_CHIPS = (".shp", ".csv", ".kml", ".gpx", ".xlsx", ".ods")  # too long for their fields, or clutter there
FOR_RECEIVERS = (".kml", ".kmz", ".gpx")  # these add fields of their own, and hold nothing without a place
OUR_FIELDS = {  # of any tool's detections, and what formats add
    *("id", "rank", "score", "image", "px", "py", "status", "note", "identity", "contrast", "rarity", "band"),
    *("length", "width", "area", "pixels", "elongation", "colour", "chip", "path", "placed", "error_m", "length_m"),
    *("seen", "sightings", "kind", "strength", "fixed", "fid", "ogc_fid", "gml_id", "X", "Y", "WKT"),
    *("person", "time_s", "length_px", "source", "search", "first_rank", "change"),
}


def network_parameter() -> p.Parameter:
    return p.boolean("NETWORK", tr("Use the network"), tr("If installnetwork has been run."), default=True)


def page_parameter(*, shown: bool) -> p.Parameter:
    hint = tr("For reviewing the detections without QGIS, offline. Its marks can be imported.")
    return p.file_output("REPORT", tr("Review page"), hint, "html", shown=shown)


def write_page(run: Run, hits: list[Hit], crs: QgsCoordinateReferenceSystem, summary: Summary, **reading: Any) -> None:
    if "REPORT" in run.outputs.files:
        from ...engine.review.page import review_page

        located = with_degrees(hits, crs, run.settings.context.transformContext())
        run.outputs.write_text("REPORT", review_page(located, summary, run.job.silent(), **reading))


def write_detections(
    run: Run,
    name: str,
    columns: Mapping[str, type],
    rows: list[tuple[Any, Hit]],
    kind: Any,
    crs: QgsCoordinateReferenceSystem,
    reach: float,
) -> list[Hit]:
    """Write ranked `rows` of geometry and attributes, with an id, a status and a note for each, and return them.

    `reach` is how far, in the units of `crs`, one object's place may differ between two runs.
    """
    columns = {
        "id": str,
        **columns,
        "status": str,
        "note": str,
        "first_rank": int,
        "identity": str,
        "source": str,
        "search": str,
    }
    suffix = Path(run.outputs.files.get(name, "")).suffix.lower()
    if suffix in WITHOUT_CHIPS:
        columns = {column: kind for column, kind in columns.items() if column not in ("chip", "source", "search")}
    old, user_fields = earlier_hits(run, name, columns, kind, crs)
    new = [
        {**values, "first_rank": values["rank"], GEOMETRY: geometry, PLACE: _place(geometry)}
        for geometry, values in rows
    ]
    users = [field.name() for field in user_fields]
    hits = carry_over(old, new, users, reach, also=["fid"])
    if marked := sum(is_marked(hit, users) for hit in old):
        text = tr("{count} reviewed detections keep their marks. {missed} of them were not found again, and come last.")
        run.job.on_note(text.format(count=marked, missed=len(hits) - len(new)))
    listed = hits
    if suffix in FOR_RECEIVERS:
        columns = {"name": str, **columns}
        hits = [{**hit, "name": waypoint_name(hit)} for hit in hits if hit[GEOMETRY] is not None]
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
    return listed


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


def earlier_hits(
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
    hits = [as_hit(feature, columns) for feature in layer.getFeatures()]
    marked = [hit for hit in hits if is_marked(hit, [field.name() for field in user_fields])]
    fits = _bring_to(hits, layer.crs(), crs, run) and styles.shape_of(layer.wkbType()) in ("", styles.shape_of(kind))
    if marked and (name not in run.outputs.targets or not fits):
        raise ToolError(tr("The output holds reviewed detections that cannot stay in it. Choose another name."))
    return [{**hit, PLACE: _place(hit[GEOMETRY])} for hit in hits if fits], user_fields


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
