"""Photos and voice notes on their way from Telegram into a record, and how many one may send."""

import asyncio
import shutil
import time
from dataclasses import dataclass

from core.errors import SongketError
from core.fingerprint import fingerprint
from core.photo import date_taken, place_taken, scrub, scrub_unconverted
from data.database import Database
from data.home import Home, digest_of
from data.photos import holdings, refusals
from data.records import states
from data.records.record import HAS_PHOTO, Voice, find_record

FETCH_SECONDS = 600  # The handler's time to fetch a new file, before a chore takes over.
FIRST_RETRY_SECONDS = 15
MAX_TRIES = 15  # Each wait is twice the last, so this is nearly six days.
# What one person may have that no curator has approved, so that nobody can fill the disk.
MAX_UNREVIEWED = 2000  # files
MAX_UNREVIEWED_BYTES = 2**30


class QuotaReached(SongketError):
    """A person has as much that is not approved as they may."""


@dataclass(frozen=True)
class File:
    """A photo or a voice note that is still on Telegram's servers."""

    origin: str  # names the message that brought it, so that a replay adds nothing
    file_id: str
    album: str | None = None
    name: str = ""
    voice: Voice | None = None  # Its digest is not known yet.


@dataclass(frozen=True)
class Download:
    id: int
    record: int
    contributor: int
    file_id: str
    tries: int
    voice: bool
    origin: str


async def note(db: Database, number: int, file: File, caption: str) -> None:
    """Before it is fetched, so that a failure loses nothing."""
    columns: dict[str, object] = {"record": number, "origin": file.origin, "file_id": file.file_id}
    columns["due"] = int(time.time()) + FETCH_SECONDS
    if voice := file.voice:
        await db.insert("record_voices", columns | {"seconds": voice.seconds, "mime": voice.mime})
    else:
        columns |= {"album": file.album, "caption": caption, "file_name": file.name}
        await holdings.add(db, None, False, **columns)


async def record_of(db: Database, file: File) -> int | None:
    sql = f"SELECT record FROM {_table(file.voice)} WHERE origin = ?"
    number: int | None = await db.value(sql, file.origin)
    return number


async def stored(db: Database, origin: str) -> tuple[int, str, str] | None:
    """The holding, digest and caption of a message's photo, once it is fetched."""
    sql = "SELECT id, digest, caption FROM holdings WHERE origin = ? AND digest NOT NULL"
    return (row[0], row[1], row[2]) if (row := await db.row(sql, origin)) else None


async def lone_origin(db: Database, number: int) -> str | None:
    """That of a record's photo. With several, typed words do not say which they are about."""
    origins = await db.rows("SELECT origin FROM holdings WHERE record = ?", number)
    return origins[0][0] if len(origins) == 1 else None


async def file_count(db: Database, number: int, like: File) -> int:
    """A record's photos, or its voice notes."""
    sql = f"SELECT count(*) FROM {_table(like.voice)} WHERE record = ?"
    return int(await db.value(sql, number))


async def album_photos(db: Database, person: int, album: str) -> list[tuple[int, str]]:
    """The record and the caption of each."""
    sql = "SELECT record, caption FROM holdings h JOIN records r ON r.id = record"
    rows = await db.rows(f"{sql} WHERE contributor = ? AND album = ? ORDER BY h.id", person, album)
    return [(number, caption) for number, caption in rows]


async def check_quota(db: Database, person: int) -> None:
    count, size = await _unreviewed(db, person)
    if count >= MAX_UNREVIEWED or size >= MAX_UNREVIEWED_BYTES:
        raise QuotaReached


async def has_room(home: Home, person: int) -> bool:
    """One person never takes more of the disk than half of what is still free."""
    _, size = await _unreviewed(home.db, person)
    return size < min(MAX_UNREVIEWED_BYTES, shutil.disk_usage(home.folder).free / 2)


async def pending(db: Database, person: int, due: float | None = None) -> list[Download]:
    """A person's files that have not been tried yet, or else those that are `due` by a time."""
    sql = f"SELECT * FROM ({_AWAITED}) WHERE contributor = ? AND coalesce(due <= ?, tries = 0)"
    rows = await db.rows(f"{sql} ORDER BY record, voice, id", person, due)
    return [Download(*row[:-1]) for row in rows]


async def people_due(db: Database) -> list[int]:
    sql = f"SELECT DISTINCT contributor FROM ({_AWAITED}) WHERE due <= ?"
    return [person for (person,) in await db.rows(sql, time.time())]


async def keep(home: Home, download: Download, content: bytes) -> None:
    """A photo is stored without its EXIF. Raises PhotoError for one that is no usable picture."""
    if download.voice:
        await home.db.execute(
            "UPDATE record_voices SET digest = ?, size = length(?2), content = ?2, file_id = NULL"
            " WHERE id = ?3",
            digest := digest_of(content),
            content,
            download.id,
        )
        await refusals.given_again(home.db, digest, download.contributor)
        return
    jpeg, taken, placed = await asyncio.to_thread(
        lambda: (scrub(content), date_taken(content), place_taken(content) is not None)
    )
    earlier = await asyncio.to_thread(scrub_unconverted, content)
    if earlier and await holdings.known(home.db, digest_of(earlier)):
        jpeg = earlier
    digest = await asyncio.to_thread(home.store_picture, jpeg)
    bits = await asyncio.to_thread(fingerprint, jpeg)
    async with home.db.transaction():
        if not home.picture_path(digest).exists():  # Swept with another record's copy just now.
            home.store_picture(jpeg)
        await holdings.register(home.db, digest)
        # The EXIF place is not stored: if the sender confirms it, the file is fetched again.
        kept = await home.db.row(
            "UPDATE holdings SET digest = ?, size = ?, taken = ?, file_id = iif(? AND"
            " (SELECT status FROM records WHERE id = record) = 'draft', file_id, NULL)"
            " WHERE id = ? RETURNING 1",
            digest,
            len(jpeg),
            taken and taken.isoformat(),
            placed,
            download.id,
        )
        if kept:
            await refusals.given_again(home.db, digest, download.contributor)
            await refusals.spread(home.db, "r.id = ?", download.record)
            await refusals.bind_copies(home.db, {digest: bits})


async def postpone(db: Database, download: Download, *, counted: bool = True) -> None:
    due = int(time.time()) + FIRST_RETRY_SECONDS * 2**download.tries
    sql = f"UPDATE {_table(download.voice)} SET tries = ?, due = ? WHERE id = ?"
    await db.execute(sql, download.tries + counted, due, download.id)


async def give_up(db: Database, download: Download) -> None:
    """A record left with no photo goes too, unless it holds words or a voice note."""
    async with db.transaction():
        sql = f"DELETE FROM {_table(download.voice)} WHERE id = ? AND digest IS NULL"
        await db.execute(sql, download.id)
        record = await find_record(db, download.record)
        if record is None or record.size:
            return
        written = record.named or record.weaver or record.note or record.place_name
        if written or record.fields or record.voices or record.awaited_voices:
            await states.change(db, record.id, status="draft")
        else:
            await states.delete_records(db, record.id)


async def placed_file(db: Database, number: int) -> str | None:
    """The file_id of a draft's photo whose EXIF holds a place."""
    file_id: str | None = await db.value(
        "SELECT file_id FROM holdings WHERE record = ? AND digest NOT NULL AND file_id NOT NULL",
        number,
    )
    return file_id


def _table(voice: object) -> str:
    return "record_voices" if voice else "holdings"


_AWAITED = " UNION ALL ".join(
    f"SELECT f.id, record, contributor, file_id, tries, {voice} AS voice, origin, due"
    f" FROM {_table(voice)} f JOIN records r ON r.id = record WHERE digest IS NULL"
    for voice in (0, 1)
)


async def _unreviewed(db: Database, person: int) -> tuple[int, int]:
    """The number of files and their bytes. A record with no photo counts as one file."""
    own = "contributor = ?1 AND status != 'approved'"
    (row,) = await db.rows(
        "SELECT count(*), total(size) FROM ("
        f" SELECT size FROM holdings JOIN records r ON r.id = record WHERE {own}"
        f" UNION ALL SELECT 0 FROM records r WHERE {own} AND NOT {HAS_PHOTO}"
        f" UNION ALL SELECT size FROM record_voices JOIN records r ON r.id = record WHERE {own})",
        person,
    )
    return row[0], int(row[1])
