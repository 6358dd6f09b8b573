import os
import shutil

import pytest
from hypothesis import settings

from core.progress import silent
from data.home import Home, open_home
from data.recognition.engines import load_engine

pytest_plugins = ["tests.telegram.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path):
    """No test sees the developer's token or home."""
    for name in os.environ:
        if name.startswith("SONGKET_") and name != "SONGKET_MODEL_DIR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("SONGKET_HOME", str(tmp_path / "home"))
    # Features are cached by the home's path, which an earlier run of the tests may have used.
    shutil.rmtree(Home((tmp_path / "home").resolve(), None, True).cache, ignore_errors=True)


@pytest.fixture
async def home(tmp_path):
    async with open_home(tmp_path / "home") as opened:
        yield opened


@pytest.fixture(scope="session")
def dino():
    from bot.settings import Settings

    return load_engine("dino", Settings().model_dir, silent)
