"""From scores to a layer of ranked objects, for every tool that has scores."""

from __future__ import annotations

import math
import os
from typing import TYPE_CHECKING, Any

from qgis.core import QgsGeometry, QgsPointXY

from ...engine.messages import tr
from ...engine.review.marks import SAME_PIXEL, identity
from ...engine.review.summary import Summary
from ..framework import outputs
from ..framework import parameters as p
from ..framework.run import Run
from ..review import layer as review

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.raster import Raster

MOST_DETECTIONS = 10_000
PLACE = {"rank": int, "score": float, "image": str, "px": int, "py": int}
SHAPE = {"length": float, "width": float, "area": float, "pixels": int, "elongation": float, "length_px": float}
REASONS = {"contrast": float, "rarity": float, "band": str, "colour": str, "chip": str}


def count_parameter(default: int = 50) -> p.Parameter:
    hint = tr("The best this many are kept.")
    return p.integer("MAX_DETECTIONS", tr("Most detections"), hint, default=default, minimum=1, maximum=MOST_DETECTIONS)


def colours_parameter() -> p.Parameter:
    hint = tr("Such as: red jacket, blue jeans, #1e50c8. Objects of these colours come sooner; nothing is hidden.")
    return p.string("COLOURS", tr("Colours to favour"), hint)


def selection_parameters() -> list[p.Parameter]:
    size_hint = tr("Length of an object in map units, or in pixels if the image has none. 0 sets no limit.")
    return [
        count_parameter(),
        *p.advanced(
            p.number(
                "TARGET_SIZE",
                tr("Target size (pixels)"),
                tr("Expected width of a target. 0 is automatic."),
                default=0,
                maximum=250,
            ),
            p.number(
                "THRESHOLD",
                tr("Threshold"),
                tr("Lowest anomalous score. Unset, the mask takes an automatic one and weak detections are kept."),
                default=None,
                minimum=-1e30,
                maximum=1e30,
            ),
            p.number("MIN_SIZE", tr("Smallest object"), size_hint, default=0),
            p.number("MAX_SIZE", tr("Largest object"), size_hint, default=0),
        ),
    ]


def selection(run: Run, raster: Raster) -> dict[str, Any]:
    """What `selection_parameters` say, as keywords of the Python API."""
    settings, pixel = run.settings, raster.grid.pixel_size
    return {
        "max_detections": settings.integer("MAX_DETECTIONS"),
        "threshold": settings.optional_number("THRESHOLD"),
        "target_size": settings.number("TARGET_SIZE"),
        "min_size": settings.number("MIN_SIZE") / pixel,
        "max_size": (settings.number("MAX_SIZE") or math.inf) / pixel,
    }


def _rounded(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.4g}")


def write(run: Run, name: str, raster: Raster, result: DetectionResult, *, outlines: bool = False) -> None:
    from ...engine.raster.source import fingerprint

    grid, size, image = raster.grid, raster.grid.pixel_size, run.inputs.name()
    source, summary = run.inputs.raster("INPUT").source, Summary(image, 1)
    rows, own = [], fingerprint(source)
    shown = {"source": source if os.path.isfile(source.split("|")[0]) else None}  # an address may hold a password
    for rank, item in enumerate(result.detections, 1):
        if outlines:
            geometry = outputs.geometry_of(grid.part(item.box).outline(item.outline))
        else:
            geometry = QgsGeometry.fromPointXY(QgsPointXY(*grid.to_map(item.column + 0.5, item.row + 0.5)))
        place = rank, item.score, image, item.column, item.row
        in_map_units = item.length * size, item.width * size, item.pixels * size**2
        shape = *in_map_units, item.pixels, item.length / item.width, item.length
        values = {**dict(zip(PLACE, place)), **dict(zip(SHAPE, map(_rounded, shape))), **item.attributes}
        rows.append((geometry, {**values, **shown, "identity": identity([(own, item.column, item.row)])}))
    columns = {
        **PLACE,
        **SHAPE,
        **(REASONS if result.described else {}),
        **({"change": str} if result.annotate else {}),
    }
    kind = outputs.POLYGON if outlines else outputs.POINT
    hits = review.write_detections(run, name, columns, rows, kind, outputs.crs_of(grid), reach=2 * SAME_PIXEL * size)
    review.write_page(run, hits, outputs.crs_of(grid), summary)
    run.figures["DETECTION_COUNT"] = len(rows)
