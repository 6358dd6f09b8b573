"""Recording photos that were sent earlier: for a search, or before the answer about consent."""

from dataclasses import replace

from telegram import Message

from bot.botapi.markup import Button, lines, paragraphs, plain
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from bot.chat.record import consent, editing, intake, visit
from bot.chat.record.fetching import delayed, fetch_new
from data.chat import held
from data.records import removal, states, visits
from data.records.consent import consent_of, withhold
from data.records.labels import Label, read_label

WRONG = Action("wrong", (int,), Scope.PRIVATE, once=True)
WRONG_LINK = "salah-"  # and the search's id


async def answered_consent(ctx: Context, answer: str, then: int) -> None:
    catalogue = await ctx.catalogue()
    async with ctx.db.transaction():
        await consent.store(ctx, answer)
        wanted = then == consent.BEGIN or await held.photo_count(ctx.db, ctx.person)
        messages = Message.de_list(await held.release(ctx.db, ctx.person), ctx.app.bot)
        if wanted and answer != "no":
            if not await visits.find_visit(ctx.db, ctx.person):
                await visits.begin_cloth(ctx.db, ctx.person)
            await intake.take(ctx, catalogue, messages, held=True)
    await removal.wipe_log(ctx.home)
    await ctx.edit(paragraphs(ctx.t(f"consent-is-{answer}"), ctx.t("consent-changeable")))
    ctx.stop_editing()
    await fetch_new(ctx)
    if going := await visits.find_visit(ctx.db, ctx.person):
        await visit.progress(ctx, prompt=bool(going.current) and then <= consent.BEGIN)
    if then > consent.BEGIN and answer != "no":
        await wrong_motif(ctx, then)


def wrong_button(ctx: Context, search_id: int) -> Button:
    """Records are made in private, so in a group it is a link."""
    if ctx.private:
        return WRONG.button(ctx.t("wrong-motif"), search_id)
    return Button(plain(ctx.t("wrong-motif")), ctx.app.start_link(f"{WRONG_LINK}{search_id}"))


async def wrong_link(ctx: Context) -> bool:
    """Anybody can make a link, so it only offers a button, and only to the one who searched."""
    values = WRONG.read([ctx.words.removeprefix(WRONG_LINK)])
    if not (ctx.words.startswith(WRONG_LINK) and values):
        return False
    if await visits.searched_photo(ctx.db, ctx.person, int(values[0])):
        await ctx.say(ctx.t("wrong-from-group"), [[WRONG.button(ctx.t("wrong-button"), *values)]])
    else:
        await ctx.say(ctx.t("wrong-not-yours"))
    return True


async def wrong_motif(ctx: Context, search_id: int) -> None:
    """It opens no visit, since the next photo is most likely another search."""
    found = await visits.searched_photo(ctx.db, ctx.person, search_id)
    if found is None:
        raise Refusal(ctx.t("search-expired"))
    ctx.stop_editing()
    if not await consent_of(ctx.db, ctx.person):
        await consent.ask(ctx, search_id)
        return
    (arrival, in_group), catalogue = found, await ctx.catalogue()
    async with ctx.db.transaction():
        if await visits.find_visit(ctx.db, ctx.person):
            await visits.begin_cloth(ctx.db, ctx.person)
        label = Label(note=intake.without_command(arrival.caption))
        record = await intake.add_photo(ctx, catalogue, replace(arrival, album=None), label)
        if in_group and record.awaited:  # It may be another member's photo.
            await withhold(ctx.db, record.id, True)
    await fetch_new(ctx)
    record = await editing.owned(ctx, record.id)
    await editing.ask_motif(ctx, record, lines(ctx.t("wrong-thanks"), delayed(ctx, [record])))
    await states.mark_told(ctx.db, [record])


async def searched(ctx: Context, last: int) -> None:
    """For a visit that was sent without /catat, or after the last one had ended."""
    if not await consent_of(ctx.db, ctx.person):
        raise Refusal(ctx.t("button-unknown"))
    catalogue = await ctx.catalogue()
    async with ctx.db.transaction():
        for arrival in (await visits.searched_run(ctx.db, ctx.person, last)).values():
            words = intake.without_command(arrival.caption)
            # A search's caption is often a question, and that is no motif's name.
            label = read_label(catalogue, words, named="?" in words)
            await visits.begin_cloth(ctx.db, ctx.person)
            await intake.add_photo(ctx, catalogue, arrival, label)
    await fetch_new(ctx)
    await visit.progress(ctx, prompt=True)
