"""/pengaturan: the language, the data saver, and whether a group's every photo is answered."""

from contextlib import suppress
from functools import partial

from telegram import ChatMember
from telegram.error import TelegramError

from bot.botapi.markup import Button, Html, lines, paragraphs
from bot.chat import menus
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from bot.chat.text import translate
from data.catalogue.motif import LANGUAGES, slug
from data.chat import preferences

# Each button holds the value that it sets, so a repeated tap changes nothing more.
LANGUAGE = Action("language", (str,), Scope.ADMINS)
DATA_SAVER = Action("saver", (int,), Scope.PRIVATE)
EVERY_PHOTO = Action("every", (int,), Scope.ADMINS)

AUTOMATIC = "auto"
# Words after the command. An anonymous admin needs them: a tap comes from their own account, and
# Telegram may not tell a bot that this account is an admin's.
TYPED_LANGUAGE = {
    word: language
    for language, words in {
        "id": ("id", "indonesia", "indonesian"),
        "ms": ("ms", "melayu", "malay"),
        "en": ("en", "english", "inggris", "inggeris"),
        AUTOMATIC: (AUTOMATIC, "otomatis", "automatik"),
    }.items()
    for word in words
}
TYPED_EVERY_PHOTO = {"semua": True, "all": True, "dipanggil": False, "asked": False}


async def command(ctx: Context) -> None:
    word = slug(ctx.words).removeprefix("bahasa-")
    if word in TYPED_LANGUAGE:
        await set_language(ctx, TYPED_LANGUAGE[word])
    elif word in TYPED_EVERY_PHOTO and not ctx.private:
        await set_every_photo(ctx, TYPED_EVERY_PHOTO[word])
    else:
        await _show(ctx)


async def set_language(ctx: Context, language: str) -> None:
    if language not in (*LANGUAGES, AUTOMATIC):
        raise Refusal(ctx.t("button-unknown"))
    await _set(ctx, "language", None if language == AUTOMATIC else language)
    await menus.refresh(ctx.app, ctx.chat)


async def set_data_saver(ctx: Context, on: int) -> None:
    await _set(ctx, "data_saver", bool(on))


async def set_every_photo(ctx: Context, on: int) -> None:
    await _set(ctx, "every_photo", bool(on))


async def _set(ctx: Context, name: str, value: object) -> None:
    await preferences.save(ctx.db, ctx.chat, name, value)
    ctx.preferences = await preferences.load(ctx.db, ctx.chat, ctx.person)
    await _show(ctx)


async def _show(ctx: Context) -> None:
    """What this chat has set. In a group, that is not what the admin has set for themselves."""
    chosen = await preferences.load(ctx.db, ctx.chat, ctx.chat)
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

    names: dict[str, Html] = {each: translate(each, "language-name") for each in LANGUAGES}
    names[AUTOMATIC] = ctx.t("language-of-phone" if ctx.private else "language-of-each")
    current = chosen.language or AUTOMATIC

    def choice(key: str) -> Button:
        return LANGUAGE.button(Html(("✓ " if key == current else "") + names[key]), key)

    anonymous = ctx.person < 0
    text = paragraphs(
        ctx.t("settings", language=names[current]),
        state,
        ctx.t("settings-typed", bot=ctx.app.bot.name) if anonymous else None,
    )
    await ctx.edit(text, [[*map(choice, LANGUAGES)], [choice(AUTOMATIC)], [switch]])


async def _privacy_warning(ctx: Context) -> Html | None:
    """Telegram tells us the account's privacy mode, but a group keeps the one it began with."""
    app, bot = ctx.app, ctx.app.bot
    with suppress(TelegramError):
        member = await app.call(partial(bot.get_chat_member, ctx.chat, bot.id))
        if member.status == ChatMember.ADMINISTRATOR:
            return None
        if not (await app.call(bot.get_me)).can_read_all_group_messages:
            return ctx.t("every-private")
    return ctx.t("every-maybe-private")
