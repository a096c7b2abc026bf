"""The list of tools."""

from __future__ import annotations

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..algorithms.cluster import fit, models, validity
from ..algorithms.detect import changes, default, density, evaluate, extract, kknn, rx, spectrum, stack, table
from ..algorithms.flight import network, search
from ..algorithms.framework.base import ICONS, Tool
from ..algorithms.review import handover, importing, rerank
from ..algorithms.similarity import clips, images, rows
from ..engine import __version__

TOOLS: list[type[Tool]] = [
    default.FindAnomalies,
    search.SearchFlight,
    network.InstallNetwork,
    spectrum.FindSpectrum,
    changes.FindChanges,
    table.FindAnomaliesTable,
    rerank.Rerank,
    importing.ImportMarks,
    handover.Handover,
    density.Kde,
    density.Ikde,
    density.GpKdt,
    density.GpMc,
    density.GpPc,
    rx.Rx,
    kknn.Kknn,
    stack.StackBands,
    extract.ExtractDetections,
    evaluate.Evaluate,
    *fit.CLUSTERERS,
    models.ApplyClusters,
    models.ApplyClustersTable,
    models.EditClusters,
    validity.ClusterValidity,
    validity.ClusterValidityTable,
    rows.Msm,
    rows.MsmNeighbours,
    images.FindSimilar,
    clips.SimilarClips,
]


class AnomalyProvider(QgsProcessingProvider):
    def id(self) -> str:
        return "anomaly"

    def name(self) -> str:
        return "Anomaly Toolbox"

    def versionInfo(self) -> str:
        return __version__

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return str(ICONS / "anomaly.svg")

    def loadAlgorithms(self) -> None:
        for tool in TOOLS:
            self.addAlgorithm(tool())
