"""Takes an update to its handler in `routes`, once it has checked who may use that handler."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from telegram import ChatMember, Message, Update
from telegram.error import BadRequest, ChatMigrated, Forbidden

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Button, Html, lines, plain, unstamped
from bot.botapi.sender import Destination, SendFailed, Undeliverable
from bot.chat import routes, welcome
from bot.chat.actions import Scope
from bot.chat.app import App
from bot.chat.context import Context, Item, Refusal
from core.errors import CatalogueError, PhotoError
from data.chat import inbox, preferences, questions
from data.chat.inbox import Lane, StoredUpdate

log = logging.getLogger(__name__)

OPEN_TO_BLOCKED = {"hapus", "forget", "recs-export"}  # Their data is still theirs.


class Router:
    def __init__(self, app: App) -> None:
        self._app = app
        self._commands = {name: c for c in app.commands for name in (c.name, c.alias)}
        self._actions = {action.name: (action, handler) for action, handler in routes.BUTTONS}

    def arrived(self, update: dict[str, Any]) -> None:
        if tap := update.get("callback_query", {}).get("id"):
            self._app.sender.expect_tap(tap)

    async def handle(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None:
        ctx = await self._context(lane, entries)
        try:
            if reason := await self._attempt(ctx, entries[0].received):
                await self._release(ctx)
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

    async def _attempt(self, ctx: Context, received: float) -> Html | None:
        """Run the handler, and return the reason if it could not do what was asked."""
        if ctx.person in self._app.roles.blocked:
            name = (ctx.tap.data or "").split(":")[0] if ctx.tap else ctx.command or ""
            if not ctx.private or unstamped(name)[0] not in OPEN_TO_BLOCKED:
                return None
        try:
            if ctx.update.edited_message:
                for feature in routes.FEATURES if ctx.private else ():
                    for handler in feature.edits:
                        await handler(ctx)
            elif ctx.items:
                await self._message(ctx)
            elif ctx.tap:
                await self._tap(ctx, ctx.tap.data or "", received)
            else:
                await routes.INLINE(ctx)
        except Refusal as refusal:
            return refusal.text
        except (PhotoError, Unfetchable) as error:
            return ctx.t(f"photo-{error.fault}")
        except CatalogueError:
            return ctx.t("catalogue-empty")
        return None

    async def _message(self, ctx: Context) -> None:
        via = ctx.message.via_bot
        if ctx.for_another_bot or (via and via.id == self._app.bot.id):
            return
        if ctx.command is None:
            for handler in routes.MESSAGES:
                if await handler(ctx):
                    return
        elif command := self._commands.get(ctx.command):
            if command.scope is Scope.PRIVATE and not ctx.private:
                url = self._app.start_link(command.name)
                await ctx.say(ctx.t("only-private"), [[Button(plain(ctx.t("open-private")), url)]])
            else:
                await _check(ctx, command.scope)
                await _move_on(ctx)
                await command.handler(ctx)
        elif ctx.private or ctx.mentioned:
            await welcome.unknown_command(ctx)

    async def _tap(self, ctx: Context, data: str, received: float) -> None:
        data, stamp = unstamped(data)
        name, *words = data.split(":")
        action, handler = self._actions.get(name, (None, None))
        values = action.read(words) if action else None
        if not (action and handler and ctx.tap and ctx.tap.message) or values is None:
            raise Refusal(ctx.t("button-unknown"))
        if int in action.takes and stamp != self._app.sender.stamp:
            raise Refusal(ctx.t("button-before-restore"))
        await _check(ctx, action.scope)
        if action.once:
            key = f"{ctx.tap.message.message_id}:{data}:{ctx.language}:{ctx.preferences.data_saver}"
            since = received - self._app.timing.repeated_tap
            if not await inbox.claim_tap(ctx.db, ctx.lane, key, ctx.update_id, since):
                await ctx.toast(ctx.t("already-sent"))
                return
        await _move_on(ctx)
        await handler(ctx, *values)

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


async def _move_on(ctx: Context) -> None:
    """After a command or a tap, typed text no longer answers the bot's last question."""
    if ctx.private:
        await questions.drop_question(ctx.db, ctx.person)


async def _check(ctx: Context, scope: Scope) -> None:
    """Menus only hide commands. This is what keeps people out."""
    if scope is Scope.CURATORS and not ctx.curator:
        own_id = (
            ctx.t("own-id", id=str(ctx.person)) if ctx.private and ctx.command == "status" else None
        )
        raise Refusal(lines(ctx.t("only-curators"), own_id))  # Telegram's apps do not show it.
    if scope in (Scope.PRIVATE, Scope.CURATORS) and not ctx.private:
        raise Refusal(ctx.t("only-private"))
    if scope is Scope.ADMINS and not await _is_admin(ctx):
        raise Refusal(ctx.t("only-admins"))


async def _is_admin(ctx: Context) -> bool:
    if ctx.person == ctx.chat:  # One's own chat, or an admin who writes as the group.
        return True
    with suppress(BadRequest, ChatMigrated, Forbidden):
        if ctx.user:
            member = await ctx.app.call(partial(ctx.app.bot.get_chat_member, ctx.chat, ctx.person))
            return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
    return False
