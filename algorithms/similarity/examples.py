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
    side = run.settings.integer("WINDOW") or (
        max(8, round(MARGIN * math.sqrt(pixels))) if isinstance(pixels, int) and pixels > 0 else USUAL_SIDE
    )
    top, left = round(row - side / 2) - raster.window.top, round(column - side / 2) - raster.window.left
    window = Window(top, left, top + side, left + side).clipped(raster.image.shape)
    return Example(raster.image, window) if all(window.shape) else None


def _from_image(run: Run) -> Example:
    from ...engine.similarity.places import Example

    return Example.of(run.inputs.open_raster(run.job.silent(), "QUERY", keep_bands=True, area=None, exclude=None))


def in_raster(run: Run, target: Raster) -> list[Example]:
    """They may lie outside the searched area."""
    from ...engine.similarity.places import Example

    if not run.inputs.is_vector("QUERY"):
        return [_from_image(run)]
    layer, request = run.inputs.vector("QUERY"), run.inputs.request("QUERY", run.inputs.raster("INPUT").crs)
    example: Example | None
    examples = []
    for feature in _features(layer, request):
        shape, raster = feature.geometry(), target
        if shape.isEmpty() or not all(target.grid.window_of([wkb := bytes(shape.asWkb())]).shape):
            continue
        if run.settings.given("AREA"):
            around = shape.boundingBox().buffered(300 * target.grid.pixel_size)
            raster = run.inputs.open_raster(
                run.job.silent(), keep_bands=True, area=[bytes(type(shape).fromRect(around).asWkb())]
            )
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
            examples.append(replace(example, place=example.window.moved(*raster.window[:2])))
    return examples


def for_folder(run: Run, files: dict[str, Path]) -> list[Example]:
    """An image, or detections that name their frame among `files`."""
    from ...engine.raster import open_raster

    if not run.inputs.is_vector("QUERY"):
        return [_from_image(run)]

    @lru_cache(maxsize=1)
    def frame(path: Path) -> Raster:
        return open_raster(path, bands=run.settings.bands(), keep_bands=True, job=run.job.silent())

    examples = []
    for feature in _features(run.inputs.vector("QUERY"), QgsFeatureRequest()):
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
    return examples
