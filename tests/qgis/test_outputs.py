"""What the tools write, and what they must never destroy."""

import resource
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from samples import PLACES
from sklearn.metrics import average_precision_score, roc_auc_score

from dev import host, scenes


def detect(source, folder, **parameters):
    outputs = {"OUTPUT": folder / "scores.tif", "DETECTIONS": folder / "found.gpkg"}
    return host.run("findanomalies", INPUT=source, **{**outputs, **parameters})


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("grid", [scenes.UTM, (500000, 0.08, 0.06, 4200000, 0.06, -0.08), None])
def test_results_lie_on_the_image_and_say_why(grid, scene, new, tmp_path):
    source = scenes.save(new(), scene, grid=grid)
    results = detect(source, tmp_path, MASK=new())
    assert QgsRasterLayer(results["OUTPUT"]).extent() == QgsRasterLayer(str(source)).extent()
    red, blue = sorted(scenes.features(results["DETECTIONS"])[:2], key=lambda row: row["py"])
    assert [red["py"], red["px"], blue["py"], blue["px"]] == pytest.approx(np.ravel(PLACES), abs=1)
    assert (red["x"], red["y"]) == pytest.approx(
        gdal.ApplyGeoTransform(grid or (0, 1, 0, 0, 0, -1), red["px"] + 0.5, red["py"] + 0.5)
    )
    assert (red["colour"], blue["band"], red["status"]) == ("#eb2828", "band 3", "unreviewed") and red["rarity"] > 2
    assert red["length"] == pytest.approx(11 * (0.1 if grid else 1), rel=0.3)
    np.testing.assert_array_equal(
        scenes.read(results["MASK"]), scenes.read(results["OUTPUT"]) >= results["THRESHOLD_USED"]
    )
    assert not QgsVectorLayer(results["DETECTIONS"]).crs().isGeographic()


def test_threshold_and_sizes_select_detections(source, tmp_path):
    assert detect(source, tmp_path)["DETECTION_COUNT"] == 50
    assert detect(source, tmp_path, THRESHOLD=10)["DETECTION_COUNT"] == 2
    assert detect(source, tmp_path, THRESHOLD=10, MAX_SIZE=0.5)["DETECTION_COUNT"] == 0
    assert min(row["length"] for row in scenes.features(detect(source, tmp_path, MIN_SIZE=2)["DETECTIONS"])) >= 2


@pytest.mark.parametrize("tool", ["kde", "ikde", "rx", "kknn"])
def test_automatic_masks_mark_a_target_and_little_else(tool, new):
    plain = np.random.default_rng(0).normal(100, 3, (300, 400, 3))
    plain[100:104, 200:204] = (250, 220, 130)
    mask = scenes.read(host.run(tool, INPUT=scenes.save(new(), np.uint8(plain)), OUTPUT=new(), MASK=new())["MASK"])
    assert mask[101:103, 201:203].any() and mask.sum() < 120


def test_files_load_styled_and_carry_their_settings(source, tmp_path):
    results = detect(source, tmp_path, TARGET_SIZE=9)
    scores, points = QgsRasterLayer(results["OUTPUT"]), QgsVectorLayer(results["DETECTIONS"])
    assert scores.renderer().type() == "singlebandpseudocolor" and points.labelsEnabled()
    assert (
        points.editorWidgetSetup(points.fields().indexOf("status")).type() == "ValueMap"
        and "chip" in points.mapTipTemplate()
    )
    assert scores.loadDefaultMetadata()[1] and points.loadDefaultMetadata()[1]
    assert "TARGET_SIZE=9" in scores.metadata().abstract() and "findanomalies" in points.metadata().abstract()


def test_temporary_layers_are_styled_when_they_load(source):
    context = QgsProcessingContext()
    wanted = {
        name: QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", QgsProject.instance())
        for name in ("OUTPUT", "DETECTIONS")
    }
    tool = next(tool for tool in host.tools() if tool.name() == "findanomalies")
    results, _ = tool.run({"INPUT": str(source), **wanted}, context, QgsProcessingFeedback())
    layers = {name: QgsProcessingUtils.mapLayerFromString(results[name], context) for name in wanted}
    for name, layer in layers.items():
        context.layersToLoadOnCompletion()[results[name]].postProcessor().postProcessLayer(layer, context, None)
    assert layers["OUTPUT"].renderer().type() == "singlebandpseudocolor" and layers["DETECTIONS"].labelsEnabled()
    assert "findanomalies" in layers["DETECTIONS"].metadata().abstract()


@pytest.mark.parametrize("ending, driver", [(".img", "HFA"), (".dat", "ENVI"), (".nc", "netCDF"), (".gpkg", "GPKG")])
def test_the_extension_chooses_the_format(ending, driver, source, new):
    expected, written = (host.run("rx", INPUT=source, OUTPUT=new(kind))["OUTPUT"] for kind in (".tif", ending))
    assert gdal.Open(written).GetDriver().ShortName == driver
    np.testing.assert_array_equal(scenes.read(written), scenes.read(expected))


@pytest.mark.parametrize("ending", [".shp", ".csv", ".geojson", ".kml", ".gpx"])
def test_detections_save_in_the_usual_formats(ending, source, tmp_path, new):
    assert len(scenes.features(detect(source, tmp_path, DETECTIONS=new(ending), MAX_DETECTIONS=3)["DETECTIONS"])) == 3


def test_outputs_that_would_lose_something_are_refused(scene, source, new, tmp_path):
    mosaic, cube = new(".vrt"), scenes.save(tmp_path / "cube.bsq", scene, driver="ENVI")
    gdal.BuildVRT(str(mosaic), [str(source)]).FlushCache()
    for parameters, message in [
        ({"INPUT": source, "OUTPUT": source}, "replace its input"),
        ({"INPUT": mosaic, "OUTPUT": source}, "replace its input"),
        ({"INPUT": cube, "OUTPUT": cube.with_suffix(".dat")}, "replace its input"),
        ({"INPUT": source, "OUTPUT": tmp_path / "a.tif", "MASK": tmp_path / "a.tif"}, "same file"),
        ({"INPUT": source, "OUTPUT": tmp_path / "a.png"}, "cannot hold Float32"),
    ]:
        before = {name: data for name, data in contents(tmp_path).items() if not name.endswith(".aux.xml")}
        with pytest.raises(QgsProcessingException, match=message):
            host.run("rx", **parameters)
        assert {name: data for name, data in contents(tmp_path).items() if not name.endswith(".aux.xml")} == before


def test_overwriting_leaves_no_stale_statistics_or_overviews(source, tmp_path):
    old = gdal.Open(detect(source, tmp_path)["OUTPUT"])
    old.BuildOverviews("AVERAGE", [2])
    old.GetRasterBand(1).ComputeStatistics(False)
    del old
    assert len(list(tmp_path.glob("scores.tif.*"))) == 2
    detect(source, tmp_path)
    assert not list(tmp_path.glob("scores.tif.*"))


@pytest.mark.parametrize("when", [1, 50, 95])
def test_a_cancelled_run_changes_nothing(when, source, tmp_path):
    detect(source, folder := tmp_path / "out")
    before, feedback = contents(folder), QgsProcessingFeedback()
    feedback.progressChanged.connect(lambda done: done >= when and feedback.cancel())
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        detect(source, folder, feedback=feedback, TARGET_SIZE=30)
    assert contents(folder) == before


@pytest.mark.parametrize(
    "room, count, ending", [(100_000, 50, "gpkg"), (600_000, 500, "gpkg"), (600_000, 500, "geojson")]
)
def test_a_full_disk_changes_nothing(room, count, ending, source, tmp_path):
    folder = tmp_path / "out"
    detect(source, folder, DETECTIONS=folder / f"found.{ending}")
    before, limits, handler = (
        contents(folder),
        resource.getrlimit(resource.RLIMIT_FSIZE),
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(QgsProcessingException, match="Cannot write"):
            detect(source, folder, DETECTIONS=folder / f"found.{ending}", MAX_DETECTIONS=count)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert contents(folder) == before


def test_tools_running_at_once_give_their_usual_results(source, new):
    def scores(task):
        tool = next(tool for tool in host.tools() if tool.name() == task[0])
        return scenes.read(
            tool.run({"INPUT": str(source), "OUTPUT": str(task[1])}, QgsProcessingContext(), QgsProcessingFeedback())[
                0
            ]["OUTPUT"]
        )

    names = ["findanomalies", "kde", "kknn", "findanomalies"]
    alone = [scores((name, new())) for name in names]
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(scores, [(name, new()) for name in names])), alone)


def mark(source, ranks, *, save=True):
    layer = QgsVectorLayer(str(source))
    layer.startEditing()
    for feature in list(layer.getFeatures()):
        if int(feature["rank"]) in ranks:
            feature["status"], feature["note"] = "confirmed", "walk there"
            layer.updateFeature(feature)
    assert not save or layer.commitChanges()
    return layer


def marks(path):
    return [(row["id"], row["note"]) for row in scenes.features(path) if row["status"] == "confirmed"]


@pytest.mark.parametrize("ending", [".gpkg", ".shp", ".csv", ".geojson", ".sqlite"])
def test_a_rerun_keeps_ids_and_every_marked_hit_though_files_are_renamed(ending, source, tmp_path):
    path = detect(source, tmp_path, DETECTIONS=tmp_path / f"found{ending}")["DETECTIONS"]
    ids = [row["id"] for row in scenes.features(path)]
    mark(path, (1, 40))
    for file in list(tmp_path.glob("found.*")):
        file.rename(file.with_name(file.name.replace("found", "day 1")))
    path, source = tmp_path / f"day 1{ending}", source.rename(tmp_path / "renamed.tif")
    detect(source, tmp_path, DETECTIONS=path, MAX_DETECTIONS=2)
    assert marks(path) == [(ids[0], "walk there"), (ids[39], "walk there")]
    assert [row["id"] for row in scenes.features(path)] == [ids[0], ids[1], ids[39]] and len(set(ids)) == 50


def test_marks_do_not_move_to_another_image_of_the_same_name(scene, source, tmp_path):
    mark(path := detect(source, tmp_path)["DETECTIONS"], (1, 2))
    scenes.save(source, scenes.with_people(scenes.ground(seed=5), PLACES), grid=(640000, *scenes.UTM[1:]))
    detect(source, tmp_path)
    confirmed = [row for row in scenes.features(path) if row["status"] == "confirmed"]
    assert [(row["rank"], row["x"] < 600000) for row in confirmed] == [(51, True), (52, True)]


@pytest.mark.parametrize("ending", [".gpkg", ".shp"])
def test_a_layer_that_is_being_edited_is_left_alone(ending, source, tmp_path):
    path = detect(source, tmp_path, DETECTIONS=tmp_path / f"found{ending}")["DETECTIONS"]
    layer = mark(path, (1, 2), save=False)
    with pytest.raises(QgsProcessingException, match="being edited"):
        detect(source, tmp_path, DETECTIONS=path)
    assert layer.commitChanges() and len(marks(path)) == 2


@pytest.mark.parametrize("destination", ["{}", "ogr:dbname='{}' table=\"found\" (geom)"])
def test_a_packages_other_layers_stay_and_its_marks_too(destination, source, tmp_path):
    package = scenes.save_shapes(tmp_path / "all.gpkg", [scenes.box(0, 0, 9, 9)])
    mark(detect(source, tmp_path, DETECTIONS=destination.format(package))["DETECTIONS"], (3,))
    layer = QgsVectorLayer(detect(source, tmp_path, DETECTIONS=destination.format(package))["DETECTIONS"])
    assert [feature["rank"] for feature in layer.getFeatures("status = 'confirmed'")] == [3]
    assert layer.labelsEnabled() and QgsVectorLayer(f"{package}|layername=shapes").featureCount() == 1


def test_nothing_that_an_input_rests_on_is_replaced(source, tmp_path, new):
    inner, outer, table = new(".vrt"), new(".vrt"), detect(source, tmp_path)["DETECTIONS"]
    gdal.BuildVRT(str(inner), [str(source)]).FlushCache()
    gdal.BuildVRT(str(outer), [str(inner)]).FlushCache()
    layer = QgsProject.instance().addMapLayer(QgsVectorLayer(table))
    layer.selectByIds(list(range(1, 20)))
    selection = QgsProcessingFeatureSourceDefinition(layer.id(), True)
    for tool, parameters in [
        ("rx", {"INPUT": outer, "OUTPUT": source}),
        ("fcmtable", {"INPUT": selection, "OUTPUT": table}),
        ("fcmtable", {"INPUT": table, "OUTPUT": f"ogr:dbname='{table}' table=\"found\" (geom)"}),
    ]:
        with pytest.raises(QgsProcessingException, match="replace its input"):
            host.run(tool, **parameters)
    QgsProject.instance().clear()
    assert len(scenes.features(table)) == 50 and scenes.read(source).shape == (300, 400, 3)


def test_protected_files_shared_sidecars_and_formats_without_fields_are_refused(source, tmp_path, new):
    (kept := new()).write_text("mine")
    kept.chmod(0o444)
    package = scenes.save_shapes(new(".gpkg"), [scenes.box(0, 0, 9, 9)])
    for parameters, message in [
        ({"OUTPUT": kept}, "write-protected"),
        ({"OUTPUT": package}, "other layers"),
        ({"OUTPUT": tmp_path / "a.dat", "MASK": tmp_path / "a.bil"}, "share a.hdr"),
        ({"DETECTIONS": new(".dxf")}, "keeps fields"),
    ]:
        with pytest.raises(QgsProcessingException, match=message):
            detect(source, tmp_path, **parameters)
    assert kept.read_text() == "mine" and len(scenes.features(package)) == 1


def test_extracted_objects_are_the_detectors_own(source, tmp_path, new):
    results = detect(source, tmp_path)
    outlines = scenes.features(
        host.run("extractdetections", INPUT=results["OUTPUT"], GEOMETRY=1, OUTPUT=new(".gpkg"))["OUTPUT"]
    )
    points = scenes.features(results["DETECTIONS"])
    assert [(row["px"], row["py"]) for row in outlines] == [(row["px"], row["py"]) for row in points]
    assert all(
        a["shape"].Contains(b["shape"]) and a["shape"].GetArea() == pytest.approx(b["area"], rel=1e-3)
        for a, b in zip(outlines, points)
    )


def test_evaluation_equals_scikit_learns_for_raster_and_vector_truth(new):
    truth, random = np.zeros((80, 90), np.uint8), np.random.default_rng(0)
    truth[10:16, 10:15] = truth[50:54, 60:70] = 1
    scores = np.float32(random.integers(0, 12, truth.shape) + 4 * truth)
    source = scenes.save(new(), scores)
    shapes = scenes.save_shapes(new(".gpkg"), [scenes.box(10, 10, 16, 15), scenes.box(50, 60, 54, 70)], stored_as=4326)
    for known in (
        scenes.save(new(), truth, nodata=0),
        scenes.save(new(".png"), truth, driver="PNG", grid=None),
        shapes,
    ):
        results = host.run("evaluate", INPUT=source, TRUTH=known, OUTPUT=(report := new(".html")))
        assert results["AUC"] == pytest.approx(roc_auc_score(truth.ravel(), scores.ravel()))
        assert results["AVERAGE_PRECISION"] == pytest.approx(average_precision_score(truth.ravel(), scores.ravel()))
        assert report.read_text().count("<svg") == 3 and "http" not in report.read_text()


def test_detection_rate_counts_objects_and_gains_follow_their_definitions(new):
    random = np.random.default_rng(0)
    image, residual = np.float32(random.normal(100, 20, (60, 60))), np.float32(random.normal(0, 1, (60, 60)))
    image[10, 10], residual[10, 10], residual[30, 30], residual[50, 50] = 250, 90, 80, 70
    points = scenes.save_shapes(new(".gpkg"), ["POINT(500001.05 4199998.95)", "POINT(500005.05 4199994.95)"])
    common = {"INPUT": scenes.save(new(), residual), "TRUTH": points, "IMAGE": scenes.save(new(), image)}
    strict, lenient = (host.run("evaluate", **common, FALSE_ALARMS=count) for count in (0, 1))
    assert (strict["DETECTION_RATE"], lenient["DETECTION_RATE"]) == (0.5, 1)
    ground = np.ones((60, 60), bool)
    ground[10, 10] = ground[50, 50] = False
    assert strict["BSF"] == pytest.approx(image[ground].std() / residual[ground].std(), rel=1e-4)
    assert strict["GSNR"] == pytest.approx(
        90 / np.abs(residual[ground]).mean() / (250 / image[ground].mean()), rel=1e-4
    )
