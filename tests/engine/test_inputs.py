"""Rasters as people store them."""

import numpy as np
import pytest
from osgeo import gdal, ogr
from samples import each_band, framed, plus, tag_alpha, validity

from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.messages import ToolError
from anomaly_toolbox.engine.raster import decode, open_raster
from anomaly_toolbox.engine.raster.gaps import Gaps
from anomaly_toolbox.engine.raster.source import fingerprint
from anomaly_toolbox.engine.tiles import Window
from dev import scenes
from dev.scenes import save


def test_palettes_are_expanded_and_grey_as_rgb_is_grey(scene, new):
    colours, indices = np.unique(scene.reshape(-1, 3) // 40 * 40, axis=0, return_inverse=True)
    table = gdal.ColorTable()
    for index, colour in enumerate(colours.tolist()):
        table.SetColorEntry(index, tuple(colour))
    paletted = save(
        new(),
        np.uint8(indices.reshape(scene.shape[:2])),
        edit=each_band(lambda band: band.SetColorTable(table)),
        grid=None,
    )
    np.testing.assert_array_equal(
        open_raster(paletted).image.read(Window(0, 0, 300, 400))[0], scene.transpose(2, 0, 1) // 40 * 40
    )
    grey = scene[..., :1].repeat(3, axis=2)
    assert open_raster(save(new(), grey)).image.bands == 1
    grey[5, 7, 0] += 1
    assert open_raster(save(new(), grey)).image.bands == 2


def test_near_infrared_tagged_as_alpha_is_data(scene, new):
    infrared = scene[::-1, :, 1].copy()
    infrared[50:60, 50:60] = 0
    raster = open_raster(save(new(), plus(scene, infrared), options=["PHOTOMETRIC=RGB", "ALPHA=YES"], edit=tag_alpha))
    assert (raster.numbers, raster.image.count) == ([1, 2, 3, 4], infrared.size)


@pytest.mark.parametrize("name, clear, cloud", [("mask", 0, 7), ("LC09_QA_PIXEL", 21824, 22280), ("T33_SCL_20m", 4, 9)])
def test_a_coarser_exclusion_mask_is_read_by_its_name(name, clear, cloud, source, tmp_path):
    mask = np.full((150, 200), clear, np.uint16)
    mask[20:50, 30:60] = cloud
    valid = validity(source, exclude=save(tmp_path / f"{name}.tif", mask, grid=(500000, 0.2, 0, 4200000, 0, -0.2)))
    assert not valid[40:100, 60:120].any() and (~valid).sum() == 3600


def test_a_white_margin_inside_the_alpha_band_is_invalid_but_what_lies_in_it_is_not(scene, new):
    white = framed(scene, 253)
    alpha = np.pad(np.full(np.subtract(white.shape[:2], 10), 255), 5)
    white[alpha == 0] = 255

    def saved():
        return save(new(), plus(white, alpha), options=["PHOTOMETRIC=RGB", "ALPHA=YES"], edit=tag_alpha)

    assert validity(saved()).sum() == 300 * 400
    white[20, 200] = (200, 30, 30)
    valid = validity(saved())
    assert valid[15:25, 195:205].all() and not valid[:, :35].any()


LAYOUTS = [
    [],
    ["INTERLEAVE=BAND"],
    ["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=32"],
    ["COMPRESS=LZW"],
    ["ENDIANNESS=BIG"],
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "f4", "f8"])
def test_threads_read_every_layout_band_choice_and_window_alike(layout, dtype, new, monkeypatch):
    monkeypatch.setattr(decode, "READ_BYTES", 2000)
    cube = np.random.default_rng(0).integers(1, 250, (90, 110, 5)).astype(dtype)
    path, area = save(new(), cube, options=layout), ogr.CreateGeometryFromWkt(scenes.box(7, 9, 80, 101)).ExportToWkb()
    for bands in ([1, 2, 3, 4, 5], [5, 2, 3], [4]):
        image = open_raster(path, bands=bands, area=[bytes(area)], job=Job(threads=3)).image
        expected = cube[7:80, 9:101, np.subtract(bands, 1)].transpose(2, 0, 1)
        np.testing.assert_array_equal(image.read(Window.whole(image.shape))[0], expected)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(ToolError, match="Cannot read"):
        open_raster(path)


@pytest.mark.parametrize("seed", range(3))
def test_a_gap_takes_its_regression_on_the_other_bands(seed):
    random = np.random.default_rng(seed)
    sample = random.normal(size=(6, 6)) @ random.normal(size=(6, 500)) + random.normal(size=(6, 500)) + 10
    values, missing = sample[:, :40], random.random((6, 40)) < 0.3
    mean, shared = sample.mean(axis=1), np.cov(sample)
    expected = values.copy()
    for pixel, gaps in zip(expected.T, missing.T):
        weights = np.linalg.solve(shared[np.ix_(~gaps, ~gaps)], (pixel - mean)[~gaps])
        pixel[gaps] = mean[gaps] + shared[np.ix_(gaps, ~gaps)] @ weights
    filled = Gaps(sample, np.zeros(sample.shape, bool)).filled(np.where(missing, np.nan, values), missing)
    np.testing.assert_allclose(filled, expected, atol=0.05)


@pytest.mark.parametrize("ending, driver", [(".tif", "GTiff"), (".png", "PNG")])
def test_a_fingerprint_follows_the_pixels_and_not_the_name(ending, driver, scene, new):
    first, copy, other = (save(new(ending), pixels, driver=driver) for pixels in (scene, scene, scene[::-1]))
    assert fingerprint(first) == fingerprint(copy) != fingerprint(other)


@pytest.mark.parametrize("band", ["absorbed", "clipped water"])
def test_a_band_that_is_mostly_zero_voids_no_pixel(band, new):
    cube, random = scenes.cube((300, 300), 24)[0], np.random.default_rng(0)
    cube[..., 5] = random.random((300, 300)) < 0.03 if band == "absorbed" else cube[..., 5] * (np.arange(300) > 180)
    assert validity(scenes.save(new(), cube)).all()
