"""CSV files and workbooks as sheets of text cells, numbered as a spreadsheet numbers its rows."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import TransferError
from data.transfer.archive import MB, open_archive
from data.transfer.cells import unguarded
from data.transfer.importing.rows import Reading
from data.transfer.importing.table import workbook
from data.transfer.importing.table.headings import header_score
from data.transfer.phrases import Phrase, fault

MAX_BYTES = 32 * MB  # unpacked, without pasted pictures
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 100_000, 1_000, 3_000_000
WORKBOOK_SECONDS = 60
HEADER_WITHIN = 50  # rows that hold anything
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what spreadsheets write for Indonesian and Malay

Line = tuple[int, list[str]]  # a row's number, and its cells

_PASTED = re.compile(r"(xl/media|Pictures)/.*(?<!\.xml)")
_UTF_8 = re.compile(rb"^\xef\xbb\xbf|[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}")  # é, °, – or ✓
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\ufeff\0]")


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: list[Line]  # those that hold anything, without their trailing empty cells
    width: int  # Past this column, a cell may be the result of a stray separator.
    hidden: bool


def read_sheets(path: Path, reading: Reading) -> list[Sheet]:
    """Content tells a workbook from a CSV file."""
    with path.open("rb") as file:
        head = file.read(4)
    size = path.stat().st_size
    if head == b"PK\3\4":
        with open_archive(path, MAX_BYTES) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
        size = sum(size for name, size in sizes.items() if not _PASTED.fullmatch(name))
        if size < sum(sizes.values()):
            reading.remark("Skipped the pictures pasted into the workbook: name their files")
    if size > MAX_BYTES:
        raise fault("{} is larger than {} MB.", path, MAX_BYTES // MB)
    sheets = _workbook(path) if head in (b"PK\3\4", b"\xd0\xcf\x11\xe0") else [_csv(path)]
    return [sheet for sheet in sheets if sheet.rows]


def _csv(path: Path) -> Sheet:
    """The separator is the one that gives the best header."""
    content = path.read_bytes()
    # Ticks and degree signs look like noise to the library, so it is given no sample to judge.
    best = from_bytes(content, 1, 0, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if (best is None or best.encoding == "cp1252") and _UTF_8.search(content):
        line = len(re.split("\r\n?|\n", content.decode(errors="replace").partition("\ufffd")[0]))
        raise fault("{}, line {} is not UTF-8, though other text is. Retype that line.", path, line)
    if best is None:
        raise fault("{} is no table. Save it as CSV UTF-8, XLSX, XLS or ODS.", path)
    text, separators = str(best), ",;\t|"
    # A spreadsheet does not show Excel's `sep=` line, so it has no row number.
    if declared := re.match(r'(?i)"?sep=([^\w"\r\n])"?[,;\t ]*(\r\n?|\n)', text):
        separators, text = declared[1], text[declared.end() :]

    def lines(text: str, separator: str, *, strict: bool) -> Iterator[Line]:
        file, number = io.StringIO(text, newline=None), 0
        rows = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            for number, cells in enumerate(rows, 1):
                yield number, cells
        except csv.Error:
            raise fault(
                "{}, row {}: a quotation mark is unclosed or misplaced.", path, number + 1
            ) from None

    def score(separator: str) -> int:
        head = lines(text[: csv.field_size_limit()], separator, strict=False)
        filled = (cells[:MAX_COLUMNS] for _, cells in head if any(cells))
        return max(map(header_score, islice(filled, HEADER_WITHIN)), default=0)

    return _sheet(path, "", lines(text, max(separators, key=score), strict=True))


def _workbook(path: Path) -> list[Sheet]:
    """With the values that formulas had when the file was saved."""
    program = [sys.executable, "-P", workbook.__file__, str(path), str(MAX_CELLS)]
    try:
        done = subprocess.run(program, capture_output=True, timeout=WORKBOOK_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise _too_large(
            Phrase("{} is damaged, or has a cell far outside its table", path)
        ) from None
    if isinstance(read := json.loads(done.stdout), str):
        raise fault("{} is not a readable workbook: {}.", path, read)
    return [_sheet(path, name, enumerate(rows, 1), hidden=hidden) for name, rows, hidden in read]


def _sheet(path: Path, name: str, lines: Iterable[Line], *, hidden: bool = False) -> Sheet:
    kept: list[Line] = []
    count, width = 0, MAX_COLUMNS
    for number, values in lines:
        cells = list(map(_tidied, values))
        count += len(cells) or 1
        while cells and not cells[-1]:
            cells.pop()
        if cells:  # A spreadsheet writes every row at full length.
            kept.append((number, cells))
            width = min(width, len(values))
        if len(kept) > MAX_ROWS + HEADER_WITHIN or len(cells) > MAX_COLUMNS or count > MAX_CELLS:
            raise _too_large(Phrase("{}, row {}", path, number))
    return Sheet(name, kept, width, hidden)


def _tidied(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))
        text = re.sub("\r\n?", "\n", text)
    return (unguarded(text) if "'" in text else text).strip()


def _too_large(where: str) -> TransferError:
    limits = MAX_ROWS, MAX_COLUMNS, MAX_CELLS
    return fault(
        "{}: the table is too large. The limits are {:,} rows, {:,} columns and {:,} cells.",
        where,
        *limits,
    )
