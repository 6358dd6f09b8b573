"""The menu, the help, the settings, joining a group, and what the bot does not understand."""

from contextlib import suppress
from functools import partial

from telegram import ChatMember
from telegram.error import TelegramError

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat import menus, states
from bot.chat.app import Command
from bot.chat.context import Context
from bot.chat.screens import Outcome, Routes, Step, handles
from bot.chat.states import Menu, Settings
from bot.chat.view import Action, Button, Scope, Screen, State, View, packed, translate
from data.catalogue.motif import LANGUAGES, slug
from data.chat import preferences, retention
from data.curation.review import waiting_count


class Help(Screen):
    pass


class Choose(Action, scope=Scope.ADMINS):
    """It holds the value that it sets, so a repeated tap changes nothing more."""

    preference: str
    value: str | bool | None


class TypedSetting(Action, scope=Scope.ADMINS):
    pass


# An anonymous admin needs these words: a tap comes from their own account, and Telegram may not
# tell a bot that this account is an admin's.
TYPED = {
    word: choice
    for choice, words in {
        Choose("language", "id"): ("id", "indonesia", "indonesian"),
        Choose("language", "ms"): ("ms", "melayu", "malay"),
        Choose("language", "en"): ("en", "english", "inggris", "inggeris"),
        Choose("language", None): ("auto", "otomatis", "automatik"),
        Choose("every_photo", True): ("semua", "all"),
        Choose("every_photo", False): ("dipanggil", "asked"),
    }.items()
    for word in words
}


@handles
async def menu(ctx: Context, _: Menu) -> View:
    leads: dict[str, State | None] = {
        "menu-motifs": states.Regions(),
        "menu-impressions": states.Impressions(),
        "menu-plan": states.Ordering(),
        "menu-trace": states.AskForCloseUp(),
        "menu-record": states.BeginRecording() if ctx.private else None,
        "menu-review": states.ReviewQueue() if ctx.private and ctx.curator else None,
        "menu-settings": Settings() if ctx.private else None,
        "menu-help": Help(),
    }
    rows = packed(to.button(ctx.t(label)) for label, to in leads.items() if to)
    if not ctx.private:
        return View(_for_groups(ctx), rows)
    role = ctx.t("review-welcome", count=await waiting_count(ctx.db)) if ctx.curator else None
    return View(paragraphs(ctx.t("start"), role), rows)


@handles
async def help_(ctx: Context, _: Help) -> View:
    # With privacy mode on, a command is only sure to arrive with the bot's name on it.
    suffix = "" if ctx.private else ctx.app.bot.name

    def listed(scopes: set[Scope]) -> Html:
        commands = menus.described(ctx.app, scopes, ctx.language)
        return lines(*(f"/{each.command}{suffix} – {each.description}" for each in commands))

    if ctx.private:
        curating = lines(ctx.t("help-curators"), listed({Scope.CURATORS})) if ctx.curator else None
        text = paragraphs(ctx.t("help"), listed(menus.PERSON), curating)
    else:
        text = paragraphs(_for_groups(ctx), listed(menus.ADMIN))
    return View(paragraphs(text, ctx.t("help-limits")))


def _for_groups(ctx: Context) -> Html:
    when = ctx.t("help-group-every" if ctx.preferences.every_photo else "help-group-asked")
    return ctx.t("help-group", when=when, bot=ctx.app.bot.name)


@handles
async def settings(ctx: Context, _: Settings) -> View:
    """What this chat has set. In a group, that is not what the admin has set for themselves."""
    chosen = await preferences.load(ctx.db, ctx.chat, ctx.chat)
    if ctx.private:
        state = ctx.t("saver-is-on" if chosen.data_saver else "saver-is-off")
        label = ctx.t("saver-turn-off" if chosen.data_saver else "saver-turn-on")
        switch = Choose("data_saver", not chosen.data_saver).button(label)
    else:
        state = ctx.t("every-is-off")
        if chosen.every_photo:
            state = lines(ctx.t("every-is-on"), await _privacy_warning(ctx))
        label = ctx.t("every-turn-off" if chosen.every_photo else "every-turn-on")
        switch = Choose("every_photo", not chosen.every_photo).button(label)

    names: dict[str | None, Html] = {each: translate(each, "language-name") for each in LANGUAGES}
    names[None] = ctx.t("language-of-phone" if ctx.private else "language-of-each")

    def choice(language: str | None) -> Button:
        mark = "✓ " if language == chosen.language else ""
        return Choose("language", language).button(Html(mark + names[language]))

    anonymous = ctx.person < 0
    text = paragraphs(
        ctx.t("settings", language=names[chosen.language]),
        state,
        ctx.t("settings-typed", bot=ctx.app.bot.name) if anonymous else None,
    )
    return View(text, [[*map(choice, LANGUAGES)], [choice(None)], [switch]])


@handles
async def typed_setting(ctx: Context, _: TypedSetting) -> Outcome:
    choice = TYPED.get(slug(ctx.words).removeprefix("bahasa-"))
    return choice if choice and (choice.preference == "language" or not ctx.private) else Settings()


@handles
async def choose(ctx: Context, choice: Choose) -> Outcome:
    await preferences.save(ctx.db, ctx.chat, choice.preference, choice.value)
    ctx.preferences = await preferences.load(ctx.db, ctx.chat, ctx.person)
    if choice.preference == "language":
        await menus.refresh(ctx.app, ctx.chat)
    return Settings()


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


async def from_group(ctx: Context) -> Outcome:
    """A link that names a command for the private chat. Anybody can make one, so it only offers."""
    if ctx.curator:
        await menus.refresh(ctx.app, ctx.person)
    for command in ctx.app.commands:
        if command.name == ctx.words and command.opens.scope is Scope.PRIVATE:
            return View(ctx.t("start-command", name=command.called(ctx.language)))
    return Step.PASS


async def group_notice(ctx: Context) -> Outcome:
    """The bot joins a group, or the group becomes a supergroup."""
    message = ctx.message
    joined = any(user.id == ctx.app.bot.id for user in message.new_chat_members)
    if message.migrate_to_chat_id:
        await retention.move(ctx.db, ctx.chat, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        await retention.move(ctx.db, message.migrate_from_chat_id, ctx.chat)
        await menus.refresh(ctx.app, ctx.chat)
    elif joined or message.group_chat_created:
        ctx.stop_quoting()
        return Menu()
    else:
        return Step.PASS
    return None


async def anything_else(ctx: Context) -> Outcome:
    """A sticker, a voice note, a video. Telegram's own notices need no answer."""
    if ctx.private and ctx.message.effective_attachment:
        await ctx.say(ctx.t("ask-photo"))
    return None


ROUTES = Routes(
    commands=(
        Command("mulai", "start", Menu(), listed=False),
        Command("pengaturan", "settings", TypedSetting()),
        Command("bahasa", "language", TypedSetting()),
        Command("bantuan", "help", Help()),
    ),
    links=(from_group,),
    first=(group_notice,),
    messages=(anything_else,),
)
