import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import anomaly_toolbox as at
from anomaly_toolbox.engine.cluster.accuracy import hectares
from anomaly_toolbox.engine.raster import Grid
from anomaly_toolbox.engine.reports.charts import Axis, Line, chart
from anomaly_toolbox.engine.reports.ticks import round_ticks, tick_labels
from dev import scenes


@given(st.integers(0, 99))
def test_accuracy_equals_scikit_learns(seed):
    random = np.random.default_rng(seed)
    truth = random.choice(["forest", "town", "water"], 200)
    mapped = np.where(random.random(200) < 0.6, truth, random.choice(["forest", "town", "water", "cloud"], 200))
    found = at.cluster_validity(random.normal(size=(200, 2)), mapped, truth=truth)
    accuracy, classes = found.accuracy, found.accuracy.classes
    assert accuracy.matrix.T.tolist() == metrics.confusion_matrix(truth, mapped, labels=classes).tolist()
    assert [found["OVERALL_ACCURACY"], found["KAPPA"]] == pytest.approx(
        [np.mean(truth == mapped), metrics.cohen_kappa_score(truth, mapped)]
    )
    expected = metrics.precision_recall_fscore_support(truth, mapped, labels=classes[:3])[:3]
    np.testing.assert_allclose([accuracy.users[:3], accuracy.producers[:3], accuracy.f1[:3]], expected)


def test_unnamed_clusters_take_the_class_that_they_meet_most():
    values, labels, truth = np.arange(12.0).reshape(6, 2), [1, 1, 2, 2, 3, 3], [2, 2, 1, 1, 1, 1]
    assert [
        at.cluster_validity(values, labels, truth=truth, same_codes=same)["OVERALL_ACCURACY"] for same in (False, True)
    ] == [1, 0]


@pytest.mark.parametrize(
    "epsg, transform, shape, expected",
    [
        (4326, (-180, 1, 0, 90, 0, -1), (180, 360), 510_065_622e2),  # the ellipsoid
        (32633, (500_000, 10, 0, 4e6, 0, -10), (100, 100), 100 / 0.9996**2),
        (3857, (0, 10, 0, 8_400_238, 0, -10), (100, 100), 25.085),  # at 60 degrees north
    ],
)
def test_areas_are_true_in_any_crs(epsg, transform, shape, expected):
    grid = Grid(shape, transform, scenes.crs(epsg).ExportToWkt())
    assert hectares(lambda window: np.ones(window.shape), grid) == {1: pytest.approx(expected, rel=1e-3)}


def test_a_model_warns_of_a_scene_that_it_does_not_fit(recwarn):
    cube = scenes.cube(bands=6)[0]
    clusterer = at.FCoC(n_clusters=4).fit(cube)
    clusterer.predict(cube[::-1] + 20)
    assert not [each for each in recwarn if "may not fit" in str(each.message)]
    with pytest.warns(UserWarning, match="may not fit.*outside the range"):
        clusterer.predict(cube // 2 + 6000)


@pytest.mark.parametrize("kind", [at.FCM, at.FCoC, at.IVFCoC, at.FRFCoC])
def test_a_researcher_sets_the_tolerance_and_the_limit(kind):
    rows = np.random.default_rng(0).normal(size=(300, 4))
    counts = [
        kind(n_clusters=3, **options).fit(rows).n_iter_
        for options in ({"tol": 0, "max_iter": 5}, {"tol": 1}, {"tol": 0})
    ]
    assert counts[0] == 5 and counts[1] < counts[2] > 5


def test_a_researcher_sets_the_temperatures_and_the_swarm():
    rows = np.random.default_rng(0).normal(size=(300, 4))
    fitted = at.MHFCoC(n_clusters=3, temperature=0.25, weight_temperature=1e9, n_particles=1).fit(rows)
    assert fitted.model_.partition.temperature == 0.25
    np.testing.assert_allclose(fitted.feature_weights_, 0.25, atol=1e-4)


@given(st.floats(-1e6, 1e6), st.floats(1e-6, 1e6))
def test_ticks_are_round_distinct_and_span_the_values(low, span):
    ticks = round_ticks(low, low + span)
    assert (
        ticks[0] <= low + 1e-6 * span
        and ticks[-1] >= low + span * (1 - 1e-6) - 1e-9 * abs(low)
        and 2 <= len(ticks) <= 8
    )
    assert len(set(tick_labels(ticks))) == len(ticks)


def test_a_chart_has_a_title_whole_counts_and_says_what_is_logarithmic():
    drawn = chart("A <title>", [Line([2, 3], [1e-4, 1])], Axis("Count", whole=True), Axis("Rate", logarithmic=True))
    assert (
        all(part in drawn for part in ("A &lt;title&gt;", "viewBox", "Rate (logarithmic)", ">0.0001<", ">3<"))
        and ">2.5<" not in drawn
    )
