import cv2
import numpy as np
import pytest
from PIL import Image

import anomaly_toolbox as at
from anomaly_toolbox.engine.flight.tags import read_camera
from dev import drone, scenes

SKYDIO = """<drone-skydio:CameraOrientationNED rdf:parseType="Resource"><drone-skydio:Roll>1</drone-skydio:Roll>
<drone-skydio:Pitch>-50</drone-skydio:Pitch><drone-skydio:Yaw>20</drone-skydio:Yaw></drone-skydio:CameraOrientationNED>
<drone-skydio:CameraSource>INFRARED</drone-skydio:CameraSource>"""
ANGLES = {"yaw": 20, "view_pitch": -50, "roll": 1}


def attributes(prefix, **values):
    return "<rdf:Description " + " ".join(f'{prefix}:{name}="{value}"' for name, value in values.items()) + "/>"


GIMBAL = {"GimbalYawDegree": 20, "GimbalPitchDegree": -50, "GimbalRollDegree": "+1", "RelativeAltitude": "+40.5"}
PIX4D = attributes("Camera", Yaw=20, Pitch=40, Roll=1, AboveGroundAltitude="81/2")
PARROT = attributes("drone-parrot", CameraYawDegree=20, CameraPitchDegree=-50, CameraRollDegree=1)
CALIBRATED = {"CalibratedFocalLength": 3600, "CalibratedOpticalCenterX": 2560, "CalibratedOpticalCenterY": 2048}
DEWARP = {"DewarpFlag": 0, "DewarpData": "2018-09-04;3680,3680,8,16,-0.27,0.11,0,0,-0.03"}
TEAL = attributes("exif", CameraYaw="200/10", CameraPitch="-500/10", CameraRoll="1/1", CameraHorizontalFOV="90/1")


@pytest.mark.parametrize(
    "maker, xmp, expected",
    [
        (
            "DJI",
            attributes("drone-dji", **GIMBAL, **CALIBRATED),
            {**ANGLES, "height": 40.5, "focal": 450, "sensor": ""},
        ),
        (
            "DJI",
            attributes("drone-dji", **CALIBRATED, **DEWARP),
            {"focal": 460, "distortion": (-0.27, 0.11, 0, 0, -0.03)},
        ),
        ("DJI", '<rdf:RDF xmlns:a="b" xmlns:a="b">' + attributes("DJI", **GIMBAL), ANGLES),
        ("Autel Robotics", attributes("drone", **GIMBAL), {**ANGLES, "height": 40.5}),
        ("Parrot", PARROT + attributes("Camera", AboveGroundAltitude="81/2"), {**ANGLES, "height": 40.5}),
        ("Skydio", SKYDIO, {**ANGLES, "sensor": "thermal"}),
        ("MicaSense", PIX4D + attributes("Camera", BandName="NIR"), {**ANGLES, "height": 40.5, "sensor": "band"}),
        ("senseFly", PIX4D, {**ANGLES, "roll": -1}),
        ("Canon", attributes("sensefly", Heading=20, PitchAngle=40, RollAngle=1, Height=70), {**ANGLES, "height": 70}),
        ("Teal", TEAL, {**ANGLES, "focal": pytest.approx(320)}),
    ],
)
def test_each_makers_tags_are_read(maker, xmp, expected, tmp_path):
    (exif := Image.Exif())[0x010F] = maker
    Image.new("RGB", (640, 512)).save(path := tmp_path / "a.jpg", exif=exif)
    camera = read_camera(path, (640, 512), xmp, {})
    assert {name: getattr(camera, name) for name in expected} == expected


def test_a_focal_length_without_its_film_equivalent_comes_from_the_sensor(tmp_path):
    exif = Image.Exif()
    exif[0x8769] = {0x920A: 8.8, 0xA20E: 4000.0, 0xA210: 3, 0xA002: 5280, 0xA003: 3960}  # 400 pixels a millimetre
    Image.new("RGB", (528, 396)).save(path := tmp_path / "a.jpg", exif=exif)
    assert read_camera(path, (528, 396), "", {}).focal == pytest.approx(352)


def heat():
    """A warm person, and a shadow that is a little more cold than he is warm."""
    ground = scenes.ground((512, 640))[..., 1] // 2 + 70
    return cv2.circle(cv2.circle(ground, (200, 100), 4, 195, -1), (400, 300), 4, 45, -1)


def thermal_photo(path, picture, palette, counts=None):
    exif = Image.Exif()
    exif.update({0x010F: "DJI", 0x0110: "M30T", 0x010E: palette})
    Image.fromarray(picture).convert("RGB").save(path, exif=exif, quality=95)
    raw = b"" if counts is None else counts.astype("<u2").tobytes()
    parts = (raw[start : start + 65532] for start in range(0, len(raw), 65532))
    segments = b"".join(b"\xff\xe3" + (len(part) + 2).to_bytes(2, "big") + part for part in parts)
    path.write_bytes(path.read_bytes()[:20] + segments + path.read_bytes()[20:])
    return path


def both_searches(path):
    single, flight = at.find_anomalies(path).detections[0], at.search_flight(path, look_for="anything").detections[0]
    return [pytest.approx(place, abs=3) for place in ((single.column, single.row), (flight.px, flight.py))]


@pytest.mark.parametrize("palette", ["WhiteHot", "BlackHot", "IronRed"])
def test_the_warm_thing_comes_first_in_any_palette(palette, card):
    shown = {
        "WhiteHot": heat(),
        "BlackHot": 255 - heat(),
        "IronRed": cv2.applyColorMap(heat(), cv2.COLORMAP_INFERNO)[..., ::-1],
    }
    assert both_searches(thermal_photo(card / "a.jpg", shown[palette], palette)) == [(200, 100)] * 2


@pytest.mark.parametrize("zoom, place", [(1, (200, 100)), (1.25, (170, 61))])
def test_the_sensors_frame_is_searched_under_an_overlay(zoom, place, card):
    rainbow = cv2.resize(cv2.applyColorMap(heat(), cv2.COLORMAP_JET), None, fx=zoom, fy=zoom)
    top, left = round(256 * (zoom - 1)), round(320 * (zoom - 1))
    picture = cv2.circle(rainbow[top : top + 512, left : left + 640].copy(), place, 12, (255, 255, 255), -1)
    cv2.circle(picture, (500, 400), 4, (0, 0, 0), -1)
    assert (
        both_searches(thermal_photo(card / "a.jpg", picture, "Rainbow2", 9000 + 20 * heat().astype(int))) == [place] * 2
    )


def test_a_colour_frame_of_a_thermal_size_stays_colour(card):
    drone.save(card / "a.jpg", cv2.circle(scenes.ground((512, 640)), (300, 200), 5, (200, 75, 70), -1))
    assert both_searches(card / "a.jpg") == [(300, 200)] * 2


@pytest.mark.parametrize("lost, rows", [(2, 512), (300, 480)])
def test_a_jpeg_without_its_last_bytes_is_searched(lost, rows, card):
    path = drone.save(card / "a.jpg", scenes.with_people(scenes.ground((512, 640)), [(200, 300)]))
    path.write_bytes(path.read_bytes()[:-lost])
    scores = np.asarray(at.find_anomalies(path))
    assert np.isfinite(scores).all(axis=1).sum() == rows and scores[200, 300] > 5
