"""Words on pages and pictures."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from core import paper


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Siti  Nur'aini\n🌺", "Siti Nur'aini"),
        ("𝓐𝓷𝓲 De\u0301sa – Ḥasanah…", "Ani Désa – Ḥasanah…"),
        ("\u202eAni", "Ani"),
        ("سيتي چ ڠ ڤ ݢ ۏ ڽ", "سيتي چ ڠ ڤ ݢ ۏ ڽ"),
        ("Ani 陈", None),
    ],
)
def test_a_name_is_printed_whole_or_not_at_all(typed, printed):
    assert paper.printable(typed) == printed


def strokes(text):
    """The box of each connected stroke, from left to right."""
    ink = (np.asarray(paper.lettering(text, 60)) > 100).astype(np.uint8)
    return sorted(cv2.connectedComponentsWithStats(ink)[2][1:, :4].tolist())


def test_jawi_is_joined_and_runs_from_right_to_left():
    assert len(strokes("سلم")) == 1
    (_, _, sin_width, _), (_, _, alif_width, _) = strokes("اس")
    assert alif_width * 4 < sin_width


def test_lettering_on_a_picture_is_set_smaller_and_never_clipped():
    image = Image.new("L", (120, 40))
    paper.letter(image, (60, 20), "Drawn from a description", 30, (255,), width=100)
    left, _, right, _ = image.getbbox()
    assert 10 <= left < 20
    assert 100 < right <= 110


@settings(max_examples=50, deadline=None)
@given(st.text("Wié- ", max_size=200), st.integers(30, 300))
def test_lines_break_only_between_words(text, width):
    page = paper.Paper(400, 400, 0)
    lines = page.wrapped(text, 20, width)
    assert " ".join(lines).split() == text.split()
    assert all(page.width(line, 20) <= width + 1e-6 for line in lines if " " in line)
    assert len(page.wrapped(text, 20, width, most=3)) <= 3
