"""A visit: the drafts that a person is sending, and how photos and locations sort into them."""

import secrets
import sqlite3
import time
from dataclasses import dataclass

from data.database import Database
from data.records.consent import consent_of
from data.records.corrections import apply_label, set_place
from data.records.labels import Label
from data.records.record import Location, Record, list_records, select_records
from data.records.states import reopen

IDLE_SECONDS = 3 * 3600  # Then the drafts go to the curators as they are.
SAME_CLOTH_SECONDS = 600  # After a longer pause, a loose photo is of another cloth.
FETCH_SECONDS = 600  # The handler's time to fetch a new photo, before a chore takes over.
MAX_PHOTOS = 10  # In one record: an album, which a curator sees whole.
MAX_UNREVIEWED = 2000  # Photos of one person, so that nobody can fill the disk.
SEARCHED_SECONDS = 24 * 3600  # For which /catat offers to record photos that were searched.

_SEARCHED = (
    "SELECT *, EXISTS (SELECT 1 FROM record_photos WHERE origin = ?1 || ':' || message) AS recorded"
    " FROM searches WHERE person = ?1 AND file_id != ''"
)


@dataclass(frozen=True)
class Visit:
    drafts: list[Record]
    current: Record | None  # the cloth that a loose photo or text belongs to
    placed: bool  # a location waits for the next cloths
    words: str  # wait for the next photo


@dataclass(frozen=True)
class SentPhoto:
    """A photo that is still on Telegram's servers."""

    origin: str  # unique among the person's photos
    file_id: str
    album: str | None = None
    caption: str = ""


async def find_visit(db: Database, person: int) -> Visit | None:
    row = await db.row("SELECT * FROM visits WHERE contributor = ?", person)
    if row is None:
        return None
    drafts = await list_records(db, contributor=person, status="draft")
    current = next((draft for draft in drafts if draft.id == row["record"]), None)
    return Visit(drafts, current, row["latitude"] is not None, row["words"])


async def begin_cloth(db: Database, person: int) -> None:
    """Open a visit if there is none. The next photo starts a record. Consent comes first."""
    await db.execute(
        "INSERT INTO visits (contributor, touched) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET touched = excluded.touched, record = NULL",
        person,
        int(time.time()),
    )


async def touch_visit(db: Database, person: int) -> None:
    sql = "UPDATE visits SET touched = ? WHERE contributor = ?"
    await db.execute(sql, int(time.time()), person)


async def keep_words(db: Database, person: int, words: str) -> None:
    await db.execute(
        "UPDATE visits SET words = ltrim(words || char(10) || ?1, char(10))"
        " WHERE contributor = ?2 AND NOT instr(words, ?1)",
        words,
        person,
    )


async def pop_words(db: Database, person: int) -> str:
    if words := await db.value("SELECT words FROM visits WHERE contributor = ?", person):
        await db.execute("UPDATE visits SET words = '' WHERE contributor = ?", person)
    return words or ""


async def expects(db: Database, person: int, album: str | None) -> bool:
    """Whether a photo is for a record: during a visit, or as a straggler of a recorded album."""
    return bool(
        await db.row("SELECT 1 FROM visits WHERE contributor = ?", person)
        or (album and await _album_photos(db, person, album) and await consent_of(db, person))
    )


async def add_photo(db: Database, person: int, arrival: SentPhoto, label: Label) -> int | None:
    """Note a photo, still to be fetched, and return its record. None past MAX_UNREVIEWED.

    An album or a new caption starts a record. A loose photo joins the cloth before it.
    """
    async with db.transaction():
        origin = f"{person}:{arrival.origin}"
        number: int | None = await db.value(
            "SELECT record FROM record_photos WHERE origin = ?", origin
        )
        if number is None:
            if await _unreviewed(db, person) >= MAX_UNREVIEWED:
                return None
            number = await _joined(db, person, arrival) or await _new_record(db, person)
            await db.execute(
                "INSERT INTO record_photos (record, origin, album, caption, file_id, due)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                number,
                origin,
                arrival.album,
                arrival.caption,
                arrival.file_id,
                int(time.time()) + FETCH_SECONDS,
            )
            await apply_label(db, number, label)
            await reopen(db, number)
        await db.execute(
            "UPDATE visits SET record = ?1 WHERE contributor = ?2"
            " AND (SELECT status FROM records WHERE id = ?1) = 'draft'",
            number,
            person,
        )
        await touch_visit(db, person)
        return number


async def share_location(db: Database, person: int, place: Location) -> None:
    """It goes to every draft without a place; if all have one, it corrects the latest.

    A location can overtake photos that are slow to upload. So one that comes first is for the
    cloths that follow, and so is each later one of that visit.
    """
    async with db.transaction():
        visit = await find_visit(db, person)
        if visit is None:
            return
        drafts = [draft for draft in visit.drafts if draft.place is None]
        if visit.placed or not visit.drafts:
            sql = "UPDATE visits SET latitude = ?, longitude = ? WHERE contributor = ?"
            await db.execute(sql, place.latitude, place.longitude, person)
        elif not drafts:
            drafts = [draft for draft in visit.drafts if draft.place == visit.drafts[-1].place]
        for draft in drafts:
            await set_place(db, draft.id, place)
        await touch_visit(db, person)


async def place_latest(db: Database, person: int, place: Location) -> list[Record]:
    """A location just after the Send button is for what was sent. Return the records it placed."""
    records = await select_records(
        db,
        "contributor = ? AND created > ? AND (latitude IS NULL OR (latitude, longitude) = (?, ?))",
        person,
        int(time.time()) - SAME_CLOTH_SECONDS,
        place.latitude,
        place.longitude,
    )
    for record in records:
        await set_place(db, record.id, place)
    return records


async def searched_photo(db: Database, person: int, search: int) -> tuple[SentPhoto, bool] | None:
    """The photo of a search that this person asked for, and whether that was in a group."""
    row = await db.row(f"{_SEARCHED} AND id = ?2", person, search)
    if row is None:
        return None
    if row["chat"] == person:
        return _arrival(row), False
    return SentPhoto(f"{row['chat']}:{row['message']}", row["file_id"]), True


async def searched_run(db: Database, person: int, last: int | None = None) -> dict[int, SentPhoto]:
    """The unrecorded photos, by search, of the last day's latest run of private searches."""
    rows = await db.rows(
        f"{_SEARCHED} AND chat = ?1 AND id <= coalesce(?2, id) AND created > ?3 ORDER BY id DESC",
        person,
        last,
        time.time() - SEARCHED_SECONDS,
    )
    run = rows[:1]
    for row in rows[1:]:
        if run[-1]["created"] - row["created"] > SAME_CLOTH_SECONDS:
            break
        run.append(row)
    return {row["id"]: _arrival(row) for row in reversed(run) if not row["recorded"]}


async def finish_visit(db: Database, person: int) -> None:
    """Hand the drafts to the curators."""
    async with db.transaction():
        await db.execute(
            "UPDATE records SET status = 'waiting' WHERE contributor = ? AND status = 'draft'",
            person,
        )
        await db.execute(
            "UPDATE record_photos SET file_id = NULL WHERE file_id NOT NULL AND digest NOT NULL"
            " AND record IN (SELECT id FROM records WHERE contributor = ?)",
            person,
        )
        await db.execute("DELETE FROM visits WHERE contributor = ?", person)


async def finish_idle_visits(db: Database) -> None:
    """Not that of a person whose messages are still in the inbox."""
    sql = (
        "SELECT contributor FROM visits WHERE touched <= ?"
        " AND contributor NOT IN (SELECT chat FROM inbox WHERE aside = 0)"
    )
    async with db.transaction():
        for (person,) in await db.rows(sql, int(time.time()) - IDLE_SECONDS):
            await finish_visit(db, person)


def _arrival(search: sqlite3.Row) -> SentPhoto:
    return SentPhoto(str(search["message"]), search["file_id"], search["album"], search["caption"])


async def _joined(db: Database, person: int, arrival: SentPhoto) -> int | None:
    if arrival.album:
        earlier = await _album_photos(db, person, arrival.album)
        captioned = {caption: number for number, caption in earlier if caption}
        if arrival.caption and captioned:
            number = captioned.get(arrival.caption)
        else:
            number = earlier[-1][0] if earlier else None
    elif arrival.caption:
        number = None
    else:
        sql = "SELECT record FROM visits WHERE contributor = ? AND touched > ?"
        number = await db.value(sql, person, int(time.time()) - SAME_CLOTH_SECONDS)
    count = await db.value("SELECT count(*) FROM record_photos WHERE record = ?", number)
    return number if count < MAX_PHOTOS else None


async def _album_photos(db: Database, person: int, album: str) -> list[tuple[int, str]]:
    rows = await db.rows(
        "SELECT record, caption FROM record_photos p JOIN records r ON r.id = p.record"
        " WHERE contributor = ? AND album = ? ORDER BY p.id",
        person,
        album,
    )
    return [(row["record"], row["caption"]) for row in rows]


async def _new_record(db: Database, person: int) -> int:
    """Outside a visit it goes straight to the curators."""
    number: int = await db.value(
        "INSERT INTO records"
        " (key, contributor, created, status, told, shown, latitude, longitude, place_source)"
        " SELECT ?, c.id, ?, iif(v.touched IS NULL, 'waiting', 'draft'), 'draft',"
        "  consent = 'shown', latitude, longitude, iif(latitude IS NULL, NULL, 'shared')"
        " FROM contributors c LEFT JOIN visits v ON v.contributor = c.id"
        " WHERE c.id = ? AND consent NOT NULL RETURNING id",
        secrets.token_hex(8),
        int(time.time()),
        person,
    )
    return number


async def _unreviewed(db: Database, person: int) -> int:
    count: int = await db.value(
        "SELECT count(*) FROM record_photos p JOIN records r ON r.id = p.record"
        " WHERE contributor = ? AND status != 'approved'",
        person,
    )
    return count
