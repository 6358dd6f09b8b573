"""Every write to a record. Each call joins the caller's transaction, and can be repeated.

    draft ── submit ──► waiting ── a curator ──► approved or rejected
                           ▲                              │
                           └─────────── reopen ───────────┘

A record's version rises with each change to what a curator decides on, so that a button made
for an earlier version does nothing.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from data.database import AMONG, Database
from data.photos import holdings, refusals
from data.photos.refusals import OPERATOR, SOURCE, By, Kind
from data.records.labels import redact
from data.records.record import HAS_PHOTO, SHOWN, TEXTS, WEB, Location, Record, RecordPhoto, Voice

# What a contributor hears of a decision, besides the status.
OUTCOME = (
    "CASE status WHEN 'approved' THEN json_array(motif, other_motifs, reason)"
    " WHEN 'rejected' THEN reason ELSE '' END"
)

_CHOICES = ("credit", "licence")
_VERSIONED = {"status", "motifs", "motif_name", "reason"}
_REFUSALS: dict[str, Kind] = {"shown": "hide", "web": "no-web"}


def new_key() -> str:
    return secrets.token_hex(8)


async def add_record(
    db: Database, record: Record, *, site: str | None = None, by: By = SOURCE
) -> int:
    """Add a record whose pictures are stored, and return its number: its own, if that is free.

    Its voice notes are left to `add_voice`. What an import does not show is refused `by` it.
    """
    async with db.transaction():
        used = record.id <= 0 or await db.row("SELECT 1 FROM records WHERE id = ?", record.id)
        names = ("status", "motifs", "place", "fields", "shown", "web", *TEXTS)
        columns = {
            "id": None if used else record.id,
            "key": record.key,
            "contributor": record.contributor,
            "created": int(record.created.timestamp()),
            "told": record.status,
            **_columns({name: _plain(name, getattr(record, name)) for name in names}),
        }
        number = await db.insert("records", columns)
        await db.execute(f"UPDATE records SET told_outcome = {OUTCOME} WHERE id = ?", number)
        if not (record.shown or record.contributor):
            await refusals.refuse(db, "hide", [record.key], by)
        await add_photos(db, number, record.photos, site=site, by=by)
    return number


async def state(db: Database, number: int) -> dict[str, Any]:
    """All that `change` takes, as plain JSON values. Empty if there is no such record."""
    row = await db.row(f"SELECT {SHOWN}, {WEB}, * FROM records r WHERE id = ?", number)
    if row is None:
        return {}
    return {name: row[name] for name in ("status", *TEXTS)} | {
        "motifs": [motif for motif in (row["motif"], *json.loads(row["other_motifs"])) if motif],
        "place": row["place_source"] and [row["latitude"], row["longitude"], row["place_source"]],
        "fields": json.loads(row["fields"]),
        "shown": bool(row[0]),
        "web": bool(row[1]),
    }


async def change(db: Database, number: int, *, by: By = OPERATOR, **values: Any) -> bool:
    """Set some of the values of `state`, and return whether any differed.

    A no to `shown` or `web` is a refusal `by` a curator or the operator, which their yes lifts.
    Nothing here adds to what a contributor has allowed.
    """
    async with db.transaction():
        if not (old := await state(db, number)):
            return False
        [(key, person)] = await db.rows("SELECT key, contributor FROM records WHERE id = ?", number)
        turned = False
        for name, kind in _REFUSALS.items():
            if values.get(name):
                turned |= await refusals.lift(db, [kind], [key], by)
            elif name in values:
                turned |= await refusals.refuse(db, kind, [key], by)
                await refusals.spread(db, "r.id = ?", number)
        new = {name: _plain(name, value) for name, value in values.items()}
        if person:
            new = {n: v for n, v in new.items() if n not in _REFUSALS and not (n in _CHOICES and v)}
        if not (new := {name: value for name, value in new.items() if value != old[name]}):
            return turned
        columns = _columns(new)
        await db.execute(
            f"UPDATE records SET {' = ?, '.join(columns)} = ?, version = version + ? WHERE id = ?",
            *columns.values(),
            bool(_VERSIONED & new.keys()),
            number,
        )
        if person:
            await _clear_captions(db, number, person, old, old | new)
    return True


async def add_photos(
    db: Database,
    number: int,
    photos: Sequence[RecordPhoto],
    *,
    site: str | None = None,
    by: By = SOURCE,
) -> None:
    """Stored pictures, perhaps borrowed from a `site`. Those that it has are left as they are."""
    async with db.transaction():
        for photo in photos:
            sql = "SELECT 1 FROM holdings WHERE record = ? AND digest = ?"
            if not await db.row(sql, number, photo.digest):
                given = {name: getattr(photo, name) for name in ("digest", "file_name", "chart")}
                given |= {"record": number, "site": site, "taken": photo.taken and str(photo.taken)}
                await holdings.add(db, photo.motif, photo.removed, **given)
                await db.execute("UPDATE records SET version = version + 1 WHERE id = ?", number)
            if photo.hidden:
                kind: Kind = "private" if photo.private else "hide"
                await refusals.refuse(db, kind, [photo.digest], by)
        await refusals.spread(db, "r.id = ?", number)


async def add_voice(db: Database, number: int, voice: Voice, content: bytes) -> None:
    await db.execute(
        "INSERT INTO record_voices (record, digest, seconds, mime, size, content)"
        " SELECT ?1, ?2, ?3, ?4, length(?5), ?5"
        " WHERE NOT EXISTS (SELECT 1 FROM record_voices WHERE record = ?1 AND digest = ?2)",
        number,
        *astuple(voice),
        content,
    )


async def submit(db: Database, *numbers: int) -> None:
    """Hand drafts to the curators. One that has no photo stays a draft."""
    which = json.dumps(numbers)
    async with db.transaction():
        await db.execute(
            "UPDATE records AS r SET status = 'waiting'"
            f" WHERE id {AMONG} AND status = 'draft' AND {HAS_PHOTO}",
            which,
        )
        # It is too late now to confirm the place in a photo's EXIF.
        sql = f"UPDATE holdings SET file_id = NULL WHERE digest NOT NULL AND record {AMONG}"
        await db.execute(sql, which)


async def reopen(db: Database, number: int) -> None:
    """What curators saw is no longer what the record says, so it leaves the catalogue."""
    async with db.transaction():
        await db.execute("UPDATE records SET version = version + 1 WHERE id = ?", number)
        await db.execute(
            "UPDATE records SET status = 'waiting', reason = '', told = 'waiting',"
            " told_outcome = '', announced = 0 WHERE id = ? AND status IN ('approved', 'rejected')",
            number,
        )


async def delete_records(db: Database, *numbers: int) -> None:
    """An import can bring them back. `removal` deletes for good."""
    await db.execute(f"DELETE FROM records WHERE id {AMONG}", json.dumps(numbers))


async def withhold(db: Database, number: int, withheld: bool) -> None:
    """Its contributor keeps one record for the curators whatever her consent, or lifts that."""
    async with db.transaction():
        for key, person in await db.rows(
            "SELECT key, contributor FROM records WHERE id = ?", number
        ):
            by = By("contributor", person)
            if withheld:
                await refusals.refuse(db, "hide", [key], by)
                await refusals.spread(db, "r.id = ?", number)
                # Undoing the import that brought her record must not take it from her now.
                await db.execute("DELETE FROM change_cells WHERE record = ? AND field = ''", number)
            else:
                await refusals.lift(db, ["hide"], [key], by)
                await refusals.lift_orphans(db, number, person)
                await follow_consent(db, "r.id = ?", number)


async def follow_consent(db: Database, condition: str, value: int) -> None:
    """Make some records, and the refusals of their photos, agree with their contributor's answers.

    A curator reads a credit before it is printed. An approved record waits without one, and a
    waiting record gets a new version, so that it cannot be approved as it was seen.
    """
    credit = "iif(status = 'approved' AND r.credit != c.credit, '', c.credit)"
    answers = f"(c.consent IS 'shown', c.web, {credit}, c.licence)"
    await db.execute(
        f"UPDATE records AS r SET (shown, web, credit, licence) = {answers},"
        f" version = version + ({credit} NOT IN ('', r.credit))"
        f" FROM contributors c WHERE c.id = r.contributor AND {condition}"
        f" AND (r.shown, r.web, r.credit, r.licence) != {answers}",
        value,
    )
    await refusals.spread(db, condition, value)


async def _clear_captions(
    db: Database, number: int, person: int, old: dict[str, Any], new: dict[str, Any]
) -> None:
    """Words that have left a record leave the captions that they came in."""

    def words(state: dict[str, Any]) -> list[str]:
        listed = (each for name in ("weaver", "place_name") for each in state[name].split(", "))
        return [*listed, *state["note"].splitlines(), *state["fields"].values()]

    kept = "\n".join(words(new))
    if gone := [each for each in words(old) if each not in kept]:
        for table, column, key in (("holdings", "record", number), ("searches", "owner", person)):
            sql = f"SELECT id, caption FROM {table} WHERE {column} = ? AND caption != ''"
            for row, caption in await db.rows(sql, key):
                sql = f"UPDATE {table} SET caption = ? WHERE id = ?"
                await db.execute(sql, redact(caption, gone), row)


def _plain(name: str, value: Any) -> Any:
    if name == "motifs":
        return list(dict.fromkeys(value))
    if name == "place" and value:
        return list(astuple(value) if isinstance(value, Location) else value)
    return value


def _columns(values: dict[str, Any]) -> dict[str, Any]:
    columns = dict(values)
    if "motifs" in columns:
        main, *others = columns.pop("motifs") or [None]
        columns |= {"motif": main, "other_motifs": json.dumps(others)}
    if "place" in columns:
        place = columns.pop("place") or [None] * 3
        columns |= zip(("latitude", "longitude", "place_source"), place, strict=True)
    if "fields" in columns:
        columns["fields"] = json.dumps(columns["fields"], ensure_ascii=False)
    return columns
