"""A chart as a file: TOML, a PNG with one pixel a cell, or a WIF weaving draft."""

import configparser
import io
import json
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin
from pydantic import BaseModel, NonNegativeInt, StringConstraints, ValidationError

from core.chart.chart import MAX_SIDE, THREADS, Basis, Chart, Colour, check_size, code_of, colour_of
from core.chart.format import CellAspect, parse_chart, to_toml
from core.chart.grid import ACCENT, GROUND, SYMBOLS, Grid, read_rows
from core.errors import ChartError

KINDS = ("toml", "png", "wif")
MAX_BYTES = 16_000_000  # The draft of the largest chart in five threads, with every cell in doubt.
MAX_TOML = 1_000_000  # characters: the largest chart and its doubts
_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_KEY, _WIF_SECTION = "songket", "PRIVATE SONGKET CHART"
_WIF_START = re.compile(r"^[ \t]*\[WIF\]", re.IGNORECASE | re.MULTILINE)
_TOML_START = re.compile(r"^[ \t]*(basis *=|\[\[designs\]\]|\[grids\.)", re.MULTILINE)
_HEAD = 4096  # bytes, in which a text shows what it is
_END_SPACING = 0.1  # centimetres. Only its ratio to the picks' means anything.


class _Note(BaseModel):
    """What PNG and WIF have no place for. They carry it as JSON, which other programs may drop."""

    colours: dict[str, Annotated[str, StringConstraints(pattern="^#[0-9a-f]{6}$")]] = {}
    aspect: CellAspect = 1.0
    doubtful: list[tuple[NonNegativeInt, NonNegativeInt]] = []
    basis: Basis = "traced"

    @classmethod
    def of(cls, chart: Chart) -> str:
        facts = chart.to_json() | {"aspect": chart.aspect, "basis": chart.basis}
        return cls.model_validate(facts).model_dump_json()

    def chart(self, indices: NDArray[Any], inks: Sequence[Colour]) -> Chart:
        """`indices` are into `inks`. An ink keeps its noted symbol, or takes the next spare one."""
        if len(inks) > len(SYMBOLS):
            raise ChartError(f"it has {len(inks)} colours; a chart has at most {len(SYMBOLS)}")
        spare = [GROUND, *THREADS, ACCENT]
        noted = {n: colour_of(self.colours[s]) for n, s in enumerate(SYMBOLS) if s in self.colours}
        symbols: dict[int, int] = {}
        for symbol, colour in noted.items():
            if alike := [i for i, ink in enumerate(inks) if ink == colour and i not in symbols]:
                symbols[alike[0]] = spare.pop(spare.index(symbol))
        order = [symbols[i] if i in symbols else spare.pop(0) for i in range(len(inks))]
        colours = noted | dict(zip(order, inks, strict=True))
        cells = np.array(order, np.uint8)[indices]
        doubtful = np.zeros(cells.shape, bool)
        doubtful[tuple(np.array(self.doubtful, int).reshape(-1, 2).T)] = True
        every = tuple(colours.get(n, inks[-1]) for n in range(len(SYMBOLS)))
        return Chart(cells, doubtful, every, self.aspect, self.basis)


def from_stored(text: str) -> Chart:
    """From `to_toml`, or from the JSON in which 0.2.0 kept its tracings."""
    if not text.startswith("{"):
        return parse_chart(text)
    note, cells = _Note.model_validate_json(text), read_rows(" ".join(json.loads(text)["rows"]))
    used, indices = np.unique(cells, return_inverse=True)
    return note.chart(indices, [colour_of(note.colours[SYMBOLS[n]]) for n in used])


def write(chart: Chart, kind: str) -> bytes:
    """`kind` is one of KINDS."""
    if kind == "png":
        return _to_png(chart)
    return (_to_wif(chart) if kind == "wif" else to_toml(chart)).encode()


def read(content: bytes) -> Chart | None:
    """None if it is no chart file, and so perhaps a photo. A broken chart raises ChartError."""
    try:
        chart = _from_png(content) if content.startswith(_PNG) else _from_text(content)
    except ValidationError as error:
        raise ChartError(f"its note is damaged: {error.errors()[0]['msg']}") from None
    except (IndexError, OverflowError):
        raise ChartError("it marks a doubt outside its cells") from None
    if chart:
        check_size(*chart.cells.shape)
    return chart


def _from_text(content: bytes) -> Chart | None:
    from charset_normalizer import from_bytes

    def decoded(part: bytes) -> str:
        # Only comments may be anything but ASCII, so these three read every editor's file.
        return str(from_bytes(part, cp_isolation=["utf_8", "utf_16", "latin_1"]).best() or "")

    head = decoded(content[:_HEAD])
    if not (_WIF_START.search(head) or _TOML_START.search(head)):
        return None
    most = MAX_BYTES if _WIF_START.search(head) else MAX_TOML
    if len(content) > most:
        raise ChartError(f"the file is larger than {most // 1_000_000} MB", "too-large")
    text = "\n".join(decoded(content).splitlines())
    if not (draft := _WIF_START.search(text)):
        return parse_chart(text)
    try:
        return _from_wif(text[draft.start() :])
    except KeyError as error:
        raise ChartError(f"the draft lacks {error}") from None
    except (configparser.Error, ValueError) as error:
        raise ChartError(f"the draft cannot be read: {str(error)[:200]}") from None


def _to_png(chart: Chart) -> bytes:
    """The palette has the ground first, and then each thread in use."""
    used = [GROUND, *chart.threads]
    image = Image.fromarray(np.searchsorted(used, chart.cells).astype(np.uint8))
    image.putpalette([channel for n in used for channel in chart.colours[n]])
    out, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text(_PNG_KEY, _Note.of(chart))
    image.save(out, "PNG", bits=8, pnginfo=notes)
    return out.getvalue()


def _from_png(content: bytes) -> Chart | None:
    """Without its note, a chart is known by being small and having two to six colours."""
    noted = f"tEXt{_PNG_KEY}\0".encode() in content[:_HEAD]
    try:
        image = PngImagePlugin.PngImageFile(io.BytesIO(content))
        if not noted and max(image.size) > MAX_SIDE:
            return None
        check_size(image.height, image.width)
        pixels = np.asarray(image.convert("RGBA"))[..., :3]
    except (OSError, SyntaxError, ValueError) as error:
        if noted:
            raise ChartError(f"the PNG is damaged: {error}") from None
        return None
    own_palette = image.mode == "P" and np.asarray(image).max() < len(SYMBOLS)
    keys = np.asarray(image) if own_palette else pixels @ np.array([1 << 16, 1 << 8, 1])
    _, first, indices, counts = np.unique(keys, True, True, True)
    if not (noted or 1 < len(counts) <= len(SYMBOLS)):
        return None
    # Where a paint program has lost the palette, the commonest colour is taken for the ground.
    order = np.arange(len(counts)) if own_palette else np.argsort(-counts, stable=True)
    inks = list(map(tuple, pixels.reshape(-1, 3)[first[order]].tolist()))
    note = _Note.model_validate_json(image.info.get(_PNG_KEY, "{}"))
    if own_palette and noted and keys.min():  # No cell is ground, though a thread may look like it.
        return note.chart(indices + 1, [tuple((image.getpalette() or [])[:3]), *inks])
    return note.chart(np.argsort(order)[indices], inks)


def _to_wif(chart: Chart) -> str:
    """WIF 1.1, with an end for each column and a pick for each row and thread.

    Columns that are alike share a shaft. A pick floats on the face over the ends that stay down.
    The ground weft, which is plain weave between the rows, is left out.
    """
    threads = chart.threads or [THREADS[0]]
    numbers: dict[bytes, int] = {}
    threading = [numbers.setdefault(end.tobytes(), len(numbers) + 1) for end in chart.cells.T]
    shafts = chart.cells[:, np.unique(threading, return_index=True)[1]]
    lifts = [np.flatnonzero(row != thread) + 1 for row in shafts for thread in threads]

    def listed(entries: Sequence[Any]) -> dict[int, str]:
        """From 1. A pick that lifts nothing names shaft 0."""
        lists = (np.ravel(entry).tolist() or [0] for entry in entries)
        return {n: ",".join(map(str, each)) for n, each in enumerate(lists, 1)}

    def yarn(count: int, colour: int, spacing: float) -> dict[str, object]:
        size = f"{spacing:.6f}"
        return {"Threads": count, "Color": colour, "Units": "centimeters"} | dict.fromkeys(
            ("Spacing", "Thickness"), size
        )

    sections: dict[str, Mapping[Any, object]] = {
        "COLOR PALETTE": {"Entries": len(threads) + 1, "Range": "0,255"},
        "WEAVING": {"Shafts": len(numbers), "Treadles": len(numbers), "Rising Shed": "true"},
        "WARP": yarn(len(threading), 1, _END_SPACING),
        "WEFT": yarn(len(lifts), 2, _END_SPACING * chart.aspect / len(threads)),
        "COLOR TABLE": listed([chart.colours[n] for n in (GROUND, *threads)]),
        "THREADING": listed(threading),
        "LIFTPLAN": listed(lifts),
        "WEFT COLORS": listed(list(range(2, len(threads) + 2)) * len(shafts)),
        # In short lines, for programs that read a line into a fixed buffer.
        _WIF_SECTION: dict(enumerate(re.findall(".{1,200}", _Note.of(chart)), 1)),
    }
    header = {"Version": "1.1", "Date": "April 20, 1997", "Developers": "wif@mhsoft.com"}
    opening: dict[str, Mapping[Any, object]] = {
        "WIF": header | {"Source Program": "Songket"},
        "CONTENTS": dict.fromkeys(sections, "true"),
    }
    return "\r\n".join(
        f"[{name}]\r\n" + "".join(f"{key}={value}\r\n" for key, value in entries.items())
        for name, entries in (opening | sections).items()
    )


def _from_wif(text: str) -> Chart:
    """Also as another program saves it again: with a tie-up, a sinking shed or no note."""
    parser = configparser.ConfigParser(
        strict=False, interpolation=None, inline_comment_prefixes=";", allow_no_value=True
    )
    parser.read_string(re.sub(r"(?m)^[ \t]+", "", text))  # An indent would continue a value.
    draft = {name.upper(): {k: v for k, v in parser[name].items() if v} for name in parser}

    def numbers(entry: str) -> list[int]:
        return [int(number) for number in entry.split(",")]

    def table(section: str, rows: int, columns: int) -> NDArray[np.float32]:
        """1 where row n lists column m. Both count from 1, and a listed 0 means none."""
        marks = np.zeros((rows + 1, columns + 1), np.float32)
        for key, entry in draft[section].items():
            listed = numbers(entry)
            if not (0 <= int(key) <= rows and 0 <= min(listed) <= max(listed) <= columns):
                raise ChartError(f"line {key} of [{section}] is outside {rows} by {columns}")
            marks[int(key), listed] = 1
        return marks[1:, 1:]

    ends, picks = (int(draft[yarn]["threads"]) for yarn in ("WARP", "WEFT"))
    shafts, treadles = (int(draft["WEAVING"].get(key, 0)) for key in ("shafts", "treadles"))
    if min(ends, picks, shafts) < 1:
        raise ChartError("the draft has no ends, picks or shafts")
    check_size(max(picks // (len(SYMBOLS) - 1), shafts, treadles), ends)
    if _WIF_SECTION.lower() in draft.get("CONTENTS", {}) and _WIF_SECTION not in draft:
        raise ChartError("the draft is cut short: its last section is missing")
    if "LIFTPLAN" in draft:
        moved = table("LIFTPLAN", picks, shafts)
    else:
        moved = table("TREADLING", picks, treadles) @ table("TIEUP", treadles, shafts)
    rising = parser.BOOLEAN_STATES[draft["WEAVING"].get("rising shed", "true").lower()]
    floats = (moved @ table("THREADING", ends, shafts).T > 0) != rising

    def colour(yarn: str, thread: int) -> int:
        return numbers(draft.get(f"{yarn} COLORS", {}).get(str(thread)) or draft[yarn]["color"])[0]

    wefts = [colour("WEFT", pick) for pick in range(1, picks + 1)]
    used = list(dict.fromkeys(wefts))
    low, high = numbers(draft["COLOR PALETTE"]["range"])
    entries = [numbers(draft["COLOR TABLE"][str(n)]) for n in (colour("WARP", 1), *used)]
    inks = np.interp(entries, (low, high), (0, 255)).round().astype(int).reshape(len(entries), 3)
    cells, picks_a_row = _rows(floats, np.array([used.index(weft) + 1 for weft in wefts]))
    pieces = draft.get(_WIF_SECTION, {})
    note = _Note.model_validate_json("".join(pieces[n] for n in sorted(pieces, key=int)) or "{}")
    wide, tall = (float(draft[yarn].get("spacing", 0)) for yarn in ("WARP", "WEFT"))
    if not pieces and wide and tall:
        note = _Note(aspect=picks_a_row * tall / wide)
    note.colours[SYMBOLS[GROUND]] = code_of(inks[0].tolist())  # The warp, even if it was dyed anew.
    return note.chart(cells, list(map(tuple, inks.tolist())))


def _rows(floats: NDArray[np.bool_], wefts: NDArray[Any]) -> tuple[Grid, int]:
    """Threads that take turns, and never cover each other, share a row. Else a pick is a row."""
    turn, cells = int(wefts.max()), floats * wefts[:, None]
    if wefts.tolist() == list(range(1, turn + 1)) * (len(wefts) // turn):
        rows = cells.reshape(-1, turn, cells.shape[1])
        if np.count_nonzero(rows, axis=1).max() <= 1:
            return rows.max(1), turn
    return cells, 1
