"""Known materials, changes and odd rows."""

import cv2
import numpy as np
import pytest
import spectral
from hypothesis import given
from hypothesis import strategies as st

import anomaly_toolbox as at
from anomaly_toolbox.engine.change.changes import nearest_distance
from anomaly_toolbox.engine.spectra.bands import resample
from anomaly_toolbox.engine.tables.outliers import neighbour_terms
from dev import scenes

WAVELENGTHS = np.linspace(400, 2400, 41)


def material(wavelengths):
    return 0.35 + 0.25 * np.sin(wavelengths / 170)


def cube(bands=41):
    """Reflectance to 10,000, with a pixel that is a third the material."""
    values = scenes.cube(bands=bands)[0].astype("f4")
    values[50, 60] += (10_000 * material(WAVELENGTHS[:bands]) - values[50, 60]) / 3
    return values


def with_wavelengths(dataset):
    for number, wavelength in enumerate(WAVELENGTHS, 1):
        dataset.GetRasterBand(number).SetMetadata({"wavelength": f"{wavelength / 1000:g}"})


@pytest.mark.parametrize("bands", [6, 25, 41])
@pytest.mark.parametrize("method", ["ace", "mf", "sam"])
def test_matching_equals_its_definition(method, bands):
    values, target = cube(bands), 10_000 * material(WAVELENGTHS[:bands])
    values[3, 4] = np.nan
    result = at.find_spectrum(values, target, method=method, channel_axis=-1, job=at.Job(tile=32))
    sample = result.scene.image.sample.astype(float)
    shared, x, t = np.cov(sample, bias=True), values - sample.mean(axis=1), target - sample.mean(axis=1)
    inverse = np.linalg.inv(
        shared + 0.01 * (np.diag(np.diag(shared)) if bands < 20 else np.diag(shared).mean() * np.eye(bands))
    )
    along, length = x @ inverse @ t, t @ inverse @ t
    expected = {
        "ace": along * abs(along) / length / (x @ inverse * x).sum(axis=2),
        "mf": along / length,
        "sam": 1 - np.arccos(values @ target / np.linalg.norm(values, axis=2) / np.linalg.norm(target)) / (np.pi / 2),
    }
    np.testing.assert_allclose(result, expected[method], atol=1e-3)


def lines(rows, separator=","):
    return "\n".join(
        separator.join(f"{cell:.6g}" if not isinstance(cell, str) else cell for cell in row) for row in rows
    )


FINE = np.arange(350, 2500, 2.0)
FORMS = {
    "row": lines([material(WAVELENGTHS)]),
    "row to 10,000": lines([10_000 * material(WAVELENGTHS)]),
    "named row under wavelengths": lines([["name", *WAVELENGTHS], ["tarp", *material(WAVELENGTHS)]]),
    "column": lines([["reflectance"], *material(WAVELENGTHS)[:, None]]),
    "numbered bands": lines(zip(range(1, 42), material(WAVELENGTHS))),
    "nanometres": lines([("wavelength", "value"), *zip(FINE, material(FINE))]),
    "micrometres falling, per cent": "Name: tarp\n\n" + lines(zip(FINE[::-1] / 1000, 100 * material(FINE[::-1])), "\t"),
    "wavelengths last": lines([("tarp", "Wavelength (nm)"), *zip(material(FINE), FINE)]),
    "decimal commas": lines(zip(FINE, material(FINE)), ";").replace(".", ","),
    "spaces": lines(zip(FINE, material(FINE)), "   "),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("unit", [1, 1e-4])
def test_any_form_of_a_spectrum_gives_the_same_scores(form, unit, new):
    (path := new(".csv")).write_text(FORMS[form], encoding="utf-8-sig")
    found = at.find_spectrum(scenes.save(new(), cube() * np.float32(unit), edit=with_wavelengths), path)
    np.testing.assert_allclose(found, at.find_spectrum(cube(), 10_000 * material(WAVELENGTHS)), atol=2e-3)
    assert (found.detections[0].row, found.detections[0].column) == (50, 60)


def test_an_envi_library_is_searched_by_name_and_as_far_as_it_reaches(new, tmp_path):
    near, notes = FINE[FINE < 1800], []
    header = {"wavelength": near.tolist(), "spectra names": ["paint", "tarp"]}
    spectral.envi.SpectralLibrary(np.array([material(near + 400), material(near)]), header).save(
        str(tmp_path / "library")
    )
    image = scenes.save(new(), cube(), edit=with_wavelengths)
    for ending, name in (("sli", "Tarp"), ("hdr", "")):
        best = at.find_spectrum(
            image, tmp_path / f"library.{ending}", name=name, job=at.Job(on_note=notes.append)
        ).detections[0]
        assert (best.row, best.column) == (50, 60) and "12 bands lie outside" in notes[0]
    with pytest.raises(at.ToolError, match="The file has: paint, tarp"):
        at.find_spectrum(image, tmp_path / "library.sli", name="tent")


def test_a_wide_band_takes_the_mean_under_its_response():
    found = resample(FINE, (FINE - 800) ** 2, np.array([800.0, 3000]), np.array([2.355 * 30, 10]))
    assert found[0] == pytest.approx(900, rel=0.1) and np.isnan(found[1])


@pytest.mark.parametrize(
    "text, cause", [("", "no spectrum"), ("1,2,3", "3 values and the image 41 bands"), ("1,2,x,4", "'x' stands among")]
)
def test_a_bad_spectrum_is_refused_with_its_cause(text, cause, new):
    (path := new(".csv")).write_text(text)
    with pytest.raises(at.ToolError, match=cause):
        at.find_spectrum(cube(), path)


def test_examples_find_more_of_their_material():
    values, marks = cube(), np.zeros((120, 100))
    values[10:12, 10:12], marks[10:12, 10:12] = 10_000 * material(WAVELENGTHS), 1
    assert {(item.row // 5, item.column // 5) for item in at.find_spectrum(values, examples=marks).detections[:2]} == {
        (2, 2),
        (10, 12),
    }


def pair():
    """A jacket stays, one vanishes and one appears. The light changes."""
    world = scenes.with_people(scenes.ground((500, 600)), [(100, 100)])
    before, after = (
        cv2.circle(world.copy(), (400, 150), 5, (240, 240, 240), -1),
        cv2.circle(world, (250, 350), 5, (40, 40, 90), -1),
    )
    light = np.linspace(0.55, 0.9, 600)[:, None] * (1.1, 1, 0.85)
    return np.uint8(np.clip(before * light + np.random.default_rng(0).normal(8, 2, before.shape), 1, 254)), after


def changed(result):
    first, second, third = result.detections[:3]
    assert second.score > max(result.threshold, 2 * third.score)
    return {item.attributes["change"]: pytest.approx((item.row, item.column), abs=3) for item in (first, second)}


CHANGES = {"appeared": (350, 250), "vanished": (150, 400)}


@pytest.mark.parametrize("form", ["shifted", "far off", "coarser", "finer", "another CRS", "a part"])
def test_changes_are_found_between_any_two_grids(form, new):
    from osgeo import gdal

    before, after = pair()
    x, size, _, y, _, _ = scenes.UTM
    grids = {"shifted": (x + 0.17, size, 0, y - 0.12, 0, -size), "far off": (x + 1.4, size, 0, y + 0.9, 0, -size)}
    earlier = scenes.save(new(), before, grid=grids.get(form, scenes.UTM))
    warps = {
        "coarser": {"xRes": 0.25, "yRes": 0.25, "resampleAlg": "average"},
        "finer": {"xRes": 0.04, "yRes": 0.04},
        "another CRS": {"dstSRS": "EPSG:4326", "dstAlpha": True},
        "a part": {"outputBounds": (x + 15, y - 45, x + 55, y - 5)},
    }
    if form in warps:
        gdal.Warp(str(warped := new()), str(earlier), **{"resampleAlg": "bilinear", **warps[form]})
        earlier = warped
    result = at.find_changes(scenes.save(new(), after), earlier)
    assert changed(result) == CHANGES and np.isnan(result.scores[20, 20]) == (form == "a part")


def test_a_grey_image_is_compared_with_a_colour_one():
    before, after = pair()
    found = at.find_changes(after, before[..., 1]).detections[:3]  # the jacket that stays may be among them
    assert {(item.attributes["change"], (item.row, item.column)) for item in found} >= set(CHANGES.items())


def test_photos_are_aligned_by_their_content():
    before, after = pair()
    turned = cv2.warpAffine(
        before, cv2.getRotationMatrix2D((300, 250), 25, 1.2), (560, 480), borderMode=cv2.BORDER_REFLECT
    )
    assert changed(at.find_changes(after, turned)) == CHANGES


def test_a_lone_boat_that_moved_is_not_aligned_away():
    sea = np.random.default_rng(0).normal(90, 2, (2, 400, 400, 3)).astype("u1")
    sea[0, 200:210, 180:190], sea[1, 200:210, 200:210] = 250, 250
    assert changed(at.find_changes(sea[1], sea[0])) == {"appeared": (205, 205), "vanished": (205, 185)}


def test_images_of_other_places_are_refused(new):
    before, after = pair()
    with pytest.raises(at.ToolError, match="no common ground"):
        at.find_changes(scenes.save(new(), after), scenes.save(new(), before, grid=(4e5, 0.1, 0, 42e5, 0, -0.1)))
    with pytest.raises(at.ToolError, match="cannot be laid over"):
        at.find_changes(after, scenes.ground(seed=9))


@given(st.integers(0, 99))
def test_the_nearest_distance_equals_its_definition(seed):
    own, other = np.random.default_rng(seed).normal(size=(2, 3, 9, 45)).astype("f4")
    other[:, 4, 7], offsets, found = np.nan, np.mgrid[-2:3, -2:3].reshape(2, -1).T.copy(), np.empty((5, 41), "f4")
    nearest_distance(own, other, offsets, 2, found)
    apart = [np.linalg.norm(np.roll(other, -step, (1, 2)) - own, axis=0)[2:-2, 2:-2] for step in offsets]
    np.testing.assert_allclose(found, np.nanmin(apart, axis=0) + 0 * other[0, 2:-2, 2:-2], rtol=1e-5)


@given(st.integers(0, 99))
def test_a_rows_terms_equal_their_definition(seed):
    rows = np.random.default_rng(seed).normal(size=(40, 3)).astype("f4")
    rows[:, 2], rows[5, 0] = rows[:, 2] > 0, np.nan
    terms = (rows[:, None] - rows) ** 2 * (1, 1, 3)
    distances = np.where(np.isnan(terms), np.nan_to_num(1 + rows[:, None] ** 2), terms).sum(axis=2) + np.diag(
        [np.inf] * 40
    )
    expected = np.nan_to_num(np.take_along_axis(terms, distances.argsort()[:, :4, None], axis=1)).mean(axis=1)
    found = neighbour_terms(rows, rows.T.copy(), np.float32([0, 0, 3]), np.arange(40), 4)
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("count", [200, 30_000])
def test_odd_rows_come_first_with_the_fields_that_make_them_so(count):
    random = np.random.default_rng(0)
    height = random.uniform(2, 30, count)
    table = {"id": list(range(count)), "height": height, "girth": 9 * height + random.normal(0, 4, count)}
    table.update(slope=random.uniform(0, 1, count), kind=random.choice(["oak", "ash"], count, p=[0.9, 0.1]).tolist())
    table["slope"][7], table["kind"][11], table["height"][13], table["girth"][13] = 4, "palm", 3, 260
    table["slope"][20] = np.nan
    found = at.find_anomalies_table(table)
    assert set(found.rank[[7, 11, 13]]) == {1, 2, 3} and np.median(found.score) == pytest.approx(1, abs=0.01)
    assert [found.reasons[7], found.reasons[11], sorted(found.reasons[13])] == [
        ["slope"],
        ["kind"],
        ["girth", "height"],
    ]
