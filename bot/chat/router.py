"""Takes an update to its handler: a command's, a button's, a question's or a feature's."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from telegram import Message, Update

from bot.botapi.attachments import Unfetchable, attachment
from bot.botapi.markup import Html
from bot.botapi.sender import Destination, SendFailed, Undeliverable
from bot.chat import routes
from bot.chat.app import App, Command
from bot.chat.context import Context, Item, Refusal
from bot.chat.screens import (
    ANSWERS,
    REFUSALS,
    Listener,
    Outcome,
    Shown,
    Step,
    behind_button,
    check,
    go,
    stays,
)
from bot.chat.states import Menu
from bot.chat.view import Button, Scope, View, Waits
from core.errors import PhotoError
from data.catalogue.changes import Refused
from data.chat import inbox, preferences, screens
from data.chat.inbox import Lane, StoredUpdate
from data.gate import NotShown
from data.lore.terms import QUESTION
from data.records.corrections import RecordFull

log = logging.getLogger(__name__)


class Router:
    def __init__(self, app: App) -> None:
        self._app = app
        self._commands = {name: c for c in app.commands for name in (c.name, c.alias)}

    def arrived(self, update: dict[str, Any]) -> None:
        if tap := update.get("callback_query", {}).get("id"):
            self._app.sender.expect_tap(tap)

    async def handle(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None:
        ctx = await self._context(lane, entries)
        try:
            try:
                await self._route(ctx, entries[0].received)
            except REFUSALS as error:
                await self._release(ctx)
                reason = _reason(ctx, error)
                # Only the person who tapped sees an alert, but it can come too late.
                if not await ctx.toast(reason, alert=True) and ctx.chat:
                    await ctx.say(reason)
        except SendFailed:
            log.warning("The answer to update %d could not be sent.", ctx.update_id)
            with suppress(Undeliverable):
                await self.apologise(lane, entries)
        except Undeliverable:
            log.info("The answer to update %d cannot be delivered.", ctx.update_id)
            await self._release(ctx)
        await ctx.toast()

    async def apologise(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None:
        ctx = await self._context(lane, entries)
        await self._release(ctx)
        if ctx.chat and (ctx.tap or ctx.addressed or ctx.command in self._commands):
            await ctx.say(ctx.t("failed"))

    async def _route(self, ctx: Context, received: float) -> None:
        blocked = ctx.person in self._app.roles.blocked
        if ctx.tap:
            await self._tap(ctx, ctx.tap.data, received, blocked)
        elif ctx.update.edited_message:
            if ctx.private and not blocked:
                await _offer(ctx, routes.EDITS)
        elif not ctx.items:
            if not blocked:
                await _offer(ctx, routes.INLINE)
        elif ctx.for_another_bot or ctx.message.via_bot == ctx.app.bot.bot:
            pass
        elif command := self._commands.get(ctx.command or ""):
            if not blocked or (ctx.private and command.opens.for_blocked):
                await _command(ctx, command)
        elif blocked:
            pass
        elif ctx.command is None:
            await _message(ctx)
        elif ctx.private or ctx.mentioned:
            await ctx.say(ctx.t("command-unknown"))

    async def _tap(self, ctx: Context, data: str | None, received: float, blocked: bool) -> None:
        found = await behind_button(ctx, data)
        if blocked and not (found and ctx.private and found[1].for_blocked):
            return
        if not (found and ctx.tap and ctx.tap.message):
            raise Refusal(ctx.t("button-out-of-date"))
        shown, state = found
        if stays(ctx, shown, state):
            who = "" if state.same_for_all else ctx.person
            key = f"{data}:{who}:{ctx.language}:{ctx.preferences.data_saver}"
            since = received - self._app.timing.repeated_tap
            if not await inbox.claim_tap(ctx.db, ctx.lane, key, ctx.update_id, since):
                await ctx.toast(ctx.t("already-sent"))
                return
        try:
            await go(ctx, state, shown)
        finally:
            await _move_on(ctx)

    async def _release(self, ctx: Context) -> None:
        """A tap that brought nothing may be tried again at once."""
        if ctx.tap:
            await inbox.release_taps(ctx.db, ctx.chat, ctx.update_id)

    async def _context(self, lane: Lane, entries: Sequence[StoredUpdate]) -> Context:
        updates = {entry.id: Update.de_json(entry.body, self._app.bot) for entry in entries}
        items = [Item(id_, m) for id_, u in updates.items() if (m := u.message or u.edited_message)]
        items.sort(key=lambda item: item.message.message_id)
        update = updates[entries[0].id]
        message = update.callback_query.message if update.callback_query else update.message
        in_topic = isinstance(message, Message) and message.is_topic_message
        topic = message.message_thread_id if isinstance(message, Message) and in_topic else None
        quote = items[0].message.message_id if items and lane.chat < 0 else None
        chosen = await preferences.load(self._app.db, *lane)
        place = Destination(lane.chat, topic, quote)
        return Context(self._app, entries[0].id, update, items, lane, chosen, place)


def _reason(ctx: Context, error: Exception) -> Html:
    if isinstance(error, Refusal):
        return error.text
    if isinstance(error, Refused):
        return ctx.t(f"refused-{error.why}", subject=error.subject)
    if isinstance(error, RecordFull):
        return ctx.t("record-full")
    if isinstance(error, PhotoError | Unfetchable):
        return ctx.t(f"photo-{error.fault}")
    return ctx.t("pictures-changed" if isinstance(error, NotShown) else "catalogue-empty")


async def _command(ctx: Context, command: Command) -> None:
    if command.opens.scope is Scope.PRIVATE and not ctx.private:
        link = Button(ctx.t("open-private"), url=ctx.app.start_link(command.name))
        await go(ctx, View(ctx.t("only-private"), [[link]]))
        return
    await _move_on(ctx)
    if not (ctx.private and command.opens == Menu() and await _offer(ctx, routes.LINKS)):
        await go(ctx, command.opens)


async def _message(ctx: Context) -> None:
    """Words for the bot itself come first, then a waiting question, then the features."""
    last = await _last_screen(ctx)
    # Typed words go on from where she was. A photo or a command begins afresh.
    start = last if ctx.message.text else None
    if await _offer(ctx, routes.FIRST, start):
        return
    if last and last.row.waits:
        outcome = await _answer(ctx, last) if Waits(last.row.waits) & _kind(ctx) else Step.PASS
        if outcome is not Step.PASS or ctx.message.text or attachment(ctx.message):
            await _move_on(ctx)
        if outcome is not Step.PASS:
            await go(ctx, outcome, last)
            return
    await _offer(ctx, routes.MESSAGES, start)


async def _offer(ctx: Context, listeners: Sequence[Listener], start: Shown | None = None) -> bool:
    """False if they all pass."""
    for listener in listeners:
        if (outcome := await listener(ctx)) is not Step.PASS:
            await go(ctx, outcome, start)
            return True
    return False


async def _last_screen(ctx: Context) -> Shown | None:
    """In a group, that is the one she replies to: with privacy mode on, nothing else arrives."""
    if ctx.private:
        sent = ctx.message.date.timestamp()
        return Shown.read(await screens.latest(ctx.db, ctx.lane, ctx.update_id, sent))
    keyboard = ctx.replied_to and ctx.replied_to.reply_markup
    found = keyboard and await behind_button(ctx, keyboard.inline_keyboard[-1][0].callback_data)
    return found[0] if found else None


def _kind(ctx: Context) -> Waits:
    message = ctx.message
    if message.text:
        return Waits.TEXT if QUESTION.search(ctx.words) else Waits.TEXT | Waits.NAME
    if message.location:
        return Waits.PLACE
    sound = message.document and (message.document.mime_type or "").startswith("audio/")
    if message.voice or message.audio or sound:
        return Waits.SOUND
    return Waits.PHOTO if any(attachment(item.message) for item in ctx.items) else Waits.NOTHING


async def _answer(ctx: Context, asked: Shown) -> Outcome:
    question = asked.trail[-1]
    try:
        await check(ctx, question.scope)
    except Refusal:
        return Step.PASS  # She has lost the role since she was asked.
    try:
        return await ANSWERS[type(question)](ctx, question)
    except REFUSALS as error:
        ctx.note(_reason(ctx, error))
        return Step.AGAIN  # If what it was about is gone, that leads further back.


async def _move_on(ctx: Context) -> None:
    """Her next message no longer answers the bot's last question."""
    if ctx.private:
        await screens.close_question(ctx.db, ctx.lane, ctx.update_id)
