"""CSV and XLSX files as sheets of text cells, numbered as a spreadsheet numbers its rows."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from core.errors import TransferError
from data.transfer.archive import MB, open_archive, read_member
from data.transfer.cells import unguarded

MAX_CSV_BYTES = 32 * MB
MAX_WORKBOOK_BYTES = 32 * MB  # of XML, unpacked
MAX_STYLE_BYTES = 4 * MB  # of a part that holds no cells, which is parsed whole
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 3_000_000
HEADER_WITHIN = 50  # rows that hold anything
SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\0"))


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: list[Row]  # those that hold anything, without their trailing empty cells
    width: int  # Past this column, a cell may be the result of a stray separator.


def read_csv(path: Path, header_score: Callable[[list[str]], int]) -> Sheet:
    """The separator is the one that gives the best header."""
    if path.stat().st_size > MAX_CSV_BYTES:
        raise TransferError(f"{path} is larger than {MAX_CSV_BYTES // MB} MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise TransferError(
            f'{path} is not UTF-8 text. In the spreadsheet, use Save As and choose "CSV UTF-8" '
            'or "Excel Workbook (.xlsx)".'
        ) from None
    separators = SEPARATORS
    # A spreadsheet does not show Excel's `sep=` line, so it has no row number.
    if declared := re.match(r'"?sep=([^\w"\n])"?[,;\t ]*\n', text, re.IGNORECASE):
        separators, text = declared[1], text[declared.end() :]

    def score(separator: str) -> int:
        head = _csv_rows(path, text[: csv.field_size_limit()], separator, strict=False)
        filled = (cells[:MAX_COLUMNS] for _, cells in head if any(cells))
        return max(map(header_score, islice(filled, HEADER_WITHIN)), default=0)

    separator = max(separators, key=score)
    rows = _tidied(path, _csv_rows(path, text, separator))
    # A spreadsheet writes every row at full length.
    width = min((len(cells) for _, cells in _csv_rows(path, text, separator) if cells), default=0)
    return Sheet("", rows, width)


def read_workbook(path: Path) -> list[Sheet]:
    """The visible sheets, with the values that formulas had when the file was saved."""
    # Imported here, because it would slow the start of every other command.
    from openpyxl.reader.excel import ExcelReader

    with open_archive(path, MAX_WORKBOOK_BYTES) as archive, path.open("rb") as file:
        _check_sizes(path, archive)
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter
                # Unlike `load_workbook`, the reader tells which part of the file holds a sheet.
                reader = ExcelReader(file, read_only=True, data_only=True)
                reader.read()
                parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
                sheets = []
                for sheet in reader.wb.worksheets:
                    if sheet.sheet_state == "visible":
                        sheet.reset_dimensions()  # Some programs write wrong ones.
                        rows = _tidied(path, enumerate(sheet.iter_rows(values_only=True), 1))
                        sheets.append(Sheet(sheet.title, rows, MAX_COLUMNS))
                        _fill_merged(sheets[-1], archive, parts[sheet.title])
                return sheets
        except TransferError:
            raise
        except Exception as error:  # openpyxl has no error of its own for a malformed file.
            raise TransferError(f"{path} is not a readable XLSX workbook ({error}).") from error


def has_pasted_pictures(path: Path) -> bool:
    with ZipFile(path) as archive:
        return any(map(_is_media, archive.namelist()))


def _check_sizes(path: Path, archive: ZipFile) -> None:
    sizes = {m.filename: m.file_size for m in archive.infolist() if not _is_media(m.filename)}
    if sum(sizes.values()) > MAX_WORKBOOK_BYTES:
        raise TransferError(f"{path} unpacks to more than {MAX_WORKBOOK_BYTES // MB} MB.")
    for name, size in sizes.items():
        if size > MAX_STYLE_BYTES and not re.match(
            r"xl/(worksheets/|sharedStrings|calcChain)", name
        ):
            raise TransferError(f"{path} has too much formatting in {name}. Save it as CSV UTF-8.")


def _is_media(name: str) -> bool:
    return name.startswith("xl/media/") and not name.endswith(".xml")


def _csv_rows(path: Path, text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        raise TransferError(
            f"{path}, row {number + 1}: a quotation mark is unclosed or misplaced ({error})."
        ) from error


def _tidied(path: Path, rows: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    kept: list[Row] = []
    count = 0
    for number, values in rows:
        cells = ["" if value is None else _text(value) for value in values]
        count += len(cells) or 1
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append((number, cells))
        if len(kept) > MAX_ROWS or len(cells) > MAX_COLUMNS or count > MAX_CELLS:
            raise TransferError(
                f"{path}, row {number}: the table is too large. The limits are {MAX_ROWS:,} rows, "
                f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
            )
    return kept


def _text(value: object) -> str:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if not text.isascii() or "\0" in text:
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE).replace("\xa0", " "))
    return (unguarded(text) if "'" in text else text).strip()


def _fill_merged(sheet: Sheet, archive: ZipFile, source: str) -> None:
    """A cell merged downwards, such as one name beside several pictures, is in each of its rows.

    openpyxl lists merged cells only if it holds the whole sheet in memory, so they are read here.
    """
    from openpyxl.utils import column_index_from_string

    rows = dict(sheet.rows)
    budget = MAX_CELLS
    for letters, top, bottom in _MERGED.findall(read_member(archive, source, MAX_WORKBOOK_BYTES)):
        column = column_index_from_string(letters.decode()) - 1
        first = rows.get(int(top), [])
        if column >= len(first):
            continue
        below = range(int(top) + 1, min(int(bottom), sheet.rows[-1][0]) + 1)
        if (budget := budget - len(below)) < 0:
            raise TransferError(f"{archive.filename} has more than {MAX_CELLS:,} merged cells.")
        for cells in filter(None, map(rows.get, below)):
            cells.extend([""] * (column + 1 - len(cells)))
            cells[column] = first[column]
