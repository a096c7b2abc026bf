"""The names of the validity indices. This module imports no numerics."""

from ..messages import tr


def index_labels() -> dict[str, str]:
    return {
        "PC": tr("Partition coefficient (higher is better)"),
        "PE": tr("Partition entropy (lower is better)"),
        "MSE": tr("Mean squared error (lower is better)"),
        "IQI": tr("Image quality index (higher is better)"),
        "DUNN": tr("Dunn index (higher is better)"),
        "DAVIES_BOULDIN": tr("Davies-Bouldin index (lower is better)"),
        "XIE_BENI": tr("Xie-Beni index (lower is better)"),
        "SILHOUETTE": tr("Silhouette (higher is better)"),
        "PRECISION": tr("Precision"),
        "RECALL": tr("Recall"),
        "ARI": tr("Adjusted Rand index"),
        "OVERALL_ACCURACY": tr("Overall accuracy"),
        "KAPPA": tr("Kappa"),
    }
