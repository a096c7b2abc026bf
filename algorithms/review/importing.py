"""Bringing the marks of review pages into the layer."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingOutputVectorLayer,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterVectorLayer,
)

from ...engine.messages import ToolError, tr
from ...engine.review.exchange import merge_marks, read_marks
from ...engine.review.marks import CONFIRMED, status_labels
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from .hits import read_hits, with_degrees
from .saving import save_values


class ImportMarks(Tool):
    NAME, GROUP, NEEDS = "importmarks", "review", ()

    def displayName(self) -> str:
        return tr("Import marks")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to bring the marks that review pages exported into the detections layer, which is changed.\n"
            "Where reviewers disagree, confirmed wins and all notes are kept."
        )

    def flags(self) -> Any:
        return super().flags() | QgsProcessingAlgorithm.Flag.FlagNoThreading  # it edits a layer of the project

    def declare(self) -> list[p.Parameter]:
        self.addOutput(QgsProcessingOutputVectorLayer("OUTPUT", tr("Detections")))
        layer = QgsProcessingParameterVectorLayer("INPUT", tr("Detections"), [p.TABLE])
        marks = QgsProcessingParameterMultipleLayers("MARKS", tr("Marks"), QgsProcessing.SourceType.TypeFile)
        return [
            p.helped(layer, tr("The layer of the search that the pages came from.")),
            p.helped(marks, tr("One or more files that pages exported, such as marks.csv.")),
        ]

    def figures(self) -> dict[str, str]:
        return {"CHANGED_COUNT": tr("Detections that changed"), "UNMATCHED_COUNT": tr("Marks of no detection")}

    def work(self, run: Run) -> None:
        values, context = run.settings.values, run.settings.context
        if (layer := self.parameterAsVectorLayer(values, "INPUT", context)) is None:
            raise ToolError(self.invalidSourceError(values, "INPUT"))
        hits = with_degrees(read_hits(layer.fields(), layer.getFeatures()), layer.crs(), context.transformContext())
        files = [read_marks(Path(name)) for name in self.parameterAsFileList(values, "MARKS", context)]
        changes, strays = merge_marks(hits, files)
        if strays and len(strays) == sum(map(len, files)):
            raise ToolError(tr("None of the marks belongs to these detections. They come from another search."))
        save_values(layer, {hits[index]["fid"]: change for index, change in changes.items()})
        for mark in sorted(strays, key=lambda mark: mark["status"] != CONFIRMED):
            told = (status_labels()[mark["status"]], *map(mark.get, ("sightings", "latitude", "longitude", "note")))
            run.warn(tr("This mark belongs to no detection of the layer: {mark}", mark=", ".join(filter(None, told))))
        run.outputs.sources["OUTPUT"] = layer.id() if layer.project() else layer.source()
        run.figures.update(CHANGED_COUNT=len(changes), UNMATCHED_COUNT=len(strays))
