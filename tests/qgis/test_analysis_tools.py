"""Known materials, changes, odd rows, and reporting land cover."""

import json

import numpy as np
import pytest
from samples import PLACES

from dev import host, scenes


def features(path, shapes):
    """GeoJSON from pairs of a class and a WKT geometry in `scenes.UTM`."""
    from osgeo import ogr

    listed = [
        {
            "type": "Feature",
            "properties": {"id": n, "cover": name},
            "geometry": json.loads(ogr.CreateGeometryFromWkt(shape).ExportToJson()),
        }
        for n, (name, shape) in enumerate(shapes)
    ]
    crs = {"type": "name", "properties": {"name": "EPSG:32633"}}
    path.write_text(json.dumps({"type": "FeatureCollection", "crs": crs, "features": listed}))
    return path


def point(row, column):
    return f"POINT({500000.05 + column / 10} {4199999.95 - row / 10})"


def test_a_material_is_found_from_a_file_or_an_example(new):
    cube = scenes.cube()[0]
    cube[20, 30] = cube[80, 70] = np.linspace(9000, 500, 30)
    np.savetxt(spectrum := new(".csv"), np.linspace(0.9, 0.05, 30)[None], delimiter=",")
    for given in ({"SPECTRUM": spectrum}, {"EXAMPLES": features(new(".geojson"), [("", point(20, 30))])}):
        results = host.run(
            "findspectrum", INPUT=scenes.save(new(), cube), OUTPUT=new(), DETECTIONS=new(".gpkg"), **given
        )
        assert {(row["py"], row["px"]) for row in scenes.features(results["DETECTIONS"])[:2]} == {(20, 30), (80, 70)}


def test_changes_lie_on_the_later_images_grid(source, new):
    x, size, _, y, _, _ = scenes.UTM
    before = scenes.save(new(), scenes.ground()[120:, 100:], grid=(x + 10, size, 0, y - 12, 0, -size))
    results = host.run("findchanges", INPUT=source, BEFORE=before, OUTPUT=new(), DETECTIONS=new(".gpkg"))
    best = scenes.features(results["DETECTIONS"])[0]
    assert (best["py"], best["px"]) == pytest.approx(PLACES[1], abs=1) and best["change"] == "appeared"
    assert np.nanargmax(
        scenes.read(results["OUTPUT"]).max(axis=1, initial=0, where=np.arange(400) > 200)[130:]
    ) + 130 == pytest.approx(200, abs=3)


def test_the_odd_row_of_a_csv_is_named_with_its_field(new):
    rows = [f"{n},{n % 7},{'oak' if n % 3 else 'ash'}" for n in range(60)] + ["60,90,oak"]
    (table := new(".csv")).write_text("id,age,kind\n" + "\n".join(rows))
    last = scenes.features(host.run("findanomaliestable", INPUT=table, OUTPUT=new(".gpkg"))["OUTPUT"])[-1]
    assert (last["rank"], last["odd_fields"]) == (1, "age") and last["score"] > 5


def test_classes_are_named_in_one_run_and_reported(new):
    cube, truth = scenes.cube(bands=6)
    names = np.array(["", "Forest", "Forest", "<Town>", "Water"])[truth]
    places = [(row, column) for row in range(2, 120, 12) for column in range(3, 100, 12)]
    examples = features(new(".geojson"), [(names[place], point(*place)) for place in places])
    image, report = scenes.save(new(), cube), new(".html")
    mapped = host.run(
        "fcoc",
        INPUT=image,
        CLUSTERS=4,
        SMOOTH=False,
        EXAMPLES=examples,
        OUTPUT=new(),
        REPORT=report,
        MODEL=new(".json"),
    )
    assert mapped["CLUSTER_COUNT"] == 3 and mapped["ITERATIONS"] >= 1 and "&lt;Town&gt;" in report.read_text()
    row, column = np.argwhere(truth == 4)[0]
    known = [(names[place], point(*place)) for place in places if place != (row, column)] + [
        ("forest", point(row, column))
    ]
    found = host.run(
        "clustervalidity",
        INPUT=image,
        LABELS=mapped["OUTPUT"],
        TRUTH=features(new(".geojson"), known),
        MATRIX=new(".gpkg"),
        OUTPUT=report,
    )
    assert found["OVERALL_ACCURACY"] == pytest.approx(1 - 1 / len(known)) and 0.9 < found["KAPPA"] < 1
    water = scenes.features(found["MATRIX"])[2]
    assert (water["class"], water["is_Forest"], water["producers"]) == ("Water", 1, 1)
    assert (
        water["hectares"] == pytest.approx(np.sum(truth == 4) * 1e-6, rel=2e-3) and "flatters" not in report.read_text()
    )
    misfits = [
        host.run("applyclusters", INPUT=scenes.save(new(), each), MODEL=mapped["MODEL"], OUTPUT=new())["MISFIT"]
        for each in (cube[::-1], cube // 3)
    ]
    assert misfits == [0, 1]


def test_typed_names_merge_clusters(source, new):
    results = host.run("fcm", INPUT=source, CLUSTERS=3, NAMES="1=Grass; 3=Grass", OUTPUT=new(), CENTRES=new(".gpkg"))
    assert (
        np.unique(scenes.read(results["OUTPUT"])).tolist() == [1, 2] and len(scenes.features(results["CENTRES"])) == 2
    )


def test_evaluate_takes_the_boxes_of_its_own_image_from_a_csv(source, new):
    boxes = [f"{source.name},{x - 5},{y - 5},{x + 5},{y + 5}" for y, x in PLACES] + ["other.png,10,10,20,20"]
    (table := new(".csv")).write_text("image,xmin,ymin,xmax,ymax\n" + "\n".join(boxes))
    scores = host.run("findanomalies", INPUT=source, OUTPUT=new())["OUTPUT"]
    results = host.run("evaluate", INPUT=scores, TRUTH=table, OUTPUT=(report := new(".html")))
    assert results["DETECTION_RATE"] == 1 and "100% of the 2 targets" in report.read_text()
