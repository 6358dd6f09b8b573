"""One table's rows as entries: a motif, the fields that are given for it, and its pictures."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from core.errors import CatalogueError, TransferError
from data.catalogue.motif import CATEGORIES, Motif, slug
from data.catalogue.snapshot import LIST_FIELDS
from data.transfer.importing.names import Names
from data.transfer.importing.plan import Plan
from data.transfer.importing.table.header import Table
from data.transfer.importing.table.picture_paths import PictureFinder

_YES = {"x", "v", "y", "ya", "iya", "yes", "true", "benar", "ada"}
_YES |= set("✓✔☑✅√☒×ü")  # The last is the tick of the Wingdings font.
_NO = {"", "n", "t", "no", "tidak", "false", "salah", "☐"}
_NOTHING = {"-", "--", "–", "—", "?", "n/a", "#n/a", "na", "null", "none", "nan", "tidak ada"}
_NOTHING |= {"belum ada", "belum diketahui", "tidak diketahui", "unknown", "tbd"}
_DITTO = {"sda", "s.d.a", "s.d.a.", "idem", "ditto", '"', "〃"}
_CATEGORIES = {"tumbuhan": "flora", "hewan": "fauna", "alam": "nature", "geometris": "geometric"}
_CATEGORIES |= {"geometri": "geometric", "lain": "other", "lainnya": "other", "lain-lain": "other"}
_CATEGORIES |= {category: category for category in CATEGORIES}
_FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!)")
_TOTAL = re.compile(r"(grand |sub ?)?(total|jumlah)( \w+)?:?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[#*]|[\w ]+(:(\s|$)|=)")
# as in "A. Motif Flora"
_SECTION = re.compile(rf"([\divx]+-|[a-z]-)?(motif-|corak-)?({'|'.join(_CATEGORIES)})")
_SEPARATORS = r"[|;,/\n•]| [-–+] | (?=\d+[.)] )"
_REPEATABLE = {*LIST_FIELDS, "pictures", "counter", "id"}
_FEW_ROWS = 5  # too few to judge a column by


@dataclass(frozen=True)
class Entry:
    where: str
    motif: Motif
    fields: dict[str, Any]
    pictures: list[Path]
    shown: bool


class RowReader:
    def __init__(self, table: Table, names: Names, finder: PictureFinder, plan: Plan) -> None:
        self._table = table
        self._names = names
        self._finder = finder
        self._plan = plan
        self._prefix = f"{table.sheet}, " if table.sheet else ""
        for field, count in Counter(filter(None, table.fields)).items():
            if count > 1 and field not in _REPEATABLE:
                both = (f'"{h}"' for i, h in enumerate(table.headings) if table.fields[i] == field)
                raise TransferError(
                    f"The columns {', '.join(both)} both give the {field}. Rename all but one."
                )
        self._rows = [row for row in table.rows if not self._is_remark(*row)]
        self._fields = [field or self._overflow(i) for i, field in enumerate(table.fields)]
        self._ticked = self._impression_columns()
        named = self._column(table.fields.index("name")) if "name" in table.fields else []
        if sum(map(names.knows_impression, named)) > max(_FEW_ROWS, len(named) / 2):
            raise TransferError(
                "The rows are impressions. Give each motif a row, and each impression a column: "
                "copy the table, then use Paste Special and Transpose."
            )

    def entries(self) -> Iterator[Entry]:
        """Bad rows become the plan's problems."""
        above: list[str] = []
        for number, given in self._rows:
            where = f"{self._prefix}row {number}"
            pairs = zip_longest(given, above[: len(given)], fillvalue="")
            above = cells = [over if cell.casefold() in _DITTO else cell for cell, over in pairs]
            try:
                if entry := self._entry(where, cells):
                    yield entry
            except (CatalogueError, TransferError) as error:
                self._plan.problems.append(f"{where}: {error}")

    def _is_remark(self, number: int, cells: list[str]) -> bool:
        """A totals row, a section's heading, or a note such as `Sumber: wawancara`."""
        first, *others = filter(None, cells)
        skipped = (
            _TOTAL.fullmatch(first)
            or first.startswith("# ")
            or (not others and _FOOTNOTE.match(first))
        )
        if len(others) < 2 and _SECTION.fullmatch(slug(whole := " ".join([first, *others]))):
            first, skipped = whole, True
        if skipped:
            self._plan.remarks.append(f'Skipped {self._prefix}row {number}: "{first}" is no motif')
        return bool(skipped)

    def _column(self, column: int) -> list[str]:
        return [cells[column] for _, cells in self._rows if column < len(cells) and cells[column]]

    def _overflow(self, column: int) -> str | None:
        """A heading that is merged over several columns of impressions stands only in the first."""
        table = self._table
        spanned = not table.headings[column] and "impressions" in table.fields[:column]
        known = spanned and any(map(self._names.knows_impression, self._column(column)))
        return "impressions" if known else None

    def _impression_columns(self) -> dict[int, str]:
        """Columns headed by an impression. An unknown heading is one if it is over yes and no."""
        table = self._table
        others = {i: h for i, h in enumerate(table.headings) if not self._fields[i]}
        known = {i for i, heading in others.items() if self._names.knows_impression(heading)}
        matrix = known or "impressions" not in table.fields
        ticked = {}
        for column, heading in others.items():
            marks = list(map(_mark, self._column(column)))
            yes_and_no = True in marks and marks.count(None) * 2 < len(marks)
            checklist = _FEW_ROWS < marks.count(True) == len(self._rows)
            if column in known or (matrix and heading and yes_and_no and not checklist):
                ticked[column] = heading
        if len(ticked) == 1 and not known:  # One such column is rather a checklist.
            ticked = {}
        unread = [
            f'"{heading}"' if heading else f"{column + 1} (no heading)"
            for column, heading in others.items()
            if column not in ticked and (heading or self._column(column))
        ]
        if unread:
            self._plan.remarks.append(f"Skipped {self._prefix}columns: {', '.join(unread)}")
        return ticked

    def _entry(self, where: str, cells: list[str]) -> Entry | None:
        headings = self._table.headings
        if len(cells) > len(headings):
            raise TransferError(
                f'"{cells[-1][:40]}" is in a column with no heading; add one, or put quotation '
                "marks around a cell that holds the separator"
            )
        given: dict[str, list[str]] = {}
        for column, (field, cell) in enumerate(zip(self._fields, cells, strict=False)):
            if column in self._ticked:
                if _yes(cell, headings[column]):
                    given.setdefault("ticked", []).append(headings[column])
            elif field and field != "counter" and cell and cell.casefold() not in _NOTHING:
                if _FAILED_FORMULA.fullmatch(cell):
                    raise TransferError(f'the formula under "{headings[column]}" gives {cell}')
                given.setdefault(field, []).append(cell)
        if not given:  # as in a form whose rows are numbered ahead
            return None

        text = {field: values[0] for field, values in given.items()}
        motif = self._names.motif(text.get("name", ""), text.get("id", ""), text.get("region", ""))
        pictures = [path for cell in given.get("pictures", ()) for path in self._finder.find(cell)]
        shown = _yes(text.get("shown", ""), "shown") or "shown" not in self._table.fields
        return Entry(where, motif, self._values(given), pictures, shown)

    def _values(self, given: dict[str, list[str]]) -> dict[str, Any]:
        fields: dict[str, Any] = {
            field: given[field][0]
            for field in ("region", "family", "category", "meaning_id", "meaning_en")
            # A formula gives 0 for an empty cell, and `???` is no meaning either.
            if field in given and any(map(str.isalpha, given[field][0]))
        }
        if "category" in fields:
            category = _CATEGORIES.get(slug(fields["category"]))
            if category is None:
                raise TransferError(
                    f'the category "{fields["category"]}" is none of {", ".join(CATEGORIES)}'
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
            fields["impressions"] = tuple(dict.fromkeys(map(self._names.impression, impressions)))
        return fields

    def _listed(self, cell: str) -> Iterator[str]:
        knows = self._names.knows_impression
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


@lru_cache(256)
def _mark(cell: str) -> bool | None:
    mark = cell.casefold().removesuffix("\ufe0f")
    if mark in _YES or mark in _NO or mark in _NOTHING:
        return mark in _YES
    try:
        return {0.0: False, 1.0: True}.get(float(mark.replace(",", ".")))
    except ValueError:
        return None


def _yes(cell: str, heading: str) -> bool:
    mark = _mark(cell)
    if mark is None:
        raise TransferError(f'"{cell[:40]}" under "{heading}" is neither yes (1, x, ya) nor no (0)')
    return mark
