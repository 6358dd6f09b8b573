"""`songket trace`."""

import json

import numpy as np
import pytest
from PIL import Image, PdfParser
from typer.testing import CliRunner

from bot.cli import app
from core.chart import files as chart_files
from core.chart import parse_chart
from tests.closeups import ANCHOR, anchors, drawn, share_right
from tests.core.chart.test_sheet import pages
from tests.core.chart.test_working import chart
from tests.fieldwork import snapshot


def trace(*arguments):
    return CliRunner().invoke(app, ["trace", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def cloth(tmp_path):
    (tmp_path / "kain.jpg").write_bytes(anchors())
    return tmp_path / "kain.jpg"


def test_the_json_and_every_file_hold_the_same_cells(cloth, tmp_path):
    files = [tmp_path / f"pola.{kind}" for kind in ("toml", "PNG", "pdf", "jpg")]
    ran = trace(cloth, "--json", *(word for file in files for word in ("--out", file)))
    [report] = map(json.loads, ran.stdout.splitlines())
    cells = drawn(*report["rows"])
    assert report["photo"] == str(cloth)
    assert report["repeat"] == {"columns": 16, "rows": 16}
    assert share_right(ANCHOR, cells) == 1
    assert np.array_equal(parse_chart(files[0].read_text()).designs[0].field[0], cells)
    assert np.array_equal(Image.open(files[1]), cells)
    assert PdfParser.PdfParser(buf=files[2].read_bytes()).pages
    assert Image.open(files[3]).format == "JPEG"


@pytest.mark.parametrize("kind", ["toml", "png", "wif"])
def test_a_chart_file_takes_the_photos_place(tmp_path, kind):
    made = chart("####.o", ".?#...")
    (source := tmp_path / f"pola.{kind}").write_bytes(chart_files.write(made, kind))
    draft, sheet = tmp_path / "again.wif", tmp_path / "a.pdf"
    ran = trace(source, "--json", "--out", draft, "--out", sheet, "--float-limit", 3)
    assert json.loads(ran.stdout).items() >= made.to_json().items()
    assert chart_files.read(draft.read_bytes()).to_json() == made.to_json()
    assert "float over 3 cells" in pages(sheet.read_bytes())[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(snapshot(2), "threads do not show"), (b"words", "not a JPEG"), (None, "cannot be read")],
    ids=["no threads", "no picture", "no file"],
)
def test_a_photo_that_cannot_be_traced_gives_its_cause_and_no_file(tmp_path, content, cause):
    if content:
        (tmp_path / "a.jpg").write_bytes(content)
    ran = trace(tmp_path / "a.jpg", "--json", "--out", tmp_path / "a.pdf")
    assert ran.exit_code == 1
    assert json.loads(ran.stdout).keys() == {"photo", "error"}
    assert cause in ran.stdout
    assert not (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize(("name", "cause"), [("kain.jpg", "photo itself"), ("a.doc", ".toml")])
def test_out_never_replaces_the_photo_or_guesses_a_format(cloth, name, cause):
    ran = trace(cloth, "--out", cloth.parent / name)
    assert ran.exit_code == 1
    assert cause in ran.stderr
    assert cloth.read_bytes() == anchors()
