"""Recording photos that were sent earlier: for a search, for a chart, or before the consent."""

import re
import time
from dataclasses import replace

from telegram import Message

from bot.botapi.markup import lines
from bot.chat import photos
from bot.chat.context import Context, Refusal
from bot.chat.record import card, consent, intake, visit
from bot.chat.screens import Outcome, Step, handles
from bot.chat.states import BeginRecording, NameParts, RecordChart, WrongMotif
from bot.chat.view import Button, View, in_rows
from data.charts import kept
from data.chat import held, saved_searches
from data.chat.saved_searches import Search
from data.records import downloads, notices, removal, visits
from data.records.consent import consent_of, give_consent
from data.records.intake import Sent
from data.records.record import Record

WRONG_LINK = re.compile(r"salah-(\d{1,18})")


@handles
async def answer_consent(ctx: Context, action: consent.AnswerConsent) -> Outcome:
    said = lines(ctx.t(f"consent-is-{action.consent or 'no'}"), ctx.t("consent-changeable"))
    if not (action.consent and ctx.user):
        count = await removal.refuse(ctx.db, ctx.person)
        await removal.purge(ctx.home)
        await ctx.db.checkpoint()
        return View(lines(said, ctx.t("visit-discarded", count=count) if count else None))
    await give_consent(ctx.db, ctx.person, ctx.user.full_name, action.consent)
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    begins = action.then == BeginRecording()
    if begins or await held.photo_count(ctx.db, ctx.person):
        await _take_held(ctx)
    await held.discard(ctx.db, ctx.person)  # Words without any photo are no visit.
    if onward := (None if begins else action.then) or await visit.progress(ctx):
        ctx.note(said)
        return onward
    return View(said, in_rows([await consent.publishing_button(ctx)]))


async def wrong_link(ctx: Context) -> Outcome:
    """Anybody can make a link, so it only offers a button, and only to the photo's owner."""
    if not (match := WRONG_LINK.fullmatch(ctx.words)):
        return Step.PASS
    search = (await _searched(ctx, int(match[1]))).id
    return View(ctx.t("wrong-from-group"), [[WrongMotif(search).button(ctx.t("wrong-button"))]])


@handles
async def wrong_motif(ctx: Context, action: WrongMotif) -> Outcome:
    if not ctx.private:
        link = Button(ctx.t("open-private"), url=ctx.app.start_link(f"salah-{action.search}"))
        return View(ctx.t("wrong-in-private"), [[link]])
    found = await _searched(ctx, action.search)
    if not await consent_of(ctx.db, ctx.person):
        return consent.AskConsent(action)
    if (record := await _record(ctx, found)) is None:
        return None
    ctx.note(ctx.t("wrong-thanks"))
    several = found.result and len(found.result.parts) > 1
    stored = await downloads.stored(ctx.db, intake.file_of(ctx, found).origin)
    asked = NameParts(record.id, stored[1], action.part) if several and stored else None
    return card.OwnRecord(record.id), asked or card.AskMotif(record.id)


@handles
async def record_chart(ctx: Context, action: RecordChart) -> Outcome:
    if (hers := await kept.find(ctx.db, ctx.person, action.search)) is None:
        raise Refusal(ctx.t("trace-expired"))
    found = await _searched(ctx, action.search)
    if not await consent_of(ctx.db, ctx.person):
        return consent.AskConsent(action)
    chart = await photos.aside(lambda: hers.as_woven().one_repeat())
    if (record := await _record(ctx, replace(found, caption=""))) is None:
        return None
    await kept.attach(ctx.db, record.id, intake.file_of(ctx, found).origin, chart)
    shown = record.shown and not any(photo.hidden for photo in record.photos)
    ctx.note(ctx.t("record-chart-shown" if shown else "record-chart-not-shown"))
    own = card.OwnRecord(record.id)
    return own if record.named else (own, card.AskMotif(record.id))


async def _searched(ctx: Context, search: int) -> Search:
    if found := await saved_searches.posted_by(ctx.db, search, ctx.person):
        return found
    raise Refusal(ctx.t("wrong-not-yours"))


async def _record(ctx: Context, found: Search) -> Record | None:
    """It opens no visit, since the next photo is most likely another search.

    None if the photo was not kept, and she has been told why.
    """
    visiting = bool(await visits.find_visit(ctx.db, ctx.person))
    sent = replace(intake.searched(ctx, replace(found, album=None)), begins=visiting, question=True)
    if not ((record := await intake.take(ctx, [sent])) and record.size):
        return None
    await notices.mark_told(ctx.db, [record])
    return record


async def _take_held(ctx: Context) -> None:
    sent = intake.read(ctx, Message.de_list(await held.messages(ctx.db, ctx.person), ctx.app.bot))
    if not await visits.find_visit(ctx.db, ctx.person):
        await visits.begin_cloth(ctx.db, ctx.person, sent[0].time if sent else None)
    await intake.take(ctx, [*sent, Sent(time.time())], were_held=True)  # The visit goes on now.
    await ctx.db.checkpoint()
