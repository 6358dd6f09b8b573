"""The one function that writes rows, whatever their source. What it did is the import's report."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from textwrap import shorten
from typing import Any

from core.errors import TransferError
from data.catalogue import parts
from data.catalogue.motif import Language, Motif, Picture
from data.catalogue.snapshot import load_catalogue, save_impressions, save_motif, save_picture
from data.curation import knowledge
from data.curation.motifs import retire
from data.database import Database, mark
from data.home import Home, digest_of
from data.photos import refusals
from data.photos.holdings import HELD
from data.photos.refusals import OPERATOR, By
from data.records import consent, removal, states
from data.records.record import Location, Record, RecordPhoto
from data.text import translate
from data.transfer.cells import cell_text
from data.transfer.importing.intake import Taken
from data.transfer.importing.rows import (
    ClothRow,
    Correction,
    Deletion,
    MotifRow,
    Photo,
    PhotoRow,
    Question,
    Reading,
    Row,
    key_of,
)
from data.transfer.phrases import Phrase, joined

MAX_NAMES = 250  # characters of a summary's line. The remarks have every name.

MEANWHILE = Phrase("The home was changed meanwhile. Run the import again.")

_RIGHTS = ("web", "credit", "licence")
_FROM_A_ROW = ("motifs", "motif_name", "weaver", "note", "place_name", "place", "region", "fields")
_HIDING: list[refusals.Kind] = ["hide", "private", "withdraw"]
_ORDER = (MotifRow, Deletion, PhotoRow, ClothRow, Correction)


@dataclass(frozen=True)
class Report:
    """Each count has a message of its name, and the summary gives them in this order."""

    new_motif_names: list[str]
    changed_motif_names: list[str]
    new_records: int
    waiting_records: int  # of the new ones
    new_pictures: int
    hidden_pictures: int  # of the new ones: for curators only
    web_pictures: int  # of the new ones
    named_parts: int
    new_impressions: int
    corrected_records: int
    changed_pictures: int
    known_pictures: int
    withdrawn_pictures: int  # by the site that they came from
    refusals: int  # that an export or a site brings
    remarks: list[Phrase]
    questions: list[Question]  # unanswered, so that each took its default
    done: bool = False  # False: it is a preview
    change: int | None = None

    @property
    def new_motifs(self) -> int:
        return len(self.new_motif_names)

    @property
    def changed_motifs(self) -> int:
        return len(self.changed_motif_names)

    @property
    def changes(self) -> bool:
        new = self.new_motifs + self.new_impressions + self.new_pictures + self.new_records
        changed = self.changed_motifs + self.changed_pictures + self.corrected_records
        return bool(new + changed + self.named_parts + self.refusals)

    @property
    def digest(self) -> str:
        return digest_of(repr(self).encode())

    def summary(self, language: Language) -> list[str]:
        """Lines of plain text, for the terminal and the chat alike."""
        say = partial(translate, language)
        named = {
            "new-motifs": self.new_motif_names,
            "changed-motifs": self.changed_motif_names,
            "queried": [each.subject for each in self.questions if each.kind == "spelling"],
        }
        lines = [
            say(f"import-{kind}", count=len(names), names=shorten(", ".join(names), MAX_NAMES))
            for kind, names in named.items()
            if names
        ]
        for name in (each.name for each in fields(self) if each.type is int):
            if count := getattr(self, name):
                lines.append(say(f"import-{name.replace('_', '-')}", count=count))
        return lines


class Writer:
    """`here` is the home before any row, so rows that share a photo are not each other's twins."""

    def __init__(
        self, home: Home, reading: Reading, taken: Mapping[str, Taken], curator: int | None
    ) -> None:
        here, other = reading.here, reading.other
        self._home, self._db, self._here = home, home.db, here
        self._reading, self._options, self._other = reading, reading.options, other
        self._site = other.edition.site if other and other.edition else None
        self._source = By("source", curator)
        # `--no-web` is the operator's own word, which `--web` takes back. A file's is not.
        self._web_by = OPERATOR if self._options.web is False else self._source
        self._taken = {key: each for key, each in taken.items() if each.digest not in here.erased}
        if erased := len(taken) - len(self._taken):
            reading.remark("Left out {:,} of the photos: they were erased here", erased)
        self._by_key = {record.key: record for record in here.records}
        self._lenders = {n: name for name, site in here.sites.items() for n in site.records}
        self._holders: dict[str, list[Record]] = {}
        for record in here.records:
            # The home's own files get holders of their own, which no site can withdraw.
            if other or record.id not in self._lenders:
                for digest in record.digests:
                    self._holders.setdefault(digest, []).append(record)
        self._first: dict[str, PhotoRow] = {}  # of the rows that give a new photo a motif
        self._keys: dict[int, str] = {}  # of the cloths, by the `id` of their rows
        self._added: dict[str, tuple[bool, bool]] = {}  # of each added photo: shown, and web
        # By a holding's digest and record: its photo in each row that says where its parts are.
        self._parted: dict[tuple[str, int | None], list[Photo]] = {}
        self._relabelled: set[str] = set()
        self._corrected: set[int] = set()
        self._new_records: Counter[str] = Counter()  # by status
        self._known: set[str] = set()

    async def first(self, db: Database) -> None:
        """What comes before the change, on the copy and again in the home."""
        if not all(self._home.picture_path(digest).exists() for digest in self._added):
            raise TransferError(MEANWHILE)
        if self._other and self._other.edition:
            await self._other.edition.note(db)
        if self._other and self._other.refusals:  # No undo lifts them, as they are no part of it.
            await refusals.merge(db, self._other.refusals, foreign=True)
            await removal.obey(db)

    async def write(self, rows: Sequence[Row]) -> Report:
        """Call it inside a change."""
        db, reading, catalogue = self._db, self._reading, self._here.catalogue
        counts: Counter[str] = Counter()
        for row in rows:
            if isinstance(row, ClothRow):
                names = [photo.file_name for photo in row.photos]
                identity = row.identity or repr([names, row.said.get("motif_name", "")])
                counts[identity] += 1
                self._keys[id(row)] = key_of(identity, counts[identity])
        refused_before = await self._refused()
        await save_impressions(db, reading.impressions)
        for key, motif in reading.motifs.items():
            if key not in catalogue.motifs:
                await save_motif(db, motif)
        for row in sorted(rows, key=lambda row: _ORDER.index(type(row))):
            await asyncio.sleep(0)  # A rehearsal never waits, so Ctrl-C would.
            match row:
                case MotifRow(motif, changes, said):
                    if changes:
                        await save_motif(db, reading.motifs.get(motif.id, motif), **changes)
                    await knowledge.restore(db, motif, said)
                case Deletion(key, heir):
                    gone = catalogue.motifs.get(key) or Motif(key, key)
                    await retire(db, gone, reading.motifs.get(heir or ""))
                case PhotoRow() if row.photo.key in self._taken:
                    await self._photo(row, self._taken[row.photo.key].digest)
                case ClothRow():
                    await self._cloth(row)
                case Correction(number, values):
                    await self._correct(number, values)
        await refusals.bind_copies(db, {t.digest: t.fingerprint for t in self._taken.values()})
        return await self._report(refused_before, await self._name_parts())

    def _note_parts(self, photos: Sequence[Photo], record: int | None) -> None:
        for photo in photos:
            if (photo.points or photo.mapped) and (taken := self._taken.get(photo.key)):
                self._parted.setdefault((taken.digest, record), []).append(photo)

    async def _name_parts(self) -> int:
        """Return how many got a name. One that a person has named here is asked about."""
        db, digests = self._db, {digest for digest, _ in self._parted}
        said: dict[int, list[parts.Part]] = {}
        for part in await parts.of_photos(db, digests):
            if part.by == "person" or part.removed:
                said.setdefault(part.holding, []).append(part)
        for (digest, record), photos in self._parted.items():
            if not (holding := await parts.holding_of(db, digest, record)):
                continue
            try:
                await parts.load(db, holding, photos[0].mapped or parts.Mapped(None, []))
            except ValueError as error:
                raise TransferError(f"The export is damaged: {error}.") from error
            for x, y, motif in (point for photo in photos for point in photo.points):
                names = {p.motif for p in said.get(holding, ()) if p.mask.contains((x, y))}
                if not names or (motif not in names and self._may_update()):
                    await parts.point(db, holding, (x, y), motif)
        before = {(part.id, part.motif) for each in said.values() for part in each}
        after = await parts.of_photos(db, digests)
        return sum(part.by == "person" and (part.id, part.motif) not in before for part in after)

    def _may_update(self) -> bool:
        text = Phrase("Some rows differ from the records that they made here. Update the records?")
        answer = self._reading.ask("rows", "changed rows", text, "update", "keep", default="keep")
        return answer == "update"

    def _rights(self, row: PhotoRow | ClothRow) -> dict[str, Any]:
        return dict(row.rights) if self._other else self._options.rights(row.rights)

    def _refuses_web(self, rights: Mapping[str, Any]) -> bool:
        """An export has its refusals apart. There, `web` only says whether somebody said yes."""
        if self._other:
            return bool(self._site) and self._options.web is False
        return rights.get("web") is False

    def _speaks_for(self, lender: str | None) -> bool:
        return not self._other or (lender is not None and lender == self._site)

    async def _refuse(self, digests: Sequence[str], *, hide: bool, no_web: bool) -> None:
        if hide:
            await refusals.refuse(self._db, "hide", digests, self._source)
        if no_web:
            await refusals.refuse(self._db, "no-web", digests, self._web_by)

    async def _photo(self, row: PhotoRow, digest: str) -> None:
        catalogue, reading, where = self._here.catalogue, self._reading, row.photo.where
        present, holders = catalogue.pictures.get(digest), self._holders.get(digest, [])
        rights = self._rights(row)
        if present and present.record is None:
            await self._relabel(present, rights, row.shown, row.photo)
        elif not holders:  # At most a borrowed record has it.
            present = None
        await self._refuse([digest], hide=not row.shown, no_web=self._refuses_web(rights))
        if present or holders:
            self._known.add(digest)
            if not present:
                reading.remark("Skipped {}: record {} has it", where, holders[0].id)
            elif present.motif != row.motif and not row.photo.points:
                name = catalogue.motifs[present.motif].name
                reading.remark("Skipped {}: the catalogue has it under {}", where, name)
        elif self._other and digest in catalogue.removed:
            reading.remark("Left out {}: a curator removed it here", where)
        else:
            first = self._first.setdefault(digest, row)
            self._note_parts(row.photos, None)
            if first.motif != row.motif and not row.photo.points:
                other = first.photo.where
                reading.remark(
                    "Skipped {}: the same photo is under another motif, as {}", where, other
                )
            # A curator who shows it later does not thereby publish it.
            barred = rights.get("web") is False or not (row.shown or self._other)
            if first is row or barred:
                terms = self._rights(first) | ({"web": False} if barred else {})
                await self._save(digest, first.motif, first.photo.file_name, terms)
                self._added[digest] = row.shown, bool(terms.get("web"))

    async def _save(self, digest: str, motif: str, name: str, terms: Mapping[str, Any]) -> None:
        whole = self._reading.motifs.get(motif) or self._here.catalogue.motifs[motif]
        await save_picture(self._db, digest, whole, file_name=name, site=self._site, **terms)

    async def _relabel(
        self, present: Picture, rights: Mapping[str, Any], shown: bool, own: Photo | None
    ) -> None:
        """Give an imported photo other terms, or replace a borrowed one by the home's `own`."""
        held = await self._db.row(
            "SELECT * FROM holdings WHERE record IS NULL AND digest = ?", present.id
        )
        if not held or not self._speaks_for(held["site"]):
            return
        self._note_parts([own] if own else [], None)
        old = {name: held[name] for name in _RIGHTS}
        new = old | dict(rights)
        new["web"] = new["web"] and shown and (present.shown or old["web"])
        if new != old or (own and held["site"] != self._site):
            name = present.file_name or (own.file_name if own else "")
            await self._save(present.id, present.motif, name, new)
            self._relabelled.add(present.id)
        if new["web"] and not old["web"]:
            await refusals.lift(self._db, ["no-web"], [present.id], OPERATOR, roles=["operator"])

    def _record(self, row: ClothRow, rights: Mapping[str, Any]) -> Record:
        """With its photos still named by their keys."""
        return row.whole or Record(
            0,
            self._keys[id(row)],
            datetime.now(UTC).replace(microsecond=0),
            "rejected" if row.rejected else "approved" if row.sure else "waiting",
            motif=next(iter(row.motifs), None),
            other_motifs=tuple(row.motifs[1:]),
            shown=row.shown,
            photos=tuple(RecordPhoto(p.key, p.taken, p.file_name) for p in row.photos),
            **{**rights, **row.said},
        )

    async def _cloth(self, row: ClothRow) -> None:
        rights = self._rights(row)
        record = self._record(row, rights)
        photos: dict[str, RecordPhoto] = {}
        for photo in record.photos:
            if taken := self._taken.get(photo.digest):
                new = replace(photo, digest=taken.digest, taken=photo.taken or taken.day)
                photos.setdefault(taken.digest, new)
        if record.photos and not photos and not record.fields and not record.contributor:
            return  # It was nothing but its photos.
        if record.photos or record.web:
            web = record.web and (record.shown or bool(self._other))
            record = replace(record, photos=tuple(photos.values()), web=web)
        for present in () if row.shown else map(self._here.catalogue.pictures.get, photos):
            if present and present.record is None:
                await self._relabel(present, {}, False, None)
        if twin := self._twin(record, row.number):
            self._known |= photos.keys() & twin.digests
            if twin.contributor is None and self._speaks_for(self._lenders.get(twin.id)):
                await self._update(twin, record, row, rights)
                return
        elif await self._add(record, row, rights):
            return
        # No record of this import holds its photos, and its "no" counts all the same.
        no_web = self._refuses_web(rights) and not self._other
        await self._refuse(list(photos), hide=not row.shown, no_web=no_web)

    async def _add(self, record: Record, row: ClothRow, rights: Mapping[str, Any]) -> bool:
        db = self._db
        if record.key in self._by_key:  # The same words, of another cloth.
            key = digest_of(repr([record.key, *record.digests]).encode())[:16]
            record = replace(record, key=key)
        number = await consent.restore_record(db, record, site=self._site, by=self._source)
        if not number:
            name = row.number or Phrase("a record")
            self._reading.remark("Left out {}: it was erased here", name)
            return False
        if self._refuses_web(rights):
            await states.change(db, number, by=self._web_by, web=False)
        for voice in (voice for voice in record.voices if voice.digest in row.voices):
            await states.add_voice(db, number, voice, row.voices[voice.digest]())
        self._new_records[record.status] += 1
        self._note_added(record, record.photos)
        self._note_parts(row.photos, number)
        return True

    def _note_added(self, holder: Record, photos: Sequence[RecordPhoto]) -> None:
        for photo in photos:
            self._added[photo.digest] = holder.shown and not photo.hidden, holder.web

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
        numbers = (cell for cell in record.fields.items() if cell[1] == number)
        for twin in self._unclaimed.get(next(numbers, ("", "")), ()):
            cells, theirs = _cells(record), _cells(twin)
            agreed = len(cells & theirs) * 2 > max(len(cells), len(theirs))
            if agreed and not (twin.photos and record.photos):
                return twin
        return None

    @cached_property
    def _unclaimed(self) -> dict[tuple[str, str], list[Record]]:
        """Imported records that no row has the key of, by each of their further fields."""
        claimed = set(self._keys.values())
        found: dict[tuple[str, str], list[Record]] = {}
        for record in self._here.records:
            if record.contributor is None and record.key not in claimed:
                for cell in record.fields.items():
                    found.setdefault(cell, []).append(record)
        return found

    async def _update(
        self, twin: Record, record: Record, cloth: ClothRow, rights: Mapping[str, Any]
    ) -> None:
        db, reading = self._db, self._reading
        if not await db.row("SELECT 1 FROM records WHERE id = ?", twin.id):
            await self._add(record, cloth, rights)  # Its site withdrew all its old photos.
            return
        self._note_parts(cloth.photos, twin.id)
        if photos := [photo for photo in record.photos if photo.digest not in twin.digests]:
            await states.add_photos(db, twin.id, photos, site=self._site, by=self._source)
            self._note_added(twin, photos)
            self._corrected.add(twin.id)
        wanted = dict(rights) | ({} if record.shown else {"shown": False})
        if not (record.shown and twin.shown):
            wanted["web"] = False
        for name in ("web",) if self._site else _RIGHTS:
            if wanted.get(name) and not getattr(twin, name) and await self._taken_back(twin, name):
                del wanted[name]
                reading.remark(
                    "Record {}: {} was taken back; only records.csv can set it again", twin.id, name
                )
        names = ("motifs",) if self._site else _FROM_A_ROW
        row = {name: getattr(record, name) for name in names}
        if not record.motifs:
            del row["motifs"]  # A curator may have identified it since.
        elif twin.status == "waiting":
            row["status"] = record.status
        if any(getattr(twin, name) != value for name, value in row.items()):
            answered = (twin.status, record.status) == ("waiting", "approved")
            if twin.key == record.key and answered and not await self._decided(twin):
                wanted |= {"motifs": record.motifs, "status": record.status}
            elif (twin.key != record.key or self._site) and self._may_update():
                wanted |= row
        if changes := {name: v for name, v in wanted.items() if getattr(twin, name) != v}:
            await self._correct(twin.id, changes)

    async def _taken_back(self, record: Record, right: str) -> bool:
        if right == "web":
            roles: list[refusals.Role] = ["curator", "source"]
            return bool(await refusals.refusing(self._db, ["no-web"], [record.key], roles))
        sql = "SELECT 1 FROM change_cells WHERE record = ? AND field = ? AND before != ''"
        return bool(await self._db.row(sql, record.id, right))

    async def _decided(self, record: Record) -> bool:
        """Whether anyone has changed its names or its status since it came."""
        sql = (
            "SELECT 1 FROM change_cells WHERE record = ?"
            " AND field IN ('status', 'motif', 'other_motifs', 'motif_name', 'reason')"
        )
        return bool(await self._db.row(sql, record.id))

    async def _correct(self, number: int, values: Mapping[str, Any]) -> None:
        old = await states.state(self._db, number)
        if await states.change(self._db, number, by=self._web_by, **values):
            self._corrected.add(number)
            self._reading.remark("Record {}: {}", number, _differences(old, values))

    async def _refused(self) -> tuple[set[Any], set[Any]]:
        """Of the rows' photos, those that are hidden, and those that are kept off the web."""
        digests = [each.digest for each in self._taken.values()]
        hidden = await refusals.refusing(self._db, _HIDING, digests)
        return hidden, await refusals.refusing(self._db, ["no-web"], digests)

    async def _report(self, refused_before: tuple[set[Any], set[Any]], named_parts: int) -> Report:
        here, reading, other = self._here, self._reading, self._other
        before = here.catalogue.motifs
        after = (await load_catalogue(self._home, with_photos=False)).motifs
        had = {picture.photo for picture in here.catalogue.pictures.values()} - {None}
        had |= {digest for record in here.records for digest in record.digests}
        held = {digest for (digest,) in await self._db.rows(HELD)}
        new = {digest: web for digest, (_, web) in self._added.items() if digest not in had}
        hidden, off_web = await self._refused()
        changed = self._relabelled | (hidden ^ refused_before[0]) | (off_web ^ refused_before[1])
        for each in self._taken.values():
            if (
                each.digest in had
                and each.digest in hidden
                and each.digest not in refused_before[0]
            ):
                reading.remark("Hid {}", each.where)
        hidden = {digest for digest in new if digest in hidden or not self._added[digest][0]}
        if overruled := sum(
            (shown and digest in refused_before[0]) or (web and digest in refused_before[1])
            for digest, (shown, web) in self._added.items()
        ):
            reading.remark("An earlier no still holds for {:,} of the photos", overruled)
        if other and other.refusals and not other.edition:
            erased = {each.subject for each in other.refusals if each.kind == "erase"}
            reading.remark(
                "Took over {:,} refusals, with no undo. They erase {:,} of the records here, and "
                "{:,} of the photos",
                len(other.refusals),
                sum(mark(record.key) in erased for record in here.records),
                len(had - held),
            )
        named = [motif.name for key, motif in after.items() if key not in before]
        return Report(
            new_motif_names=named,
            changed_motif_names=sorted(m.name for key, m in before.items() if after.get(key) != m),
            named_parts=named_parts,
            new_impressions=len(reading.impressions),
            new_pictures=len(new),
            hidden_pictures=len(hidden),
            web_pictures=len({digest for digest, web in new.items() if web} - hidden - off_web),
            changed_pictures=len(changed & had),
            withdrawn_pictures=len({*other.withdrawn} - held) if other else 0,
            known_pictures=len(self._known),
            new_records=self._new_records.total(),
            waiting_records=self._new_records["draft"] + self._new_records["waiting"],
            corrected_records=len(self._corrected),
            refusals=len(other.refusals) if other else 0,
            remarks=[*(Phrase("New motif: {}", name) for name in named), *reading.remarks],
            questions=list(reading.questions.values()),
        )


def _cells(record: Record) -> set[tuple[str, object]]:
    said = {name: getattr(record, name) for name in ("motif_name", "weaver", "place_name", "note")}
    return {cell for cell in (said | record.fields).items() if cell[1]}


def _differences(old: Mapping[str, Any], values: Mapping[str, Any]) -> Phrase:
    pairs = [(name, old[name], new) for name, new in values.items() if name != "fields"]
    further = values.get("fields", old["fields"])
    pairs += [
        (name, old["fields"].get(name), further.get(name)) for name in old["fields"] | further
    ]
    shown = ((name, _shown(name, was), _shown(name, now)) for name, was, now in pairs if was != now)
    return joined("; ", (Phrase('{} "{}" to "{}"', *each) for each in shown))


def _shown(name: str, value: Any) -> str:
    if isinstance(value, list):
        value = Location(*value) if name == "place" else tuple(value)
    if isinstance(value, Location):
        return f"{value.latitude}, {value.longitude}"
    return cell_text(value)[:80]
