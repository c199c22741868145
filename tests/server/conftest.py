import pytest

from support.lab import open_lab


@pytest.fixture
def lab(tmp_path):
    with open_lab(tmp_path / "data") as lab:
        yield lab


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None


@pytest.fixture
def either_lab(tmp_path, database_url):
    with open_lab(tmp_path / "data", database_url=database_url) as lab:
        yield lab
