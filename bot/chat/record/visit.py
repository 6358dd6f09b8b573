"""/catat: photos, captions and a location become records, one cloth or a whole visit at once."""

import time

from telegram import ReplyKeyboardRemove

from bot.botapi.markup import Button, Html, lines, paragraphs
from bot.chat.actions import Action, Scope, in_rows
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.record import card, consent, editing, facts, intake
from bot.chat.record.fetching import delayed
from bot.chat.record.notices import news
from data.chat import held, questions
from data.records import notices, removal, states, visits
from data.records.consent import consent_of
from data.records.corrections import RecordFull
from data.records.intake import expects, take_back
from data.records.record import Record, find_record, list_records
from data.records.visits import Visit

SHARE = Action("visit-share", (str,), Scope.PRIVATE)  # one of SHARED
TAKE_BACK = Action("visit-back", (), Scope.PRIVATE)
# After /batal: one of FATES, for the drafts from one number to another.
DECIDE = Action("visit-stopped", (str, int, int), Scope.PRIVATE)

SHARED = {"all-weaver": "weaver", "all-place": "place_name"}  # by the question's topic
FATES = ("discard", "submit", "resume")
MAX_BUTTONS = 20
CATCH_UP_ROUNDS = 3  # Of chores after a start, in which messages sent meanwhile come in.


async def command(ctx: Context) -> None:
    """Alone, in a caption, or in reply to one's own photo."""
    if await consent_of(ctx.db, ctx.person):
        await notices.remember_language(ctx.db, ctx.person, ctx.language)
        await _finish_if_idle(ctx)
        await _take(ctx)
    else:
        await _hold(ctx)


async def message(ctx: Context) -> bool:
    """Takes what belongs to a record. Everything else goes on to the search."""
    if not ctx.private:
        return False
    sent = ctx.message
    await _finish_if_idle(ctx)
    holding = await held.holding(ctx.db, ctx.person, sent.date.timestamp())
    recording = await expects(ctx.db, ctx.person, intake.album_of(ctx, sent))
    if sent.location and not intake.shared_place(sent):
        raise Refusal(ctx.t("visit-no-fix"))
    if not (sent.text or sent.location or any(intake.file_in(ctx, i.message) for i in ctx.items)):
        if not ((holding or recording) and sent.effective_attachment):
            return False
        if not sent.caption:
            raise Refusal(ctx.t("visit-not-kept"))
    if holding and (not sent.text or await held.photo_count(ctx.db, ctx.person)):
        await _hold(ctx)
    elif await editing.answered(ctx) or await _shared(ctx):
        pass
    elif recording:
        await _take(ctx)
    elif sent.location:
        await _late_location(ctx)
    else:
        await questions.drop_question(ctx.db, ctx.person)
        return False
    return True


async def edited(ctx: Context) -> None:
    """A live location is edited all the time, and needs no answer."""
    sent = ctx.message
    if sent.location or await held.edit(ctx.db, ctx.person, sent.to_dict()):
        return
    if not await editing.edited_caption(ctx) and await visits.find_visit(ctx.db, ctx.person):
        await ctx.say(ctx.t("record-edit-missed"))


async def another(ctx: Context) -> None:
    ctx.stop_editing()
    if not await consent_of(ctx.db, ctx.person):
        await consent.ask(ctx, consent.BEGIN)
        return
    await visits.begin_cloth(ctx.db, ctx.person)
    await progress(ctx, prompt=True)


async def ask_shared(ctx: Context, topic: str) -> None:
    if topic not in SHARED or not await visits.find_visit(ctx.db, ctx.person):
        raise Refusal(ctx.t("visit-already-sent"))
    await questions.ask(ctx.db, ctx.person, topic)
    text = lines(ctx.t(f"visit-ask-{topic}"), ctx.t("visit-shared-how"))
    await ctx.edit(text, [[card.OVERVIEW.button(ctx.t("record-button-back"))]])


async def for_the_last(ctx: Context) -> None:
    try:
        await take_back(ctx.db, await ctx.catalogue(), ctx.person)
    except RecordFull:
        raise Refusal(ctx.t("record-full")) from None
    await progress(ctx)


async def cancel(ctx: Context) -> None:
    """Recording stops at once. The drafts are sent only if the person then says so."""
    await _finish_if_idle(ctx)
    if await held.photo_count(ctx.db, ctx.person):
        await leave(ctx)
        return
    await held.discard(ctx.db, ctx.person)
    if drafts := await visits.drafts(ctx.db, ctx.person):
        span = drafts[0].id, drafts[-1].id
        buttons = [DECIDE.button(ctx.t(f"visit-button-{fate}"), fate, *span) for fate in FATES]
        await ctx.say(ctx.t("visit-stopped", count=len(drafts)), in_rows(buttons, 1))
    else:
        await ctx.say(ctx.t("visit-cancelled"))
    await visits.stop(ctx.db, ctx.person)  # Last, so that a replay asks too.


async def decide(ctx: Context, fate: str, first: int, last: int) -> None:
    own = await list_records(ctx.db, contributor=ctx.person, status="draft")
    drafts = [draft for draft in own if first <= draft.id <= last]
    if fate not in FATES or not drafts:
        raise Refusal(ctx.t("visit-no-drafts"))
    if fate == "discard":
        await removal.delete_record(ctx.db, *(draft.id for draft in drafts))
        await removal.purge(ctx.home)
        await ctx.edit(ctx.t("visit-discarded", count=len(drafts)))
    elif fate == "submit":
        await states.submit(ctx.db, *(draft.id for draft in drafts))
        await _receipt(ctx, [draft for draft in drafts if not draft.size])
    else:
        await visits.resume(ctx.db, ctx.person, first)
        await progress(ctx)


async def finish(ctx: Context, newest: int | None = None) -> None:
    """A button sends no draft that is newer than those it was shown with."""
    if await held.photo_count(ctx.db, ctx.person):
        await consent.ask(ctx, consent.BEGIN)
        return
    await held.close(ctx.db, ctx.person)
    drafts = await visits.drafts(ctx.db, ctx.person)
    if drafts and newest is not None and drafts[0].id > newest:
        ctx.stop_editing()
        await ctx.say(ctx.t("visit-still-open"))
        await progress(ctx)
        return
    empty = await visits.finish_visit(ctx.db, ctx.person)
    record = await find_record(ctx.db, newest or 0)
    if empty or not newest or await notices.unsent(ctx.db, ctx.person):
        await _receipt(ctx, empty)
    elif record and record.status == "draft":  # Its visit was cancelled.
        await card.show(ctx, record.id)
    else:
        await ctx.toast(ctx.t("visit-already-sent"))


async def leave(ctx: Context) -> None:
    """The person has asked to search, so their next photo is not for a record."""
    if not ctx.private:
        return
    await held.close(ctx.db, ctx.person)
    if count := await held.photo_count(ctx.db, ctx.person):
        await ctx.say(ctx.t("consent-still-held", count=count))
    elif await visits.find_visit(ctx.db, ctx.person):
        await finish(ctx)


async def finish_idle(app: App) -> None:
    if time.monotonic() - app.started > CATCH_UP_ROUNDS * app.timing.chores:
        await visits.finish_idle_visits(app.db)


async def progress(ctx: Context, *, prompt: bool = False) -> None:
    """Where the visit stands, or with `prompt` what it lacks: a photo, or a lone cloth's motif."""
    visit = await visits.find_visit(ctx.db, ctx.person)
    if visit is None:
        raise Refusal(ctx.t("visit-already-sent"))
    drafts = await visits.drafts(ctx.db, ctx.person)
    unnamed = [draft for draft in drafts if not draft.named]
    if not drafts or visit.words or visit.corrects or (prompt and visit.record is None):
        await _ask_for_photo(ctx, visit, drafts)
    elif prompt and [d.id for d in unnamed] == [visit.record] and unnamed[0].size:
        await editing.ask_motif(ctx, unnamed[0], delayed(ctx, drafts))
    elif len(drafts) == 1:
        await card.show(ctx, drafts[0].id, delayed(ctx, drafts))
    else:
        await questions.drop_question(ctx.db, ctx.person)
        catalogue, photos = await ctx.catalogue(), sum(draft.size for draft in drafts)
        text = paragraphs(
            ctx.t("visit-overview", cloths=len(drafts), photos=photos),
            delayed(ctx, drafts),
            _shared_lines(ctx, visit),
            ctx.t("visit-placed-all" if all(d.place for d in drafts) else "visit-ask-location"),
        )
        shown = drafts[-MAX_BUTTONS:]
        buttons = [card.button(ctx, catalogue, d, "📍" if d.place else "") for d in shown]
        more = card.ANOTHER.button(ctx.t("visit-button-another"))
        buttons += [*_share_buttons(ctx), more, card.finish_button(ctx, drafts)]
        await ctx.edit(text, in_rows(buttons, 1))


async def _ask_for_photo(ctx: Context, visit: Visit, drafts: list[Record]) -> None:
    await questions.drop_question(ctx.db, ctx.person)
    placed = "visit-placed-next" if visit.corrects else "visit-placed"
    text = paragraphs(
        visit.words and ctx.t("visit-words", words=visit.words),
        lines(ctx.t(placed) if visit.place else None, _shared_lines(ctx, visit)),
        ctx.t("visit-next" if drafts else "visit-begin"),
    )
    buttons = _share_buttons(ctx)
    if drafts and (visit.words or visit.corrects):
        buttons = [TAKE_BACK.button(ctx.t("visit-button-back"))]
    elif not drafts and (recent := await visits.searched_run(ctx.db, ctx.app.bot.id, ctx.person)):
        label = ctx.t("visit-button-searched", count=len(recent))
        buttons.insert(0, card.SEARCHED.button(label, recent[-1].search))
    await ctx.edit(text, in_rows([*buttons, card.finish_button(ctx, drafts)], 1))


def _share_buttons(ctx: Context) -> list[Button]:
    return [SHARE.button(ctx.t(f"visit-button-{topic}"), topic) for topic in SHARED]


def _shared_lines(ctx: Context, visit: Visit) -> Html:
    given = {topic: getattr(visit, detail) for topic, detail in SHARED.items()}
    return lines(*(ctx.t(f"visit-{topic}", text=text) for topic, text in given.items() if text))


async def _shared(ctx: Context) -> bool:
    """Takes the weaver or the place of the whole visit."""
    text = (ctx.message.text or "").strip()
    if not (text and (question := await facts.question(ctx, SHARED))):
        return False
    await questions.close_question(ctx.db, ctx.person, ctx.message.message_id)
    text = "" if text == editing.ERASE else text
    await visits.share_detail(ctx.db, ctx.person, SHARED[question.topic], text, replacing=True)
    await progress(ctx)
    return True


async def _take(ctx: Context) -> None:
    taken = await intake.take(ctx, intake.read(ctx, [item.message for item in ctx.items]))
    if await _more_follows(ctx):
        return
    record = await find_record(ctx.db, taken.record or 0)
    if record and record not in await visits.drafts(ctx.db, ctx.person):
        # A straggler, or a photo that was recorded before.
        await card.show(ctx, record.id, delayed(ctx, [record]))
    elif visit := await visits.find_visit(ctx.db, ctx.person):
        await progress(ctx, prompt=bool(ctx.command or record) or visit.record is None)


async def _hold(ctx: Context) -> None:
    await consent.hold(ctx)
    if not await _more_follows(ctx):
        await consent.ask(ctx, consent.BEGIN)


async def _finish_if_idle(ctx: Context) -> None:
    """The bot may be reading a day's messages at once, so the chore cannot be relied on."""
    if await visits.finish_if_idle(ctx.db, ctx.person, ctx.message.date.timestamp()):
        await _receipt(ctx, [], over=False)


async def _receipt(ctx: Context, empty: list[Record], *, over: bool = True) -> None:
    untold = await notices.unsent(ctx.db, ctx.person)
    records = [each.record for each in untold]
    numbers = ", ".join(str(draft.id) for draft in empty)
    text = paragraphs(
        news(ctx.language, await ctx.catalogue(), untold) if untold else None,
        delayed(ctx, records),
        numbers and ctx.t("visit-empty", numbers=numbers),
        ctx.t("visit-over") if over else None,
    )
    if text:
        await ctx.edit(text)
    await states.mark_told(ctx.db, records)


async def _late_location(ctx: Context) -> None:
    place, sent = intake.shared_place(ctx.message), ctx.message.date.timestamp()
    if place and (records := await visits.place_latest(ctx.db, ctx.person, place, sent)):
        catalogue = await ctx.catalogue()
        listed = (facts.line(ctx.language, catalogue, record) for record in records)
        text = lines(ctx.t("visit-late-location"), *listed, ctx.t("news-more"))
    else:
        text = ctx.t("visit-stray-location")
    await ctx.say(text, ReplyKeyboardRemove())


async def _more_follows(ctx: Context) -> bool:
    """Then the reply to the last of them does for all."""
    following = await ctx.next_message()
    if following is None or (following.caption or "").startswith("/"):
        return False
    soon = (following.date - ctx.message.date).total_seconds() < visits.IDLE_SECONDS
    return soon and bool(intake.file_in(ctx, following) or intake.shared_place(following))
