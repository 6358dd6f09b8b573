"""The source keeps the shape that the architecture page describes."""

from collections import Counter

from tests.process import ROOT

MOST_MODULES = 12


def test_no_folder_has_too_many_modules():
    modules = (
        path for package in ("bot", "core", "data") for path in (ROOT / package).rglob("*.py")
    )
    counts = Counter(path.parent for path in modules)
    assert len(counts) > 20
    assert [folder for folder, count in counts.items() if count > MOST_MODULES] == []
