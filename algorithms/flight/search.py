"""Searching a folder of drone frames."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry, QgsPointXY

from ...engine.messages import ToolError, tr
from ..detect import layer as detections
from ..framework import outputs, requirements, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..review import layer as review

if TYPE_CHECKING:
    from ...engine.flight import Flight

COLUMNS = {
    **detections.PLACE,
    **{"path": str, "placed": str, "error_m": float, "length_m": float, "seen": int, "sightings": str, "kind": str},
    **{"fixed": int, "strength": float, "contrast": float, "rarity": float, "colour": str, "chip": str},
}
SAME_PLACE = 0.005  # degrees by which a DEM or other tags may move a hit
FOOTPRINT_COLUMNS = {"image": str, "path": str, "kind": str, "taken": str, "height_m": float}


class SearchFlight(Tool):
    NAME, GROUP, NEEDS = "searchflight", "search", ("numba", "cv2", "scipy", "PIL")

    def displayName(self) -> str:
        return tr("Search a flight")

    def shortHelpString(self) -> str:
        return tr(
            "Start here with a card of drone frames: gives one ranked list of places to walk to.\n"
            "Colour and thermal frames are placed on the ground by their GPS and gimbal tags. The field 'placed' says "
            "ground, camera (only the drone's position is known) or none. A stopped search resumes where it was."
        )

    def declare(self) -> list[p.Parameter]:
        replaces = tr("Replaces what the tags of every frame say.")
        return [
            p.file(
                "INPUT",
                tr("Folder of frames"),
                tr("Subfolders are searched too. Nothing is written there."),
                folder=True,
            ),
            p.area(),
            p.raster(
                "DEM",
                tr("Elevation model"),
                tr("Without it, the ground is level with the take-off point."),
                optional=True,
            ),
            detections.count_parameter(200),
            *p.advanced(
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
                tr("One ranked point for each object. Also saves as KML or GPX."),
                p.POINTS,
                shown=True,
            ),
            p.feature_output(
                "FOOTPRINTS", tr("Footprints"), tr("The ground that each frame covered."), p.POLYGONS, shown=True
            ),
            p.file_output(
                "REPORT",
                tr("Report"),
                tr("A page for reviewing the detections, which works offline."),
                "html",
                shown=True,
            ),
        ]

    def figures(self) -> dict[str, str]:
        return {
            "DETECTION_COUNT": tr("Number of detections"),
            "FRAME_COUNT": tr("Frames searched"),
            "FAILED_COUNT": tr("Files and folders that were not searched"),
        }

    def work(self, run: Run) -> None:
        from ...engine.flight import Options, search_flight
        from ...engine.flight.report import report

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
            area=run.inputs.shapes("AREA", degrees) if run.settings.given("AREA") else None,
            dem=run.inputs.source("DEM"),
            take_off=run.settings.optional_number("TAKE_OFF"),
            scheduler=run.settings.string("SCHEDULER").strip(),
            job=run.job,
        )
        run.outputs.staging.protect(frame.path for frame in flight.frames)
        for name, cause in flight.failed.items():
            run.warn(tr("{name} was not searched. {cause}", name=name, cause=cause))
        if fixed := len(flight.set_aside) + sum(item["fixed"] for item in flight.detections):
            run.job.on_note(tr("{count} spots stay at one pixel while the ground moves, and rank lower.", count=fixed))
        points = [
            (
                None
                if item["longitude"] is None
                else QgsGeometry.fromPointXY(QgsPointXY(item["longitude"], item["latitude"])),
                dict(item),
            )
            for item in flight.detections
        ]
        review.write_detections(run, "DETECTIONS", COLUMNS, points, outputs.POINT, degrees, SAME_PLACE)
        _write_footprints(run, flight, degrees)
        if "REPORT" in run.outputs.files:
            run.outputs.write_text("REPORT", report(flight, run.settings.path("INPUT")))
        run.figures.update(DETECTION_COUNT=len(points), FRAME_COUNT=len(flight.frames), FAILED_COUNT=len(flight.failed))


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
