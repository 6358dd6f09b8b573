"""A table of motifs as entries: a motif, the fields that are given for it, and its pictures."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.errors import TransferError
from data.catalogue.motif import CATEGORIES, Motif, slug
from data.catalogue.snapshot import LIST_FIELDS
from data.transfer.importing.names import Names, NotOneMotif
from data.transfer.importing.plan import Plan
from data.transfer.importing.questions import SKIP
from data.transfer.importing.spelling import is_unidentified
from data.transfer.importing.table.grid import CATEGORY_NAMES, Grid
from data.transfer.importing.table.impressions import Impressions
from data.transfer.importing.table.marks import NOTHING
from data.transfer.phrases import Phrase

_SEPARATORS = r"[|;,/\n•]| [-–+] | (?=\d+[.)] )"
_TEXTS = ("region", "family", "category", "meaning_id", "meaning_ms", "meaning_en")
_SINGLE = {*_TEXTS, "name", "credit", "licence"}
_READ = {*_SINGLE, *LIST_FIELDS, "id", "pictures"}
_FEW_ROWS = 5  # too few to judge a column by


@dataclass(frozen=True)
class Entry:
    where: str
    name: str
    motif: Motif | None  # None: the name is that of several motifs, or of none
    fields: dict[str, Any]
    pictures: list[Path]
    shown: bool
    rights: dict[str, Any]


class MotifRows:
    def __init__(self, grid: Grid, names: Names, impressions: Impressions, plan: Plan) -> None:
        self._grid = grid
        self._names = names
        self._impressions = impressions
        self._plan = plan
        fields = grid.fields
        for field, count in Counter(fields).items():
            if count > 1 and field in _SINGLE:
                both = (f'"{h}"' for i, h in enumerate(grid.headings) if fields[i] == field)
                raise TransferError(
                    Phrase(
                        "The columns {} both give the {}. Rename all but one.",
                        ", ".join(both),
                        field,
                    )
                )
        named = grid.column(fields.index("name")) if "name" in fields else []
        if sum(map(impressions.knows, named)) > max(_FEW_ROWS, len(named) / 2):
            raise TransferError(
                Phrase(
                    "The rows are impressions. Give each motif a row, and each impression a "
                    "column: copy the table, then use Paste Special and Transpose."
                )
            )
        self._ticked = self._impression_columns()

    def entries(self) -> Iterator[Entry]:
        for where, cells in self._grid.rows():
            with self._grid.reading(where):
                if entry := self._entry(where, cells):
                    yield entry

    def _impression_columns(self) -> dict[int, str]:
        """Those of marks, each with its impression."""
        grid, knows = self._grid, self._impressions.knows
        fields = grid.fields
        for column, heading in enumerate(grid.headings):
            # A heading that is merged over several columns stands only in the first.
            if not heading and "impressions" in fields[:column]:
                fields[column] = "impressions" if any(map(knows, grid.column(column))) else None
            elif not fields[column] and knows(heading):
                fields[column] = "impression"
        understood = {*_READ, "counter", "choice", "impression"}
        grid.settle(lambda column: fields[column] in understood, ("impression", SKIP))
        ticked = {n: grid.headings[n] for n, field in enumerate(fields) if field == "impression"}
        ticked |= {n: name for n, (field, name) in grid.choices.items() if field == "impressions"}
        unread = [
            f'"{heading}"' if heading else f"{column + 1} (no heading)"
            for column, heading in enumerate(grid.headings)
            if fields[column] not in {*_READ, "counter", "shown", "hidden", "web"}
            and column not in ticked
            and (heading or grid.column(column))
        ]
        if unread:
            self._plan.remark("Skipped {}columns: {}", grid.prefix, ", ".join(unread))
        for column, heading in enumerate(grid.headings):  # Kobo also lists the ticked choices.
            if any(grid.headings[n].startswith(f"{heading}/") for n in ticked):
                fields[column] = SKIP
        return ticked

    def _entry(self, where: str, cells: list[str]) -> Entry | None:
        grid = self._grid
        grid.check(cells, lambda column: grid.fields[column] in _READ)
        given: dict[str, list[str]] = {}
        for column, (field, cell) in enumerate(zip(grid.fields, cells, strict=True)):
            if column in self._ticked:
                if grid.yes(column, cell):
                    given.setdefault("ticked", []).append(self._ticked[column])
            elif field and field in _READ and cell and cell.casefold() not in NOTHING:
                given.setdefault(field, []).append(cell)
        if not given:  # as in a form whose rows are numbered ahead
            return None

        text = {field: values[0] for field, values in given.items()}
        name = text.get("name", "")
        if "name" in grid.fields and not name and "id" not in text:
            name = cells[grid.fields.index("name")]  # `?` and `-` say that nobody knows it.
        try:
            motif = self._names.motif(name, text.get("id", ""), text.get("region", ""))
            if motif is None:
                return None
        except NotOneMotif as fault:
            motif = None
            if given.keys() - {"name", "id", "pictures", "credit", "licence"}:
                if is_unidentified(name):
                    raise
                question = f"{where}: {fault}. Or is it one new motif?"
                if not (motif := self._names.one_or_several(name, question)):
                    return None
        pictures = grid.pictures(where, cells)
        rights: dict[str, Any] = {key: text[key] for key in ("credit", "licence") if key in text}
        rights["web"] = grid.may_go_on_the_web(cells)
        shown = not pictures or grid.shown(where, cells, pictures)
        return Entry(where, name, motif, self._values(given), pictures, shown, rights)

    def _values(self, given: dict[str, list[str]]) -> dict[str, Any]:
        fields: dict[str, Any] = {
            field: given[field][0]
            for field in _TEXTS
            # A formula gives 0 for an empty cell, and `???` is no meaning either.
            if field in given and any(map(str.isalpha, given[field][0]))
        }
        if "category" in fields:
            category = CATEGORY_NAMES.get(slug(fields["category"]))
            if category is None:
                raise TransferError(
                    Phrase(
                        'the category "{}" is none of {}', fields["category"], ", ".join(CATEGORIES)
                    )
                )
            fields["category"] = category
        for field in ("aliases", "placement", "sources"):
            separators = r"\||\n" if field == "sources" else r"[|;,\n]"  # Citations hold commas.
            if items := [
                item for cell in given.get(field, ()) for item in _split(cell, separators)
            ]:
                fields[field] = tuple(items)
        listed = [name for cell in given.get("impressions", ()) for name in self._listed(cell)]
        if impressions := listed + given.get("ticked", []):
            fields["impressions"] = tuple(dict.fromkeys(map(self._impressions.named, impressions)))
        return fields

    def _listed(self, cell: str) -> Iterator[str]:
        knows = self._impressions.knows
        if knows(cell):
            yield cell
            return
        unglossed = re.sub(
            r"(?<=\w) ?\([^()]*\)", "|" if "|" in cell else ",", cell
        )  # Kerukunan (harmony)
        for item in _split(unglossed, _SEPARATORS):
            item = re.sub(r"(?i)^(\d+[.)]|-|dan |and |& )\s*|\.$", "", item).strip("[]'\" ")
            halves, words = _split(item, r"(?i) dan | and |&"), item.split()
            if knows(item):
                yield item
            elif any(map(knows, halves)):
                yield from halves
            elif item:  # Spaces separate names that are spelled like Tenggang_Rasa.
                yield from words if "_" in item or sum(map(knows, words)) > 1 else [item]


def _split(cell: str, separators: str) -> list[str]:
    items = cell.split("|") if "|" in cell else re.split(separators, cell)
    return [item.strip() for item in items if item.strip()]
