import math

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import anomaly_toolbox as at
from anomaly_toolbox.engine.flight.alignment.keypoints import RATIO, match
from anomaly_toolbox.engine.flight.camera import Camera
from dev import drone, scenes

METRES = 0.08
TAGS = ["noisy", "a half turn off", "missing", "missing in some", "over lower ground"]


def survey(card, tags, seed):
    """Three strips over level ground with 30 jackets. Returns their places."""
    random = np.random.default_rng(seed)
    targets = np.mgrid[-35:36:14, -24:25:12].reshape(2, -1).T + random.uniform(-2, 2, (30, 2))
    pixels = np.rint(targets[:, ::-1] * (-1, 1) / METRES + (800, 1000)).astype(int)
    world, bias = (
        scenes.with_people(scenes.ground((1600, 2000), seed), pixels.tolist(), size=6),
        random.normal(0, 1.5, 2),
    )
    for number in range(12):
        strip, step = divmod(number, 4)
        true = {"east": 26 * (strip - 1), "north": (14 * step - 21) * (-1) ** strip, "height": random.normal(40, 1)}
        true.update(yaw=180 * strip + random.normal(0, 8), pitch=random.normal(-90, 3), roll=random.normal(0, 1))
        noise = {"east": 1.2, "north": 1.2, "height": 1, "yaw": 4, "pitch": 1.5, "roll": 1}
        tagged = {name: random.normal(value, noise[name]) for name, value in true.items()}
        tagged.update(east=tagged["east"] + bias[0], north=tagged["north"] + bias[1])
        tagged["yaw"] += 180 * (tags == "a half turn off" and strip == 1)
        tagged["height"] -= 20 * (tags == "over lower ground")
        gimbal = tags != "missing" and not (tags == "missing in some" and number % 2)
        drone.save(card / f"{number:02}.jpg", drone.view(world, METRES, **true), gimbal=gimbal, **tagged)
    return targets


@pytest.mark.parametrize("tags", TAGS)
def test_error_m_holds_the_truth_nine_times_in_ten(tags, card):
    targets = survey(card, tags, TAGS.index(tags))
    hits = at.search_flight(card, look_for="anything", limit=30).detections
    places = np.array([drone.to_metres(hit.longitude, hit.latitude) for hit in hits])
    apart, errors = np.linalg.norm(places[:, None] - targets, axis=2), np.array([hit.error_m for hit in hits])
    assert {hit.placed for hit in hits} == {"ground"} and len(set(apart.argmin(axis=1))) >= 28
    assert np.mean(apart.min(axis=1) <= errors) >= 0.9 and np.median(errors) < 6


@given(st.integers(0, 99))
def test_matching_equals_its_definition(seed):
    random = np.random.default_rng(seed)
    first = random.integers(0, 256, (40, 32), np.uint8)
    second = np.vstack([first[:25] ^ np.packbits(random.random((25, 256)) < 0.3, axis=1), first[:9] ^ np.uint8(255)])
    distances = np.unpackbits(first[:, None] ^ second, axis=2).sum(axis=2)
    best, ordered = distances.argmin(axis=1), np.sort(distances, axis=1)
    is_kept = (distances.argmin(axis=0)[best] == np.arange(40)) & (ordered[:, 0] < RATIO * ordered[:, 1])
    found = match(*(np.ascontiguousarray(each.view("<u8").T) for each in (first, second)))
    assert found.tolist() == np.where(is_kept, best, -1).tolist()


def test_lens_distortion_is_undone_as_opencv_models_it():
    camera = Camera((4000, 3000), focal=2800, centre=(12, -20), distortion=(-0.26, 0.11, 0.001, -0.0005, -0.03))
    rays = np.array([(0, 0, 1), (0.7, 0.5, 1), (-0.6, 0.2, 1.0)])
    matrix = np.array([[2800, 0, 2012], [0, 2800, 1480], [0, 0, 1.0]])
    pixels = cv2.projectPoints(rays, np.zeros(3), np.zeros(3), matrix, np.array(camera.distortion))[0][:, 0]
    assert math.dist(pixels[1], (3972, 2880)) > 200
    np.testing.assert_allclose(camera.directions(pixels), rays[:, :2], atol=1e-4)
