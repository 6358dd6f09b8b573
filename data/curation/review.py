"""The records that a curator has asked to see, and approving, rejecting and correcting them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from data.catalogue import parts
from data.catalogue.changes import Outcome, Refused
from data.catalogue.motif import Motif, slug
from data.curation.editor import Editor
from data.database import AMONG, Database
from data.photos import refusals
from data.records import states
from data.records.corrections import with_fields
from data.records.labels import own_names
from data.records.record import HAS_MOTIF, READY, Record, count_records, find_record, select_records

Facet = Literal["contributor", "motif", "place"]

IMPORTED = 0  # As a contributor: records that have none.
MAX_LENGTHS = {"weaver": 200, "place_name": 200, "region": 60, "reason": 500, "note": 4096}
STATES = {
    "waiting": READY,
    "doubted": f"{READY} AND (r.id IN (SELECT record FROM doubted_parts) OR (r.id, r.version) IN"
    " (SELECT record, version FROM engine_checks WHERE doubt NOT NULL))",
    "approved": "r.status = 'approved'",
    "rejected": "r.status = 'rejected'",
}
FACETS: dict[Facet, str] = {
    "contributor": f"coalesce(r.contributor, {IMPORTED})",
    "motif": "r.motif",
    "place": "nullif(iif(r.region = '', r.place_name, r.region), '')",
}
# Every file has arrived, and a contributor's record has a picture among them.
_WHOLE = READY.replace("r.status = 'waiting'", "r.status != 'draft'")


@dataclass(frozen=True)
class Filters:
    state: str = "waiting"
    contributor: int | None = None
    motif: str | None = None
    place: str | None = None  # a part of the place's name or of the region

    async def count(self, db: Database) -> int:
        return await count_records(db, *self._condition())

    async def page(self, db: Database, start: int, length: int) -> list[Record]:
        return await select_records(db, *self._condition(), limit=length, offset=start)

    async def following(self, db: Database, after: int) -> Record | None:
        """The next record after a number. Past the last, it starts again."""
        condition, *values = self._condition()
        found = await select_records(db, f"r.id > ? AND {condition}", after, *values, limit=1)
        return next(iter(found or await self.page(db, 0, 1)), None)

    async def commonest(self, db: Database, facet: Facet, most: int) -> list[Any]:
        """The values of a facet that most of these records have."""
        condition, *values = self._condition()
        rows = await db.rows(
            f"SELECT {FACETS[facet]} AS chosen FROM records r WHERE {condition}"
            " AND chosen NOT NULL GROUP BY chosen ORDER BY count(*) DESC, 1 LIMIT ?",
            *(*values, most),
        )
        return [value for (value,) in rows]

    def _condition(self) -> tuple[Any, ...]:
        """SQL for `select_records`, and its values."""
        tests = {
            f"{FACETS['contributor']} = ?": self.contributor,
            HAS_MOTIF: self.motif,
            "instr(lower(r.place_name || char(10) || r.region), lower(?))": self.place,
        }
        given = {sql: value for sql, value in tests.items() if value is not None}
        return " AND ".join([STATES[self.state], *given]), *given.values()


async def waiting_count(db: Database) -> int:
    return await count_records(db, READY)


async def announce(db: Database, table: str, waiting: str) -> bool:
    """Whether to tell the curators of the `waiting` rows. They hear once, until none is left."""
    told = [each for (each,) in await db.rows(f"SELECT announced FROM {table} WHERE {waiting}")]
    if not all(told):
        await db.execute(f"UPDATE {table} SET announced = 1 WHERE {waiting}")
    return bool(told) and not any(told)


async def contributors(db: Database, words: str = "") -> dict[int, str]:
    """The names of those with a record, and with a word of their name that begins so."""
    rows = await db.rows(
        "SELECT id, name FROM contributors c WHERE instr(' ' || lower(name), ' ' || lower(?))"
        " AND EXISTS (SELECT 1 FROM records WHERE contributor = c.id AND status != 'draft')"
        " ORDER BY name",
        words,
    )
    return dict(map(tuple, rows))


async def approve(
    editor: Editor, record: Record, motif: Motif | None, reason: str = "", *, new: bool = False
) -> Outcome:
    """With `motif`, which may be `new` to the catalogue, as the record's main one.

    Nothing happens if the record has changed since it was read, or lacks its photos.
    """
    same = motif is None or record.motif in (None, motif.id)
    kind = "relabel" if not same else "approve" if motif else "approve-plain"
    async with editor.changing(kind, motif, record=record.id) as done:
        if await _as_seen(editor.db, record, _WHOLE):
            main = [(await editor.current(motif, new=new)).id] if motif else record.motifs
            known = (await editor.motifs()).motifs
            motifs = [each for each in (*main, *record.other_motifs) if each in known]
            await _rename_parts(editor.db, record, motifs)
            await states.change(
                editor.db, record.id, status="approved", motifs=motifs, reason=reason
            )
    return done


async def approve_all(editor: Editor, seen: Sequence[tuple[int, int]]) -> Outcome:
    """Approve records as they stand, by number and version.

    One that has changed, or that names a motif which is gone, is left out.
    """
    db, versions = editor.db, dict(seen)
    async with db.transaction():
        known = (await editor.motifs()).motifs.keys()
        ready = await select_records(db, f"{READY} AND id {AMONG}", json.dumps([*versions]))
        same = [r.id for r in ready if r.version == versions[r.id] and known >= set(r.motifs)]
        async with editor.changing("approve-many", detail=str(len(same))) as done:
            for number in same:
                await states.change(db, number, status="approved", reason="")
    return done


async def reject(
    editor: Editor, record: Record, reason: str = "", *, private: bool = False
) -> Outcome:
    """`private` photos stay hidden even if the record is sent again and approved."""
    async with editor.changing("reject", record=record.id) as done:
        if await _as_seen(editor.db, record, "status != 'draft'"):
            await states.change(editor.db, record.id, status="rejected", reason=reason)
            if private:
                await refusals.refuse(editor.db, "private", record.digests, editor.by)
    return done


async def correct(
    editor: Editor, /, number: int, *, fields: Mapping[str, str] | None = None, **values: Any
) -> Outcome:
    """Set some values of `states.change`. `fields` are merged in; an empty one is taken out."""
    for name, most in MAX_LENGTHS.items():
        if len(values.get(name, "")) > most:
            raise Refused("too-long", most)
    async with editor.changing("correct", record=number) as done:
        record = await sent_record(editor.db, number)
        if fields:
            values["fields"] = with_fields(record.fields, fields)
        if "motifs" in values:
            if gone := set(values["motifs"]) - (await editor.motifs()).motifs.keys():
                raise Refused("motif-gone", min(gone))
            await _rename_parts(editor.db, record, values["motifs"])
        await states.change(editor.db, number, by=editor.by, **values)
    return done


async def sent_record(db: Database, number: int) -> Record:
    """A draft is still its contributor's alone."""
    record = await find_record(db, number)
    if record is None or record.status == "draft":
        raise Refused("record-gone")
    return record


async def _rename_parts(db: Database, record: Record, motifs: Sequence[str]) -> None:
    """A part must not go on teaching a name that a curator has taken from its record.

    If one name takes the place of one other, it passes to those parts. Otherwise they wait.
    """
    before = record.motifs or [slug(name) for name in own_names(record.motif_name)[:1]]
    gone, come = set(before) - set(motifs), set(motifs) - set(before)
    heir = min(come) if len(gone) == len(come) == 1 else None
    named = (part for part in await parts.of_records(db, [record.id]) if part.by == "person")
    await parts.name(db, (part.id for part in named if part.motif in gone), heir)


async def _as_seen(db: Database, record: Record, condition: str) -> bool:
    sql = f"id = ? AND version = ? AND {condition}"
    return bool(await count_records(db, sql, record.id, record.version))
