"""Accuracy of the detectors with default settings, on a folder of labelled imagery.

Each subfolder holds either NAME.tif with a two-valued NAME.truth.png, scored by mean AUC and the share of targets
within four false alarms, or images with a
boxes.csv of image,xmin,ymin,xmax,ymax, scored by the share of targets among each frame's best 20
and by the share found at 0.1 false alarms a frame under one threshold.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.timing import header, row

from dev import scenes  # isort: skip
from anomaly_toolbox.engine.density import kde
from anomaly_toolbox.engine.detect.default import find_anomalies
from anomaly_toolbox.engine.detect.evaluation import HIT_MARGIN, evaluate
from anomaly_toolbox.engine.detect.ikde import ikde
from anomaly_toolbox.engine.detect.kknn import METHODS, kknn
from anomaly_toolbox.engine.detect.objects import find_objects
from anomaly_toolbox.engine.detect.rx import rx
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.raster import open_raster

DETECTORS = {
    "rx": rx,
    "kde": kde,
    "ikde": ikde,
    "findanomalies": find_anomalies,
    **{f"kknn: {name}": lambda image, name=name: kknn(image, method=name).scores for name in METHODS},
}


def mean_auc(detect, folder):
    figures = []
    for path in sorted(folder.glob("*.truth.png")):
        raster = open_raster(path.with_name(path.name.replace(".truth.png", ".tif")))
        truth = scenes.read(path)[raster.window.key]
        result = evaluate(Image.from_array(detect(raster.image)), lambda window, truth=truth: truth[window.key])
        figures.append((result.auc, result.detection_rate(4)))
    return "{:.3f} / {:.2f}".format(*np.mean(figures, axis=0))


def found(detect, folder):
    boxes, targets, alarms = defaultdict(list), [], []
    for name, *box in list(csv.reader((folder / "boxes.csv").read_text().splitlines()))[1:]:
        boxes[name].append(np.float64(box) + np.array([-1, -1, 1, 1]) * HIT_MARGIN)
    for name, listed in boxes.items():
        raster = open_raster(folder / name)
        best = find_objects(detect(raster.image), raster.image.positions, limit=20)
        points = np.array(
            [(item.column + raster.window.left, item.row + raster.window.top, item.score) for item in best]
        )
        hits = np.array([((box[:2] <= points[:, :2]) & (points[:, :2] < box[2:])).all(axis=1) for box in listed])
        targets += np.where(hits, points[:, 2], -np.inf).max(axis=1).tolist()
        alarms += points[~hits.any(axis=0), 2].tolist()
    threshold = sorted(alarms, reverse=True)[len(boxes) // 10]
    return f"{np.isfinite(targets).mean():.3f} / {np.mean(np.array(targets) > threshold):.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", help="subfolders; by default all")
    arguments = parser.parse_args()
    folders = [arguments.folder / name for name in arguments.sets] or sorted(arguments.folder.iterdir())
    measures = {
        f: found if (f / "boxes.csv").exists() else mean_auc
        for f in folders
        if any(len(np.unique(scenes.read(path))) == 2 for path in f.glob("*.truth.png")) or (f / "boxes.csv").exists()
    }
    header("tool", *(folder.name for folder in measures))
    for name, detect in DETECTORS.items():
        row(name, *(measure(detect, folder) for folder, measure in measures.items()))


if __name__ == "__main__":
    main()
