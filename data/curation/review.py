"""What curators decide about records: approving, relabelling, rejecting and correcting them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from data.catalogue.changes import Outcome, Refused
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_motif
from data.curation.editor import Editor
from data.database import Database
from data.photos import refusals
from data.records import states
from data.records.record import READY, Record, count_records, find_record, select_records

MAX_LENGTHS = {"weaver": 200, "place_name": 200, "region": 60, "reason": 500, "note": 4096}
# Every file has arrived, and a contributor's record has a picture among them.
_WHOLE = READY.replace("r.status = 'waiting'", "r.status != 'draft'")


async def waiting_count(db: Database) -> int:
    return await count_records(db, READY)


async def approve(
    editor: Editor, record: Record, motif: Motif | None, reason: str = "", *, new: bool = False
) -> Outcome:
    """With `motif`, which may be `new` to the catalogue, as the record's main one.

    Nothing happens if the record has changed since it was read, or lacks its photos.
    """
    same = motif is None or record.motif in (None, motif.id)
    kind = "relabel" if not same else "approve" if motif else "approve-plain"
    async with editor.changing(kind, motif, record=record.id) as done:
        if await _as_seen(editor.db, record.id, record.version, _WHOLE):
            if motif and new:
                await save_motif(editor.db, motif)
            main = [(await editor.current(motif)).id] if motif else record.motifs
            known = (await editor.motifs()).motifs
            motifs = [each for each in (*main, *record.other_motifs) if each in known]
            await states.change(
                editor.db, record.id, status="approved", motifs=motifs, reason=reason
            )
    return done


async def approve_all(editor: Editor, seen: Sequence[tuple[int, int]]) -> Outcome:
    """Approve records as they stand, by number and version.

    One that has changed, or that names a motif which is gone, is left out.
    """
    db = editor.db
    async with db.transaction():
        known, versions = (await editor.motifs()).motifs.keys(), dict(seen)
        among = f"{READY} AND r.id IN (SELECT value FROM json_each(?))"
        numbers = [
            record.id
            for record in await select_records(db, among, json.dumps(list(versions)))
            if record.version == versions[record.id] and known >= set(record.motifs)
        ]
        async with editor.changing("approve-many", detail=str(len(numbers))) as done:
            for number in numbers:
                await states.change(db, number, status="approved", reason="")
    return done


async def reject(
    editor: Editor, record: Record, reason: str = "", *, private: bool = False
) -> Outcome:
    """`private` photos stay hidden even if the record is sent again and approved."""
    async with editor.changing("reject", record=record.id) as done:
        if await _as_seen(editor.db, record.id, record.version, "status != 'draft'"):
            await states.change(editor.db, record.id, status="rejected", reason=reason)
            if private:
                await refusals.refuse(editor.db, "private", record.digests, editor.by)
    return done


async def correct(
    editor: Editor, number: int, *, fields: Mapping[str, str] | None = None, **values: Any
) -> Outcome:
    """Set some values of `states.change`. `fields` are merged in; an empty one is taken out."""
    for name, most in MAX_LENGTHS.items():
        if len(values.get(name, "")) > most:
            raise Refused("too-long", most)
    async with editor.changing("correct", record=number) as done:
        record = await find_record(editor.db, number)
        if record is None or record.status == "draft":
            raise Refused("record-gone")
        if fields:
            names = {name.casefold(): name for name in record.fields}
            given = {names.get(name.casefold(), name): text for name, text in fields.items()}
            merged = record.fields | given
            values["fields"] = {k: text for k, text in merged.items() if text or k not in given}
        if "motifs" in values:
            known = (await editor.motifs()).motifs
            if gone := [motif for motif in values["motifs"] if motif not in known]:
                raise Refused("motif-gone", gone[0])
        await states.change(editor.db, number, by=editor.by, **values)
    return done


async def _as_seen(db: Database, number: int, version: int, condition: str) -> bool:
    return bool(await count_records(db, f"id = ? AND version = ? AND {condition}", number, version))
