"""A record's card for its contributor, and the corrections that it offers."""

import asyncio
from collections.abc import Sequence

from telegram import KeyboardButton, Message, ReplyKeyboardMarkup, ReplyKeyboardRemove

from bot.botapi.markup import Button, Html, Rows, join, lines, paragraphs, plain
from bot.chat import wording
from bot.chat.actions import Action, Scope, in_rows, short_key
from bot.chat.context import Context, Refusal
from bot.chat.record import facts
from core.photo import place_taken
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.chat import questions
from data.records import corrections, downloads, removal, visits
from data.records.consent import consent_of, withhold
from data.records.corrections import Detail
from data.records.labels import read_label
from data.records.record import Location, Record, find_record
from data.records.visits import Visit

OPEN = Action("rec", (int,), Scope.PRIVATE)
ASK = Action("rec-ask", (int, str), Scope.PRIVATE)
MOTIF = Action("rec-motif", (int, str), Scope.PRIVATE)  # An empty key is "I don't know".
EXIF_PLACE = Action("rec-exif", (int,), Scope.PRIVATE)
WITHHOLD = Action("rec-withhold", (int, int), Scope.PRIVATE)
PHOTOS = Action("rec-photos", (int,), Scope.PRIVATE, once=True)
DELETE_PHOTO = Action("rec-unphoto", (int, str), Scope.PRIVATE)
DELETE = Action("rec-delete", (int, int), Scope.PRIVATE)  # the record; whether it is confirmed
# The ways on from a card. `visit`, `earlier` and `own` handle them.
ANOTHER = Action("visit-another", (), Scope.PRIVATE, once=True)
FINISH = Action("visit-finish", (int,), Scope.PRIVATE)  # the newest draft that was on the screen
SEARCHED = Action("visit-searched", (int,), Scope.PRIVATE)  # the last search of a run
OVERVIEW = Action("visit", (), Scope.PRIVATE)
LIST = Action("recs", (int,), Scope.PRIVATE)

DETAILS: dict[str, Detail] = {"place": "place_name", "weaver": "weaver", "note": "note"}
TOPICS = ("motif", *DETAILS)
ERASE = "-"


async def owned(ctx: Context, number: int) -> Record:
    record = await find_record(ctx.db, number)
    if record is None or record.contributor != ctx.person:
        raise Refusal(ctx.t("record-gone"))
    return record


def button(ctx: Context, catalogue: Catalogue, record: Record, mark: str) -> Button:
    return OPEN.button(join([mark, facts.line(ctx.language, catalogue, record)], " "), record.id)


async def show(ctx: Context, number: int, above: Html | None = None) -> None:
    record, catalogue = await owned(ctx, number), await ctx.catalogue()
    asks = [ASK.button(ctx.t(f"record-button-{topic}"), number, topic) for topic in TOPICS]
    extra = []
    if record.place is None and await downloads.placed_file(ctx.db, number):
        extra.append(EXIF_PLACE.button(ctx.t("record-button-exif"), number))
    if await consent_of(ctx.db, ctx.person) == "shown":
        label = ctx.t("record-button-withhold" if record.shown else "record-button-release")
        extra.append(WITHHOLD.button(label, number, record.shown))
    photos = PHOTOS.button(ctx.t("record-button-photos"), number)
    delete = DELETE.button(ctx.t("record-button-delete"), number, False)
    draft = record.status == "draft"
    text = paragraphs(
        above, facts.summary(ctx, catalogue, record), ctx.t("record-draft-hint") if draft else None
    )
    rows = [*in_rows(asks, 2), *in_rows(extra, 1), [photos, delete]]
    await ctx.edit(text, [*rows, *await ways_on(ctx)])


async def ways_on(ctx: Context) -> Rows:
    visit = await visits.find_visit(ctx.db, ctx.person)
    if not (visit and visit.drafts):
        return [[LIST.button(ctx.t("record-button-list"), 0)]]
    back = [OVERVIEW.button(ctx.t("visit-button-all"))] if len(visit.drafts) > 1 else []
    return [[*back, ANOTHER.button(ctx.t("visit-button-another"))], [finish_button(ctx, visit)]]


def finish_button(ctx: Context, visit: Visit) -> Button:
    newest = visit.drafts[-1].id if visit.drafts else 0
    return FINISH.button(ctx.t("visit-button-send", count=len(visit.drafts)), newest)


async def ask(ctx: Context, number: int, topic: str) -> None:
    record = await owned(ctx, number)
    if topic not in TOPICS:
        raise Refusal(ctx.t("button-unknown"))
    if topic == "motif":
        await ask_motif(ctx, record)
        return
    await questions.ask(ctx.db, ctx.person, topic, number)
    filled = getattr(record, DETAILS[topic]) or (topic == "place" and record.place)
    text = lines(ctx.t(f"record-ask-{topic}"), ctx.t("record-ask-erase") if filled else None)
    if topic == "place":
        here = KeyboardButton(plain(ctx.t("record-button-here")), request_location=True)
        await ctx.say(text, ReplyKeyboardMarkup([[here]], True, one_time_keyboard=True))
    else:
        await ctx.edit(text, [[_back(ctx, number)]])


async def ask_motif(ctx: Context, record: Record, above: Html | None = None) -> None:
    catalogue = await ctx.catalogue()
    await questions.ask(ctx.db, ctx.person, "motif", record.id)
    choices = _choices(catalogue, record, await facts.suggestions(ctx, catalogue, record))
    unknown = MOTIF.button(ctx.t("record-button-unknown"), record.id, "")
    back = [_back(ctx, record.id)] if record.named else []
    text = paragraphs(above, lines(facts.title(ctx, record), ctx.t("record-ask-motif")))
    await ctx.edit(text, [*in_rows(choices, 1), [*back, unknown]])


async def choose_motif(ctx: Context, number: int, key: str) -> None:
    await owned(ctx, number)
    motif = (await wording.keyed_motif(ctx, key)).id if key else None
    await corrections.name_motif(ctx.db, number, motif)
    await show(ctx, number)


async def answered(ctx: Context) -> bool:
    """Takes the answer to a question about one of this person's records."""
    sent = ctx.message
    topics = TOPICS if sent.text else ("place",) if sent.location else ()
    question = await facts.question(ctx, topics)
    if question is None:
        return False
    number, catalogue = int(question.subject), await ctx.catalogue()
    await questions.close_question(ctx.db, ctx.person, sent.message_id)
    async with ctx.db.transaction():
        await owned(ctx, number)
        await _write(ctx, catalogue, question.topic, number)
        await visits.touch_visit(ctx.db, ctx.person)
    record = await owned(ctx, number)
    unlisted = question.topic == "motif" and record.motif is None
    if unlisted and (near := facts.named_like(catalogue, record.motif_name)):
        keep = OPEN.button(ctx.t("record-button-keep", name=record.motif_name), number)
        await ctx.say(ctx.t("words-near"), in_rows([*_choices(catalogue, record, near), keep], 1))
        return True
    if question.topic == "place":
        await ctx.say(ctx.t("record-place-noted"), ReplyKeyboardRemove())
    await show(ctx, number)
    return True


async def _write(ctx: Context, catalogue: Catalogue, topic: str, number: int) -> None:
    message = ctx.message
    text = (message.text or "").strip()
    if topic == "motif":
        await corrections.apply_label(ctx.db, number, read_label(catalogue, text))
    elif place := shared_place(message):
        await corrections.set_place(ctx.db, number, place)
        if message.venue:
            await corrections.set_detail(ctx.db, number, "place_name", message.venue.title)
    else:
        await corrections.set_detail(ctx.db, number, DETAILS[topic], "" if text == ERASE else text)
        if topic == "place" and text == ERASE:
            await corrections.set_place(ctx.db, number, None)


def shared_place(message: Message) -> Location | None:
    """A phone with no fix can send 0,0."""
    spot = message.location
    known = spot and (spot.latitude, spot.longitude) != (0, 0)
    return Location(spot.latitude, spot.longitude, "shared") if spot and known else None


async def confirm_exif_place(ctx: Context, number: int) -> None:
    await owned(ctx, number)
    file_id = await downloads.placed_file(ctx.db, number)
    if file_id is None:
        raise Refusal(ctx.t("button-unknown"))
    async with ctx.app.fetching:
        spot = await asyncio.to_thread(place_taken, await ctx.app.download(file_id))
    if spot:
        await corrections.set_place(ctx.db, number, Location(*spot, "exif"))
    await show(ctx, number)


async def set_withheld(ctx: Context, number: int, withheld: int) -> None:
    await owned(ctx, number)
    await withhold(ctx.db, number, bool(withheld))
    await show(ctx, number)


async def photos(ctx: Context, number: int) -> None:
    record = await owned(ctx, number)
    await facts.send_photos(ctx, record)
    removable = record.digests if len(record.digests) > 1 else []
    buttons = [
        DELETE_PHOTO.button(ctx.t("record-button-delete-photo", place=place), number, digest)
        for place, digest in enumerate(removable[: visits.MAX_PHOTOS], 1)
    ]
    await ctx.say(facts.title(ctx, record), [*in_rows(buttons, 2), [_back(ctx, number)]])


async def delete_photo(ctx: Context, number: int, digest: str) -> None:
    if len((await owned(ctx, number)).digests) > 1:
        await removal.delete_file(ctx.db, number, digest)
    await erase_pictures(ctx)
    await show(ctx, number)


async def delete(ctx: Context, number: int, confirmed: int) -> None:
    if not confirmed:
        record = await owned(ctx, number)
        which = facts.line(ctx.language, await ctx.catalogue(), record)
        yes = DELETE.button(ctx.t("record-button-really"), number, True)
        await ctx.edit(lines(which, ctx.t("record-ask-delete")), [[_back(ctx, number), yes]])
        return
    if await find_record(ctx.db, number):  # If not, this tap has come before.
        await owned(ctx, number)
        await removal.delete_record(ctx.db, number)
    await erase_pictures(ctx)
    visit = await visits.find_visit(ctx.db, ctx.person)
    text = ctx.t("record-deleted", number=str(number))
    if visit and not visit.drafts:
        await ctx.edit(paragraphs(text, ctx.t("visit-begin")), [[finish_button(ctx, visit)]])
    else:
        await ctx.edit(text, await ways_on(ctx))


async def erase_pictures(ctx: Context) -> None:
    """The index lets go of deleted pictures first, so that no search asks for a missing file."""
    await ctx.app.searcher.matcher()
    await removal.purge(ctx.home)


def _back(ctx: Context, number: int) -> Button:
    return OPEN.button(ctx.t("record-button-back"), number)


def _choices(catalogue: Catalogue, record: Record, motifs: Sequence[Motif]) -> list[Button]:
    return [MOTIF.button(wording.label(catalogue, m), record.id, short_key(m.id)) for m in motifs]
