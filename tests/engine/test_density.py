from unittest import mock

import naive
import numpy as np
import pytest
from density_forms import FORMS, pixels
from hypothesis import given
from hypothesis import strategies as st

from anomaly_toolbox.engine.density import KERNELS, cubes, estimate, grouping, kde, lattice, leaves, tree
from anomaly_toolbox.engine.detect.ikde import blurred, ikde, keypoint_windows
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.messages import ToolError
from dev import scenes


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("form", FORMS)
def test_every_path_equals_the_definition(form, kernel):
    *kind, bandwidth = FORMS[form]
    values = pixels(*kind)
    found = kde(Image.from_array(values), kernel=kernel, bandwidth=bandwidth)
    np.testing.assert_allclose(found, naive.kde(values, kernel, bandwidth), atol=3e-4)


@given(
    st.integers(1, 5),
    st.integers(0, 99),
    st.sampled_from([0.4, 2, 7, 9.5, 700]),
    st.sampled_from([np.int16, np.uint8, np.int32]),
)
def test_hypercube_is_exact_at_any_bandwidth_and_at_the_ends_of_the_type(bands, seed, bandwidth, dtype):
    values = np.random.default_rng(seed).integers(0, 6, (17, 18, bands)).astype(dtype)
    values[0, :2] = [[np.iinfo(dtype).min], [np.iinfo(dtype).max]]
    np.testing.assert_allclose(
        kde(Image.from_array(values), bandwidth=bandwidth), naive.kde(values, "hypercube", bandwidth), atol=1e-4
    )


@given(st.integers(1, 3), st.integers(0, 99), st.floats(0.01, 3), st.sampled_from([1, 3]))
def test_cube_counts_equal_a_direct_count_despite_ties_chunks_and_threads(bands, seed, reach, threads):
    random = np.random.default_rng(seed)
    rows = np.maximum(random.normal(size=(2100, bands)).round(seed % 3 + 1), -0.3).astype(np.float32)
    weights, needed = random.integers(1, 9, 2100, np.int32), random.random(2100) < 0.2
    with mock.patch.multiple(cubes, CHUNK=50, SORTED=1024):
        found = cubes.cube_counts(rows, weights, needed, reach, Job(threads=threads))
    assert (found == (np.abs(rows[needed, None].astype(float) - rows) <= reach).all(axis=2) @ weights).all()


@pytest.mark.parametrize("kernel", ["hypercube", "quartic", "gaussian"])
@pytest.mark.parametrize("bandwidth", [3, 40])
def test_meeting_each_pair_of_leaves_once_changes_nothing(kernel, bandwidth, monkeypatch):
    image = Image.from_array(scenes.cube((90, 90), 4, dtype=np.uint8)[0])
    once = kde(image, kernel=kernel, bandwidth=bandwidth)
    monkeypatch.setattr(leaves, "MIRROR_BYTES", 0)
    np.testing.assert_allclose(once, kde(image, kernel=kernel, bandwidth=bandwidth), atol=1e-5)


@pytest.mark.parametrize("kernel", KERNELS)
def test_automatic_bandwidth_finds_an_odd_spectrum_without_ties(kernel):
    cube = scenes.cube(bands=60)[0]
    cube[50, 40] = cube[50, 40, ::-1] // 2
    scores = kde(Image.from_array(cube), kernel=kernel)
    assert np.sum(scores >= scores[50, 40]) == 1


def test_a_reference_sample_approximates_the_density():
    image = Image.from_array(scenes.cube(bands=6)[0])
    assert np.median(np.abs(kde(image, bandwidth=900, references=3000) - kde(image, bandwidth=900))) < 0.1


@pytest.mark.parametrize("module, limit", [(estimate, "MOST_BYTES"), (leaves, "LONGEST_SECONDS")])
def test_an_exact_sum_past_a_limit_is_refused_with_the_way_out(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(ToolError, match="reference sample"):
        kde(Image.from_array(scenes.cube(bands=6)[0]), bandwidth=900)


@pytest.mark.parametrize("dtype, bandwidth", [(np.uint8, 10), (np.float32, 10.5)])
def test_ikde_is_the_density_of_the_blurred_image_in_windows(scene, dtype, bandwidth):
    image = Image.from_array(scene.astype(dtype))
    scores, searched = ikde(image, bandwidth=bandwidth, window=9), keypoint_windows(image, 9, Job())
    np.testing.assert_allclose(
        scores[searched], kde(blurred(image, 1, Job()), bandwidth=bandwidth)[searched], atol=1e-5
    )
    assert searched[70, 90] and 0 < searched.mean() < 0.9
    assert (scores[~searched] == scores.min()).all()


def test_ikde_scores_a_spot_that_sift_misses():
    flat = np.random.default_rng(0).normal(100, 1, (200, 200, 3))
    flat[100:110, 100:110] = (180, 20, 100)
    scores = ikde(Image.from_array(flat.astype(np.uint8)))
    assert scores[105, 105] > np.median(scores) + 3


@given(st.integers(0, 99), st.integers(1, 3000), st.sampled_from([1, 2, 5]))
def test_grouping_equals_numpys_in_order_of_appearance(seed, count, threads):
    rows = np.random.default_rng(seed).integers(0, 9, (count, 1 + seed % 4), np.uint16)
    with mock.patch.object(grouping, "CHUNK", 200):
        groups = grouping.group(rows, Job(threads=threads))
    _, firsts, counts = np.unique(rows, axis=0, return_index=True, return_counts=True)
    np.testing.assert_array_equal(groups.values, rows[np.sort(firsts)])
    np.testing.assert_array_equal(groups.counts, counts[np.argsort(firsts)])
    np.testing.assert_array_equal(groups.values[groups.places], rows)


@given(st.integers(0, 99), st.integers(1, 3000), st.sampled_from([2, 1000]))
def test_leaves_hold_every_row_once_and_one_band_in_order(seed, count, levels):
    random = np.random.default_rng(seed)
    rows = np.c_[np.zeros(count), random.integers(0, levels, count)].astype(np.float32)
    weights = random.integers(1, 9, count, np.int32)
    found = tree.build_leaves(rows, weights, Job())
    np.testing.assert_array_equal(found.in_row_order(found.values[:, 1]), rows[:, 1])
    np.testing.assert_array_equal(found.in_row_order(found.weights), weights)
    np.testing.assert_array_equal([found.low, found.high], [found.values.min(axis=2), found.values.max(axis=2)])
    assert found.weights.sum() == weights.sum() and (found.high[:-1, 1] <= found.low[1:, 1]).all()


def test_the_threads_histograms_add_up():
    cells = np.random.default_rng(0).integers(-1, 4000, (1500, 1000), np.int32)
    counts, used = lattice.Lattice([16, 16, 16])._histogram(cells, Job(threads=3))
    np.testing.assert_array_equal(counts.ravel(), np.bincount(cells[cells >= 0], minlength=4096))
    np.testing.assert_array_equal(used, counts.any(axis=2))
