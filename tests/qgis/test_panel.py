"""The review panel, with the slips of a tired reviewer."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from qgis.core import QgsProject, QgsVectorLayer
from qgis.gui import QgsMapCanvas
from qgis.PyQt.QtCore import QEvent, Qt
from qgis.PyQt.QtGui import QKeyEvent
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QApplication, QFileDialog

from dev import drone, host, scenes

KEY, MODIFIER = Qt.Key, Qt.KeyboardModifier


def fill(card):
    drone.shoot(card / "100MEDIA" / "a.jpg", [(9, 7, 0), (-9, 7, 0)])
    drone.shoot(card / "100MEDIA" / "b.jpg", [(9, 7, 0), (-9, 7, 0)], east=3, seed=1)
    return card


def search(card, output):
    return host.run("searchflight", INPUT=card, LOOK_FOR=1, MAX_DETECTIONS=12, DETECTIONS=output)["DETECTIONS"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        QTest.qWait(10)
    assert condition()


@pytest.fixture
def open_panel():
    from anomaly_toolbox.anomaly_provider.panel.dock import ReviewPanel

    canvas = QgsMapCanvas()
    panel = ReviewPanel(canvas)
    panel.show()
    panel.activateWindow()
    QTest.qWaitForWindowActive(panel)
    panel.setFocus()
    panel.map = canvas

    def opened(layer):
        QgsProject.instance().addMapLayer(QgsVectorLayer(layer, "found") if isinstance(layer, str) else layer)
        return panel

    yield opened
    panel.close_down()
    panel.close()
    QgsProject.instance().removeAllMapLayers()


@pytest.fixture
def panel(open_panel, card, new):
    return open_panel(search(fill(card), new(".gpkg")))


def press(*keys, modifier=MODIFIER.NoModifier):
    for key in keys:
        for each in key if isinstance(key, str) else [key]:
            QTest.keyClick(QApplication.focusWidget(), each, modifier)


def saved(panel):
    """What another program finds in the file."""
    rows = sorted(scenes.features(panel.review.layer.source().split("|")[0]), key=lambda row: row["rank"])
    return "".join(row["status"][0] for row in rows[:4]), {n: row["note"] for n, row in enumerate(rows) if row["note"]}


def test_a_key_saves_its_mark_at_once_and_the_map_follows(panel):
    press("c", KEY.Key_Right, "r")
    hit = panel.review.hits[3]
    assert saved(panel)[0] == "curu" and panel.form.title.text().startswith(hit["id"])
    assert (
        panel.map.center().x() == pytest.approx(hit["longitude"], abs=1e-7) and "10 left" in panel.form.progress.text()
    )


def test_a_double_click_a_held_key_and_a_later_space_mark_one_hit_each(panel):
    for _ in range(2):
        QTest.mouseClick(panel.form.buttons["confirm"], Qt.MouseButton.LeftButton)
    QTest.qWait(500)
    press(KEY.Key_Space)
    for repeat in (False, True, True):  # the Cyrillic letter on R's key
        QApplication.sendEvent(
            QApplication.focusWidget(),
            QKeyEvent(QEvent.Type.KeyPress, 0x41A, MODIFIER.NoModifier, 27, 0, 0, "", repeat),
        )
    assert saved(panel)[0] == "cruu"


def test_a_note_goes_to_the_hit_just_confirmed_and_undo_leaves_it(panel):
    press("cn<b>crab")
    press(KEY.Key_Return, modifier=MODIFIER.ShiftModifier)
    press("run", KEY.Key_Return, "r")
    assert saved(panel)[0] == "cruu"
    press("z", modifier=MODIFIER.ControlModifier)
    assert saved(panel) == ("cuuu", {0: "<b>crab\nrun"}) and panel.review.current is panel.review.hits[1]


def test_a_note_that_is_never_finished_is_saved(panel):
    press("nhalf")
    wait_for(lambda: saved(panel)[1] == {0: "half"})
    press(" more")
    QTest.mouseClick(panel.form.strip[2], Qt.MouseButton.LeftButton)
    assert saved(panel)[1] == {0: "half more"} and panel.form.note.toPlainText() == ""


def test_the_filter_lists_one_status(panel):
    press("rcr")
    panel.form.filter.setCurrentIndex(panel.form.filter.findData("rejected"))
    panel.form.filter.activated.emit(3)
    press(KEY.Key_Right, "u")
    assert saved(panel)[0] == "rcuu"


def test_the_original_is_shown_close_whole_and_after_the_card_has_moved(open_panel, card, new, monkeypatch):
    layer, moved = search(fill(card), new(".gpkg")), card.rename(card.with_name("moved"))
    panel = open_panel(layer)
    wait_for(panel.form.buttons["locate"].isVisible)
    assert panel.form.picture.view.pixels.shape == (128, 128, 3)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(moved / "100MEDIA"))
    panel.form.buttons["locate"].click()
    for key, shape in (("b", (288, 288)), ("s", (288, 288)), ("f", (600, 800))):
        press(key)
        wait_for(lambda shape=shape: panel.form.picture.view.pixels.shape[:2] == pytest.approx(shape, abs=1))
        view = panel.form.picture.view
        assert view.pixels[int(view.y), int(view.x)].max() > 200 and not panel.grab().isNull()


def test_a_rerun_under_the_open_panel_moves_no_mark(panel, card):
    press("r")
    shown = panel.review.current["id"]
    drone.shoot(card / "0.jpg", [(500, 0, 0), (509, 0, 0)], east=500, seed=2)
    search(card, panel.review.layer.source())
    press("c")
    rows = scenes.features(panel.review.layer.source())
    assert [row["id"] for row in rows if row["status"] == "confirmed"] == [shown] and "0.jpg" in {
        row["path"] for row in rows
    }


def test_more_like_the_confirmed_keeps_the_hit_in_view(panel):
    press(*[KEY.Key_Right] * 6, "cm")
    shown = panel.review.current["id"]
    wait_for(lambda: "come next" in panel.form.message.text())
    rows = sorted(scenes.features(panel.review.layer.source()), key=lambda row: row["rank"])
    assert rows[0]["id"] == shown == panel.review.current["id"] and [row["rank"] for row in rows] == list(range(1, 13))


@pytest.mark.parametrize("accepted", [True, False])
def test_a_temporary_layer_is_offered_a_file_once(accepted, open_panel, card, new, monkeypatch):
    path, asked = scenes.save_shapes(new(".gpkg"), ["POINT(1 1)"]), []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: asked.append(1) or (str(path) * accepted, ""))
    panel = open_panel(search(fill(card), "TEMPORARY_OUTPUT"))
    press("cr")
    assert len(asked) == 1 and [feature["status"][0] for feature in panel.review.layer.getFeatures()][:3] == list("cru")
    assert (panel.review.layer.providerType() == "ogr") == accepted and len(scenes.features(path)) == 1


def test_removing_the_layer_empties_the_panel(panel):
    press("nlast words")
    source = panel.review.layer.source()
    QgsProject.instance().removeAllMapLayers()
    assert panel.review is None and scenes.features(source)[0]["note"] == "last words"
    assert not panel.form.buttons["confirm"].isEnabled()


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="no Xvfb")
def test_in_real_qgis_a_card_goes_from_search_to_waypoints_and_brief(card, tmp_path, command):
    binaries = str(Path(sys.base_prefix, "bin"))
    program = shutil.which("qgis.bin", path=binaries) or shutil.which("qgis", path=binaries)
    environment = {**command.environment, "QT_QPA_PLATFORM": "xcb", "CARD": str(fill(card)), "OUT": str(tmp_path)}
    environment.update(
        PYTHONPATH=os.pathsep.join([str(Path(__file__).parents[2]), environment["PYTHONPATH"]]), QGIS_PLUGINPATH=""
    )
    (settings := tmp_path / "settings.ini").write_text("[fonts]\ndownloadMissingFonts=false\n")
    options = [
        "--globalsettingsfile",
        settings,
        "--nologo",
        "--noversioncheck",
        "--profiles-path",
        tmp_path,
        "--code",
        Path(__file__).with_name("in_qgis.py"),
    ]
    done = subprocess.run(
        ["xvfb-run", "-a", program, *options], env=environment, capture_output=True, text=True, timeout=400
    )
    assert (tmp_path / "seen.json").exists(), done.stdout + done.stderr
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert not seen["numba_at_start"] and seen["layers"] == ["Detections", "Footprints"] and not seen["snapping"]
    assert [row["name"] for row in scenes.features(tmp_path / "team.gpx")] == [seen["confirmed"]]
    assert (tmp_path / "team.pdf").read_bytes().startswith(b"%PDF")
