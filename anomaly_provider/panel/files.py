"""What the panel asks about files: where to save, where the frames are, and what to import."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingUtils,
    QgsProject,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...algorithms.flight.search import FOOTPRINT_COLUMNS
from ...algorithms.framework.outputs import unused_name
from ...algorithms.framework.styling import save_style_in_package
from ...algorithms.review.handover import WAYPOINT_FORMATS
from ...algorithms.review.saving import can_save
from ...algorithms.review.style import reviewed
from ...engine.files.staging import cannot_write
from ...engine.messages import ToolError, tr
from ...engine.review.marks import Hit
from ...engine.review.views import card_of

MOVED = "anomaly/moved"  # a layer's custom property: the new place of each folder or image that its hits name


def needs_file(layer: QgsVectorLayer) -> bool:
    """Whether its marks would be gone when QGIS closes, or cannot be saved at all."""
    is_in_temporary_folder = Path(QgsProcessingUtils.tempFolder()) in Path(layer.source().split("|")[0]).parents
    return layer.providerType() == "memory" or is_in_temporary_folder or not can_save(layer)


def _save_as(parent: QWidget, title: str, name: str, formats: str, **options: Any) -> Path | None:
    """With the ending of the chosen format, if the user typed none."""
    path, chosen = QFileDialog.getSaveFileName(parent, title, name, formats, **options)
    ending = "" if Path(path).suffix else chosen.partition("*")[2].rstrip(")").partition(" ")[0]
    return Path(path + ending) if path else None


def _folder_of(layer: QgsVectorLayer) -> Path:
    file = Path(layer.source().split("|")[0])
    return (
        file.parent
        if not needs_file(layer) and file.is_file()
        else Path(QgsProject.instance().homePath() or Path.home())
    )


def offer_file(parent: QWidget, layer: QgsVectorLayer) -> None:
    """Move the layer into a GeoPackage, unless the user declines. A file that exists gains a table."""
    title, keep = tr("Save the detections, so that your marks are kept"), QFileDialog.Option.DontConfirmOverwrite
    name = str(_folder_of(layer) / "detections.gpkg")
    if (path := _save_as(parent, title, name, "GeoPackage (*.gpkg)", options=keep)) is None:
        return
    from ...engine.files.containers import layers_in

    path = path.with_suffix(".gpkg")
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.layerName = unused_name(path.stem, layers_in(str(path)))
    if path.exists():
        options.actionOnExistingFile = QgsVectorFileWriter.ActionOnExistingFile.CreateOrOverwriteLayer
    error, cause, *_ = QgsVectorFileWriter.writeAsVectorFormatV3(layer, str(path), layer.transformContext(), options)
    if error != QgsVectorFileWriter.WriterError.NoError:
        raise cannot_write(str(path), cause)
    layer.rollBack()  # its edits are in the file
    layer.setDataSource(f"{path}|layername={options.layerName}", layer.name(), "ogr")
    reviewed(layer)
    save_style_in_package(layer)


def _stated_place(hit: Hit) -> str:
    return card_of(hit) if hit.get("path") else hit.get("source") or ""


def moved_to(layer: QgsVectorLayer, hit: Hit) -> str:
    return json.loads(layer.customProperty(MOVED) or "{}").get(_stated_place(hit), "")


def ask_for_frames(parent: QWidget, layer: QgsVectorLayer, hit: Hit) -> None:
    title = tr("Where is {name}?", name=hit.get("path") or hit.get("image"))
    path = (
        QFileDialog.getExistingDirectory(parent, title)
        if hit.get("path")
        else QFileDialog.getOpenFileName(parent, title)[0]
    )
    if not path:
        return
    if hit.get("path"):  # the user may well choose the frame's own subfolder
        folders = (Path(path), *Path(path).parents)
        path = str(next((folder for folder in folders if os.path.isfile(folder / hit["path"])), path))
    layer.setCustomProperty(
        MOVED, json.dumps({**json.loads(layer.customProperty(MOVED) or "{}"), _stated_place(hit): path})
    )


class _Log(QgsProcessingFeedback):
    def __init__(self) -> None:
        super().__init__()
        self.problems: list[str] = []

    def pushWarning(self, warning: str) -> None:
        self.problems.append(warning)

    def reportError(self, error: str, fatalError: bool = False) -> None:
        self.problems.append(error)


def _run(tool: str, **parameters: Any) -> tuple[dict[str, Any], list[str]]:
    """The tool's results and warnings."""
    context, log = QgsProcessingContext(), _Log()
    context.setProject(QgsProject.instance())
    results, done = QgsApplication.processingRegistry().algorithmById(f"anomaly:{tool}").run(parameters, context, log)
    if not done:
        raise ToolError(" ".join(log.problems))
    return results, log.problems


def import_marks(parent: QWidget, layer: QgsVectorLayer) -> str:
    """Returns what to tell the user."""
    if not (paths := QFileDialog.getOpenFileNames(parent, tr("Import marks"), "", "CSV (*.csv)")[0]):
        return ""
    results, warnings = _run("importmarks", INPUT=layer, MARKS=paths)
    return "\n".join([tr("Detections that changed") + f": {results['CHANGED_COUNT']}", *warnings[:5]])


def _footprints_of(layer: QgsVectorLayer, hits: list[Hit]) -> QgsVectorLayer | None:
    """The project's layer of footprints that has most of the hits' frames, and lies where they do."""
    paths, fits = {hit.get("path") for hit in hits}, {}
    for other in QgsProject.instance().mapLayers().values():
        if isinstance(other, QgsVectorLayer) and set(FOOTPRINT_COLUMNS) <= set(other.fields().names()):
            own = other.uniqueValues(other.fields().indexOf("path"))
            if other.crs() != layer.crs() or other.extent().intersects(layer.extent()):
                fits[other] = len(paths & own), -len(own - paths)
    return max((other for other in fits if fits[other][0]), key=fits.__getitem__, default=None)


def hand_over(parent: QWidget, layer: QgsVectorLayer, hits: list[Hit]) -> str:
    """Write the waypoints, and the brief beside them. Returns what to tell the user."""
    name = str(_folder_of(layer) / "waypoints.gpx")
    if (
        points := _save_as(parent, tr("Save the waypoints; the brief goes beside them"), name, WAYPOINT_FORMATS)
    ) is None:
        return ""
    brief = points.with_suffix(".pdf")
    if brief.exists():
        answer = QMessageBox.question(parent, tr("Hand over"), tr("Replace the brief beside the waypoints?"))
        if answer != QMessageBox.StandardButton.Yes:
            return ""
    footprints = _footprints_of(layer, hits)
    results, warnings = _run("handover", INPUT=layer, FOOTPRINTS=footprints, WAYPOINTS=str(points), BRIEF=str(brief))
    done = tr("{count} waypoints are in {points}, and the brief is {brief}.")
    return "\n".join([done.format(count=results["WAYPOINT_COUNT"], points=points, brief=brief.name), *warnings[:5]])
