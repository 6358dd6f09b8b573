"""Who makes a change, and a change in words. The chat and the terminal each bring their `t`."""

import json
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TypeVar

from data.catalogue.changes import FORGOTTEN, Change, Outcome, Refused, Undone, changing
from data.catalogue.log import Cell, Effects
from data.catalogue.motif import Motif
from data.catalogue.snapshot import LIST_FIELDS, Catalogue, load_catalogue, save_motif
from data.database import Database
from data.home import Home
from data.photos.refusals import By
from data.text import knows

Text = TypeVar("Text", bound=str)

FEW_ROWS, MAX_CELLS, MAX_VALUE = 2, 6, 120


@dataclass(frozen=True)
class Editor:
    home: Home
    curator: int | None = None  # None: the operator
    preview: bool = False
    origin: str | None = None  # what was tapped, for `changes.made_by`

    @property
    def db(self) -> Database:
        return self.home.db

    @property
    def by(self) -> By:
        return By("curator" if self.curator else "operator", self.curator)

    async def motifs(self) -> Catalogue:
        """The catalogue without its photos, as it is now: another curator may have been quicker."""
        return await load_catalogue(self.home, with_photos=False)

    async def current(self, motif: Motif, *, new: bool = False) -> Motif:
        """A `new` one is added, or comes back if it was deleted."""
        if new:
            await save_motif(self.db, motif)
        if current := (await self.motifs()).motifs.get(motif.id):
            return current
        raise Refused("motif-gone", motif.name)

    def changing(
        self, kind: str, motif: Motif | None = None, detail: str = "", record: int | None = None
    ) -> AbstractAsyncContextManager[Outcome]:
        return changing(
            self.db,
            kind,
            curator=self.curator,
            title=motif.name if motif else "",
            detail=detail,
            record=record,
            motif=motif.id if motif else None,
            origin=self.origin,
            preview=self.preview,
        )


def motif_name(catalogue: Catalogue, motif: str) -> str:
    return catalogue.motifs[motif].name if motif in catalogue.motifs else motif


def described(t: Callable[..., Text], catalogue: Catalogue, change: Change) -> Text:
    name, number = change.title or motif_name(catalogue, change.motif or ""), str(change.record)
    return t(f"decision-{change.kind}", number=number, motif=name, detail=change.detail)


def author(t: Callable[..., str], change: Change) -> str:
    if change.curator in (None, FORGOTTEN):
        return t("history-operator" if change.curator is None else "history-forgotten")
    return change.curator_name or str(change.curator)


def effects(
    t: Callable[..., Text], catalogue: Catalogue, done: Effects, *, in_full: bool = False
) -> list[Text]:
    """How many rows of each kind, and then their cells. `in_full` gives each with its row's id."""
    counts = [
        t(f"effect-refusals-{verb}", count=count)
        if table == "refusals"
        else t(f"effect-{verb}", what=t(f"rows-{table}"), count=count)
        for verb, counted in (("added", done.added), ("updated", done.updated))
        for table, count in counted.items()
    ]
    if in_full:
        return counts + [_cell(t, catalogue, cell, f"  {cell.key}, ") for cell in done.cells]
    # With many rows, a few cells out of their context would only mislead.
    few = sum(done.updated.values()) + sum(done.added.values()) <= FEW_ROWS
    worded = [cell for cell in done.cells if few and knows(f"field-{cell.field}")]
    return counts + [_cell(t, catalogue, cell) for cell in worded[:MAX_CELLS]]


def undone(
    t: Callable[..., Text], catalogue: Catalogue, change: Change, left: Undone
) -> list[Text]:
    said = [t("history-undone", what=described(t, catalogue, change))]
    if left.kept_motifs:
        said.append(t("history-kept", names=", ".join(left.kept_motifs)))
    if left.still_hidden:
        said.append(t("history-still-hidden", count=left.still_hidden))
    return said


def _cell(t: Callable[..., Text], catalogue: Catalogue, cell: Cell, row: str = "") -> Text:
    def said(stored: object) -> str:
        text = "" if stored is None else str(stored)
        if text and cell.field in LIST_FIELDS:
            text = ", ".join(json.loads(text))
        elif cell.field == "motif":
            text = motif_name(catalogue, text)
        return text[:MAX_VALUE] + "…" * (len(text) > MAX_VALUE) or "–"

    field = t(message) if knows(message := f"field-{cell.field}") else cell.field
    return t("effect-cell", field=row + field, before=said(cell.before), after=said(cell.after))
