"""Each optional parameter, set through Processing, does what its help says."""

import json
import math
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException
from samples import PLACES

import anomaly_toolbox as at
from dev import drone, host, scenes


def result(tool, source, new, output="OUTPUT", **parameters):
    return scenes.read(host.run(tool, INPUT=source, **{"OUTPUT": new(), output: new()}, **parameters)[output])


@pytest.mark.parametrize(
    "tool, parameters, detect",
    [
        ("rx", {"WINDOW": 21}, partial(at.rx, window=21)),
        ("ikde", {"WINDOW": 5, "SIGMA": 3, "KERNEL": 6}, partial(at.ikde, window=5, sigma=3, kernel="gaussian")),
        ("kknn", {"POLARITY": 1, "K": 2}, partial(at.kknn, polarity="dark", k=2)),
        ("kknn", {"METHOD": 1, "SIGMA": 2}, partial(at.kknn, method="kknn", sigma=2)),
        (
            "findanomalies",
            {"POLARITY": 1, "TARGET_SIZE": 9},
            partial(at.find_anomalies, polarity="dark", target_size=9),
        ),
    ],
)
def test_a_detectors_parameters_reach_the_library(tool, parameters, detect, scene, source, new):
    np.testing.assert_array_equal(result(tool, source, new, BANDS=[2], **parameters), detect(scene[..., 1]).scores)


def test_a_reference_sample_stays_near_the_exact_density(new):
    source = scenes.save(new(), scenes.cube(bands=6)[0])
    exact, sampled = (result("kde", source, new, BANDWIDTH=900, SAMPLE=size) for size in (0, 3000))
    assert 0 < np.median(np.abs(exact - sampled)) < 0.1


def test_background_and_residual_add_up_to_the_image(scene, source, new):
    parts = host.run("kknn", INPUT=source, OUTPUT=new(), BACKGROUND=new(), RESIDUAL=new())
    total = scenes.read(parts["BACKGROUND"]) + scenes.read(parts["RESIDUAL"])
    np.testing.assert_allclose(total, scene.mean(axis=2), atol=1e-3)


@pytest.mark.parametrize("tool, nothing", [("findanomalies", np.isnan), ("fcoc", np.logical_not)])
def test_an_exclusion_mask_leaves_its_pixels_out(tool, nothing, source, new):
    mask = np.zeros((300, 400), np.uint8)
    mask[50:100, 60:120] = 1
    assert (nothing(result(tool, source, new, EXCLUDE=scenes.save(new(), mask))) == mask).all()


@pytest.mark.parametrize(
    "tool, parameters, clusterer",
    [
        ("fcm", {"FUZZIFIER": 3, "START": 1}, at.FCM(4, fuzzifier=3, init="sact")),
        ("fcoc", {"SOFTNESS": 10, "SMOOTH": False}, at.FCoC(4, softness=10, smooth=False)),
        ("fcoc", {"SCALING": 4, "SEED": 1}, at.FCoC(4, scaling="unit", random_state=1)),
        ("ivfcoc", {"M1": 8, "M2": 2.5}, at.IVFCoC(4, interval=(2.5, 8))),
        ("mhfcoc", {"FITNESS": 1}, at.MHFCoC(4, fitness="objective")),
        ("frfcoc", {"KEEP": 1}, at.FRFCoC(4, n_features=1)),
    ],
)
def test_a_clustering_tools_parameters_reach_the_library(tool, parameters, clusterer, source, new):
    found = result(tool, source, new, "MEMBERSHIPS", CLUSTERS=4, **parameters)
    np.testing.assert_allclose(found, clusterer.fit(source).predict_proba(source), atol=1e-6)


def test_softer_settings_give_softer_memberships(scene):
    def crispness(clusterer):
        return clusterer.fit(scene).predict_proba(scene).max(axis=2).mean()

    assert crispness(at.FCM(4, fuzzifier=1.2)) > 0.95 > 0.7 > crispness(at.FCM(4, fuzzifier=3))
    assert crispness(at.FCoC(4)) > 0.95 > 0.9 > crispness(at.FCoC(4, softness=30))


def test_uncertainty_is_the_gap_between_the_two_fuzzifiers_memberships(source, new):
    found = host.run("ivfcoc", INPUT=source, CLUSTERS=3, OUTPUT=new(), UNCERTAINTY=new(), MODEL=new(".json"))
    model = at.Model.load(found["MODEL"])
    bounds = [
        at.load_clusterer(replace(model, partition=replace(model.partition, fuzzifiers=(m,)))).predict_proba(source)
        for m in (1.5, 2.5)
    ]
    np.testing.assert_allclose(scenes.read(found["UNCERTAINTY"]), np.abs(bounds[0] - bounds[1]).max(axis=2), atol=1e-5)


def test_the_count_keeps_to_its_limit(new):
    source = scenes.save(new(), scenes.cube(bands=6, classes=5)[0])
    assert [host.run("sact", INPUT=source, MOST_CLUSTERS=most)["CLUSTER_COUNT"] for most in (0, 3)] == [5, 3]


def test_chosen_fields_references_and_least_shared_fields(new):
    (rows := new(".csv")).write_text("a,b,c\n1,1,9\n2,2,1\n5,5,9\n9,9,1\n8,,\n")
    (ends := new(".csv")).write_text("a,b,c\n1,1,9\n9,9,1\n")
    model = host.run("fcmtable", INPUT=rows, FIELDS=["c"], CLUSTERS=2, OUTPUT=new(".gpkg"), MODEL=new(".json"))["MODEL"]
    with open(model, encoding="utf-8") as file:
        assert json.load(file)["features"] == ["c"]

    def similarity(**parameters):
        ranked = host.run("msm", INPUT=rows, REFERENCE=ends, MEASURE=1, OUTPUT=new(".gpkg"), **parameters)["OUTPUT"]
        return [row["similarity"] for row in scenes.features(ranked)]

    assert similarity()[::4] == pytest.approx([1, 7 / 8]) and similarity(MIN_FIELDS=2)[4] is None
    assert similarity(MEAN=True) == pytest.approx([0.5] * 5)


def test_the_window_step_and_example_of_a_similarity_search(source, new):
    example = scenes.save_shapes(new(".gpkg"), [scenes.box(60, 80, 80, 100)])
    options = {"WINDOW": 20, "STRIDE": 10, "DESCRIPTOR": 1, "SKIP_EXAMPLES": False}
    found = host.run("findsimilar", INPUT=source, QUERY=example, OUTPUT=new(), MATCHES=new(".gpkg"), **options)
    first = scenes.features(found["MATCHES"])[0]
    assert (first["py"], first["px"], first["similarity"]) == pytest.approx((*PLACES[0], 1))
    assert scenes.read(found["OUTPUT"]).shape == (29, 39)


def first_place(folder, new, **parameters):
    best = scenes.features(host.run("searchflight", INPUT=folder, DETECTIONS=new(".gpkg"), **parameters)["DETECTIONS"])
    return drone.to_metres(best[0]["x"], best[0]["y"])


def test_a_flights_overrides_replace_wrong_tags(tmp_path, new):
    drone.save(tmp_path / "card" / "a.jpg", drone.render([(30, 5, 0)], yaw=90, pitch=-60), height=90)
    right = {"HEIGHT": 40, "HEADING": 90, "PITCH": -60, "TARGET_METRES": 0.8}
    assert math.dist(first_place(tmp_path / "card", new, **right, FOCAL_35MM=drone.FILM), (30, 5)) < 0.5
    assert math.dist(first_place(tmp_path / "card", new, **right, FOCAL_35MM=2 * drone.FILM), (30, 5)) > 2


def test_a_flights_dem_counts_from_the_take_off(tmp_path, new):
    level = np.full((100, 100), 500, np.float32)
    dem = scenes.save(new(), level, grid=(-500, 10, 0, 500, 0, -10), edit=lambda d: d.SetSpatialRef(drone.local_crs()))
    drone.shoot(tmp_path / "card" / "a.jpg", [(9, 7, 0)])
    assert math.dist(first_place(tmp_path / "card", new, DEM=dem, TAKE_OFF=540), (18, 14)) < 0.5


def test_a_scheduler_address_that_is_none_is_named(tmp_path, new):
    drone.shoot(tmp_path / "card" / "a.jpg", [])
    with pytest.raises(QgsProcessingException, match="Dask scheduler"):
        first_place(tmp_path / "card", new, SCHEDULER="nonsense://127.0.0.1:1")


def test_dirt_is_flagged_without_any_tags(tmp_path, new):
    for index in range(5):
        frame = cv2.circle(scenes.ground((600, 800), index), (100, 450), 6, (250, 0, 250), -1)
        drone.save(tmp_path / "card" / f"{index}.jpg", frame, gps=False, gimbal=False)
    found = host.run("searchflight", INPUT=tmp_path / "card", DETECTIONS=new(".gpkg"), REPORT=new(".html"))
    assert [(row["px"], row["py"]) for row in scenes.features(found["DETECTIONS"]) if row["fixed"]] == [(100, 450)]


def test_an_image_with_control_points_is_searched_where_qgis_draws_it(scene, new):
    points = [gdal.GCP(500000 + y / 10, 4200000 + x / 10, 0, x, y) for x, y in ((0, 0), (400, 0), (0, 300), (400, 300))]
    source = scenes.save(new(), scene, grid=None, edit=lambda d: d.SetGCPs(points, scenes.crs(32633).ExportToWkt()))
    found = scenes.features(
        host.run("findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=new(".gpkg"))["DETECTIONS"]
    )
    places = sorted((10 * (row["x"] - 500000), 10 * (row["y"] - 4200000)) for row in found[:2])
    np.testing.assert_allclose(places, PLACES, atol=2)
