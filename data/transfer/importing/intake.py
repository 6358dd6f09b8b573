"""Reading, scrubbing and storing an import's pictures, a few at a time."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

from core import photo
from core.engines.interface import CORES
from core.errors import PhotoError, TransferError
from core.fingerprint import fingerprint
from core.progress import Progress
from data.database import AMONG, mark
from data.home import Home, digest_of
from data.photos import copies
from data.photos.holdings import HELD
from data.transfer.importing.rows import Photo, Reading, Row
from data.transfer.phrases import Phrase

BATCH = 500  # files deleted while the bot waits

_JFIF = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_TABLES_AND_FRAME = (b"\xff\xdb", b"\xff\xc4", b"\xff\xc0")
_SCAN = b"\xff\xda"
_MARKER = re.compile(rb"\xff[^\x00]")


@dataclass(frozen=True)
class Taken:
    digest: str
    day: date | None  # from its EXIF, which is not stored
    fingerprint: bytes


@asynccontextmanager
async def intake(
    home: Home, rows: Sequence[Row], reading: Reading, progress: Progress, *, store: bool
) -> AsyncIterator[dict[str, Taken]]:
    """The rows' photos by key. Those that cannot be read become the reading's bad pictures.

    New files that nothing holds by the end of the block are deleted again.
    """
    await copies.catch_up(home)
    # A refused photo counts, so that no new digest lets its stored file in again.
    sql = "SELECT mark FROM photos UNION ALL SELECT subject FROM refusals"
    known, created = {each for (each,) in await home.db.rows(sql)}, set[str]()

    def take(picture: Photo) -> Taken | Phrase:
        try:
            content = picture.read()
            jpeg, day = _scrubbed(picture, content, known), photo.date_taken(content)
        except (PhotoError, TransferError) as error:
            return Phrase("{}: {}", picture.where, error)
        digest = digest_of(jpeg)
        if store and not home.picture_path(digest).exists():
            created.add(digest)
        if store and (digest in created or mark(digest) not in known):
            home.store_picture(jpeg)
        return Taken(digest, day, fingerprint(jpeg))

    files: dict[str, Photo] = {}
    for each in (each for row in rows for each in getattr(row, "photos", ())):
        files.setdefault(each.key, each)
    pool, taken = ThreadPoolExecutor(CORES), {}
    try:
        jobs = {key: pool.submit(take, each) for key, each in files.items()}
        for done, (key, job) in enumerate(jobs.items(), 1):
            if isinstance(result := await asyncio.wrap_future(job), Taken):
                taken[key] = result
            else:
                reading.bad_pictures.append(result)
            progress("Reading pictures", done, len(jobs))
        yield taken
    finally:
        pool.shutdown(cancel_futures=True)  # It waits, so `created` is complete after Ctrl-C too.
        left = list(created - {digest for (digest,) in await home.db.rows(HELD)})
        for some in (left[at : at + BATCH] for at in range(0, len(left), BATCH)):
            async with home.db.transaction():  # So no other import names one of them meanwhile.
                held = await home.db.rows(f"{HELD} AND digest {AMONG}", json.dumps(some))
                for digest in {*some} - {digest for (digest,) in held}:
                    home.picture_path(digest).unlink(missing_ok=True)


def _scrubbed(picture: Photo, content: bytes, known: set[str]) -> bytes:
    """A picture that a home stored keeps its bytes, and so its digest and its quality."""
    digest = digest_of(content)
    if mark(digest) in known:
        return content
    if digest == PurePath(picture.key).stem and _is_bare(content):
        width, height = photo.upright_size(content)
        if (width - 1) * (height - 1) <= photo.STORED_SIDE**2:
            photo.decode(content, photo.MIN_SIDE)  # It raises if the picture is damaged.
            return content
    if (earlier := photo.scrub_unconverted(content)) and mark(digest_of(earlier)) in known:
        return earlier
    return photo.scrub(content)


def _is_bare(jpeg: bytes) -> bool:
    """Whether it holds pixels alone: no EXIF or comment before them, and nothing after."""
    if not jpeg.startswith(_JFIF):
        return False
    at = len(_JFIF)
    while jpeg[at : at + 2] in _TABLES_AND_FRAME:
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    end = _MARKER.search(jpeg, at + 2)
    return jpeg[at : at + 2] == _SCAN and end is not None and jpeg[end.start() :] == b"\xff\xd9"
