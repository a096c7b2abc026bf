import pytest

from dev import host


@pytest.fixture(scope="session", autouse=True)
def qgis():
    return host.start()


@pytest.fixture(scope="session")
def command(tmp_path_factory):
    return host.Command(tmp_path_factory.mktemp("qgis"))
