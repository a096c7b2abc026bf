"""Clusterers for tables and images, with scikit-learn's conventions but without needing it."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeVar

import numpy as np

from ..engine.cluster.fit import fit_image, fit_table
from ..engine.cluster.model import Labelling, Model, as_rows
from ..engine.cluster.settings import Settings
from ..engine.image import Image
from ..engine.job import Job
from ..engine.scene import Raster, Scene
from .inputs import as_scene

Self = TypeVar("Self", bound="Clusterer")
RENAMED = {
    "n_clusters": "clusters",
    "max_clusters": "most_clusters",
    "init": "start",
    "n_features": "keep",
    "tol": "tolerance",
    "max_iter": "max_iterations",
    "n_particles": "particles",
}


class NotFittedError(ValueError, AttributeError):
    """As scikit-learn's, it is both."""


def _warn(misfit: str) -> None:
    if misfit:
        warnings.warn(misfit, stacklevel=4)


@dataclass(eq=False)
class Clusterer:
    """What all clusterers share. `X` is a table of shape (samples, features), or an image as an array or a path.

    Parameters
    ----------
    n_clusters : int, optional
        Unset, SACT chooses up to `max_clusters` (unset: 12 for an image, 60 for a table).
    random_state : int, optional
        Unset, it is 0: the same data always give the same clusters.
    scaling : {"auto", "none", "standard", "root", "unit"}
        "auto" gives a table's features, and bands of different units, equal variance.
    channel_axis : int, optional
        The axis of an image's bands. With it, an array of two axes is a grey image, and no table.

    Attributes
    ----------
    labels_ : ndarray of shape (samples,) or (rows, columns)
        From 0, largest cluster first; -1 where there is no data. The tools count from 1.
    cluster_centers_ : ndarray of shape (clusters, features)
        In the input's units.
    feature_weights_ : ndarray of shape (clusters, features)
        How much each feature defines each cluster.
    n_clusters_, n_features_in_, n_iter_ : int
    model_ : Model
        For `Model.save`, and `Model.named` or `Model.edited` to name and merge clusters.
    """

    METHOD: ClassVar[str] = "fcoc"
    _estimator_type: ClassVar[str] = "clusterer"

    n_clusters: int | None = None
    random_state: int | None = None
    max_clusters: int | None = None
    scaling: str = "auto"
    channel_axis: int | None = None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self: Self, **parameters: Any) -> Self:
        if unknown := parameters.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(parameters)
        return self

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls it."""
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags("clusterer", TargetTags(required=False), input_tags=InputTags(allow_nan=True))

    def fit(self: Self, X: Any, y: Any = None, *, job: Job = Job()) -> Self:
        """Fit on a seeded sample of `X`, and label all of it. `y` is ignored."""
        options = {RENAMED.get(name, name): value for name, value in self.get_params().items() if value is not None}
        gpu, seed = options.pop("gpu", False), options.pop("random_state", 0)
        seed = int(seed.randint(2**31)) if isinstance(seed, np.random.RandomState) else seed
        options.pop("channel_axis", None)
        settings = Settings(self.METHOD, seed=seed, **options)
        if self._is_image(X):
            X = self._scene(X, job, keep_bands=not isinstance(X, (str, os.PathLike)))
            numbers, count = (X.numbers, X.band_count) if isinstance(X, Raster) else ((), 0)
            found = fit_image(X.image, settings, bands=numbers, band_count=count, gpu=gpu, job=job.part(0, 0.5))
        else:
            names = [str(name) for name in getattr(X, "columns", ())]
            found = fit_table(X, settings, names=names, gpu=gpu, job=job.part(0, 0.5))
        self._adopt(found.model)
        self.n_iter_ = max(found.model.partition.iterations, 1)
        if found.relevance is not None:
            self.feature_importances_, self.support_ = found.relevance, found.relevance > 0
        if found.tendency is not None:
            self.silhouettes_, self.has_clusters_ = found.tendency.silhouettes, found.tendency.clustered
        self.labels_ = self._from_zero(self._label(X, job.part(0.5, 1), checked=False).labels)
        return self

    def fit_predict(self, X: Any, y: Any = None, *, job: Job = Job()) -> np.ndarray:
        """Fit, and return `labels_`."""
        return self.fit(X, job=job).labels_

    def predict(self, X: Any, *, job: Job = Job()) -> np.ndarray:
        """The cluster of each row or pixel, as in `labels_`. Data in other units than the fitted ones are refused."""
        return self._from_zero(self._label(X, job).labels)

    def predict_proba(self, X: Any, *, job: Job = Job()) -> np.ndarray:
        """Memberships, of shape (samples, clusters) or (rows, columns, clusters); NaN where there is no data."""
        return np.moveaxis(np.asarray(self._label(X, job, memberships=True).memberships), 0, -1)

    def _adopt(self, model: Model) -> None:
        self.model_, self.n_clusters_, self.n_features_in_ = model, model.count, len(model.features)
        self.cluster_centers_ = model.by_cluster(model.means)
        self.feature_weights_ = model.by_cluster(model.partition.weights)

    def _is_image(self, X: Any) -> bool:
        return isinstance(X, (str, os.PathLike, Scene, Image)) or self.channel_axis is not None or np.ndim(X) == 3

    def _scene(self, X: Any, job: Job, **reading: Any) -> Scene:
        return as_scene(X, self.channel_axis, job.silent(), around_islands=False, **reading)

    def _label(self, X: Any, job: Job, *, checked: bool = True, **wanted: bool) -> Labelling:
        if not hasattr(self, "model_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        model = self.model_
        if not self._is_image(X):
            by_name = set(model.features) <= set(getattr(X, "columns", ()))
            result = model.label_table(rows := as_rows(X[model.features] if by_name else X))
            if checked:
                model.check_units(rows.T)
                _warn(model.misfit(rows.T, result.sizes))
            return result
        scene = self._scene(X, job, keep_bands=True, bands=model.bands)
        if checked:
            model.check_image(scene.image)
        labels, memberships, uncertainty, sizes = model.label_image(scene.image, job=job, **wanted)
        if checked:
            _warn(model.image_misfit(scene.image, sizes))
        memberships, uncertainty = (
            None if each is None else scene.on_grid(each) for each in (memberships, uncertainty)
        )
        return Labelling(scene.on_grid(labels, 0), memberships, uncertainty, sizes)

    @staticmethod
    def _from_zero(labels: Any) -> np.ndarray:
        labels = np.asarray(labels)
        return np.subtract(labels, 1, dtype=int if labels.ndim == 1 else np.int16)


@dataclass(eq=False)
class FCM(Clusterer):
    """Fuzzy c-means (Bezdek 1981). See `Clusterer` for the other parameters and the attributes.

    Parameters
    ----------
    fuzzifier : float
        Above 1; larger gives softer memberships.
    init : {"kmeans", "sact"}
        Where the first centres come from when `n_clusters` is given.
    tol, max_iter : float and int, optional
        Iteration ends when no membership changes by more than 0.002, or after 60 updates.
    """

    METHOD = "fcm"
    fuzzifier: float = 2
    init: str = "kmeans"
    tol: float | None = None
    max_iter: int | None = None


@dataclass(eq=False)
class FCoC(Clusterer):
    """Fuzzy co-clustering, in which each cluster weighs the features. See `Clusterer` for the rest.

    Parameters
    ----------
    softness : float
        Larger gives softer memberships.
    smooth : bool
        Average each pixel of an image with its like neighbours.
    temperature, weight_temperature : float, optional
        Tu and Tv, for the scaled sample. Unset, they come from its scatter.
    init, tol, max_iter
        As in `FCM`.
    """

    METHOD = "fcoc"
    softness: float = 1
    smooth: bool = True
    init: str = "kmeans"
    temperature: float | None = None
    weight_temperature: float | None = None
    tol: float | None = None
    max_iter: int | None = None


@dataclass(eq=False)
class IVFCoC(FCoC):
    """Interval-valued `FCoC` (Pham, Ngo and Pedrycz 2016).

    Parameters
    ----------
    interval : (float, float)
        The two fuzzifiers that bound each membership.
    """

    METHOD = "ivfcoc"
    interval: tuple[float, float] = (1.5, 2.5)

    def predict_uncertainty(self, X: Any, *, job: Job = Job()) -> np.ndarray:
        """The widest of each row's or pixel's membership intervals."""
        return np.asarray(self._label(X, job, uncertainty=True).uncertainty)


@dataclass(eq=False)
class MHFCoC(FCoC):
    """`FCoC` from the start that a particle swarm finds (Kennedy and Eberhart 1995). Best for land cover.

    Parameters
    ----------
    fitness : {"coefficient", "objective"}
        The partition coefficient gives MHFCoC, and the objective HFCoC.
    gpu : bool
        Run the swarm on a GPU, if there is one.
    n_particles : int, optional
        Unset, 24.
    """

    METHOD = "mhfcoc"
    fitness: str = "coefficient"
    gpu: bool = False
    n_particles: int | None = None


@dataclass(eq=False)
class FRFCM(FCM):
    """`FCM` that keeps only the telling features (Yang and Nataliani 2018).

    Parameters
    ----------
    n_features : int, optional
        How many to keep. Unset: a fifth of more than 20; of fewer, those with at least half the mean weight.

    Attributes
    ----------
    support_, feature_importances_ : ndarray of shape (features,)
        Which are kept, and their global weights.
    """

    METHOD = "frfcm"
    n_features: int | None = None


@dataclass(eq=False)
class FRFCoC(FCoC):
    """`FCoC` that keeps only the telling features, with the parameter and attributes of `FRFCM`."""

    METHOD = "frfcoc"
    n_features: int | None = None


@dataclass(eq=False)
class SACT(Clusterer):
    """Whether there are clusters and how many, by the silhouette (Rousseeuw 1987) of cuts of a spanning tree.

    Attributes
    ----------
    has_clusters_ : bool
    silhouettes_ : dict
        For each number of clusters that was tried.
    """

    METHOD = "sact"


def load_clusterer(model: Model | str | os.PathLike[str]) -> Clusterer:
    """A fitted clusterer from a `Model`, or from the JSON file that a tool or `Model.save` wrote."""
    model = model if isinstance(model, Model) else Model.load(model)
    kinds = {kind.METHOD: kind for kind in (FCM, FCoC, IVFCoC, MHFCoC, FRFCM, FRFCoC, SACT)}
    clusterer = kinds[model.method](n_clusters=model.count)
    clusterer._adopt(model)
    return clusterer
