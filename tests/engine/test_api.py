"""The library as a notebook uses it."""

import ast
import graphlib
import inspect

import numpy as np
import pytest
from samples import PLACES, agreement, framed
from sklearn import metrics
from sklearn.base import clone, is_clusterer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import anomaly_toolbox as at
from anomaly_toolbox.engine.cluster import Settings, fit_image
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.numerics import planes
from anomaly_toolbox.engine.similarity.rows import Field, Population
from dev import ROOT, scenes

CLUSTERERS = [at.FCM, at.FCoC, at.IVFCoC, at.MHFCoC, at.FRFCM, at.FRFCoC, at.SACT]
CLASSES = np.repeat([0, 1, 2], [50, 30, 20])
ROWS = np.eye(3)[CLASSES] * 9 + np.random.default_rng(0).normal(size=(100, 3))


@pytest.mark.parametrize("detect", [at.find_anomalies, at.rx, at.kde, at.ikde, at.kknn])
def test_every_kind_of_input_gives_one_result_on_its_own_grid(detect, scene, new):
    padded = framed(np.float32(scene), np.nan)
    expected, plain = detect(padded), detect(scene)
    assert np.asarray(expected).shape == expected.mask.shape == (380, 480) and np.isnan(expected.scores[:40]).all()
    np.testing.assert_array_equal(expected.mask, expected.scores >= np.float32(expected.threshold))
    assert (expected.detections[0].row - 40, expected.detections[0].column - 40) == pytest.approx(
        (plain.detections[0].row, plain.detections[0].column), abs=1
    )
    masked = np.ma.array(np.nan_to_num(padded), mask=np.isnan(padded))
    for result in (
        detect(masked),
        detect(padded.transpose(2, 0, 1), channel_axis=0),
        detect(scenes.save(new(), padded)),
    ):
        np.testing.assert_allclose(result.scores, expected.scores, rtol=1e-4, atol=1e-4)


def test_a_result_on_disk_is_an_array_to_numpy_and_saves_with_its_place(source, new, monkeypatch):
    expected = at.find_anomalies(source).scores
    monkeypatch.setattr(planes, "MEMORY_BYTES", 100)
    monkeypatch.setattr(planes, "SHARED_BYTES", 0)
    result = at.find_anomalies(source)
    assert isinstance(result.scores, planes.DiskPlane) and np.asarray(result.mask)[PLACES[0]]
    np.testing.assert_array_equal(np.asarray(result.scores), expected)
    result.save_scores(path := new())
    assert at.open_raster(path).grid.transform == scenes.UTM


@pytest.mark.parametrize("shape", [(3, 300, 400), (205, 100, 100), (224, 512, 217), (80, 100, 175)])
def test_an_array_whose_bands_may_come_first_is_refused(shape):
    with pytest.raises(ValueError, match="channel_axis"):
        at.rx(np.zeros(shape, np.uint8))


@pytest.mark.parametrize(
    "call",
    [
        lambda image: at.kde(image, kernel="Gausian"),
        lambda image: at.kde(image, bandwidth=-1),
        lambda image: at.find_anomalies(image, polarity="Dark"),
        lambda image: at.kknn(image, method="top-hat"),
        lambda image: at.FCoC(3, scaling="Standard").fit(ROWS),
        lambda image: at.FCoC(3).fit(ROWS).predict(ROWS[:, :2]),
        lambda image: at.FCoC(3).predict(ROWS),
        lambda image: at.find_similar(image, [at.Window(0, 0, 9, 9)], distance="l1"),
        lambda image: Population([Field("a", "numeric", ROWS[:, 0])], "Gower"),
        lambda image: Field("a", "Nominal", CLASSES),
        lambda image: Image.from_array(image.transpose(2, 0, 1)),
    ],
)
def test_a_wrong_call_raises(call, scene):
    with pytest.raises(ValueError, match=r"must be|features|not fitted|channel_axis"):
        call(scene)


@pytest.mark.parametrize("kind", CLUSTERERS)
def test_clusterers_follow_scikit_learn(kind, new):
    estimator = clone(kind(random_state=0)).set_params(n_clusters=3)
    pipeline = make_pipeline(StandardScaler(), estimator).fit(ROWS)
    np.testing.assert_array_equal(pipeline.predict(ROWS), CLASSES)
    np.testing.assert_array_equal(estimator.fit_predict(ROWS), CLASSES)
    np.testing.assert_allclose(estimator.cluster_centers_, [ROWS[CLASSES == n].mean(axis=0) for n in range(3)])  # noqa: SIM300
    shares = estimator.predict_proba(ROWS)
    assert is_clusterer(estimator) and 1 <= estimator.n_iter_ < 200 and shares.sum(axis=1) == pytest.approx(1)
    estimator.model_.save(path := new(".json"))
    np.testing.assert_allclose(at.load_clusterer(path).predict_proba(ROWS), shares, atol=1e-6)


def test_an_image_is_clustered_on_its_own_grid(new):
    cube, classes = scenes.cube(bands=5)
    padded = framed(np.float32(cube), np.nan)
    for source in (padded, scenes.save(new(), padded)):
        fitted = at.IVFCoC(4).fit(source)
        assert (fitted.labels_[:40] == -1).all() and agreement(fitted.labels_[40:-40, 40:-40], classes) > 0.99
        np.testing.assert_array_equal(
            fitted.predict_proba(source)[40:-40, 40:-40].argmax(2), fitted.labels_[40:-40, 40:-40]
        )
    assert at.cluster_validity(padded, fitted.labels_, truth=np.pad(classes, 40))["ARI"] > 0.99


def test_a_model_takes_its_own_bands_whichever_are_constant():
    cube, classes = scenes.cube(bands=6)
    fitted, other = cube.copy(), cube.copy()
    fitted[..., 1] = other[..., 5] = int(cube[..., 5].mean())
    model = fit_image(Image.from_array(fitted), Settings("fcoc", 4)).model
    kept = model.label_image(Image.from_array(other, keep_redundant=True)).labels
    np.testing.assert_array_equal(model.label_image(Image.from_array(other)).labels, kept)
    assert agreement(kept, classes) > 0.8


def test_scores_and_clusters_are_measured_as_scikit_learn_does(scene):
    truth = np.zeros((380, 480), bool)
    truth[106:114, 126:134] = True
    result = at.rx(framed(np.float32(scene), np.nan))
    valid = np.isfinite(result.scores)
    for scores in (result, result.scores):
        assert at.evaluate(scores, truth).auc == pytest.approx(
            metrics.roc_auc_score(truth[valid], result.scores[valid])
        )
    assert at.extract_detections(result.scores).detections[0].box == result.detections[0].box
    indices = at.cluster_validity(ROWS, CLASSES, truth=np.array(["a", "b", "b"])[CLASSES])
    assert indices["SILHOUETTE"] == pytest.approx(metrics.silhouette_score(ROWS, CLASSES), abs=1e-4)
    assert indices["ARI"] == pytest.approx(agreement(CLASSES, CLASSES > 0))


def test_tables_are_compared_as_columns_or_records():
    table = {"risk": ["low", "high", "medium", "low"], "depth": np.array([0, 0, 4, 8])}
    options = {"measure": "gower", "levels": {"risk": ["low", "medium", "high"]}}
    ranking = at.msm(table, {"risk": "low", "depth": 0}, **options)
    assert ranking.similarity.tolist() == [1, 0.5, 0.5, 0.5] and ranking.contributions["risk"].tolist() == [
        1,
        0,
        0.5,
        1,
    ]
    records = [dict(zip(table, row)) for row in zip(*table.values())]
    assert at.msm_neighbours(records, 1, **options)[0].ravel().tolist() == [1, 0, 0, 0]


def test_a_twin_is_found_on_the_inputs_grid():
    picture = np.float32(scenes.ground())
    picture[60:80, 60:80] = picture[200:220, 300:320] = scenes.JACKETS[0]
    picture[:30] = np.nan
    best = at.find_similar(picture, [at.Window(60, 60, 80, 80)]).matches[0]
    assert best.window == at.Window(200, 300, 220, 320)


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for name in set(at.__all__) - {"__version__"}:
        assert inspect.getdoc(getattr(at, name)) and name in manual, name


def test_the_package_has_no_import_cycle():
    graph = {}
    for folder in ("algorithms", "anomaly_provider", "api", "engine"):
        for file in (ROOT / folder).rglob("*.py"):
            graph[file] = set()
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
                for name in node.names if isinstance(node, ast.ImportFrom) and node.level else ():
                    base = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                    options = (base / f"{name.name}.py", base.with_suffix(".py"), base / "__init__.py")
                    graph[file].add(next(option for option in options if option.exists()))
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) >= len(graph) > 100
