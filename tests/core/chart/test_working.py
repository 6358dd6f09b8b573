"""The chart that a weaver works from: its facts, edits and files."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from dtx_to_wif import make_liftplan, read_wif, write_wif
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from core.chart import Chart, files, parse_chart, preview, to_toml
from core.chart.chart import COLOURWAYS, MAX_SIDE, colour_of
from core.errors import ChartError
from tests.closeups import ANCHOR, anchors, drawn

COLOURS = tuple(map(colour_of, COLOURWAYS[0].split()))


@st.composite
def charts(draw, longest=12):
    shape = draw(st.tuples(*[st.integers(1, longest)] * 2))
    inks = st.sampled_from(COLOURS)  # Two threads may be of one colour.
    return Chart(
        draw(arrays(np.uint8, shape, elements=st.integers(0, 5))),
        draw(arrays(bool, shape)),
        draw(st.tuples(*[inks] * 6)),
        draw(st.integers(100, 9000)) / 1000,
        draw(st.sampled_from(["seen", "described", "traced"])),
    )


def chart(*rows):
    """A `?` is a doubted main thread."""
    cells = drawn(*(row.replace("?", "#") for row in rows))
    return Chart(cells, np.array(list(map(list, rows))) == "?", COLOURS, 1.5)


def shown(made):
    return " ".join(map("".join, np.where(made.doubtful, "?", list(map(list, made.rows)))))


SMALL = chart("#..o", ".?#.", "....")


def test_what_a_weaver_is_told():
    small = chart("..###o", "......", "..###o", "#.....")
    assert small.counts(0) == [(0, 2), (1, 3), (2, 1)]
    assert (small.distinct_rows, small.longest_run) == (2, 3)
    field = Chart.plain(np.tile(ANCHOR, (3, 3))[:, 3:], COLOURS)
    assert field.repeat == (16, 13)
    assert field.mirrors == ([5, 13, 21, 29, 37], [])
    assert [len(field[box].cells) for box in field.band_boxes] == [12] * 3
    assert field.one_repeat().cells.sum() == ANCHOR.sum()


def test_a_small_figure_in_every_other_repeat_doubles_the_repeat():
    other = ANCHOR.copy()
    other[1:3, 1:3] = 1
    assert Chart.plain(np.tile(np.hstack([ANCHOR, other]), (2, 3)), COLOURS).repeat == (32, 13)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (SMALL.with_cells(1, slice(0, 2), 2), "#..o oo#. ...."),
        (SMALL.without_doubt(1, 1), "#..o .##. ...."),
        (SMALL.inserted(0, 0), ".... #..o .?#. ...."),
        (SMALL.inserted(1, 4, copy=1), "#..o. .?#.? ....."),
        (SMALL.deleted(1, 0), "..o ?#. ..."),
        (SMALL.flipped(1), "o..# .#?. ...."),
        (SMALL.unfolded(1), "#..o..# .?#.#?. ......."),
        (SMALL[:2, 1:].unfolded(0, shared=False), "..o ?#. ?#. ..o"),
        (SMALL.turned(), "..# .?. .#. ..o"),
    ],
)
def test_an_edit_carries_the_doubts_and_the_drawing_along(edited, expected):
    assert shown(edited) == expected
    assert np.array_equal(edited.designs[0].field[0], edited.cells)
    assert shown(SMALL) == "#..o .?#. ...."


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: SMALL.with_cells(-1, 0, 1), "rows 1 to 3"),
        (lambda: SMALL.with_cells(0, slice(2, 5), 1), "columns 1 to 4"),
        (lambda: SMALL.inserted(0, 4), "rows 1 to 3"),
        (lambda: SMALL[2:2, :], "rows 1 to 3"),
        (lambda: SMALL[:1, :].deleted(0, 0), "no cell"),
        (lambda: chart("#" * MAX_SIDE).inserted(1, 0), "limit is 640"),
    ],
)
def test_an_edit_outside_the_chart_is_refused(edit, cause):
    with pytest.raises(ChartError, match=cause):
        edit()


@settings(max_examples=60)
@given(charts())
def test_a_chart_survives_every_file(made):
    for kind in files.KINDS:
        back = files.read(files.write(made, kind))
        assert (back.to_json(), back.basis) == (made.to_json(), made.basis), kind
    assert np.array_equal(
        Image.open(io.BytesIO(files.write(made, "png"))).convert("RGB"), made.dyed
    )
    assert made.one_repeat().cells.size
    assert preview.woven(made, 64).size


def test_what_the_last_release_stored_opens():
    saved = files.from_stored(
        '{"rows": [".x", "#."], "colours": {".": "#000001", "#": "#0000ff", "x": "#00ff00"},'
        ' "aspect": 1.25, "doubtful": [[1, 0]]}'
    )
    assert (shown(saved), saved.aspect, saved.colours[3]) == (".x ?.", 1.25, (0, 255, 0))
    without_new_keys = re.sub(r'(?s)\naspect = 1.25\n.*?"""\n\n', "\n", to_toml(saved))
    older = files.from_stored(without_new_keys)
    assert (shown(older), round(older.aspect, 2)) == (".x #.", 1.25)
    assert np.array_equal(older.dyed, saved.dyed)


@settings(max_examples=30)
@given(charts())
def test_another_program_weaves_the_draft_and_saves_it_again(made):
    assume(len(np.unique(made.cells)) > 1)  # Else no shaft ever moves, which it refuses.
    draft = read_wif(io.StringIO(files.write(made, "wif").decode()))
    rows, columns = made.cells.shape
    turn, lifts = max(1, len(made.threads)), make_liftplan(draft)
    assert (draft.warp.threads, draft.weft.threads) == (columns, rows * turn)
    cloth = np.full((rows, columns, 3), draft.color_table[draft.warp.color])
    for pick in range(rows * turn):
        down = [not draft.threading[end + 1] & lifts.get(pick + 1, set()) for end in range(columns)]
        cloth[pick // turn, down] = draft.color_table[draft.weft_colors.get(pick + 1, 2)]
    assert np.array_equal(cloth, made.dyed)
    draft.private_sections.clear()
    write_wif(again := io.StringIO(), draft)
    back = files.read(again.getvalue().encode())
    assert np.array_equal(back.dyed, made.dyed)
    assert back.aspect == pytest.approx(made.aspect, abs=0.03)


def test_a_draft_with_a_tie_up_and_a_sinking_shed():
    draft = (
        "[WIF]\n[contents]\n[Weaving]\nShafts=2\nTreadles=2\nRising Shed=no\n[COLOR PALETTE]\n"
        "Range=0,999\n[COLOR TABLE]\n1=0,0,0\n2=999,0,0 ; red\n[WARP]\nThreads=3\nColor=1\n[WEFT]\n"
        "Threads=2\nColor=2\n[THREADING]\n1=1\n2=2\n3=1\n[TIEUP]\n1=2\n2=1\n[TREADLING]\n1=1\n2=2\n"
    )
    read = files.read(draft.encode("utf-16"))
    assert (shown(read), read.colours[1]) == (".#. #.#", (255, 0, 0))


def test_a_draft_whose_colours_were_swapped_keeps_its_floats():
    ground, gold = b"=102,18,38", b"=220,180,85"
    draft = files.write(SMALL, "wif").replace(b"1" + ground, b"1" + gold)
    read = files.read(draft.replace(b"2" + gold, b"2" + ground))
    assert (shown(read), read.colours[:2]) == (shown(SMALL), COLOURS[1::-1])


def test_the_last_releases_png_has_its_ground_first_even_where_it_is_rare():
    image = Image.fromarray(drawn("##.", "#o#"))
    image.putpalette(bytes(range(9)))
    assert shown(files.read(png(image))) == "##. #o#"


def png(image):
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def test_a_png_from_a_paint_program_is_a_chart_and_a_photo_is_none():
    assert shown(files.read(png(Image.fromarray(SMALL.dyed)))) == "#..o .##. ...."
    photo = Image.open(io.BytesIO(anchors()))
    for content in (anchors(), png(photo.resize((99, 99))), png(Image.new("L", (50, 50))), b""):
        assert files.read(content) is None


HUGE = '[grids.g{}]\nsize = [2048, 2048]\nplace = ["dot at 1 1"]\n'


@pytest.mark.parametrize(
    ("content", "fault", "cause"),
    [
        (files.write(SMALL, "toml").replace(b"#..o", b"#.o"), "broken", "row 2 has 4"),
        (files.write(SMALL, "toml").replace(b".?..", b".?."), "broken", "3 rows of 4"),
        (files.write(SMALL, "png")[:-30], "broken", "damaged"),
        (files.write(SMALL, "wif").split(b"[WEFT COLORS]")[0], "broken", "cut short"),
        (files.write(SMALL, "wif").replace(b"Threads=4", b"Threads=3"), "broken", "THREADING"),
        (files.write(SMALL, "wif").replace(b"[[1,1]]", b"[[9,1]]"), "broken", "doubt outside"),
        (files.write(SMALL, "wif").replace(b"Threads=4", b"Threads=9999"), "too-large", "640"),
        (files.write(chart("#." * 400), "png"), "too-large", "800 columns"),
        ((to_toml(SMALL) + "".join(map(HUGE.format, range(99)))).encode(), "too-large", "in all"),
    ],
    ids=range(9),
)
def test_a_broken_chart_says_why(content, fault, cause):
    with pytest.raises(ChartError, match=cause) as caught:
        files.read(content)
    assert caught.value.fault == fault


def test_stored_text_keeps_a_description_as_one():
    assert parse_chart(to_toml(replace(SMALL, basis="described"))).basis == "described"
