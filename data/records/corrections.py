"""A contributor's changes to a record. Each one can be repeated without further effect."""

from typing import Literal

from data.database import Database
from data.records import states
from data.records.labels import Label
from data.records.record import Location

Detail = Literal["weaver", "note", "place_name"]


async def name_motif(db: Database, number: int, motif: str | None, typed: str = "") -> None:
    """A catalogue motif, a typed name, or neither. A reviewed record goes back to the curators."""
    async with db.transaction():
        if motif and await db.value("SELECT motif FROM records WHERE id = ?", number) == motif:
            return
        if await states.change(db, number, motifs=[motif] if motif else [], motif_name=typed):
            await states.reopen(db, number)


async def set_detail(db: Database, number: int, detail: Detail, text: str) -> None:
    await states.change(db, number, **{detail: text})


async def set_place(db: Database, number: int, place: Location | None) -> None:
    await states.change(db, number, place=place)


async def apply_label(db: Database, number: int, label: Label) -> None:
    """Whatever the label leaves out stays as it is."""
    async with db.transaction():
        if label.motif or label.motif_name:
            await name_motif(db, number, label.motif, label.motif_name)
        if label.weaver:
            await set_detail(db, number, "weaver", label.weaver)
        if label.place_name:
            await set_detail(db, number, "place_name", label.place_name)
        note = await db.value("SELECT note FROM records WHERE id = ?", number) or ""
        if f"\n{label.note}\n" not in f"\n{note}\n":
            await set_detail(db, number, "note", f"{note}\n{label.note}".strip())
