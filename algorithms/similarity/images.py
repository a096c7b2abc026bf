"""Finding more like an example, in an image or a folder of images."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from qgis.core import QgsCoordinateReferenceSystem, QgsProcessingParameterMapLayer

from ...engine.messages import ToolError, tr
from ..detect import layer as detections
from ..framework import outputs, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from . import examples

if TYPE_CHECKING:
    from ...engine.raster import Grid
    from ...engine.tiles import Window

COLUMNS = {"rank": int, "similarity": float, "image": str, "px": int, "py": int, "width": int, "height": int}


class FindSimilar(Tool):
    NAME, GROUP = "findsimilar", "similarity"

    def displayName(self) -> str:
        return tr("Find more like this")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this when you have one example and want others of its colours or texture.\n"
            "A window slides over an image, or over each image in a folder. Of an example layer the selected features "
            "are used; without a selection, the confirmed detections, or else all features."
        )

    def declare(self) -> list[p.Parameter]:
        descriptors = {
            "histogram": tr("Colour histogram"),
            "autocorrelogram": tr("Autocorrelogram"),
            "correlogram": tr("Correlogram"),
        }
        distances = {
            "intersection": tr("Intersection"),
            "euclidean": tr("Euclidean"),
            "cityblock": tr("City-block"),
            "quadratic": tr("Quadratic form"),
            "msm": "MSM",
        }
        return [
            p.image(optional=True),
            p.file(
                "FOLDER",
                tr("Or a folder of images"),
                tr("Each image's best window is ranked."),
                folder=True,
                optional=True,
            ),
            p.helped(
                QgsProcessingParameterMapLayer("QUERY", tr("Example")), tr("Polygons, detections or a small image.")
            ),
            *p.pixel_choice(),
            detections.count_parameter(20),
            *p.advanced(
                p.choice(
                    "DESCRIPTOR", tr("Descriptor"), tr("Correlograms also see how colours are arranged."), descriptors
                ),
                p.choice(
                    "DISTANCE",
                    tr("Distance"),
                    tr("Correlograms have their own, unless this is MSM. MSM gives a score from 0 up."),
                    distances,
                ),
                p.integer("WINDOW", tr("Window (pixels)"), tr("0 takes the example's size."), default=0),
                p.integer(
                    "STRIDE",
                    tr("Step (pixels)"),
                    tr("0 is a quarter of the window; the least is a sixteenth."),
                    default=0,
                ),
                p.boolean(
                    "SKIP_EXAMPLES",
                    tr("Leave out the examples"),
                    tr("Windows that touch an example are no matches."),
                    default=True,
                ),
            ),
            p.raster_output(
                "OUTPUT", tr("Similarity"), tr("One cell for each window. Not written for a folder."), shown=True
            ),
            p.feature_output("MATCHES", tr("Matches"), tr("The best windows, ranked."), p.POLYGONS, shown=True),
        ]

    def normalised(self, parameters: dict[Any, Any]) -> dict[Any, Any]:
        """Scripts may give a folder as INPUT; a dialog needs a field of its own for it."""
        given = parameters.get("INPUT")
        if isinstance(given, str) and os.path.isdir(given):
            return {**parameters, "INPUT": None, "FOLDER": given}
        return parameters

    def work(self, run: Run) -> None:
        if run.settings.given("INPUT") == run.settings.given("FOLDER"):
            raise ToolError(tr("Give either an image or a folder."))
        (_in_folder if run.settings.given("FOLDER") else _in_raster)(run)


def _options(run: Run) -> dict[str, Any]:
    return {name.lower(): run.settings.plain_value(name) for name in ("DESCRIPTOR", "DISTANCE", "WINDOW", "STRIDE")}


def _row(similarity: float, name: str, window: Window, grid: Grid, *, degrees: bool) -> tuple[Any, list[Any]]:
    import numpy as np

    (top, left, bottom, right), shape = window, None
    if not degrees or grid.on_map:
        project = grid.to_degrees if degrees else grid.to_map
        corners = np.transpose(project(np.array([left, right, right, left]), np.array([top, top, bottom, bottom])))
        shape = outputs.polygon((np.unwrap(corners, period=360, axis=0) if degrees else corners).tolist())
    return shape, [similarity, name, (left + right) // 2, (top + bottom) // 2, right - left, bottom - top]


def _write_matches(run: Run, rows: list[tuple[Any, list[Any]]], crs: QgsCoordinateReferenceSystem) -> None:
    ranked = ((shape, [rank, *values]) for rank, (shape, values) in enumerate(rows, 1))
    outputs.write_features(run, "MATCHES", outputs.make_fields(COLUMNS), ranked, outputs.POLYGON, crs, styles.ranked)


def _in_raster(run: Run) -> None:
    import numpy as np

    from ...api.similarity import find_similar

    raster = run.inputs.open_raster(run.job.part(0, 0.2), keep_bands=True)
    found = find_similar(
        raster,
        examples.in_raster(run, raster),
        count=run.settings.integer("MAX_DETECTIONS"),
        skip_examples=run.settings.boolean("SKIP_EXAMPLES"),
        job=run.job.part(0.2, 1),
        **_options(run),
    )
    step = 1 + max(found.similarity.shape) // 300
    usual = float(np.percentile(np.nan_to_num(found.similarity[::step, ::step]), 90))
    ramp = styles.scores(usual, found.matches[0].similarity if found.matches else 1)
    grid = raster.grid.part(raster.window).of_windows(found.similarity.shape, found.size, found.stride)
    outputs.write_raster(run, "OUTPUT", found.similarity, grid, None, ramp)
    rows = [_row(value, run.inputs.name(), window, raster.grid, degrees=False) for value, window in found.matches]
    _write_matches(run, rows, outputs.crs_of(raster.grid))


def _in_folder(run: Run) -> None:
    from ...api.similarity import find_similar_images
    from ...engine.files.folders import label, list_folder

    if run.settings.given("AREA") or run.settings.given("EXCLUDE"):
        raise ToolError(tr("An area or an exclusion mask needs a single image."))
    folder = run.settings.path("FOLDER")
    files = {label(path, folder): path for path in list_folder(folder).files}
    run.outputs.staging.protect(files.values())
    run.outputs.drop("OUTPUT")
    wanted = examples.for_folder(run, files)
    matches, failed = find_similar_images(folder, wanted, bands=run.settings.bands(), job=run.job, **_options(run))
    for name, cause in failed.items():
        run.warn(tr("{name} was not searched. {cause}", name=name, cause=cause))
    rows = [_row(*match, degrees=True) for match in matches[: run.settings.integer("MAX_DETECTIONS")]]
    _write_matches(run, rows, QgsCoordinateReferenceSystem("EPSG:4326"))
