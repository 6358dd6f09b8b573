"""/catat: photos, captions and a location become records, one cloth or a whole visit at once."""

import time

from telegram import Message

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat import cloths, photos
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.fields import Field, edits
from bot.chat.record import card, consent, intake, parts
from bot.chat.record.notices import news
from bot.chat.screens import Outcome, Step, Trail, handles, paged
from bot.chat.states import BeginRecording, NameParts, StopRecording
from bot.chat.view import Action, Scope, Screen, View, in_rows
from data.chat import held, saved_searches
from data.records import downloads, notices, removal, states, visits
from data.records.consent import consent_of
from data.records.intake import Intake, Sent
from data.records.record import Record, find_records, list_records

SHARED = ("weaver", "place_name")  # can be typed once for all the cloths
ONLINE_SECONDS = 300  # A message that is older on arrival was sent with no signal.
CATCH_UP_ROUNDS = 3  # Of chores after a start, in which messages sent meanwhile come in.


class Recording(Screen, scope=Scope.PRIVATE):
    """The open visit: its cloths so far, and what to send next."""

    page: int = 0


class AskForAllCloths(Screen, scope=Scope.PRIVATE):
    detail: str


class ForTheLastCloth(Action, scope=Scope.PRIVATE):
    pass


class RecordSearched(Action, scope=Scope.PRIVATE):
    """For a visit that was sent without /catat, or after the last one had ended."""

    last: int  # of a run of searches


class CancelVisit(Action, scope=Scope.PRIVATE):
    pass


class DecideOnDrafts(Action, scope=Scope.PRIVATE):
    records: tuple[int, ...]
    resume: bool  # or else discard them


@handles
async def begin(ctx: Context, _: BeginRecording) -> Outcome:
    """A button, or the command: alone, in a caption, or in reply to one's own photo."""
    if not await consent_of(ctx.db, ctx.person):
        return await _hold(ctx) if ctx.items else consent.AskConsent(BeginRecording())
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    if not ctx.items:
        await visits.begin_cloth(ctx.db, ctx.person)
        return Recording()
    await _finish_if_idle(ctx)
    return await _take(ctx)


async def message(ctx: Context) -> Outcome:
    """Takes what belongs to a record. Everything else goes on to the search."""
    if not ctx.private:
        return Step.PASS
    sent = ctx.message
    await _finish_if_idle(ctx)
    if sent.location and not intake.shared_place(sent):
        raise Refusal(ctx.t("visit-no-fix"))
    holding = await held.holding(ctx.db, ctx.person, sent.date.timestamp())
    album = intake.album_of(ctx, sent)
    straggler = album and await downloads.album_photos(ctx.db, ctx.person, album)
    recording = await visits.find_visit(ctx.db, ctx.person) or (
        straggler and await consent_of(ctx.db, ctx.person)
    )
    if not (holding or recording):
        return await _late_location(ctx) if sent.location else Step.PASS
    if not (sent.text or sent.effective_attachment):
        return Step.PASS
    if all(intake.unusable(ctx, item.message) for item in ctx.items) and not sent.caption:
        raise Refusal(ctx.t("visit-not-kept"))
    if holding and (not sent.text or await held.photo_count(ctx.db, ctx.person)):
        return await _hold(ctx)
    return await _take(ctx) if recording else Step.PASS


async def edited(ctx: Context) -> Outcome:
    """A live location is edited all the time, and needs no answer."""
    sent = ctx.message
    if sent.location or await held.edit(ctx.db, ctx.person, sent.to_dict()):
        return None
    origin, words = intake.origin(ctx, sent.message_id), intake.without_command(sent.caption)
    hers = Intake(ctx.db, await ctx.catalogue(), ctx.person)
    if number := await hers.edit_caption(origin, words):
        if hers.typed:
            await intake.name_parts(ctx.app, ctx.person, origin, words)
        ctx.note(ctx.t("record-edit-followed"))
        return Recording(), card.OwnRecord(number)
    if await visits.find_visit(ctx.db, ctx.person):
        raise Refusal(ctx.t("record-edit-missed"))
    return None


async def _take(ctx: Context) -> Outcome:
    record, following = await intake.take(ctx), await ctx.next_message()
    if _joins(ctx, following):
        return None
    if record and record not in await visits.drafts(ctx.db, ctx.person):
        return card.OwnRecord(record.id)  # A straggler, or a photo that was recorded before.
    # If she had no signal, the message is old or her next is already here, and is no answer.
    there = not following and time.time() - ctx.message.date.timestamp() < ONLINE_SECONDS
    return await progress(ctx, asking=bool(record and there))


async def progress(ctx: Context, *, asking: bool = True) -> Trail | None:
    """The visit, or a lone cloth's card.

    With `asking`, she is shown the parts of a lone cloth or of the one cloth that has no name.
    Whoever names her cloths as she sends them goes on undisturbed.
    """
    if (visit := await visits.find_visit(ctx.db, ctx.person)) is None:
        return None
    drafts = await visits.drafts(ctx.db, ctx.person)
    if visit.record is None or visit.words or visit.corrects:
        return (Recording(),)
    trail, lone = (Recording(), card.OwnRecord(visit.record)), len(drafts) == 1
    unnamed = [each.id for each in drafts if each.size and not each.named] == [visit.record]
    digests = [digest for each in drafts if each.id == visit.record for digest in each.digests]
    if asking and digests and (lone or unnamed) and (ctx.tap or photos.subjects(ctx)):
        just_sent = digests[-len(ctx.items) :][0]  # After a tap, that is the cloth's first photo.
        subject = await parts.subject_of(ctx, NameParts(visit.record, just_sent))
        if len(subject.parts) > 1:
            return (*trail, subject.screen)
    if asking and unnamed:
        return (*trail, card.AskMotif(visit.record))
    return trail if lone else (Recording(),)


@handles
async def recording(ctx: Context, screen: Recording) -> View:
    visit, drafts = await _open(ctx), await visits.drafts(ctx.db, ctx.person)
    photos = sum(draft.size for draft in drafts)
    undecided = visit.words or visit.corrects  # It may be for the last cloth or for the next.
    between = visit.record is None or undecided
    hint = "visit-placed-all" if all(draft.place for draft in drafts) else "visit-ask-location"
    page = paged(ctx, screen, drafts[::-1], card.PAGE_LENGTH)
    text = paragraphs(
        ctx.t("visit-overview", cloths=len(drafts), photos=photos) if drafts else None,
        intake.delayed(ctx, drafts),
        visit.words and ctx.t("visit-words", words=visit.words),
        lines(
            ctx.t("visit-placed-next") if visit.corrects else None,
            ctx.t("visit-placed") if visit.place and between and not visit.corrects else None,
            *(ctx.t(f"visit-all-{d}", text=given) for d in SHARED if (given := getattr(visit, d))),
        ),
        ctx.t("visit-begin" if not drafts else "visit-next" if between else hint),
        page.number,
    )
    recent = [] if drafts else await _searched(ctx)
    searched = ctx.t("visit-button-searched", count=len(recent))
    listed = [await card.button(ctx, each, "📍" if each.place else "") for each in page.entries]
    buttons = [
        RecordSearched(max(recent)).button(searched) if recent else None,
        ForTheLastCloth().button(ctx.t("visit-button-back")) if drafts and undecided else None,
        *(AskForAllCloths(each).button(ctx.t(f"visit-button-all-{each}")) for each in SHARED),
        None if between else BeginRecording().button(ctx.t("visit-button-another")),
        card.send_button(ctx, drafts),
    ]
    # Whoever leaves this screen expects her next photo to be searched.
    return View(text, [*in_rows(listed), page.turns, *in_rows(buttons)], leave=CancelVisit())


@edits
async def for_all_cloths(ctx: Context, screen: AskForAllCloths) -> Field:
    async def write(text: str) -> None:
        await visits.share_detail(ctx.db, ctx.person, screen.detail, text, replacing=True)

    prompt = lines(ctx.t(f"visit-ask-all-{screen.detail}"), ctx.t("visit-shared-how"))
    return Field(prompt, getattr(await _open(ctx), screen.detail), write)


@handles
async def for_the_last(ctx: Context, _: ForTheLastCloth) -> Outcome:
    await Intake(ctx.db, await ctx.catalogue(), ctx.person).take_back()
    return await progress(ctx, asking=False)


@handles
async def record_searched(ctx: Context, action: RecordSearched) -> Outcome:
    await consent.require(ctx)
    await intake.take(ctx, [*(await _searched(ctx, action.last)).values()])
    return await progress(ctx)


@handles
async def send(ctx: Context, action: card.SendDrafts) -> Outcome:
    """A button sends no visit that began after it was shown."""
    if await held.photo_count(ctx.db, ctx.person):
        return consent.AskConsent(BeginRecording())
    await held.close(ctx.db, ctx.person)
    drafts = await _own_drafts(ctx, action.records)
    going = {draft.id for draft in await visits.drafts(ctx.db, ctx.person)}
    if not action.records or not going.isdisjoint(action.records):
        drafts = await visits.finish_visit(ctx.db, ctx.person)
    elif drafts:  # of a visit that was cancelled
        await consent.require(ctx)
        await states.submit(ctx.db, *(draft.id for draft in drafts))
    elif not await notices.unsent(ctx.db, ctx.person):  # After a crash, the receipt may be due.
        raise Refusal(ctx.t("visit-already-sent"))
    await _receipt(ctx, drafts)
    if await visits.find_visit(ctx.db, ctx.person):
        return Recording()
    return View(ctx.t("visit-over"), [[card.OwnRecords().button(ctx.t("own-button"))]])


@handles
async def stop(ctx: Context, action: StopRecording) -> Outcome:
    if ctx.private and not await _still_held(ctx):
        await _receipt(ctx, await visits.finish_visit(ctx.db, ctx.person))
    return action.then


@handles
async def cancel(ctx: Context, _: CancelVisit) -> Outcome:
    """Recording stops at once. The drafts are sent only if she then says so."""
    await _finish_if_idle(ctx)
    if await _still_held(ctx):
        return Step.BACK
    await held.discard(ctx.db, ctx.person)
    if await visits.find_visit(ctx.db, ctx.person):
        drafts = await visits.stop(ctx.db, ctx.person)
    else:  # She asks again, or a crash came before the question.
        drafts = await list_records(ctx.db, contributor=ctx.person, status="draft")
    if not drafts:
        ctx.note(ctx.t("visit-cancelled"))
        return Step.BACK
    numbers = tuple(draft.id for draft in drafts)
    buttons = [
        DecideOnDrafts(numbers, resume=True).button(ctx.t("visit-button-resume")),
        card.send_button(ctx, drafts),
        DecideOnDrafts(numbers, resume=False).button(ctx.t("visit-button-discard")),
    ]
    text = lines(ctx.t("visit-stopped", count=len(drafts)), await _listed(ctx, drafts))
    return View(text, in_rows(buttons))


@handles
async def decide(ctx: Context, action: DecideOnDrafts) -> Outcome:
    if not (numbers := [draft.id for draft in await _own_drafts(ctx, action.records)]):
        raise Refusal(ctx.t("visit-no-drafts"))
    if action.resume:
        await consent.require(ctx)
        await visits.begin_cloth(ctx.db, ctx.person, first=numbers[0])
        return Recording()
    await removal.delete_record(ctx.db, *numbers)
    await removal.purge(ctx.home)
    return View(ctx.t("visit-discarded", count=len(numbers)))


async def finish_idle(app: App) -> None:
    if time.monotonic() - app.started > CATCH_UP_ROUNDS * app.timing.chores:
        await visits.finish_idle(app.db, time.time())


async def _open(ctx: Context) -> visits.Visit:
    if visit := await visits.find_visit(ctx.db, ctx.person):
        return visit
    raise Refusal(ctx.t("visit-already-sent"))


async def _searched(ctx: Context, last: int | None = None) -> dict[int, Sent]:
    """By search, the photos that she has just searched with and not recorded."""
    run = await saved_searches.latest_run(ctx.db, ctx.person, visits.SAME_CLOTH_SECONDS, last)
    new = [s for s in run if not await downloads.record_of(ctx.db, intake.file_of(ctx, s))]
    return {search.id: intake.searched(ctx, search) for search in new}


async def _own_drafts(ctx: Context, numbers: tuple[int, ...]) -> list[Record]:
    found = await find_records(ctx.db, numbers)
    return [each for each in found if (each.contributor, each.status) == (ctx.person, "draft")]


async def _hold(ctx: Context) -> Outcome:
    """Someone with no signal sends a whole visit before she sees the question."""
    for sent in (item.message for item in ctx.items):
        file = intake.file_in(ctx, sent) or (
            ctx.command and intake.file_in(ctx, sent.reply_to_message)
        )
        if not await held.hold(ctx.db, ctx.person, sent.to_dict(), photo=bool(file)):
            raise Refusal(ctx.t("consent-first"))
    if any(intake.unusable(ctx, item.message) for item in ctx.items):
        await ctx.say(ctx.t("visit-not-kept"))
    return None if _joins(ctx, await ctx.next_message()) else consent.AskConsent(BeginRecording())


async def _still_held(ctx: Context) -> bool:
    """Her further photos are searched, and those that wait for her answer stay."""
    await held.close(ctx.db, ctx.person)
    if count := await held.photo_count(ctx.db, ctx.person):
        ctx.note(ctx.t("consent-still-held", count=count))
    return bool(count)


async def _finish_if_idle(ctx: Context) -> None:
    """The bot may be reading a day's messages at once, so the chore cannot be relied on."""
    if ctx.items and await visits.finish_idle(ctx.db, ctx.message.date.timestamp(), ctx.person):
        await _receipt(ctx, [])


async def _receipt(ctx: Context, drafts: list[Record]) -> None:
    """It is no screen, so it stays in the chat. If a crash keeps it back, the outbox sends it."""
    untold = await notices.unsent(ctx.db, ctx.person)
    records = [each.record for each in untold]
    empty = ", ".join(str(draft.id) for draft in drafts if not draft.size)
    text = paragraphs(
        news(ctx.language, await ctx.catalogue(), untold),
        intake.delayed(ctx, records),
        empty and ctx.t("visit-empty", numbers=empty),
    )
    if text:
        await ctx.conclude(text)
    await notices.mark_told(ctx.db, records)


async def _late_location(ctx: Context) -> View:
    place, sent = intake.shared_place(ctx.message), ctx.message.date.timestamp()
    if not (place and (records := await visits.place_latest(ctx.db, ctx.person, place, sent))):
        return View(ctx.t("visit-stray-location"))
    return View(
        lines(ctx.t("visit-late-location"), await _listed(ctx, records), ctx.t("news-more"))
    )


async def _listed(ctx: Context, records: list[Record]) -> Html:
    catalogue = await ctx.catalogue()
    return lines(*(cloths.line(ctx.language, catalogue, record) for record in records))


def _joins(ctx: Context, following: Message | None) -> bool:
    """Whether her next message is more of the same. The reply to the last then does for all."""
    if following is None or (following.caption or "").startswith("/"):
        return False
    soon = (following.date - ctx.message.date).total_seconds() < visits.IDLE_SECONDS
    return soon and bool(intake.file_in(ctx, following) or intake.shared_place(following))
