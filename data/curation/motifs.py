"""Adding, editing, renaming, merging and deleting motifs, the starter's as well as the home's."""

from typing import Any

from core.errors import CatalogueError
from data.catalogue.changes import Outcome, Refused
from data.catalogue.edits import revised
from data.catalogue.lookup import impression_named, named
from data.catalogue.motif import CATEGORIES, Motif, slug
from data.catalogue.snapshot import MEANINGS, Catalogue, save_motif
from data.curation.editor import Editor
from data.curation.review import sent_record
from data.database import Database
from data.records import states
from data.records.labels import MAX_NAME, usable_name
from data.records.record import HAS_MOTIF, select_records

MAX_MEANING = 2000
MAX_ITEM = 500  # Characters of one source, alias or region.
MAX_ITEMS = {"impressions": 10, "sources": 30, "aliases": 30, "placement": 10}
NEW = "+"  # Before an impression or a motif that the catalogue does not have yet.

_KINDS = {"meaning", "impressions", "sources"}  # Edits that the history names.
_NAMING_A_MOTIF = (("parts", "motif"), ("local_knowledge", "motif"), ("motifs", "merged_into"))


def new_motif(name: str) -> Motif:
    name = _checked_name(name)
    return Motif(slug(name), name.title() if name.islower() else name)


def typed(catalogue: Catalogue, name: str, given: str | list[str]) -> Any:
    """The value of a field, from a person's text, or from her texts for a list."""
    if isinstance(given, str):
        return " ".join(given.split())
    words = filter(None, map(str.strip, given))
    return tuple(
        dict.fromkeys(_impression(catalogue, w) if name == "impressions" else w for w in words)
    )


def _impression(catalogue: Catalogue, word: str) -> str:
    """A slip of the thumb must not make a new impression, so a new one is marked."""
    name = word.removeprefix(NEW).strip()
    if known := impression_named(catalogue, name):
        return known.name
    if word.startswith(NEW) and usable_name(name):
        return name.title()
    raise Refused("unknown-impression", name)


async def add(editor: Editor, /, motif: Motif, record: int = 0, **given: Any) -> Outcome:
    """To the catalogue unless that has it, and to a `record`. A deleted motif comes back."""
    _check(given)
    async with editor.changing("add", motif) as done:
        if motif.id not in (await editor.motifs()).motifs:
            current = await editor.current(motif, new=True)
            await save_motif(editor.db, motif, **revised(current, given))
        if record:
            before = (await sent_record(editor.db, record)).motifs
            await states.change(editor.db, record, motifs=[*before, motif.id])
    return done


async def edit(editor: Editor, /, motif: Motif, **given: Any) -> Outcome:
    """New values of some of its FIELDS. `revised` says what else follows from them.

    Giving a marked language's text unchanged says that it is still right.
    """
    _check(given)
    kinds = {"meaning" if name in MEANINGS else name for name in given}
    kind = kinds.pop() if len(kinds) == 1 and kinds < _KINDS else "edit"
    async with editor.changing(kind, motif) as done:
        motif = await editor.current(motif)
        changes = revised(motif, given)
        marked = changes.get("to_check", motif.to_check)
        if checked := [each for each in marked if f"meaning_{each}" in given]:
            changes["to_check"] = tuple(each for each in marked if each not in checked)
        if changes:
            await save_motif(editor.db, motif, **changes)
    return done


async def confirm(editor: Editor, motif: Motif) -> Outcome:
    """What was confirmed is stored, so that a later starter's text never passes as checked.

    A language that is marked for a check stays so: the curator may not read it.
    """
    async with editor.changing("confirm", motif) as done:
        await editor.current(motif)
        seen = {name: getattr(motif, name) for name in (*MEANINGS, "impressions")}
        await save_motif(editor.db, motif, **seen, confirmed=True)
    return done


async def rename(editor: Editor, motif: Motif, name: str) -> Outcome:
    """Its id stays, and the old name still finds it."""
    name = _checked_name(name)
    async with editor.changing("rename", motif, name) as done:
        motif = await editor.current(motif)
        taken = named(await editor.motifs(), name)
        if taken and motif not in taken:
            raise Refused("name-taken", taken[0].name)
        if name != motif.name:
            aliases = _aliases(name, *motif.aliases, motif.name)
            await save_motif(editor.db, motif, name=name, aliases=aliases)
    return done


async def merge(editor: Editor, motif: Motif, into: Motif) -> Outcome:
    """`into` gains its names, photos, records and local knowledge, and keeps its own meaning.

    Only if `into` has no meaning or no impressions does it take those. Drawings are not carried.
    """
    db = editor.db
    if motif.id == into.id:
        raise Refused("same-motif")
    async with editor.changing("merge", motif, into.name) as done:
        motif, into = await editor.current(motif), await editor.current(into)
        names = (name for each in (motif, *motif.elsewhere) for name in (each.name, *each.aliases))
        given: dict[str, Any] = {
            "aliases": _aliases(into.name, *into.aliases, *names),
            "impressions": into.impressions or motif.impressions,
        }
        if motif.meaning("id") and not into.meaning("id"):
            given |= {name: getattr(motif, name) for name in (*MEANINGS, "to_check")}
            given["sources"] = tuple(dict.fromkeys([*motif.sources, *into.sources]))
        await save_motif(db, into, **revised(into, given))
        await retire(db, motif, into)
    return done


async def delete(editor: Editor, motif: Motif) -> Outcome:
    """Its imported photos are removed. Records only lose the label, and wait for another."""
    async with editor.changing("delete", motif) as done:
        await retire(editor.db, await editor.current(motif), None)
    return done


async def retire(db: Database, motif: Motif, heir: Motif | None) -> None:
    """Inside a change: delete a motif, and pass whatever names it to `heir`, if there is one."""
    now = heir.id if heir else None
    await save_motif(db, motif)
    await db.execute("UPDATE motifs SET deleted = 1, merged_into = ? WHERE id = ?", now, motif.id)
    if heir:
        await save_motif(db, heir)
        for table, column in _NAMING_A_MOTIF:
            await db.execute(
                f"UPDATE {table} SET {column} = ? WHERE {column} = ?", heir.id, motif.id
            )
    else:
        sql = "UPDATE parts SET removed = mask IS NULL, motif = NULL WHERE motif = ?"
        await db.execute(sql, motif.id)
        await db.execute(
            "UPDATE local_knowledge SET status = 'rejected' WHERE motif = ? AND status = 'waiting'",
            motif.id,
        )
    for record in await select_records(db, HAS_MOTIF, motif.id):
        motifs = [each for old in record.motifs if (each := now if old == motif.id else old)]
        # Its photos must not pass to its next motif unseen.
        if not heir and record.motif == motif.id and record.status == "approved":
            await states.change(db, record.id, status="waiting", reason="")
        await states.change(db, record.id, motifs=motifs)


def _aliases(name: str, *others: str) -> tuple[str, ...]:
    spellings = {slug(other): other for other in reversed(others)}
    return tuple(dict.fromkeys(spellings[slug(o)] for o in others if slug(o) != slug(name)))


def _checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not usable_name(name):
        raise Refused("bad-name", MAX_NAME)
    return name


def _check(given: dict[str, Any]) -> None:
    for name, value in given.items():
        most = MAX_MEANING if name in MEANINGS else MAX_ITEM
        if any(len(text) > most for text in ([value] if isinstance(value, str) else value)):
            raise Refused("too-long", most)
        if name in MAX_ITEMS and len(value) > (most := MAX_ITEMS[name]):
            raise Refused("too-many", most)
    if given.get("category", "") not in ("", *CATEGORIES):
        raise CatalogueError(f"The category must be one of: {', '.join(CATEGORIES)}.")
