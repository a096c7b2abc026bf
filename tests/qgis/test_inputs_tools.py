"""Rasters as people store them."""

import json
import tarfile

import cv2
import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException, QgsRasterLayer, QgsRasterRange
from samples import PLACES, each_band, framed, plus, tag_alpha, validity

from anomaly_toolbox.engine.numerics import planes
from anomaly_toolbox.engine.raster import decode, fill, open_raster
from anomaly_toolbox.engine.tiles import Window
from dev import host, scenes
from dev.scenes import save

LOWEST = float(np.finfo(np.float32).min)


PLAIN = ["PHOTOMETRIC=MINISBLACK"]


def opaque(cube):
    return framed(np.full_like(cube[..., :1], 255), 0)[..., 0]


def with_mask(path, cube):
    def add(dataset):
        dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray(opaque(cube))

    return save(path, framed(cube, 90), edit=add)


def with_bad_band(path, cube):
    path = save(
        path.with_suffix(".dat"), plus(cube, np.random.default_rng(0).integers(0, 255, cube.shape[:2])), driver="ENVI"
    )
    with path.with_suffix(".hdr").open("a") as header:
        header.write("bbl = {1.0, 1.0,\n 1.0, 0.0}\n")
    return path


def band_scales(path, cube):
    def scale(band):
        band.SetScale(1 / (10 * band.GetBand()))

    return save(path, cube * np.uint16([10, 20, 30]), edit=each_band(scale))


FORMS = {
    "16-bit": lambda p, c: save(p, c * np.uint16(257)),
    "reflectance": lambda p, c: save(p, c / np.float32(255)),
    "doubles with an offset": lambda p, c: save(p, c + 1e10),
    "scale and offset": lambda p, c: save(
        p, np.uint16(c) * 100 + 7273, edit=each_band(lambda b: (b.SetScale(2.75e-5), b.SetOffset(-0.2)))
    ),
    "a scale for each band": band_scales,
    "ENVI BIL": lambda p, c: save(p.with_suffix(".bil"), c, driver="ENVI", options=["INTERLEAVE=BIL"]),
    "bad band": with_bad_band,
    "COG": lambda p, c: save(p, c, driver="COG"),
    "BigTIFF": lambda p, c: save(p, c, options=["BIGTIFF=YES", "TILED=YES"]),
    "accented path": lambda p, c: save(p.with_name("tìm kiếm 红外.tif"), c),
    "rotated": lambda p, c: save(p, c, grid=(500000, 0.08, 0.06, 4200000, 0.06, -0.08)),
    "plain photo": lambda p, c: save(p.with_suffix(".png"), c, driver="PNG", grid=None),
    "constant band": lambda p, c: save(p, plus(c, 7), options=PLAIN),
    "duplicate band": lambda p, c: save(p, plus(c, c[..., 1]), options=PLAIN),
    "nodata band": lambda p, c: save(p, plus(np.float32(c), -9999), nodata=-9999),
    "quality band": lambda p, c: save(
        p, plus(c, c[::-1, :, 0]), options=PLAIN, edit=lambda d: d.GetRasterBand(4).SetDescription("QA_PIXEL")
    ),
    "alpha": lambda p, c: save(
        p, plus(framed(c, 90), opaque(c)), options=["PHOTOMETRIC=RGB", "ALPHA=YES"], edit=tag_alpha
    ),
    "mask band": with_mask,
    "nodata 0": lambda p, c: save(p, framed(c, 0), nodata=0),
    "nodata 255": lambda p, c: save(p, framed(c, 255), nodata=255),
    "black collar": lambda p, c: save(p, framed(c, 0)),
    "NaN": lambda p, c: save(p, framed(np.float32(c), np.nan)),
    "lowest float": lambda p, c: save(p, framed(np.float32(c), LOWEST), nodata=LOWEST),
    "lowest float undeclared": lambda p, c: save(p, framed(np.float32(c), LOWEST)),
    "inexact nodata": lambda p, c: save(p, framed(np.float32(c), -9999.9), nodata=-9999.9),
}


def scores(tool, source, new, **parameters):
    return scenes.read(host.run(tool, INPUT=source, OUTPUT=new(), **parameters)["OUTPUT"])


@pytest.mark.parametrize("tool", ["findanomalies", "kde", "ikde", "rx", "kknn", "fcoc"])
def test_every_form_gives_the_clean_result(tool, scene, source, new):
    options = {"CLUSTERS": 3} if tool == "fcoc" else {}
    clean = scores(tool, source, new, **options)
    for name, form in FORMS.items():
        found = scores(tool, form(new(), scene), new, **options)
        border = (len(found) - len(clean)) // 2
        assert np.count_nonzero(found > 0 if tool == "fcoc" else np.isfinite(found)) == clean.size, name
        inner = found[border : len(found) - border, border : found.shape[1] - border]
        assert np.corrcoef(inner.ravel(), clean.ravel())[0, 1] > (0.9 if tool == "ikde" else 0.995), name


@pytest.mark.parametrize("overview_cells", [1 << 22, 1 << 14])
@pytest.mark.parametrize("options", [[], ["COMPRESS=JPEG", "PHOTOMETRIC=YCBCR", "TILED=YES"]])
def test_a_slanted_collar_and_a_hole_make_no_detections(options, overview_cells, new, monkeypatch):
    monkeypatch.setattr(fill, "OVERVIEW_CELLS", overview_cells)
    inside = cv2.fillPoly(np.zeros((900, 900), np.uint8), [np.array([(200, 20), (880, 190), (700, 880), (15, 700)])], 1)
    cv2.circle(inside, (450, 500), 130, 0, -1)
    frame = scenes.with_people(scenes.ground((900, 900)), [(200, 300)]) * inside[..., None]
    path, layer = save(new(), frame, options=options), new(".gpkg")
    found = scores("findanomalies", path, new, DETECTIONS=layer)
    assert not np.isfinite(found[inside == 0]).any()
    assert np.isfinite(found[cv2.erode(inside, np.ones((31, 31))) == 1]).all()
    first, *others = scenes.features(layer)
    assert (first["py"], first["px"]) == pytest.approx((200, 300), abs=2)
    inland = cv2.erode(inside, np.ones((31, 31)))
    assert all(inland[row["py"], row["px"]] or row["score"] < 5.5 for row in others)


def test_real_black_and_white_stay_valid(scene, new):
    scene[100:140, 100:140] = 0
    assert validity(save(new(), scene)).all()
    night = np.zeros((100, 100), np.uint8)
    night[40:43, 40:43] = 90
    assert validity(save(new(), night)).all()
    white = framed(scenes.ground(), 255)
    white[150:158, 150:158], white[250:258, 250:258] = 255, (255, 0, 0)
    layer = new(".gpkg")
    scores("findanomalies", save(new(), white, nodata=255), new, DETECTIONS=layer)
    assert sorted(row["px"] // 10 for row in scenes.features(layer)[:2]) == [15, 25]
    assert validity(save(new(), white, nodata=0))[250, 250]


def test_nodata_set_on_the_layer_counts(scene, new):
    layer = QgsRasterLayer(str(save(new(), framed(np.int16(scene), -5))))
    for band in (1, 2, 3):
        layer.dataProvider().setUserNoDataValue(band, [QgsRasterRange(-9, -1)])
    assert np.isfinite(scores("rx", layer, new)).sum() == 300 * 400


def test_a_subdataset_works_and_its_container_names_the_choices(scene, new):
    path = save(new(".nc"), scene, driver="netCDF")
    assert np.isfinite(scores("findanomalies", QgsRasterLayer(f'NETCDF:"{path}":Band2'), new)).all()
    with pytest.raises(ValueError, match="Band2"):
        open_raster(path)


def test_a_small_area_in_another_crs_reads_only_its_part_of_a_huge_mosaic(source, new):
    mosaic = new(".vrt")
    gdal.BuildVRT(
        str(mosaic), [str(source)], outputBounds=(500000, 4200000 - 9000, 500000 + 9000, 4200000)
    ).FlushCache()
    area, layer = scenes.save_shapes(new(".gpkg"), [scenes.box(150, 250, 280, 390)], stored_as=4326), new(".gpkg")
    with pytest.raises(QgsProcessingException, match="smaller area"):
        host.run("rx", INPUT=mosaic, OUTPUT=new())
    output = host.run("findanomalies", INPUT=mosaic, AREA=area, OUTPUT=new(), DETECTIONS=layer)["OUTPUT"]
    top = scenes.features(layer)[0]
    assert (top["py"], top["px"]) == pytest.approx(PLACES[1], abs=1)
    written = gdal.Open(output)
    assert written.RasterXSize == 90000 and np.isfinite(written.ReadAsArray(0, 0, 600, 600)).sum() == 130 * 140


@pytest.mark.parametrize("given", ["file", "folder", "archive"])
def test_a_product_with_bands_on_several_grids_is_one_step_away(given, scene, tmp_path, new):
    folder = tmp_path / "S2B.SAFE" / "GRANULE" / "L2A" / "IMG_DATA"
    classes = np.full((300, 400), 4)
    classes[:100] = 8
    for band, metres, values in [
        ("B02", 10, scene[..., 0]),
        ("B02", 20, classes),
        ("B11", 20, scene[..., 1]),
        ("B8A", 20, scene[..., 2]),
        ("SCL", 20, classes),
    ]:
        (folder / f"R{metres}m").mkdir(parents=True, exist_ok=True)
        step, grid = metres // 10, (500000, metres, 0, 4200000, 0, -metres)
        product = save(
            folder / f"R{metres}m" / f"T33TVG_20240101T1_{band}_{metres}m.tif",
            np.uint16(values[::step, ::step]),
            grid=grid,
        )
    if given == "folder":
        product = tmp_path / "S2B.SAFE"
    elif given == "archive":
        with tarfile.open(product := tmp_path / "product.tar", "w") as archive:
            archive.add(tmp_path / "S2B.SAFE", "S2B.SAFE")
    stack = host.run("stackbands", INPUT=product, OUTPUT=new(".vrt"))["OUTPUT"]
    raster = open_raster(stack, exclude=stack)
    assert raster.image.names == ["B02", "B8A", "B11"] and raster.window == Window(100, 0, 300, 400)
    np.testing.assert_array_equal(raster.image.read(Window(0, 0, 200, 400))[0][0], scene[100:, :, 0])


def halved(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return path


BROKEN = {
    "truncated TIFF": (lambda p, c: {"INPUT": halved(save(p, c))}, "Cannot read.*file0"),
    "truncated JPEG": (
        lambda p, c: {"INPUT": halved(save(p.with_suffix(".jpg"), c, driver="JPEG"))},
        "Cannot read.*file0",
    ),
    "truncated PNG": (
        lambda p, c: {"INPUT": halved(save(p.with_suffix(".png"), c, driver="PNG"))},
        "Cannot read.*file0",
    ),
    "truncated ENVI": (lambda p, c: {"INPUT": halved(save(p.with_suffix(".dat"), c, driver="ENVI"))}, "truncated"),
    "all nodata": (lambda p, c: {"INPUT": save(p, c * 0, nodata=0)}, "file0.*No pixel is valid"),
    "constant": (lambda p, c: {"INPUT": save(p, c * 0 + 9)}, "same value"),
    "one pixel": (lambda p, c: {"INPUT": save(p, c[:1, :1])}, "same value"),
    "complex": (lambda p, c: {"INPUT": save(p, np.complex64(c))}, "complex"),
    "band": (lambda p, c: {"INPUT": save(p, c), "BANDS": [1, 9]}, "no band 9"),
    "area": (
        lambda p, c: {
            "INPUT": save(p, c),
            "AREA": scenes.save_shapes(p.with_suffix(".gpkg"), [scenes.box(900, 0, 950, 9)]),
        },
        "overlaps",
    ),
    "service": (
        lambda p, c: {"INPUT": QgsRasterLayer(f"type=xyz&url=file://{p}/{{z}}/{{x}}/{{y}}.png", "tiles", "wms")},
        "map service",
    ),
}


@pytest.mark.parametrize("case", BROKEN)
def test_bad_input_is_named_and_leaves_nothing(case, scene, new, tmp_path):
    make, message = BROKEN[case]
    with pytest.raises(QgsProcessingException, match=message):
        host.run("findanomalies", **make(new(), scene), OUTPUT=tmp_path / "out" / "scores.tif")
    assert not list((tmp_path / "out").glob("*"))


@pytest.mark.parametrize("options", [[], ["TILED=YES", "BLOCKXSIZE=64", "BLOCKYSIZE=64"]])
def test_reading_in_parts_to_disk_changes_nothing(options, scene, new, monkeypatch):
    path = save(new(), framed(scene, 0), options=options)
    expected = scores("findanomalies", path, new)
    monkeypatch.setattr(decode, "READ_BYTES", 30_000)
    monkeypatch.setattr(planes, "MEMORY_BYTES", 30_000)
    monkeypatch.setattr(planes, "SHARED_BYTES", 0)
    np.testing.assert_array_equal(scores("findanomalies", path, new), expected)


def test_gdals_exception_mode_is_neither_needed_nor_changed(source, new):
    gdal.UseExceptions()
    try:
        assert np.isfinite(scores("rx", source, new)).all()
        with pytest.raises(ValueError, match="Cannot read"):
            open_raster(halved(source))
        assert gdal.GetUseExceptions() and gdal.GetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING") is None
    finally:
        gdal.DontUseExceptions()


def first_hit(source, new, **parameters):
    found = host.run("findanomalies", INPUT=source, OUTPUT=new(), DETECTIONS=new(".gpkg"), **parameters)
    best = scenes.features(found["DETECTIONS"])[0]
    return best["py"], best["px"]


@pytest.mark.parametrize("value, dtype", [(0, "u1"), (255, "u1"), (-9999, "f4"), (65535, "u2"), (-1, "i2")])
def test_undeclared_fill_gets_no_class_and_no_score(value, dtype, scene, new):
    source = save(new(), framed(scene.astype(dtype), value))
    assert np.isfinite(scores("findanomalies", source, new)).sum() == 300 * 400
    assert np.count_nonzero(scores("fcoc", source, new, CLUSTERS=3)) == 300 * 400


@pytest.mark.parametrize("grid", [scenes.UTM, None])
def test_a_swimmer_in_water_clipped_to_black_comes_first(grid, new):
    picture = scenes.ground()
    picture[:170] = 0
    picture[80:86, 200:206] = (200, 120, 90)
    assert first_hit(save(new(), picture, grid=grid), new) == pytest.approx((83, 203), abs=2)


def test_dark_ground_beside_a_collar_stays_valid(scene, new):
    scene[:, :60] = np.random.default_rng(0).integers(3, 16, (300, 60, 3))
    assert validity(save(new(), framed(scene, 0))).sum() == 300 * 400


def test_bands_that_end_apart_or_have_gaps_hide_no_target(new):
    cube, _ = scenes.cube((200, 200), bands=6, classes=2)
    cube[100:104, 120:124] += np.uint16([1500, 0, 1500, 0, 1500, 0])
    ragged, cloudy = cube.copy(), np.float32(cube)
    for band in range(6):
        ragged[:, : 10 + 3 * band, band] = 0
        cloudy[30 * band : 30 * band + 40, :90, band] = np.nan
    assert first_hit(save(new(), ragged), new) == pytest.approx((102, 122), abs=2)
    assert first_hit(save(new(), cloudy), new) == pytest.approx((102, 122), abs=2)
    assert validity(save(new(), cloudy)).all()


def test_bands_that_hardly_overlap_are_refused_with_the_cause(new):
    cube = np.float32(scenes.cube((120, 100), bands=6)[0])
    for band in range(6):
        cube[np.arange(120) // 20 != band, :, band] = np.nan
    with pytest.raises(QgsProcessingException, match="gaps in different places"):
        scores("rx", save(new(), cube), new)


def test_a_bad_band_list_survives_conversion_to_geotiff(scene, new):
    gdal.Translate(str(path := new()), str(with_bad_band(new(), scene)))
    converted = gdal.Open(str(path), gdal.GA_Update)
    converted.GetRasterBand(4).SetMetadataItem("bbl", "0")
    del converted
    assert open_raster(path).numbers == [1, 2, 3]


def test_a_cube_with_its_bands_last_keeps_its_pixels(new):
    cube, _ = scenes.cube((40, 50), bands=12, dtype=np.float32)
    store = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path := new(".nc")))
    group = store.GetRootGroup()
    axes = [group.CreateDimension(name, None, None, size) for name, size in zip(("y", "x", "bands"), cube.shape)]
    group.CreateMDArray("reflectance", axes, gdal.ExtendedDataType.Create(gdal.GDT_Float32)).Write(cube)
    del axes, group, store
    image = open_raster(path).image
    np.testing.assert_array_equal(image.read(Window.whole(image.shape))[0], cube.transpose(2, 0, 1))


def test_a_layer_opened_with_options_is_read_with_them(scene, new):
    path = save(new(), scene)
    path.with_suffix(".tfw").write_text("2\n0\n0\n-2\n101\n899\n")
    layer = QgsRasterLayer(f"{path}|option:GEOREF_SOURCES=WORLDFILE")
    assert QgsRasterLayer(host.run("rx", INPUT=layer, OUTPUT=new())["OUTPUT"]).extent() == layer.extent()
    assert layer.extent().xMinimum() == 100


def product(folder, cube, pattern, bands=("B02", "B03", "B04")):
    folder.mkdir(parents=True, exist_ok=True)
    for index, band in enumerate(bands):
        save(folder / pattern.format(band), cube[..., index])
    return folder


def stack(source, new):
    return host.run("stackbands", INPUT=source, OUTPUT=new(".vrt"))["OUTPUT"]


@pytest.mark.parametrize("pattern", ["{}.tif", "HLS.S30.T33TVG.2024001T100000.v2.0.{}.tif"])
def test_an_archive_gives_its_own_scene_and_not_one_beside_it(pattern, scene, tmp_path, new):
    product(tmp_path, np.uint16(scene[::-1]), "T33_OTHER_{}.tif")
    with tarfile.open(archive := tmp_path / "T33_OTHER.tar.gz", "w:gz") as packed:
        packed.add(product(tmp_path / "inner", np.uint16(scene), pattern), "inner")
    np.testing.assert_array_equal(scenes.read(stack(archive, new)), scene)


def test_sentinel_2s_offset_is_removed_and_old_models_still_see_stored_values(tmp_path, new):
    cube, _ = scenes.cube(bands=3)
    before = stack(product(tmp_path / "before", cube, "T33_{}.tif"), new)
    undeclared = stack(product(tmp_path / "plain", cube + 1000, "T33_{}.tif"), new)
    after = product(tmp_path / "after", cube + 1000, "T33_{}.tif")
    (after / "MTD_MSIL2A.xml").write_text('<a><BOA_ADD_OFFSET band_id="0">-1000</BOA_ADD_OFFSET></a>')
    after = stack(after, new)
    np.testing.assert_array_equal(scenes.read(after), cube)
    fitted = host.run("fcoc", INPUT=before, CLUSTERS=4, OUTPUT=new(), MODEL=new(".json"))
    np.testing.assert_array_equal(
        scores("applyclusters", after, new, MODEL=fitted["MODEL"]), scenes.read(fitted["OUTPUT"])
    )
    fitted = host.run("fcoc", INPUT=undeclared, CLUSTERS=4, OUTPUT=new(), MODEL=(model := new(".json")))
    document = json.loads(model.read_text())
    del document["removed_offset"]
    model.write_text(json.dumps({**document, "version": 1}))
    np.testing.assert_array_equal(scores("applyclusters", after, new, MODEL=model), scenes.read(fitted["OUTPUT"]))
