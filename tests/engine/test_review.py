import json
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

import anomaly_toolbox as at
from anomaly_toolbox.engine.detect.describe import picture
from anomaly_toolbox.engine.review import views
from anomaly_toolbox.engine.review.coordinates import coordinates, mgrs, utm
from anomaly_toolbox.engine.review.exchange import merge_marks, read_marks
from anomaly_toolbox.engine.review.waypoints import waypoints
from dev import drone, scenes


def test_grid_references_are_as_receivers_show_them():
    assert [utm(15, 0), utm(-3, -0.000001), utm(5.32, 60.39)[:3]] == ["33N 500000 0", "30M 500000 9999999", "32V"]
    assert mgrs(0, 0) == "31N AA 66021 00000" and mgrs(-77.0352, 38.8895)[:9] == "18S UJ 23"
    assert mgrs(151.2153, -33.8568)[:9] == "56H LH 34" and list(coordinates({"longitude": 0, "latitude": 89})) == [
        "Degrees"
    ]


def hit(name, px, **more):
    own = {
        "id": name,
        "path": "a.jpg",
        "px": px,
        "py": 50,
        "sightings": f"a.jpg ({px}, 50)",
        "identity": f"ab12:{px}:50;",
    }
    return {**own, "longitude": 10.0, "latitude": 17.0, "placed": "ground", "error_m": 4.5, **more}


FORMAT_1 = (
    '\ufeff"rank","path","px","py","latitude","longitude","placed","status","note"\r\n'
    '"1","a.jpg","100","50","17","10","ground","rejected","\'=a rock"\r\n'
    '"2","a.jpg","203","52","17.0001","10","ground","confirmed","two\nlines"\r\n'
    '"3","a.jpg","300","50","17","10","ground","unreviewed",""\r\n'
    '"4","a.jpg","400","50","48","2","ground","confirmed","another flight"'
)
SAVED_AGAIN = (
    "Status;Note;path;px;py;latitude;longitude\nRejected;=a rock;a.jpg;100;50;17;10\n\n"
    'confirmed;"two\nlines";a.jpg;203,0;52;17,0001;10\n'
)


@pytest.mark.parametrize("text, strays", [(FORMAT_1, 1), (SAVED_AGAIN, 0)])
def test_where_reviewers_disagree_confirmed_wins_and_all_notes_stay(text, strays, new):
    (path := new(".csv")).write_bytes(text.encode())
    hits = [
        hit("A", 100, status="confirmed", note="red"),
        hit("B", 200, status="rejected"),
        hit("C", 300, status="rejected"),
        hit("D", 400),
    ]
    changes, others = merge_marks(hits, [read_marks(path)] * 2)
    assert changes == {
        0: {"status": "confirmed", "note": "red\n=a rock"},
        1: {"status": "confirmed", "note": "two\nlines"},
    }
    assert len(others) == 2 * strays


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"a,b\n1,2", "no export"),
        (FORMAT_1.encode("utf-16"), "not UTF-8"),
        (FORMAT_1.replace("rejected", "maybe").encode(), "'maybe' is no status"),
    ],
)
def test_other_files_are_refused_with_the_cause(content, cause, new):
    (path := new(".csv")).write_bytes(content)
    with pytest.raises(at.ToolError, match=cause):
        read_marks(path)


def test_waypoints_keep_text_as_text_and_say_when_they_are_the_drones_position():
    hits = [hit("AB12", 1, note="<b>red</b> & \x07ünï"), hit("CD34", 2, placed="camera", time_s=75.25)]
    said = "Within 4.5 m. <b>red</b> &  ünï (a.jpg)", "This is the drone's position, not the object's. (a.jpg 1:15.2)"
    gpx, kml = (ElementTree.fromstring(waypoints(hits, ending)) for ending in (".gpx", ".KML"))
    assert [(point.get("lon"), point[0].text, point[2].text) for point in gpx] == [
        ("10.0000000", "AB12", said[0]),
        ("10.0000000", "CD34 DRONE POS", said[1]),
    ]
    assert "&lt;b&gt;red" in kml[0][1][1].text and kml[0][1][2][0].text == "10.0000000,17.0000000"
    feature = json.loads(waypoints(hits, ".geojson"))["features"][0]
    assert (
        feature["properties"]["title"],
        feature["properties"]["description"],
        feature["geometry"]["coordinates"],
    ) == ("AB12", said[0], [10, 17])


def test_hits_like_the_confirmed_come_next_and_rejections_alone_change_nothing():
    def chip(number):
        ground = scenes.ground((128, 128), number)
        if number % 10 == 3:
            return picture(cv2.ellipse(ground, (64, 64), (22, 10), number * 9, 0, 360, (220, 40, 40), -1))
        return picture(cv2.rectangle(ground, (44, 50), (84, 78), (170 + number,) * 3, -1))

    hits = [
        {"id": n, "rank": n + 1, "score": 60 / (n + 5), "chip": chip(n), "status": "rejected" if n < 3 else None}
        for n in range(60)
    ]
    assert at.rerank(hits) == hits
    hits[3]["status"] = "confirmed"
    order = [each["id"] for each in at.rerank(hits)]
    assert order[:4] == [0, 1, 2, 3] and sorted(order[4:9]) == [13, 23, 33, 43, 53]


def test_a_frame_of_the_same_name_from_another_card_is_not_shown(card):
    path = drone.shoot(card / "a.jpg", [(9, 7, 0)])
    place = views.places_of({**at.search_flight(card, look_for="anything").detections[0], "source": str(path)})[0]
    for view in (views.Original(place).surround(place, 12, 500), views.Original(place).whole(place, 400)):
        assert view.pixels[int(view.y), int(view.x)].tolist() == pytest.approx(scenes.JACKETS[0], abs=25)
    drone.shoot(path, [], seed=1)
    with pytest.raises(at.ToolError, match="no longer the picture"):
        views.Original(place)


def test_a_cube_with_nodata_is_shown_stretched(new):
    cube = scenes.cube(dtype=np.float32)[0]
    cube[:10], cube[60, 50] = -9999, 2
    place = views.Place(str(scenes.save(new(), cube, nodata=-9999)), None, 50, 60, "")
    original = views.Original(place)
    pixels = original.surround(place, 2, 500).pixels
    assert (pixels[0, 0].max(), pixels[60, 50].min()) == (0, 255) and 20 < pixels[20:].mean() < 200
    assert original.pixel_metres == pytest.approx(0.1, rel=1e-3)
