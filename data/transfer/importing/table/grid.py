"""What tables of motifs and tables of cloths share: rows that hold data, marks, and pictures."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from core.errors import CatalogueError, TransferError
from data.catalogue.motif import CATEGORIES, slug
from data.transfer.importing.plan import Plan
from data.transfer.importing.questions import SKIP, Question
from data.transfer.importing.spelling import is_file_name
from data.transfer.importing.table import marks
from data.transfer.importing.table.header import Table, field_of
from data.transfer.importing.table.picture_paths import MissingPicture, PictureFinder
from data.transfer.importing.table.sheets import Row
from data.transfer.phrases import Phrase

CATEGORY_NAMES = {"tumbuhan": "flora", "hewan": "fauna", "alam": "nature", "geometris": "geometric"}
CATEGORY_NAMES |= {"geometri": "geometric", "lain": "other", "lainnya": "other"}
CATEGORY_NAMES |= {"lain-lain": "other"} | {category: category for category in CATEGORIES}

_DITTO = {"sda", "s.d.a", "s.d.a.", "idem", "ditto", '"', "〃"}
_FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|CALC!)")
_TOTAL = re.compile(r"(grand |sub ?)?(total|jumlah)( \w+)?:?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[#*]|```|[\w ]+(:(\s|$)|=)")
_SIGNATURE = re.compile(
    r"(?i)(mengetahui|menyetujui|diketahui|ttd|tertanda|hormat kami|nip\b"
    r"|(dibuat|disusun|diperiksa|disetujui|disediakan|disahkan) oleh|(prepared|approved) by"
    r"|[a-z ]+, +(\d{1,2} +)?[a-z]+ +\d{4}$)"  # Siak, 12 Januari 2020
)
# as in "A. Motif Flora"
_SECTION = re.compile(rf"([\divx]+-|[a-z]-)?(motif-|corak-)?({'|'.join(CATEGORY_NAMES)})")
_KOBOS_OWN = re.compile(r"_.*_(altitude|precision)|_id|_index")
_PERMISSIONS = ("shown", "hidden", "web")
_ABOUT_THE_MOTIF = {"name", "aliases", "impressions", "meaning_id", "meaning_en", "meaning_ms"}


class Grid:
    def __init__(self, table: Table, finder: PictureFinder, plan: Plan) -> None:
        self.headings = table.headings
        self.fields = list(table.fields)
        self.prefix = f"{table.sheet}, " if table.sheet else ""
        self._finder = finder
        self._plan = plan
        self._notes = list(table.titles)
        self._rows = self._data(table.rows)
        self._crosses: dict[int, bool] = {}
        self._ticked = any(marks.symbol(c) in marks.TICKS for _, row in self._rows for c in row)
        self.choices: dict[int, tuple[str | None, str]] = {}  # the question's field, and the choice
        for column, heading in enumerate(self.headings):
            question, _, choice = (part.strip() for part in heading.rpartition("/"))
            field = field_of(question)
            asked = question in self.headings and not marks.is_about_permission(heading)
            if question and (asked or field in ("impressions", "name")) and not field_of(choice):
                cells = self.column(column)
                if marks.is_yes_or_no(cells) or (asked and not cells):
                    self.choices[column] = field, choice
                    self.fields[column] = "choice"
        for column, heading in enumerate(self.headings):
            files = (is_file_name(cell) and "://" not in cell for cell in self.column(column))
            if not self.fields[column] and any(files):
                # It may as well list portraits or signed forms.
                text = f'Does the column "{heading}" list photos of the cloth?'
                subject = f"photos in {heading}"
                which = Question("photos", subject, text, ("yes", "no"), "no", about=heading)
                if plan.questions.ask(which) == "yes":
                    self.fields[column] = "pictures"
        self._forbidden = next(filter(marks.forbids_showing, self._notes), "")
        if self._forbidden:
            plan.remark('Hid every photo, because the table says "{}"', self._forbidden[:80])

    def column(self, column: int) -> list[str]:
        return [cells[column] for _, cells in self._rows if column < len(cells) and cells[column]]

    def rows(self) -> Iterator[tuple[str, list[str]]]:
        for number, cells in self._rows:
            where = Phrase("{}row {}", self.prefix, number)
            yield where, cells + [""] * (len(self.headings) - len(cells))

    @contextmanager
    def reading(self, where: str) -> Iterator[None]:
        """A bad row becomes one of the plan's problems."""
        try:
            yield
        except (CatalogueError, TransferError) as error:
            self._plan.problems.append(Phrase("{}: {}", where, error))

    def check(self, cells: list[str], is_read: Callable[[int], object]) -> None:
        if len(cells) > len(self.headings):
            raise TransferError(
                Phrase(
                    '"{}" is in a column with no heading; add one, or put quotation marks around '
                    "a cell that holds the separator",
                    cells[-1][:40],
                )
            )
        for column, cell in enumerate(cells):
            if _FAILED_FORMULA.fullmatch(cell) and is_read(column):
                raise TransferError(
                    Phrase('the formula under "{}" gives {}', self.headings[column], cell)
                )

    def name(self, column: int) -> str:
        return self.headings[column] or f"column {column + 1}"

    def settle(self, is_understood: Callable[[int], object], others: tuple[str, ...]) -> None:
        """Ask about each column that might say who may see a photo. `others` are its other uses."""
        for column, field in enumerate(self.fields):
            cells, name = self.column(column), self.name(column)
            binary = marks.is_yes_or_no(cells)
            if not self._plan.questions.given(name):
                if field in _PERMISSIONS:
                    if binary or not cells:
                        continue
                elif is_understood(column) or not cells or _KOBOS_OWN.fullmatch(name):
                    continue
                elif binary and marks.names_audiences(cells):
                    self.fields[column] = "shown"
                    continue
                elif not binary and not marks.is_about_permission(name):
                    continue
            text = f'The column "{name}" may say who can see a photo. What does a yes mean?'
            question = Question("column", name, text, ("shown", "hidden", *others))
            self.fields[column] = self._plan.questions.ask(question) or SKIP

    def yes(self, column: int, cell: str) -> bool:
        if marks.symbol(cell) in marks.CROSSES:
            if column not in self._crosses:
                self._crosses[column] = self._cross_is_yes(column)
            return self._crosses[column]
        if (mark := marks.mark(cell)) is None:
            raise marks.not_a_mark(cell, self.name(column))
        return mark

    def shown(self, where: str, cells: list[str], pictures: list[Path]) -> bool:
        allowed = [
            self._allows(column, cell)
            for column, (field, cell) in enumerate(zip(self.fields, cells, strict=False))
            if field in ("shown", "hidden")
        ]
        if self._forbidden or not all(allowed):
            return False
        said = [c for f, c in zip(self.fields, cells, strict=False) if f not in _ABOUT_THE_MOTIF]
        said += [part for path in pictures for part in self._finder.parts(path)]
        if forbidding := next(filter(marks.forbids_showing, filter(None, said)), ""):
            self._plan.remark('Hid the photos of {}, which says "{}"', where, forbidding[:80])
        return not forbidding

    def may_go_on_the_web(self, cells: list[str]) -> bool:
        return all(
            self._allows(n, cells[n]) for n, field in enumerate(self.fields) if field == "web"
        )

    def pictures(self, where: str, cells: list[str], within: str = "") -> list[Path]:
        found = []
        for field, cell in zip(self.fields, cells, strict=False):
            if field == "pictures" and cell and cell.casefold() not in marks.NOTHING:
                for name in self._finder.names(cell):
                    try:
                        found += self._finder.find(name, within)
                    except MissingPicture as error:
                        self._plan.bad_pictures.append(Phrase("{}: {}", where, error))
        return list(dict.fromkeys(found))

    def _allows(self, column: int, cell: str) -> bool:
        if (audience := marks.audience(cell)) is not None:
            return audience
        if cell == "?" or (self.fields[column] != "hidden" and marks.refuses(cell)):
            return False
        return self.yes(column, cell) != (self.fields[column] == "hidden")

    def _cross_is_yes(self, column: int) -> bool:
        others = {marks.mark(c) for c in self.column(column) if c.casefold() not in marks.NOTHING}
        if self._ticked or (True in others and False not in others):
            return False
        if True not in others and self.fields[column] not in ("shown", "web"):
            return True
        subject = f"x in {self.name(column)}"
        text = f'Does a cross under "{self.name(column)}" mean yes or no?'
        question = Question("crosses", subject, text, ("yes", "no"), about=self.name(column))
        return self._plan.questions.ask(question) == "yes"

    def _data(self, rows: list[Row]) -> list[Row]:
        end = len(rows)
        for at in range(len(rows) - 1, 0, -1):  # Only short rows follow a signature.
            filled = list(filter(None, rows[at][1]))
            if len(filled) > 3:
                break
            end = at if any(map(_SIGNATURE.match, filled[:1])) else end
        kept: list[Row] = []
        above: list[str] = []
        for at, (number, given) in enumerate(rows):
            if remark := ", ".join(filter(None, given)) if at >= end else _remark(given):
                self._plan.remark('Skipped {}row {}: "{}" is no motif', self.prefix, number, remark)
                self._notes += given
                continue
            pairs = zip_longest(given, above[: len(given)], fillvalue="")
            above = [over if cell.casefold() in _DITTO else cell for cell, over in pairs]
            kept.append((number, above))
        return kept


def _remark(cells: list[str]) -> str:
    """The text of a totals row, a section's heading, or a note such as `Sumber: wawancara`."""
    first, *others = filter(None, cells)
    if len(others) < 2 and _SECTION.fullmatch(slug(whole := " ".join([first, *others]))):
        return whole
    note = first.startswith("# ") or (not others and _FOOTNOTE.match(first))
    return first if note or _TOTAL.fullmatch(first) else ""
