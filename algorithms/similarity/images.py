"""Finding more like an example, in images and among video clips."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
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
    import numpy as np

    from ...engine.image import Image
    from ...engine.raster import Raster
    from ...engine.similarity.places import Example, Match, Search

SAMPLED_IMAGES = 8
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
        if run.given("INPUT") == run.given("FOLDER"):
            raise ToolError(tr("Give either an image or a folder."))
        (_in_folder if run.given("FOLDER") else _in_raster)(run)


def _search(run: Run, image: Image, wanted: list[Example], others: Sequence[np.ndarray] = ()) -> Search:
    from ...engine.similarity.places import Search

    options = {name.lower(): run[name] for name in ("DESCRIPTOR", "DISTANCE", "WINDOW", "STRIDE")}
    return Search(image, wanted, other_samples=others, **options)


def _row(raster: Raster, match: Match, name: str, *, degrees: bool) -> tuple[Any, list[Any]]:
    import numpy as np

    top, left, bottom, right = match.window.moved(*raster.window[:2])
    project = raster.grid.to_degrees if degrees else raster.grid.to_map
    shape = None
    if not degrees or raster.grid.on_map:
        corners = np.array(
            [project(*corner) for corner in ((left, top), (right, top), (right, bottom), (left, bottom))]
        )
        shape = outputs.polygon((np.unwrap(corners, period=360, axis=0) if degrees else corners).tolist())
    return shape, [match.similarity, name, (left + right) // 2, (top + bottom) // 2, right - left, bottom - top]


def _write_matches(run: Run, rows: list[tuple[Any, list[Any]]], crs: QgsCoordinateReferenceSystem) -> None:
    best = sorted(rows, key=lambda row: -row[1][0])[: run["MAX_DETECTIONS"]]
    ranked = ((shape, [rank, *values]) for rank, (shape, values) in enumerate(best, 1))
    outputs.write_features(
        run, "MATCHES", outputs.make_fields(COLUMNS), ranked, outputs.POLYGON, crs, styles.ranked("polygon")
    )


def _in_raster(run: Run) -> None:
    import numpy as np

    raster = run.raster(run.job.part(0, 0.2), keep_bands=True)
    wanted, places = examples.in_raster(run, raster)
    avoid = places if run["SKIP_EXAMPLES"] else []
    found = _search(run, raster.image, wanted).run(
        raster.image, run["MAX_DETECTIONS"], avoid=avoid, job=run.job.part(0.2, 1)
    )
    step = 1 + max(found.similarity.shape) // 300
    usual = float(np.percentile(np.nan_to_num(found.similarity[::step, ::step]), 90))
    grid = raster.grid.part(raster.window).of_windows(found.similarity.shape, found.size, found.stride)
    outputs.write_raster(
        run,
        "OUTPUT",
        found.similarity,
        grid,
        None,
        styles.scores(usual, found.matches[0].similarity if found.matches else 1),
    )
    rows = [_row(raster, match, run.input_name(), degrees=False) for match in found.matches]
    _write_matches(run, rows, outputs.crs_of(raster.grid))


def _in_folder(run: Run) -> None:
    from ...engine.files.folders import label, list_folder
    from ...engine.raster import open_raster
    from ...engine.raster.read import peek
    from ...engine.similarity.quantise import needs_fitting, require_alike

    if run.given("AREA") or run.given("EXCLUDE"):
        raise ToolError(tr("An area or an exclusion mask needs a single image."))
    listing = list_folder(run["FOLDER"])
    files = {label(path, run["FOLDER"]): path for path in listing.files}
    run.staging.protect(files.values())
    run.drop("OUTPUT")
    wanted, metres = examples.for_folder(run, files)
    problems = {label(path, run["FOLDER"]): cause for path, cause in listing.left_out.items()}

    def read(name: str) -> Raster | None:
        try:
            if peek(files[name]).ours:
                return None
            raster = open_raster(files[name], bands=run["BANDS"], keep_bands=True, job=run.job.silent())
            require_alike(wanted[0].image, raster.image)
        except ToolError as error:
            problems[name] = str(error)
            return None
        return raster

    search, rows = None, []
    for name in run.job.each(list(files)):
        if (raster := read(name)) is None:
            continue
        zoomed = [replace(example, zoom=examples.zoom(metres, raster)) for example in wanted]
        if search is None:  # all images share its labels, so these must not suit the first alone
            spread = list(files)[:: -(1 + len(files) // SAMPLED_IMAGES)] if needs_fitting(raster.image) else []
            search = _search(run, raster.image, zoomed, [each.image.sample for each in map(read, spread) if each])
        search.look_for(zoomed)
        rows += [
            _row(raster, match, name, degrees=True)
            for match in search.run(raster.image, 1, job=run.job.silent()).matches
        ]
    for name, cause in problems.items():
        run.feedback.pushWarning(tr("{name} was not searched. {cause}", name=name, cause=cause))
    if search is None:
        raise ToolError(tr("No image in the folder could be searched."))
    _write_matches(run, rows, QgsCoordinateReferenceSystem("EPSG:4326"))


class SimilarClips(Tool):
    NAME, GROUP = "similarclips", "similarity"

    def displayName(self) -> str:
        return tr("Rank similar video clips")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to find the clips whose motion and colours are most like an example's.\n"
            "A clip is a video file or a subfolder of frames. A moving camera dominates the motion."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.file(
                "INPUT",
                tr("Folder of clips"),
                tr("Subfolders are searched too. Nothing is written there."),
                folder=True,
            ),
            p.file_or_folder("QUERY", tr("Example"), tr("A video, a folder of frames, or one frame of that folder.")),
            *p.advanced(
                p.number(
                    "MOTION",
                    tr("Share of motion"),
                    tr("1 ranks by motion alone, 0 by colour alone."),
                    default=0.5,
                    maximum=1,
                )
            ),
            p.feature_output(
                "OUTPUT",
                tr("Ranked clips"),
                tr("Clips that cannot be read come last, with the cause."),
                p.TABLE,
                optional=False,
            ),
        ]

    def work(self, run: Run) -> None:
        from ...engine.files.folders import IMAGES, label
        from ...engine.similarity.clips import describe_clip, find_clips

        query, clips, share = Path(run["QUERY"]), find_clips(run["INPUT"]), run["MOTION"]
        example = describe_clip(query.parent if query.suffix.lower() in IMAGES else query, run.job)

        def compare(clip: Path) -> list[Any]:
            try:
                motion, colour = example.similarity_to(describe_clip(clip, run.job))
            except ToolError as error:
                return [None, None, None, label(clip, run["INPUT"]), str(error)]
            return [share * motion + (1 - share) * colour, motion, colour, label(clip, run["INPUT"]), None]

        found = sorted(run.job.map(compare, clips), key=lambda row: 1 if row[0] is None else -row[0])
        fields = outputs.make_fields(
            {"rank": int, "similarity": float, "motion": float, "colour": float, "clip": str, "problem": str}
        )
        outputs.write_features(run, "OUTPUT", fields, ((None, [rank, *row]) for rank, row in enumerate(found, 1)))
