"""Runs inside the QGIS application, and reviews the folder CARD as a user would. It writes to the folder OUT."""

import json
import os
import sys
import traceback
from pathlib import Path

from qgis.core import QgsProject
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QApplication, QDialog, QFileDialog, QPushButton
from qgis.utils import iface

import dev

OUT = Path(os.environ["OUT"])


def run_the_open_dialog():
    (dialog,) = (
        each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and hasattr(each, "runButton")
    )
    dialog.setParameters({"INPUT": os.environ["CARD"], "LOOK_FOR": 1})
    dialog.algorithmFinished.connect(lambda *_: QTimer.singleShot(500, dialog.close))
    dialog.runButton().click()


def review():
    plugin = sys.modules[dev.PACKAGE].classFactory(iface)
    plugin.initGui()
    seen = {"numba_at_start": "numba" in sys.modules}
    plugin.review_button.action.trigger()
    panel = plugin.review_button.panel
    QTimer.singleShot(1500, run_the_open_dialog)
    panel.form.buttons["search"].click()
    next(each for each in iface.messageBar().findChildren(QPushButton) if each.text() == "Review detections").click()
    answers = iter([(str(OUT / "found"), "GeoPackage (*.gpkg)"), (str(OUT / "team"), "GPX (*.gpx)")])
    QFileDialog.getSaveFileName = lambda *_, **__: next(answers)
    QApplication.setActiveWindow(iface.mainWindow())
    seen["confirmed"] = panel.review.current["id"]
    QTest.keyClicks(QApplication.focusWidget(), "scr")  # S is also QGIS's key for snapping
    panel.form.buttons["handover"].click()
    project = QgsProject.instance()
    seen.update(
        snapping=project.snappingConfig().enabled(),
        layers=[each.name() for each in project.layerTreeRoot().layerOrder()],
    )
    plugin.unload()
    (OUT / "seen.json").write_text(json.dumps(seen))


def fail(*error):
    traceback.print_exception(*error, file=sys.__stdout__)
    sys.__stdout__.flush()
    os._exit(1)


def main():
    review()
    os._exit(0)


def give_up():
    windows = [each.windowTitle() for each in QApplication.topLevelWidgets() if each.isVisible()]
    logs = [each.toPlainText()[-800:] for each in QApplication.allWidgets() if each.objectName() == "txtLog"]
    fail(TimeoutError, TimeoutError(f"Open windows: {windows}. Logs: {logs}"), None)


sys.excepthook = fail
QTimer.singleShot(1000 * int(os.environ.get("PATIENCE", 240)), give_up)
QTimer.singleShot(1000, main)
