"""Reading, scrubbing and storing an import's pictures, a few at a time."""

import asyncio
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from core import photo
from core.engines.interface import CORES
from core.errors import PhotoError, TransferError
from core.progress import Progress
from data.catalogue.snapshot import NAMED_PICTURES
from data.home import Home, digest_of
from data.transfer.importing.plan import Incoming, Plan

_JFIF = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_TABLES_AND_FRAME = (b"\xff\xdb", b"\xff\xc4", b"\xff\xc0")
_SCAN = b"\xff\xda"
_MARKER = re.compile(rb"\xff[^\x00]")


class Intake:
    def __init__(self, home: Home, known: Collection[str], *, store: bool) -> None:
        """`known` are the digests in the catalogue."""
        self._created: set[str] = set()  # files that were not there before
        self._home = home
        self._known = known
        self._store = store

    async def take(self, plan: Plan, progress: Progress) -> list[str]:
        """Each picture's digest. After a first problem the rest are only checked."""

        def take_one(picture: Incoming) -> tuple[str, str]:
            try:
                jpeg = self._scrubbed(picture)
            except (PhotoError, TransferError) as error:
                return "", f"{picture.where}: {error}"
            return self._keep(jpeg) if self._store and not plan.problems else digest_of(jpeg), ""

        digests = []
        pool = ThreadPoolExecutor(CORES)
        try:
            for job in [pool.submit(take_one, picture) for picture in plan.pictures]:
                digest, problem = await asyncio.wrap_future(job)
                digests.append(digest)
                if problem:
                    plan.problems.append(problem)
                progress("Reading pictures", len(digests), len(plan.pictures))
        finally:  # This waits for the threads, so `_created` is complete even after Ctrl-C.
            pool.shutdown(cancel_futures=True)
        return digests

    async def remove_unnamed(self) -> None:
        """In a transaction, so that no other import names one of these files meanwhile."""
        if self._created:
            async with self._home.db.transaction():
                named = {digest for (digest,) in await self._home.db.rows(NAMED_PICTURES)}
                for digest in self._created - named:
                    self._home.picture_path(digest).unlink(missing_ok=True)

    def _keep(self, jpeg: bytes) -> str:
        digest = digest_of(jpeg)
        if not self._home.picture_path(digest).exists():
            self._created.add(digest)
        elif digest in self._known:
            return digest
        return self._home.store_picture(jpeg)

    def _scrubbed(self, picture: Incoming) -> bytes:
        """A picture that a home stored keeps its bytes, and so its digest and its quality."""
        content = picture.read()
        digest = digest_of(content)
        if digest in self._known:
            return content
        if digest == picture.stem and _is_bare(content):
            width, height = photo.upright_size(content)
            if (width - 1) * (height - 1) <= photo.STORED_SIDE**2:
                photo.decode(content, photo.MIN_SIDE)  # It raises if the picture is damaged.
                return content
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
