"""Every "no": a row that outlives whatever it was said of, with a copy outside the database.

A refusal names its subject and its author by marks, which are hashes. One of a record or a person
is copied to each of their photos, and one of a photo to its resized or recompressed copies.
A contributor's is hers alone to lift. Curators, the operator and imported files are one side, and
lift each other's.
"""

import json
import os
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal, Protocol

from core.fingerprint import SAME, alike
from data.database import AMONG, Database, Unwritable, mark

Kind = Literal["hide", "private", "withdraw", "no-web", "no-credit", "no-licence", "erase"]
Role = Literal["contributor", "curator", "operator", "source"]  # "source" is an imported file.
Name = str | int  # a digest, the key of a record or remark, or a person's id

LEDGER = "refusals.jsonl"  # beside the database; only ever appended to
STAFF: tuple[Role, ...] = ("curator", "operator", "source")
PERSON_DIGITS = 6  # Hundreds of Telegram ids share each such mark, so it tells nobody who it was.
MARK_LENGTH = len(mark(""))

_COLUMNS = "subject, kind, role, author, via, made, turns, elsewhere"
_CONTRIBUTOR = f"salt || ':' || substr(mark(salt || contributor), 1, {PERSON_DIGITS})"  # her mark
_KEY = "subject, kind, role, author, via, made"


@dataclass(frozen=True)
class By:
    role: Role
    person: int | None = None


OPERATOR, SOURCE = By("operator"), By("source")


@dataclass(frozen=True)
class Refusal:
    subject: str
    kind: Kind
    role: Role
    author: str = ""
    via: str = ""  # the subject of the refusal that this one was copied from
    made: float = 0  # Unix time; 0 where an earlier release did not keep it
    turns: int = 0  # how often it was lifted or put back: it stands while that is even
    elsewhere: bool = False  # It came in another home's export.

    @property
    def key(self) -> tuple[object, ...]:
        """The same in every home."""
        return self.subject, self.kind, self.role, self.author, self.via, self.made


class Made(Protocol):
    """What `Erased` needs to know of a record."""

    @property
    def key(self) -> str: ...
    @property
    def contributor(self) -> int | None: ...
    @property
    def created(self) -> datetime: ...


@dataclass(frozen=True)
class Erased:
    """What no import may bring back."""

    made: Mapping[str, float]  # by subject
    salts: Collection[str]

    def __contains__(self, name: str) -> bool:
        return mark(name) in self.made

    def covers(self, record: Made) -> bool:
        """A person who has erased everything may come back with new records."""
        marks = _marks(self.salts, record.contributor) if record.contributor else []
        times = (self.made[each] for each in marks if each in self.made)
        return record.key in self or any(record.created.timestamp() <= made for made in times)


async def refuse(db: Database, kind: Kind, names: Iterable[Name], by: By) -> bool:
    """Whether any is new. Call `spread` after refusing a record or a person."""
    async with db.transaction():
        salts = await _salts(db)
        authors = _marks(salts, by.person) if by.person else [""]
        added = await db.rows(
            "INSERT OR IGNORE INTO refusals (subject, kind, role, author, made)"
            " SELECT json_extract(name.value, '$[0]'), ?1, ?2, ?3, ?4 FROM json_each(?5) name"
            " WHERE NOT EXISTS (SELECT 1 FROM json_each(name.value) CROSS JOIN refusals"
            "  ON subject = value WHERE stands AND kind = ?1 AND role = ?2 AND via = ''"
            f"  AND author {AMONG}) RETURNING 1",
            *(kind, by.role, authors[0], time.time()),
            json.dumps([_marks(salts, name) for name in names]),
            json.dumps(authors),
        )
        db.before_commit(keep_ledger)
    return bool(added)


async def spread(db: Database, condition: str = "TRUE", *values: object) -> None:
    """Copy what stands against some records `r`, or their contributors, to their photos."""
    async with db.transaction():
        if await db.rows(
            "INSERT OR IGNORE INTO refusals (subject, kind, role, author, via, made, elsewhere)"
            " SELECT mark, kind, role, author, subject, made, elsewhere FROM records r"
            " CROSS JOIN refusals ON subject IN (SELECT mark(r.key)"
            f"  UNION ALL SELECT {_CONTRIBUTOR} FROM salts)"
            " CROSS JOIN holdings ON record = r.id JOIN photos USING (digest)"
            # Under an earlier release, a contributor who had not allowed the web may not have been
            # asked. So her undated refusal is not held against the photos themselves.
            " WHERE stands AND kind IN ('hide', 'withdraw', 'no-web')"
            f" AND (made OR (kind, role) != ('no-web', 'contributor')) AND {condition} RETURNING 1",
            *values,
        ):
            db.before_commit(keep_ledger)


async def bind_copies(db: Database, new: Mapping[str, bytes]) -> None:
    """Store `new` fingerprints, by digest, and copy what stands against a photo to its copies.

    Only those photos and the newly refused ones are compared with the rest. A likeness can be
    wrong, so an erasure only hides a copy, and never one that its author has kept.
    """
    async with db.transaction():
        sql = "UPDATE photos SET fingerprint = ?2 WHERE digest = ?1 AND fingerprint IS NULL"
        await db.execute_many(sql, new.items())
        if new:
            db.before_commit(keep_ledger)
        refused = "SELECT subject FROM refusals WHERE stands"
        fresh = set(map(mark, new)) | {s for (s,) in await db.rows(f"{refused} AND NOT saved")}
        sql = f"SELECT * FROM fingerprints WHERE mark IN ({refused})"
        if not fresh or not (originals := dict(map(tuple, await db.rows(sql)))):
            return
        held = "digest IN (SELECT digest FROM holdings)"
        sql = f"SELECT mark, fingerprint FROM photos WHERE fingerprint != x'' AND {held}"
        newly = {each: originals[each] for each in fresh & originals.keys()}
        pairs = [*alike(newly, dict(map(tuple, await db.rows(sql))), SAME)] if newly else []
        pairs += alike(originals, {mark(d): bits for d, bits in new.items() if bits}, SAME)
        await db.execute_many(
            "INSERT OR IGNORE INTO refusals (subject, kind, role, author, via, made, elsewhere)"
            " SELECT ?2, iif(kind = 'erase', 'hide', kind), role, author,"
            " iif(via = '', subject, via), made, elsewhere FROM refusals"
            " WHERE subject = ?1 AND stands AND ?2 NOT IN (subject, via)"
            " AND NOT (kind = 'erase' AND EXISTS (SELECT 1 FROM photos JOIN holdings USING (digest)"
            "  JOIN records r ON r.id = record, salts"
            f"  WHERE mark = ?2 AND author = {_CONTRIBUTOR}))",
            [(original, copy) for original, copy in pairs if original != copy],
        )


async def lift(
    db: Database,
    kinds: Iterable[Kind],
    names: Iterable[Name],
    by: By,
    roles: Iterable[Role] = STAFF,
) -> bool:
    """Those that `by` may lift, with their copies. Return whether any stood."""
    own = by.role == "contributor"
    return await _turn(
        db,
        f"stands AND kind {AMONG} AND subject {AMONG} AND {'author' if own else 'role'} {AMONG}"
        f" AND role {'=' if own else '!='} 'contributor'",
        json.dumps(list(kinds)),
        json.dumps(await marks(db, names)),
        json.dumps(await marks(db, [by.person or 0]) if own else list(roles)),
    )


async def lift_orphans(db: Database, record: int, person: int) -> None:
    """Her refusals of this record's photos that came from records which she has deleted since."""
    await _turn(
        db,
        "stands AND role = 'contributor' AND kind = 'hide' AND via NOT IN (author, '')"
        " AND subject IN (SELECT mark(digest) FROM holdings WHERE record = ?)"
        " AND via NOT IN (SELECT mark(key) FROM records WHERE contributor = ?)"
        f" AND author {AMONG}",
        *(record, person, json.dumps(await marks(db, [person]))),
    )


async def given_again(db: Database, digest: str, person: int) -> None:
    """Sending a file again takes back her own erasure of it, and one whose author is unknown."""
    sql = f"stands AND kind = 'erase' AND subject = mark(?) AND (author {AMONG} OR NOT made)"
    await _turn(db, sql, digest, json.dumps(await marks(db, [person])))


async def undo(db: Database, change: int, *, lifting: bool) -> bool:
    """Put back what a change lifted and, if `lifting`, lift what it refused."""
    return await _turn(
        db,
        "role != 'contributor' AND (? OR NOT stands) AND (id, stands) IN (SELECT key,"
        " coalesce(after, 0) % 2 = 0 FROM change_cells WHERE change = ? AND tbl = 'refusals')",
        *(lifting, change),
    )


async def refusing(
    db: Database, kinds: Iterable[Kind], names: Iterable[Name], roles: Iterable[Role] | None = None
) -> set[Name]:
    """Those of the names against which such a refusal stands."""
    salts = await _salts(db)
    named = {each: name for name in names for each in _marks(salts, name)}
    rows = await db.rows(
        f"SELECT subject FROM refusals WHERE stands AND subject {AMONG} AND kind {AMONG}"
        f" AND role {AMONG}",
        *(json.dumps(list(each)) for each in (named, kinds, roles or (*STAFF, "contributor"))),
    )
    return {named[subject] for (subject,) in rows}


async def erased(db: Database, names: Iterable[Name] | None = None) -> Erased:
    """All erasures, or those of some names."""
    among = [] if names is None else [json.dumps(await marks(db, names))]
    rows = await db.rows(
        "SELECT subject, max(made) FROM refusals WHERE stands AND kind = 'erase'"
        f" {f'AND subject {AMONG}' if among else ''} GROUP BY 1",
        *among,
    )
    return Erased(dict(map(tuple, rows)), await _salts(db))


async def standing(db: Database) -> list[Refusal]:
    rows = await db.rows(f"SELECT {_COLUMNS} FROM refusals WHERE stands ORDER BY id")
    return [replace(Refusal(*row), elsewhere=bool(row["elsewhere"])) for row in rows]


async def turns(db: Database) -> dict[tuple[object, ...], int]:
    """Of every refusal that this home knows, lifted or not, by its `key`."""
    rows = await db.rows(f"SELECT {_KEY}, turns FROM refusals")
    return {tuple(key): turns for *key, turns in rows}


def legacy(hashes: Iterable[str]) -> list[Refusal]:
    """The erasures in an export of format 2, which has a remark's key in place of its mark."""
    return [Refusal(h if len(h) == MARK_LENGTH else mark(h), "erase", "operator") for h in hashes]


async def merge(db: Database, rows: Iterable[Refusal], *, foreign: bool = False) -> None:
    """The gate heeds them at once. `removal.obey` then deletes what they erase.

    Those of a `foreign` export can only add a "no".
    """
    if foreign:
        rows = [replace(row, elsewhere=True) for row in rows if row.turns % 2 == 0]
    async with db.transaction():
        await db.execute_many(
            f"INSERT INTO refusals ({_COLUMNS}, obeyed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)"
            f" ON CONFLICT ({_KEY}) DO UPDATE"
            " SET turns = excluded.turns, saved = 0, obeyed = 0 WHERE excluded.turns > turns",
            [tuple(vars(row).values()) for row in rows],
        )
        await db.execute(
            "INSERT OR IGNORE INTO salts (salt) SELECT substr(author, 1, instr(author, ':') - 1)"
            " FROM refusals WHERE NOT obeyed"
        )
        db.before_commit(keep_ledger)


async def marks(db: Database, names: Iterable[Name]) -> list[str]:
    """A person has one for each home whose refusals have come here."""
    salts = await _salts(db)
    return [each for name in names for each in _marks(salts, name)]


async def marked(db: Database, people: Iterable[int]) -> dict[str, int]:
    """These people, by their marks."""
    salts = await _salts(db)
    return {each: person for person in people for each in _marks(salts, person)}


async def read_ledger(db: Database, path: Path) -> set[str]:
    """Merge a ledger, and return its lines. One that a crash cut short was never committed."""
    lines: list[str] = []
    with suppress(FileNotFoundError):
        lines = path.read_text("ascii", errors="replace").splitlines()  # noqa: ASYNC240
    rows = []
    for line in lines:
        with suppress(ValueError, TypeError):
            rows.append(Refusal(**json.loads(line)))
    await merge(db, rows)
    return set(lines)


async def keep_ledger(db: Database) -> None:
    """Make the ledger and the table agree. It is written first, so a crash loses no "no"."""
    path = db.path.with_name(LEDGER)

    async def agreed() -> bool:
        size = await db.value("SELECT ledger_size FROM catalogue")
        return path.exists() and path.stat().st_size == size

    if await agreed() and not await db.row("SELECT 1 FROM refusals WHERE NOT saved"):
        return
    async with db.transaction():  # It keeps other processes from the file too.
        which, lines, known = "NOT saved", [], set[str]()
        if not await agreed():  # A restore, a crash or a person has changed one of the two.
            which, known = "TRUE", await read_ledger(db, path)
            lines.append(json.dumps({"home": await db.value("SELECT ledger_name FROM catalogue")}))
        await bind_copies(db, {})
        rows = await db.rows(f"SELECT {_COLUMNS} FROM refusals WHERE {which}")
        lines += [json.dumps(dict(row)) for row in rows]
        size = _append(path, [line for line in lines if line not in known])
        await db.execute("UPDATE refusals SET saved = 1 WHERE NOT saved")
        await db.execute("UPDATE catalogue SET ledger_size = ?", size)


def _append(path: Path, lines: list[str]) -> int:
    try:
        path.touch(mode=0o600)
        with path.open("ab") as file:
            # Each begins a line, in case a crash cut the last one short.
            file.write("".join(f"\n{line}" for line in lines).encode())
            file.flush()
            os.fsync(file.fileno())
            return file.tell()
    except OSError as error:
        raise Unwritable(f"{path} cannot be written: {error.strerror}") from error


async def _turn(db: Database, condition: str, *values: object) -> bool:
    """Lift those that stand, or put back those that were lifted, and their copies with them."""
    async with db.transaction():
        turned = await db.rows(
            f"WITH chosen AS MATERIALIZED (SELECT * FROM refusals WHERE {condition})"
            " UPDATE refusals SET turns = turns + 1, saved = 0 WHERE id IN (SELECT id FROM chosen"
            " UNION SELECT c.id FROM chosen p CROSS JOIN refusals c"
            " USING (kind, role, author, made, stands) WHERE c.via = p.subject AND c.via != '')"
            " RETURNING 1",
            *values,
        )
        db.before_commit(keep_ledger)
    return bool(turned)


async def _salts(db: Database) -> list[str]:
    return [salt for (salt,) in await db.rows("SELECT salt FROM salts ORDER BY id")]


def _marks(salts: Iterable[str], name: Name) -> list[str]:
    if isinstance(name, str):
        return [mark(name)]
    return [f"{salt}:{mark(f'{salt}{name}')[:PERSON_DIGITS]}" for salt in salts]
