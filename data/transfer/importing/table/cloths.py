"""An inventory or a survey, whose rows are cloths. It becomes records and changes no motif."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from data.catalogue.motif import slug
from data.records.record import Location
from data.transfer.importing.names import Entry, Reader
from data.transfer.importing.rows import ClothRow, Photo
from data.transfer.importing.table import values
from data.transfer.importing.table.grid import REJECTED, Grid
from data.transfer.importing.table.headings import PERMISSIONS, usual_name
from data.transfer.importing.words import NOTHING
from data.transfer.phrases import Phrase, fault

_TEXTS = {"weaver": "weaver", "place": "place_name", "regency": "region", "note": "note"}
# ODK's review states and Kobo's validation statuses. Any other leaves a record waiting.
_ACCEPTED = re.compile(r"(?i)(validation_status_)?approved|received|edited|")
_SOUTH, _NORTH = {"ls", "s", "selatan", "south"}, {"lu", "n", "u", "utara", "north"}
_DECIMAL = re.compile(r"(?!0\d)\d+[.,．]\d*(?!0)\d")
_DATED = re.compile(r"\b(tanggal|tgl|tarikh|date|taken|today|start|end|time|waktu)\b")


class Cloths:
    def __init__(self, grid: Grid, reader: Reader) -> None:
        self._grid, self._reader = grid, reader
        # Of several columns of one kind, the first is read. The others are further fields.
        self._first = {field: n for n, field in reversed(list(enumerate(grid.fields))) if field}
        read = [self._first.get(f) for f in (*_TEXTS, "latitude", "longitude", "credit", "licence")]
        self._further: dict[str, int] = {}
        for n, (field, name) in enumerate(zip(grid.fields, grid.labels, strict=True)):
            if field not in ("name", "pictures", "at") and n not in read:
                label = " ".join(name.split())
                self._further[f"{label} ({n + 1})" if label in self._further else label] = n
        dated = (n for n, name in enumerate(grid.headings) if _DATED.search(slug(name)))
        self._day_first = {column: self._order(column) for column in dated}
        words = set(slug(self._cell(grid.headings, "latitude")).split("-"))
        self._southern = bool(words & _SOUTH and not words & _NORTH)  # as in `Lintang (LS)`

    def rows(self) -> Iterator[ClothRow]:
        for entries in self._cloths():
            with self._reader.row(entries[0].where):
                yield self._row(entries[0].cells, entries)

    def _cloths(self) -> list[list[Entry]]:
        """The rows of each. They share a number, or point at one photo."""
        cloths: list[list[Entry]] = []
        by_key: dict[str, list[Entry]] = {}
        above = ""  # the number of the row above
        for entry in self._grid.entries():
            key = number = self._number(entry.cells)
            if not number and entry.point and entry.photos:
                key = entry.photos[0].key
            elif not number and "pictures" in entry.given and self._adds_only_photos(entry, ()):
                key = number = above
            above, rows = number, by_key.get(key)
            if rows and self._adds_only_photos(entry, rows[0].cells) and self._is_whole(entry):
                rows.append(entry)
                continue
            cloths.append([entry])
            if rows and number:
                self._reader.remark(
                    "{}: {} is also in {}, as another cloth", entry.where, key, rows[0].where
                )
            elif key:
                by_key[key] = cloths[-1]
        return cloths

    def _adds_only_photos(self, entry: Entry, first: Sequence[str]) -> bool:
        """Or a point and its motif. Its other cells are empty, or repeat the `first` row's."""
        own = {"pictures", "counter", *PERMISSIONS, *(("name", "at") if entry.point else ())}
        told = (n for n, field in enumerate(self._grid.fields) if field not in own)
        return all(entry.cells[n] in ("", first and first[n]) for n in told)

    def _is_whole(self, entry: Entry) -> bool:
        """Whether its number can be trusted. A spreadsheet makes 3.1 of both 03.1 and 03.10."""
        if entry.point or not _DECIMAL.fullmatch(number := self._number(entry.cells)):
            return True
        text = Phrase("Rows share {}, which may have lost a zero. Are they one cloth?", number)
        return self._reader.ask("numbers", "shared numbers", text, "yes", "no") == "yes"

    def _row(self, cells: Sequence[str], entries: list[Entry]) -> ClothRow:
        region, review = self._cell(cells, "region"), self._cell(cells, "review")
        name = ", ".join(dict.fromkeys(entry.name for entry in entries if entry.name))
        said: dict[str, Any] = {"motif_name": name}
        said |= {text: self._cell(cells, field) for field, text in _TEXTS.items()}
        said["place"] = self._place(cells)
        further = {
            label: values.dated(cells[n], self._day_first[n]) if n in self._day_first else cells[n]
            for label, n in self._further.items()
            if cells[n]
        }
        # Records are known by it, erased ones too, so its form must never change.
        listed = self._cell(cells, "pictures")
        identity = repr([listed and PureWindowsPath(listed).name, *said.values(), further])
        fields = said["fields"] = {}
        for label, cell in further.items():
            other = further.get(usual_name(label)) or fields.get(usual_name(label))
            fields[usual_name(label) if other in (None, cell) else label] = cell
        found = self._reader.names.of_cloth(name, region)
        if name and not found.named:  # It is no name, but every column is kept.
            fields[self._cell(self._grid.labels, "name") or "Motif"] = said.pop("motif_name")
        order = self._day_first.get(self._first.get("taken", -1))
        taken = values.day(day, order) if (day := self._cell(cells, "taken")) else None
        photos: dict[str, Photo] = {}
        for entry in entries:
            motifs = self._reader.names.of_cloth(entry.name, region).motifs
            for photo in entry.photos_of(motifs):
                points = (photos[photo.key].points if photo.key in photos else ()) + photo.points
                photos[photo.key] = replace(photo, taken=taken, points=points)
            if entry.point and not motifs:  # It is kept for the curator who will name the cloth.
                fields[f"Titik {entry.cell('at')}"] = entry.name
        return ClothRow(
            list(photos.values()),
            found.motifs,
            found.sure and bool(_ACCEPTED.fullmatch(review)),
            said,
            all(entry.shown for entry in entries),
            {**entries[0].rights, "web": all(entry.rights["web"] for entry in entries)},
            self._number(cells),
            identity,
            rejected=bool(REJECTED.fullmatch(review)),
        )

    def _cell(self, cells: Sequence[str], field: str) -> str:
        cell = cells[self._first[field]] if field in self._first else ""
        return "" if cell.casefold() in NOTHING else cell

    def _number(self, cells: Sequence[str]) -> str:
        return self._cell(cells, "number") or self._cell(cells, "id")

    def _place(self, cells: Sequence[str]) -> Location | None:
        latitude = self._cell(cells, "latitude")
        if latitude and self._southern and not re.search("(?i)[nus]", latitude):
            latitude += " S"
        point = values.coordinates(latitude, self._cell(cells, "longitude"))
        if not point and (cell := self._cell(cells, "point")) and not (point := values.point(cell)):
            raise fault('"{}" is no place; write it as 1.4021, 102.1187', cell[:40])
        return Location(*point, "typed") if point and any(point) else None

    def _order(self, column: int) -> bool | None:
        """Whether the day comes first. None leaves the column's dates as text."""
        if (order := values.day_first(self._grid.column(column))) is not None:
            return order
        text = Phrase('Under "{}", which day is 01/02/2024?', name := self._grid.labels[column])
        orders = {"day-first": True, "month-first": False, "text": None}
        return orders[self._reader.ask("dates", f"dates in {name}", text, *orders, default="text")]
