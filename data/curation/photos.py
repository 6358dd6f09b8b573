"""Moving, hiding, removing and erasing photos, whether an import or a record brought them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from data.catalogue.changes import Outcome, Refused, log_final
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue, load_catalogue, save_motif
from data.curation.editor import Editor
from data.database import AMONG, Database
from data.home import Home
from data.photos import holdings, refusals
from data.photos.refusals import Kind
from data.records import states
from data.records.record import find_records
from data.records.removal import wipe

_HIDING: tuple[Kind, ...] = ("hide", "private", "erase")  # An erased photo may be sent anew.
_SENT = (  # A draft is still its contributor's alone.
    "FROM holdings h JOIN parts p ON holding = h.id LEFT JOIN records r ON r.id = record"
    f" WHERE mask IS NULL AND status IS NOT 'draft' AND digest {AMONG}"
)


def pictures_under(catalogue: Catalogue, motif: str) -> list[Picture]:
    """What a curator sees of a motif: hidden photos too, the newest first, and then drawings."""
    own = [picture for picture in catalogue.pictures.values() if picture.motif == motif]
    return [p for p in reversed(own) if not p.drawn] + [p for p in own if p.drawn]


@dataclass(frozen=True)
class Held:
    """What a curator can change about a photo. `gate.why` says who can see it."""

    record: int | None  # None: an import holds it
    motif: str | None
    hidden: bool  # by a refusal that a curator can lift
    removed: bool


async def credited(db: Database, digests: Sequence[str]) -> list[Picture]:
    """These photos with their credits, whether or not they are in the catalogue."""
    rows = await db.rows(
        "SELECT digest, coalesce(r.credit, h.credit), coalesce(r.licence, h.licence)"
        " FROM holdings h LEFT JOIN records r ON r.id = record"
        f" WHERE digest {AMONG} AND status IS NOT 'draft' ORDER BY 2, 3",
        json.dumps(list(digests)),
    )
    found = {d: Picture(d, "", credit=credit, licence=licence) for d, credit, licence in rows}
    return [found.get(digest) or Picture(digest, "") for digest in digests]


async def held(db: Database, digest: str) -> Held | None:
    """As the catalogue has it: by its import, or else by the newest record."""
    row = await db.row(
        f"SELECT record, coalesce(p.motif, r.motif), removed {_SENT}"
        " AND (record OR NOT removed) ORDER BY record NOT NULL, record DESC",
        json.dumps([digest]),
    )
    hidden = await refusals.refusing(db, _HIDING, [digest], refusals.STAFF)
    return Held(row[0], row[1], bool(hidden), bool(row[2])) if row else None


async def move(editor: Editor, digests: Sequence[str], motif: Motif) -> Outcome:
    async with editor.changing("photo-move", motif, str(len(digests))) as done:
        await editor.current(motif)
        await _set_parts(editor.db, digests, "motif", motif.id)
    return done


async def hide(
    editor: Editor, digests: Sequence[str], hidden: bool = True, *, web_only: bool = False
) -> Outcome:
    """A hidden photo still teaches the engine. Showing it again never overrides a contributor."""
    kinds: tuple[Kind, ...] = ("no-web",) if web_only else _HIDING
    kind = f"{'web' if web_only else 'photo'}-{'hide' if hidden else 'show'}"
    async with editor.changing(kind, detail=str(len(digests))) as done:
        await _parts(editor.db, digests)
        if hidden:
            await refusals.refuse(editor.db, kinds[0], digests, editor.by)
        else:
            await refusals.lift(editor.db, kinds, digests, editor.by)
    return done


async def remove(editor: Editor, digests: Sequence[str]) -> Outcome:
    """Out of the catalogue. A record keeps its photo, and an import's file stays for undo."""
    async with editor.changing("photo-remove", detail=str(len(digests))) as done:
        await _set_parts(editor.db, digests, "removed", True)
    return done


async def put_back(editor: Editor, digests: Sequence[str]) -> Outcome:
    """Let records' removed photos into the catalogue again."""
    async with editor.changing("photo-back", detail=str(len(digests))) as done:
        await _set_parts(editor.db, digests, "removed", False)
    return done


async def erase(home: Home, digests: Sequence[str]) -> None:
    """For good and at once, from records too. No undo, import or restore brings them back.

    A contributor's record that is left with no photo is rejected, so she hears and can add one.
    """
    db = home.db
    async with db.transaction():
        await refusals.refuse(db, "erase", digests, refusals.OPERATOR)
        emptied = await holdings.drop(db, f"digest {AMONG}", json.dumps(digests))
        for record in await find_records(db, emptied):
            if record.contributor and record.status != "draft":
                await states.change(db, record.id, status="rejected", reason="")
        await log_final(db, "photo-erase", str(len(digests)), emptied)
    await wipe(home)


async def file_names(db: Database) -> list[tuple[str, str]]:
    """The digest and original name of every stored photo, in the catalogue or out of it."""
    rows = await db.rows("SELECT DISTINCT digest, file_name FROM holdings WHERE digest NOT NULL")
    return [(digest, name) for digest, name in rows]


async def choose_card(editor: Editor, picture: str) -> Outcome:
    """Make a picture the first of its motif. Should it be hidden later, the next one leads."""
    async with editor.db.transaction():
        catalogue = await load_catalogue(editor.home)
        chosen = catalogue.pictures.get(picture)
        if chosen is None or not chosen.shown:
            raise Refused("not-shown")
        motif = catalogue.motifs[chosen.motif]
        async with editor.changing("card", motif) as done:
            await save_motif(editor.db, motif, card=picture)
    return done


async def _parts(db: Database, digests: Sequence[str]) -> list[int]:
    """Of every holder. An import's part that was removed is there only for undo."""
    rows = await db.rows(f"SELECT digest, p.id, record OR NOT removed {_SENT}", json.dumps(digests))
    if set(digests) - {digest for digest, *_ in rows}:
        raise Refused("photo-gone")
    return [part for _, part, live in rows if live]


async def _set_parts(db: Database, digests: Sequence[str], column: str, value: object) -> None:
    sql = f"UPDATE parts SET {column} = ?1 WHERE {column} IS NOT ?1 AND id {AMONG}"
    await db.execute(sql, value, json.dumps(await _parts(db, digests)))
