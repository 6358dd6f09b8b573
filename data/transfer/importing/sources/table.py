"""The rows of a table of motifs, cloths or corrections, and of a folder, which may hold one."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from core.errors import TransferError
from data.transfer.importing.entries import motif_rows
from data.transfer.importing.files import TABLES, PictureFinder, files_under, is_picture
from data.transfer.importing.names import Names
from data.transfer.importing.questions import Question
from data.transfer.importing.rows import MotifRow, Reading, Row
from data.transfer.importing.sources.folder import Folder
from data.transfer.importing.sources.paths import Source
from data.transfer.importing.table.cloths import Cloths
from data.transfer.importing.table.corrections import corrections
from data.transfer.importing.table.grid import Grid
from data.transfer.importing.table.headings import FREE, PERMISSIONS, field_of
from data.transfer.importing.table.layout import Table, is_repeat, read_tables
from data.transfer.importing.words import Words, forbids_showing, has_words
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
    files = _Files(path.parent if source.kind == "table" else path, reading)
    for name in filter(forbids_showing, source.names):
        reading.remark('Hid {}, because of "{}"', Phrase("every photo"), name)
        files.words.forbidden = True
    if source.kind == "table":
        yield from files.table_rows(path, files.best(path, read_tables(path, reading)))
    else:
        yield from files.folder_rows(packed=source.kind == "zip")
    files.words.ask()


class _Files:
    def __init__(self, folder: Path, reading: Reading) -> None:
        self._folder, self._reading = folder.resolve(), reading
        self._names, self.words = Names(reading), Words(reading)
        self._listed: set[Path] = set()  # the pictures that a table names

    def folder_rows(self, *, packed: bool) -> list[Row]:
        folder, reading = self._folder, self._reading
        files = list(files_under(folder, self._skip))
        path, tables = self._table_among(files, packed=packed)
        if reading.questions.blocking:
            return []
        rows = list(self.table_rows(path, tables)) if tables else []
        if any("pictures" in table.fields for table in tables):
            for file in (f for f in files if f not in self._listed and is_picture(f)):
                self._skip(file, Phrase("no row of the table names it"))
        elif not (tables and is_records_table(tables[0].headings)):
            walk = Folder(folder, self._names, self.words, reading.questions, self._skip)
            rows += motif_rows(walk.entries(), self._names, reading)
        if not (tables or rows or reading.problems or reading.questions.open):
            raise fault(
                "{} has no subfolder with pictures. Put each motif's photos in a subfolder "
                "named after it, or import a table that lists them.",
                folder.name,
            )
        return rows

    def table_rows(self, path: Path, tables: Sequence[Table]) -> Iterator[Row]:
        reading, names = self._reading, self._names
        if is_records_table(tables[0].headings):
            yield from corrections(tables[0], names, self.words, reading)
            return
        if not any(table.rows for table in tables):
            raise fault("{} has a header but no rows.", path)
        finder = PictureFinder(path.parent, self._folder, self._skip)
        grids = [Grid(table, path, finder, names, self.words, reading) for table in tables]
        for grid in (grid for grid in grids if grid.lists_cloths):
            yield from Cloths(grid, names, reading).rows()
        entries = (e for g in grids if not g.lists_cloths for e, _ in g.entries())
        guessed = {grid.guessed for grid in grids}
        for row in motif_rows(entries, names, reading):
            for field in filter(row.changes.get, guessed) if isinstance(row, MotifRow) else ():
                reading.remark("{}", _GUESSES[field])
            yield row
        self._listed = finder.found

    def best(self, path: Path, tables: list[Table]) -> list[Table]:
        """The sheet with the best header, and those that have the same columns."""
        if not (best := _best(tables)):
            raise fault(
                "{} has no header row. Head the motifs' column Nama or Name, and the others "
                "Makna or Meaning, Impresi or Impressions, and Gambar or Pictures.",
                path,
            )
        if is_pictures_table(best.headings):  # Some are drawings, or are not to be shown.
            raise fault("{} belongs to an export. Import the whole export instead.", path)
        chosen = []
        for table in tables:
            if table.score and set(table.fields) == set(best.fields):
                chosen.append(table)
            else:
                self._reading.remark('Skipped sheet "{}"', table.name)
                self._unread(table.name, table)
        return chosen

    def _table_among(self, files: list[Path], *, packed: bool) -> tuple[Path, list[Table]]:
        """A table may say that some photos are private, so none is passed over."""
        folder, reading = self._folder, self._reading
        paths = [p for p in files if p.suffix.lower() in TABLES and not _AUDIT.fullmatch(p.name)]
        if reading.questions.given("file") == "none":
            return folder, []
        try:
            if len(paths) > MAX_TABLES:
                raise fault("{} holds more than {} tables.", folder.name, MAX_TABLES)
            read = {p.relative_to(folder).as_posix(): read_tables(p, reading) for p in paths}
        except TransferError as error:
            raise fault(
                '{} To read the subfolders alone, give --answer "file=none".', error
            ) from None
        best = {name: table for name, tables in read.items() if (table := _best(tables))}
        listing = [name for name, table in best.items() if "pictures" in table.fields]
        offered = list(best) if packed else listing
        name = next(iter(offered), "")
        if len(offered) > 1:
            text = Phrase("{} holds several tables. Which one is to be imported?", folder.name)
            name = reading.questions.ask(Question("file", "file", text, (*offered, "none")))
        for other, tables in read.items():
            if (other == name and name in listing) or is_repeat(folder / other, folder / name):
                continue
            for table in tables:
                self._unread(other, table)
            if other not in offered:
                why = Phrase("to read a table, import it by its own name")
                self._skip(folder / other, why if other in best else Phrase("it has no header"))
        if name not in offered:
            return folder, []
        reading.remark("Read the table {}", name)
        return folder / name, self.best(folder / name, read[name])

    def _unread(self, name: str, table: Table) -> None:
        """Its words cannot be matched to the photos, but may be about them."""
        unclear = {n for n, field in enumerate(table.fields) if field in (*FREE, *PERMISSIONS)}
        said = [*table.titles, *(h for h in table.headings if field_of(h) in PERMISSIONS)]
        for _, cells in table.rows:
            said += (cell for n, cell in enumerate(cells) if n in unclear or forbids_showing(cell))
        words = (c for c in dict.fromkeys(said) if has_words(c) and not self.words.is_plain(c))
        self.words.unread.setdefault(name, []).extend(islice(words, UNREAD_SAMPLES))

    def _skip(self, path: Path, why: Phrase) -> None:
        self._reading.remark("Skipped {}: {}", path.relative_to(self._folder), why)


def _best(tables: list[Table]) -> Table | None:
    headed = (table for table in tables if table.score)
    return max(headed, key=lambda table: (table.score, len(table.headings)), default=None)
