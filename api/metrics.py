"""How good scores and clusters are."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..engine.cluster.accuracy import hectares
from ..engine.cluster.agreement import Validity, image_indices, image_pairs, table_indices
from ..engine.cluster.model import as_rows
from ..engine.cluster.validity import pair_counts
from ..engine.detect import evaluation
from ..engine.detect.result import DetectionResult
from ..engine.job import Job
from ..engine.scene import Raster
from ..engine.tables.columns import clean, codes
from .inputs import as_scene, reader


def evaluate(
    scores: Any, truth: Any, *, image: Any = None, residual: Any = None, job: Job = Job()
) -> evaluation.Evaluation:
    """Measure how well scores find known targets.

    Parameters
    ----------
    scores : DetectionResult, array_like, path or Raster
    truth : array_like or path
        Not 0 on targets. A file may be on any grid.
    image, residual : array_like or path, optional
        One band of the original, for `gsnr` and `bsf`. Unset, the scores stand for the residual.

    Returns
    -------
    Evaluation
        With `auc` and `average_precision` by pixels, and `detection_rate(false_alarms)` by objects.
    """
    if isinstance(scores, DetectionResult):
        result, scene = scores, as_scene(np.asarray(scores.window_scores), None, job.silent(), keep_bands=True)
        place = {"shape": result.scene.shape, "window": scene.window.moved(*result.scene.window[:2])}
        scene = type(result.scene)(**{**vars(result.scene), "image": scene.image, **place})
    else:
        scene = as_scene(scores, None, job.silent(), keep_bands=True, as_stored=True)
    known = reader(truth, scene)
    found = evaluation.evaluate(scene.image, known, job.part(0, 0.9))
    if image is not None:
        own = scene.image
        rest = (lambda window: own.floats(window)[0] + own.origin[0]) if residual is None else reader(residual, scene)
        found.gsnr, found.bsf = evaluation.suppression(reader(image, scene), rest, known, own.shape, job.part(0.9, 1))
    return found


def cluster_validity(
    X: Any,
    labels: Any,
    *,
    memberships: Any = None,
    truth: Any = None,
    class_names: Mapping[float, str] | None = None,
    same_codes: bool = False,
    channel_axis: int | None = None,
    job: Job = Job(),
) -> Validity:
    """Indices of how good any labelling of a table or an image is.

    Parameters
    ----------
    X : array_like, path or Raster
        A table of shape (samples, features), or an image.
    labels : array_like or path
        A cluster for each row or pixel; negative, None or nodata where there is none.
    memberships : array_like, optional
        With the clusters along its last axis. Unset, those of fuzzy c-means stand in.
    truth : array_like or path, optional
        Known classes. In an image 0 is unknown.
    class_names : mapping, optional
        The names of an image's known classes, by their values.
    same_codes : bool
        Each label is the value of its class. Otherwise it stands for the class of its name, or the one it meets most.

    Returns
    -------
    Validity
        A dict of PC, PE, MSE, IQI, DUNN, DAVIES_BOULDIN, XIE_BENI and SILHOUETTE; with `truth` also PRECISION, RECALL,
        ARI, OVERALL_ACCURACY and KAPPA. Its `accuracy` holds the confusion matrix, and its `hectares` the true areas.
    """
    if not isinstance(labels, (str, os.PathLike)) and not callable(labels) and np.ndim(labels) == 1:
        return _table_validity(X, labels, memberships, truth, same_codes)
    scene = as_scene(X, channel_axis, job.silent(), around_islands=False)
    if isinstance(labels, np.ndarray):
        labels = np.ma.masked_less(labels, 0)
    if not isinstance(memberships, list):
        memberships = [] if memberships is None else list(np.moveaxis(np.asarray(memberships), -1, 0))
    image, read_labels = scene.image, reader(labels, scene, literal=True)
    found = image_indices(image, read_labels, [reader(layer, scene) for layer in memberships], job.part(0, 0.4))
    if isinstance(scene, Raster):
        found.hectares = hectares(
            lambda window: np.where(image.valid(window), read_labels(window), np.nan),
            scene.grid.part(scene.window),
            job.part(0.4, 0.7),
        )
    if truth is not None:
        pairs = image_pairs(image, read_labels, reader(truth, scene), job.part(0.7, 1))
        own = {label: f"{label:g}" for label in pairs[0].tolist()} if same_codes else _stored_names(labels)
        found.compare(pairs, class_names or _stored_names(truth), own)
    return found


def _stored_names(layer: Any) -> dict[float, str]:
    if not isinstance(layer, (str, os.PathLike)):
        return {}
    from ..engine.raster.read import peek

    return peek(layer).class_names


def _table_validity(X: Any, labels: Any, memberships: Any, truth: Any, same_codes: bool) -> Validity:
    clusters, cluster_names = _codes(labels)
    found = table_indices(as_rows(X), clusters, None if memberships is None else as_rows(memberships))
    if truth is not None:
        classes, names = _codes(truth)
        known = (classes >= 0) & (clusters >= 0)
        own = {code: name for code, name in cluster_names.items() if same_codes or not name.isdigit()}
        found.compare(pair_counts(clusters[known], classes[known]), names, own)
    return found


def _codes(values: Any) -> tuple[np.ndarray, dict[float, str]]:
    """A number for each value, and each number's text."""
    cells = [None if cell == -1 else cell for cell in map(clean, np.asarray(values, object).tolist())]
    numbers = codes(cells)
    first = dict(zip(numbers.tolist()[::-1], cells[::-1]))
    return numbers, {number: f"{cell:g}" if isinstance(cell, float) else str(cell) for number, cell in first.items()}
