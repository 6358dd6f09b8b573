"""What curators decide about records and motifs. Every decision is logged and can be undone."""

import json
import sqlite3
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from rapidfuzz import fuzz

from data.catalogue.motif import Language, Motif
from data.catalogue.snapshot import remove_motif, save_motif, stored_fields
from data.database import Database
from data.records.record import Record, relist

Kind = Literal["approve", "relabel", "reject", "add", "meaning", "impressions", "confirm"]
Undoing = Literal["undone", "gone", "overtaken", "in-use"]

READY = (
    "status = 'waiting'"
    " AND NOT EXISTS (SELECT 1 FROM record_photos WHERE record = r.id AND digest IS NULL)"
)
REWORDED = 80  # Percent likeness to the old meaning, below which its sources no longer back it.


@dataclass(frozen=True)
class Decision:
    id: int
    curator: int
    made: datetime
    kind: Kind
    record: int | None
    motif: str | None
    undone: bool


async def waiting_count(db: Database) -> int:
    return int(await db.value(f"SELECT count(*) FROM records r WHERE {READY}"))


async def next_waiting(db: Database, after: int = 0) -> int | None:
    """The oldest after a number, or else the oldest of all. Its photos have all arrived."""
    sql = f"SELECT id FROM records r WHERE {READY} ORDER BY id <= ?, id LIMIT 1"
    number: int | None = await db.value(sql, after)
    return number


async def decide(
    db: Database, curator: int, record: Record, motif: Motif | None, *, new: bool = False
) -> Decision | None:
    """Approve a record as `motif`, which may be `new` to the catalogue, or reject it with None.

    Returns None, and does nothing, if the record has changed since it was read.
    """
    async with db.transaction():
        sql = "SELECT 1 FROM records WHERE id = ? AND version = ? AND status != 'draft'"
        if record.awaited or not await db.row(sql, record.id, record.version):
            return None
        before = await _state(db, record.id)
        kind: Kind = "reject"
        after = before | {"status": "rejected"}
        if motif:
            new = new and await stored_fields(db, motif.id) is None
            kind = "approve" if new or motif.id == record.motif else "relabel"
            after |= {"status": "approved", "motif": motif.id}
            await save_motif(db, motif)
        await _set_state(db, record.id, after)
        await db.execute("UPDATE records SET told = 'waiting' WHERE id = ?", record.id)
        after |= {"version": record.version + 1, "new": new}
        return await _log(db, curator, kind, record.id, motif.id if motif else None, before, after)


async def decision_on(db: Database, curator: int, number: int, version: int) -> Decision | None:
    """What a curator made of that version of a record, for a tap that comes again."""
    row = await db.row(
        "SELECT * FROM decisions WHERE record = ? AND curator = ? AND NOT undone"
        " AND json_extract(after, '$.version') = ?",
        number,
        curator,
        version + 1,
    )
    return _decision(row) if row else None


async def add_motif(db: Database, curator: int, motif: Motif) -> Decision | None:
    """For a name that the catalogue does not know."""
    async with db.transaction():
        if await stored_fields(db, motif.id) is not None:
            return None
        await save_motif(db, motif)
        return await _log(db, curator, "add", None, motif.id, {}, {})


async def correct_meaning(
    db: Database, curator: int, motif: Motif, language: Language, text: str
) -> Decision | None:
    """The other language is emptied, since it would still say the old thing."""
    old = motif.meaning_en if language == "en" else motif.meaning_id
    if text == old:
        return None
    changes: dict[str, Any] = {"meaning_id": "", "meaning_en": "", f"meaning_{language}": text}
    if fuzz.ratio(old, text) < REWORDED:
        changes["sources"] = []
    return await _edit(db, curator, "meaning", motif, changes)


async def translate_meaning(
    db: Database, curator: int, motif: Motif, language: Language, text: str
) -> Decision | None:
    """Both languages are stored, so that an upgrade of the starter cannot part them."""
    changes = {"meaning_id": motif.meaning_id, "meaning_en": motif.meaning_en}
    return await _edit(db, curator, "meaning", motif, changes | {f"meaning_{language}": text})


async def correct_impressions(
    db: Database, curator: int, motif: Motif, impressions: list[str]
) -> Decision | None:
    return await _edit(db, curator, "impressions", motif, {"impressions": impressions})


async def confirm_motif(db: Database, curator: int, motif: Motif) -> Decision | None:
    """What was confirmed is stored, so that a later starter's text never passes as checked."""
    changes = {
        "meaning_id": motif.meaning_id,
        "meaning_en": motif.meaning_en,
        "impressions": list(motif.impressions),
        "confirmed": True,
    }
    return await _edit(db, curator, "confirm", motif, changes)


async def decisions(db: Database, count: int, skip: int = 0) -> list[Decision]:
    """Newest first."""
    sql = "SELECT * FROM decisions ORDER BY id DESC LIMIT ? OFFSET ?"
    return [_decision(row) for row in await db.rows(sql, count, skip)]


async def find_decision(db: Database, number: int) -> Decision | None:
    row = await db.row("SELECT * FROM decisions WHERE id = ?", number)
    return _decision(row) if row else None


async def undo(db: Database, number: int) -> Undoing:
    """Put things back as they were, unless something later has built on the decision."""
    async with db.transaction():
        row = await db.row("SELECT * FROM decisions WHERE id = ?", number)
        if row is None:
            return "gone"
        if row["undone"]:
            return "undone"
        before, after = json.loads(row["before"]), json.loads(row["after"])
        if row["record"]:
            outcome = await _undo_on_record(db, row, before, after)
        elif row["kind"] == "add":
            outcome = await _withdraw_motif(db, row["motif"])
        else:
            outcome = await _undo_on_motif(db, row, before, after)
        if outcome == "undone":
            await db.execute("UPDATE decisions SET undone = 1 WHERE id = ?", number)
        return outcome


async def _undo_on_record(
    db: Database, row: sqlite3.Row, before: dict[str, Any], after: dict[str, Any]
) -> Undoing:
    now = await _state(db, row["record"])
    if any(now[key] != after[key] for key in now) or await _followed(db, row, "record"):
        return "overtaken"
    if before["status"] == "approved" and await stored_fields(db, before["motif"]) is None:
        before["status"] = "waiting"  # Its motif has been withdrawn since.
    await _set_state(db, row["record"], before)
    if after["new"]:
        await _withdraw_motif(db, row["motif"])
    return "undone"


async def _undo_on_motif(
    db: Database, row: sqlite3.Row, before: dict[str, Any], after: dict[str, Any]
) -> Undoing:
    if await _stored(db, row["motif"], after) != after or await _followed(db, row, "motif"):
        return "overtaken"
    await save_motif(db, Motif(row["motif"], row["motif"]), **before)
    return "undone"


async def _followed(db: Database, row: sqlite3.Row, subject: Literal["record", "motif"]) -> bool:
    sql = f"SELECT 1 FROM decisions WHERE id > ? AND NOT undone AND record IS ? AND {subject} = ?"
    return bool(await db.row(sql, row["id"], row["record"], row[subject]))


async def _withdraw_motif(db: Database, motif: str) -> Undoing:
    stored = await stored_fields(db, motif) or {"name": ""}
    used = await db.row(
        "SELECT 1 FROM pictures WHERE motif = ?1"
        " UNION ALL SELECT 1 FROM records WHERE motif = ?1 AND status = 'approved'",
        motif,
    )
    if used or stored.keys() != {"name"}:
        return "in-use"
    sql = "UPDATE records SET motif = NULL, motif_name = ?, version = version + 1 WHERE motif = ?"
    await db.execute(sql, stored["name"], motif)
    await remove_motif(db, motif)
    return "undone"


async def _edit(
    db: Database, curator: int, kind: Kind, motif: Motif, changes: dict[str, Any]
) -> Decision | None:
    async with db.transaction():
        before = await _stored(db, motif.id, changes)
        if before == changes:
            return None
        await save_motif(db, motif, **changes)
        return await _log(db, curator, kind, None, motif.id, before, changes)


async def _stored(db: Database, motif: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The home's own values of `fields` as JSON gives them back; None for the starter's."""
    stored = await stored_fields(db, motif) or {}
    values = {field: stored.get(field) for field in fields}
    return {field: list(v) if isinstance(v, tuple) else v for field, v in values.items()}


async def _state(db: Database, number: int) -> dict[str, Any]:
    (row,) = await db.rows("SELECT status, motif FROM records WHERE id = ?", number)
    return dict(row)


async def _set_state(db: Database, number: int, state: dict[str, Any]) -> None:
    await db.execute(
        "UPDATE records SET status = ?, motif = ?, version = version + 1 WHERE id = ?",
        state["status"],
        state["motif"],
        number,
    )
    await relist(db, number)


async def _log(
    db: Database,
    curator: int,
    kind: Kind,
    record: int | None,
    motif: str | None,
    before: dict[str, Any],
    after: dict[str, Any],
) -> Decision:
    (row,) = await db.rows(
        "INSERT INTO decisions (curator, made, kind, record, motif, before, after)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *",
        curator,
        int(time.time()),
        kind,
        record,
        motif,
        json.dumps(before),
        json.dumps(after),
    )
    return _decision(row)


def _decision(row: sqlite3.Row) -> Decision:
    made = datetime.fromtimestamp(row["made"], UTC)
    same = {name: row[name] for name in ("id", "curator", "kind", "record", "motif")}
    return Decision(**same, made=made, undone=bool(row["undone"]))
