"""Restoring a backup in place. Everything happens inside the home, the one folder that is ours."""

import os
import secrets
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from core.errors import TransferError
from core.photo import MAX_BYTES
from core.progress import Progress, silent
from data.chat import retention
from data.database import Database
from data.home import (
    DATABASE,
    PICTURES,
    SET_ASIDE,
    UNPACKED,
    UNPACKING,
    alone_in,
    digest_of,
    open_home,
    settle_restore,
)
from data.records import consent, erasures, removal, states
from data.records.record import select_records
from data.transfer.archive import MB, member_chunks, open_archive, read_member
from data.transfer.backup import Copied, checked_pictures
from data.transfer.manifest import picture_name

MAX_DATABASE_BYTES = 1024 * MB  # beyond what the archive's own size accounts for
_EVERYONE = (
    "SELECT id FROM main.contributors UNION SELECT person FROM main.searches"
    " UNION SELECT person FROM main.local_knowledge UNION SELECT curator FROM main.changes"
    " UNION SELECT person FROM main.held UNION SELECT chat FROM main.preferences"
)


@dataclass(frozen=True)
class Restored(Copied):
    aside: Path | None  # where the home that it replaced is kept
    refusals_kept: bool  # False if that home was too damaged to tell what was erased since


async def restore(backup: Path, home: Path, progress: Progress = silent) -> Restored:
    """All or nothing: the old home is moved aside only once the new one is whole."""
    with open_archive(backup, MAX_DATABASE_BYTES) as archive:
        if DATABASE not in archive.namelist():
            raise TransferError(f"{backup} is no backup. An export is read by `songket import`.")
        with alone_in(home) as home:
            old, new = home / DATABASE, home / UNPACKING
            if sum(info.file_size for info in archive.infolist()) > shutil.disk_usage(home).free:
                raise TransferError(f"There is not enough free space in {home} to unpack {backup}.")
            # The letters keep two restores in one second apart.
            name = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
            if os.path.ismount(home / PICTURES):  # noqa: ASYNC240
                raise TransferError(f"{home / PICTURES} is a mount, and cannot be moved aside.")
            _check_unused(old)
            try:
                copied = _unpack(archive, new, backup, progress)
                async with open_home(new) as restored:
                    await restored.db.execute(
                        "UPDATE button_stamp SET stamp = ?", secrets.token_urlsafe()[:3]
                    )
                    await restored.db.execute("DELETE FROM invitations")  # One may be used by now.
                    kept = not old.exists() or await _keep_refusals(restored.db, old)
                    await removal.purge(restored)
                _check_unused(old)
                if hasattr(os, "sync"):  # One flush for all the pictures.
                    os.sync()
                new.rename(home / f"{UNPACKED}{name}")
            finally:
                settle_restore(home)
    aside = home / f"{SET_ASIDE}{name}"
    return Restored(copied.pictures, copied.lost, aside if aside.exists() else None, kept)


def _unpack(archive: ZipFile, folder: Path, source: Path, progress: Progress) -> Copied:
    folder.mkdir(mode=0o700)
    (folder / PICTURES).mkdir(mode=0o700)
    (folder / DATABASE).touch(mode=0o600)
    with (folder / DATABASE).open("wb") as file:
        file.writelines(member_chunks(archive, DATABASE))
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        digests = checked_pictures(connection, source)
    names, sound = set(archive.namelist()), set()
    present = sorted(digest for digest in digests if picture_name(digest) in names)
    for done, digest in enumerate(present, 1):
        content = read_member(archive, picture_name(digest), MAX_BYTES)
        (folder / picture_name(digest)).touch(mode=0o600)
        (folder / picture_name(digest)).write_bytes(content)
        if digest_of(content) == digest:
            sound.add(digest)
        progress("Restoring pictures", done, len(present))
    return Copied(len(sound), sorted(map(picture_name, digests - sound)))


def _check_unused(database: Path) -> None:
    """An import holds no lock on the home, and would go on writing to the database set aside."""
    if database.exists():
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            try:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:  # A damaged one is why people restore.
                if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise TransferError(
                        f"Another program is using {database}. Nothing was changed."
                    ) from None


async def _keep_refusals(db: Database, old: Path) -> bool:
    """What was erased, withdrawn or forbidden after the backup was made stays so."""
    try:
        await db.execute("ATTACH ? AS old", str(old))
        async with db.transaction():
            known = await erasures.load(db)
            await db.execute("INSERT OR IGNORE INTO erased SELECT * FROM old.erased")
            await db.execute(
                "INSERT INTO refusals SELECT * FROM old.refusals WHERE TRUE"
                " ON CONFLICT DO UPDATE SET made = max(made, excluded.made)"
            )
            await _erase_again(db, known)
            await _withdraw_again(db)
            await _shut_out_again(db)
    except sqlite3.DatabaseError:
        return False
    return True


async def _erase_again(db: Database, known: erasures.Erased) -> None:
    """`known` are the erasures that the backup has already carried out."""
    erased = await erasures.load(db)
    await db.execute("DELETE FROM main.local_knowledge WHERE key IN (SELECT mark FROM old.erased)")
    absent = await select_records(db, "r.key NOT IN (SELECT key FROM old.records)")
    covered = [record for record in absent if erased.covers(record)]
    await removal.delete_record(db, *(record.id for record in covered))
    for table in ("record_photos", "record_voices"):
        for number, digest in await db.rows(
            f"SELECT r.id, digest FROM main.{table} JOIN main.records r ON r.id = record"
            " JOIN old.records o USING (key) WHERE digest NOT IN"
            f" (SELECT digest FROM old.{table} WHERE record = o.id AND digest NOT NULL)"
        ):
            if digest and digest in erased.marks:
                await removal.delete_file(db, number, digest)
    for (digest,) in await db.rows(
        "SELECT digest FROM main.pictures EXCEPT SELECT digest FROM old.pictures"
    ):
        if digest in erased.marks and digest not in known.marks:
            await db.execute("DELETE FROM main.pictures WHERE digest = ?", digest)
    since = replace(erased, people=dict(erased.people.items() - known.people.items()))
    for (person,) in await db.rows(f"{_EVERYONE} EXCEPT SELECT contributor FROM main.records"):
        if person and since.has_person(person):
            await removal.forget_contributor(db, person)
            await retention.forget_person(db, person, update_id=sys.maxsize)


async def _withdraw_again(db: Database) -> None:
    """Of the two answers to each question, the stricter holds."""
    for person, name, answer, *choices in await db.rows(
        "SELECT id, o.name, o.consent, o.web AND c.web, iif(o.credit = c.credit, c.credit, ''),"
        " iif(o.licence = c.licence, c.licence, '')"
        " FROM main.contributors c JOIN old.contributors o USING (id) WHERE c.consent NOT NULL"
        " AND (o.consent, o.web, o.credit, o.licence)"
        " IS NOT (c.consent, c.web, c.credit, c.licence)"
    ):
        if answer is None:
            await removal.refuse(db, person)
        elif answer != "shown":
            await consent.give_consent(db, person, name, answer)
        else:
            web, credit, licence = choices
            await consent.choose_publishing(db, person, web=web, credit=credit, licence=licence)
    for (number,) in await db.rows(
        "SELECT r.id FROM main.records r JOIN old.records o USING (key)"
        " WHERE o.withheld > r.withheld"
    ):
        await states.withhold(db, number, True)


async def _shut_out_again(db: Database) -> None:
    """Blocks stand, and so do removals of curators. A home that has none of the backup's records,
    such as a new one, never had its curators either."""
    await db.execute("REPLACE INTO main.roles SELECT * FROM old.roles WHERE role = 'blocked'")
    if await db.row("SELECT 1 FROM main.records JOIN old.records USING (key) LIMIT 1"):
        await db.execute(
            "DELETE FROM main.roles WHERE role = 'curator'"
            " AND person NOT IN (SELECT person FROM old.roles)"
        )
