"""The command menus and the bot's description, as Telegram shows them."""

import asyncio
from contextlib import suppress
from functools import partial

from telegram import (
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
    BotCommandScopeChatAdministrators,
)
from telegram.error import TelegramError

from bot.botapi.markup import plain
from bot.botapi.retry import retry
from bot.chat.app import App
from bot.chat.view import Scope, translate
from data.catalogue.motif import Language
from data.chat import preferences

MEMBER = {Scope.ANYWHERE}
ADMIN = MEMBER | {Scope.ADMINS}
PERSON = ADMIN | {Scope.PRIVATE}
CURATOR = PERSON | {Scope.CURATORS}
# These fit on a small screen without scrolling. /bantuan lists the rest too.
SHORT_MENU = (
    *("cari", "motif", "rancang", "pola", "catat", "tinjau", "sunting"),
    *("pengaturan", "bantuan"),
)
# None is for all other languages.
_CODES: dict[Language, str | None] = {"id": None, "ms": "ms", "en": "en"}


def described(
    app: App, scopes: set[Scope], language: Language, *, short: bool = False
) -> list[BotCommand]:
    commands = [c for c in app.commands if c.listed and c.opens.scope in scopes]
    if short:
        commands = [c for name in SHORT_MENU for c in commands if c.name == name]
    return [
        BotCommand(
            command.called(language),
            plain(translate(language, f"command-{command.name}")),
        )
        for command in commands
    ]


async def publish(app: App) -> None:
    """Runs in the background: the bot works without its menus."""
    await _publish_for_everyone(app)
    # An upgrade may have changed the commands of chats that have a menu of their own.
    for chat in dict.fromkeys([*app.curators, *await preferences.with_language(app.db)]):
        await refresh(app, chat)
        await asyncio.sleep(app.timing.retry)


async def refresh(app: App, chat: int) -> None:
    """Telegram picks a menu by the phone's language. So a chat that has chosen a language needs a
    menu of its own, and so does a curator."""
    chosen = (await preferences.load(app.db, chat, chat)).language
    own: list[tuple[BotCommandScope, set[Scope]]]
    if chat > 0:
        own = [(BotCommandScopeChat(chat), CURATOR if chat in app.curators else PERSON)]
    else:
        own = [
            (BotCommandScopeChat(chat), MEMBER),
            (BotCommandScopeChatAdministrators(chat), ADMIN),
        ]
    with suppress(TelegramError):  # They have not opened the chat yet, or have left it.
        for where, scopes in own:
            for language, code in _CODES.items():
                if chosen or chat in app.curators:
                    menu = described(app, scopes, chosen or language, short=True)
                    await app.call(partial(app.bot.set_my_commands, menu, where, code))
                else:
                    await app.call(partial(app.bot.delete_my_commands, where, code))


async def _publish_for_everyone(app: App) -> None:
    bot = app.bot
    everyone = (
        (BotCommandScopeAllPrivateChats(), PERSON),
        (BotCommandScopeAllGroupChats(), MEMBER),
        (BotCommandScopeAllChatAdministrators(), ADMIN),
    )
    for language, code in _CODES.items():
        about, short = (plain(translate(language, name)) for name in ("about", "about-short"))
        calls = [
            *(
                partial(bot.set_my_commands, described(app, who, language, short=True), where, code)
                for where, who in everyone
            ),
            partial(bot.set_my_description, about, code),
            partial(bot.set_my_short_description, short, code),
        ]
        for call in calls:
            await retry(call, app.timing, budget=None)
