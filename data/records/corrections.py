"""A contributor's changes to a record. Each one can be repeated without further effect."""

from typing import Literal

from data.database import Database
from data.records.labels import Label
from data.records.record import Location, place_columns, relist

Detail = Literal["weaver", "note", "place_name"]


async def name_motif(db: Database, number: int, motif: str | None, typed: str = "") -> None:
    """A catalogue motif, a typed name, or neither. A reviewed record goes back to the curators."""
    async with db.transaction():
        if motif and await db.value("SELECT motif FROM records WHERE id = ?", number) == motif:
            return
        if await _change(db, number, motif=motif, motif_name=typed):
            await reopen(db, number)


async def set_detail(db: Database, number: int, detail: Detail, text: str) -> None:
    await _change(db, number, **{detail: text})


async def set_place(db: Database, number: int, place: Location | None) -> None:
    await _change(db, number, **place_columns(place))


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


async def reopen(db: Database, number: int) -> None:
    """What curators saw is no longer what the record says, so it leaves the catalogue."""
    async with db.transaction():
        await db.execute("UPDATE records SET version = version + 1 WHERE id = ?", number)
        await db.execute(
            "UPDATE records SET status = 'waiting', told = 'waiting', announced = 0"
            " WHERE id = ? AND status IN ('approved', 'rejected')",
            number,
        )
        await relist(db, number)


async def _change(db: Database, number: int, **columns: object) -> bool:
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    changed = await db.row(
        f"UPDATE records SET ({names}) = ({marks})"
        f" WHERE id = ? AND ({names}) IS NOT ({marks}) RETURNING 1",
        *columns.values(),
        number,
        *columns.values(),
    )
    return changed is not None
