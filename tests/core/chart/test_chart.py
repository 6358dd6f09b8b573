import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chart import parse_chart
from core.chart.grid import SYMBOLS, Grids, Recipe
from core.errors import ChartError

ROOT = Path(__file__).parents[3]
HEAD = 'basis = "seen"\n[[designs]]\nfield = "a"\nthreads = [40, 80]\npalette = "riau"\n'
RELEASED_STOCK = """
line dots beads checks rope teeth waves chain key vine star-chain guard wave-border chain-border
key-border vine-border star-border hem dot diamond floret small-star star small-rosette rosette rose
scatter scatter-rosettes scatter-florets scatter-lines
"""
DOT = '[grids.a]\nrows = "#"\n'


def field(grids, reference="a"):
    chart = parse_chart(HEAD.replace('"a"', f'"{reference}"') + grids)
    return " ".join("".join(SYMBOLS[cell] for cell in row) for row in chart.designs[0].field[0])


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", "#.o .x*"),
        ('mirror = "across"', "#.o.# .x*x."),
        ('mirror = "down"', "#.o .x* #.o"),
        ('mirror = "both"', "#.o.# .x*x. #.o.#"),
        ('mirror = "across"\nrepeat = true', "#.o. .x*x"),
    ],
)
def test_mirrors_share_the_middle_thread(keys, expected):
    assert field(f'[grids.a]\nrows = "#.o .x*"\n{keys}') == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("flip", "o# .."),
        ("upend", ".. #o"),
        ("turn", ".# .o"),
        ("double", "##oo ##oo .... ...."),
        ("invert", ".. ##"),
        ("x flip", "ox .."),
    ],
)
def test_changes(changes, expected):
    assert field('[grids.a]\nrows = "#o .."', f"a {changes}") == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('size = [4, 4]\nplace = ["dot at 0 0"]', "##.# #... .... #..."),
        ('size = [4, 1]\nplace = ["line at 1 0"]\nmirror = "across"', ".#.#"),
        ('size = [5, 1]\nplace = ["line at 0 0"]\nmirror = "across"', "#...#"),
        ('stack = ["line", 1, "dots"]', "#### .... ##.."),
        ('stack = ["line"]\nzigzag = 2', "..#. .#.# #..."),
        ('stack = ["line", 2]\nslant = true', "#.. ..# .#."),
    ],
)
def test_compositions(keys, expected):
    assert field(f"[grids.a]\n{keys}") == expected


def test_own_grids_and_colours_come_before_the_stock():
    assert field('[grids.star]\nrows = "o"', "star") == "o"
    chart = parse_chart(HEAD + DOT + '[colours]\nmaroon = "#010203"')
    assert chart.designs[0].colourways[0].ground == ((1, 2, 3),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("basis = ", "not valid TOML"),
        ("", "basis"),
        (HEAD.replace("seen", "guessed") + DOT, "'described' or 'traced'"),
        (HEAD, "design 1: there is no grid named 'a'"),
        (HEAD + "feild = 1\n" + DOT, "designs 1 feild"),
        (HEAD + 'motif = "hem"\n' + DOT, "one of the bands"),
        (HEAD.replace("riau", "rio") + DOT, "no palette named 'rio'"),
        (HEAD + DOT + '[palettes.riau]\ncolourways = ["red gilt"]', "no colour named 'gilt'"),
        (HEAD + DOT + '[palettes.riau]\ncolourways = ["red"]', "a ground and 1 to 4 threads"),
        (HEAD + DOT + '[colours]\ngold = "shiny"', "colour 'gold'"),
        (HEAD + '[grids.a]\nrows = "## #"', "grid 'a': row 2 has 1 threads"),
        (HEAD + '[grids.a]\nrows = "#?"', "row 1 has '?'"),
        (HEAD + '[grids.a]\nrows = ""', "no rows"),
        (HEAD + "[grids.a]", "exactly one of"),
        (HEAD + '[grids.a]\nplace = ["dot at 1 1"]', "place and size"),
        (HEAD + '[grids.a]\nsize = [4, 4]\nplace = ["dot 1 1"]', "should read like"),
        (HEAD + '[grids.a]\nstack = ["dot spin"]', "'spin'"),
        (HEAD + '[grids.a]\nstack = ["a"]', "made of itself"),
        (HEAD + '[grids.a]\nstack = ["dot' + " double" * 40 + '"]', "the limit is 2048"),
        (HEAD + DOT + '[grids.unused]\nstack = ["nothing"]', "grid 'unused'"),
        (
            HEAD + DOT + "".join(f'[grids.g{n}]\nstack = ["g{n + 1}"]\n' for n in range(999)),
            "nested more than",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(ChartError, match=re.escape(cause)):
        parse_chart(text)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.text(SYMBOLS, min_size=4, max_size=4), min_size=1, max_size=6))
def test_rows_survive_reading_and_a_full_turn(rows):
    text = " ".join(rows)
    assert field(f'[grids.a]\nrows = "{text}"', "a turn turn flip upend") == text


def test_the_manual_example_parses():
    manual = (ROOT / "docs/contributor/charts.md").read_text("utf-8")
    assert parse_chart(re.search(r"```toml\n(.*?)```", manual, re.S)[1]).basis == "described"


def test_the_stock_names_that_the_0_2_0_manual_listed_exist():
    for name in RELEASED_STOCK.split():
        assert "#" in field("", name)


def test_threads_may_share_a_stock(monkeypatch):
    stack = Grids._stack

    def slowly(self, references):
        time.sleep(0.02)  # Every thread arrives while the first is still building.
        return stack(self, references)

    monkeypatch.setattr(Grids, "_stack", slowly)
    stock = Grids({"line": Recipe(rows="#"), "guard": Recipe(stack=["line", 1, "line"])})
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: Grids({}, stock).find("guard").tolist(), range(4)))
    assert found == [[[1], [0], [1]]] * 4
