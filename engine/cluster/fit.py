"""Fitting any of the methods to an image or a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import device
from ..image import Image
from ..job import CACHED_VALUES, Job
from ..messages import ToolError, tr
from ..numerics.sampling import subsample
from . import rules
from .iteration import Partition, Schedule, iterate
from .kmeans import kmeans, refine
from .model import Model, as_rows
from .reduction import reduce_features
from .sact import Tendency, assess
from .scaling import Scaling
from .settings import Settings
from .smoothing import STEPS, smooth_samples
from .swarm import polish, swarm_start

LEAST_SCATTER = 1e-5  # of data whose variance is 1


@dataclass
class Fit:
    """A model, with the scaled sample that it was fitted on and what was learnt on the way."""

    model: Model
    sample: np.ndarray
    tendency: Tendency | None
    relevance: np.ndarray | None  # the feature-reducing methods' global weights


def _sample_size(features: int, settings: Settings) -> int:
    return max(8000 if features <= 32 else 4000, 200 * settings.clusters)


def fit_image(
    image: Image,
    settings: Settings = Settings(),
    *,
    bands: Sequence[int] = (),
    band_count: int = 0,
    gpu: bool = False,
    job: Job = Job(),
) -> Fit:
    """Fit a model on a seeded sample of an image's pixels.

    Parameters
    ----------
    image : Image
    settings : Settings
    bands, band_count : sequence of int, int
        The file's number of each of the image's bands, and how many the file has. `applyclusters` reads them.
    gpu : bool
        Run MHFCoC's swarm on a GPU, if there is one.

    Returns
    -------
    Fit
    """
    rows, columns = image.draw(_sample_size(image.bands, settings), settings.seed)
    raw = image.at(rows, columns, job).astype(float)
    square_root = settings.traits.square_root
    scaling = Scaling.fit(raw, settings.scaling, raster=True, square_root=square_root and settings.clusters > 0)
    x = scaling(raw).astype(np.float32)
    random, smoothing, pairs = np.random.default_rng(settings.seed), 0.0, None

    def neighbours(steps: np.ndarray, part: slice = slice(None)) -> np.ndarray:
        """The scaled neighbours at some `steps` from a `part` of the sample, of shape (bands, steps, samples)."""
        values = image.floats_at((rows[part] + steps[:, :1]).ravel(), (columns[part] + steps[:, 1:]).ravel())
        return scaling.in_place(values, image.origin).reshape(image.bands, len(steps), -1)

    if not settings.clusters or settings.traits.tendency_only:
        right = neighbours(np.array([(0, 1)]))[:, 0]
        pairs = x[:, ~np.isnan(right[0])], right[:, ~np.isnan(right[0])]
    start, tendency = _start(x, settings, settings.most_clusters or 12, random, pairs, job.part(0, 0.4))
    if square_root and not settings.clusters:  # only now, since SACT counts too many under a root
        members = rules.one_hot(refine(x, start, 0).labels, len(start))
        scaling = Scaling.fit(raw, settings.scaling, raster=True, square_root=True)
        x = scaling(raw).astype(np.float32)
        start = rules.weighted_means(x, members)
    if settings.traits.co_clustering and settings.smooth:
        smoothing = max(refine(x, start, 0).mse, LEAST_SCATTER)
        size = 1 + CACHED_VALUES // (len(STEPS) * image.bands)
        parts = [slice(start, start + size) for start in range(0, len(rows), size)]
        x = np.hstack(job.silent().collect(lambda part: smooth_samples(neighbours(STEPS, part), smoothing), parts))
    fit = _fit(raw, x, scaling, image.names, start, tendency, settings, random, gpu, job.part(0.4, 1))
    numbers = list(bands) or [plane + 1 for plane in image.planes]
    fit.model = replace(
        fit.model,
        bands=numbers,
        band_count=band_count or max(numbers),
        smoothing=smoothing,
        removed_offset=image.removed_offset,
    )
    return fit


def fit_table(
    table: Any, settings: Settings = Settings(), *, names: Sequence[str] = (), gpu: bool = False, job: Job = Job()
) -> Fit:
    """Fit a model on a seeded sample of a table's rows.

    Parameters
    ----------
    table : array_like of shape (rows, features)
        Rows with a missing value (NaN) take no part, unless they are most: then it counts as the field's mean.
    settings : Settings
    names : sequence of str
        Of the features.
    gpu : bool
        Run MHFCoC's swarm on a GPU, if there is one.

    Returns
    -------
    Fit
    """
    table = as_rows(table)
    known = np.isfinite(table)
    used = known.any(axis=0)
    complete = np.flatnonzero(known[:, used].all(axis=1))
    rows = complete if len(complete) >= max(len(table) / 2, settings.clusters) else np.flatnonzero(known.any(axis=1))
    if len(rows) < 2 or not used.any():
        raise ToolError(tr("Clustering needs at least two rows with numbers."))
    random, size = np.random.default_rng(settings.seed), 3 * _sample_size(table.shape[1], settings)
    rows = np.sort(random.choice(rows, size, replace=False)) if len(rows) > size else rows
    means = np.where(known, table, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    raw = np.ascontiguousarray(np.where(known[rows], table[rows], means).T)
    scaling = Scaling.fit(raw, settings.scaling, raster=False)
    x = scaling(raw).astype(np.float32)
    start, tendency = _start(x, settings, settings.most_clusters or 60, random, None, job.part(0, 0.5))
    names = list(names) or [str(number + 1) for number in range(len(raw))]
    return _fit(raw, x, scaling, names, start, tendency, settings, random, gpu, job.part(0.5, 1))


def _start(
    x: np.ndarray, settings: Settings, most: int, random: np.random.Generator, pairs: Any, job: Job
) -> tuple[np.ndarray, Tendency | None]:
    count = settings.clusters
    distinct = len(np.unique(x.sum(axis=0)))  # or more
    distinct = distinct if distinct >= max(count, 2) else np.unique(x, axis=1).shape[1]
    if distinct < max(count, 2):
        raise ToolError(
            tr(
                "{count} clusters cannot be made from {distinct} distinct samples.",
                count=max(count, 2),
                distinct=distinct,
            )
        )
    if count == 1 or (count and settings.start != "sact" and not settings.traits.tendency_only):
        return kmeans(x, count, random, job), None
    tendency = assess(x, max(most, count), random, job, pairs)
    if not tendency.clustered:
        job.on_note(tr("There are no clusters: the data part no better than uniform noise does."))
        if settings.traits.tendency_only and not count:
            return x.mean(axis=1)[None], tendency
    count = count or tendency.best
    return tendency.centres[count] if count in tendency.centres else kmeans(x, count, random, job.silent()), tendency


def _fit(
    raw: np.ndarray,
    scaled: np.ndarray,
    scaling: Scaling,
    names: list[str],
    start: np.ndarray,
    tendency: Tendency | None,
    settings: Settings,
    random: np.random.Generator,
    gpu: bool,
    job: Job,
) -> Fit:
    used, method = scaling.gain != 0, settings.traits
    x, relevance = scaled if used.all() else scaled[used], None
    centres, _, within_cluster_mse = refine(x, start[:, used], 0 if method.tendency_only else 10)
    partition = Partition(centres, np.full(centres.shape, 1 / len(x)), fuzzifiers=(settings.fuzzifier,))
    schedule = Schedule(settings.tolerance, settings.max_iterations, settings.weight_temperature)
    if method.co_clustering:
        automatic = settings.softness * rules.MEMBERSHIP_TEMPERATURE * max(within_cluster_mse, LEAST_SCATTER)
        temperature = settings.temperature or automatic
        partition = replace(
            partition, temperature=temperature, fuzzifiers=settings.interval if method.interval_valued else (2,)
        )
    if method.swarm:
        cupy = device.request(gpu, job)
        best = swarm_start(
            x, centres, temperature, settings.fitness, random, cupy or np, job.part(0, 0.9), settings.particles
        )
        device.report(cupy, job)
        partition, job = replace(partition, centres=best), job.part(0.9, 1)
    if method.reduces_features:
        relevance = np.zeros(len(used))
        partition, relevance[used] = reduce_features(x, partition, settings.keep, job, schedule)
    elif method.swarm and settings.fitness == "coefficient":
        partition = polish(x, partition, job, schedule)
    elif not method.tendency_only:
        partition = iterate(x, partition, job, schedule)
    members = rules.one_hot(rules.nearest(partition.costs(x)), len(centres), bool)
    order = np.argsort(-members.sum(axis=1), kind="stable")[: members.any(axis=1).sum()]
    if len(order) < len(centres):
        job.on_note(
            tr(
                "Only {found} of {count} clusters are distinct; the others fell together with them.",
                found=len(order),
                count=len(centres),
            )
        )
    full_width = np.zeros((2, len(order), len(used)))
    full_width[:, :, used] = partition.centres[order], partition.weights[order]
    feature_groups = np.array_split(subsample(raw, 2000), min(job.threads, 1 + len(raw) // 50))
    low, high = np.hstack(
        job.silent().collect(lambda features: np.percentile(features, [1, 99], axis=1), feature_groups)
    )
    model = Model(
        method=settings.method,
        features=names,
        bands=[],
        band_count=0,
        low=low,
        high=high,
        scaling=scaling,
        smoothing=0,
        partition=replace(partition, centres=full_width[0], weights=full_width[1]),
        means=np.array([raw.compress(own, axis=1).mean(axis=1) for own in members[order]]),
        shares=members[order].mean(axis=1),
        cluster_of=list(range(1, len(order) + 1)),
        names=[str(number + 1) for number in range(len(order))],
    )
    return Fit(model, scaled, tendency, relevance)
