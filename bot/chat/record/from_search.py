"""Recording photos that were sent earlier: for a search, or before the answer about consent."""

import time
from dataclasses import replace

from telegram import Message

from bot.botapi.markup import Button, lines, plain
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from bot.chat.record import consent, editing, intake, visit
from bot.chat.record.fetching import delayed
from data.chat import held
from data.records import states, visits
from data.records.consent import consent_of
from data.records.downloads import File
from data.records.intake import Sent
from data.records.record import Record, find_record

WRONG = Action("wrong", (int,), Scope.PRIVATE, once=True)
WRONG_LINK = "salah-"  # and the search's id


async def answered_consent(ctx: Context, answer: str, then: int) -> None:
    confirmation = await consent.store(ctx, answer)
    further = await consent.publishing_button(ctx) if then == consent.STAY else []
    await ctx.edit(confirmation, [further])
    ctx.stop_editing()
    if answer != "no":
        await _take_held(ctx, begin=then == consent.BEGIN)
    await ctx.db.checkpoint()
    if going := await visits.find_visit(ctx.db, ctx.person):
        await visit.progress(ctx, prompt=bool(going.record) and then <= consent.BEGIN)
    if then > consent.BEGIN and answer != "no":
        await wrong_motif(ctx, then)


async def answered_for_another(ctx: Context, answer: str, name: str, value: int) -> None:
    """The button to go on with is checked like any other once it is tapped."""
    await answered_consent(ctx, answer, consent.STAY)
    if answer != "no":
        onward = Action(name, (int,)).button(ctx.t("consent-button-onward"), value)
        await ctx.say(ctx.t("consent-onward"), [[onward]])


def wrong_button(ctx: Context, search_id: int) -> Button:
    """Records are made in private, so in a group it is a link."""
    if ctx.private:
        return WRONG.button(ctx.t("wrong-motif"), search_id)
    return Button(plain(ctx.t("wrong-motif")), ctx.app.start_link(f"{WRONG_LINK}{search_id}"))


async def wrong_link(ctx: Context) -> bool:
    """Anybody can make a link, so it only offers a button, and only to the photo's owner."""
    values = WRONG.read([ctx.words.removeprefix(WRONG_LINK)])
    if not (ctx.words.startswith(WRONG_LINK) and values):
        return False
    if await visits.searched_photo(ctx.db, ctx.app.bot.id, ctx.person, int(values[0])):
        await ctx.say(ctx.t("wrong-from-group"), [[WRONG.button(ctx.t("wrong-button"), *values)]])
    else:
        await ctx.say(ctx.t("wrong-not-yours"))
    return True


async def wrong_motif(ctx: Context, search_id: int) -> None:
    found = await visits.searched_photo(ctx.db, ctx.app.bot.id, ctx.person, search_id)
    if found is None:
        raise Refusal(ctx.t("wrong-not-yours"))
    if record := await _record(ctx, found.file, intake.without_command(found.caption), search_id):
        await editing.ask_motif(ctx, record, lines(ctx.t("wrong-thanks"), delayed(ctx, [record])))
        await states.mark_told(ctx.db, [record])


async def record_photo(
    ctx: Context, message: int, file_id: str, *, resume: tuple[Action, int]
) -> Record | None:
    """For another feature: make a record of a photo that this person sent in the private chat.

    None if it was not kept, or if consent had to be asked for. After that answer the person is
    offered the button `resume`. In either case they have been told.
    """
    action, value = resume
    return await _record(ctx, File(intake.origin(ctx, message), file_id), "", (action.name, value))


async def searched(ctx: Context, last: int) -> None:
    """For a visit that was sent without /catat, or after the last one had ended."""
    if not await consent_of(ctx.db, ctx.person):
        raise Refusal(ctx.t("button-unknown"))
    run = await visits.searched_run(ctx.db, ctx.app.bot.id, ctx.person, last)
    # A search's caption is often a question, and that is no motif's name.
    captioned = ((each.file, intake.without_command(each.caption)) for each in run)
    sent = [Sent(time.time(), w, file, begins=True, question="?" in w) for file, w in captioned]
    await intake.take(ctx, sent)
    await visit.progress(ctx, prompt=True)


async def _record(
    ctx: Context, file: File, note: str, then: int | tuple[str, int]
) -> Record | None:
    """It opens no visit, since the next photo is most likely another search."""
    ctx.stop_editing()
    if not await consent_of(ctx.db, ctx.person):
        await consent.ask(ctx, then)
        return None
    visiting = bool(await visits.find_visit(ctx.db, ctx.person))
    sent = Sent(time.time(), note, replace(file, album=None), begins=visiting, question=True)
    taken = await intake.take(ctx, [sent])
    record = await find_record(ctx.db, taken.record or 0)
    return record if record and record.size else None


async def _take_held(ctx: Context, *, begin: bool) -> None:
    """Words that were held without any photo are no visit, unless the person asked for one."""
    if not (begin or await held.photo_count(ctx.db, ctx.person)):
        await held.discard(ctx.db, ctx.person)
        return
    sent = intake.read(ctx, Message.de_list(await held.messages(ctx.db, ctx.person), ctx.app.bot))
    if not await visits.find_visit(ctx.db, ctx.person):
        await visits.begin_cloth(ctx.db, ctx.person, sent[0].time if sent else None)
    await intake.take(ctx, [*sent, Sent(time.time())], were_held=True)  # The visit goes on now.
