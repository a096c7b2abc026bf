"""Threads, tiles and planes."""

from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.messages import Cancelled
from anomaly_toolbox.engine.numerics import planes
from anomaly_toolbox.engine.tiles import Window


@pytest.mark.parametrize("threads", [1, 3])
def test_results_keep_their_order_and_a_failure_or_cancel_stops_the_rest(threads):
    done, seen = [], []
    assert Job(done.append, threads=threads).collect(str, range(50)) == list(map(str, range(50)))
    assert done == sorted(done) and done[-1] == 1
    with pytest.raises(ZeroDivisionError):
        Job(threads=threads).run(lambda item: seen.append(1 / (item - 5)), range(10**6))
    assert len(seen) < 10**6 - 1
    with pytest.raises(Cancelled):
        Job(is_cancelled=lambda: len(seen) > 0, threads=threads).run(seen.append, range(9))


@given(st.integers(1, 900), st.integers(1, 3000), st.integers(1, 400), st.integers(4, 600))
def test_cached_tiles_cover_each_pixel_once_from_corners_on_multiples_of_four(rows, columns, bands, tile):
    covered = np.zeros((rows, columns), int)
    for window in Job(tile=tile).cached_tiles(covered.shape, bands):
        covered[window.key] += 1
        assert window.top % 4 == window.left % 4 == 0
    assert (covered == 1).all()


def test_large_planes_share_a_budget_of_memory(monkeypatch):
    monkeypatch.setattr(planes, "_in_memory", type(planes._in_memory)())
    monkeypatch.setattr(planes, "MEMORY_BYTES", 1000)
    monkeypatch.setattr(planes, "SHARED_BYTES", 5000)
    held = [planes.allocate((size, 1), np.uint8) for size in (3000, 3000, 1000, 1000, 1000)]
    assert [isinstance(plane, np.ndarray) for plane in held] == [True, False, True, True, True]
    held.clear()
    assert isinstance(planes.allocate((5000, 1), np.uint8), np.ndarray)


@pytest.mark.parametrize("shape", [(30, 40), (7, 30, 40)])
def test_gathering_equals_indexing_in_memory_and_on_disk(shape, monkeypatch):
    monkeypatch.setattr(planes, "MAPPED_BYTES", 500)
    monkeypatch.setattr(planes, "GATHERED_VALUES", 100)
    values, on_disk = np.random.default_rng(0).random(shape), planes.DiskPlane(shape, np.dtype(float))
    on_disk[:] = values
    rows, columns = np.nonzero(values.reshape(-1, 30, 40)[0] < 0.05)
    for plane in (values, on_disk, np.asfortranarray(values)):
        np.testing.assert_array_equal(planes.gather(plane, rows, columns, Job()), values[..., rows, columns])


def test_a_pending_plane_gives_its_rows_once_they_are_whole_and_frees_its_reader_if_they_never_are():
    plane = planes.PendingPlane((4, 6), int)
    with ThreadPoolExecutor(2) as pool:
        upper, lower = (pool.submit(plane.__getitem__, Window(top, 0, top + 2, 6).key) for top in (0, 2))
        plane[Window(0, 0, 4, 3).key] = 1
        assert not wait([upper, lower], timeout=0.05).done
        plane[Window(0, 3, 2, 6).key] = 2
        assert upper.result().tolist() == [[1, 1, 1, 2, 2, 2]] * 2
        plane.close()
        assert isinstance(lower.exception(), Cancelled)
