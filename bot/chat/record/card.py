"""A record's card for its contributor, and what one tap on it does: show, send or delete."""

import asyncio

from bot.botapi.markup import Button, Html, Rows, join, lines, paragraphs
from bot.chat.actions import Action, Scope, in_rows
from bot.chat.context import Context, Refusal
from bot.chat.record import facts
from bot.chat.trace.buttons import record_chart_button
from core.photo import place_taken
from data.catalogue.snapshot import Catalogue
from data.records import downloads, removal, states, visits
from data.records.consent import consent_of
from data.records.record import Location, Record, find_record

OPEN = Action("rec", (int,), Scope.PRIVATE)
SEND = Action("rec-send", (int, int), Scope.PRIVATE)  # the record and its version
EXIF_PLACE = Action("rec-exif", (int,), Scope.PRIVATE)
WITHHOLD = Action("rec-withhold", (int, int), Scope.PRIVATE)
PHOTOS = Action("rec-photos", (int,), Scope.PRIVATE, once=True)
VOICES = Action("rec-voices", (int,), Scope.PRIVATE, once=True)
DELETE_FILE = Action("rec-unphoto", (int, str), Scope.PRIVATE)
DELETE = Action("rec-delete", (int, int), Scope.PRIVATE)  # the record; whether it is confirmed
# The ways on from a card. `editing`, `visit`, `from_search` and `my_data` handle them.
ASK = Action("rec-ask", (int, str), Scope.PRIVATE)
ANOTHER = Action("visit-another", (), Scope.PRIVATE, once=True)
FINISH = Action("visit-finish", (int,), Scope.PRIVATE)  # the newest draft that was on the screen
SEARCHED = Action("visit-searched", (int,), Scope.PRIVATE)  # the last search of a run
OVERVIEW = Action("visit", (), Scope.PRIVATE)
LIST = Action("recs", (int,), Scope.PRIVATE)


async def owned(ctx: Context, number: int) -> Record:
    record = await find_record(ctx.db, number)
    if record is None or record.contributor != ctx.person:
        raise Refusal(ctx.t("record-gone"))
    return record


def button(ctx: Context, catalogue: Catalogue, record: Record, mark: str) -> Button:
    return OPEN.button(join([mark, facts.line(ctx.language, catalogue, record)], " "), record.id)


def back(ctx: Context, number: int) -> Button:
    return OPEN.button(ctx.t("record-button-back"), number)


def finish_button(ctx: Context, drafts: list[Record]) -> Button:
    newest = drafts[-1].id if drafts else 0
    count = sum(bool(draft.size) for draft in drafts)
    return FINISH.button(ctx.t("visit-button-send", count=count), newest)


async def show(ctx: Context, number: int, above: Html | None = None) -> None:
    record, catalogue = await owned(ctx, number), await ctx.catalogue()
    drafts = await visits.drafts(ctx.db, ctx.person)
    topics = ["motif", "place", "weaver", "note", "field", "file"]
    asks = [ASK.button(ctx.t(f"record-button-{topic}"), number, topic) for topic in topics]
    extra = []
    if record.named:
        extra.append(ASK.button(ctx.t("record-button-more"), number, "more"))
    if chart := record_chart_button(ctx, record):
        extra.append(chart)
    if record.place is None and await downloads.placed_file(ctx.db, number):
        extra.append(EXIF_PLACE.button(ctx.t("record-button-exif"), number))
    if await consent_of(ctx.db, ctx.person) == "shown":
        label = ctx.t("record-button-withhold" if record.shown else "record-button-release")
        extra.append(WITHHOLD.button(label, number, record.shown))
    files = [PHOTOS.button(ctx.t("record-button-photos"), number)] if record.photos else []
    files += [VOICES.button(ctx.t("record-button-voices"), number)] if record.voices else []
    files.append(DELETE.button(ctx.t("record-button-delete"), number, False))
    send = []
    if record.size and record.status in ("draft", "rejected") and record not in drafts:
        send = [SEND.button(ctx.t(f"record-button-send-{record.status}"), number, record.version)]
    hint = ctx.t("record-draft-hint") if record.status == "draft" else None
    text = paragraphs(
        above, facts.summary(ctx, catalogue, record), hint if record.size else ctx.t("record-empty")
    )
    rows = [*in_rows(asks, 2), *in_rows(extra, 1), *in_rows(files, 2), send]
    await ctx.edit(text, [*rows, *_ways_on(ctx, drafts)])


async def send(ctx: Context, number: int, version: int) -> None:
    """A draft that was left over, or a rejected record once more."""
    record = await owned(ctx, number)
    if not await consent_of(ctx.db, ctx.person):
        raise Refusal(ctx.t("consent-needed"))
    if record.status == "draft":
        await states.submit(ctx.db, number)
    elif record.status == "rejected" and record.version == version:
        await states.reopen(ctx.db, number)
    await show(ctx, number)
    await states.mark_told(ctx.db, [await owned(ctx, number)])


async def confirm_exif_place(ctx: Context, number: int) -> None:
    await owned(ctx, number)
    file_id = await downloads.placed_file(ctx.db, number)
    if file_id is None:
        raise Refusal(ctx.t("button-unknown"))
    async with ctx.app.downloaded(file_id) as content:
        spot = await asyncio.to_thread(place_taken, content)
    if spot:
        await states.change(ctx.db, number, place=Location(*spot, "exif"))
    await show(ctx, number)


async def set_withheld(ctx: Context, number: int, withheld: int) -> None:
    await owned(ctx, number)
    await states.withhold(ctx.db, number, bool(withheld))
    await show(ctx, number)


async def photos(ctx: Context, number: int) -> None:
    record = await owned(ctx, number)
    await facts.send_photos(ctx, record)
    await _offer_deleting(ctx, record, "photo", record.digests if len(record.digests) > 1 else [])


async def voices(ctx: Context, number: int) -> None:
    record = await owned(ctx, number)
    await facts.send_voices(ctx, record)
    await _offer_deleting(ctx, record, "voice", [voice.digest for voice in record.voices])


async def delete_file(ctx: Context, number: int, digest: str) -> None:
    """Any but the last photo."""
    record = await owned(ctx, number)
    removable = record.digests if len(record.digests) > 1 else []
    if digest in (*removable, *(voice.digest for voice in record.voices)):
        await removal.delete_file(ctx.db, number, digest)
    await removal.purge(ctx.home)
    await show(ctx, number)


async def delete(ctx: Context, number: int, confirmed: int) -> None:
    if not confirmed:
        record = await owned(ctx, number)
        which = facts.line(ctx.language, await ctx.catalogue(), record)
        yes = DELETE.button(ctx.t("record-button-really"), number, True)
        await ctx.edit(lines(which, ctx.t("record-ask-delete")), [[back(ctx, number), yes]])
        return
    if await find_record(ctx.db, number):  # If not, this tap has come before.
        await owned(ctx, number)
        await removal.delete_record(ctx.db, number)
    await removal.purge(ctx.home)
    drafts = await visits.drafts(ctx.db, ctx.person)
    text = ctx.t("record-deleted", number=str(number))
    if not drafts and await visits.find_visit(ctx.db, ctx.person):
        await ctx.edit(paragraphs(text, ctx.t("visit-begin")), [[finish_button(ctx, drafts)]])
    else:
        await ctx.edit(text, _ways_on(ctx, drafts))


async def _offer_deleting(ctx: Context, record: Record, kind: str, digests: list[str]) -> None:
    buttons = [
        DELETE_FILE.button(ctx.t(f"record-button-delete-{kind}", place=place), record.id, digest)
        for place, digest in enumerate(digests[: visits.MAX_PHOTOS], 1)
    ]
    await ctx.say(facts.title(ctx, record), [*in_rows(buttons, 2), [back(ctx, record.id)]])


def _ways_on(ctx: Context, drafts: list[Record]) -> Rows:
    if not drafts:
        return [[LIST.button(ctx.t("record-button-list"), 0)]]
    every = [OVERVIEW.button(ctx.t("visit-button-all"))] if len(drafts) > 1 else []
    return [[*every, ANOTHER.button(ctx.t("visit-button-another"))], [finish_button(ctx, drafts)]]
