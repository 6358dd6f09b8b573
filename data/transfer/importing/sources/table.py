"""The rows of a table, or of a folder that holds one or has a subfolder for each motif."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from core.errors import TransferError
from data.catalogue.motif import slug
from data.transfer.importing.files import (
    TABLES,
    Opened,
    PictureFinder,
    entries_of,
    files_under,
    is_picture,
    pictures_under,
)
from data.transfer.importing.names import Entry, Reader, is_unidentified, motif_rows
from data.transfer.importing.rows import Photo, Reading, Row
from data.transfer.importing.table.cloths import Cloths
from data.transfer.importing.table.corrections import corrections
from data.transfer.importing.table.grid import Grid
from data.transfer.importing.table.headings import FREE, PERMISSIONS, field_of, is_from_a_program
from data.transfer.importing.table.sheets import Table, is_repeat, read_tables
from data.transfer.importing.words import IN_FILES, about, forbids_showing, has_words
from data.transfer.phrases import Phrase, fault
from data.transfer.tables import is_pictures_table, is_records_table

MAX_TABLES = 20  # in one folder
UNREAD_SAMPLES = 100  # cells of a table that is not read, among which a question chooses

_AUDIT = re.compile(r"(.* - )?audit(_\w+)?\.csv")  # ODK's and Kobo's log of each submission's taps
MAX_DEPTH = 20
MAX_SIDECAR_BYTES = 2**20

# Google Takeout puts every photo of a library in one of these, whatever its albums are.
_WHOLE_YEAR = re.compile(r"(?i)(photos from|foto dari(pada)?( tahun)?) \d{4}")
_DESCRIBED = about("notes in description", "description")


def plan_files(source: Opened, reading: Reading) -> Iterator[Row]:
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
    if reading.blocking:
        return []
    finder = PictureFinder(path.parent, folder, reader.skip)
    rows = list(_table_rows(path, tables, finder, reader)) if tables else []
    if any("pictures" in table.fields for table in tables):
        for file in (file for file in files if file not in finder.found and is_picture(file)):
            reader.skip(file, Phrase("no row of the table names it"))
    elif not (tables and is_records_table(tables[0].headings)):
        rows += motif_rows(_folder_entries(reader), reader)
    if not (tables or rows or reading.problems or reading.questions):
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
    yield from motif_rows(entries, reader)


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
    if reading.given("file") == "none":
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


def _folder_entries(reader: Reader) -> Iterator[Entry]:
    top, names = reader.folder, reader.names
    inner = (entry.name for entry in entries_of(top) if entry.is_dir())
    one_motif = names.known(top.name) and not any(map(names.may_be_motif, inner))
    # What is beside every photo is weighed once, when the first is met.
    allowed = cache(lambda: reader.words.allow(Phrase("every photo"), reader.words.everywhere))
    for folder in [top] if one_motif else _motifs_folders(top, reader):
        name = folder.name.encode(errors="replace").decode()
        # As in `Pulir (jangan ditampilkan)`.
        if (noted := re.fullmatch(r"(.+?) *(\(.*\)| - .*)", name)) and forbids_showing(noted[2]):
            name = noted[1]
        where, sidecars = Phrase("folder {}", folder.relative_to(top)), cache(_sidecars)
        for path in pictures_under(folder, reader.skip):
            # Takeout's JSON files tell of a photo, of its original, and of its album.
            original = re.sub(r"(-[a-z]+)?(\(\d+\))?$", "", path.stem)  # `IMG_1-edited(1)`
            titles = dict.fromkeys((path.name, original + path.suffix, path.parent.name))
            said = [each for title in titles for each in sidecars(path.parent).get(title, ())]
            if any(each.get("trashed") or each.get("inLockedFolder") for each in said):
                reader.skip(path, Phrase("it was in the trash or a locked folder"))
                continue
            photo = Photo.at(str(relative := path.relative_to(top)), path)
            doubts = reader.words.in_path(relative, name)
            doubts += ((_DESCRIBED, str(s["description"])) for s in said if s.get("description"))
            yield Entry(where, name, [photo], reader.words.allow(photo.where, doubts) & allowed())


def _motifs_folders(wrapper: Path, reader: Reader) -> Iterator[Path]:
    for entry in entries_of(wrapper):
        if is_picture(entry):
            reader.skip(entry, Phrase("it is not in a motif's subfolder"))
        elif len((where := entry.relative_to(reader.folder)).parts) > MAX_DEPTH:
            raise fault("{} is more than {} folders deep.", where, MAX_DEPTH)
        elif _WHOLE_YEAR.fullmatch(entry.name):
            reader.skip(entry, Phrase("it holds a whole year's photos"))
        elif entry.is_dir():
            yield from _motifs_folders(entry, reader) if _wraps(entry, reader) else [entry]


def _wraps(folder: Path, reader: Reader) -> bool:
    """Whether its subfolders are the motifs, or only sort one motif's photos."""
    names, own, where = reader.names, folder.name, str(folder.relative_to(reader.folder))
    below = {name for path in files_under(folder) for name in path.parts[len(folder.parts) : -1]}
    inner = sorted(filter(names.may_be_motif, below))
    known = any(map(names.like, inner))
    if names.known(own) and (not known or set(map(slug, inner)) == {slug(own)}):
        return False  # Unzipping leaves a folder in another of its name.
    if inner and (not names.may_be_motif(own) or (known and not names.like(own))):
        return True
    if not inner or is_unidentified(own):
        return False
    text = Phrase(
        'Is the folder "{}" one motif, or does it wrap motifs such as "{}"?', where, inner[0]
    )
    return reader.ask("folder", where, text, "motif", "wrapper") != "motif"


def _sidecars(folder: Path) -> dict[str, list[dict[str, Any]]]:
    """By title, since Takeout cuts their own names short."""
    found: dict[str, list[dict[str, Any]]] = {}
    for path in sorted(folder.glob("*.json")):
        with suppress(ValueError, OSError, RecursionError):
            small = path.is_file() and path.stat().st_size <= MAX_SIDECAR_BYTES
            if small and isinstance(said := json.loads(path.read_bytes()), dict):
                found.setdefault(str(said.get("title")), []).append(said)
    return found
