import json
from functools import partial

import naive
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import FIXTURES, agreement
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn import metrics
from sklearn.cluster import KMeans

from anomaly_toolbox.engine.cluster import (
    METHODS,
    Model,
    Settings,
    fit_image,
    fit_table,
    kmeans,
    rules,
    sact,
    smoothing,
    validity,
)
from anomaly_toolbox.engine.cluster.intervals import interval_centres
from anomaly_toolbox.engine.cluster.iteration import Partition, Schedule, iterate
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.messages import ToolError
from dev import scenes


def blobs(clusters=5, features=12, size=60, seed=0):
    random = np.random.default_rng(seed)
    classes = np.repeat(np.arange(clusters), size)
    return random.uniform(0, 30, (clusters, features))[classes] + random.normal(size=(len(classes), features)), classes


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_planted_clusters_and_their_count_repeatably(method):
    table, classes = blobs(7, 30)
    first, second = (fit_table(table, Settings(method, seed=3)).model for _ in range(2))
    assert first.count == 7 and agreement(first.label_table(table).labels, classes) == 1
    assert first.to_json() == second.to_json()


@pytest.mark.parametrize(
    "options", [{"start": "sact"}, {"fitness": "objective"}, {"scaling": "unit"}, {"scaling": "root"}]
)
def test_options_keep_planted_clusters(options):
    table, classes = blobs()
    assert agreement(fit_table(table, Settings("mhfcoc", 5, **options)).model.label_table(table).labels, classes) == 1


@given(st.integers(1, 9), st.integers(1, 7), st.integers(1, 100))
def test_the_compiled_rules_equal_their_definitions(features, clusters, count):
    random = np.random.default_rng(count)
    x, (centres, weights) = random.normal(size=(features, count)), random.random((2, clusters, features))
    squared = np.square(x - centres[:, :, None])
    costs = np.einsum("cj,cji->ci", weights, squared)
    shares = softmax(-costs / 0.3, axis=0)
    for kind in (partial(np.array, dtype=np.float32), np.array):
        np.testing.assert_allclose(rules.distances(kind(x), centres, weights), costs, atol=1e-5)
        np.testing.assert_allclose(rules.soft_memberships(kind(costs), 0.3), shares, atol=1e-5)
        np.testing.assert_array_equal(rules.nearest(kind(costs)), costs.argmin(axis=0))
        moments = rules.Moments.of(kind(x), shares)
        np.testing.assert_allclose(moments.first, shares @ x.T, atol=1e-4)
        np.testing.assert_allclose(moments.scatter(centres), np.einsum("ci,cji->cj", shares, squared), atol=1e-4)


@given(st.integers(0, 99))
def test_k_means_equals_its_definition_and_scikit_learns(seed):
    random = np.random.default_rng(seed)
    table = np.float32(random.normal(size=(150, 5)))
    draws = kmeans.Draws.of(random, 150, 4)
    chosen = [draws.first]
    for shares in draws.candidates:
        nearest = cdist(table[chosen], table, "sqeuclidean").min(axis=0)
        candidates = np.searchsorted(nearest.cumsum(), shares * nearest.sum())
        chosen.append(candidates[np.minimum(cdist(table[candidates], table, "sqeuclidean"), nearest).sum(1).argmin()])
    np.testing.assert_array_equal(kmeans.initial_centres(table.T, draws), table[chosen])
    ours, theirs = kmeans.refine(table.T, table[chosen], 99), KMeans(4, init=table[chosen], tol=0).fit(table)
    np.testing.assert_allclose(ours.centres, theirs.cluster_centers_, atol=1e-5)
    assert (ours.labels == theirs.labels_).all() and ours.mse == pytest.approx(theirs.inertia_ / table.size, rel=1e-4)


def test_an_empty_cluster_takes_the_farthest_sample():
    assert kmeans.refine(np.float32([[0, 1, 2, 9]]), np.array([[1], [-50]]), 5).centres.tolist() == [[1], [9]]


@pytest.mark.parametrize("shape", [(2000, 2), (300, 2), (1000, 8)])
def test_uniform_noise_has_no_clusters(shape):
    fit = fit_table(np.random.default_rng(1).random(shape), Settings("sact"))
    assert not fit.tendency.clustered and fit.model.count == 1


@given(st.integers(0, 99))
def test_the_objective_never_rises_at_fixed_temperatures(seed):
    x = blobs(3, 4, 30, seed)[0].T / 10
    partition, values = Partition(x.T[:3], np.full((3, 4), 0.25), temperature=0.2), []
    for _ in range(8):
        partition = iterate(x, partition, Job(), Schedule(iterations=1, weight_temperature=5))
        squared, v = np.square(x.T[None] - partition.centres[:, None]), partition.weights
        u = partition.bounds(partition.costs(x))[0]
        values.append(np.einsum("ci,cj,cij", u, v, squared) + 0.2 * np.sum(u * np.log(u)) + 5 * np.sum(v * np.log(v)))
    assert np.diff(values).max() < 1e-9


def test_fcm_equals_scikit_fuzzys():
    from skfuzzy.cluster import cmeans

    table = blobs(3, 2, 100, seed=4)[0] + np.random.default_rng(0).normal(0, 2, (300, 2))
    model = fit_table(table, Settings("fcm", 3, scaling="none")).model
    memberships = model.label_table(table).memberships
    np.testing.assert_allclose(memberships, cmeans(table.T, 3, 2, 1e-8, 500, init=memberships)[1], atol=0.01)


@given(st.integers(0, 999))
def test_karnik_mendel_finds_the_extreme_means(seed):
    values, (lower, upper) = (
        np.random.default_rng(seed).integers(0, 5, (1, 8)) * 1.0,
        np.sort(np.random.default_rng(seed).random((2, 1, 8)), 0),
    )
    assert np.ravel(
        interval_centres(values, rules.Moments.of(values, (lower + upper) / 2), upper - lower)
    ) == pytest.approx(naive.interval_centre(values[0], lower[0], upper[0]), abs=1e-3)


def test_the_spanning_tree_is_minimal():
    x = np.random.default_rng(0).normal(size=(3, 80))
    apart = validity.pair_distances(x)
    core = sact._nth_smallest(apart, 5)
    np.testing.assert_array_equal(core, np.sort(apart, axis=0)[5])
    reach = np.maximum(cdist(x.T, x.T), np.maximum.outer(core, core))
    assert sact._spanning_tree(apart, core)[2][1:].sum() == pytest.approx(minimum_spanning_tree(reach).sum(), rel=1e-5)


def test_smoothing_weighs_neighbours_by_likeness():
    block = np.random.default_rng(0).normal(size=(2, 3, 3)).astype(np.float32)
    block[:, 0, 0] = np.nan
    weights = np.nan_to_num(
        np.outer([0.4, 1, 0.4], [0.4, 1, 0.4])
        * np.exp(-np.square(block - block[:, 1:2, 1:2]).mean(axis=0) / (2 * smoothing.RANGE_VARIANCE * 0.3))
    )
    expected = np.nansum(block * weights, axis=(1, 2)) / weights.sum()
    assert smoothing.smooth(block, 0.3)[:, 0, 0] == pytest.approx(expected, abs=1e-5)
    assert smoothing.smooth_samples(block.reshape(2, 9, 1), 0.3).ravel() == pytest.approx(expected, abs=1e-5)


def test_classes_that_change_from_pixel_to_pixel_survive_smoothing():
    table, classes = blobs(4, 5, 900)
    order = np.random.default_rng(0).permutation(3600)
    image = Image.from_array(table[order].reshape(60, 60, 5) + 20)
    assert agreement(fit_image(image, Settings("fcoc")).model.label_image(image).labels, classes[order]) > 0.99


@pytest.mark.parametrize("method", ["frfcm", "frfcoc"])
def test_reduction_drops_noise_and_keeps_a_fifth_of_many_bands(method):
    table, classes = blobs(4, 5)
    table = np.hstack([table, np.random.default_rng(0).random((len(table), 20))])
    fit = fit_table(table, Settings(method, 4))
    assert (
        np.flatnonzero(fit.relevance).tolist() == [0, 1, 2, 3, 4]
        and agreement(fit.model.label_table(table).labels, classes) == 1
    )
    kept = np.flatnonzero(fit_image(Image.from_array(scenes.cube(bands=100)[0]), Settings(method, 4)).relevance)
    assert len(kept) == 20 and np.ptp(kept) > 40


def test_missing_values_are_left_out_of_distances():
    table, classes = blobs()
    table[np.random.default_rng(0).random(table.shape) < 0.15] = np.nan
    table[7] = np.nan
    labels = fit_table(table, Settings("fcoc", 5)).model.label_table(table).labels
    assert labels[7] == 0 and agreement(np.delete(labels, 7), np.delete(classes, 7)) == 1


def test_more_clusters_than_distinct_samples_is_an_error():
    with pytest.raises(ToolError, match="4 clusters cannot be made from 3"):
        fit_table([[0], [1], [5]] * 9, Settings("fcm", 4))
    for method in METHODS:
        assert fit_table([[0], [1], [5]] * 9, Settings(method, 3)).model.count == 3


def test_validity_equals_scikit_learn_and_the_definitions():
    table, classes = blobs(4, 3, 40)
    labels = np.where(np.arange(160) % 9, classes, 2)
    u = rules.softmin(np.random.default_rng(0).random((4, 160)), 0.3, 0)
    found = {**validity.internal_indices(table.T, labels, u), **validity.external_indices(labels + 5, classes)}
    fitted, apart = np.array([table[labels == label].mean(axis=0) for label in labels]), cdist(table, table)
    same, centres = labels == labels[:, None], u**2 @ table / (u**2).sum(axis=1, keepdims=True)
    quality = [
        4 * np.cov(a, b)[0, 1] * a.mean() * b.mean() / (a.var(ddof=1) + b.var(ddof=1)) / (a.mean() ** 2 + b.mean() ** 2)
        for a, b in zip(table.T, fitted.T)
    ]
    assert found == pytest.approx(
        {
            "PC": np.sum(u**2) / 160,
            "PE": -np.sum(u * np.log(u)) / 160,
            "MSE": metrics.mean_squared_error(table, fitted),
            "IQI": np.mean(quality),
            "DUNN": apart[~same].min() / apart[same].max(),
            "DAVIES_BOULDIN": metrics.davies_bouldin_score(table, labels),
            "XIE_BENI": np.sum(u**2 * cdist(centres, table) ** 2)
            / 160
            / np.sort(cdist(centres, centres))[:, 1].min() ** 2,
            "SILHOUETTE": metrics.silhouette_score(table, labels),
            "PRECISION": metrics.precision_score(classes, labels, average="macro"),
            "RECALL": metrics.recall_score(classes, labels, average="macro"),
            "ARI": agreement(classes, labels),
        },
        rel=2e-3,
    )


@pytest.mark.parametrize(
    "change, message",
    [
        ({"version": 3}, "Update"),
        ({"low": [1]}, "damaged"),
        ({"cluster_of": [1, 2, 3, 9]}, "damaged"),
        ({"format": "x"}, "not a cluster model"),
    ],
)
def test_a_damaged_or_newer_model_is_named(change, message):
    with pytest.raises(ToolError, match=message):
        Model.from_json(json.dumps({**json.loads((FIXTURES / "clusters-1.json").read_text()), **change}))


@given(st.integers(0, 99))
def test_the_compiled_steps_of_co_clustering_equal_the_array_formulas(seed):
    x = blobs(3, 5, 25, seed)[0].T / 10
    starts = x.T[np.random.default_rng(seed).choice(75, (2, 3), replace=False)]
    compiled, formula = (rules.co_cluster(np.array(x, kind, order="C"), starts, 0.3, 3) for kind in ("f4", "f8"))
    for ours, theirs in zip(compiled, formula):
        np.testing.assert_allclose(ours, theirs, atol=2e-3)
