import cv2
import numpy as np
import pytest

from anomaly_toolbox.engine.detect import defects
from anomaly_toolbox.engine.detect.default import find_anomalies
from anomaly_toolbox.engine.detect.objects import find_objects
from anomaly_toolbox.engine.image import Image
from dev import scenes


def best(pixels):
    image = Image.from_array(pixels)
    (found,) = find_objects(find_anomalies(image), image.positions, limit=1)
    return found.row, found.column


@pytest.mark.parametrize("dtype", ["u1", "u2", "f4"])
def test_spikes_are_those_of_a_plain_loop(dtype):
    random = np.random.default_rng(0)
    pixels = random.integers(100, 104, (2, 30, 71)).astype(dtype)
    pixels[tuple(random.integers(0, pixels.shape, (90, 3)).T)] = random.choice([0, 60, 112, 255], 90)
    expected = []
    for band, row, column in np.ndindex(2, 28, 69):
        window = pixels[band, row : row + 3, column : column + 3].astype(float).ravel()
        own, around = window[4], np.delete(window, 4)
        height = max(own - around.max(), around.min() - own)
        if height > (max(4, np.ptp(around)) if own == 0 else max(12, defects.SHARPNESS * np.ptp(around))):
            expected.append((row + 1) * 71 + column + 1)
    assert defects._spikes(pixels, np.float32([12, 12]), np.float32([4, 4])).tolist() == expected


@pytest.mark.parametrize("count", [1, 40])
@pytest.mark.parametrize("level", [0, 255])
def test_stuck_pixels_do_not_outrank_a_warm_person(count, level):
    heat = cv2.circle(scenes.ground()[..., 1] // 4 + 80, (200, 100), 3, 150, -1)
    heat[tuple(np.random.default_rng(1).integers(2, 290, (2, count)))] = level
    assert best(heat) == pytest.approx((100, 200), abs=1)


def test_a_target_of_one_pixel_in_a_satellite_scene_comes_first():
    cube, _ = scenes.cube((200, 200), bands=6, classes=2)
    cube[70, 130] += np.uint16([5000, 4000, 0, 3000, 0, 6000])
    assert best(cube) == (70, 130)
