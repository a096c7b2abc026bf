import shutil
import subprocess
import unicodedata

import pytest
from osgeo import ogr
from qgis.core import QgsProcessingException, QgsVectorLayer

from dev import drone, host, scenes


@pytest.fixture
def searched(card, new):
    drone.shoot(card / "a.jpg", [(9, 7, 0), (-9, 7, 0)])
    drone.save(card / "b.jpg", drone.render([(0, 0, 0)], seed=1), east=500, gimbal=False)
    (card / "c.jpg").write_text("no picture")
    return host.run(
        "searchflight", INPUT=card, LOOK_FOR=1, MAX_DETECTIONS=12, DETECTIONS=new(".gpkg"), FOOTPRINTS=new(".gpkg")
    )


def export(path, rows, status, note=""):
    path.write_text(
        "path,px,py,status,note\n"
        + "".join(f"{r.get('path') or r['image']},{r['px']},{r['py']},{status},{note}\n" for r in rows)
    )
    return str(path)


def marks(path):
    return [(row["status"], row["note"] or "") for row in scenes.features(path)[:3]]


def test_marks_reach_the_receiver_and_the_brief_also_headless(searched, new, command):
    layer, rows = searched["DETECTIONS"], scenes.features(searched["DETECTIONS"])
    files = [export(new(".csv"), rows[:3], "confirmed", "<b>red"), export(new(".csv"), rows[2:5], "rejected")]
    assert command.run("importmarks", INPUT=layer, MARKS=files)["CHANGED_COUNT"] == 5
    points, brief = new(".gpx"), new(".pdf")
    command.run("handover", INPUT=layer, FOOTPRINTS=searched["FOOTPRINTS"], WAYPOINTS=points, BRIEF=brief)
    assert [row["name"] for row in scenes.features(points)] == [
        row["id"] + " DRONE POS" * (row["path"] == "b.jpg") for row in rows[:3]
    ]
    if not shutil.which("pdftotext"):
        pytest.skip("no Poppler")
    text = subprocess.run(["pdftotext", "-layout", brief, "-"], capture_output=True, text=True, check=True).stdout
    parts = (
        "5 of 12 detections: 3 confirmed, 2 rejected",
        "0.25 ha",
        "c.jpg was not searched",
        "<b>red",
        "MGRS",
        rows[0]["id"],
    )
    assert [
        part for part in parts if part not in " ".join(unicodedata.normalize("NFKC", text).split())
    ] == [] and text.count("\f") <= 2


def test_marks_are_saved_while_the_users_edits_stay_unsaved(searched, new):
    rows, layer = scenes.features(searched["DETECTIONS"]), QgsVectorLayer(searched["DETECTIONS"])
    layer.startEditing()
    layer.changeAttributeValue(1, layer.fields().indexOf("status"), "rejected")
    layer.changeAttributeValue(2, layer.fields().indexOf("note"), "draft")
    host.run("importmarks", INPUT=layer, MARKS=export(new(".csv"), rows[:1], "confirmed"))
    assert (layer.getFeature(1)["status"], layer.getFeature(2)["note"]) == ("confirmed", "draft")
    layer.rollBack()
    assert marks(searched["DETECTIONS"])[:2] == [("confirmed", ""), ("unreviewed", "")]


def test_marks_of_another_search_are_refused(searched, new):
    with pytest.raises(QgsProcessingException, match="another search"):
        host.run(
            "importmarks",
            INPUT=searched["DETECTIONS"],
            MARKS=export(new(".csv"), [{"path": "z.jpg", "px": 1, "py": 1}], "confirmed"),
        )


def test_rerank_keeps_each_hit_and_replaces_no_other_review(searched, new):
    layer, rows = searched["DETECTIONS"], scenes.features(searched["DETECTIONS"])
    host.run("importmarks", INPUT=layer, MARKS=export(new(".csv"), rows[5:6], "confirmed"))
    for _ in range(2):
        ranked = host.run("rerank", INPUT=layer, OUTPUT=layer.replace(".gpkg", "-2.gpkg"))["OUTPUT"]
    after = scenes.features(ranked)
    assert [{**row, "rank": 0, "shape": 0} for row in after] == [
        {**row, "rank": 0, "shape": 0} for row in scenes.features(layer)
    ]
    assert (
        sorted(row["rank"] for row in after) == list(range(1, 13)) != [row["rank"] for row in after]
        and after[5]["rank"] == 6
    )
    host.run("importmarks", INPUT=ranked, MARKS=export(new(".csv"), rows[:1], "confirmed"))
    with pytest.raises(QgsProcessingException, match="holds reviewed detections"):
        host.run("rerank", INPUT=layer, OUTPUT=ranked)


def test_one_image_has_a_page_marks_and_waypoints_too(source, new):
    results = host.run(
        "findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=new(".gpkg"), REPORT=(page := new(".html"))
    )
    rows = scenes.features(results["DETECTIONS"])
    assert rows[0]["id"] in page.read_text() and '"MGRS": "33S' in page.read_text()
    host.run("importmarks", INPUT=results["DETECTIONS"], MARKS=export(new(".csv"), rows[1:2], "confirmed"))
    host.run("handover", INPUT=results["DETECTIONS"], WAYPOINTS=(points := new(".kml")), BRIEF=new(".pdf"))
    (point,) = scenes.features(points)
    rows[1]["shape"].TransformTo(scenes.crs(4326))
    assert point["shape"].Distance(ogr.Geometry.Clone(rows[1]["shape"])) < 1e-6
