"""What every detector returns."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Callable, Union

import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from ..numerics.planes import Plane, by_tiles, gather
from ..scene import Raster, Scene
from .describe import describe
from .objects import Detection, find_objects
from .thresholds import tail_threshold

if TYPE_CHECKING:
    from ..raster.access import FilePath

Threshold = Union[float, Callable[[np.ndarray, int], float]]  # a constant, or one of `thresholds`
SEPARATION = 0.75  # of the target size, within which a weaker object is part of a stronger one


@dataclass(frozen=True)
class Selection:
    """Which objects are listed.

    Attributes
    ----------
    max_detections : int
        The best this many are kept.
    threshold : float, optional
        The lowest anomalous score. Unset, the mask takes an automatic one, and weaker objects are listed too.
    target_size : float
        Expected width of a target in pixels; 0 is automatic.
    min_size, max_size : float
        Least and greatest length of an object in pixels.
    """

    max_detections: int = 50
    threshold: float | None = None
    target_size: float = 0
    min_size: float = 0
    max_size: float = math.inf

    def __post_init__(self) -> None:
        if self.min_size > self.max_size:
            raise ToolError(tr("The smallest object is larger than the largest."))
        if self.max_detections < 1 or self.target_size < 0:
            raise ValueError("max_detections must be 1 or more, and target_size 0 or more")


@dataclass(eq=False, repr=False)
class DetectionResult:
    """Scores, a threshold, a mask and ranked objects, all on the input's own grid. Each is computed when first used.

    Attributes
    ----------
    scene : Scene
        The image that was searched, and its `window` in the input.
    window_scores : Plane
        The scores of that window alone.
    window_layers : mapping
        The same for a detector's further rasters, by name. Each is a function that computes it.
    described : bool
        Whether detections get their `attributes`.
    annotate : callable, optional
        Adds a detector's own attributes to detections on the window's grid.
    """

    scene: Scene
    window_scores: Plane
    selection: Selection
    automatic_threshold: Threshold = tail_threshold
    job: Job = field(default_factory=Job)
    window_layers: Mapping[str, Callable[[], Plane]] = field(default_factory=dict)
    described: bool = True
    annotate: Callable[[list[Detection]], None] | None = None

    @cached_property
    def scores(self) -> Plane:
        """float32 of shape (rows, columns): higher is more anomalous, and NaN is invalid."""
        return self.scene.on_grid(self.window_scores)

    @cached_property
    def sample(self) -> np.ndarray:
        """A seeded sample of the valid scores."""
        return gather(self.window_scores, *self.scene.image.positions)

    @cached_property
    def threshold(self) -> float:
        """The lowest score that counts as anomalous."""
        if self.selection.threshold is not None:
            return self.selection.threshold
        rule = self.automatic_threshold
        return rule(self.sample, self.scene.image.count) if callable(rule) else rule

    @cached_property
    def mask(self) -> Plane:
        """bool of shape (rows, columns): true where the score reaches the threshold."""
        scores, level = self.window_scores, np.float32(self.threshold)
        marked = by_tiles(scores.shape, lambda tile: scores[tile.key] >= level, self.job.silent(), bool)
        return self.scene.on_grid(marked, False)

    @cached_property
    def detections(self) -> list[Detection]:
        """One for each object, best first."""
        wanted, image, job = self.selection, self.scene.image, self.job.silent()
        found = find_objects(
            self.window_scores,
            image.positions,
            limit=wanted.max_detections,
            threshold=wanted.threshold,
            separation=SEPARATION * wanted.target_size,
            sizes=(wanted.min_size, wanted.max_size),
            job=job,
        )
        if self.described:
            describe(image, found, job)
        if self.annotate:
            self.annotate(found)
        return [item.moved(self.scene.window.top, self.scene.window.left) for item in found]

    def layer(self, name: str) -> Plane:
        """A further raster that the detector offers, such as Kk-NN's "residual"."""
        return self.scene.on_grid(self.window_layers[name]())

    def save_scores(self, path: FilePath) -> None:
        """Write the scores as a raster, with the georeferencing of the input if that was a file."""
        from ..raster import Grid, write_raster

        grid = self.scene.grid if isinstance(self.scene, Raster) else Grid(self.scene.shape)
        write_raster(path, self.window_scores, grid, self.scene.window, job=self.job)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.scores, dtype) if copy else np.asarray(self.scores, dtype)

    def __repr__(self) -> str:
        return f"DetectionResult(shape={self.scene.shape}, threshold={self.threshold:.4g})"
