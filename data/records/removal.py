"""Deleting a record or all of a person's data, down to the files and the bytes on disk."""

import asyncio
import json
import logging
import math
import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.errors import HomeError
from data.catalogue.changes import DROP_STRANGERS, FORGOTTEN
from data.chat import held, retention, uploads
from data.database import AMONG, Database
from data.files import size_of
from data.home import DATABASE, OUTGOING, PICTURES, SET_ASIDE, Home, open_home
from data.photos import holdings, refusals
from data.photos.refusals import LEDGER, OPERATOR, By
from data.recognition.features import delete_features
from data.records import downloads, states, visits
from data.records.consent import withdraw_consent
from data.records.record import numbers_of

log = logging.getLogger(__name__)

# An import in another process stores its files long before it commits the rows that name them.
STRAY_SECONDS = 24 * 3600
QUICK_REWRITE_BYTES = 50 * 2**20  # A larger database waits a minute for each such amount.

_FILES = ("holdings", "record_voices")
_ERASING = "NOT obeyed AND stands AND kind = 'erase'"
_NO_CHOICES = "web = 0, credit = '', licence = ''"
_TAKEN_BACK = {  # What a person's refusal sets in her row of `contributors`, and in her records.
    "withdraw": (f"consent = NULL, {_NO_CHOICES}", f"shown = 0, {_NO_CHOICES}"),
    "hide": (
        f"consent = iif(consent IS NULL, NULL, 'curators'), {_NO_CHOICES}",
        f"shown = 0, {_NO_CHOICES}",
    ),
    "no-web": ("web = 0",) * 2,
    "no-credit": ("credit = ''",) * 2,
    "no-licence": ("licence = ''",) * 2,
}


@dataclass(frozen=True)
class Belongings:
    """What `forget` would take from a person."""

    records: int
    remarks: int
    charts: int
    curator: bool  # She was made one in the chat.


async def belongings(db: Database, person: int) -> Belongings:
    [(records, remarks, charts, curator)] = await db.rows(
        "SELECT (SELECT count(*) FROM records WHERE contributor = ?1),"
        " (SELECT count(*) FROM local_knowledge WHERE person = ?1 AND status != 'draft'),"
        " (SELECT count(*) FROM charts c LEFT JOIN searches s ON s.id = search"
        "  WHERE (c.person = ?1 OR name = '' AND ?1 IN (s.person, owner)) AND start NOT NULL)"
        " + (SELECT count(*) FROM holdings JOIN records r ON r.id = record"
        "  WHERE contributor = ?1 AND chart != ''),"
        " EXISTS (SELECT 1 FROM roles WHERE person = ?1 AND role = 'curator')",
        person,
    )
    return Belongings(records, remarks, charts, bool(curator))


async def forget(home: Home, person: int, update_id: int) -> None:
    """All of a person's data, and her role. The update that asks for it is still handled."""
    await forget_contributor(home.db, person, update_id)
    await wipe(home, person)


async def forget_contributor(db: Database, person: int, update_id: int = sys.maxsize) -> None:
    """Every row that names her. What she decided as a curator stays, without her name."""
    by = By("contributor", person)
    async with db.transaction():
        await delete_record(db, *await numbers_of(db, person))
        sql = "SELECT key FROM local_knowledge WHERE person = ? AND status != 'draft'"
        remarks = [key for (key,) in await db.rows(sql, person)]
        await refusals.lift(db, ["erase"], [person], by)  # A second erasure covers more.
        await refusals.refuse(db, "erase", [person, *remarks], by)
        await _drop_person(db, person, update_id)


async def delete_record(db: Database, *numbers: int) -> None:
    """For good: no import brings it back. Its files go at the next `purge`."""
    async with db.transaction():
        sql = f"SELECT contributor, key FROM records WHERE id {AMONG}"
        keys = await db.rows(sql, json.dumps(numbers))
        await _refuse_erased(db, [*map(tuple, keys), *await _drop_files(db, numbers)])
        await states.delete_records(db, *numbers)


async def delete_file(db: Database, number: int, digest: str) -> None:
    """For good: no import brings it back."""
    async with db.transaction():
        await _refuse_erased(db, await _drop_files(db, [number], digest))


async def _drop_files(
    db: Database, numbers: Sequence[int], only: str | None = None
) -> list[tuple[int | None, str]]:
    """Return each contributor and digest of which she now has no copy, since deleting a double
    is no refusal of her other one."""
    last: list[tuple[int | None, str]] = []
    for table in _FILES:
        gone = await db.rows(
            f"DELETE FROM {table} WHERE record {AMONG} AND digest = coalesce(?, digest)"
            " RETURNING (SELECT contributor FROM records WHERE id = record), digest",
            *(json.dumps(numbers), only),
        )
        sql = f"SELECT contributor, digest FROM {table} JOIN records r ON r.id = record"
        left = await db.rows(f"{sql} WHERE digest {AMONG}", json.dumps([row[1] for row in gone]))
        last += set(map(tuple, gone)) - set(map(tuple, left))
    return last


async def _refuse_erased(db: Database, erased: list[tuple[int | None, str]]) -> None:
    """Each in its contributor's name, or the operator's if it has none."""
    for person in {person for person, _ in erased}:
        names = (name for owner, name in erased if owner == person)
        await refusals.refuse(db, "erase", names, By("contributor", person) if person else OPERATOR)


async def refuse(db: Database, person: int) -> int:
    """They said no. All that they have not sent goes; return how many drafts that was."""
    async with db.transaction():
        for download in await downloads.pending(db, person, due=math.inf):
            await downloads.give_up(db, download)
        sql = "SELECT id FROM records WHERE contributor = ? AND status = 'draft'"
        drafts = [number for (number,) in await db.rows(sql, person)]
        await delete_record(db, *drafts)
        await visits.stop(db, person)
        await held.discard(db, person)
        await withdraw_consent(db, person)
    return len(drafts)


async def obey(db: Database) -> None:
    """Carry out the refusals that were merged in, from the ledger or from an export.

    A contributor's erasure takes only her own copy. Another home's never takes a photo that was
    sent to this one by somebody else, nor a person's records here. The gate hides what stays.
    """
    if not await db.row("SELECT 1 FROM refusals WHERE NOT obeyed"):
        return
    async with db.transaction():
        await refusals.spread(db)
        erased = f"SELECT subject FROM refusals WHERE {_ERASING}"
        people = await refusals.marked(db, await retention.people(db))
        for table in ("records", "local_knowledge"):
            await db.execute(f"DELETE FROM {table} WHERE mark(key) IN ({erased})")
        await holdings.drop(db, f"site NOT NULL AND mark(site || '/' || digest) IN ({erased})")
        for table in _FILES:
            for copy in await db.rows(
                f"SELECT f.id, origin, contributor, role, author, elsewhere FROM {table} f"
                " LEFT JOIN records r ON r.id = record CROSS JOIN refusals"
                f" ON subject = mark(digest) WHERE {_ERASING}"
            ):
                if copy["role"] == "contributor":
                    covered = copy["contributor"] == people.get(copy["author"], 0)
                else:
                    covered = not (copy["elsewhere"] and copy["origin"])
                if covered:
                    await db.execute(f"DELETE FROM {table} WHERE id = ?", copy["id"])
        for row in await db.rows(
            "SELECT * FROM refusals WHERE NOT obeyed AND stands AND subject = author"
        ):
            if person := people.get(row["subject"]):
                await _obey_person(db, person, row)
        await db.execute(DROP_STRANGERS)
        await db.execute("UPDATE refusals SET obeyed = 1 WHERE NOT obeyed")


async def purge(home: Home) -> None:
    """Remove every trace of the photos that nothing holds any more."""
    db = home.db
    unheld = "FROM photos WHERE NOT EXISTS (SELECT 1 FROM holdings WHERE digest = photos.digest)"
    if not await db.row(f"SELECT 1 {unheld} LIMIT 1"):
        return
    async with db.transaction():  # No other process can take hold of one meanwhile.
        digests = {digest for (digest,) in await db.rows(f"DELETE {unheld} RETURNING digest")}
        for digest in digests:
            home.picture_path(digest).unlink(missing_ok=True)
        await uploads.forget(db, digests)
        delete_features(home, digests)


async def wipe(home: Home, person: int | None = None) -> bool:
    """After an erasure, leave no byte of it: not even in the homes that restores have set aside.

    Everyone waits while the database is rewritten, so a person's erasure leaves a large one to
    `finish_erasures`. Return whether it was rewritten.
    """
    await purge(home)
    waits = person and size_of([home.db.path]) > QUICK_REWRITE_BYTES
    rewritten = not waits and await home.db.rewrite()
    await home.db.checkpoint()
    for database in home.folder.glob(f"{SET_ASIDE}*/{DATABASE}"):
        try:
            async with open_home(database.parent) as old:
                await refusals.read_ledger(old.db, home.folder / LEDGER)
                await obey(old.db)
                if person:
                    await forget_contributor(old.db, person)
                await wipe(old)
        except (HomeError, sqlite3.DatabaseError):
            log.warning("%s is damaged, and may hold erased data. Delete it.", database.parent)
    return rewritten


async def finish_erasures(home: Home) -> None:
    """A chore: one wipe for all since the last, when the updates that asked have gone too."""
    await obey(home.db)
    [(latest, first_made)] = await home.db.rows(
        "SELECT max(id), min(made) FROM refusals"
        " WHERE id > (SELECT wiped FROM catalogue) AND kind = 'erase'"
    )
    wait = size_of([home.db.path]) // QUICK_REWRITE_BYTES * 60
    if latest and first_made <= time.time() - wait and await wipe(home):
        await home.db.execute("UPDATE catalogue SET wiped = ?", latest)
    await purge(home)


async def sweep(home: Home) -> None:
    """Delete old files that no row names, which a crash or a failed import has left."""
    if await asyncio.to_thread(_strays, home, await _named(home.db)):
        async with home.db.transaction():
            for path in _strays(home, await _named(home.db)):
                if path.parent.name == OUTGOING:
                    shutil.rmtree(path)
                elif path.is_file():
                    path.unlink()


async def _obey_person(db: Database, person: int, refusal: sqlite3.Row) -> None:
    kind, elsewhere = refusal["kind"], refusal["elsewhere"]
    if kind in _TAKEN_BACK:
        answers, copies = _TAKEN_BACK[kind]
        await db.execute(f"UPDATE contributors SET {answers} WHERE id = ?", person)
        await db.execute(f"UPDATE records SET {copies} WHERE contributor = ?", person)
    if kind == "withdraw" and not elsewhere:
        await refuse(db, person)
    if kind == "erase":
        await db.execute(
            "DELETE FROM records AS r WHERE contributor = ? AND created <= ? AND NOT (?"
            " AND EXISTS (SELECT 1 FROM holdings WHERE record = r.id AND origin NOT NULL))",
            *(person, refusal["made"], elsewhere),
        )
        if not (elsewhere or await numbers_of(db, person)):
            await _drop_person(db, person, sys.maxsize)


async def _drop_person(db: Database, person: int, update_id: int) -> None:
    await db.execute("UPDATE changes SET curator = ? WHERE curator = ?", FORGOTTEN, person)
    await db.execute("DELETE FROM contributors WHERE id = ?", person)
    await retention.forget_person(db, person, update_id)


def _strays(home: Home, named: set[str]) -> list[Path]:
    old = []
    for folder in (home.folder / PICTURES, home.folder / OUTGOING):
        with suppress(FileNotFoundError), os.scandir(folder) as entries:
            unnamed = (entry for entry in entries if entry.name.removesuffix(".jpg") not in named)
            old += [Path(e) for e in unnamed if e.stat().st_mtime < time.time() - STRAY_SECONDS]
    return old


async def _named(db: Database) -> set[str]:
    return {row["digest"] for row in await db.rows(holdings.HELD)}
