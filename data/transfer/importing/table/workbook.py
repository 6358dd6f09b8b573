"""A program that prints a workbook's sheets as JSON, or why it cannot: `workbook.py PATH CELLS`.

calamine allocates the whole rectangle between a sheet's farthest cells, up to some gigabytes.
One stray cell far from the table would take the bot down, were this not a process of its own.
"""

import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring, iterparse

import python_calamine as calamine

MAX_MEMORY = 2**30
UNSAVED = "#UNSAVED!"  # stands for a formula that no spreadsheet has worked out

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def sheets(path: Path, max_cells: int) -> Iterator[tuple[str, list[list[str]], bool]]:
    """Each one's name, its rows, and whether it is hidden. The cells' comments make another."""
    with path.open("rb") as file:  # Given a file, calamine goes by its content and not its name.
        book = calamine.load_workbook(file)
    for entry in book.sheets_metadata:
        if entry.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        try:
            sheet = book.get_sheet_by_name(entry.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges or []
        except calamine.MergedCellsNotSupported:  # ODS
            sheet, merged = book.get_sheet_by_name(entry.name, load_merged_cells=False), []
        bottom, right = sheet.end or (0, 0)
        if (max_cells := max_cells - (bottom + 1) * (right + 1)) < 0:
            raise MemoryError
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [list(map(_text, row)) for row in values]
        for row, column, text in _as_shown(path, entry.name):
            rows += ([""] * (right + 1) for _ in range(len(rows), row + 1))
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = text
        # A cell merged downwards, such as one name beside several pictures, is in each of its rows.
        for (top, column), (end, _) in merged:
            for below in filter(any, rows[top + 1 : end + 1] if column <= right else ()):
                below[column] = rows[top][column]
        yield entry.name, rows, entry.visible != calamine.SheetVisibleEnum.Visible
    yield "comments", _comments(path), True


def _comments(path: Path) -> list[list[str]]:
    """Notes that are pinned to the cells of an XLSX workbook."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        parts = (n for n in archive.namelist() if re.fullmatch(r"xl/comments.*\.xml", n))
        notes = (e for n in parts for e in fromstring(archive.read(n)).iterfind(".//{*}comment"))
        return [["".join(note.itertext())] for note in notes]
    return []


def _as_shown(path: Path, name: str) -> Iterator[tuple[int, int, str]]:
    """What calamine loses of an XLSX sheet: the zeros of `03.10`, and formulas without a value."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as archive:
        book = fromstring(archive.read("xl/workbook.xml"))
        parts = {e.get("Id"): e for e in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
        sheets = {e.get("name"): e.get(_RELATION) for e in book.iterfind(".//{*}sheet")}
        part = "xl/" + parts[sheets[name]].get("Target", "").removeprefix("/xl/")
        # XlsxWriter saves 0 for every formula, and leaves the work to whoever opens the file.
        unworked = ("", "0") if book.findall("{*}calcPr[@fullCalcOnLoad='1']") else ("",)
        zeros = _formats_with_zeros(archive)
        if not zeros and not re.search(rb"[<:]f[ >/]", archive.read(part)):
            return
        for _, cell in iterparse(archive.open(part)):
            if not (place := re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", ""))):
                continue
            value, kind, text = cell.findtext("{*}v"), cell.get("t", "n"), ""
            if cell.find("{*}f") is not None and (
                value is None or (value in unworked and kind != "str")
            ):
                text = UNSAVED
            elif value and kind == "n" and (code := zeros.get(cell.get("s", "0"))):
                padded = f"{float(value):0{len(code)}.{len(code.partition('.')[2])}f}"
                text = padded if float(padded) == float(value) else ""  # Nothing is rounded.
            if text:
                column = sum((ord(c) - ord("@")) * 26**n for n, c in enumerate(place[1][::-1]))
                yield int(place[2]) - 1, column - 1, text
            cell.clear()


def _formats_with_zeros(archive: zipfile.ZipFile) -> dict[str, str]:
    """Such as `0000` and `00.00`, by the number of their style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {e.get("numFmtId"): e.get("formatCode", "") for e in styles.iterfind(".//{*}numFmt")}
    codes["2"] = "0.00"  # built in
    used = (codes.get(e.get("numFmtId"), "") for e in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(n): code for n, code in enumerate(used) if re.fullmatch(r"0+(0|\.0+)", code)}


def _text(value: object) -> str:
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    return str(value).upper() if isinstance(value, bool) else str(value)


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:  # A table that is too large ends the program with an error.
        print(json.dumps(list(sheets(Path(sys.argv[1]), int(sys.argv[2])))))
    except (calamine.CalamineError, ParseError) as error:
        if "limit" in str(error):
            raise
        print(json.dumps(str(error)))
