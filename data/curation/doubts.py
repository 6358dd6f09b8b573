"""The engine's second opinion: no cloth, another motif, or a photo that the home has already."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from core.errors import CatalogueError, PhotoError
from core.fingerprint import NEAR, alike
from data import gate
from data.catalogue import parts
from data.catalogue.parts import Part
from data.catalogue.snapshot import Catalogue
from data.copies import take_prints
from data.curation import review
from data.database import AMONG, Database
from data.home import Home
from data.photos.access import CURATOR
from data.recognition import teaching
from data.recognition.searcher import Searcher
from data.records.record import READY, Record, select_records

PLAUSIBLE = 3  # A label among the engine's first few motifs is not doubted.
RECORDS, PARTS = 10, 100  # at a time. Each batch of the catalogue's parts costs the engine a fit.
_UNSEEN = "FROM doubted_parts WHERE listed AND NOT seen"


@dataclass(frozen=True)
class Doubt:
    kind: Literal["not-cloth", "other-motif"]
    motif: str | None = None  # the one that it looks like


@dataclass(frozen=True)
class Duplicates:
    records: list[int]
    motifs: list[str]  # of catalogue pictures that came from no record


async def check_some(searcher: Searcher, turns: asyncio.Semaphore) -> bool:
    """Look at a few of the waiting records and named parts that are new. False if none is."""
    db = searcher.home.db
    checked = "SELECT 1 FROM engine_checks c WHERE c.record = r.id AND c.version = r.version"
    records = await select_records(db, f"NOT EXISTS ({checked}) AND {READY}", limit=RECORDS)
    await doubts_about(searcher, records, turns)
    most = 0 if await parts.unmapped_count(db) else PARTS  # An import is judged once it is whole.
    rows = await db.rows("SELECT part FROM part_checks WHERE motif IS NULL LIMIT ?", most)
    await unlike_their_names(searcher, await parts.find(db, (part for (part,) in rows)))
    return bool(records or rows)


async def doubts_about(
    searcher: Searcher, records: Sequence[Record], turns: asyncio.Semaphore, at_once: int = 1
) -> dict[int, Doubt]:
    """By record. The engine maps and looks once at each version of a waiting record, taking
    `turns` with people's searches, `at_once` photos at a time."""
    db = searcher.home.db
    sql = f"SELECT * FROM engine_checks WHERE record {AMONG}"
    known = {
        (row["record"], row["version"]): row["doubt"] and Doubt(row["doubt"], row["motif"])
        for row in await db.rows(sql, json.dumps([record.id for record in records]))
    }
    waiting = [record for record in records if record.status == "waiting"]
    new = (record for record in waiting if (record.id, record.version) not in known)
    while batch := list(islice(new, at_once)):
        looks = await asyncio.gather(*(_look(searcher, record, turns) for record in batch))
        for record, doubt in zip(batch, looks, strict=True):
            known[record.id, record.version] = doubt
            await db.execute(
                "INSERT OR REPLACE INTO engine_checks SELECT id, ?, ?, ? FROM records WHERE id = ?",
                *(record.version, doubt and doubt.kind, doubt and doubt.motif, record.id),
            )
    return {record.id: doubt for record in waiting if (doubt := known[record.id, record.version])}


async def _look(searcher: Searcher, record: Record, turns: asyncio.Semaphore) -> Doubt | None:
    """Any photo that is no cloth is a doubt. A label is one if no photo bears it out and one is
    surely of another motif. The engine has no opinion on a motif that it has never seen."""
    home, results = searcher.home, []
    digests = (photo.digest for photo in record.photos if not photo.removed)
    for digest, file in (await gate.files(home, CURATOR, digests)).items():
        with suppress(CatalogueError, PhotoError):
            async with turns:
                if holding := await parts.holding_of(home.db, digest, record.id):
                    await teaching.mapped(searcher, holding)
                results.append(await searcher.search(await asyncio.to_thread(file.read)))
    if any(result.verdict == "not-cloth" for result in results):
        return Doubt("not-cloth")
    plausible = {motif for result in results for motif in list(result.motifs)[:PLAUSIBLE]}
    sure = [next(iter(result.motifs)) for result in results if result.verdict == "match"]
    learnt = record.motif in (await searcher.matcher()).motifs
    if sure and learnt and plausible.isdisjoint(record.motifs):
        return Doubt("other-motif", sure[0])
    return None


async def unlike_their_names(searcher: Searcher, asked: Sequence[Part]) -> dict[int, str]:
    """The motif that each of these parts looks like, where that is not the one it is named.

    The engine looks once for each name. A curator will see a waiting record's doubts on its
    sheet, so only those of parts that are in the catalogue already are left to announce.
    """
    db, ids = searcher.home.db, json.dumps([part.id for part in asked])
    rows = await db.rows(f"SELECT part, motif FROM part_checks WHERE part {AMONG}", ids)
    checked, learnt = dict(map(tuple, rows)), (await searcher.matcher()).motifs
    if new := [part for part in asked if checked.get(part.id) != (part.motif or "")]:
        judged = [part for part in new if part.motif in learnt and part.by != "engine"]
        others = dict(zip(judged, await teaching.opinions(searcher, judged), strict=True))
        async with db.transaction():
            await db.execute_many(  # One that has got another name meanwhile stays in the queue.
                "INSERT OR REPLACE INTO part_checks (part, motif, looks_like, seen)"
                " SELECT id, ?1, ?2, NOT listed FROM taught_parts"
                " WHERE id = ?3 AND coalesce(taught, '') = ?1",
                [(p.motif or "", others[p].other if p in others else None, p.id) for p in new],
            )
    rows = await db.rows(f"SELECT part, looks_like FROM doubted_parts WHERE part {AMONG}", ids)
    return dict(map(tuple, rows))


async def unseen(db: Database) -> dict[tuple[str, str], list[int]]:
    """The catalogue's doubted parts, by their name and what they look like."""
    sql = f"SELECT motif, looks_like, json_group_array(part) {_UNSEEN} GROUP BY 1, 2"
    return {(motif, other): json.loads(ids) for motif, other, ids in await db.rows(sql)}


async def mark_seen(db: Database, ids: Iterable[int]) -> None:
    await db.execute(f"UPDATE part_checks SET seen = 1 WHERE part {AMONG}", json.dumps([*ids]))


async def announce(db: Database) -> bool:
    return await review.announce(db, "part_checks", f"part IN (SELECT part {_UNSEEN})")


async def newly_named(db: Database, catalogue: Catalogue) -> list[Part]:
    """Approved parts whose name is no motif yet. They teach once a curator makes it one."""
    rows = await db.rows("SELECT id FROM taught_parts WHERE words != '' AND listed")
    found = await parts.find(db, (id_ for (id_,) in rows))
    return [part for part in found if part.motif and part.motif not in catalogue.motifs]


async def near_duplicates(home: Home, record: Record) -> Duplicates:
    await take_prints(home, record.digests)
    db, sql = home.db, "SELECT digest, fingerprint FROM photos WHERE fingerprint != x''"
    known = dict(map(tuple, await db.rows(sql)))
    own = {digest: known[digest] for digest in record.digests if digest in known}
    near = json.dumps([digest for _, digest in alike(own, known, NEAR)])
    records = await db.rows(
        "SELECT DISTINCT record FROM holdings JOIN records r ON r.id = record"
        f" WHERE digest {AMONG} AND status != 'draft' AND record != ? ORDER BY 1",
        *(near, record.id),
    )
    sql = f"SELECT DISTINCT motif FROM catalogue_photos WHERE digest {AMONG} AND record IS NULL"
    motifs = await db.rows(f"{sql} ORDER BY 1", near)
    return Duplicates([number for (number,) in records], [motif for (motif,) in motifs])
