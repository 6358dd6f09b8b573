"""Naming, moving, hiding, removing and erasing photos and their parts.

An `id` is a picture's: a photo's digest, or a part's, which begins with its photo's digest.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from data.catalogue import parts
from data.catalogue.changes import Outcome, Refused, log_final
from data.catalogue.motif import Motif, Picture
from data.catalogue.parts import Part
from data.catalogue.snapshot import Catalogue, load_catalogue, save_motif
from data.curation.editor import Editor
from data.curation.review import sent_record
from data.database import AMONG, Database
from data.home import Home
from data.photos import holdings, refusals
from data.photos.refusals import Kind
from data.records import states
from data.records.record import find_records
from data.records.removal import wipe

# The refusals that showing lifts, by whether it is about the web alone. Hiding makes the first.
# An erased photo may be sent anew.
_NO: dict[bool, tuple[Kind, ...]] = {False: ("hide", "private", "erase"), True: ("no-web",)}


@dataclass(frozen=True)
class Holder:
    """A record or an import that has a photo. `gate.why` says who can see it."""

    digest: str
    holding: int
    record: int | None  # None: an import
    motif: str | None
    removed: bool
    credit: str
    licence: str


def photo_of(id_: str) -> str:
    return id_.partition(".")[0]


def pictures_under(catalogue: Catalogue, motif: str) -> list[Picture]:
    """What a curator sees of a motif: hidden photos too, the newest first, and then drawings.

    A photo with its name is there whole until a part of it teaches that name.
    """
    own = [picture for picture in catalogue.pictures.values() if picture.motif == motif]
    in_parts = {picture.photo for picture in own if picture.mask}
    photos = [p for p in reversed(own) if not p.drawn and p.id not in in_parts]
    return photos + [picture for picture in own if picture.drawn]


async def holders(db: Database, ids: Iterable[str]) -> list[Holder]:
    """The one that names a photo in the catalogue comes first: its import, or its newest record.

    A draft is still its contributor's alone.
    """
    rows = await db.rows(
        "SELECT digest, holding, t.record, label, removed, t.credit, t.licence"
        " FROM taught_parts t LEFT JOIN records r ON r.id = record WHERE mask IS NULL"
        f" AND status IS NOT 'draft' AND digest {AMONG} ORDER BY record NOT NULL, record DESC",
        json.dumps([*map(photo_of, ids)]),
    )
    return [Holder(*row) for row in rows]


async def standing(db: Database, ids: Sequence[str]) -> list[Holder]:
    """Without the imports that were removed, which are there only for undo."""
    found = await holders(db, ids)
    if set(map(photo_of, ids)) - {holder.digest for holder in found}:
        raise Refused("photo-gone")
    return [holder for holder in found if holder.record or not holder.removed]


async def credited(db: Database, wanted: Sequence[Picture | str]) -> list[Picture]:
    """These photos or parts with their credits, whether or not they are in the catalogue."""
    pictures = [Picture(each, "") if isinstance(each, str) else each for each in wanted]
    found = sorted(await holders(db, (p.id for p in pictures)), key=lambda h: (h.credit, h.licence))
    terms = {each.digest: each for each in found}
    return [
        replace(p, credit=h.credit, licence=h.licence) if (h := terms.get(photo_of(p.id))) else p
        for p in pictures
    ]


async def hidden_by_staff(db: Database, digest: str, *, web_only: bool = False) -> bool:
    """Whether it has a refusal that a curator can lift."""
    return bool(await refusals.refusing(db, _NO[web_only], [digest], refusals.STAFF))


async def file_names(db: Database) -> list[tuple[str, str]]:
    """The digest and original name of every stored photo, in the catalogue or out of it."""
    rows = await db.rows("SELECT DISTINCT digest, file_name FROM holdings WHERE digest NOT NULL")
    return [(digest, name) for digest, name in rows]


async def name_parts(
    editor: Editor, named: Sequence[Part], motif: Motif | None, *, new: bool = False
) -> Outcome:
    """With no motif they are left out for good."""
    async with editor.changing(
        "parts-name" if motif else "parts-out", motif, str(len(named))
    ) as done:
        if motif:
            await _name(editor.db, named, await editor.current(motif, new=new))
        else:
            await parts.leave_out(editor.db, (part.id for part in named))
    return done


async def move(editor: Editor, ids: Sequence[str], motif: Motif) -> Outcome:
    """A part moves alone. A photo takes along the parts that had its name."""
    async with editor.changing("photo-move", motif, str(len(ids))) as done:
        whole, found = await _held(editor.db, ids)
        before = {(holder.holding, holder.motif) for holder in whole if holder.motif}
        along = [p for p in found if p.by != "photo" and (p.holding, p.motif) in before]
        alone = [part for part in found if part.picture.id in ids]
        await _name(editor.db, [*along, *alone], await editor.current(motif))
        await _set_photos(editor.db, [holder.holding for holder in whole], "motif", motif.id)
    return done


async def hide(
    editor: Editor, ids: Sequence[str], hidden: bool = True, *, web_only: bool = False
) -> Outcome:
    """It holds for all of a photo, which still teaches. Showing never overrides a contributor."""
    kind = f"{'web' if web_only else 'photo'}-{'hide' if hidden else 'show'}"
    digests = set(map(photo_of, ids))
    async with editor.changing(kind, detail=str(len(digests))) as done:
        await standing(editor.db, ids)
        if hidden:
            await refusals.refuse(editor.db, _NO[web_only][0], digests, editor.by)
        else:
            await refusals.lift(editor.db, _NO[web_only], digests, editor.by)
    return done


async def remove(editor: Editor, ids: Sequence[str], removed: bool = True) -> Outcome:
    """Out of the catalogue, or a record's back in. An import's file stays for undo."""
    db, kind = editor.db, "photo-remove" if removed else "photo-back"
    async with editor.changing(kind, detail=str(len(ids))) as done:
        whole, found = await _held(db, ids)
        await _set_photos(db, [holder.holding for holder in whole], "removed", removed)
        await parts.leave_out(db, (part.id for part in found if part.picture.id in ids), removed)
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


async def choose_card(editor: Editor, id_: str) -> Outcome:
    """Make a picture the first of its motif. Should it be hidden later, the next one leads."""
    async with editor.db.transaction():
        catalogue = await load_catalogue(editor.home)
        chosen = catalogue.pictures.get(id_)
        if chosen is None or not chosen.shown:
            raise Refused("not-shown")
        if not any(chosen.id in (p.id, p.photo) for p in catalogue.pictures_of(chosen.motif)):
            raise Refused("no-part")
        motif = catalogue.motifs[chosen.motif]
        async with editor.changing("card", motif) as done:
            await save_motif(editor.db, motif, card=chosen.id)
    return done


async def _held(db: Database, ids: Sequence[str]) -> tuple[list[Holder], list[Part]]:
    """The holders of the whole photos among the ids, and all the parts of any photo among them."""
    live = {holder.holding: holder for holder in await standing(db, ids)}
    found = [part for part in await parts.of_photos(db, map(photo_of, ids)) if part.holding in live]
    return [holder for holder in live.values() if holder.digest in ids], found


async def _name(db: Database, named: Sequence[Part], motif: Motif) -> None:
    """A photo's only part stands for the photo, and a record's only photo for the record.

    They are renamed, so that the wrong name does not stay on them.
    """
    for part in named:
        record = await sent_record(db, part.record) if part.record else None
        if part.by != "photo" or len(await parts.of_holding(db, part.holding)) > 1:
            await parts.name(db, [part.id], motif.id)
            if record:
                await states.change(db, record.id, motifs=[*record.motifs, motif.id])
        elif record and record.size == 1 and record.motifs == (part.motif,):
            await states.change(db, record.id, motifs=[motif.id])
            await _set_photos(db, [part.holding], "motif", None)
        else:
            await _set_photos(db, [part.holding], "motif", motif.id)


async def _set_photos(db: Database, held: Sequence[int], column: str, value: object) -> None:
    sql = f"UPDATE parts SET {column} = ?1 WHERE {column} IS NOT ?1 AND mask IS NULL"
    await db.execute(f"{sql} AND holding {AMONG}", value, json.dumps(held))
