"""/start, /bantuan, joining a group, and a way forward for whatever the bot does not understand."""

import re

from bot.botapi.markup import Html, lines, paragraphs
from bot.chat import menus
from bot.chat.actions import Scope, short_key
from bot.chat.app import Command
from bot.chat.browse import cards, questions
from bot.chat.context import Context
from bot.chat.operate import people
from bot.chat.record import from_search
from data.catalogue.motif import slug
from data.chat import retention
from data.curation.review import waiting_count

_QUESTION = re.compile(r"(motif )?(apa|apakah|bagaimana|kenapa|mengapa|what|which|why|how) .+")
_OF_LORE = re.compile(r"\b(arti|erti|makna|maksud|motif|mean)")
_TALK = {  # The message that answers, and the words that ask for it.
    message: re.compile(f"({words})( (ya|bu|pak|kak|min|bot|banyak|wr wb))?")
    for message, words in {
        "start": "hall?o|hai|hi|hello|as+alamu ?alaikum|"
        "selamat (pagi|siang|sore|petang|malam)|permisi|helo|salam|apa kh?abar",
        "talk-thanks": "terima ?kasih|makasih|thanks|thank you",
        "talk-buttons": "i?ya|boleh|setuju|tidak|jangan|oke?|baik|sudah|kirim|yes|no",
    }.items()
}


async def start(ctx: Context) -> None:
    """A link can carry a motif's key, or the name of a command that a group sent here."""
    if not ctx.private:
        await ctx.say(for_groups(ctx))
        return
    if await people.invited(ctx) or await from_search.wrong_link(ctx):
        return
    if ctx.curator:
        await menus.refresh(ctx.app, ctx.person)
    catalogue, payload = await ctx.catalogue(), ctx.words
    motifs = (motif for motif in catalogue.motifs.values() if short_key(motif.id) == payload)
    commands = (c for c in ctx.app.commands if c.name == payload and c.scope is Scope.PRIVATE)
    if motif := next(motifs, None):
        await cards.show(ctx, catalogue, motif)
    elif command := next(commands, None):
        # A link must not set anything off: anybody can make one.
        await ctx.say(ctx.t("start-command", name=_name(ctx, command)))
    else:
        role = ctx.t("review-welcome", count=await waiting_count(ctx.db)) if ctx.curator else None
        await ctx.say(paragraphs(ctx.t("start"), role))


async def help_(ctx: Context) -> None:
    # With privacy mode on, a command is only sure to arrive with the bot's name on it.
    suffix = "" if ctx.private else ctx.app.bot.name

    def listed(scopes: set[Scope]) -> Html:
        commands = menus.described(ctx.app, scopes, ctx.language)
        return lines(*(f"/{each.command}{suffix} – {each.description}" for each in commands))

    if ctx.private:
        curating = lines(ctx.t("help-curators"), listed({Scope.CURATORS})) if ctx.curator else None
        text = paragraphs(ctx.t("help"), listed(menus.PERSON), curating)
    else:
        text = paragraphs(for_groups(ctx), listed(menus.ADMIN))
    await ctx.say(paragraphs(text, ctx.t("help-limits")))


def for_groups(ctx: Context) -> Html:
    return ctx.t("help-group", bot=ctx.app.bot.name)


async def talk(ctx: Context) -> bool:
    """Words for the bot itself. They are no part of a record, even while one is open."""
    if not (ctx.private and ctx.message.text):
        return False
    said = slug(ctx.words).replace("-", " ")
    if command := next((c for c in ctx.app.commands if said in (c.name, c.alias)), None):
        await ctx.say(ctx.t("talk-command", name=_name(ctx, command)))
    elif kind := next((kind for kind, words in _TALK.items() if words.fullmatch(said)), None):
        await ctx.say(ctx.t(kind))
    elif _QUESTION.fullmatch(said) and (ctx.words.endswith("?") or _OF_LORE.search(said)):
        await questions.look_up(ctx)
    else:
        return False
    return True


async def unknown_command(ctx: Context) -> None:
    await ctx.say(ctx.t("command-unknown"))


async def anything_else(ctx: Context) -> bool:
    """A sticker, a voice note, a video. Telegram's own notices need no answer."""
    if ctx.private and ctx.message.effective_attachment:
        await ctx.say(ctx.t("ask-photo"))
    return True


def _name(ctx: Context, command: Command) -> str:
    return command.alias if ctx.language == "en" else command.name


async def group_notice(ctx: Context) -> bool:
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
        await ctx.say(for_groups(ctx))
    else:
        return False
    return True
