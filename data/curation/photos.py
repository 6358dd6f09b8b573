"""Moving, hiding, removing and erasing photos, whether an import or a record brought them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from data.catalogue.changes import Outcome, log_final
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue, load_catalogue, remove_picture, save_motif
from data.curation.editor import Editor, Refused
from data.database import Database
from data.home import Home
from data.records import erasures, states
from data.records.record import find_record
from data.records.removal import purge

_AMONG = "digest IN (SELECT value FROM json_each(?))"


def pictures_under(catalogue: Catalogue, motif: str) -> list[Picture]:
    """What a curator sees of a motif: hidden photos too, the newest first, and then drawings."""
    own = [picture for picture in catalogue.pictures.values() if picture.motif == motif]
    return [p for p in reversed(own) if not p.drawn] + [p for p in own if p.drawn]


@dataclass(frozen=True)
class Held:
    """A photo as a record holds it."""

    record: int
    motif: str | None
    hidden: bool
    removed: bool
    allowed: bool  # Its contributor lets others see it.


async def held(db: Database, digest: str) -> Held | None:
    """In the newest record that has it. A draft is still its contributor's alone."""
    row = await db.row(
        "SELECT record, coalesce(p.motif, r.motif), hidden, removed, shown FROM record_photos p"
        " JOIN records r ON r.id = record WHERE digest = ? AND status != 'draft'"
        " ORDER BY r.id DESC",
        digest,
    )
    return Held(row[0], row[1], *map(bool, row[2:])) if row else None


async def move(editor: Editor, digests: Sequence[str], motif: Motif) -> Outcome:
    db = editor.db
    async with editor.changing("photo-move", motif, str(len(digests))) as done:
        await editor.current(motif)
        if await _set_in_records(db, digests, motif=motif.id):
            await save_motif(db, motif)
            sql = f"UPDATE pictures SET motif = ?1 WHERE motif != ?1 AND {_AMONG}"
            await db.execute(sql, motif.id, json.dumps(digests))
    return done


async def hide(editor: Editor, digests: Sequence[str], hidden: bool = True) -> Outcome:
    """A hidden photo still teaches the engine. Showing it again never overrides a contributor."""
    kind = "photo-hide" if hidden else "photo-show"
    async with editor.changing(kind, detail=str(len(digests))) as done:
        await _set_in_records(editor.db, digests, hidden=hidden)
        sql = f"UPDATE pictures SET shown = ?1 WHERE shown != ?1 AND {_AMONG}"
        await editor.db.execute(sql, not hidden, json.dumps(digests))
    return done


async def remove(editor: Editor, digests: Sequence[str]) -> Outcome:
    """Out of the catalogue. A record keeps its photo, and an import's file stays for undo."""
    async with editor.changing("photo-remove", detail=str(len(digests))) as done:
        await _set_in_records(editor.db, digests, removed=True)
        await remove_picture(editor.db, *digests)
    return done


async def put_back(editor: Editor, digests: Sequence[str]) -> Outcome:
    """Let records' removed photos into the catalogue again."""
    async with editor.changing("photo-back", detail=str(len(digests))) as done:
        await _set_in_records(editor.db, digests, removed=False)
    return done


async def erase(home: Home, digests: Sequence[str]) -> None:
    """For good and at once, from records too. No undo, import or restore brings them back.

    A contributor's record that is left with no photo is rejected, so she hears and can add one.
    """
    db, which = home.db, json.dumps(digests)
    async with db.transaction():
        await erasures.remember(db, digests)
        await db.execute(f"DELETE FROM pictures WHERE {_AMONG}", which)
        sql = f"SELECT DISTINCT record, digest FROM record_photos WHERE {_AMONG}"
        for number, digest in await db.rows(sql, which):
            await states.remove_photo(db, number, digest)
            record = await find_record(db, number)
            if record and record.contributor and record.status != "draft" and not record.size:
                await states.change(db, number, status="rejected", reason="")
        await log_final(db, "photo-erase", str(len(digests)))
    await purge(home)
    await db.checkpoint()


async def file_names(db: Database) -> list[tuple[str, str]]:
    """The digest and original name of every stored photo, in the catalogue or out of it."""
    rows = await db.rows(
        "SELECT digest, file_name FROM pictures"
        " UNION SELECT digest, file_name FROM record_photos WHERE digest NOT NULL"
    )
    return [(digest, name) for digest, name in rows]


async def choose_card(editor: Editor, picture: str) -> Outcome:
    """Make a picture the first of its motif. Should it be hidden later, the next one leads."""
    async with editor.db.transaction():
        catalogue = await load_catalogue(editor.home)
        chosen = catalogue.pictures.get(picture)
        if chosen is None or not chosen.shown:
            raise Refused("not-shown", "Only a picture that everyone may see can lead a card.")
        motif = catalogue.motifs[chosen.motif]
        async with editor.changing("card", motif) as done:
            await save_motif(editor.db, motif, card=picture)
    return done


async def _set_in_records(db: Database, digests: Sequence[str], **values: Any) -> bool:
    """Change the photos in every record that has them. Return whether any is imported too."""
    which = json.dumps(digests)
    imported = await db.rows(f"SELECT digest FROM pictures WHERE {_AMONG}", which)
    recorded = await db.rows(
        "SELECT digest, record FROM record_photos p JOIN records r ON r.id = p.record"
        f" WHERE status != 'draft' AND {_AMONG}",
        which,
    )
    if lost := set(digests) - {row["digest"] for row in (*imported, *recorded)}:
        raise Refused("photo-gone", f"There is no photo {min(lost)}.")
    for digest, number in recorded:
        await states.change_photo(db, number, digest, **values)
    return bool(imported)
