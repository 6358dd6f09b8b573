"""A person's own data: /catatanku lists it, and /hapus removes all of it."""

from bot.botapi.markup import lines
from bot.chat import menus, wording
from bot.chat.actions import Action, Scope
from bot.chat.context import Context
from bot.chat.operate import export
from bot.chat.record import card, consent
from data.chat import held, retention
from data.records import removal
from data.records.record import find_records, numbers_of

FORGET = Action("forget", (int, int), Scope.PRIVATE)  # yes or no; the newest record when asked

PAGE_LENGTH = 8
MARKS = {"draft": "✏️", "waiting": "⏳", "approved": "✅", "rejected": "❌"}


async def records(ctx: Context, page: int = 0) -> None:
    newest = (await numbers_of(ctx.db, ctx.person))[::-1]
    if await held.photo_count(ctx.db, ctx.person):
        ctx.stop_editing()
        await consent.ask(ctx)
    elif not newest:
        await ctx.edit(ctx.t("own-none"))
    if not newest:
        return
    catalogue = await ctx.catalogue()
    paged, number, turns = wording.paged(ctx, newest, PAGE_LENGTH, page, card.LIST.button)
    shown = (await find_records(ctx.db, paged))[::-1]
    rows = [[card.button(ctx, catalogue, record, MARKS[record.status])] for record in shown]
    text = lines(ctx.t("own-list", count=len(newest)), number)
    download = export.OWN.button(ctx.t("own-button-export"))
    await ctx.edit(text, [*rows, turns, [download], await consent.publishing_button(ctx)])


async def ask_to_forget(ctx: Context) -> None:
    own = await numbers_of(ctx.db, ctx.person)
    first = [export.OWN.button(ctx.t("own-button-export"))] if own else []
    answers = [
        FORGET.button(ctx.t(f"forget-button-{word}"), word == "yes", own[-1] if own else 0)
        for word in ("no", "yes")
    ]
    await ctx.edit(ctx.t("forget-ask", count=len(own)), [first, answers])


async def forget(ctx: Context, confirmed: int, newest: int) -> None:
    if not confirmed:
        await ctx.edit(ctx.t("forget-cancelled"))
        return
    if any(number > newest for number in await numbers_of(ctx.db, ctx.person)):
        await ctx.toast(ctx.t("forget-more"), alert=True)
        await ask_to_forget(ctx)
        return
    await removal.forget_contributor(ctx.db, ctx.person)
    await retention.forget_person(ctx.db, ctx.person, ctx.update_id)
    await removal.purge(ctx.home)
    # This tap is itself still in the inbox. The next round of chores wipes that from the log.
    await ctx.db.checkpoint()
    await ctx.edit(ctx.t("forget-done"))
    await menus.refresh(ctx.app, ctx.chat)
