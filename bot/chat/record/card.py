"""A contributor's records: their list, the card of each, and how she corrects or deletes one."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import KeyboardButton, ReplyKeyboardMarkup, ReplyKeyboardRemove

from bot.botapi.markup import join, lines, paragraphs, plain
from bot.chat import cloths, wording
from bot.chat.context import Context, Refusal
from bot.chat.fields import Field, edits
from bot.chat.record import consent, intake
from bot.chat.screens import Outcome, Step, answers, handles, paged
from bot.chat.states import BeginRecording, ExportOwn, NameParts, RecordSheet
from bot.chat.view import Action, Button, Scope, Screen, State, View, Waits, in_rows, packed
from core.photo import place_taken
from data.chat import held
from data.records import corrections, downloads, removal, states, visits
from data.records.consent import consent_of
from data.records.labels import Label, read_label
from data.records.record import Location, Record, find_record, find_records, numbers_of

PAGE_LENGTH = 8
MARKS = {"draft": "✏️", "waiting": "⏳", "approved": "✅", "rejected": "❌"}


class OwnRecords(Screen, scope=Scope.PRIVATE):
    page: int = 0


class OwnRecord(Screen, scope=Scope.PRIVATE):
    record: int


class AskMotif(Screen, scope=Scope.PRIVATE):
    record: int
    further: bool = False  # besides those that it has


class ChooseMotif(Action, scope=Scope.PRIVATE):
    record: int
    motif: str | None  # None is "I don't know".
    further: bool = False
    instead_of: str = ""  # a name that she misspelt


class AskDetail(Screen, scope=Scope.PRIVATE):
    record: int
    name: str  # "weaver", "note", "place_name" or "fields"
    free: str = ""  # which of the "fields"


class AskForFile(Screen, scope=Scope.PRIVATE):
    record: int
    closer: bool = False  # a photo of one part, to be named


class OfferLocation(Action, scope=Scope.PRIVATE):
    record: int


class SendDrafts(Action, scope=Scope.PRIVATE):
    records: tuple[int, ...] = ()  # If it names none, those of the open visit.


class SendAgain(Action, scope=Scope.PRIVATE):
    record: int
    version: int


class UseExifPlace(Action, scope=Scope.PRIVATE):
    record: int


class Withhold(Action, scope=Scope.PRIVATE):
    record: int
    withheld: bool


class OwnFiles(Screen, scope=Scope.PRIVATE, lasting=True):
    record: int
    kind: str  # "photo" or "voice"


class DeleteFile(Action, scope=Scope.PRIVATE):
    record: int
    digest: str


class AskToDelete(Screen, scope=Scope.PRIVATE, passing=True):
    record: int


class DeleteRecord(Action, scope=Scope.PRIVATE):
    record: int


async def owned(ctx: Context, number: int) -> Record:
    record = await find_record(ctx.db, number)
    if record is None or record.contributor != ctx.person:
        raise Refusal(ctx.t("record-gone"))
    return record


async def button(ctx: Context, record: Record, mark: str) -> Button:
    line = cloths.line(ctx.language, await ctx.catalogue(), record)
    return OwnRecord(record.id).button(join([mark, line], " "))


def send_button(ctx: Context, drafts: list[Record]) -> Button | None:
    count = sum(bool(draft.size) for draft in drafts)
    send = SendDrafts(tuple(draft.id for draft in drafts))
    return send.button(ctx.t("visit-button-send", count=count)) if count else None


@handles
async def records(ctx: Context, screen: OwnRecords) -> Outcome:
    newest = (await numbers_of(ctx.db, ctx.person))[::-1]
    waiting = await held.photo_count(ctx.db, ctx.person)
    if not newest:
        begin = BeginRecording().button(ctx.t("menu-record"))
        return consent.AskConsent() if waiting else View(ctx.t("own-none"), [[begin]])
    page = paged(ctx, screen, newest, PAGE_LENGTH)
    shown = (await find_records(ctx.db, page.entries))[::-1]
    rows = [[await button(ctx, record, MARKS[record.status])] for record in shown]
    more = [ExportOwn().button(ctx.t("own-button-export")), await consent.publishing_button(ctx)]
    text = paragraphs(
        ctx.t("consent-still-held", count=waiting) if waiting else None,
        lines(ctx.t("own-list", count=len(newest)), page.number),
    )
    return View(text, [*rows, page.turns, *in_rows(more)])


@handles
async def card(ctx: Context, screen: OwnRecord) -> View:
    record, number = await owned(ctx, screen.record), screen.record
    drafts = await visits.drafts(ctx.db, ctx.person)
    charted = any(photo.chart for photo in record.photos)
    placed = record.place is None and await downloads.placed_file(ctx.db, number)
    shows = await consent_of(ctx.db, ctx.person) == "shown"
    rejected = record.size and record.status == "rejected"
    leads: dict[str, State | None] = {
        "motif": AskMotif(number),
        "place": OfferLocation(number),
        "weaver": AskDetail(number, "weaver"),
        "note": AskDetail(number, "note"),
        "field": AskDetail(number, "fields"),
        "file": AskForFile(number),
        "more": AskMotif(number, further=True) if record.named else None,
        "parts": NameParts(number) if record.photos else None,
        "chart": RecordSheet(number) if charted else None,
        "exif": UseExifPlace(number) if placed else None,
        "withhold" if record.shown else "release": Withhold(number, record.shown)
        if shows
        else None,
        "photos": OwnFiles(number, "photo") if record.photos else None,
        "voices": OwnFiles(number, "voice") if record.voices else None,
        "delete": AskToDelete(number),
        "send-again": SendAgain(number, record.version) if rejected else None,
    }
    buttons = [to.button(ctx.t(f"record-button-{label}")) for label, to in leads.items() if to]
    deletions = _deletions(ctx, record, "photo")
    last = [deletions.get(photo.digest) for photo in record.photos if photo.private]
    if record in drafts:
        last.append(BeginRecording().button(ctx.t("visit-button-another")))
    unsent = drafts if record in drafts else [record] if record.status == "draft" else []
    private = join(str(place) for place, each in enumerate(record.photos, 1) if each.private)
    hint = ctx.t("record-draft-hint") if unsent else None
    text = paragraphs(
        intake.delayed(ctx, [record]),
        cloths.summary(ctx, await ctx.catalogue(), record),
        private and ctx.t("record-private", numbers=private),
        hint if record.size else ctx.t("record-empty"),
    )
    return View(text, [*packed(buttons), *in_rows([*last, send_button(ctx, unsent)])])


@handles
async def send_again(ctx: Context, action: SendAgain) -> Outcome:
    record = await owned(ctx, action.record)
    await consent.require(ctx)
    if record.status == "rejected" and record.version == action.version:
        await states.reopen(ctx.db, record.id)
    return Step.AGAIN


@handles
async def use_exif_place(ctx: Context, action: UseExifPlace) -> Outcome:
    record = await owned(ctx, action.record)
    if (file_id := await downloads.placed_file(ctx.db, record.id)) is None:
        raise Refusal(ctx.t("visit-already-sent"))
    async with ctx.app.downloaded(file_id) as content:
        if spot := await asyncio.to_thread(place_taken, content):
            await states.change(ctx.db, record.id, place=Location(*spot, "exif"))
    return Step.AGAIN


@handles
async def withhold(ctx: Context, action: Withhold) -> Outcome:
    await states.withhold(ctx.db, (await owned(ctx, action.record)).id, action.withheld)
    return Step.AGAIN


@handles
async def files(ctx: Context, screen: OwnFiles) -> View:
    record, kind = await owned(ctx, screen.record), screen.kind
    if not ctx.returning:
        await (cloths.send_photos if kind == "photo" else cloths.send_voices)(ctx, record)
    return View(cloths.title(ctx, record), packed(_deletions(ctx, record, kind).values()))


@handles
async def delete_file(ctx: Context, action: DeleteFile) -> Outcome:
    record = await owned(ctx, action.record)
    if action.digest in _deletions(ctx, record, "photo") | _deletions(ctx, record, "voice"):
        await removal.delete_file(ctx.db, record.id, action.digest)
    await removal.purge(ctx.home)
    return OwnRecord(record.id)


@handles
async def ask_to_delete(ctx: Context, screen: AskToDelete) -> View:
    which = cloths.line(ctx.language, await ctx.catalogue(), await owned(ctx, screen.record))
    yes = DeleteRecord(screen.record).button(ctx.t("record-button-really"))
    return View(lines(which, ctx.t("record-ask-delete")), [[yes]])


@handles
async def delete(ctx: Context, action: DeleteRecord) -> Outcome:
    if await find_record(ctx.db, action.record):  # If not, this tap has come before.
        await removal.delete_record(ctx.db, (await owned(ctx, action.record)).id)
    await removal.purge(ctx.home)
    ctx.note(ctx.t("record-deleted", number=str(action.record)))
    return Step.BACK


@handles
async def ask_motif(ctx: Context, screen: AskMotif) -> View:
    record, further = await owned(ctx, screen.record), screen.further
    unknown = (
        [] if further else [ChooseMotif(record.id, None).button(ctx.t("record-button-unknown"))]
    )
    ctx.note(intake.delayed(ctx, [record]))
    return await cloths.which_motif(
        ctx, record, lambda m: ChooseMotif(record.id, m.id, further), *unknown, further=further
    )


@answers
async def typed_motif(ctx: Context, screen: AskMotif) -> Outcome:
    number, catalogue = (await owned(ctx, screen.record)).id, await ctx.catalogue()
    label, going = read_label(catalogue, ctx.words), await visits.find_visit(ctx.db, ctx.person)
    if not (screen.further or label.named) and going and going.record == number:
        return Step.PASS  # Such as "Penenun: Bu Siti", which is for the rest of the visit too.
    await corrections.apply_label(ctx.db, number, label, further=screen.further)
    if label.claims and (origin := await downloads.lone_origin(ctx.db, number)):
        await intake.name_parts(ctx.app, ctx.person, origin, ctx.words)
    await _save(ctx, record := await owned(ctx, number))
    name = next((n for n in cloths.unlisted(catalogue, record)[::-1] if n in label.motif_name), "")
    if not (name and cloths.near(catalogue, name)):
        return OwnRecord(number)
    keep = OwnRecord(number).button(ctx.t("record-button-keep", name=name))
    spellings = await cloths.which_motif(
        ctx, record, lambda m: ChooseMotif(number, m.id, True, name), keep, typed=name
    )
    # Her name is stored. With no signal she does not see this, and types on about the cloth.
    return replace(spellings, waits=Waits.NOTHING)


@handles
async def choose_motif(ctx: Context, action: ChooseMotif) -> Outcome:
    number = (await owned(ctx, action.record)).id
    motif = await wording.motif(ctx, action.motif) if action.motif else None
    label = Label(motif.id, motif.name) if motif else Label()
    if action.further:
        misspelt = Label(motif_name=action.instead_of)
        await corrections.apply_label(ctx.db, number, label, misspelt, further=True)
    else:
        await corrections.name_motifs(ctx.db, number, label.motifs, label.motif_name)
    return OwnRecord(number)


@edits
async def detail(ctx: Context, screen: AskDetail) -> Field:
    record = await owned(ctx, screen.record)
    save = partial(_save, ctx, record)
    if screen.name == "fields":
        asking = partial(AskDetail, record.id, "fields")
        return cloths.free_field(ctx, record, screen.free, save, asking)
    if screen.name != "place_name":
        return cloths.detail(ctx, record, screen.name, save)
    named = cloths.detail(ctx, record, "place_name", partial(_save_place, ctx, record))
    value = record.place_name or ("📍" if record.place else "")
    return replace(named, value=value, waits=Waits.TEXT | Waits.PLACE)


@handles
async def offer_location(ctx: Context, action: OfferLocation) -> Outcome:
    """Only a key of the phone's own keyboard can send a location, and no screen has those."""
    await owned(ctx, action.record)
    here = KeyboardButton(plain(ctx.t("record-button-here")), request_location=True)
    await ctx.say(ctx.t("record-here"), ReplyKeyboardMarkup([[here]], True, one_time_keyboard=True))
    return AskDetail(action.record, "place_name")


async def _save_place(ctx: Context, record: Record, place_name: str) -> Outcome:
    place = record.place if place_name else None
    if ctx.items and ctx.message.location:
        if (place := intake.shared_place(ctx.message)) is None:
            raise Refusal(ctx.t("visit-no-fix"))
        place_name = ctx.message.venue.title if ctx.message.venue else record.place_name
    await _save(ctx, record, place=place, place_name=place_name)
    await ctx.say(ctx.t("record-place-noted"), ReplyKeyboardRemove())
    return OwnRecord(record.id)


@handles
async def ask_for_file(ctx: Context, screen: AskForFile) -> View:
    await owned(ctx, screen.record)
    await consent.require(ctx)
    prompt = ctx.t("naming-ask-closer" if screen.closer else "record-ask-file")
    return View(prompt, waits=Waits.PHOTO | Waits.SOUND)


@answers
async def take_file(ctx: Context, screen: AskForFile) -> Outcome:
    if not await consent_of(ctx.db, ctx.person):
        return Step.PASS
    before = await owned(ctx, screen.record)
    record = await intake.take(ctx, into=before.id)
    new = [digest for digest in (record or before).digests if digest not in before.digests]
    return NameParts(before.id, new[0]) if screen.closer and new else OwnRecord(before.id)


async def _save(ctx: Context, record: Record, **values: Any) -> Outcome:
    """An answer keeps her visit open too."""
    if "fields" in values:
        values["fields"] = corrections.with_fields(record.fields, values["fields"])
    await states.change(ctx.db, record.id, **values)
    if ctx.items:
        await visits.update(ctx.db, ctx.person, touched=int(ctx.message.date.timestamp()))
    return OwnRecord(record.id)


def _deletions(ctx: Context, record: Record, kind: str) -> dict[str, Button]:
    """A button for each photo or each voice note, by its digest. The last photo has none."""
    photos = record.digests if len(record.digests) > 1 else []
    digests = photos if kind == "photo" else [voice.digest for voice in record.voices]
    label = f"record-button-delete-{kind}"
    return {
        digest: DeleteFile(record.id, digest).button(ctx.t(label, place=place))
        for place, digest in enumerate(digests[: visits.MAX_PHOTOS], 1)
    }
