"""Reading what the user gave as examples: polygons, detections or an image."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import QgsFeatureRequest

from ...engine.messages import ToolError, tr
from ...engine.tiles import Window
from ..framework.inputs import VectorInput
from ..framework.run import Run

if TYPE_CHECKING:
    from ...engine.raster import Raster
    from ...engine.similarity.places import Example

USUAL_SIDE = 24  # pixels around a point that says nothing of its size
MARGIN = 1.2


def _features(layer: VectorInput, request: QgsFeatureRequest) -> list[Any]:
    """The selected features, or else all; of detections, the confirmed ones if there are any."""
    from ...engine.similarity.places import MOST_EXAMPLES

    request.setLimit(MOST_EXAMPLES + 1)
    if layer.selected:
        request.setFilterFids(layer.selected)
    elif "status" in layer.fields.names():
        confirmed = QgsFeatureRequest(request).setFilterExpression("status = 'confirmed'")
        if features := list(layer.features.getFeatures(confirmed)):
            return features
    return list(layer.features.getFeatures(request))


def _value(feature: Any, name: str) -> Any:
    return feature[name] if name in feature.fields().names() and isinstance(feature[name], (str, int, float)) else None


def _square(run: Run, feature: Any, raster: Raster, column: float, row: float) -> Example | None:
    from ...engine.similarity.places import Example

    pixels = _value(feature, "pixels")
    side = run["WINDOW"] or (
        max(8, round(MARGIN * math.sqrt(pixels))) if isinstance(pixels, int) and pixels > 0 else USUAL_SIDE
    )
    top, left = round(row - side / 2) - raster.window.top, round(column - side / 2) - raster.window.left
    window = Window(top, left, top + side, left + side).clipped(raster.image.shape)
    return Example(raster.image, window) if all(window.shape) else None


def _metres(raster: Raster) -> float | None:
    return raster.grid.pixel_metres() if raster.grid.on_map else None


def zoom(metres: float | None, target: Raster) -> float:
    """What brings an example of `metres` a pixel to the resolution of `target`, where both are known."""
    theirs = metres and _metres(target)
    return metres / theirs if metres and theirs and abs(metres / theirs - 1) > 0.05 else 1


def _from_image(run: Run) -> tuple[Example, float | None]:
    from ...engine.similarity.places import Example

    own = run.raster(run.job.silent(), "QUERY", keep_bands=True, area=None, exclude=None)
    return Example(own.image, Window.whole(own.image.shape)), _metres(own)


def in_raster(run: Run, target: Raster) -> tuple[list[Example], list[Window]]:
    """The examples, and where they lie in `target`. They may lie outside the searched area."""
    from ...engine.similarity.places import Example

    layer = run.inputs["QUERY"]
    if not isinstance(layer, VectorInput):
        image, metres = _from_image(run)
        return [replace(image, zoom=zoom(metres, target))], []
    request, crs = QgsFeatureRequest(), run.raster_input("INPUT").crs
    if crs.isValid() and layer.crs.isValid():
        request.setDestinationCrs(crs, run.context.transformContext())
    example: Example | None
    examples, places = [], []
    for feature in _features(layer, request):
        shape, raster = feature.geometry(), target
        if shape.isEmpty() or not all(target.grid.window_of([wkb := bytes(shape.asWkb())]).shape):
            continue
        if run.given("AREA"):
            around = shape.boundingBox().buffered(300 * target.grid.pixel_size)
            raster = run.raster(run.job.silent(), keep_bands=True, area=[bytes(type(shape).fromRect(around).asWkb())])
        if shape.area() > 0:
            window = raster.grid.window_of([wkb]).within(raster.window).clipped(raster.image.shape)
            if not all(window.shape):
                continue
            inside = raster.grid.part(window.moved(*raster.window[:2])).burn([wkb], touched=min(window.shape) <= 2)
            example = Example(raster.image, window, inside)
        else:
            centre = shape.centroid().asPoint()
            example = _square(run, feature, raster, *raster.grid.to_pixel(centre.x(), centre.y()))
        if example is not None:
            examples.append(example)
            places.append(example.window.moved(*raster.window[:2]).within(target.window))
    return examples, places


def for_folder(run: Run, files: dict[str, Path]) -> tuple[list[Example], float | None]:
    """An image and its metres a pixel, or detections that name their frame among `files`."""
    from ...engine.raster import open_raster

    layer = run.inputs["QUERY"]
    if not isinstance(layer, VectorInput):
        image, metres = _from_image(run)
        return [image], metres

    @lru_cache(maxsize=1)
    def frame(path: Path) -> Raster:
        return open_raster(path, bands=run["BANDS"], keep_bands=True, job=run.job.silent())

    examples = []
    for feature in _features(layer, QgsFeatureRequest()):
        name, column, row = (
            _value(feature, "path") or _value(feature, "image"),
            _value(feature, "px"),
            _value(feature, "py"),
        )
        paths = [files[name]] if name in files else [path for path in files.values() if name in (path.name, path.stem)]
        if len(paths) != 1 or column is None or row is None:
            continue
        if example := _square(run, feature, frame(paths[0]), float(column) + 0.5, float(row) + 0.5):
            examples.append(example.cut_out())
    if not examples:
        raise ToolError(tr("To search a folder, give an example image, or detections made in its frames."))
    return examples, None
