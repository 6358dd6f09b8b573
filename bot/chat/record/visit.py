"""/catat: photos, captions and a location become records, one cloth or a whole visit at once."""

import time

from telegram import ReplyKeyboardRemove

from bot.botapi.attachments import attachment
from bot.botapi.markup import lines, paragraphs
from bot.chat.actions import in_rows
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.record import consent, editing, facts, intake
from bot.chat.record.fetching import delayed, fetch_new
from bot.chat.record.notices import news
from data.chat import held, questions
from data.records import notices, states, visits
from data.records.consent import consent_of
from data.records.visits import Visit

MAX_BUTTONS = 20
CATCH_UP_ROUNDS = 3  # Of chores after a start, in which messages sent meanwhile come in.


async def command(ctx: Context) -> None:
    """Alone, in a caption, or in reply to one's own photo."""
    if await consent_of(ctx.db, ctx.person):
        await notices.remember_language(ctx.db, ctx.person, ctx.language)
        await _take(ctx)
    else:
        await _hold(ctx)


async def message(ctx: Context) -> bool:
    """Takes what belongs to a record. Everything else goes on to the search."""
    if not ctx.private:
        return False
    sent = ctx.message
    holding = await held.holding(ctx.db, ctx.person, sent.date.timestamp())
    recording = await visits.expects(ctx.db, ctx.person, sent.media_group_id)
    if sent.location and not editing.shared_place(sent):
        raise Refusal(ctx.t("visit-no-fix"))
    if not (sent.text or sent.location or attachment(sent)):
        if (holding or recording) and sent.effective_attachment:
            raise Refusal(ctx.t("visit-not-kept"))
        return False
    if holding and (not sent.text or await held.photo_count(ctx.db, ctx.person)):
        await _hold(ctx)
    elif await editing.answered(ctx):
        pass
    elif recording:
        await _take(ctx)
    elif sent.location:
        await _late_location(ctx)
    else:
        await questions.drop_question(ctx.db, ctx.person)
        return False
    return True


async def another(ctx: Context) -> None:
    if not await consent_of(ctx.db, ctx.person):
        await consent.ask(ctx, consent.BEGIN)
        return
    await visits.begin_cloth(ctx.db, ctx.person)
    ctx.stop_editing()
    await progress(ctx, prompt=True)


async def cancel(ctx: Context) -> None:
    await finish(ctx, 0)


async def finish(ctx: Context, newest: int | None = None) -> None:
    """A button sends no draft that is newer than those it was shown with."""
    if await held.photo_count(ctx.db, ctx.person):
        await consent.ask(ctx, consent.BEGIN)
        return
    await held.close(ctx.db, ctx.person)
    visit = await visits.find_visit(ctx.db, ctx.person)
    if visit and visit.drafts and newest is not None and visit.drafts[0].id > newest:
        ctx.stop_editing()
        await ctx.say(ctx.t("visit-still-open"))
        await progress(ctx)
        return
    await visits.finish_visit(ctx.db, ctx.person)
    if records := await notices.unsent(ctx.db, ctx.person):
        receipt = news(ctx.language, await ctx.catalogue(), records)
        await ctx.edit(paragraphs(receipt, delayed(ctx, records), ctx.t("visit-over")))
        await states.mark_told(ctx.db, records)
    elif newest:
        await ctx.toast(ctx.t("visit-already-sent"))
    else:
        await ctx.edit(ctx.t("visit-over"))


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
    drafts = visit.drafts
    if not drafts or (visit.current is None and (prompt or visit.words)):
        await _ask_for_photo(ctx, visit)
    elif prompt and visit.current and [d for d in drafts if not d.named] == [visit.current]:
        await editing.ask_motif(ctx, visit.current, delayed(ctx, drafts))
    elif len(drafts) == 1:
        await editing.show(ctx, drafts[0].id, delayed(ctx, drafts))
    else:
        await questions.drop_question(ctx.db, ctx.person)
        catalogue, photos = await ctx.catalogue(), sum(draft.size for draft in drafts)
        text = paragraphs(
            ctx.t("visit-overview", cloths=len(drafts), photos=photos),
            delayed(ctx, drafts),
            ctx.t("visit-placed-all" if all(d.place for d in drafts) else "visit-ask-location"),
        )
        shown = drafts[-MAX_BUTTONS:]
        buttons = [editing.button(ctx, catalogue, d, "📍" if d.place else "") for d in shown]
        more = editing.ANOTHER.button(ctx.t("visit-button-another"))
        await ctx.edit(text, in_rows([*buttons, more, editing.finish_button(ctx, visit)], 1))


async def _ask_for_photo(ctx: Context, visit: Visit) -> None:
    text = paragraphs(
        visit.words and ctx.t("visit-words", words=visit.words),
        ctx.t("visit-placed") if visit.placed else None,
        ctx.t("visit-next" if visit.drafts else "visit-begin"),
    )
    buttons = [editing.finish_button(ctx, visit)]
    if not visit.drafts and (recent := await visits.searched_run(ctx.db, ctx.person)):
        label = ctx.t("visit-button-searched", count=len(recent))
        buttons.insert(0, editing.SEARCHED.button(label, max(recent)))
    await ctx.edit(text, in_rows(buttons, 1))


async def _take(ctx: Context) -> None:
    catalogue = await ctx.catalogue()
    async with ctx.db.transaction():
        if ctx.command:  # It may be in the caption of an album's last photo.
            await visits.begin_cloth(ctx.db, ctx.person)
        record = await intake.take(ctx, catalogue, [item.message for item in ctx.items])
    await fetch_new(ctx)
    if await _more_follows(ctx):
        return
    if record and record.status != "draft":  # A straggler, or a photo that was recorded before.
        record = await editing.owned(ctx, record.id)
        await editing.show(ctx, record.id, delayed(ctx, [record]))
    else:
        await progress(ctx, prompt=bool(ctx.command or record))


async def _hold(ctx: Context) -> None:
    await consent.hold(ctx)
    if not await _more_follows(ctx):
        await consent.ask(ctx, consent.BEGIN)


async def _late_location(ctx: Context) -> None:
    place, catalogue = editing.shared_place(ctx.message), await ctx.catalogue()
    if place and (records := await visits.place_latest(ctx.db, ctx.person, place)):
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
    return bool(attachment(following) or editing.shared_place(following))
