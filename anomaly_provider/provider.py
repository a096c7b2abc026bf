"""The list of tools."""

from __future__ import annotations

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..algorithms.cluster import fit as clustering
from ..algorithms.cluster import validity
from ..algorithms.detect import default as detectors
from ..algorithms.detect import density
from ..algorithms.detect import evaluate as results
from ..algorithms.flight import search as flight
from ..algorithms.framework.base import ICONS, Tool
from ..algorithms.similarity import images as similar_images
from ..algorithms.similarity import rows as similar_rows
from ..engine import __version__

TOOLS: list[type[Tool]] = [
    detectors.FindAnomalies,
    flight.SearchFlight,
    density.Kde,
    density.Ikde,
    density.GpKdt,
    density.GpMc,
    density.GpPc,
    detectors.Rx,
    detectors.Kknn,
    results.StackBands,
    results.ExtractDetections,
    results.Evaluate,
    *clustering.CLUSTERERS,
    clustering.ApplyClusters,
    clustering.ApplyClustersTable,
    clustering.EditClusters,
    validity.ClusterValidity,
    validity.ClusterValidityTable,
    similar_rows.Msm,
    similar_rows.MsmNeighbours,
    similar_images.FindSimilar,
    similar_images.SimilarClips,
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
