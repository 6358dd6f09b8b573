"""An export's records.csv, edited in a spreadsheet, as corrections to this home's records.

Each row's `check` tells which cells were edited. Only those are applied, so an old file takes
back nothing that has happened since it was exported.
"""

import re
from collections.abc import Iterator
from typing import Any

from data.catalogue.motif import slug
from data.records.record import Location, Record
from data.transfer import tables
from data.transfer.importing import words
from data.transfer.importing.names import Reader
from data.transfer.importing.rows import Correction, Reading
from data.transfer.importing.table import values
from data.transfer.importing.table.headings import FREE, PERMISSIONS, field_of, usual_name
from data.transfer.importing.table.sheets import Table
from data.transfer.phrases import Phrase, fault
from data.transfer.tables import FIELD_PREFIX, cell_mark

_TEXTS = {"weaver": "weaver", "note": "note", "place": "place_name", "motif_as_typed": "motif_name"}
_TEXTS |= {name: name for name in ("region", "reason", "credit", "licence")}
_STATES = {
    "waiting": "waiting",
    "menunggu": "waiting",
    "rejected": "rejected",
    "ditolak": "rejected",
}
_STATES |= dict.fromkeys(("approved", "disetujui", "diterima", "diluluskan"), "approved")


def corrections(table: Table, reader: Reader) -> Iterator[Correction]:
    reading = reader.reading
    headings = [tables.record_column(usual_name(heading)) for heading in table.headings]
    if len(set(headings)) < len(headings):  # An added `Year` leaves `field:Tahun` as it is.
        headings = list(map(tables.record_column, table.headings))
    if not {"key", "check"} <= set(headings):
        raise fault(
            "This records.csv lacks the columns key and check, which tell what was edited. "
            "Export again, and keep them."
        )
    by_key = {record.key: record for record in reading.here.records}
    seen: dict[str, int] = {}
    for number, cells in table.rows:
        row, where = dict(zip(headings, cells, strict=False)), Phrase("{}row {}", "", number)
        key = row["key"].removeprefix(tables.KEY_PREFIX)
        with reader.row(where):
            if not key and not row.get("number", "").isdecimal() and sum(map(bool, cells)) < 3:
                reading.remark("Skipped {}: it is no record", where)
            elif not key or not row["check"]:
                raise fault("it has no key or no check. List new cloths in an inventory")
            elif row.pop("", "") or len(cells) > len(headings):
                raise fault('"{}" is in a column with no heading', cells[-1][:40])
            elif seen.setdefault(key, number) != number:
                raise fault("it has the same key as row {}", seen[key])
            elif not (record := by_key.get(key)):
                reading.remark("Skipped {}: this home has no such record, or has erased it", where)
            else:
                edited = _edited(record, row, reading)
                changes = _changes(record, row, edited, reader)
                refused = _refusals(record, edited, where, reader)
                changes |= {name: False for name in refused if getattr(record, name)}
                if changes := _permitted(record, changes, reading):
                    yield Correction(record.id, changes)


def _edited(record: Record, row: dict[str, str], reading: Reading) -> dict[str, str]:
    """It first puts the row back as it was written, where a spreadsheet has only retyped it."""
    exported = tables.checked_marks(row["check"])
    for name in row.keys() & {"shown", "web"}:
        if (said := words.permits(row[name])) is None:
            raise words.no_mark(row[name], name)
        row[name] = "yes" if said else "no"
    for axis in filter(row.get, ("latitude", "longitude")):
        row[axis] = _coordinate(row[axis], axis, exported)
    for name in (FIELD_PREFIX + name for name in record.fields):  # in another letter case
        typed = [] if name in row else [each for each in row if slug(each) == slug(name)]
        if len(typed) == 1 and typed[0].removeprefix(FIELD_PREFIX) not in record.fields:
            row[name] = row.pop(typed[0])
    now = tables.editable_cells(record, reading.here.catalogue)
    return {
        name: cell
        for name, cell in row.items()
        if (name in now or name.startswith(FIELD_PREFIX))
        # An empty cell was cleared only if the record still has what was exported.
        and (cell_mark(name, cell or now.get(name, "")) in exported) != bool(cell)
        and cell_mark(name, cell) != cell_mark(name, now.get(name, ""))
    }


def _changes(
    record: Record, row: dict[str, str], edited: dict[str, str], reader: Reader
) -> dict[str, Any]:
    def motifs(column: str) -> tuple[str, ...]:
        found = reader.names.of_cloth(edited[column], later=False)
        if found.named and not found.sure and not reader.reading.blocking:
            raise fault('"{}" is not a motif of the catalogue', edited[column])
        return found.motifs

    changes: dict[str, Any] = {_TEXTS[name]: edited[name] for name in edited.keys() & _TEXTS}
    changes |= {name: edited[name] == "yes" for name in edited.keys() & {"shown", "web"}}
    if "status" in edited:
        if not (status := _STATES.get(words.symbol(edited["status"]))):
            raise fault('"{}" is not waiting, approved or rejected', edited["status"])
        if record.status == "draft" or record.awaited:
            raise fault("record {} has not arrived whole, so it cannot be decided", record.id)
        changes["status"] = status
    if edited.keys() & {"latitude", "longitude"}:
        point = values.coordinates(row.get("latitude", ""), row.get("longitude", ""))
        changes["place"] = point and Location(*point, "typed")
    given = [motifs(name) for name in ("motif", "motif_id") if name in edited]
    if len(set(filter(None, given))) > 1:
        raise fault("motif and motif_id were changed to different motifs")
    if given or "other_motifs" in edited:
        others = motifs("other_motifs") if "other_motifs" in edited else record.other_motifs
        changes["motifs"] = tuple(dict.fromkeys((*max(given, default=record.motifs[:1]), *others)))
    further = {
        n.removeprefix(FIELD_PREFIX): c for n, c in edited.items() if n.startswith(FIELD_PREFIX)
    }
    if further:
        changes["fields"] = {name: cell for name, cell in (record.fields | further).items() if cell}
    if "photos" in edited:
        reader.remark("Record {}: its photos cannot be changed in records.csv", record.id)
    return changes


def _refusals(record: Record, edited: dict[str, str], where: str, reader: Reader) -> set[str]:
    """A no counts wherever it is typed: in a note, or under an inventory's own `Tampil`."""
    refused: set[str] = set()
    doubts: list[words.Doubt] = []
    for name in sorted(edited.keys() - {"shown", "web"}):
        cell, heading = edited[name], name.removeprefix(FIELD_PREFIX)
        field = field_of(heading) if heading != name else name
        permits = words.permits(cell, hiding=field == "hidden")
        if field in PERMISSIONS or (
            cell and words.is_about_permission(heading) and permits is False
        ):
            refused |= set() if permits else {"web"} if field == "web" else {"shown", "web"}
        elif words.has_words(cell):
            whole = field in FREE or words.forbids_showing(cell)
            texts = [cell] if whole else reader.words.standing_out([cell]).values()
            doubts += ((words.about(f"notes in {heading}", heading), text) for text in texts)
    seen = record.shown and bool(record.photos) and "shown" not in refused
    return refused if reader.words.allow(where, doubts, asking=seen) else {"shown", "web"}


def _permitted(record: Record, changes: dict[str, Any], reading: Reading) -> dict[str, Any]:
    for name in filter(changes.get, ("shown", "web", "credit", "licence")):
        if record.contributor:
            del changes[name]
            reading.remark("Record {}: only its contributor can set {}", record.id, name)
        elif name == "web" and not reading.options.may_publish:
            del changes[name]
            reading.remark("Record {}: only the operator can set web", record.id)
    return dict(sorted(changes.items()))


def _coordinate(cell: str, axis: str, exported: set[str]) -> str:
    """A spreadsheet set to Indonesian takes the point for a thousands mark: 1.255 becomes 1255."""
    if re.fullmatch(r"-?(\d{1,20}|\d{1,3}(\.\d{3}){1,6})", cell):
        for places in range(1, 20):
            meant = str(int(cell.replace(".", "")) / 10**places)
            if cell_mark(axis, meant) in exported and float(f"{float(meant):.5f}"):
                return meant
    return str(values.degrees(cell, axis))
