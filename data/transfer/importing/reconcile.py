"""A plan held against what the home has, once its pictures are read: what is left to write."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from data.catalogue.snapshot import Catalogue, load_catalogue
from data.home import Home, digest_of
from data.records import erasures
from data.records.erasures import Erased
from data.records.record import Record, RecordPhoto, list_records
from data.transfer.importing.borrowed import Site, sites
from data.transfer.importing.intake import Taken
from data.transfer.importing.plan import Cloth, Incoming, Plan
from data.transfer.importing.questions import Question
from data.transfer.phrases import Phrase

NO_WEB = "--no-web"  # The log's detail for an import that `--web` may reverse.
_RIGHTS = ("web", "credit", "licence")
_FROM_A_ROW = ("motifs", "motif_name", "weaver", "note", "place_name", "place", "region", "fields")


@dataclass(frozen=True)
class Holdings:
    catalogue: Catalogue
    records: Sequence[Record]
    erased: Erased
    sites: Mapping[str, Site]
    taken_back: Collection[tuple[int, str]]  # a record, and the one of _RIGHTS that it has lost

    @cached_property
    def digests(self) -> set[str]:
        return {*self.catalogue.pictures, *(d for record in self.records for d in record.digests)}


@dataclass
class Writes:
    pictures: dict[str, Incoming] = field(default_factory=dict)  # new ones, by digest
    relabelled: dict[str, Incoming] = field(default_factory=dict)  # hidden, or with other rights
    records: list[Record] = field(default_factory=list)
    corrections: dict[int, dict[str, Any]] = field(default_factory=dict)
    added_photos: dict[int, list[RecordPhoto]] = field(default_factory=dict)
    hidden_photos: list[tuple[int, str]] = field(default_factory=list)  # record and digest
    known_pictures: int = 0
    remarks: list[Phrase] = field(default_factory=list)

    def joining(self, catalogue: Catalogue) -> list[str]:
        """The photos that the engine has yet to learn."""
        approved = (r for r in self.records if r.status == "approved" and r.motif)
        digests = {*self.pictures, *(digest for record in approved for digest in record.digests)}
        return sorted(digests - catalogue.pictures.keys())


async def holdings(home: Home) -> Holdings:
    db = home.db
    taken_back = await db.rows(
        "SELECT c.record, field FROM change_cells c JOIN changes ON id = change"
        f" WHERE tbl = 'records' AND field IN {_RIGHTS} AND before NOT IN (0, '') AND detail != ?",
        NO_WEB,
    )
    catalogue, records = await load_catalogue(home), await list_records(db)
    erased = await erasures.load(db)
    return Holdings(catalogue, records, erased, await sites(db), set(map(tuple, taken_back)))


def reconcile(plan: Plan, taken: Mapping[str, Taken], here: Holdings) -> Writes:
    return _Reconciler(plan, taken, here).writes()


class _Reconciler:
    def __init__(self, plan: Plan, taken: Mapping[str, Taken], here: Holdings) -> None:
        self._plan = plan
        self._here = here
        self._out = Writes(corrections=dict(plan.corrections))
        self._taken = {k: t for k, t in taken.items() if t.digest not in here.erased.marks}
        if erased := len(taken) - len(self._taken):
            self._out.remarks.append(
                Phrase("Left out {:,} of the photos: they were erased here", erased)
            )
        self._by_key = {record.key: record for record in here.records}
        self._holders: dict[str, list[Record]] = {}
        for record in here.records:
            for digest in record.digests:
                self._holders.setdefault(digest, []).append(record)
        # One "no" holds for a photo wherever else it stands.
        self._hidden = {
            self._taken[picture.key].digest
            for picture in plan.pictures
            if not picture.shown and picture.key in self._taken
        }

    def writes(self) -> Writes:
        for picture in self._plan.pictures:
            if picture.key in self._taken:
                self._picture(picture, self._taken[picture.key].digest)
        for cloth in self._plan.cloths:
            self._cloth(cloth)
        return self._out

    def _picture(self, picture: Incoming, digest: str) -> None:
        out, catalogue = self._out, self._here.catalogue
        present, holders = catalogue.pictures.get(digest), self._holders.get(digest, [])
        shown = digest not in self._hidden
        if not shown and not self._plan.is_export:
            out.hidden_photos += [
                (record.id, digest)
                for record in holders
                if record.shown and any(p.digest == digest and not p.hidden for p in record.photos)
            ]
        if present and present.record is None:
            old = {name: getattr(present, name) for name in _RIGHTS}
            new = old | (dict(picture.rights) if self._plan.may_relabel([digest]) else {})
            new["web"] = new["web"] and shown and present.shown
            if new != old or (present.shown and not shown):
                kept = replace(picture, motif=present.motif, file_name=present.file_name)
                out.relabelled[digest] = replace(kept, shown=shown and present.shown, rights=new)
                if present.shown and not shown:
                    out.remarks.append(Phrase("Hid {}", picture.where))
        if picture.motif is None:
            return
        if present or holders:
            out.known_pictures += 1
            if not present:
                out.remarks.append(
                    Phrase("Skipped {}: record {} has it", picture.where, holders[0].id)
                )
            elif present.motif != picture.motif:
                name = catalogue.motifs[present.motif].name
                out.remarks.append(
                    Phrase("Skipped {}: the catalogue has it under {}", picture.where, name)
                )
        elif self._plan.is_export and digest in catalogue.removed:
            out.remarks.append(Phrase("Left out {}: a curator removed it here", picture.where))
        else:
            first = out.pictures.setdefault(digest, replace(picture, shown=shown))
            if first.motif != picture.motif:
                out.remarks.append(
                    Phrase(
                        "Skipped {}: the same photo is under another motif, as {}",
                        picture.where,
                        first.where,
                    )
                )
            # A curator who shows it later does not thereby publish it.
            if picture.rights.get("web") is False or not (shown or self._plan.is_export):
                out.pictures[digest] = replace(first, rights={**first.rights, "web": False})

    def _cloth(self, cloth: Cloth) -> None:
        record = cloth.record
        photos: dict[str, RecordPhoto] = {}
        for photo in record.photos:
            if taken := self._taken.get(photo.digest):
                hidden = photo.hidden or (record.shown and taken.digest in self._hidden)
                day = photo.taken or taken.day
                new = replace(photo, digest=taken.digest, taken=day, hidden=hidden)
                photos.setdefault(taken.digest, new)
        if record.photos and not photos and not record.fields and not record.contributor:
            return  # It was nothing but its photos.
        web = record.web and (record.shown or self._plan.is_export)
        record = replace(record, photos=tuple(photos.values()), web=web)
        twin = self._twin(record, cloth.number)
        if not twin and record.key in self._by_key:  # The same words, of another cloth.
            record = replace(record, key=digest_of(repr([record.key, *photos]).encode())[:16])
        if twin:
            self._out.known_pictures += len(photos.keys() & set(twin.digests))
            if twin.contributor is None and self._plan.may_relabel(twin.digests):
                self._update(twin, record, cloth.rights)
        elif self._here.erased.covers(record):
            self._out.remarks.append(
                Phrase("Left out {}: it was erased here", cloth.number or Phrase("a record"))
            )
        else:
            self._out.records.append(record)

    def _twin(self, record: Record, number: str) -> Record | None:
        """The home's record of the same cloth: by its key, or by a photo and its number."""
        same = self._by_key.get(record.key)
        if record.id:  # An export's own numbered record is known by its key alone.
            return same
        if same and (not (same.photos and record.photos) or {*same.digests} & {*record.digests}):
            return same
        holders = (each for digest in record.digests for each in self._holders.get(digest, ()))
        by_photo = (r for r in holders if not number or number in r.fields.values())
        return next(by_photo, None) or self._same_number(record, number)

    def _same_number(self, record: Record, number: str) -> Record | None:
        """Where no photo can tell. Two collections may share a number, so most cells must agree."""
        cells = _cells(record)
        numbers = (cell for cell in record.fields.items() if cell[1] == number)
        for twin in self._unclaimed.get(next(numbers, ("", "")), ()):
            theirs = _cells(twin)
            agreed = len(cells & theirs) * 2 > max(len(cells), len(theirs))
            if agreed and not (twin.photos and record.photos):
                return twin
        return None

    @cached_property
    def _unclaimed(self) -> dict[tuple[str, str], list[Record]]:
        """Imported records that no row has the key of, by each of their further fields."""
        claimed = {cloth.record.key for cloth in self._plan.cloths}
        found: dict[tuple[str, str], list[Record]] = {}
        for record in self._here.records:
            if record.contributor is None and record.key not in claimed:
                for cell in record.fields.items():
                    found.setdefault(cell, []).append(record)
        return found

    def _update(self, twin: Record, record: Record, rights: Mapping[str, Any]) -> None:
        if photos := [photo for photo in record.photos if photo.digest not in twin.digests]:
            self._out.added_photos.setdefault(twin.id, []).extend(photos)
        wanted = dict(rights) | ({} if record.shown else {"shown": False})
        if not (record.shown and twin.shown):
            wanted["web"] = False
        for name in ("web",) if self._plan.edition else _RIGHTS:
            lost = (twin.id, name) in self._here.taken_back and not getattr(twin, name)
            if lost and wanted.pop(name, None):
                remark = Phrase(
                    "Record {}: {} was taken back; only records.csv can set it again", twin.id, name
                )
                self._out.remarks.append(remark)
        names = ("motifs",) if self._plan.edition else _FROM_A_ROW
        row = {name: getattr(record, name) for name in names}
        if not record.motifs:
            del row["motifs"]  # A curator may have identified it since.
        elif twin.status == "waiting":
            row["status"] = record.status
        differs = any(getattr(twin, name) != value for name, value in row.items())
        answered = twin.status == "waiting" and not twin.version and record.status == "approved"
        if differs and twin.key == record.key and answered:
            wanted |= {"motifs": record.motifs, "status": record.status}
        elif differs and (twin.key != record.key or self._plan.edition):
            text = "Some rows differ from the records that they made here. Update the records?"
            question = Question("rows", "changed rows", text, ("update", "keep"), "keep")
            wanted |= row if self._plan.questions.ask(question) == "update" else {}
        if changes := {name: v for name, v in wanted.items() if getattr(twin, name) != v}:
            self._out.corrections[twin.id] = changes


def _cells(record: Record) -> set[tuple[str, object]]:
    said = {name: getattr(record, name) for name in ("motif_name", "weaver", "place_name", "note")}
    return {cell for cell in (said | record.fields).items() if cell[1]}
