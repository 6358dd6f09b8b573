"""Fingerprints for the photos that an earlier release stored without one."""

import asyncio
import json
from collections.abc import Sequence

from core.errors import PhotoError
from core.fingerprint import fingerprint
from data import gate
from data.database import AMONG
from data.home import Home
from data.photos import refusals
from data.photos.access import OPERATOR

BATCH = 200  # About two seconds of decoding.


async def take_prints(home: Home, first: Sequence[str] = ()) -> bool:
    """One batch, beginning with the digests `first`. False if none was left."""

    def bits(file: gate.File) -> bytes:
        try:
            return fingerprint(file.read())
        except PhotoError:
            return b""

    rows = await home.db.rows(
        "SELECT DISTINCT digest FROM photos JOIN holdings USING (digest)"
        f" WHERE fingerprint IS NULL ORDER BY digest NOT {AMONG} LIMIT ?",
        *(json.dumps(first), BATCH),
    )
    if files := await gate.files(home, OPERATOR, (digest for (digest,) in rows)):
        made = await asyncio.to_thread(lambda: {d: bits(file) for d, file in files.items()})
        await refusals.bind_copies(home.db, made)
    return bool(files)


async def catch_up(home: Home) -> None:
    """Before an import or a publication, which cannot count on a running bot to have done it."""
    if await refusals.standing(home.db):
        while await take_prints(home):
            pass
