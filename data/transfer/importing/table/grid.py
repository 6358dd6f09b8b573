"""The one reader of a table's rows: it settles what each column holds, and then yields entries."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path

from data.catalogue.motif import slug
from data.catalogue.snapshot import LIST_FIELDS, MEANINGS
from data.transfer.importing import words
from data.transfer.importing.files import MissingPicture, PictureFinder, is_file_name
from data.transfer.importing.names import CATEGORY_NAMES, LORE, Entry, Reader, is_price
from data.transfer.importing.rows import SKIP, Photo
from data.transfer.importing.table import headings as known
from data.transfer.importing.table import values
from data.transfer.importing.table.headings import FREE, PERMISSIONS, PROSE, field_of
from data.transfer.importing.table.sheets import Line, Table
from data.transfer.importing.table.workbook import UNSAVED
from data.transfer.importing.words import NOTHING, about, forbids_showing, mark
from data.transfer.phrases import Phrase, fault

REJECTED = re.compile(r"(?i)(validation_status_)?not.approved|rejected")  # in Kobo, and in ODK

_FEW_CELLS = 3  # A row with no more may be a signature, and no cloth.
_FEW_ROWS = 5  # too few to judge a column by
_DITTO = {"sda", "s.d.a", "s.d.a.", "idem", "ditto", '"', "〃"}
_FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!|CALC!)")
_TOTAL = re.compile(r"(?i)(grand |sub ?)?(total|jumlah)( \w+)?:?$|# ")
_FOOTNOTE = re.compile(r"[#*]|```|[\w ]+(:(\s|$)|=)")
_SECTION = re.compile(rf"([\divx]+-|[a-z]-)?(motif-|corak-)?({'|'.join(CATEGORY_NAMES)})")
_SIGNATURE = re.compile(
    r"(?i)(mengetahui|menyetujui|diketahui|ttd|tertanda|hormat kami|nip\b"
    r"|(dibuat|disusun|diperiksa|disetujui|disediakan|disahkan) oleh|(prepared|approved) by"
    r"|[a-z ]+, +(\d{1,2} +)?[a-z]+ +\d{4}$)"  # Siak, 12 Januari 2020
)
# The fields that each kind of table reads. Yes and no under any other heading may be a permission.
_OF_BOTH = {"name", "id", "pictures", "at", "credit", "licence", "counter", "choice"}
_OF_MOTIFS = {*_OF_BOTH, *LORE, "impression"}
_OF_CLOTHS = {*_OF_BOTH, *known.LABELS, "review", "latitude", "longitude"}
_EXPLAINED = PROSE | known.LABELS | known.TEXTS  # Their headings say what their words are.


class Grid:
    def __init__(self, table: Table, path: Path, finder: PictureFinder, reader: Reader) -> None:
        self._finder, self._reader = finder, reader
        self.headings, self.fields = table.headings, list(table.fields)
        self.labels = [name or f"column {n + 1}" for n, name in enumerate(self.headings)]
        self._prefix = "" if table.alone else f"{table.name}, "
        self._exported = known.is_from_a_program(self.headings)
        self._titles = list(table.titles)
        self._rows = self._data(table.rows)
        self.column, self._cross = cache(self._column), cache(self._cross_is_yes)
        self._choices: dict[int, tuple[str | None, str]] = {}  # what a tick gives: a field, a value
        self._summaries: dict[int, list[int]] = {}  # Kobo's list of the ticks in other columns
        for column in range(len(self.headings)):
            self._find_choice(column)
            self._find_pictures(column)
        self.lists_cloths = self._lists_cloths()
        (self._settle_cloths if self.lists_cloths else self._settle_motifs)()
        self._permissions = [n for n, field in enumerate(self.fields) if field in PERMISSIONS]
        self._doubtful = {n: found for n in range(len(self.fields)) if (found := self._doubts(n))}
        around = self._around(path.stem, path.name if table.alone else table.name)
        self._allows_all = cache(partial(reader.words.allow, Phrase("every photo"), around))

    def entries(self) -> Iterator[Entry]:
        """A row that is only numbered, as in an empty form, gives none."""
        for number, cells in self._rows:
            with self._reader.row(where := Phrase("{}row {}", self._prefix, number)):
                given, pairs = self._given(cells), zip(self.fields, cells, strict=True)
                if given or (self.lists_cloths and any(c for f, c in pairs if f != "counter")):
                    yield self._entry(where, cells, given)

    # Rows

    def _data(self, rows: list[Line]) -> list[Line]:
        """Without totals, sections' headings, footnotes and signatures, which count as titles."""
        end = len(rows)
        for at in range(len(rows) - 1, 0, -1):
            if len(filled := list(filter(None, rows[at][1]))) > _FEW_CELLS:
                break
            end = at if any(map(_SIGNATURE.match, filled[:1])) else end
        kept: list[Line] = []
        above: list[str] = []
        for at, (number, cells) in enumerate(rows):
            if at >= end or self._is_aside(cells):
                text = ", ".join(filter(None, cells))
                self._reader.remark(
                    'Skipped {}row {}: "{}" is no motif', self._prefix, number, text
                )
                self._titles += cells
                continue
            pairs = zip_longest(cells, above[: len(cells)], fillvalue="")
            above = [over if cell.casefold() in _DITTO else cell for cell, over in pairs]
            kept.append((number, above))
        return kept

    def _is_aside(self, cells: list[str]) -> bool:
        first, *others = list(filter(None, cells)) or [""]
        if len(others) + 1 >= _FEW_CELLS:
            return bool(_TOTAL.match(first))
        filled = {field for field, cell in zip(self.fields, cells, strict=False) if cell}
        lacks_a_cloth = filled - {"counter"} and not filled & {"number", "id", "uuid", "pictures"}
        return bool(
            ("number" in self.fields and lacks_a_cloth)
            or _TOTAL.match(first)
            or _SECTION.fullmatch(slug(" ".join([first, *others])))
            or (not others and (_FOOTNOTE.match(first) or forbids_showing(first)))
        )

    def _given(self, cells: list[str]) -> dict[str, list[str]]:
        """The filled cells that are read, by field."""
        if len(cells) > len(self.headings):
            raise fault(
                '"{}" is in a column with no heading; add one, or put quotation marks around '
                "a cell that holds the separator",
                cells[-1][:40],
            )
        given: dict[str, list[str]] = {}
        for column, (field, cell) in enumerate(zip(self.fields, cells, strict=True)):
            read = self.lists_cloths or field in _OF_MOTIFS
            if cell == UNSAVED and (read or field in PERMISSIONS):
                raise fault(
                    'the formula under "{}" has no saved value; open the file in a '
                    "spreadsheet and save it",
                    self.labels[column],
                )
            if read and cell.startswith("#") and _FAILED_FORMULA.fullmatch(cell):
                raise fault('the formula under "{}" gives {}', self.labels[column], cell)
            if column in self._choices:
                field, choice = self._choices[column]
                ticked = field in ("name", "impressions") and self._yes(column, cell)
                cell = choice if ticked else ""
            elif column in self._summaries and any(mark(cells[n]) for n in self._summaries[column]):
                continue
            if read and field and field != "counter" and cell.casefold() not in NOTHING:
                given.setdefault(field, []).append(cell)
        return given

    def _entry(self, where: str, cells: list[str], given: dict[str, list[str]]) -> Entry:
        name = ", ".join(given.get("name", ()))
        if not (name or "id" in given or self.lists_cloths) and "name" in self.fields:
            name = cells[self.fields.index("name")]  # `?` and `-` say that nobody knows it.
        listed = [each for cell in given.get("pictures", ()) for each in self._finder.names(cell)]
        paths: dict[Path, None] = {}
        for each in listed:
            try:
                paths |= dict.fromkeys(self._finder.find(each, cells))
            except MissingPicture as error:
                self._reader.reading.bad_pictures.append(Phrase("{}: {}", where, error))
        point = values.on_photo(" | ".join(given["at"])) if "at" in given else None
        if point and (len(listed) != 1 or len(paths) > 1 or not (name or "id" in given)):
            raise fault("a row with a point needs one photo and one motif")
        refused = {self.fields[n] for n in self._permissions if not self._permits(n, cells[n])}
        shown = not (refused - {"web"} or any(map(REJECTED.fullmatch, given.get("review", ()))))
        rights: dict[str, object] = {n: given[n][0] for n in ("credit", "licence") if n in given}
        rights["web"] = "web" not in refused
        photos = [Photo.at(Phrase("{}, {}", where, path.name), path) for path in paths]
        entry = Entry(where, name, photos, shown, rights, point, given, cells)
        return (
            replace(entry, shown=False) if shown and not self._words_allow(entry, paths) else entry
        )

    # Who may see a row

    def _permits(self, column: int, cell: str) -> bool:
        """A survey's repeat gives a line for each answer."""
        hiding = self.fields[column] == "hidden"
        said = ((line, words.permits(line, hiding=hiding)) for line in cell.split("\n"))
        return all(self._yes(column, line) != hiding if yes is None else yes for line, yes in said)

    def _yes(self, column: int, cell: str) -> bool:
        if words.symbol(cell) in words.CROSSES:
            return self._cross(column)
        if (said := mark(cell)) is None:
            raise words.no_mark(cell, self.labels[column])
        return said

    def _cross_is_yes(self, column: int) -> bool:
        others = {mark(cell) for cell in self.column(column) if cell.casefold() not in NOTHING}
        ticked = any(words.symbol(cell) in words.TICKS for _, cells in self._rows for cell in cells)
        if ticked or (True in others and False not in others):
            return False
        if True not in others and self.fields[column] not in ("shown", "web"):
            return True
        text = Phrase('Does a cross under "{}" mean yes or no?', name := self.labels[column])
        return self._reader.ask("crosses", f"x in {name}", text, "yes", "no") == "yes"

    def _doubts(self, column: int) -> dict[str, str]:
        """The cells that may restrict their rows, each with the words that may."""
        field, cells = self.fields[column], self.column(column)
        worded = () if field in (*PERMISSIONS, *PROSE) else filter(words.has_words, set(cells))
        if field in FREE:
            return {cell: cell for cell in worded if cell.casefold() not in CATEGORY_NAMES}
        found = {cell: cell for cell in worded if forbids_showing(cell)}
        if field in _EXPLAINED and "pictures" in self.fields:
            return self._reader.words.standing_out(cells, labels=field in known.LABELS) | found
        return found

    def _around(self, stem: str, name: str) -> list[words.Doubt]:
        """The words around the table, and an aside in a heading: `Foto (Terhad)`."""
        weigh, headed = self._reader.words, list(zip(self.headings, self.fields, strict=True))
        said = [*self._titles, *(h for h, f in headed if f in (*PROSE, "pictures")), stem]
        titles = self._titles[1:]
        if not self._exported:  # A program names a sheet after its form, and a column its groups.
            own = [h for h, field in headed if field in (*_EXPLAINED, *FREE, "pictures")]
            asides = [
                *weigh.standing_out(own).values(),
                *(h.partition("/")[2] for h in own if field_of(h)),
            ]
            # `Penenun (rahasia)` is about its own column, which is private anyway.
            titles = [
                *self._titles,
                *(a for a in asides if not (field_of(a.strip("()")) or forbids_showing(a))),
            ]
        # `Impresi`, over several columns, is no title. `Rahasia` and `Keluarga` may be.
        unclear = [t for t in titles if not (weigh.is_plain(t) or field_of(t) == "impressions")]
        question = about(f"titles in {name}", name)
        return [
            (question, t) for t in (*filter(forbids_showing, said), *unclear)
        ] + weigh.everywhere

    def _words_allow(self, entry: Entry, paths: Collection[Path]) -> bool:
        """Without a photo only a no counts, and a note beside a meaning."""
        if not self._allows_all(asking=False):
            return False
        meaning = not self.lists_cloths and not entry.given.keys().isdisjoint(MEANINGS)
        doubts = [
            (about(f"notes in {self.labels[n]}", self.labels[n]), text)
            for n, found in self._doubtful.items()
            if (text := found.get(entry.cells[n]))
            and (paths or (meaning and self.fields[n] == "note") or forbids_showing(text))
        ]
        for path in paths:
            own = " ".join(map(entry.cell, ("name", "object", *known.LABELS)))
            for doubt in self._reader.words.in_path(path.relative_to(self._finder.folder), own):
                # A program names its folders after a user and a form.
                if not self._exported or doubt[0] is words.IN_FILES or forbids_showing(doubt[1]):
                    doubts.append(doubt)
        return self._reader.words.allow(entry.where, doubts) & self._allows_all(asking=bool(paths))

    # Columns

    def _column(self, column: int) -> list[str]:
        return [cells[column] for _, cells in self._rows if cells[column]]

    def _find_choice(self, column: int) -> None:
        """Such as Kobo's `Impresi/Kerukunan`."""
        heading = self.headings[column]
        question, _, choice = (part.strip() for part in heading.rpartition("/"))
        asked = question in self.headings and not words.is_about_permission(heading)
        field = self.fields[self.headings.index(question)] if asked else field_of(question)
        read = field in ("impressions", "name")
        if not (question and (asked or read)) or field_of(choice):
            return
        if words.is_yes_or_no(cells := self.column(column)) or (asked and not cells):
            self._choices[column], self.fields[column] = (field, choice), "choice"
            if asked and read:
                self._summaries.setdefault(self.headings.index(question), []).append(column)

    def _find_pictures(self, column: int) -> None:
        """Another column of files may as well list portraits or signed forms."""
        name, cells = self.labels[column], () if self.fields[column] else self.column(column)
        if files := [cell for cell in cells if is_file_name(cell) and "://" not in cell]:
            text = Phrase('Does the column "{}" list photos of the cloth?', name)
            if (
                self._reader.ask("photos", f"photos in {name}", text, "yes", "no", default="no")
                == "yes"
            ):
                self.fields[column] = "pictures"
            elif len(files) == len(cells):
                self.fields[column] = "own"

    def _lists_cloths(self) -> bool:
        fields, given = set(self.fields), self._reader.reading.given("table")
        valued = (n for n, field in enumerate(self.fields) if field == "impressions")
        listed = {cell for column in valued for cell in self.column(column)}
        impressions = [*self.headings, *(word for c in listed for word in re.split("[,;|]", c))]
        lore = (
            fields & {"meaning", *MEANINGS}
            or any(map(self._reader.names.is_impression, impressions))
            or any(field == "impressions" for field, _ in self._choices.values())
        )
        certain = (
            fields & {"number", "object", "latitude", "longitude", "point"}
            or {"uuid", "pictures"} <= fields
            or (listed and all(map(is_price, listed)))
        )
        likely = bool(certain or fields & {"weaver", "place", *known.FURTHER})
        if not (given or (likely and lore)):
            return likely
        text = Phrase(
            "Is each row a cloth, to be kept as a record, or a motif, whose meaning it gives?"
        )
        default = "cloths" if certain else ""
        return (
            self._reader.ask("table", "table", text, "cloths", "motifs", default=default)
            != "motifs"
        )

    def _settle_cloths(self) -> None:
        fields = self.fields
        # Beside a column Motif, a column Nama names the object or a person.
        naming = [n for n, field in enumerate(fields) if field == "name"]
        plain = [n for n in naming if re.fullmatch(r"(?i)(.*[-/])?nam[ae]\W*", self.headings[n])]
        for column in plain if len(plain) < len(naming) else ():
            fields[column] = "object"
        for column in (n for n, field in enumerate(fields) if field == "place"):
            cells = [cell for cell in self.column(column) if cell.casefold() not in NOTHING]
            fields[column] = "point" if cells and all(map(values.point, cells)) else "place"
        if fields.count("latitude") != fields.count("longitude"):
            raise fault("The table has a column for only one of latitude and longitude.")
        self._settle_permissions(_OF_CLOTHS, "field")

    def _settle_motifs(self) -> None:
        fields, knows = self.fields, self._reader.names.is_impression
        for column, heading in enumerate(self.headings):
            if fields[column] == "meaning":
                fields[column] = self._language(column)
            elif not heading and "impressions" in fields[:column]:  # under a merged heading
                fields[column] = "impressions" if any(map(knows, self.column(column))) else None
            elif not fields[column] and knows(heading):
                fields[column] = "impression"
        for field in sorted({*LORE, "name", "credit", "licence"} - {*LIST_FIELDS}):
            if len(both := [f'"{self.labels[n]}"' for n, f in enumerate(fields) if f == field]) > 1:
                raise fault(
                    "The columns {} both give the {}. Rename all but one.", ", ".join(both), field
                )
        named = self.column(fields.index("name")) if "name" in fields else []
        if sum(map(knows, named)) > max(_FEW_ROWS, len(named) / 2):
            raise fault(
                "The rows are impressions. Give each motif a row, and each impression a "
                "column: copy the table, then use Paste Special and Transpose."
            )
        self._settle_permissions(_OF_MOTIFS, "impression", SKIP)
        marked = (n for n, field in enumerate(fields) if field == "impression")
        self._choices |= {n: ("impressions", self.headings[n]) for n in marked}
        if unread := [
            f'"{heading}"' if heading else f"{n + 1} (no heading)"
            for n, heading in enumerate(self.headings)
            if fields[n] not in {*_OF_MOTIFS, *PERMISSIONS} and (heading or self.column(n))
        ]:
            self._reader.remark("Skipped {}columns: {}", self._prefix, ", ".join(unread))

    def _language(self, column: int) -> str:
        """Of a column `Meaning`. People who write Indonesian also head their tables in English."""
        if "meaning_id" in self.fields or "meaning_en" in self.fields:
            return "meaning_en" if "meaning_id" in self.fields else "meaning_id"
        if (field := known.meaning_field(" ".join(self.column(column)))) == "meaning_id":
            self._reader.remark("Read the meanings as Indonesian. Head English ones meaning_en")
        else:
            self._reader.remark("Read the meanings as English. Head Indonesian ones Makna")
        return field

    def _settle_permissions(self, read: set[str], *other_uses: str) -> None:
        """Ask about each column that might say who may see a photo."""
        for column, (field, name) in enumerate(zip(self.fields, self.labels, strict=True)):
            cells = () if field == "own" or field in read else self.column(column)
            filled = [cell for cell in cells if cell.casefold() not in NOTHING]
            if field in PERMISSIONS:
                unclear = bool(filled) and not words.is_yes_or_no(cells)
            elif filled and all(map(words.is_audience, filled)):
                self.fields[column], unclear = "shown", False
            else:
                unclear = words.is_yes_or_no(cells) or bool(
                    cells and words.is_about_permission(name)
                )
            if unclear or self._reader.reading.given(name):
                text = Phrase(
                    'The column "{}" may say who can see a photo. What does a yes mean?', name
                )
                answer = self._reader.ask("column", name, text, "shown", "hidden", *other_uses)
                self.fields[column] = answer or SKIP
