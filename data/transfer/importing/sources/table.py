"""The rows of a table of motifs, cloths or corrections, and of a folder, which may hold one."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from core.errors import TransferError
from data.transfer.importing.entries import Reader, motif_rows
from data.transfer.importing.files import TABLES, PictureFinder, files_under, is_picture
from data.transfer.importing.rows import MotifRow, Reading, Row
from data.transfer.importing.sources.folder import folder_entries
from data.transfer.importing.sources.paths import Source
from data.transfer.importing.table.cloths import Cloths
from data.transfer.importing.table.corrections import corrections
from data.transfer.importing.table.grid import Grid
from data.transfer.importing.table.headings import FREE, PERMISSIONS, field_of, is_from_a_program
from data.transfer.importing.table.layout import Table, is_repeat, read_tables
from data.transfer.importing.words import IN_FILES, about, forbids_showing, has_words
from data.transfer.phrases import Phrase, fault
from data.transfer.tables import is_pictures_table, is_records_table

MAX_TABLES = 20  # in one folder
UNREAD_SAMPLES = 100  # cells of a table that is not read, among which a question chooses

_AUDIT = re.compile(r"(.* - )?audit(_\w+)?\.csv")  # ODK's and Kobo's log of each submission's taps
_GUESSES = {
    "meaning_id": Phrase("Read the meanings as Indonesian. Head English ones meaning_en"),
    "meaning_en": Phrase("Read the meanings as English. Head Indonesian ones Makna"),
}


def plan_files(source: Source, reading: Reading) -> Iterator[Row]:
    (path,) = source.paths
    reader = Reader(path.parent if source.kind == "table" else path, reading)
    reader.words.everywhere += ((IN_FILES, name) for name in source.names if forbids_showing(name))
    if source.kind == "table":
        finder = PictureFinder(path.parent, reader.folder, reader.skip)
        yield from _table_rows(
            path, _chosen(path, read_tables(path, reading), reader), finder, reader
        )
    else:
        yield from _folder_rows(reader, packed=source.kind == "zip")
    reader.words.ask()


def _folder_rows(reader: Reader, *, packed: bool) -> list[Row]:
    folder, reading = reader.folder, reader.reading
    files = list(files_under(folder, reader.skip))
    path, tables = _table_among(files, reader, packed=packed)
    if reading.questions.blocking:
        return []
    finder = PictureFinder(path.parent, folder, reader.skip)
    rows = list(_table_rows(path, tables, finder, reader)) if tables else []
    if any("pictures" in table.fields for table in tables):
        for file in (file for file in files if file not in finder.found and is_picture(file)):
            reader.skip(file, Phrase("no row of the table names it"))
    elif not (tables and is_records_table(tables[0].headings)):
        rows += motif_rows(folder_entries(reader), reader)
    if not (tables or rows or reading.problems or reading.questions.open):
        raise fault(
            "{} has no subfolder with pictures. Put each motif's photos in a subfolder "
            "named after it, or import a table that lists them.",
            folder.name,
        )
    return rows


def _table_rows(
    path: Path, tables: list[Table], finder: PictureFinder, reader: Reader
) -> Iterator[Row]:
    if is_records_table(tables[0].headings):
        yield from corrections(tables[0], reader)
        return
    if not any(table.rows for table in tables):
        raise fault("{} has a header but no rows.", path)
    grids = [Grid(table, path, finder, reader) for table in tables]
    yield from (row for grid in grids if grid.lists_cloths for row in Cloths(grid, reader).rows())
    entries = (entry for grid in grids if not grid.lists_cloths for entry in grid.entries())
    for row in motif_rows(entries, reader):
        if isinstance(row, MotifRow) and row.changes.get(grids[0].guessed):
            reader.remark("{}", _GUESSES[grids[0].guessed])
        yield row


def _chosen(path: Path, tables: list[Table], reader: Reader) -> list[Table]:
    """The sheet with the best header, and those that have the same columns."""
    if not (best := _best(tables)):
        raise fault(
            "{} has no header row. Head the motifs' column Nama or Name, and the others "
            "Makna or Meaning, Impresi or Impressions, and Gambar or Pictures.",
            path,
        )
    if is_pictures_table(best.headings):  # Some are drawings, or are not to be shown.
        raise fault("{} belongs to an export. Import the whole export instead.", path)
    chosen = [table for table in tables if table.score and set(table.fields) == set(best.fields)]
    for table in (table for table in tables if table not in chosen):
        reader.remark('Skipped sheet "{}"', table.name)
        _note_unread(table.name, table, reader)
    return chosen


def _table_among(files: list[Path], reader: Reader, *, packed: bool) -> tuple[Path, list[Table]]:
    """A table may say that some photos are private, so none is passed over."""
    folder, reading = reader.folder, reader.reading
    paths = [p for p in files if p.suffix.lower() in TABLES and not _AUDIT.fullmatch(p.name)]
    if reading.questions.given("file") == "none":
        return folder, []
    try:
        if len(paths) > MAX_TABLES:
            raise fault("{} holds more than {} tables.", folder.name, MAX_TABLES)
        read = {path.relative_to(folder).as_posix(): read_tables(path, reading) for path in paths}
    except TransferError as error:
        raise fault('{} To read the subfolders alone, give --answer "file=none".', error) from None
    best = {name: table for name, tables in read.items() if (table := _best(tables))}
    listing = [name for name, table in best.items() if "pictures" in table.fields]
    # A survey's own folders are no motifs, so one that cannot be read must say why.
    surveys = [
        n for n, tables in read.items() if any(is_from_a_program(t.headings) for t in tables)
    ]
    offered = (list(best) if packed else listing) or [n for n in surveys if n not in best]
    name = next(iter(offered), "")
    if len(offered) > 1:
        text = Phrase("{} holds several tables. Which one is to be imported?", folder.name)
        name = reader.ask("file", "file", text, *offered, "none")
    for other, tables in read.items():
        if (other == name and name in listing) or is_repeat(folder / other, folder / name):
            continue
        for table in tables:
            _note_unread(other, table, reader)
        if other not in offered:
            why = Phrase("to read a table, import it by its own name")
            reader.skip(folder / other, why if other in best else Phrase("it has no header"))
    if name not in offered:
        return folder, []
    reader.remark("Read the table {}", name)
    return folder / name, _chosen(folder / name, read[name], reader)


def _best(tables: list[Table]) -> Table | None:
    headed = (table for table in tables if table.score)
    return max(headed, key=lambda table: (table.score, len(table.headings)), default=None)


def _note_unread(name: str, table: Table, reader: Reader) -> None:
    """Its words cannot be matched to the photos, but may be about them."""
    unclear = {n for n, field in enumerate(table.fields) if field in (*FREE, *PERMISSIONS)}
    said = [*table.titles, *(h for h in table.headings if field_of(h) in PERMISSIONS)]
    for _, cells in table.rows:
        said += (cell for n, cell in enumerate(cells) if n in unclear or forbids_showing(cell))
    words = (c for c in dict.fromkeys(said) if has_words(c) and not reader.words.is_plain(c))
    question = about(name, name, "unread")
    reader.words.everywhere += ((question, cell) for cell in islice(words, UNREAD_SAMPLES))
