"""Searching a folder of drone frames."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry, QgsPointXY

from ...engine.messages import ToolError, tr
from ...engine.review.marks import SAME_PLACE
from ..detect import layer as detections
from ..framework import outputs, requirements, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..review import layer as review

if TYPE_CHECKING:
    from ...engine.flight import Flight, Hit

COLUMNS = {
    **detections.PLACE,
    **{"path": str, "placed": str, "error_m": float, "length_m": float, "seen": int, "sightings": str, "kind": str},
    **{"person": float, "time_s": float, "length_px": float, "fixed": int, "strength": float, "contrast": float},
    **{"rarity": float, "colour": str, "chip": str},
}
FOOTPRINT_COLUMNS = {"image": str, "path": str, "kind": str, "taken": str, "height_m": float}


class SearchFlight(Tool):
    NAME, GROUP, NEEDS = "searchflight", "search", ("numba", "cv2", "scipy", "PIL")

    def displayName(self) -> str:
        return tr("Search a flight")

    def shortHelpString(self) -> str:
        return tr(
            "Start here with a drone's photos or videos: gives one ranked list of places to walk to, people first.\n"
            "Colour and thermal frames are placed on the ground by their overlap, GPS and tags. The field 'placed' "
            "says ground, camera (only the drone's position is known) or none. A stopped search resumes where it was."
        )

    def declare(self) -> list[p.Parameter]:
        replaces = tr("Replaces what the tags of every frame say.")
        return [
            p.file(
                "INPUT",
                tr("Folder of frames"),
                tr("With its subfolders, or the path of one video, photo or orthomosaic. Nothing is written there."),
                folder=True,
            ),
            p.choice(
                "LOOK_FOR",
                tr("Look for"),
                tr("With people first, every fourth place still goes to the oddest thing."),
                {"people": tr("People first"), "anything": tr("Anything odd, such as wreckage")},
            ),
            detections.colours_parameter(),
            p.area(),
            p.raster(
                "DEM",
                tr("Elevation model"),
                tr("Without it, the ground is level with the take-off point."),
                optional=True,
            ),
            *p.advanced(
                detections.count_parameter(200),
                review.network_parameter(),
                p.number(
                    "TARGET_METRES",
                    tr("Target size (metres)"),
                    tr("Favoured where the ground resolution is known."),
                    default=0.7,
                    minimum=0.05,
                    maximum=500,
                ),
                p.number(
                    "TAKE_OFF",
                    tr("Take-off elevation"),
                    tr("In the DEM's metres. Unset, that under the first frame."),
                    default=None,
                    minimum=-500,
                    maximum=9000,
                ),
                p.number(
                    "HEIGHT", tr("Height above take-off (metres)"), replaces, default=None, minimum=1.5, maximum=20_000
                ),
                p.number(
                    "HEADING", tr("Heading (degrees from north)"), replaces, default=None, minimum=-360, maximum=360
                ),
                p.number("PITCH", tr("Pitch (-90 is straight down)"), replaces, default=None, minimum=-120, maximum=90),
                p.number(
                    "FOCAL_35MM", tr("Focal length (35 mm equivalent)"), replaces, default=None, minimum=1, maximum=5000
                ),
                p.string(
                    "SCHEDULER",
                    tr("Dask scheduler"),
                    tr("The address of a cluster that has this plugin's engine and sees the same folder."),
                ),
            ),
            p.feature_output(
                "DETECTIONS",
                tr("Detections"),
                tr("One ranked point for each object."),
                p.POINTS,
                shown=True,
            ),
            p.feature_output(
                "FOOTPRINTS", tr("Footprints"), tr("The ground that each frame covered."), p.POLYGONS, shown=True
            ),
            review.page_parameter(shown=True),
        ]

    def figures(self) -> dict[str, str]:
        return {
            "DETECTION_COUNT": tr("Number of detections"),
            "FRAME_COUNT": tr("Frames searched"),
            "FAILED_COUNT": tr("Files and folders that were not searched"),
        }

    def work(self, run: Run) -> None:
        from ...engine.flight import Options, search_flight

        if run.settings.string("SCHEDULER") and (problem := requirements.problem(["distributed"])):
            raise ToolError(problem)
        degrees = QgsCoordinateReferenceSystem("EPSG:4326")
        flight = search_flight(
            run.settings.path("INPUT"),
            Options(
                *(
                    run.settings.plain_value(name)
                    for name in ("TARGET_METRES", "HEIGHT", "HEADING", "PITCH", "FOCAL_35MM")
                )
            ),
            limit=run.settings.integer("MAX_DETECTIONS"),
            look_for=run.settings.choice("LOOK_FOR"),
            colours=run.settings.string("COLOURS"),
            network=run.settings.boolean("NETWORK"),
            area=run.inputs.shapes("AREA", degrees) if run.settings.given("AREA") else None,
            dem=run.inputs.source("DEM"),
            take_off=run.settings.optional_number("TAKE_OFF"),
            scheduler=run.settings.string("SCHEDULER").strip(),
            job=run.job,
        )
        run.outputs.staging.protect(frame.path for frame in flight.frames)
        for problem in flight.summary.problems():
            run.warn(problem)
        about = flight.summary.as_text()
        points = [
            (_point(hit), {**hit, "source": str(flight.folder / hit.path), "search": about})
            for hit in flight.detections
        ]
        hits = review.write_detections(run, "DETECTIONS", COLUMNS, points, outputs.POINT, degrees, SAME_PLACE)
        _write_footprints(run, flight, degrees)
        review.write_page(run, hits, degrees, flight.summary, read_video=flight.video_frame)
        run.figures.update(DETECTION_COUNT=len(points), FRAME_COUNT=len(flight.frames), FAILED_COUNT=len(flight.failed))


def _point(hit: Hit) -> QgsGeometry | None:
    return None if hit.longitude is None else QgsGeometry.fromPointXY(QgsPointXY(hit.longitude, hit.latitude))


def _write_footprints(run: Run, flight: Flight, crs: QgsCoordinateReferenceSystem) -> None:
    rows = (
        (
            outputs.polygon(frame.footprint.tolist()),
            [frame.label.rpartition("/")[2], frame.label, frame.kind, frame.camera.taken, frame.camera.height],
        )
        for frame in flight.frames
        if frame.footprint is not None
    )
    outputs.write_features(
        run, "FOOTPRINTS", outputs.make_fields(FOOTPRINT_COLUMNS), rows, outputs.POLYGON, crs, styles.coverage
    )
