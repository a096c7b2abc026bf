import math

import pytest
from qgis.core import QgsProcessingException
from samples import NASTY

from dev import drone, host, scenes


@pytest.mark.parametrize("ending", [".gpkg", ".kml", ".gpx", ".csv"])
def test_the_tool_writes_every_output_and_names_stay_text(ending, card, new):
    drone.shoot(card / NASTY, [(9, 7, 0), (-20, -10, 0)])
    drone.save(card / "bare.jpg", scenes.ground(), gps=False)
    (card / "cut.jpg").write_bytes((card / NASTY).read_bytes()[:30000])
    corners = ",".join(
        "{} {}".format(*drone.to_degrees(*corner)) for corner in [(0, 0), (30, 0), (30, 30), (0, 30), (0, 0)]
    )
    area = scenes.save_shapes(new(".gpkg"), [f"POLYGON(({corners}))"], 4326, stored_as=3857)
    results = host.run(
        "searchflight",
        INPUT=card,
        AREA=area,
        DETECTIONS=new(ending),
        FOOTPRINTS=new(".gpkg"),
        REPORT=(page := new(".html")),
    )
    first, second = scenes.features(results["DETECTIONS"])[:2]
    assert (
        math.dist(drone.to_metres(float(first.get("x") or first["X"]), float(first.get("y") or first["Y"])), (9, 7))
        < 0.3
    )
    assert first.get("image", first.get("ogr_image")) == "'" * (ending == ".csv") + NASTY
    assert float(second.get("score", second.get("ogr_score"))) < 6
    (footprint,) = scenes.features(results["FOOTPRINTS"])
    footprint["shape"].TransformTo(drone.local_crs())
    assert footprint["shape"].GetArea() == pytest.approx(57.7 * 43.3, rel=0.01)
    assert results["FAILED_COUNT"] == 1 and "cut.jpg" in page.read_text() and "<img src=x" not in page.read_text()


def test_a_folder_without_frames_is_named(card, new):
    with pytest.raises(QgsProcessingException, match="holds no file"):
        host.run("searchflight", INPUT=card, DETECTIONS=new(".gpkg"))
