"""Reading, scrubbing and storing an import's pictures, a few at a time."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePath

from core import photo
from core.engines.interface import CORES
from core.errors import PhotoError, TransferError
from core.fingerprint import fingerprint
from core.progress import Progress
from data import copies
from data.database import AMONG, mark
from data.home import Home, digest_of
from data.photos.holdings import HELD
from data.transfer.importing.rows import BAD_PICTURES, SKIP, Photo, Reading, Row
from data.transfer.phrases import Phrase

BATCH = 500  # files deleted while the bot waits

_JFIF = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_TABLES_AND_FRAME = (b"\xff\xdb", b"\xff\xc4", b"\xff\xc0")
_SCAN = b"\xff\xda"
_MARKER = re.compile(rb"\xff[^\x00]")


@dataclass(frozen=True)
class Taken:
    where: str
    digest: str
    day: date | None  # from its EXIF, which is not stored
    fingerprint: bytes


@dataclass
class Intake:
    """Each photo is read once, however often its source is."""

    home: Home
    progress: Progress
    store: bool  # False in a dry run
    known: set[str]  # marks. A refused photo counts, so that no new digest lets its file in again.
    taken: dict[str, Taken | Phrase] = field(default_factory=dict)  # by key; or why it cannot be
    created: set[str] = field(default_factory=set)  # digests of the files that were not there

    async def take(self, rows: Sequence[Row], reading: Reading) -> dict[str, Taken]:
        """The rows' photos by key. It asks whether to go on without those that cannot be read."""
        files: dict[str, Photo] = {}
        for each in (each for row in rows for each in getattr(row, "photos", ())):
            files.setdefault(each.key, each)
        stops = reading.problems or reading.blocking  # Then they are only checked, and not kept.
        pool, store = ThreadPoolExecutor(CORES), self.store and not stops
        try:
            new = (each for each in files.values() if each.key not in self.taken)
            jobs = {each.key: pool.submit(self._take, each, store=store) for each in new}
            for done, (key, job) in enumerate(jobs.items(), 1):
                self.taken[key] = await asyncio.wrap_future(job)
                self.progress("Reading pictures", done, len(jobs))
        finally:
            pool.shutdown(cancel_futures=True)  # It waits, so `created` is complete after Ctrl-C.
        results = {key: self.taken[key] for key in files}
        if stops:
            self.taken.clear()
        if bad := reading.bad_pictures + [r for r in results.values() if isinstance(r, Phrase)]:
            text = Phrase("{:,} of the pictures cannot be read. Import the others?", len(bad))
            if not reading.ask("pictures", BAD_PICTURES, text, SKIP, listed=bad):
                reading.problems += bad
            for picture in bad:
                reading.remark("Skipped {}", picture)
        return {key: each for key, each in results.items() if isinstance(each, Taken)}

    def _take(self, picture: Photo, *, store: bool) -> Taken | Phrase:
        try:
            content = picture.read()
            jpeg, day = _scrubbed(picture, content, self.known), photo.date_taken(content)
        except (PhotoError, TransferError) as error:
            return Phrase("{}: {}", picture.where, error)
        digest = digest_of(jpeg)
        if store and not self.home.picture_path(digest).exists():
            self.created.add(digest)
        if store and (digest in self.created or mark(digest) not in self.known):
            self.home.store_picture(jpeg)
        return Taken(picture.where, digest, day, fingerprint(jpeg))


@asynccontextmanager
async def open_intake(home: Home, progress: Progress, *, store: bool) -> AsyncIterator[Intake]:
    """New files that nothing holds by the end of the block are deleted again."""
    await copies.catch_up(home)
    sql = "SELECT mark FROM photos UNION ALL SELECT subject FROM refusals"
    intake = Intake(home, progress, store, {each for (each,) in await home.db.rows(sql)})
    try:
        yield intake
    finally:
        left = list(intake.created - {digest for (digest,) in await home.db.rows(HELD)})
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
