"""Sorts what a contributor sends into records. Files are only noted here, and fetched later."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from data.catalogue.snapshot import Catalogue
from data.chat import held
from data.database import Database
from data.photos import refusals
from data.recognition.result import Result
from data.records import downloads, states, visits
from data.records.consent import consent_of, publishing_of
from data.records.corrections import DETAILS, MAX_NOTE, RecordFull, apply_label
from data.records.downloads import File, QuotaReached
from data.records.labels import Label, as_redacted, read_details, read_label
from data.records.record import Location, Record, find_record
from data.records.visits import MAX_PHOTOS, Visit


@dataclass(frozen=True)
class Sent:
    """One message of a contributor."""

    time: float
    words: str = ""
    file: File | None = None
    place: Location | None = None
    begins: bool = False  # It is /catat, so what follows is another cloth.
    question: bool = False  # Its words are no motif's name.
    seen: Result | None = None  # the search whose numbered parts she has seen


@dataclass
class Intake:
    """What one person sends in one update."""

    db: Database
    catalogue: Catalogue
    person: int
    into: int | None = None  # the record for her files, if that is not left to her visit
    were_held: bool = False  # She has seen no question yet, so any text can be a motif's name.
    refused: list[RecordFull | QuotaReached] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)  # names of parts, by their photo's origin

    async def take(self, messages: Sequence[Sent]) -> int | None:
        """All of them in one transaction. Return the record that the last file went to."""
        number = None
        async with self.db.transaction():
            for sent in messages:
                if sent.begins:
                    await visits.begin_cloth(self.db, self.person, sent.time)
                try:
                    if sent.file:
                        number = await self._file(sent, sent.file)
                    if sent.place:
                        await visits.share_location(self.db, self.person, sent.place)
                    if sent.words and not sent.file and (visit := await self._visit()):
                        await self._words(visit, sent.words)
                except (RecordFull, QuotaReached) as refusal:
                    self.refused.append(refusal)
                await self._update(touched=int(sent.time))
            if self.were_held:
                await held.discard(self.db, self.person)
        return number

    async def take_back(self) -> None:
        """What waits for the next cloth was meant for the one before: a motif is a further one."""
        async with self.db.transaction():
            visit = await self._visit()
            if visit and visit.record and (label := read_label(self.catalogue, visit.words)).motif:
                await apply_label(self.db, visit.record, label, further=True)
                await self._update(words="")
            await visits.settle(self.db, self.person)
            await self._update(names_first=False, details_first=False)

    async def edit_caption(self, origin: str, caption: str) -> int | None:
        """Return the record that the photo is in, if it is in one."""
        db = self.db
        async with db.transaction():
            photo = await db.row("SELECT * FROM holdings WHERE origin = ?", origin)
            if not (photo and (record := await find_record(db, photo["record"]))):
                return None
            number, caption = record.id, as_redacted(caption, photo["caption"])
            old, new = (read_label(self.catalogue, text) for text in (photo["caption"], caption))
            named = "SELECT 1 FROM holdings WHERE record = ? AND caption != ''"
            further = bool(new.named and not photo["caption"] and await db.row(named, number))
            if further and record.status == "draft" and new.motif_name != record.motif_name:
                # Had it come with this caption, it would have been another cloth.
                number, further = await self._add(record.created, record.place), False
                if await refusals.refusing(db, ["hide"], [record.key]):
                    await states.withhold(db, number, True)
            sql = "UPDATE holdings SET record = ?, caption = ? WHERE id = ?"
            await db.execute(sql, number, caption, photo["id"])
            await apply_label(db, number, new, old, further=further)
            await refusals.spread(db, "r.id = ?", number)
            if new.claims != old.claims:
                self.typed[origin] = caption
        return number

    async def _file(self, sent: Sent, file: File) -> int:
        db, into, visit = self.db, self.into, await self._visit()
        if (number := await downloads.record_of(db, file)) is None:
            await downloads.check_quota(db, self.person)
            if into and await downloads.file_count(db, into, file) >= MAX_PHOTOS:
                raise RecordFull
            unnamed = bool(into or file.voice or sent.question)
            label, words = read_label(self.catalogue, sent.words, named=unnamed), ""
            if (number := into or await self._joined(visit, sent, file, label)) is None:
                number, words = await self._new_cloth(visit, sent, label)
            await downloads.note(db, number, file, sent.words)
            await apply_label(db, number, label)
            if words and (record := await find_record(db, number)):
                await self._describe(record, words, first=True)
            if not file.voice:
                await states.reopen(db, number)
            if not visit and not into:
                await states.submit(db, number)
        draft = (await states.state(db, number)).get("status") == "draft"
        if draft and visit and number > visit.since and not into:
            await self._update(record=number)
        return number

    async def _joined(
        self, visit: Visit | None, sent: Sent, file: File, label: Label
    ) -> int | None:
        """An album or a caption starts a record. A loose photo or voice note joins the last."""
        db, number = self.db, None
        if file.album and (earlier := await downloads.album_photos(db, self.person, file.album)):
            captioned = {caption: number for number, caption in earlier if caption}
            number = captioned.get(sent.words) if sent.words and captioned else earlier[-1][0]
        elif visit and not visit.words and (current := await find_record(db, visit.record or 0)):
            renames = current.named and label.named and label.motif_name != current.motif_name
            soon = sent.time - visit.touched < visits.SAME_CLOTH_SECONDS
            loose = not (file.album or sent.words)
            if file.voice or (soon and loose) or not (current.size or renames):
                number = current.id
        room = number and await downloads.file_count(db, number, file) < MAX_PHOTOS
        return number if room else None

    async def _new_cloth(self, visit: Visit | None, sent: Sent, caption: Label) -> tuple[int, str]:
        """Return its record, and the words that were waiting for it."""
        created = datetime.fromtimestamp(min(sent.time, time.time()), UTC)
        if visit is None:
            return await self._add(created), ""
        words, waiting = visit.words, read_label(self.catalogue, visit.words)
        other_name = waiting.motif_name.casefold() != caption.motif_name.casefold()
        if visit.record and waiting.named and caption.named and other_name:
            await visits.settle(self.db, self.person, place=False)  # They were about the last one.
            words = ""
        given = read_details(words)
        shared = {d: getattr(visit, d) for d in DETAILS if not getattr(given, d)}
        await self._update(words="", corrects=False)
        return await self._add(created, visit.place, **shared), words

    async def _add(self, created: datetime, place: Location | None = None, **texts: Any) -> int:
        """A draft, under its contributor's present answers."""
        shown = await consent_of(self.db, self.person) == "shown"
        values = vars(await publishing_of(self.db, self.person)) | texts
        draft = Record(0, states.new_key(), created, "draft", self.person, place=place, shown=shown)
        return await states.add_record(self.db, replace(draft, **values))

    async def _words(self, visit: Visit, text: str) -> None:
        """Words describe the present cloth, unless they look like the start of the next."""
        label, waiting = read_label(self.catalogue, text), visit.words
        current = await find_record(self.db, visit.record or 0)
        if current and not waiting and not _starts_next(visit, current, label):
            await self._describe(current, text)
        elif f"\n{text}\n" not in f"\n{waiting}\n":
            if current and waiting and label.motif:  # So the words before it named no cloth.
                await visits.settle(self.db, self.person, place=False)
                waiting = ""
            ordered = (text, waiting) if label.motif else (waiting, text)
            if len(waiting := "\n".join(ordered).strip()) > MAX_NOTE // 2:
                raise RecordFull
            await self._update(words=waiting)

    async def _describe(self, record: Record, words: str, *, first: bool = False) -> None:
        """Typed words. A new name counts if it was held, came `first`, or is short and alone.

        A weaver or a place that is typed, and is in no caption, holds for the cloths that follow.
        """
        label = read_label(self.catalogue, words)
        if label.claims and (origin := await downloads.lone_origin(self.db, record.id)):
            self.typed[origin] = words
        alone = label.only_a_name and not record.note
        listed = label.motif and set(label.motifs) <= set(record.motifs)
        # Words that only repeat its name, as they do when they are replayed, are no note.
        if listed or (label.only_a_name and label.motif_name == record.motif_name):
            label = replace(label, motif=None, motif_name="")
        elif record.named or not (label.motif or self.were_held or first or alone):
            label = read_label(self.catalogue, words, named=True)
        details = {detail: text for detail in DETAILS if (text := getattr(label, detail))}
        if first:  # The photo's own caption is the more particular.
            label = replace(label, **{d: getattr(record, d) or text for d, text in details.items()})
            await self._update(**details, names_first=label.named)
            if details:
                await self._update(details_first=True)
        await apply_label(self.db, record.id, label, further=bool(label.claims))
        for detail, text in () if first else details.items():
            await visits.share_detail(self.db, self.person, detail, text)

    async def _visit(self) -> Visit | None:
        return await visits.find_visit(self.db, self.person)

    async def _update(self, **columns: object) -> None:
        await visits.update(self.db, self.person, **columns)


def _starts_next(visit: Visit, current: Record, label: Label) -> bool:
    differs = any(getattr(current, d) not in ("", t) for d in DETAILS if (t := getattr(label, d)))
    if visit.details_first and differs:
        return True
    explicit = label.explicit or bool(label.claims)
    if not (current.named and label.named) or (explicit and not visit.names_first):
        return False
    if label.motif:
        return visit.names_first or not set(label.motifs) <= set(current.motifs)
    return visit.names_first and (label.only_a_name or explicit)
