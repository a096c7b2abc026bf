import cv2
import numpy as np
import pytest
from osgeo import gdal
from samples import twins

from dev import host, scenes


def test_findsimilar_takes_polygons_detections_and_images(new):
    source = scenes.save(new(), twins())
    polygon = scenes.save_shapes(new(".gpkg"), [scenes.box(40, 80, 64, 104)], stored_as=4326)
    point = scenes.save_shapes(new(".gpkg"), ["POINT(500009.2 4199994.8)"])
    finer = scenes.save(
        new(), twins()[40:64, 80:104].repeat(2, 0).repeat(2, 1), grid=(500000, 0.05, 0, 4200000, 0, -0.05)
    )
    area = scenes.save_shapes(new(".gpkg"), [scenes.box(100, 200, 300, 400)])
    for query, extra in ((polygon, {}), (point, {}), (polygon, {"AREA": area}), (finer, {"AREA": area})):
        results = host.run("findsimilar", INPUT=source, QUERY=query, OUTPUT=new(), MATCHES=new(".gpkg"), **extra)
        first, second = sorted(scenes.features(results["MATCHES"])[:2], key=lambda row: row["px"])
        assert (first["px"], first["py"], first["width"], second["px"]) == pytest.approx((312, 212, 24, 388), abs=3)
        raster = gdal.Open(results["OUTPUT"])
        column, row = gdal.ApplyGeoTransform(gdal.InvGeoTransform(raster.GetGeoTransform()), first["x"], first["y"])
        assert (column % 1, raster.ReadAsArray()[int(row), int(column)]) == pytest.approx(
            (0.5, first["similarity"]), abs=1e-4
        )


def test_a_folder_is_ranked_past_broken_and_unlike_files(tmp_path, new):
    (folder := tmp_path / "images" / "sub").mkdir(parents=True)
    for name, pixels in (("a.png", twins(1)), ("b.png", scenes.ground()), ("=c.PNG", twins())):
        scenes.save(folder.parent / name, pixels, driver="PNG", grid=None)
    (folder / "broken.jpg").write_bytes(b"no")
    example = scenes.save(new(".png"), twins()[40:64, 80:104], driver="PNG", grid=None)
    results = host.run("findsimilar", INPUT=folder.parent, QUERY=example, OUTPUT=new(), MATCHES=new(".csv"))
    assert [row["image"] for row in scenes.features(results["MATCHES"])] == ["'=c.PNG", "b.png"]
    hit = host.run(
        "findanomalies", INPUT=folder.parent / "=c.PNG", OUTPUT=new(), DETECTIONS=new(".gpkg"), MAX_DETECTIONS=1
    )["DETECTIONS"]
    assert (
        scenes.features(host.run("findsimilar", FOLDER=folder.parent, QUERY=hit, MATCHES=new(".gpkg"))["MATCHES"])[0][
            "image"
        ]
        == "=c.PNG"
    )


def test_clips_rank_by_motion_and_colour(tmp_path, new):
    def frames(step, seed):
        return [np.roll(scenes.ground((96, 128), seed), step * index, axis=1) for index in range(8)]

    (folder := tmp_path / "clips" / "frames").mkdir(parents=True)
    for index, frame in enumerate(frames(3, 1)):
        cv2.imwrite(str(folder / f"{index + 6}.png"), frame)
    for path, pictures in ((tmp_path / "query.avi", frames(3, 1)), (folder.parent / "back.avi", frames(-3, 1))):
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, (128, 96))
        for picture in pictures:
            writer.write(picture)
        writer.release()
    (folder.parent / "broken.mp4").write_bytes(b"no")
    rows = scenes.features(
        host.run("similarclips", INPUT=folder.parent, QUERY=tmp_path / "query.avi", OUTPUT=new(".gpkg"))["OUTPUT"]
    )
    assert [row["clip"] for row in rows] == ["frames", "back.avi", "broken.mp4"]
    assert rows[0]["motion"] > 0.9 > 0.1 > rows[1]["motion"] and rows[2]["problem"]
    by_folder = host.run("similarclips", INPUT=folder.parent, QUERY=folder, OUTPUT=new(".gpkg"))["OUTPUT"]
    assert scenes.features(by_folder)[0]["similarity"] == pytest.approx(1)
