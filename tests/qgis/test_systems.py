"""Background tasks, and stand-ins for what Windows, macOS and QGIS 4 do differently."""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
import qgis.core
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QThread

from anomaly_toolbox.algorithms.framework import requirements
from dev import host, scenes


def in_background(tool, **parameters):
    context, feedback, ended = QgsProcessingContext(), QgsProcessingFeedback(), []
    context.setProject(QgsProject.instance())
    algorithm = QgsApplication.processingRegistry().algorithmById(f"anomaly:{tool}")
    task = QgsProcessingAlgRunnerTask(algorithm, parameters, context, feedback)
    task.executed.connect(lambda *result: ended.append(result))
    QgsApplication.taskManager().addTask(task)
    deadline = time.monotonic() + 300
    while not ended and time.monotonic() < deadline:
        QgsApplication.processEvents()
        time.sleep(0.01)
    assert ended[0][0], feedback.textLog()
    return ended[0][1]


def test_a_background_task_reads_layers_only_on_their_own_thread(source, new, monkeypatch):
    area = scenes.save_shapes(new(".gpkg"), [scenes.box(0, 0, 150, 400)])
    image, area = QgsProject.instance().addMapLayers([QgsRasterLayer(str(source)), QgsVectorLayer(str(area))])
    threads = set()
    for kind in (QgsRasterLayer, QgsVectorLayer):
        for name in ("dataProvider", "source", "crs"):
            method = getattr(kind, name)

            def watched(layer, method=method):
                threads.add(layer.thread() == QThread.currentThread())
                return method(layer)

            monkeypatch.setattr(kind, name, watched)
    found = in_background(
        "findanomalies", INPUT=image.id(), AREA=area.id(), OUTPUT=str(new()), DETECTIONS=str(new(".gpkg"))
    )
    hits = QgsProject.instance().addMapLayer(QgsVectorLayer(found["DETECTIONS"]))
    grouped = in_background("fcmtable", INPUT=hits.id(), CLUSTERS=2, OUTPUT=str(new(".gpkg")))
    monkeypatch.undo()
    QgsProject.instance().clear()
    assert threads == {True} and np.isfinite(scenes.read(found["OUTPUT"])).sum() == 150 * 400
    assert {row["cluster"] for row in scenes.features(grouped["OUTPUT"])} == {1, 2}


def test_a_file_that_windows_holds_open_is_refused_before_the_work(source, new, monkeypatch):
    held, replace = Path(host.run("rx", INPUT=source, OUTPUT=new())["OUTPUT"]), os.replace

    def as_on_windows(old, target):
        if held in (Path(old), Path(target)):
            raise PermissionError(13, "The process cannot access the file")
        replace(old, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    feedback = QgsProcessingFeedback()
    with pytest.raises(QgsProcessingException, match="it is open"):
        host.run("rx", INPUT=source, OUTPUT=held, feedback=feedback)
    assert feedback.progress() == 0


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="open files cannot be listed")
def test_nothing_is_still_open_when_it_is_moved_as_windows_requires(source, new, monkeypatch):
    held, replace = [], os.replace

    def watched(old, target):
        held.extend(old for link in Path("/proc/self/fd").iterdir() if link.resolve() == Path(old))
        replace(old, target)

    monkeypatch.setattr(os, "replace", watched)
    host.run("findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=(found := new(".gpkg")))
    host.run("findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=(shapes := new(".shp")))
    host.run("findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=shapes)
    assert not held and len(scenes.features(found)) == 50


def test_outputs_do_not_pass_through_a_folder_that_only_its_owner_can_read(source, new, monkeypatch):
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or mkdir(path, mode))
    monkeypatch.setattr(tempfile, "mkdtemp", lambda *_, **__: pytest.fail("mkdtemp can hang on Windows"))
    host.run("rx", INPUT=source, OUTPUT=new())
    assert set(modes) == {0o777}


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    """Returns the path of its Python, for a test to write."""
    (contents := tmp_path / "QGIS.app" / "Contents" / "MacOS").mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(sys, "prefix", str(contents.with_name("Frameworks")))
    (python := contents / "python").touch(0o755)
    return python


def test_a_mac_is_told_to_use_the_bundles_python(bundle):
    assert requirements.install_command(["numba"]).startswith(f'"{bundle}" -m pip install numba numpy==')


@pytest.mark.parametrize("script, killed", [("kill -9 $$", True), ("exit 0", False)])
def test_a_bundle_that_may_not_compile_is_found_out_in_a_child(script, killed, bundle):
    bundle.write_text(f"#!/bin/sh\n{script}\n")
    assert ("does not let" in requirements.problem(["numba"])) == killed


@pytest.mark.skipif(Qgis.QGIS_VERSION_INT < 33000, reason="only JavaScript shows a picture there")
def test_the_form_needs_no_javascript(source, new):
    found = host.run("findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=new(".gpkg"))["DETECTIONS"]
    layer = QgsVectorLayer(found)
    form = layer.editFormConfig()
    picture = sip.cast(form.invisibleRootContainer().children()[0], qgis.core.QgsAttributeEditorTextElement).text()
    assert "script" not in picture and "<img" in picture
