"""The parts of held photos, and their names. Nothing else writes a part that has a mask.

Which of them teach is decided by the view `taught_parts`, so no approval or undo need come here.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from core.parts.mask import Mask, Point
from data.catalogue.motif import Picture, picture_id
from data.database import AMONG, Database

_NUMBER = "SELECT count(*) FROM parts WHERE holding = t.holding AND id <= t.id AND mask NOT NULL"
_UNNAMED = "mask NOT NULL AND listed AND NOT removed AND taught IS NULL"
_UNMAPPED = (  # The chat maps a draft, and a photo just sent, with the numbers that she saw.
    "SELECT h.id FROM holdings h INDEXED BY holdings_to_map LEFT JOIN records r ON r.id = record"
    " WHERE simple IS NULL AND digest NOT NULL AND status IS NOT 'draft'"
    " AND (status = 'approved' OR due <= CAST(strftime('%s') AS INTEGER))"
    " UNION SELECT holding FROM parts WHERE rough"
)


@dataclass(frozen=True)
class Part:
    id: int
    holding: int
    digest: str
    record: int | None  # None: an import's
    number: int  # from 1, on its photo
    mask: Mask
    motif: str | None  # what it teaches once it is approved; None while it waits for a name
    name: str  # a person's words for a motif that the catalogue lacked
    by: Literal["person", "engine", "photo"] | None  # "photo": it takes the photo's one name
    removed: bool  # A person said that it is no motif.

    @property
    def picture(self) -> Picture:
        return Picture(picture_id(self.digest, self.mask), self.motif or "", mask=self.mask)


@dataclass(frozen=True)
class Saved:
    """A part as an export carries it."""

    mask: str
    motif: str | None = None
    name: str = ""
    by: Literal["person", "engine"] | None = None
    removed: bool = False
    at: str | None = None  # where an import pointed


@dataclass(frozen=True)
class Mapped:
    """What an export carries of a held photo's map."""

    simple: bool | None  # as in `set_mapped`; None if it was only pointed at
    parts: list[Saved]


@dataclass(frozen=True)
class Unmapped:
    holding: int
    digest: str
    filed_as: str | None  # the motif of an imported picture that belongs to no record
    fresh: bool  # It was never mapped. Otherwise only its `rough` parts are left to do.
    rough: dict[int, tuple[Point, list[Point]]]  # by part: its point, and those with other names


async def holding_of(db: Database, digest: str, record: int | None) -> int | None:
    sql = "SELECT id FROM holdings WHERE digest = ? AND record IS ?"
    holding: int | None = await db.value(sql, digest, record)
    return holding


async def of_holding(db: Database, holding: int) -> list[Part]:
    return await _select(db, "holding = ?", holding)


async def of_records(db: Database, numbers: Iterable[int]) -> list[Part]:
    return await _select(db, f"record {AMONG}", json.dumps(list(numbers)))


async def of_photos(db: Database, digests: Iterable[str]) -> list[Part]:
    """Of every holder, drafts too."""
    return await _select(db, f"digest {AMONG}", json.dumps(list(digests)))


async def find(db: Database, ids: Iterable[int]) -> list[Part]:
    return await _select(db, f"id {AMONG}", json.dumps(list(ids)))


async def unnamed(db: Database, limit: int = -1) -> list[Part]:
    """Those of approved photos that wait for a name, the oldest first."""
    return await _select(db, _UNNAMED, limit=limit)


async def unnamed_count(db: Database) -> int:
    return int(await db.value(f"SELECT count(*) FROM taught_parts WHERE {_UNNAMED}"))


async def name(db: Database, ids: Iterable[int], motif: str | None, words: str = "") -> None:
    """As a person. None takes a name away, also one that the engine or the photo gave."""
    await _set(db, ids, motif=motif, words=words, named_by="person", removed=False)


async def leave_out(db: Database, ids: Iterable[int], out: bool = True) -> None:
    """They are no motif, so they never teach and nobody is asked about them again."""
    await _set(db, ids, motif=None, words="", named_by="person" if out else None, removed=out)


async def point(db: Database, holding: int, at: Point, motif: str) -> int:
    """Name the part under a point, and return its id. It needs no engine: where no part is known,
    a square stands for it until the photo is mapped."""
    spot = json.dumps([round(each, 3) for each in at])
    async with db.transaction():
        rows = await db.rows(
            "SELECT id, mask, at FROM parts WHERE holding = ? AND mask NOT NULL", holding
        )
        same = [id_ for id_, _, where in rows if where == spot]
        free = [(id_, Mask(mask)) for id_, mask, where in rows if not where]
        under = [id_ for id_, mask in sorted(free, key=lambda p: p[1].area) if mask.contains(at)]
        square = {"holding": holding, "mask": Mask.round(at).text, "rough": True}
        part: int = next(iter(same or under), None) or await db.insert("parts", square)
        await _set(db, [part], motif=motif, words="", named_by="person", removed=False, at=spot)
    return part


async def add(db: Database, holding: int, mask: Mask, sure_of: str | None = None) -> None:
    """A part that the engine found, unless the photo has it already or has gone meanwhile."""
    await db.execute(
        "INSERT INTO parts (holding, mask, motif, named_by)"
        " SELECT id, ?2, ?3, iif(?3 IS NULL, NULL, 'engine') FROM holdings WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM parts WHERE holding = ?1 AND mask = ?2)",
        *(holding, mask.text, sure_of),
    )


async def outline(db: Database, part: int, mask: Mask) -> None:
    """Give a part a truer mask: it was only pointed at, or held another part too."""
    await _set(db, [part], mask=mask.text, rough=False)


async def set_mapped(db: Database, holding: int, *, simple: bool) -> bool:
    """`simple`: one name can stand for all of the photo. False if it was mapped already."""
    sql = "UPDATE holdings SET simple = ? WHERE id = ? AND simple IS NULL RETURNING 1"
    return bool(await db.rows(sql, simple, holding))


async def unmapped_count(db: Database) -> int:
    return int(await db.value(f"SELECT count(*) FROM ({_UNMAPPED})"))


async def unmapped_photos(db: Database) -> set[str]:
    sql = f"SELECT digest FROM holdings WHERE id IN ({_UNMAPPED})"
    return {digest for (digest,) in await db.rows(sql)}


async def unmapped(db: Database, among: list[int] | None = None) -> list[Unmapped]:
    """The oldest first."""
    if among is None:
        among = [holding for (holding,) in await db.rows(_UNMAPPED)]
    rows = await db.rows(
        "SELECT h.id, digest, iif(record, NULL, motif), simple IS NULL, (SELECT json_group_array("
        " json_array(id, json(at), motif, rough)) FROM parts WHERE holding = h.id AND at NOT NULL)"
        " FROM holdings h JOIN parts ON holding = h.id AND mask IS NULL"
        f" WHERE h.id {AMONG} AND digest NOT NULL ORDER BY h.id",
        json.dumps(among),
    )
    found = []
    for id_, digest, filed_as, fresh, listed in rows:
        points = [(part, (x, y), motif, rough) for part, (x, y), motif, rough in json.loads(listed)]
        rough = {
            part: (at, [rival for _, rival, other, _ in points if other != motif])
            for part, at, motif, rough in points
            if rough
        }
        if fresh or rough:
            found.append(Unmapped(id_, digest, filed_as, bool(fresh), rough))
    return found


async def dump(db: Database) -> dict[tuple[str, int | None], Mapped]:
    """By digest and record, for each holding that is mapped or has parts."""
    saved: dict[tuple[str, int | None], Mapped] = {}
    for digest, record, simple, mask, motif, words, by, removed, at in await db.rows(
        "SELECT digest, record, simple, mask, motif, words, named_by, removed, at FROM parts p"
        " JOIN holdings h ON h.id = holding WHERE coalesce(simple, mask) NOT NULL ORDER BY p.id"
    ):
        own = saved.setdefault((digest, record), Mapped(None if simple is None else simple > 0, []))
        if mask:
            own.parts.append(Saved(mask, motif, words, by, bool(removed), at))
    return saved


async def load(db: Database, holding: int, mapped: Mapped) -> None:
    """Add another home's parts. What a person has said here stays. Raises ValueError."""
    async with db.transaction():
        if mapped.simple is not None:
            await set_mapped(db, holding, simple=mapped.simple)
        for part in mapped.parts:
            mask = Mask.parse(part.mask)
            at = _point_in(part.at) if part.at else None
            here = await db.row(
                "SELECT id, named_by FROM parts WHERE holding = ? AND (mask = ? OR at = ?)",
                *(holding, mask.text, part.at),
            )
            said = asdict(part) | {"words": part.name, "named_by": part.by}
            said = {key: said[key] for key in ("motif", "words", "named_by", "removed", "at")}
            if here is None:
                rough = at is not None and mask == Mask.round(at)
                where = {"holding": holding, "mask": mask.text, "rough": rough}
                await db.insert("parts", where | said)
            elif part.by == "person" != here["named_by"]:
                await _set(db, [here["id"]], **said)


def _point_in(text: str) -> Point:
    match json.loads(text):
        case [float(x) | int(x), float(y) | int(y)] if 0 <= x <= 1 and 0 <= y <= 1:
            return x, y
    raise ValueError(f"{text[:40]!r} is no point on a photo")


async def _set(db: Database, ids: Iterable[int], **values: object) -> None:
    columns = f"({', '.join(values)})"
    given = f"({', '.join(f'?{n}' for n in range(1, len(values) + 1))})"
    await db.execute(
        f"UPDATE parts SET {columns} = {given}"
        f" WHERE {columns} IS NOT {given} AND mask NOT NULL AND id {AMONG}",
        *(*values.values(), json.dumps(list(ids))),
    )


async def _select(db: Database, condition: str, *values: object, limit: int = -1) -> list[Part]:
    rows = await db.rows(
        f"SELECT id, holding, digest, record, ({_NUMBER}), mask, taught, words,"
        " iif(taught IS NULL, NULL, iif(whole, 'photo', named_by)), removed"
        f" FROM taught_parts t WHERE mask NOT NULL AND {condition}"
        f" ORDER BY holding, id LIMIT {limit:d}",
        *values,
    )
    return [
        Part(id_, holding, digest, record, number, Mask(mask), motif, words, by, bool(removed))
        for id_, holding, digest, record, number, mask, motif, words, by, removed in rows
    ]
