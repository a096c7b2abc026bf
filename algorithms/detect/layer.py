"""From scores to a layer of ranked objects, for every tool that has scores."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Callable

from qgis.core import QgsGeometry, QgsPointXY

from ...engine.messages import ToolError, tr
from ...engine.review.marks import SAME_PIXEL, identity
from ..framework import outputs
from ..framework import parameters as p
from ..framework.run import Run
from ..review import layer as review

if TYPE_CHECKING:
    from ...engine.detect.objects import Detection
    from ...engine.raster import Raster

MOST_DETECTIONS = 10_000
PLACE = {"rank": int, "score": float, "image": str, "px": int, "py": int}
SHAPE = {"length": float, "width": float, "area": float, "pixels": int, "elongation": float}
REASONS = {"contrast": float, "rarity": float, "band": str, "colour": str, "chip": str}


def count_parameter(default: int = 50) -> p.Parameter:
    hint = tr("The best this many are kept.")
    return p.integer("MAX_DETECTIONS", tr("Most detections"), hint, default=default, minimum=1, maximum=MOST_DETECTIONS)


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


def finder(run: Run, raster: Raster) -> Callable[..., list[Detection]]:
    """`find_objects` as `selection_parameters` set it. It may be called on any thread."""
    from ...engine.detect.objects import find_objects

    least, most = run["MIN_SIZE"], run["MAX_SIZE"] or float("inf")
    if least > most:
        raise ToolError(tr("The smallest object is larger than the largest."))
    return partial(
        find_objects,
        positions=raster.image.positions,
        limit=run["MAX_DETECTIONS"],
        threshold=run["THRESHOLD"],
        separation=0.75 * run["TARGET_SIZE"],
        sizes=(least / raster.grid.pixel_size, most / raster.grid.pixel_size),
    )


def _rounded(value: float) -> float:
    return value if isinstance(value, int) else float(f"{value:.4g}")


def write(
    run: Run, name: str, raster: Raster, found: list[Detection], *, outlines: bool = False, described: bool = True
) -> None:
    from ...engine.raster.source import fingerprint

    grid, size, image = raster.grid.part(raster.window), raster.grid.pixel_size, run.input_name()
    rows, source = [], fingerprint(run.raster_input("INPUT").source)
    for rank, item in enumerate(found, 1):
        if outlines:
            geometry = outputs.geometry_of(grid.part(item.box).outline(item.outline))
        else:
            geometry = QgsGeometry.fromPointXY(QgsPointXY(*grid.to_map(item.column + 0.5, item.row + 0.5)))
        place = rank, item.score, image, item.column + raster.window.left, item.row + raster.window.top
        shape = item.length * size, item.width * size, item.pixels * size**2, item.pixels, item.length / item.width
        values = {**dict(zip(PLACE, place)), **dict(zip(SHAPE, map(_rounded, shape))), **item.attributes}
        rows.append((geometry, {**values, "identity": identity([(source, *place[-2:])])}))
    columns = {**PLACE, **SHAPE, **(REASONS if described else {})}
    kind = outputs.POLYGON if outlines else outputs.POINT
    review.write_detections(run, name, columns, rows, kind, outputs.crs_of(grid), reach=2 * SAME_PIXEL * size)
    run.results["DETECTION_COUNT"] = len(found)
