"""Accuracy on real photos, which are not shipped. Run with REAL_PHOTOS=FOLDER."""

import os
from pathlib import Path

import pytest

from tests.benchmarks.recognition import Measures, failures

FOLDER = os.environ.get("REAL_PHOTOS")
SLOW = ("framing", "taught")  # They take three minutes, so only the benchmark checks them.


@pytest.fixture(scope="module")
def measures(dino):
    return Measures(dino, Path(FOLDER))


@pytest.mark.skipif(not FOLDER, reason="REAL_PHOTOS names no folder")
@pytest.mark.parametrize("group", [group for group in Measures.GROUPS if group not in SLOW])
def test_accuracy_has_not_dropped(measures, group):
    assert not failures(measures.figures(group))
