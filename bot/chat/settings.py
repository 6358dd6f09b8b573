"""/pengaturan: the language, the data saver, and whether a group's every photo is answered."""

from dataclasses import replace
from typing import Any

from telegram import ChatMember

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from bot.chat.text import LANGUAGES, translate
from data.chat import preferences

# Each button holds the value that it sets, so a repeated tap changes nothing more.
LANGUAGE = Action("language", (str,), Scope.ADMINS)
DATA_SAVER = Action("saver", (int,), Scope.PRIVATE)
EVERY_PHOTO = Action("every", (int,), Scope.ADMINS)


async def show(ctx: Context) -> None:
    chosen = ctx.preferences
    if ctx.private:
        state = ctx.t("saver-is-on" if chosen.data_saver else "saver-is-off")
        label = ctx.t("saver-turn-off" if chosen.data_saver else "saver-turn-on")
        switch = DATA_SAVER.button(label, not chosen.data_saver)
    else:
        state = ctx.t("every-is-off")
        if chosen.every_photo:
            state = lines(ctx.t("every-is-on"), await _privacy_warning(ctx))
        label = ctx.t("every-turn-off" if chosen.every_photo else "every-turn-on")
        switch = EVERY_PHOTO.button(label, not chosen.every_photo)
    languages = [
        LANGUAGE.button(
            ("✓ " if language == ctx.language else "") + translate(language, "language-name"),
            language,
        )
        for language in LANGUAGES
    ]
    await ctx.edit(paragraphs(ctx.t("settings"), state), [languages, [switch]])


async def set_language(ctx: Context, language: str) -> None:
    if language not in LANGUAGES:
        raise Refusal(ctx.t("button-unknown"))
    await _set(ctx, "language", language)


async def set_data_saver(ctx: Context, on: int) -> None:
    await _set(ctx, "data_saver", bool(on))


async def set_every_photo(ctx: Context, on: int) -> None:
    await _set(ctx, "every_photo", bool(on))


async def _set(ctx: Context, name: str, value: Any) -> None:
    await preferences.save(ctx.db, ctx.chat, name, value)
    ctx.preferences = replace(ctx.preferences, **{name: value})
    await show(ctx)


async def _privacy_warning(ctx: Context) -> Html | None:
    """Telegram tells us the account's privacy mode, but a group keeps the one it began with."""
    bot = ctx.app.bot
    if (await bot.get_chat_member(ctx.chat, bot.id)).status == ChatMember.ADMINISTRATOR:
        return None
    reads_all = (await bot.get_me()).can_read_all_group_messages
    return ctx.t("every-maybe-private" if reads_all else "every-private")
