from unittest import mock

import naive
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import twins

from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.similarity import clips, descriptors, distances, goodall, pairs
from anomaly_toolbox.engine.similarity.places import Example, Search
from anomaly_toolbox.engine.similarity.quantise import NONE, Quantiser, hsv_labels
from anomaly_toolbox.engine.similarity.rows import Field, Population
from anomaly_toolbox.engine.tiles import Window

KINDS = ("nominal", "ordinal", "numeric")


WORKED = np.array([[0, 1, 1], [0, 2, 2], [1, 2, 2], [1, 3, 4], [1, 3, 5], [2, 4, 9]], float)


def population(table, measure="msm", kinds=KINDS):
    return Population([Field(kind, kind, values) for kind, values in zip(kinds, table.T)], measure)


def random_table(seed, rows=14):
    random = np.random.default_rng(seed)
    table = random.integers(0, [3, 5, 30], (rows, 3)) / [1, 1, 10]
    table[2:][random.random((rows - 2, 3)) < 0.15] = np.nan
    table[:2] = [[0, 0, 0], [1, 1, 1]]
    return table


def test_the_worked_example():
    worked = population(WORKED)
    for (a, b), expected in {
        (0, 1): 0.953566,
        (1, 2): 0.948010,
        (2, 3): 0.663178,
        (3, 4): 0.967794,
        (0, 5): 0.018768,
        (0, 0): 0.997499,
    }.items():
        assert worked.rank(WORKED[a]).similarity[b] == pytest.approx(expected, abs=1e-6)
    ranking = worked.rank(WORKED[0])
    assert ranking.rank.tolist() == [1, 2, 3, 4, 5, 6] and ranking.score[1] == pytest.approx(3.069733, abs=1e-6)
    assert worked.contributions(WORKED[0], ranking)[:, 1] == pytest.approx([7.416100, 2.733969, 2.643512], abs=1e-6)
    gapped = np.where(np.arange(18).reshape(6, 3) == 2, np.nan, WORKED)
    assert population(gapped).rank(gapped[1]).similarity[[0, 2]] == pytest.approx([0.962026, 0.930343], abs=1e-6)
    assert goodall.chi_square_score(np.array([4000.0]), np.array([200]))[0] == pytest.approx(1345.249337)


def terms_against(attribute, references, size):
    totals = np.zeros((len(references), size))
    attribute.against(np.array(references), Job())(slice(None), 1, totals)
    return totals


@given(seed=st.integers(0, 999), absent=st.booleans())
def test_msm_equals_its_definition(seed, absent):
    table = random_table(seed)
    reference = np.array([7, 2.5, 1.25]) if absent else table[seed % 2]
    np.testing.assert_allclose(
        population(table).rank(reference).similarity,
        [naive.msm(table.T, KINDS, reference, row) for row in range(len(table))],
        atol=1e-10,
    )


@pytest.mark.parametrize("kind", KINDS)
@given(seed=st.integers(0, 999), levels=st.sampled_from([5, 60, 10**6]), probability=st.booleans())
def test_the_table_of_all_pairs_equals_a_sweep_for_each(kind, seed, levels, probability):
    values = np.random.default_rng(seed).integers(0, levels, 90) / 10
    references = [*values[:20], -1, 0.05, 0.06, 1e30]
    attribute = goodall.Goodall(values, kind, probability=probability)
    with mock.patch.object(pairs, "PAIRS_IN_TURN", 300):
        found = terms_against(attribute, references, 90)
    np.testing.assert_allclose(found, [attribute.between(value, values) for value in references], atol=1e-12)


@given(st.integers(0, 999), st.sampled_from(["msm", "gower", "meanp"]))
def test_similarity_is_symmetric_and_free_of_order_and_units(seed, measure):
    table = random_table(seed)
    rows = [row for row in range(len(table)) if not np.isnan(table[row]).all()]
    matrix = np.array([population(table, measure).rank(table[row]).similarity[rows] for row in rows])
    np.testing.assert_allclose(matrix, matrix.T, atol=1e-12)
    assert np.nanmin(matrix) >= 0 and np.nanmax(matrix) <= 1
    changed = np.float64(np.float32(np.round(table * [-3, -1, -7] + [1, 9, 0.3], 6)))[::-1, ::-1]
    found = population(changed, measure, KINDS[::-1]).rank(changed[-1]).similarity[::-1]
    np.testing.assert_allclose(found[rows], matrix[0], atol=1e-6)


def test_lancasters_term_averages_two_and_rarer_matches_count_more():
    values = np.repeat([0.0, 1, 2, 3], [2, 3, 9, 5])
    terms = terms_against(goodall.Goodall(values, "ordinal"), values, len(values))
    assert terms[np.triu_indices(len(values), 1)].mean() == pytest.approx(2)
    assert terms[0, 1] > terms[2, 3] > terms[15, 16] > terms[5, 6]


@pytest.mark.parametrize("kind", KINDS[1:])
@pytest.mark.parametrize(
    "draw",
    [
        lambda r: r.normal(size=9000),
        lambda r: r.lognormal(0, 2, 9000),
        lambda r: r.integers(0, 5000, 9000) * 1.0,
        lambda r: np.maximum(r.normal(size=9000), 0),
    ],
)
def test_many_distinct_values_stay_close_to_exact(kind, draw):
    values = draw(np.random.default_rng(0))
    attribute = goodall.Goodall(values, kind)
    for value in values[:3]:
        near = np.argsort(np.abs(values - value))[np.geomspace(1, 8999, 300).astype(int)]
        assert (
            np.abs(terms_against(attribute, [value], 9000)[0, near] - attribute.between(value, values[near])).max()
            < 0.1
        )


@pytest.mark.parametrize("measure", ["msm", "gower", "meanp"])
def test_neighbours_are_the_best_ranks_and_references_do_not_interact(measure, monkeypatch):
    monkeypatch.setattr("anomaly_toolbox.engine.similarity.rows.BLOCK_PAIRS", 600)
    monkeypatch.setattr("anomaly_toolbox.engine.similarity.rows.RUN_PAIRS", 150)
    table = random_table(1, 40)[:, :]
    table[np.isnan(table).all(axis=1)] = 1
    rows = population(table, measure)
    others, similarity = rows.neighbours(3)
    for row in range(40):
        ranking = rows.rank(table[row])
        assert others[row].tolist() == [other for other in np.argsort(ranking.rank) if other != row][:3]
        assert similarity[row] == pytest.approx(ranking.similarity[others[row]])
    np.testing.assert_array_equal(
        rows.rank(table[:2]).score, np.fmax(rows.rank(table[0]).score, rows.rank(table[1]).score)
    )


def test_hsv_labels_equal_the_integer_definition():
    colours = np.vstack(
        [255 * np.eye(3), [[0] * 3, [128] * 3, [255] * 3], np.random.default_rng(0).integers(0, 256, (20000, 3))]
    )
    labels = np.empty(len(colours), np.uint8)
    hsv_labels(np.float32(colours.T.copy()), 0.0, 1.0, 0, 1, labels)
    assert labels[:6].tolist() == [8, 62, 116, 0, 1, 2]
    assert labels.tolist() == [naive.hsv_label(*colour) for colour in colours.astype(int).tolist()]


def described(labels, count, descriptor, rows, columns):
    padded = np.pad(np.nan_to_num(labels, nan=NONE).astype(np.uint8), descriptors.HALO, constant_values=NONE)
    return descriptors.describe(padded, count, descriptor, np.array(rows), np.array(columns))[0]


@given(st.integers(0, 99))
def test_descriptors_equal_direct_counts(seed):
    labels = np.random.default_rng(seed).choice([0, 1, 2, np.nan], (12, 14))
    spans = [(0, 7), (3, 12)], [(1, 6), (4, 13)]
    window, expected = labels[3:12, 1:6], naive.correlogram(labels, 3, range(3, 12), range(1, 6))
    assert described(labels, 3, "histogram", *spans)[2] == pytest.approx(
        [np.sum(window == k) / np.sum(window >= 0) for k in range(3)]
    )
    assert described(labels, 3, "correlogram", *spans)[2] == pytest.approx(expected.ravel())
    assert described(labels, 3, "autocorrelogram", *spans)[2] == pytest.approx(np.einsum("dii->di", expected).ravel())
    assert described(np.rot90(labels), 3, "correlogram", [(0, 14)], [(0, 12)]) == pytest.approx(
        described(labels, 3, "correlogram", [(0, 12)], [(0, 14)])
    )


def test_worked_descriptors_and_distances(scene):
    board, halves = np.indices((4, 4)).sum(axis=0) % 2, np.indices((4, 4))[1] // 2
    assert [
        described(labels, 2, "autocorrelogram", [(0, 4)], [(0, 4)])[0, 0] for labels in (board, halves)
    ] == pytest.approx([3 / 7, 16 / 21])
    a, b = np.array([0.5, 0.3, 0.2]), np.array([[0.2, 0.3, 0.5]])
    found = [distances.histogram_measure(name, a, None)(b)[0] for name in ("intersection", "cityblock", "euclidean")]
    assert found == pytest.approx([0.7, 1 - 0.6 / 2, 1 - 0.424264 / 2**0.5])
    pure = np.eye(162)
    quadratic = distances.histogram_measure("quadratic", pure[8], Quantiser(Image.from_array(scene)).centres)(
        pure[[17, 116]]
    )
    assert (1 - quadratic) * 2**0.5 == pytest.approx([0.589319, 1.316074], abs=1e-5)


@pytest.mark.parametrize("bands", [1, 3, 5])
@pytest.mark.parametrize(
    "descriptor, distance",
    [
        *(("histogram", name) for name in distances.DISTANCES),
        ("autocorrelogram", "intersection"),
        ("correlogram", "intersection"),
    ],
)
def test_the_twins_of_an_example_come_first_whatever_the_tiles(bands, descriptor, distance):
    image, place = Image.from_array(twins(bands)), Window(40, 80, 64, 104)
    search = Search(image, [Example(image, place)], descriptor=descriptor, distance=distance, stride=4)
    found, tiled = (search.run(image, 2, avoid=[place], job=job) for job in (Job(), Job(tile=24)))
    assert np.ravel(sorted(match.window[:2] for match in found.matches)) == pytest.approx([200, 300, 276, 376], abs=8)
    assert found.similarity[10, 20] == pytest.approx(found.similarity.max() if distance == "msm" else 1, abs=1e-5)
    np.testing.assert_allclose(tiled.similarity, found.similarity, atol=1e-5)


@pytest.mark.parametrize("shift, sector", [((3, -1), 0), ((0, -3), 2), ((-2, 2), 5), ((0, 0), 8)])
def test_worked_motion(shift, sector):
    frame = np.random.default_rng(0).integers(0, 256, (78, 78), np.uint8)
    assert clips.motion_counts(frame, np.roll(frame, shift[::-1], (0, 1)))[sector] == 16
