import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# No test may reach a publisher. Those that need resources name a mirror of their own.
os.environ["REGLOOM_RESOURCES_URL"] = str(Path(__file__).with_name("no-mirror"))

pytest_plugins = ["support.services"]

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of public data that may lie beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the public data folder is absent")
    return SHARED


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time at which they were made, and parallel workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
