"""Inputs and small helpers that several test files share."""

from pathlib import Path

import numpy as np
from osgeo import gdal
from sklearn import metrics

from anomaly_toolbox.engine.raster import open_raster
from anomaly_toolbox.engine.tiles import Window
from dev import scenes

FIXTURES = Path(__file__).with_name("fixtures")
PLACES = [(70, 90), (200, 310)]  # of the people in the `scene` fixture
BORDER = 40
NASTY = "=<img src=x onerror=alert(1)>&'\".jpg"


def agreement(a, b):
    return metrics.adjusted_rand_score(np.ravel(a), np.ravel(b))


def validity(path, **options):
    raster = open_raster(path, **options)
    valid = np.zeros(raster.grid.shape, bool)
    valid[raster.window.key] = raster.image.valid(Window.whole(raster.image.shape))
    return valid


def tag_alpha(dataset):
    dataset.GetRasterBand(4).SetColorInterpretation(gdal.GCI_AlphaBand)


def each_band(change):
    return lambda dataset: [change(dataset.GetRasterBand(n + 1)) for n in range(dataset.RasterCount)]


def plus(cube, band):
    return np.dstack([cube, np.broadcast_to(band, cube.shape[:2]).astype(cube.dtype)])


def framed(cube, value):
    return np.pad(cube, ((BORDER, BORDER), (BORDER, BORDER), (0, 0)), constant_values=value)


def twins(bands=3):
    frame = scenes.ground()
    for top, left in ((40, 80), (200, 300), (276, 376)):
        frame[top : top + 24, left : left + 24] = np.where(
            np.indices((24, 24, 1))[0] // 6 % 2, (250, 250, 250), (230, 30, 30)
        )
    return {1: frame[..., 0], 3: frame, 5: np.dstack([frame, frame[..., :2] // 2]) * np.uint16(20)}[bands]
