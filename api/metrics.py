"""How good scores and clusters are."""

from __future__ import annotations

import os
from typing import Any, Callable

import numpy as np

from ..engine.cluster.agreement import image_indices, table_indices
from ..engine.cluster.model import as_rows
from ..engine.detect import evaluation
from ..engine.detect.result import DetectionResult
from ..engine.job import Job
from ..engine.scene import Raster, Scene
from ..engine.tables.columns import clean, codes
from ..engine.tiles import Window
from .inputs import as_scene


def reader(layer: Any, scene: Scene, band: int = 1, *, literal: bool = False) -> Callable[[Window], np.ndarray]:
    """Reads an array on the input's grid, or a raster file on any grid, by windows of the scene's image."""
    if callable(layer):
        return layer
    if isinstance(layer, (str, os.PathLike)):
        from ..engine.raster import Grid
        from ..engine.raster.masks import Overlay

        overlay = Overlay(layer, scene.grid if isinstance(scene, Raster) else Grid(scene.shape), band, literal=literal)
        return lambda window: overlay.read(window.moved(*scene.window[:2]))
    values = np.ma.asarray(layer)
    if values.shape != scene.shape:
        raise ValueError(f"An array of shape {values.shape} does not lie on a grid of shape {scene.shape}.")
    return lambda window: np.ma.filled(values[window.moved(*scene.window[:2]).key].astype(float), np.nan)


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
    channel_axis: int | None = None,
    job: Job = Job(),
) -> dict[str, float]:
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

    Returns
    -------
    dict
        PC, PE, MSE, IQI, DUNN, DAVIES_BOULDIN, XIE_BENI and SILHOUETTE; with `truth` also PRECISION, RECALL and ARI.
    """
    if not isinstance(labels, (str, os.PathLike)) and not callable(labels) and np.ndim(labels) == 1:
        shares = None if memberships is None else as_rows(memberships)
        return table_indices(as_rows(X), _codes(labels), shares, None if truth is None else _codes(truth))
    scene = as_scene(X, channel_axis, job.silent(), around_islands=False)
    if isinstance(labels, np.ndarray):
        labels = np.ma.masked_less(labels, 0)
    if not isinstance(memberships, list):
        memberships = [] if memberships is None else list(np.moveaxis(np.asarray(memberships), -1, 0))
    layers = [reader(layer, scene) for layer in memberships]
    known = None if truth is None else reader(truth, scene)
    return image_indices(scene.image, reader(labels, scene, literal=True), layers, known, job)


def _codes(values: Any) -> np.ndarray:
    cells = map(clean, np.asarray(values, object).tolist())
    return codes([None if cell == -1 else cell for cell in cells])
