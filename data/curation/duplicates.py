"""Finds photos that the home already holds, in another record or in the catalogue."""

import asyncio
from dataclasses import dataclass

from core.errors import PhotoError
from core.fingerprint import SIDE, fingerprint, near
from core.photo import decode
from data.catalogue.snapshot import NAMED_PICTURES
from data.files import read_photo
from data.home import Home
from data.records.record import Record

BATCH = 200  # About two seconds of decoding.


@dataclass(frozen=True)
class Duplicates:
    records: list[int]
    motifs: list[str]  # of catalogue pictures that came from no record


async def near_duplicates(home: Home, record: Record) -> Duplicates:
    await _fingerprint(home, record.digests)
    await catch_up(home)
    prints = await home.db.rows("SELECT * FROM fingerprints WHERE bits != x''")
    known = {row["digest"]: row["bits"] for row in prints}
    own = [known[digest] for digest in record.digests if digest in known]
    records: set[int] = set()
    motifs: set[str] = set()
    for digest in (d for d, bits in known.items() if any(near(bits, mine) for mine in own)):
        holders = await home.db.rows(
            "SELECT record FROM record_photos p JOIN records r ON r.id = p.record"
            " WHERE digest = ? AND status != 'draft'",
            digest,
        )
        records.update(holder["record"] for holder in holders)
        sql = "SELECT motif FROM pictures WHERE digest = ? AND NOT removed"
        rows = await home.db.rows(sql, digest)
        motifs.update(row["motif"] for row in rows)
    return Duplicates(sorted(records - {record.id}), sorted(motifs))


async def catch_up(home: Home) -> None:
    """Fingerprint a batch of the pictures that have none, as after an import."""
    sql = f"{NAMED_PICTURES} EXCEPT SELECT digest FROM fingerprints LIMIT ?"
    await _fingerprint(home, [row["digest"] for row in await home.db.rows(sql, BATCH)])


async def _fingerprint(home: Home, digests: list[str]) -> None:
    def bits(digest: str) -> bytes:
        try:
            return fingerprint(decode(read_photo(home.picture_path(digest)), 4 * SIDE))
        except PhotoError:
            return b""

    if not digests:
        return
    made = await asyncio.to_thread(lambda: {digest: bits(digest) for digest in digests})
    async with home.db.transaction():
        for digest, value in made.items():
            if home.picture_path(digest).exists() or not value:  # It may have been deleted since.
                sql = "INSERT OR REPLACE INTO fingerprints VALUES (?, ?)"
                await home.db.execute(sql, digest, value)
