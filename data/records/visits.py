"""A visit: the drafts that a person is sending, and what holds for the cloths still to come.

Its times are those at which messages were sent, since a visit may reach the bot hours later.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from data.database import Database
from data.records import corrections, states
from data.records.labels import read_details
from data.records.record import Location, Record, select_records

IDLE_SECONDS = 3 * 3600  # Then the drafts go to the curators as they are.
SAME_CLOTH_SECONDS = 600  # After a longer pause, a loose photo is of another cloth.
MAX_PHOTOS = 10  # In one record: an album, which a curator sees whole.

_DRAFTS = (
    "contributor = ?1 AND status = 'draft'"
    " AND r.id > (SELECT since FROM visits WHERE contributor = ?1)"
)


@dataclass(frozen=True)
class Visit:
    contributor: int
    touched: int
    since: int  # Its drafts have higher numbers.
    record: int | None  # the cloth that a loose photo or text belongs to
    words: str  # wait for the next cloth
    latitude: float | None  # This place and the next two go to each cloth that follows.
    longitude: float
    weaver: str
    place_name: str
    corrects: bool  # `place` is for the cloths before it, unless another follows
    names_first: bool  # This person types a cloth's name, and then sends its photos.
    details_first: bool  # The same, for its weaver or place.

    @property
    def place(self) -> Location | None:
        return None if self.latitude is None else Location(self.latitude, self.longitude, "shared")


async def find_visit(db: Database, person: int) -> Visit | None:
    row = await db.row("SELECT * FROM visits WHERE contributor = ?", person)
    return Visit(**row) if row else None


async def drafts(db: Database, person: int) -> list[Record]:
    """Those of the open visit. A draft left over from an earlier one is not among them."""
    return await select_records(db, _DRAFTS, person)


async def begin_cloth(
    db: Database, person: int, sent: float | None = None, first: int | None = None
) -> None:
    """Open a visit if there is none. The next photo starts a record. Consent comes first.

    The visit takes in her earlier drafts from the number `first` on.
    """
    await db.execute(
        "INSERT INTO visits (contributor, touched, since)"
        " VALUES (?, ?, coalesce(?3 - 1, (SELECT max(id) FROM records), 0)) ON CONFLICT DO UPDATE"
        " SET touched = excluded.touched, record = NULL,"
        " since = min(since, coalesce(?3 - 1, since))",
        *(person, int(sent or time.time()), first),
    )


async def update(db: Database, person: int, **columns: object) -> None:
    sql = f"UPDATE visits SET {' = ?, '.join(columns)} = ? WHERE contributor = ?"
    await db.execute(sql, *columns.values(), person)


async def share_detail(
    db: Database, person: int, detail: str, text: str, *, replacing: bool = False
) -> None:
    """A weaver or a place's name, for each draft that has none and each cloth that follows.

    With `replacing` it also corrects the drafts that had the visit's earlier one.
    """
    values: dict[str, Any] = {detail: text}
    async with db.transaction():
        if visit := await find_visit(db, person):
            overwritten = ("", getattr(visit, detail) if replacing else "")
            for draft in await drafts(db, person):
                if getattr(draft, detail) in overwritten:
                    await states.change(db, draft.id, **values)
            await update(db, person, **values)


async def share_location(db: Database, person: int, place: Location) -> None:
    """A location is for the cloths before it, unless it comes before a cloth's first photo.

    One that comes first is for all that follow. The next may then be for the next cloth or be a
    correction, and only what follows it can tell.
    """
    async with db.transaction():
        if (visit := await find_visit(db, person)) is None:
            return
        sent = await drafts(db, person)
        placing = [draft for draft in sent if draft.place is None]
        between_cloths = visit.record is None or bool(visit.words)
        if visit.place or between_cloths:
            spot = {"latitude": place.latitude, "longitude": place.longitude}
            await update(db, person, **spot, corrects=not between_cloths)
        elif not placing:
            placing = _latest_place(sent)
        for draft in placing:
            await states.change(db, draft.id, place=place)


async def place_latest(db: Database, person: int, place: Location, sent: float) -> list[Record]:
    """A location just after the Send button is for what was sent. Return the records it placed."""
    lately = await select_records(
        db, "contributor = ? AND created > ?", person, sent - SAME_CLOTH_SECONDS
    )
    records = [record for record in lately if record.place in (None, place)]
    for record in records:
        await states.change(db, record.id, place=place)
    return records


async def settle(db: Database, person: int, *, place: bool = True) -> None:
    """The words, and the `place`, that were waiting for another cloth go to the one before."""
    async with db.transaction():
        visit, sent = await find_visit(db, person), await drafts(db, person)
        if not (visit and sent):
            return
        if place and visit.corrects:
            for draft in _latest_place(sent):
                await states.change(db, draft.id, place=visit.place)
        with suppress(corrections.RecordFull):
            label = read_details(visit.words)
            await corrections.apply_label(db, visit.record or sent[-1].id, label)
        await update(db, person, words="", corrects=False)


async def stop(db: Database, person: int) -> list[Record]:
    """End the visit, and return its drafts. They stay drafts."""
    async with db.transaction():
        await settle(db, person)
        left = await drafts(db, person)
        await db.execute("DELETE FROM visits WHERE contributor = ?", person)
    return left


async def finish_visit(db: Database, person: int) -> list[Record]:
    """Hand the drafts to the curators. Return those that have no photo, and so stay drafts."""
    async with db.transaction():
        left = await stop(db, person)
        await states.submit(db, *(draft.id for draft in left))
    return [draft for draft in left if not draft.size]


async def finish_idle(db: Database, now: float, person: int | None = None) -> bool:
    """End one person's visit if it was idle at that time, and return whether it was.

    With no person, all the idle ones end but for those whose messages are still in the inbox.
    """
    sql = (
        "SELECT contributor FROM visits WHERE touched <= ? AND coalesce(contributor = ?,"
        " contributor NOT IN (SELECT chat FROM inbox WHERE aside = 0))"
    )
    if not await db.row(sql, now - IDLE_SECONDS, person):
        return False
    async with db.transaction():
        for (idle,) in await db.rows(sql, now - IDLE_SECONDS, person):
            await finish_visit(db, idle)
    return True


def _latest_place(sent: list[Record]) -> list[Record]:
    return [draft for draft in sent if draft.place == sent[-1].place]
