"""The command menus and the bot's description, as Telegram shows them."""

import asyncio
import logging
from contextlib import suppress

from telegram import (
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
)
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.botapi.markup import plain
from bot.chat.actions import Scope
from bot.chat.app import App
from bot.chat.text import translate
from data.catalogue.motif import Language

log = logging.getLogger(__name__)

MEMBER = {Scope.ANYWHERE}
ADMIN = MEMBER | {Scope.ADMINS}
PERSON = ADMIN | {Scope.PRIVATE}
CURATOR = PERSON | {Scope.CURATORS}
# None is for all other languages.
_CODES: dict[Language, str | None] = {"id": None, "ms": "ms", "en": "en"}


def menu(app: App, scopes: set[Scope], language: Language) -> list[BotCommand]:
    return [
        BotCommand(
            command.alias if language == "en" else command.name,
            plain(translate(language, f"command-{command.name}")),
        )
        for command in app.commands
        if command.listed and command.scope in scopes
    ]


async def publish(app: App) -> None:
    """Keeps trying in the background: the bot works without its menus."""
    for wait in app.timing.waits():
        try:
            await _set(app, PERSON, BotCommandScopeAllPrivateChats())
            await _set(app, MEMBER, BotCommandScopeAllGroupChats())
            await _set(app, ADMIN, BotCommandScopeAllChatAdministrators())
            for curator in app.settings.curators:
                await publish_for_curator(app, curator)
            for language, code in _CODES.items():
                await app.bot.set_my_description(plain(translate(language, "about")), code)
                await app.bot.set_my_short_description(
                    plain(translate(language, "about-short")), code
                )
            return
        except TelegramError as error:
            log.warning("The command menu could not be set (%s). Trying again.", error)
            await asyncio.sleep(wait)


async def publish_for_curator(app: App, curator: int) -> None:
    with suppress(BadRequest, Forbidden):  # They have not opened the chat yet.
        await _set(app, CURATOR, BotCommandScopeChat(curator))


async def _set(app: App, scopes: set[Scope], where: BotCommandScope) -> None:
    for language, code in _CODES.items():
        await app.bot.set_my_commands(menu(app, scopes, language), where, code)
