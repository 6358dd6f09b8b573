"""A sheet as a table: its titles, its header and its rows, with a survey's repeats put back."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from data.transfer.importing.rows import Reading
from data.transfer.importing.table.headings import (
    LINKS,
    NAMING,
    field_of,
    fields_of,
    header_score,
    squeezed,
)
from data.transfer.importing.table.sheets import HEADER_WITHIN, Line, Sheet, read_sheets
from data.transfer.importing.words import is_yes_or_no
from data.transfer.phrases import Phrase, fault

HEADER_BYTES = 2**16

_UNIT = re.compile(r"(?i)|-|\(.*\)|\[.*\]|[cm]?m|k?g|rp|%|°|derajat|deg|degrees")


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
    sheets = read_sheets(path, reading)
    for other in sorted(p for p in path.parent.glob("*.[cC][sS][vV]") if is_repeat(p, of=path)):
        name = other.stem.removeprefix(f"{path.stem}-")
        sheets += (replace(sheet, name=name) for sheet in read_sheets(other, reading))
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
