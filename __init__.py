"""Anomaly Toolbox finds what does not belong in imagery, and groups what does.

It is a QGIS Processing provider and, without QGIS, a library:

>>> import anomaly_toolbox as at
>>> at.find_anomalies("ortho.tif").detections[0]
>>> at.FCoC(n_clusters=4).fit_predict(rows)

Each name is imported when it is first used, so that QGIS starts without numba.
"""

from .engine import __version__
from .engine.lazy import lazy_names

_PUBLIC = {
    ".api.detectors": ["find_anomalies", "rx", "kde", "ikde", "kknn", "extract_detections"],
    ".api.targets": ["find_spectrum", "find_changes"],
    ".api.tables": ["find_anomalies_table"],
    ".api.clusterers": ["FCM", "FCoC", "IVFCoC", "MHFCoC", "FRFCM", "FRFCoC", "SACT", "load_clusterer"],
    ".api.similarity": ["msm", "msm_neighbours", "find_similar", "find_similar_images"],
    ".api.metrics": ["evaluate", "cluster_validity"],
    ".engine.cluster.model": ["Model"],
    ".engine.detect.result": ["DetectionResult"],
    ".engine.flight": ["search_flight"],
    ".engine.job": ["Job"],
    ".engine.messages": ["Cancelled", "ToolError"],
    ".engine.people.weights": ["install_network"],
    ".engine.raster": ["open_raster", "write_raster"],
    ".engine.raster.products": ["stack_product"],
    ".engine.review.learning": ["rerank"],
    ".engine.similarity.clips": ["rank_clips"],
    ".engine.tiles": ["Window"],
}
__all__ = ["__version__"]
__all__ += [name for names in _PUBLIC.values() for name in names]
__getattr__ = lazy_names(__name__, _PUBLIC)


def __dir__() -> list[str]:
    return __all__


def classFactory(iface: object) -> object:
    """Return the plugin. QGIS calls this."""
    from .anomaly_provider.plugin import AnomalyPlugin

    return AnomalyPlugin(iface)
