"""Fixtures for all tests. Only `tests/qgis` starts QGIS, and `tests/gpu` does not even need GDAL."""

import itertools
import os

import pytest
from hypothesis import settings

from dev import host

settings.register_profile("quick", max_examples=15, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def plain_host(tmp_path_factory, monkeypatch):
    """GDAL as a plain QGIS leaves it, an empty cache of frames, and no network installed."""
    from osgeo import gdal

    from anomaly_toolbox.engine.flight import store

    gdal.DontUseExceptions()
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setattr(store, "cache_folder", lambda: folder)


@pytest.fixture
def new(tmp_path):
    """Makes a fresh path with the given ending."""
    numbers = itertools.count()
    return lambda ending=".tif": tmp_path / f"file{next(numbers)}{ending}"


@pytest.fixture
def card(tmp_path):
    (folder := tmp_path / "card").mkdir()
    return folder


@pytest.fixture
def scene():
    from samples import PLACES, scenes

    return scenes.with_people(scenes.ground(), PLACES)


@pytest.fixture
def source(scene, new):
    from dev import scenes

    return scenes.save(new(), scene)


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session, exitstatus):
    session.config.status = int(exitstatus)


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config):
    """QGIS can crash while the interpreter shuts down."""
    if host.start.cache_info().currsize:
        host.start()[2].cleanup()
        print(end="", flush=True)
        os._exit(config.status)
