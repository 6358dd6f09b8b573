"""Plans for what people put together themselves: a labelled folder, or a table with pictures."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import CatalogueError, TransferError
from data.catalogue.snapshot import Catalogue
from data.files import read_photo
from data.transfer import tables
from data.transfer.importing.edits import changes_to, describe, same
from data.transfer.importing.folder import labelled_photos
from data.transfer.importing.names import Names
from data.transfer.importing.plan import Incoming, Plan
from data.transfer.importing.table import sheets
from data.transfer.importing.table.header import Table, field_of, find_table, header_score
from data.transfer.importing.table.picture_paths import PictureFinder
from data.transfer.importing.table.rows import Entry, RowReader

_GUESSES = {
    "meaning_id": "Read the meanings as Indonesian. For English ones, head the column meaning_en",
    "meaning_en": "Read the meanings as English. For Indonesian ones, head the column Makna",
}


def plan_folder(folder: Path, catalogue: Catalogue) -> Plan:
    listing = labelled_photos(folder)
    plan = Plan(remarks=[f"Skipped {remark}" for remark in listing.skipped])
    plan.remarks += [
        f"Skipped {path.name}: to read a table, import it by its own name"
        for path in sorted(folder.glob("[!.~]*"))
        if path.suffix.lower() in (".csv", ".xlsx")
    ]
    names = Names(catalogue, plan)
    for label, paths in listing.photos.items():
        try:
            if field_of(label) == "pictures":
                raise CatalogueError("this names no motif; import that folder, or its table")
            motif = names.motif(label.encode(errors="replace").decode())
        except CatalogueError as error:
            plan.problems.append(f"folder {label}: {error}")
            continue
        plan.pictures += [_incoming(str(p.relative_to(folder)), p, motif.id) for p in paths]
    if not listing.photos:
        raise TransferError(
            f"{folder} has no subfolder with pictures. Put each motif's photos in a subfolder "
            "named after it, or import a table that lists them."
        )
    return plan


def plan_table(path: Path, catalogue: Catalogue, *, workbook: bool) -> Plan:
    plan = Plan()
    found = sheets.read_workbook(path) if workbook else [sheets.read_csv(path, header_score)]
    if workbook and sheets.has_pasted_pictures(path):
        plan.remarks.append("Skipped the pictures pasted into the workbook: name their files")
    names = Names(catalogue, plan)
    finder = PictureFinder(path.parent)
    entries: dict[str, list[Entry]] = {}
    chosen = _motif_tables(path, found, plan)
    for table in chosen:
        for entry in RowReader(table, names, finder, plan).entries():
            entries.setdefault(entry.motif.id, []).append(entry)
            plan.pictures += [
                _incoming(f"{entry.where}, {picture.name}", picture, entry.motif.id, entry.shown)
                for picture in entry.pictures
            ]
    if not entries and not plan.problems:
        raise TransferError(f"{path} has a header but no rows.")
    for key, rows in entries.items():
        motif = plan.motifs[key]
        plan.changes[key] = changes_to(motif, _merged(rows, plan))
        if key in catalogue.motifs and (remark := describe(motif, plan.changes[key])):
            plan.remarks.append(remark)
        if "impressions" in plan.changes[key] and _differ_by_picture(rows):
            plan.remarks.append(
                f"Pooled the impressions of {motif.name}, whose pictures have different ones. "
                "To keep them apart, give each picture's motif a name of its own"
            )
    plan.remarks += [f"Skipped {remark}" for remark in dict.fromkeys(finder.skipped)]
    stored = {field for changes in plan.changes.values() for field in changes if changes[field]}
    plan.remarks += [_GUESSES[field] for field in sorted({t.guessed for t in chosen} & stored)]
    return plan


def _motif_tables(path: Path, found: list[sheets.Sheet], plan: Plan) -> list[Table]:
    """The sheet with the best header, and those that have the same columns."""
    filled = [sheet for sheet in found if sheet.rows]
    candidates = list(filter(None, map(find_table, filled)))
    if not candidates:
        raise TransferError(
            f"{path} has no header row. Head the motifs' column Nama or Name, and the others "
            "Makna or Meaning, Impresi or Impressions, and Gambar or Pictures."
        )
    best = max(candidates, key=lambda table: (header_score(table.headings), len(table.headings)))
    if tables.lists_pictures(best.headings):  # Some are drawings, unreviewed, or not to be shown.
        raise TransferError(f"{path} belongs to an export. Import the whole export instead.")
    chosen = [table for table in candidates if set(table.fields) == set(best.fields)]
    read = {table.sheet for table in chosen}
    plan.remarks += [f'Skipped sheet "{sheet.name}"' for sheet in filled if sheet.name not in read]
    return chosen if len(filled) > 1 else [replace(best, sheet="")]


def _merged(rows: Iterable[Entry], plan: Plan) -> dict[str, Any]:
    """Rows about one motif pool their lists, and must agree on the rest."""
    fields: dict[str, Any] = {}
    origin: dict[str, str] = {}
    for row in rows:
        for field, value in row.fields.items():
            origin.setdefault(field, row.where)
            if isinstance(value, tuple):
                fields[field] = tuple(dict.fromkeys(fields.get(field, ()) + value))
            elif not same(fields.setdefault(field, value), value):
                what = "meaning" if field.startswith("meaning") else field
                plan.problems.append(
                    f"{row.where}: {row.motif.name} has another {what} in {origin[field]}"
                )
    return fields


def _differ_by_picture(rows: Iterable[Entry]) -> bool:
    """Impressions belong to a motif here, but a table may give each picture its own."""
    carried: dict[Path, set[str]] = {}
    for row in rows:
        for picture in row.pictures:
            carried.setdefault(picture, set()).update(row.fields.get("impressions", ()))
    return len({frozenset(names) for names in carried.values() if names}) > 1


def _incoming(where: str, path: Path, motif: str, shown: bool = True) -> Incoming:
    return Incoming(where, path.stem, partial(read_photo, path), motif, shown)
