import json
import math
import os
import subprocess
import sys
import time
from functools import partial

import cv2
import numpy as np
import pytest
from osgeo import ogr

from anomaly_toolbox.engine.flight import Options, runners, search, search_flight, store
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.messages import Cancelled
from dev import PACKAGE, ROOT, drone, scenes

oddest = partial(search_flight, look_for="anything")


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
    best = oddest(card).detections[0]
    assert (
        miss(best, *target) < 0.01 * math.hypot(*target, 40)
        and best["placed"] == "ground"
        and 2.5 <= best["error_m"] < 5 + 0.3 * math.hypot(*target)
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
    assert miss(oddest(card).detections[0], 9, -7) < 0.3


def test_a_dem_places_a_jacket_on_a_slope(card, new):
    north = np.arange(300, -300, -2)[:, None] - 1 + np.zeros(300)
    dem = scenes.save(
        new(),
        np.float32(700 + 0.3 * north),
        grid=(-300, 2, 0, 300, 0, -2),
        edit=lambda d: d.SetSpatialRef(drone.local_crs()),
    )
    drone.shoot(card / "a.jpg", [(10, 60, 18)], pitch=-30)
    assert miss(oddest(card).detections[0], 10, 60) > 30
    assert miss(oddest(card, dem=dem).detections[0], 10, 60) < 0.6
    assert miss(oddest(card, dem=dem, take_off=710).detections[0], 10, 60) > 8


def test_no_position_is_invented(card):
    picture = drone.render([(0, 0, 0)], east=9)
    drone.save(card / "bare.jpg", picture, gps=False)
    drone.save(card / "gps.jpg", drone.render([(0, 0, 0)], east=9, seed=1)[::-1], east=500, gimbal=False)
    drone.save(card / "sky.jpg", drone.render([(0, 0, 0)], seed=2), east=900, pitch=40)
    flight = oddest(card)
    found = {item["image"]: item for item in reversed(flight.detections)}
    assert (found["bare.jpg"]["placed"], found["bare.jpg"]["longitude"]) == ("none", None)
    assert found["gps.jpg"]["placed"] == found["sky.jpg"]["placed"] == "camera" and miss(found["sky.jpg"], 900, 0) < 0.1
    assert all(item.footprint is None for item in flight.frames)
    given = oddest(card, Options(height=40, heading=0, pitch=-90)).detections
    assert miss(next(item for item in given if item["image"] == "gps.jpg"), 491, 0) < 0.3


def test_sightings_merge_but_neighbours_stay_apart(card):
    targets = [(2, 8, 0), (4, 8, 0)]
    for index in range(3):
        picture = drone.render(targets, north=6 * index, seed=index)
        drone.save(card / f"{index}.jpg", picture, north=6 * index, east=0.7 * index)
    first, second, third = oddest(card).detections[:3]
    assert (first["seen"], second["seen"]) == (3, 3) and third["score"] < first["score"] / 4
    assert first["colour"] != second["colour"] and all(f"{index}.jpg" in first["sightings"] for index in range(3))


def test_dirt_is_flagged_and_demoted_but_a_circled_person_is_not(card):
    for index in range(5):
        pose = {"east": -40 * math.sin(index), "north": -40 * math.cos(index), "yaw": math.degrees(index), "pitch": -45}
        picture = drone.render([(0, 0, 0)], seed=index, **pose)
        drone.save(card / f"{index}.jpg", cv2.circle(picture, (100, 450), 6, (250, 0, 250), -1), **pose)
    person, dirt, third = oddest(card).detections[:3]
    assert (person["seen"], person["fixed"]) == (5, 0) and miss(person, 0, 0) < 0.5
    assert (dirt["px"], dirt["py"], dirt["fixed"]) == (100, 450, 1) and third["score"] < 5
    assert [(item["px"], item["py"]) for item in oddest(card, limit=1).set_aside] == [(100, 450)]


def test_a_person_circled_without_angles_is_flagged_and_still_listed_first(card):
    for index in range(5):
        drone.save(card / f"{index}.jpg", drone.render([(0, 0, 0)], seed=index), east=20 * index, gimbal=False)
    best = oddest(card).detections[0]
    assert (best["px"], best["py"], best["fixed"]) == pytest.approx((400, 300, 1), abs=1)


@pytest.mark.parametrize("spoiled_by", ["text", "hot pixels"])
def test_what_is_burnt_into_every_frame_takes_no_persons_place(spoiled_by, card):
    for index in range(8):
        heat = cv2.circle(scenes.ground((512, 640), index)[..., 1] // 2 + 40, (80 + 60 * index, 300), 3, 170, -1)
        if spoiled_by == "text":
            for row in (30, 60, 490):
                cv2.putText(heat, f"12:{row}:{7 * index:02} ALT {90 + index} m, BATTERY 64%", (8, row), 0, 0.7, 255, 2)
        else:
            heat[tuple(np.random.default_rng(0).integers(2, 500, (2, 60)))] = 255
        drone.save(card / f"{index}_T.JPG", np.dstack([heat] * 3), east=100 * index)
    best = oddest(card).detections[:10]
    assert {(item["image"], round(item["px"], -1)) for item in best} >= {(f"{n}_T.JPG", 80 + 60 * n) for n in range(8)}


def test_what_lies_outside_the_area_takes_no_place_inside_it(card):
    places = [(30 + 35 * row, 30 + 35 * column) for row in range(15) for column in range(8)]
    picture = scenes.with_people(scenes.ground((600, 800)), places, size=6)
    drone.save(card / "a.jpg", cv2.circle(picture, (650, 300), 3, (170, 80, 80), -1))
    corners = (drone.to_degrees(*corner) for corner in ((5, -30), (40, -30), (40, 30), (5, 30), (5, -30)))
    area = ogr.CreateGeometryFromWkt("POLYGON((" + ",".join(f"{x} {y}" for x, y in corners) + "))")
    found = oddest(card, area=[bytes(area.ExportToWkb())]).detections
    assert found[0]["px"] == 650 and min(item["px"] for item in found) > 400


def test_every_picture_on_a_card_is_searched_or_listed(card, tmp_path, monkeypatch):
    drone.shoot(card / "a.jpg", [])
    drone.shoot(tmp_path / "second" / "b.jpg", [(500, 0, 0)], east=500)
    (card / "linked").symlink_to(tmp_path / "second")
    (tmp_path / "second" / "loop").symlink_to(card)
    (card / "locked").mkdir()
    for name in ("c.DNG", "d.jpg", "flight.log"):
        (card / name).write_bytes(b"not a picture")
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    flight = oddest(card)
    assert flight.detections[0]["path"] == "linked/b.jpg" and len(flight.frames) == 2
    assert list(flight.failed) == ["c.DNG", "d.jpg", "locked"]


def test_a_cache_that_cannot_be_written_does_not_end_a_flight(card, new, monkeypatch):
    drone.shoot(card / "a.jpg", [(9, 7, 0)])
    (blocked := new(".cache")).touch()
    monkeypatch.setattr(store, "cache_folder", lambda: blocked)
    notes = []
    assert miss(oddest(card, job=Job(on_note=notes.append)).detections[0], 9, 7) < 0.3
    assert "cannot be resumed" in notes[0]


def test_a_flight_below_its_launch_point_is_placed_by_a_scaled_dem(card, new):
    def describe(dem):
        dem.SetSpatialRef(drone.local_crs())
        dem.GetRasterBand(1).SetScale(0.1)
        dem.GetRasterBand(1).SetOffset(500)

    dem = scenes.save(new(), np.full((100, 100), 1000, "i2"), grid=(-500, 10, 0, 500, 0, -10), edit=describe)
    drone.save(card / "a.jpg", drone.render([(9, 7, 0)]), height=-20)
    best = oddest(card, dem=dem, take_off=660).detections[0]
    assert miss(best, 9, 7) < 0.3 and best["length_m"] == pytest.approx(0.8, rel=0.4)


def test_a_flight_across_the_antimeridian_is_placed_and_merged(card, monkeypatch):
    monkeypatch.setattr(drone, "LOCAL", "+proj=aeqd +lon_0=180 +lat_0=10 +datum=WGS84")
    for index, east in enumerate((-6, 6)):
        drone.shoot(card / f"{index}.jpg", [(0.1, 5, 0)], seed=index, east=east)
    flight = oddest(card)
    assert flight.detections[0]["seen"] == 2 and miss(flight.detections[0], 0.1, 5) < 0.3
    assert all(np.ptp(frame.footprint[:, 0]) < 0.001 for frame in flight.frames)


def test_a_car_park_does_not_crowd_out_a_lone_target(card):
    random = np.random.default_rng(0)
    for index in range(3):
        park = scenes.with_people(scenes.ground((600, 800), index), random.integers(20, 580, (40, 2)).tolist(), size=9)
        drone.save(card / f"park{index}.jpg", park, east=100 * index)
    drone.save(card / "lone.jpg", cv2.circle(scenes.ground((600, 800), 9), (300, 300), 3, (160, 70, 70), -1), east=900)
    assert "lone.jpg" in [item["image"] for item in oddest(card).detections[:5]]


def test_each_kind_of_frame_is_searched_as_what_it_is(card, scene):
    heat = cv2.circle(scenes.ground((512, 640))[..., 1].copy(), (200, 100), 4, 250, -1)
    drone.save(
        card / "DJI_1_T.JPG",
        cv2.applyColorMap(heat, cv2.COLORMAP_INFERNO)[..., ::-1].copy(),
        ImageSource="InfraredCamera",
    )
    drone.shoot(card / "100MEDIA" / "DJI_1_W.JPG", [(309, 5, 0)], east=300, height=25, size=(3200, 2400))
    scenes.save(card / "ortho.TIF", scene)
    found = {item["image"]: item for item in reversed(oddest(card).detections)}
    assert (found["DJI_1_T.JPG"]["kind"], found["DJI_1_T.JPG"]["px"]) == ("thermal", 200)
    assert miss(found["DJI_1_W.JPG"], 309, 5) < 0.2 and found["DJI_1_W.JPG"]["length_m"] == pytest.approx(0.8, rel=0.4)
    assert found["ortho.TIF"]["longitude"] == pytest.approx(15, abs=0.001)


def test_a_search_resumes_and_redoes_only_what_changed(card, monkeypatch):
    for index in range(4):
        drone.shoot(card / f"{index}.jpg", [], seed=index, east=100 * index)
    searched = []
    monkeypatch.setattr(
        runners, "search_task", lambda task, job: searched.append(task.path.name) or search.search_task(task, job)
    )
    with pytest.raises(Cancelled):
        oddest(card, job=Job(is_cancelled=lambda: len(searched) > 2, threads=1))
    drone.shoot(card / "0.jpg", [(0, 0, 0)])
    searched.clear()
    assert oddest(card).detections[0]["image"] == "0.jpg" and sorted(searched) == ["0.jpg", "2.jpg", "3.jpg"]
    oddest(card, Options(target_metres=3))
    assert len(searched) == 7 and len(list(card.iterdir())) == 4
    monkeypatch.setattr(store, "code_digest", lambda: "another engine")
    oddest(card)
    assert len(searched) == 11


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, started as the manual says. Only the workers have the package."""
    (installed := tmp_path / "site-packages").mkdir()
    (installed / PACKAGE).symlink_to(ROOT)
    note, processes = tmp_path / "scheduler.json", []

    def start(program, *arguments, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", "--host", "127.0.0.1", "--no-dashboard"]
        options = {"cwd": tmp_path, "env": {**os.environ, **environment}, "stderr": subprocess.DEVNULL}
        processes.append(subprocess.Popen([*command, "--scheduler-file", note, *arguments], **options))

    try:
        start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", PYTHONPATH=str(installed))
        deadline = time.monotonic() + 60
        while not (note.exists() and note.read_text().rstrip().endswith("}")) and time.monotonic() < deadline:
            time.sleep(0.1)
        yield json.loads(note.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_list_though_a_worker_is_killed(card, cluster):
    for index in range(12):
        drone.shoot(card / f"{index}.jpg", [(100 * index + index, 3, 0)], seed=index, east=100 * index)
    expected = oddest(card, Options(0.71)).detections
    for path in card.iterdir():
        path.touch()
    address, victims = cluster[0], cluster[1][:1]
    job = Job(on_progress=lambda done: done > 0.2 and victims and victims.pop().kill())
    found = oddest(card, Options(0.71), scheduler=address, job=job)
    assert not victims and not found.failed and len(found.detections) == len(expected)
    for theirs, ours in zip(found.detections[:30], expected):  # each worker compiles, and rounds in its own order
        assert theirs == {**ours, **{key: pytest.approx(ours[key], rel=1e-5) for key in ("score", "strength")}}


def test_matching_pictures_correct_tags_that_are_a_half_turn_off(card):
    world = scenes.with_people(scenes.ground((900, 800)), [(420, 300)], size=6)
    drone.save(card / "a.jpg", world[:600])
    drone.save(card / "b.jpg", world[250:850], north=18)
    notes = []
    first, second = oddest(card, job=Job(on_note=notes.append)).detections[:2]
    assert first["seen"] == 2 and second["score"] < 5 and "corrected the heading of 2" in notes[1]
    assert miss(first, 7.2, 8.6) < 1  # 100 pixels left and 120 down, as seen heading south


def test_frames_over_a_valley_are_placed_with_or_without_its_dem(card, new):
    dem = scenes.save(
        new(),
        np.zeros((300, 300), "f4"),
        grid=(-300, 2, 0, 300, 0, -2),
        edit=lambda d: d.SetSpatialRef(drone.local_crs()),
    )
    world = scenes.with_people(scenes.ground((900, 800)), [(420, 100)], size=6)
    drone.save(card / "a.jpg", world[250:850])
    drone.save(card / "b.jpg", world[:600], north=54)  # 250 pixels, from three times the tagged height
    for best in (oddest(card).detections[0], oddest(card, dem=dem, take_off=80).detections[0]):
        assert best["seen"] == 2 and miss(best, -64.8, 28) < best["error_m"] < 15


def test_the_input_may_be_one_photo_or_mosaic(card, scene):
    photo, mosaic = drone.shoot(card / "a.jpg", [(9, 7, 0)]), scenes.save(card / "ortho.tif", scene)
    assert miss(oddest(photo).detections[0], 9, 7) < 0.3
    assert {hit.path for hit in oddest(mosaic).detections} == {"ortho.tif"}


def test_a_hit_that_is_not_placed_is_named_with_what_it_lacks(card):
    drone.save(card / "a.jpg", drone.render([(9, 7, 0)]), gimbal=False)
    warnings = " ".join(oddest(card).summary.problems())
    assert (
        "not placed on the ground" in warnings
        and "a.jpg. They lack the height over the ground, the heading" in warnings
    )
