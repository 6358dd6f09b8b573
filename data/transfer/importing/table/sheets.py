"""CSV files and workbooks as tables of text: titles, a header, and rows with their numbers."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import TransferError
from data.transfer.archive import MB, open_archive
from data.transfer.cells import unguarded
from data.transfer.importing.rows import Reading
from data.transfer.importing.table import workbook
from data.transfer.importing.table.headings import (
    LINKS,
    NAMING,
    field_of,
    fields_of,
    header_score,
    squeezed,
)
from data.transfer.importing.words import is_yes_or_no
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
HEADER_BYTES = 2**16

_UNIT = re.compile(r"(?i)|-|\(.*\)|\[.*\]|[cm]?m|k?g|rp|%|°|derajat|deg|degrees")


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: list[Line]  # those that hold anything, without their trailing empty cells
    width: int  # Past this column, a cell may be the result of a stray separator.
    hidden: bool


def _sheets(path: Path, reading: Reading) -> list[Sheet]:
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


@dataclass(frozen=True)
class Table:
    name: str  # of its sheet
    titles: list[str]  # that name, and the cells above its rows: all, if it has no header
    headings: list[str]
    rows: list[Line]  # each at least as long as the header
    alone: bool = True  # in its file

    @cached_property
    def fields(self) -> list[str | None]:
        return fields_of(self.headings)

    @cached_property
    def score(self) -> int:
        """0 if it cannot be imported. A repeat is read only with its form."""
        named = NAMING & {*self.fields} or {"uuid", "pictures"} <= {*self.fields}
        return header_score(self.headings) if named and not self.link else 0

    @cached_property
    def link(self) -> str:
        """The column by which a repeat's rows name their parents."""
        return next((name for name in map(squeezed, self.headings) if name in LINKS), "")

    def column(self, name: str) -> list[str]:
        """One of a survey program's own."""
        names = list(map(squeezed, self.headings))
        return [cells[names.index(name)] for _, cells in self.rows] if name in names else []


def read_tables(path: Path, reading: Reading) -> list[Table]:
    """ODK Central gives each repeat a CSV file, and KoboToolbox a sheet."""
    sheets = _sheets(path, reading)
    for other in sorted(p for p in path.parent.glob("*.[cC][sS][vV]") if is_repeat(p, of=path)):
        name = other.stem.removeprefix(f"{path.stem}-")
        sheets += (replace(sheet, name=name) for sheet in _sheets(other, reading))
    tables = list(map(_table, sheets))
    while pairs := [(table, parent) for table in tables if (parent := _parent(table, tables))]:
        innermost = (pair for pair in pairs if all(pair[0] is not parent for _, parent in pairs))
        repeat, parent = next(innermost, pairs[0])
        joined = _joined(parent, repeat, reading)
        tables = [joined if t is parent else t for t in tables if t is not repeat]
    return [replace(table, alone=len(tables) == 1) for table in tables]


def is_repeat(path: Path, of: Path) -> bool:
    """Whether ODK wrote it beside the form's own file."""
    if path.parent != of.parent or not path.name.startswith(f"{of.stem}-"):
        return False
    with path.open("rb") as file:
        return bool(re.search(rb"(?i)parent[_ ]?key", file.read(HEADER_BYTES)))


def _table(sheet: Sheet) -> Table:
    """A hidden sheet is taken to have no header, so that it is asked about and never imported."""
    scores = [header_score(cells) for _, cells in sheet.rows[:HEADER_WITHIN] if not sheet.hidden]
    top: list[str] = []
    rows: list[Line] = []
    if any(scores):
        (_, top), *rows = sheet.rows[scores.index(max(scores)) :]
    headings = top
    if rows and _is_second_line(top, rows[0][1]):
        headings = _two_lines(top, rows.pop(0)[1], rows)
    if rows and all(map(_UNIT.fullmatch, rows[0][1])):
        del rows[0]
    known = {*headings, *(part for heading in headings for part in heading.split("/"))}
    above = (cell for _, cells in sheet.rows[: len(sheet.rows) - len(rows)] for cell in cells)
    titles = [sheet.name, *(cell for cell in above if cell not in known)]
    rows = [row for row in rows if row[1] not in (top, headings) and not _numbers_columns(row[1])]
    width = min(sheet.width, max((len(cells) for _, cells in rows), default=0))
    headings = headings + [""] * (width - len(headings))
    for _, cells in rows:
        cells += [""] * (len(headings) - len(cells))
    return Table(sheet.name, titles, headings, rows)


def _is_second_line(top: list[str], below: list[str]) -> bool:
    """As where one heading, `Impresi`, spans a column for each impression."""
    pairs = list(zip_longest(top, below, fillvalue=""))
    nameless = all(low in ("", high) for high, low in pairs if field_of(high) in {*NAMING, "uuid"})
    return nameless and any(low and not high for high, low in pairs)


def _two_lines(top: list[str], below: list[str], rows: list[Line]) -> list[str]:
    """Marks under `Impresi` are headed as Kobo heads a question's choices: `Impresi/Amanah`."""
    headings, span = [], ""
    for column, (high, low) in enumerate(zip_longest(top, below, fillvalue="")):
        span = high or span
        cells = (cells[column] for _, cells in rows if column < len(cells))
        choice = span and low not in ("", span) and not field_of(low) and is_yes_or_no(cells)
        headings.append(span if low.isdigit() else f"{span}/{low}" if choice else low or high)
    return headings


def _numbers_columns(cells: list[str]) -> bool:
    """Official tables have a row of `(1)`, `(2)`, `(3)` under the header. Excel makes it -1, -2."""
    numbers = enumerate(filter(None, cells), 1)
    return all(cell.strip("()-") == str(n) for n, cell in numbers) and sum(map(bool, cells)) > 2


def _parent(repeat: Table, tables: list[Table]) -> Table | None:
    """Kobo names the parent, but cuts a long name short on its sheet. ODK's keys are unique."""
    keyed = [t for t in tables if repeat.link and t is not repeat and t.column(LINKS[repeat.link])]
    names, keys = set(repeat.column("parenttablename")), set(repeat.column("parentkey"))
    named = (t for t in keyed if t.name in names or not keys.isdisjoint(t.column("key")))
    return next(named, None) or next((table for table in keyed if not table.link), None)


def _joined(parent: Table, repeat: Table, reading: Reading) -> Table:
    """A repeat with a motif and photos lists cloths, a row each. Any other adds lines to cells."""
    link, width = repeat.link, len(parent.headings)
    copied = re.compile(f"(parent|submission).*|{LINKS[link]}")  # from the parent, by Kobo
    kept = [n for n, name in enumerate(repeat.headings) if not copied.fullmatch(squeezed(name))]
    headings = [*parent.headings, *(f"{repeat.name}/{repeat.headings[n]}" for n in kept)]
    of_cloths = {"name", "pictures"} <= set(fields_of(headings)[width:])
    keys = parent.column(LINKS[link])
    repeated: dict[str, list[list[str]]] = {key: [] for key in keys}
    for key, (number, cells) in zip(repeat.column(link), repeat.rows, strict=True):
        if key in repeated:
            repeated[key].append([cells[n] for n in kept])
        else:  # as where somebody has deleted a submission's row
            reading.remark(
                "Skipped {}: its form is missing", Phrase("{}row {}", f"{repeat.name}, ", number)
            )
    if of_cloths and len(repeated) < len(keys):
        raise fault('"{}" is a second list of cloths in one form.', repeat.name)
    rows: list[Line] = []
    for key, (number, cells) in zip(keys, parent.rows, strict=True):
        entries = repeated[key] or [[""] * len(kept)]
        if not (of_cloths and repeated[key]):
            rows.append((number, [*cells[:width], *map(_lines, zip(*entries, strict=True))]))
            continue
        for count, entry in enumerate(entries, 1):  # Rows that share Kobo's `_id` are one cloth.
            pairs = zip(parent.headings, cells, strict=False)
            own = [f"{cell}/{count}" if squeezed(name) == "id" else cell for name, cell in pairs]
            rows.append((number, own + entry))
    return Table(parent.name, parent.titles + repeat.titles[1:], headings, rows)


def _lines(cells: tuple[str, ...]) -> str:
    """A dash stands for an empty answer, which may be a no."""
    return "\n".join(dict.fromkeys(cell or "-" for cell in cells)) if any(cells) else ""
