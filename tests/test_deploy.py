"""The files in deploy/ agree with the project."""

import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot.settings import Settings
from tests.process import ROOT

DEPLOY = ROOT / "deploy"
SETTINGS = {f"SONGKET_{name.upper()}" for name in Settings.model_fields}


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    lines = (DEPLOY / "constraints.txt").read_text().splitlines()
    pairs = (line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name, validate=True): version for name, version in pairs}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier


def test_every_setting_is_in_the_table_and_no_file_names_another():
    page = ROOT / "docs/operator/deploy.md"
    assert (
        set(re.findall(r"^\| `(SONGKET_\w+)`", page.read_text("utf-8"), re.MULTILINE)) == SETTINGS
    )
    for path in [page, *(path for path in DEPLOY.iterdir() if path.name != ".env")]:
        assert set(re.findall(r"SONGKET_[A-Z_]+", path.read_text("utf-8"))) <= SETTINGS, path


def test_commands_run_by_hand_use_the_folders_of_the_service():
    [folders] = re.findall(r"^Environment=(.*)", (DEPLOY / "songket.service").read_text(), re.M)
    assert folders in (DEPLOY / "songket").read_text().splitlines()
    assert f"Environment={folders}\n" in (DEPLOY / "songket-backup.service").read_text()
