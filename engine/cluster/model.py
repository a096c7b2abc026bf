"""A fitted clustering, which labels pixels and rows, and is saved as versioned JSON."""

from __future__ import annotations

import colorsys
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..files.staging import Staging
from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..numerics.planes import Plane, allocate
from ..tiles import Window
from . import kernels, rules
from .iteration import Partition
from .scaling import Scaling
from .smoothing import smooth

FORMAT, VERSION = "anomaly-toolbox-clusters", 2
LARGEST_FILE = 100 << 20
# Data do not fit if more than MOST_OUTSIDE of them leave the fitted range, widened by RANGE_MARGIN, in OUTSIDE_FEATURES
# of their features; or if more than MOST_SHIFT of them would have to change class to give the fitted shares.
MOST_OUTSIDE, RANGE_MARGIN, OUTSIDE_FEATURES, MOST_SHIFT, LEAST_JUDGED = 0.2, 0.05, 0.25, 0.3, 50
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#666666")  # Okabe and Ito


def as_rows(table: Any) -> np.ndarray:
    """Floats of shape (rows, features), with NaN where `table` is masked."""
    rows = np.ma.filled(np.ma.asarray(table, float), np.nan)
    if rows.ndim != 2:
        raise ValueError(f"A table has the shape (rows, features), not {rows.shape}.")
    return rows


class Labelling(NamedTuple):
    """Labels count from 1, and are 0 where there is no data. The others are NaN there, or None if not asked for."""

    labels: Plane
    memberships: Plane | None
    uncertainty: Plane | None
    sizes: np.ndarray


@dataclass(frozen=True)
class Model:
    """A fitted clustering.

    Attributes
    ----------
    features : list of str
        Names of the bands or fields.
    bands : list of int
        Their numbers in the raster, which has `band_count` bands; empty for a table.
    low, high : ndarray
        The 1st and 99th percentile of each feature.
    smoothing : float
        The scatter that `smoothing.smooth` takes; 0 for none.
    means : ndarray of shape (centres, features)
        The centres in raw units, whose shares of the data are `shares`.
    cluster_of : list of int
        The cluster, from 1, of each centre. A merged cluster has several.
    names : list of str
        Of the clusters.
    removed_offset : float or None
        What `stackbands` had taken off the values. A model of format 1 has None, and is for values as stored.
    """

    method: str
    features: list[str]
    bands: list[int]
    band_count: int
    low: np.ndarray
    high: np.ndarray
    scaling: Scaling
    smoothing: float
    partition: Partition
    means: np.ndarray
    shares: np.ndarray
    cluster_of: list[int]
    names: list[str]
    removed_offset: float | None = None

    @property
    def count(self) -> int:
        return len(self.names)

    def legend(self) -> list[tuple[str, str]]:
        """Each cluster's colour and name."""
        hues = (
            colorsys.hsv_to_rgb(index * 0.618 % 1, 0.5 + index % 3 * 0.2, 0.95 - index % 2 * 0.3)
            for index in range(self.count)
        )
        colours = [*COLOURS, *("#" + bytes(round(255 * part) for part in rgb).hex() for rgb in hues)]
        return list(zip(colours, self.names))

    def by_cluster(self, values: np.ndarray) -> np.ndarray:
        """From a row for each centre to their mean for each cluster."""
        return rules.weighted_means(values.T, self._members() * (self.shares + 1e-9))

    def _members(self) -> np.ndarray:
        return rules.one_hot(np.array(self.cluster_of) - 1, self.count)

    def _labels(self, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each sample's label, which is 0 where its `costs` are NaN, and the size of each cluster."""
        labels, sizes = np.empty(costs.shape[1], np.uint8), np.zeros((4, self.count + 1), np.int64)
        centres, least = np.empty((2, costs.shape[1]), np.float32)
        kernels.nearest(np.ascontiguousarray(costs, np.float32), centres, least)
        kernels.tally(centres, least, np.array(self.cluster_of, np.uint8), labels, sizes)
        return labels, sizes.sum(axis=0)[1:]

    def _memberships(self, costs: np.ndarray, valid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each sample's memberships, and the widest of their intervals."""
        with np.errstate(invalid="ignore"):
            merged = [[bound[own].sum(axis=0) for own in self._members() > 0] for bound in self.partition.bounds(costs)]
        bounds = np.where(valid, merged, np.nan)
        return np.mean(bounds, axis=0), np.abs(bounds[0] - bounds[-1]).max(axis=0)

    def label_table(self, table: Any) -> Labelling:
        """Label rows of shape (rows, features). A missing value (NaN) is left out of its row's distances."""
        table = as_rows(table)
        if table.shape[1] != len(self.features):
            raise ValueError(f"The model has {len(self.features)} features, and the rows have {table.shape[1]}.")
        x = self.scaling(table.T)
        known = np.isfinite(x)
        x, weights, centres = np.where(known, x, 0), self.partition.weights, self.partition.centres
        present = weights @ known
        costs = np.maximum(self.partition.costs(x) - (weights * centres**2) @ ~known, 0) / np.maximum(
            present, rules.TINY
        )
        costs[:, present.max(axis=0) == 0] = np.nan
        labels, sizes = self._labels(costs - costs.min(axis=0))  # what is left fits single precision
        memberships, uncertainty = self._memberships(costs, labels > 0)
        return Labelling(labels, memberships, uncertainty, sizes)

    def label_image(
        self, image: Image, *, memberships: bool = False, uncertainty: bool = False, job: Job = Job()
    ) -> Labelling:
        """Label every pixel. Uncertainty is the widest of a pixel's membership intervals."""
        labels = allocate(image.shape, np.uint8)
        shares = allocate((self.count, *image.shape)) if memberships else None
        widest = allocate(image.shape) if uncertainty else None
        return Labelling(labels, shares, widest, self.label_into(image, labels, shares, widest, job))

    def label_into(self, image: Image, labels: Any, shares: Any, widest: Any, job: Job) -> np.ndarray:
        """Fill those of `label_image`'s three planes that are not None, and return the clusters' sizes."""
        image = self._own_bands(image)
        origin = image.origin + self._restored_offset(image)

        def label(window: Window) -> np.ndarray:
            x = self.scaling.in_place(image.floats(window.grown(1) if self.smoothing else window), origin)
            x = smooth(x, self.smoothing) if self.smoothing else x
            costs = self.partition.costs(x.reshape(len(x), -1)).reshape(-1, *x.shape[1:])
            costs = costs[..., : window.shape[1]].reshape(len(costs), -1)
            found, sizes = self._labels(costs)
            soft = () if shares is None and widest is None else self._memberships(costs, found > 0)
            for plane, result in zip((labels, shares, widest), (found, *soft)):
                if plane is not None:
                    plane[window.key] = result.reshape(*result.shape[:-1], *window.shape)
            return sizes

        tiles = job.cached_tiles(image.shape, max(image.bands, len(self.cluster_of)))
        return np.sum(job.collect(label, tiles), axis=0)

    def _restored_offset(self, image: Image) -> float:
        return image.removed_offset if self.removed_offset is None else 0

    def _own_bands(self, image: Image) -> Image:
        """The model's bands of `image`, which may have set other bands aside as constant than the fitted one did."""
        if (by_name := image.named(self.features)) is not None:
            return by_name
        pairs = zip(self.features, image.names)
        renamed = any(a.lower() != b.lower() for a, b in pairs if not (a.startswith("band ") or b.startswith("band ")))
        if renamed or image.bands != len(self.features) or image.dropped_bands:
            text = tr("The model is for the bands {wanted}, and these are {names}.")
            raise ToolError(text.format(wanted=", ".join(self.features)[:200], names=", ".join(image.names)[:200]))
        return image

    def check_image(self, image: Image) -> None:
        """Refuse an image whose bands have other names or units."""
        self.check_units(self._sample_of(image))

    def _sample_of(self, image: Image) -> np.ndarray:
        image = self._own_bands(image)
        return image.sample[:, ::8].astype(float) + self._restored_offset(image)

    def check_units(self, sample: np.ndarray) -> None:
        """Refuse values, of shape (features, samples), that are plainly in other units than the model's."""
        odd = []
        for name, values, low, high, gain in zip(self.features, sample, self.low, self.high, self.scaling.gain):
            values = values[np.isfinite(values)]
            if gain and high > low and len(values):
                least, most = np.percentile(values, [1, 99])
                ratio = max(abs(least), abs(most)) / max(abs(low), abs(high))
                far = least > high + 3 * (high - low) or most < low - 3 * (high - low)
                if far or ratio > 10 or (0 < ratio < 0.02 and len(values) >= 30):
                    odd.append({"name": name, "least": least, "most": most, "low": low, "high": high})
        if len(odd) > (len(self.features) // 2 if self.bands else 0):
            raise ToolError(
                tr(
                    "The values are in other units than the model's: {name} runs from {least:.4g} to {most:.4g}, "
                    "and in the model from {low:.4g} to {high:.4g}.",
                    **odd[0],
                )
            )

    def misfit(self, sample: np.ndarray, sizes: np.ndarray) -> str:
        """Why data, by a `sample` of shape (features, samples) and its clusters' `sizes`, seem not to fit; or empty."""
        if sizes.sum() < LEAST_JUDGED:
            return ""
        margin = RANGE_MARGIN * (self.high - self.low)
        beyond = (sample < (self.low - margin)[:, None]) | (sample > (self.high + margin)[:, None])
        outside = np.mean(beyond[self.scaling.gain != 0].mean(axis=0) >= OUTSIDE_FEATURES)
        before, now = self._members() @ self.shares, sizes / sizes.sum()
        changed, reasons = int(np.argmax(now - before)), []
        if outside > MOST_OUTSIDE:
            reasons.append(tr("{share:.0%} of the values lie outside the range that it was fitted on.", share=outside))
        if np.abs(now - before).sum() / 2 > MOST_SHIFT:
            text = tr("The class {name} has {now:.0%} of the data here, and had {before:.0%} where it was fitted.")
            reasons.append(text.format(name=self.names[changed], now=now[changed], before=before[changed]))
        doubt = tr("The model may not fit these data: the season, the light or the sensor may differ.")
        return " ".join([doubt, *reasons]) if reasons else ""

    def image_misfit(self, image: Image, sizes: np.ndarray) -> str:
        return self.misfit(self._sample_of(image), sizes)

    def named(self, names: Mapping[int, str]) -> Model:
        """Name clusters by their numbers. Those of one name merge."""
        groups = [[number for number, own in names.items() if own == name] for name in set(names.values())]
        return self.edited(groups, names)

    def edited(self, merge: Sequence[Sequence[int]] = (), names: Mapping[int, str] | None = None) -> Model:
        """Name and merge clusters, both by their present numbers. They are then numbered without gaps."""
        names = names or {}
        target = list(range(self.count + 1))
        for number in (*names, *(number for group in merge for number in group)):
            if not 1 <= number <= self.count:
                raise ToolError(
                    tr("There is no cluster {number}; the model has {count}.", number=number, count=self.count)
                )
        for group in merge:
            joined = {target[number] for number in group}
            target = [min(joined) if old in joined else old for old in target]
        kept = sorted(set(target[1:]))
        given = {target[number]: name for number, name in names.items()}
        own = {target[old]: name for old, name in reversed(list(enumerate(self.names, 1))) if name != str(old)}
        renamed = [given.get(old) or own.get(old) or str(new) for new, old in enumerate(kept, 1)]
        return replace(self, cluster_of=[kept.index(target[old]) + 1 for old in self.cluster_of], names=renamed)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the JSON file that `applyclusters` reads."""
        with Staging() as staging:
            staging.path(path).write_text(self.to_json(), encoding="utf-8")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Model:
        """Read a model that any release has saved."""
        with open(path, "rb") as file:
            return cls.from_json(file.read(LARGEST_FILE))

    def to_json(self) -> str:
        document: dict[str, Any] = {"format": FORMAT, "version": VERSION, **asdict(self)}
        del document["partition"]["iterations"]
        return json.dumps(document, default=lambda array: array.tolist(), ensure_ascii=False, indent=1)

    @classmethod
    def from_json(cls, text: str | bytes) -> Model:
        try:
            saved = json.loads(text)
            if saved.pop("format") != FORMAT:
                raise ValueError(FORMAT)
            version = saved.pop("version")
            model = cls._from_document(saved) if version in (1, VERSION) else None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ToolError(
                tr("This is not a cluster model, or it is damaged ({cause}).", cause=repr(error)[:100])
            ) from error
        if model is None:
            raise ToolError(
                tr("The model has format version {version}. Update the plugin to open it.", version=version)
            )
        return model

    @classmethod
    def _from_document(cls, saved: dict[str, Any]) -> Model:
        """Format 2 adds `removed_offset`."""
        each, grid = (len(saved["features"]),), (len(saved["cluster_of"]), len(saved["features"]))

        def arrays(part: dict[str, Any], **shapes: tuple[int, ...]) -> dict[str, Any]:
            return {
                **part,
                **{name: np.asarray_chkfinite(part[name], float).reshape(shape) for name, shape in shapes.items()},
            }

        saved["scaling"] = Scaling(**arrays(saved["scaling"], zero=each, offset=each, gain=each))
        saved["partition"]["fuzzifiers"] = tuple(map(float, saved["partition"]["fuzzifiers"]))
        saved["partition"] = Partition(**arrays(saved["partition"], centres=grid, weights=grid))
        model = cls(**arrays(saved, low=each, high=each, means=grid, shares=grid[:1]))
        if set(model.cluster_of) != set(range(1, model.count + 1)) or not 0 < model.count < 256:
            raise ValueError("cluster_of")
        return model
