import math
import os
import shutil
import signal
import time

import cv2
import numpy as np
import pytest
from samples import NASTY

from anomaly_toolbox.engine.flight import Options, frame, runners, search_flight
from anomaly_toolbox.engine.flight.report import report, utm
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.messages import Cancelled
from dev import PACKAGE, ROOT, drone, scenes


def miss(item, east, north):
    return math.dist(drone.to_metres(item["longitude"], item["latitude"]), (east, north))


@pytest.mark.parametrize(
    "pose, target",
    [
        ({}, (9, -7)),
        ({"yaw": 140, "east": 5}, (-8, 6)),
        ({"yaw": 35, "pitch": -40, "roll": 6}, (45, 50)),
        ({"yaw": -100, "pitch": -25}, (-110, 9)),
        ({"yaw": 20, "roll": 180}, (9, 5)),
    ],
)
def test_a_jacket_is_placed_where_it_lies(pose, target, card):
    drone.shoot(card / "a.JPG", [(*target, 0)], **pose)
    best = search_flight(card).detections[0]
    assert (
        miss(best, *target) < 0.01 * math.hypot(*target, 40)
        and best["placed"] == "ground"
        and 2.5 <= best["error_m"] < 25
    )


@pytest.mark.parametrize("orientation", range(2, 9))
def test_exif_orientation_is_undone(orientation, card):
    upright = drone.render([(9, -7, 0)])
    stored = {
        2: upright[:, ::-1],
        3: upright[::-1, ::-1],
        4: upright[::-1],
        5: upright.swapaxes(0, 1),
        6: np.rot90(upright),
        7: upright[::-1, ::-1].swapaxes(0, 1),
        8: np.rot90(upright, -1),
    }
    drone.save(card / "a.jpg", np.ascontiguousarray(stored[orientation]), orientation=orientation)
    assert miss(search_flight(card).detections[0], 9, -7) < 0.3


def test_a_dem_places_a_jacket_on_a_slope(card, new):
    north = np.arange(300, -300, -2)[:, None] - 1 + np.zeros(300)
    dem = scenes.save(
        new(),
        np.float32(700 + 0.3 * north),
        grid=(-300, 2, 0, 300, 0, -2),
        edit=lambda d: d.SetSpatialRef(drone.local_crs()),
    )
    drone.shoot(card / "a.jpg", [(10, 60, 18)], pitch=-30)
    assert miss(search_flight(card).detections[0], 10, 60) > 30
    assert miss(search_flight(card, dem=dem).detections[0], 10, 60) < 0.6
    assert miss(search_flight(card, dem=dem, take_off=710).detections[0], 10, 60) > 8


def test_no_position_is_invented(card):
    picture = drone.render([(0, 0, 0)], east=9)
    drone.save(card / "bare.jpg", picture, gps=False)
    drone.save(card / "gps.jpg", picture[::-1], east=500, gimbal=False)
    drone.save(card / "sky.jpg", picture[:, ::-1], east=900, pitch=40)
    flight = search_flight(card)
    found = {item["image"]: item for item in flight.detections[:3]}
    assert (found["bare.jpg"]["placed"], found["bare.jpg"]["longitude"]) == ("none", None)
    assert found["gps.jpg"]["placed"] == found["sky.jpg"]["placed"] == "camera" and miss(found["sky.jpg"], 900, 0) < 0.1
    assert all(item.footprint is None for item in flight.frames)
    given = search_flight(card, Options(height=40, heading=0, pitch=-90)).detections
    assert miss(next(item for item in given if item["image"] == "gps.jpg"), 491, 0) < 0.3


def test_sightings_merge_but_neighbours_stay_apart(card):
    targets = [(2, 8, 0), (4, 8, 0)]
    for index in range(3):
        picture = drone.render(targets, north=6 * index, seed=index)
        drone.save(card / f"{index}.jpg", picture, north=6 * index, east=0.7 * index)
    first, second, third = search_flight(card).detections[:3]
    assert (first["seen"], second["seen"]) == (3, 3) and third["score"] < first["score"] / 4
    assert first["colour"] != second["colour"] and all(f"{index}.jpg" in first["sightings"] for index in range(3))


def test_dirt_is_set_aside_but_a_circled_person_is_not(card):
    for index in range(5):
        pose = {"east": -40 * math.sin(index), "north": -40 * math.cos(index), "yaw": math.degrees(index), "pitch": -45}
        picture = drone.render([(0, 0, 0)], seed=index, **pose)
        drone.save(card / f"{index}.jpg", cv2.circle(picture, (100, 450), 6, (250, 0, 250), -1), **pose)
    flight = search_flight(card)
    assert [(item["px"], item["py"]) for item in flight.set_aside] == [(100, 450)]
    assert (
        flight.detections[0]["seen"] == 5
        and miss(flight.detections[0], 0, 0) < 0.5
        and flight.detections[1]["score"] < 5
    )


def test_a_car_park_does_not_crowd_out_a_lone_target(card):
    random = np.random.default_rng(0)
    for index in range(3):
        park = scenes.with_people(scenes.ground((600, 800), index), random.integers(20, 580, (40, 2)).tolist(), size=9)
        drone.save(card / f"park{index}.jpg", park, east=100 * index)
    drone.save(card / "lone.jpg", cv2.circle(scenes.ground((600, 800), 9), (300, 300), 3, (160, 70, 70), -1), east=900)
    assert "lone.jpg" in [item["image"] for item in search_flight(card).detections[:5]]


def test_each_kind_of_frame_is_searched_as_what_it_is(card, scene):
    heat = cv2.circle(scenes.ground((512, 640))[..., 1].copy(), (200, 100), 4, 250, -1)
    drone.save(
        card / "DJI_1_T.JPG",
        cv2.applyColorMap(heat, cv2.COLORMAP_INFERNO)[..., ::-1].copy(),
        ImageSource="InfraredCamera",
    )
    drone.shoot(card / "100MEDIA" / "DJI_1_W.JPG", [(309, 5, 0)], east=300, height=25, size=(3200, 2400))
    scenes.save(card / "ortho.TIF", scene)
    found = {item["image"]: item for item in reversed(search_flight(card).detections)}
    assert (found["DJI_1_T.JPG"]["kind"], found["DJI_1_T.JPG"]["px"]) == ("thermal", 200)
    assert miss(found["DJI_1_W.JPG"], 309, 5) < 0.2 and found["DJI_1_W.JPG"]["length_m"] == pytest.approx(0.8, rel=0.4)
    assert found["ortho.TIF"]["longitude"] == pytest.approx(15, abs=0.001)


def test_a_search_resumes_and_redoes_only_what_changed(card, monkeypatch):
    for index in range(4):
        drone.shoot(card / f"{index}.jpg", [], seed=index, east=100 * index)
    searched = []
    monkeypatch.setattr(
        runners, "search_frame", lambda path, *rest: searched.append(path.name) or frame.search_frame(path, *rest)
    )
    with pytest.raises(Cancelled):
        search_flight(card, job=Job(is_cancelled=lambda: len(searched) > 2, threads=1))
    drone.shoot(card / "0.jpg", [(0, 0, 0)])
    searched.clear()
    assert search_flight(card).detections[0]["image"] == "0.jpg" and sorted(searched) == ["0.jpg", "2.jpg", "3.jpg"]
    search_flight(card, Options(target_metres=3))
    assert len(searched) == 7 and len(list(card.iterdir())) == 4


def test_utm_is_as_receivers_show_it():
    assert [utm(15, 0), utm(-3, -0.000001), utm(5.32, 60.39)[:3], utm(0, 89)] == [
        "33N 500000 0",
        "30M 500000 10000000",
        "32V",
        "",
    ]


@pytest.mark.skipif(not shutil.which("chromedriver"), reason="no Chromium")
def test_the_report_steps_marks_remembers_and_exports(card, tmp_path):
    from selenium import webdriver
    from selenium.webdriver.common.keys import Keys

    drone.shoot(card / NASTY, [(9, 7, 0)])
    flight = search_flight(card)
    flight.detections = [{**flight.detections[0], "rank": n + 1, "px": n} for n in range(1000)]
    (page := tmp_path / "report.html").write_text(report(flight, card), encoding="utf-8")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = [
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ]
    for argument in ["--headless", *quiet, *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path)})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
        browser.get(page.as_uri())
        webdriver.ActionChains(browser).send_keys("c", Keys.DOWN, "n", "=crate", Keys.ENTER, "r").perform()
        browser.refresh()
        assert browser.find_element("tag name", "output").text == "2 / 1000"
        assert browser.find_element("tag name", "h3").text == "1. " + NASTY
        assert not browser.execute_script("return performance.getEntriesByType('resource').length")
        browser.find_element("id", "export").click()
        deadline = time.monotonic() + 30
        while not (tmp_path / "marks.csv").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    rows = scenes.features(tmp_path / "marks.csv")
    assert [(row["status"], row["note"]) for row in rows[:3]] == [
        ("confirmed", ""),
        ("unreviewed", ""),
        ("rejected", "'=crate"),
    ]
    assert rows[0]["path"] == "'" + NASTY and float(rows[0]["longitude"]) < 0


def test_a_cluster_gives_the_same_list_though_a_worker_is_killed(card, tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    for index in range(12):
        drone.shoot(card / f"{index}.jpg", [(100 * index + index, 3, 0)], seed=index, east=100 * index)
    expected = search_flight(card, Options(0.71)).detections
    for path in card.iterdir():
        path.touch()
    (tmp_path / PACKAGE).symlink_to(ROOT)
    monkeypatch.syspath_prepend(tmp_path)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        victims = list(client.run(os.getpid).values())[:1]
        job = Job(on_progress=lambda done: done > 0.2 and victims and os.kill(victims.pop(), signal.SIGKILL))
        found = search_flight(card, Options(0.71), scheduler=cluster.scheduler_address, job=job)
    assert not victims and not found.failed and len(found.detections) == len(expected)
    for theirs, ours in zip(found.detections[:30], expected):  # each worker compiles, and rounds in its own order
        assert theirs == {**ours, **{key: pytest.approx(ours[key], rel=1e-5) for key in ("score", "strength")}}


def test_matching_pictures_merge_sightings_whose_tags_are_a_half_turn_off(card):
    world = scenes.with_people(scenes.ground((900, 800)), [(420, 300)], size=6)
    drone.save(card / "a.jpg", world[:600])
    drone.save(card / "b.jpg", world[250:850], north=18)
    notes = []
    first, second = search_flight(card, job=Job(on_note=notes.append)).detections[:2]
    assert first["seen"] == 2 and second["score"] < 5
    assert first["error_m"] == pytest.approx(36, abs=2) and "contradict" in notes[0]


def test_frames_over_a_valley_do_not_contradict_each_other_given_its_dem(card, new):
    dem = scenes.save(
        new(),
        np.zeros((300, 300), "f4"),
        grid=(-300, 2, 0, 300, 0, -2),
        edit=lambda d: d.SetSpatialRef(drone.local_crs()),
    )
    world = scenes.with_people(scenes.ground((900, 800)), [(420, 300)], size=6)
    drone.save(card / "a.jpg", world[250:850])
    drone.save(card / "b.jpg", world[:600], north=54)  # 250 pixels, from three times the tagged height
    assert search_flight(card).detections[0]["error_m"] > 30
    best = search_flight(card, dem=dem, take_off=80).detections[0]
    assert best["seen"] == 2 and best["error_m"] < 5
