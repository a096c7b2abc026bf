"""From a review to a team on the ground."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsProcessingParameterFileDestination

from ...engine.messages import ToolError, tr
from ...engine.review.facts import is_at_drone
from ...engine.review.marks import CONFIRMED, status_of
from ...engine.review.waypoints import waypoints
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from .hits import detections_parameter, input_hits, with_degrees

WAYPOINT_FORMATS = "GPX (*.gpx);;KML (*.kml);;GeoJSON (*.geojson *.json)"


class Handover(Tool):
    NAME, GROUP, NEEDS = "handover", "review", ()

    def displayName(self) -> str:
        return tr("Hand over to a ground team")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this after a review: gives the confirmed detections as waypoints, and a brief for the commander.\n"
            "Waypoints are named by id. One that is only the drone's position says so in its name."
        )

    def declare(self) -> list[p.Parameter]:
        points = QgsProcessingParameterFileDestination("WAYPOINTS", tr("Waypoints"), WAYPOINT_FORMATS, None, True, True)
        return [
            detections_parameter(),
            p.features("FOOTPRINTS", tr("Footprints"), tr("For the map of coverage."), p.POLYGONS, optional=True),
            p.features("AREA", tr("Area"), tr("What was to be searched, to show the gaps."), p.POLYGONS, optional=True),
            p.helped(points, tr("GPX for a receiver, KML for Google Earth, or GeoJSON for CalTopo.")),
            p.file_output("BRIEF", tr("Brief"), tr("A map, the figures, and each confirmed hit."), "pdf", shown=True),
        ]

    def figures(self) -> dict[str, str]:
        return {"WAYPOINT_COUNT": tr("Number of waypoints")}

    def work(self, run: Run) -> None:
        context = run.settings.context.transformContext()
        hits = with_degrees(input_hits(run), run.inputs.vector("INPUT").crs, context)
        confirmed = [hit for hit in hits if status_of(hit) == CONFIRMED]
        placed = [hit for hit in confirmed if hit["longitude"] is not None]
        for hit in confirmed:
            if hit["longitude"] is None:
                run.warn(tr("{id} is confirmed, but has no position and so no waypoint.", id=hit["id"]))
            elif is_at_drone(hit):
                run.warn(tr("{id} has only the drone's position.", id=hit["id"]))
        if not confirmed:
            run.warn(tr("No detection is confirmed, so there are no waypoints."))
        if "WAYPOINTS" in run.outputs.files:
            run.outputs.write_text("WAYPOINTS", waypoints(placed, Path(run.outputs.files["WAYPOINTS"]).suffix))
        if "BRIEF" in run.outputs.files:
            from .brief import write_brief
            from .coverage import Coverage

            if Path(run.outputs.files["BRIEF"]).suffix.lower() != ".pdf":
                raise ToolError(tr("The brief is a PDF. Give it a name that ends in .pdf."))
            run.outputs.staged("BRIEF").write_bytes(write_brief(hits, Coverage.of(run, hits)))
        run.figures["WAYPOINT_COUNT"] = len(placed)
