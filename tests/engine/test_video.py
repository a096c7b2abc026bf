import math

import cv2
import numpy as np
import pytest

import anomaly_toolbox as at
from anomaly_toolbox.engine.flight.camera import Camera
from anomaly_toolbox.engine.flight.sources import video
from anomaly_toolbox.engine.flight.sources.subtitles import parse_entry
from anomaly_toolbox.engine.review import views
from dev import drone, scenes

SIZE, STEP = (640, 480), 16
METRES = 40 / (24 / 43.27 * 800)


def search(path, **options):
    return at.search_flight(path, look_for="anything", **options)


def passing(card, count=90, subtitles=True):
    """East over a jacket that lies 1000 pixels from the strip's start."""
    world = scenes.with_people(scenes.ground((480, 640 + STEP * count)), [(200, 1000)], size=7)
    frames = (world[:, STEP * number : STEP * number + 640] for number in range(count))
    places = [(STEP * number * METRES, 0) for number in range(count if subtitles else 0)]
    return drone.film(card / "DJI_0001.MP4", frames, places)


@pytest.mark.parametrize("part_seconds", [20, 3])
def test_an_object_is_one_placed_hit_with_its_time(part_seconds, card, monkeypatch):
    monkeypatch.setattr(video, "PART_SECONDS", part_seconds)
    flight = search(passing(card))
    first, second = flight.detections[:2]
    assert (
        first.seen >= 2
        and second.score < first.score / 3
        and first.px + STEP * 10 * first.time_s == pytest.approx(1000, abs=3)
    )
    assert math.dist(drone.to_metres(first.longitude, first.latitude), (680 * METRES, 40 * METRES)) < 1
    starts = np.array([frame.record.number * STEP for frame in flight.frames])
    assert np.diff(starts).max() <= 320 and len(starts) < 14  # all ground is seen twice, and little more
    place = views.places_of({**first, "source": str(card / first.path)})[0]
    view = views.Original(place).surround(place, 14, 500)
    assert view.pixels[int(view.y), int(view.x)].tolist() == pytest.approx(scenes.JACKETS[0], abs=25)


def test_without_subtitles_it_is_searched_and_not_placed(card):
    flight = search(passing(card, subtitles=False))
    assert (flight.detections[0].placed, flight.detections[1].score < 5) == ("none", True)
    assert "subtitles with a GPS position" in flight.warnings[1]


def test_a_hover_costs_little(card):
    frame = scenes.with_people(scenes.ground(SIZE[::-1]), [(200, 300)], size=7)
    flight = search(drone.film(card / "a.mov", [frame] * 120, [(0, 0)] * 120))
    assert (
        len(flight.frames) <= 4 and flight.detections[0].seen == len(flight.frames) and not flight.detections[0].fixed
    )


def test_an_object_that_the_camera_follows_is_one_hit(card):
    world = scenes.ground((480, 640 + STEP * 80))
    frames = (
        cv2.circle(world[:, STEP * n : STEP * n + 640].copy(), (320 + n % 7, 240), 7, (235, 40, 40), -1)
        for n in range(80)
    )
    first, second = search(drone.film(card / "a.mp4", frames, [(STEP * n * METRES, 0) for n in range(80)])).detections[
        :2
    ]
    assert abs(first.px - 323) < 8 and first.seen >= 4 and second.score < 5


def test_a_broken_video_keeps_what_was_read(card):
    content = bytearray((path := passing(card)).read_bytes())
    start, end = len(content) * 7 // 10, content.rindex(b"moov") - 4
    path.write_bytes(content[:start] + bytes(end - start) + content[end:])
    flight = search(card)
    assert flight.detections[0].score > 10 and flight.failed["DJI_0001.MP4"].startswith("The video is broken at 0:0")


def test_a_video_resumes(card):
    first, notes = search(path := passing(card)), []
    again = search(path, job=at.Job(on_note=notes.append))
    assert "searched before" in notes[0] and list(map(dict, again.detections)) == list(map(dict, first.detections))


@pytest.mark.parametrize(
    "text, position, height, yaw",
    [
        ("[focal_len : 240] [latitude : 31.5] [longtitude : 74.25] [altitude: 213.9]", (74.25, 31.5), None, None),
        (
            "[latitude: 3.5] [longitude: -3.25] [rel_alt: 12.4 abs_alt: 0.4] [gb_yaw: 9.5 gb_pitch: -90]",
            (-3.25, 3.5),
            12.4,
            9.5,
        ),
        ("F/2.8, SS 30, GPS (-21.75, 48.5, 17), D 221.2m, H 200.5m, H.S n/a", (-21.75, 48.5), 200.5, None),
        ("HOME(149.1,-20.1) GPS(149.25,-20.5,16) BAROMETER:1.9", (149.25, -20.5), 1.9, None),
        ("GPS(36.5,-6.25,0.0M) BAROMETER:30.5M", (-6.25, 36.5), 30.5, None),
        (
            "GPS (-58.5, -34.25, 15), H 85.5m, F.PRY (2.7, -7.0, 11.1), G.PRY (-24.4, 0.0, 110.5)",
            (-58.5, -34.25),
            85.5,
            110.5,
        ),
        ("[latitude: 0.000000] [longitude: 0.000000]", None, None, None),
    ],
)
def test_each_form_of_subtitles_is_read(text, position, height, yaw):
    camera = parse_entry(text, Camera((1920, 1080)))
    assert (camera.position, camera.height, camera.yaw) == (position, height, yaw)
    assert camera.focal == (pytest.approx(1331, abs=1) if "focal_len" in text else None)
