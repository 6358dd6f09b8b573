"""A contributor's changes to a record. Each one can be repeated without further effect."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.errors import SongketError
from data.catalogue import parts
from data.catalogue.motif import LANGUAGES, slug
from data.database import Database
from data.records import states
from data.records.labels import NAMES_APART, Label, own_names
from data.text import translate

USUAL_FIELDS = ("year", "material", "size", "inventory")
DETAILS = ("weaver", "place_name")
MAX_MOTIFS = 12
MAX_FIELDS = 50
MAX_NOTE = 20_000  # Characters: five of Telegram's longest messages.
_NOTHING = Label()


class RecordFull(SongketError):
    """The record has as many motifs or fields, or as long a note, as it may."""


async def name_motifs(db: Database, number: int, motifs: Sequence[str], names: str) -> None:
    """Catalogue motifs, and the contributor's names. A reviewed record goes back to curators."""
    if len(own_names(names)) > MAX_MOTIFS:
        raise RecordFull
    async with db.transaction():
        now = await states.state(db, number)
        decided = now.get("status") in ("approved", "rejected")
        if decided and list(motifs) == now["motifs"] and len(motifs) == len(own_names(names)) > 0:
            return  # She only repeats what the curator chose.
        if await states.change(db, number, motifs=motifs, motif_name=names):
            await states.reopen(db, number)
            gone = {*now["motifs"], *map(slug, own_names(now["motif_name"]))}
            gone -= {*motifs, *map(slug, own_names(names))}  # A part must not go on teaching these.
            stale = [part.id for part in await parts.of_records(db, [number]) if part.motif in gone]
            await parts.leave_out(db, stale, out=False)


async def apply_label(
    db: Database, number: int, label: Label, old: Label = _NOTHING, *, further: bool = False
) -> None:
    """Write what a label says. What it leaves out stays, and its note is added to the record's.

    In place of an `old` label, only what differs is touched, so that later corrections stay.
    `further` motifs join the record's, and otherwise they replace them.
    """
    async with db.transaction():
        if not (now := await states.state(db, number)):
            return
        renames = (label.motif, label.motif_name) != (old.motif, old.motif_name)
        if further:
            names = (*own_names(now["motif_name"]), *own_names(label.motif_name))
            kept = {slug(name): name for name in names if name not in own_names(old.motif_name)}
            motifs = [each for each in (*now["motifs"], *label.motifs) if each not in old.motifs]
            await name_motifs(db, number, [*dict.fromkeys(motifs)], NAMES_APART.join(kept.values()))
        elif renames and (label.named or now["motif_name"] == old.motif_name):
            await name_motifs(db, number, label.motifs, label.motif_name)
        values: dict[str, Any] = {}
        for detail in DETAILS:
            was, text = getattr(old, detail), getattr(label, detail)
            if text != was and (text or now[detail] == was):
                values[detail] = text
        if label.note != old.note:
            values["note"] = _rewritten(now["note"], old.note, label.note)
        gone = {name: "" for name, _ in old.fields.items() & now["fields"].items()}
        edits = (gone | label.fields).items()
        given = {name: text for name, text in edits if text != old.fields.get(name)}
        await states.change(db, number, **values, fields=with_fields(now["fields"], given))


def usual_name(name: str) -> str:
    """The Indonesian one of a field that the chat offers, so that `Year` and `Tahun` are one."""
    for message in (f"record-field-{each}" for each in USUAL_FIELDS):
        if slug(name) in (slug(translate(language, message)) for language in LANGUAGES):
            return translate("id", message)
    return name


def with_fields(fields: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """A name matches as in `usual_name`, in any letter case. An empty text removes its field."""
    merged, spelt = dict(fields), {usual_name(name).casefold(): name for name in fields}
    for name, text in given.items():
        usual = usual_name(name)
        merged[name if name in fields else spelt.setdefault(usual.casefold(), usual)] = text
    kept = {name: text for name, text in merged.items() if text}
    if len(kept) > max(MAX_FIELDS, len(fields)):
        raise RecordFull
    return kept if given else dict(fields)


def _rewritten(note: str, old: str, new: str) -> str:
    """With the lines `new` in place of `old`, or else at its end, and never twice."""
    lines = f"\n{note}\n"
    if old:
        lines = lines.replace(f"\n{old}\n", f"\n{new}\n" if new else "\n", 1)
    if len(lines := (lines if f"\n{new}\n" in lines else lines + new).strip()) > MAX_NOTE:
        raise RecordFull
    return lines
