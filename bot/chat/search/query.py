"""Which photo a message asks about: its own, an album's, or the one that it replies to."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from telegram import ForceReply, Message

from bot.botapi.attachments import Attachment, attachment
from bot.chat.browse import questions
from bot.chat.context import Context, Item
from bot.chat.record import visit
from bot.chat.search import answer
from core.errors import CatalogueError
from data.catalogue.motif import slug
from data.chat import saved_searches
from data.chat.saved_searches import Search

# Words that only point at a photo, as in "ini motif apa?".
POINTING = {
    *("", "ini", "itu", "ni", "tu", "apa", "apakah", "motif", "motifnya", "corak", "kain", "foto"),
    *("gambar", "nama", "namanya", "arti", "artinya", "makna", "maknanya", "yang", "tolong", "ya"),
    *("dong", "this", "that", "it", "what", "s", "is", "does", "mean", "the", "photo", "please"),
}


async def command(ctx: Context) -> None:
    """/cari: with a photo, with words, in reply to a photo, or alone."""
    if found := sent(ctx) or pointed_at(ctx):
        if not await _joins_album(ctx, found):
            await _begin(ctx, found)
    elif ctx.words:
        await questions.look_up(ctx)
    else:
        await visit.leave(ctx)
        await _ask_for_photo(ctx)


async def photos(ctx: Context) -> bool:
    found = sent(ctx)
    if not found and ctx.mentioned:
        found = pointed_at(ctx)
        if not found and not ctx.words:
            await _ask_for_photo(ctx)
            return True
    if not found:
        return False
    if await _joins_album(ctx, found):
        return True
    if ctx.addressed:
        await _begin(ctx, found)
    elif ctx.preferences.every_photo:
        await _overhear(ctx, found)
    return True


def sent(ctx: Context) -> list[Search]:
    side = ctx.app.searcher.engine.side
    found = ((item, attachment(item.message, side)) for item in ctx.items)
    return [_search(ctx, item, photo) for item, photo in found if photo]


def pointed_at(ctx: Context) -> list[Search]:
    """The photo that the message replies to, unless the message has a question of its own.

    In a basic group Telegram may withhold the photo.
    """
    photo = attachment(ctx.replied_to or ctx.message.external_reply, ctx.app.searcher.engine.side)
    if photo is None or not POINTING.issuperset(slug(ctx.words).split("-")):
        return []
    message, owner = (ctx.replied_to or ctx.message).message_id, _owner(ctx, ctx.replied_to)
    return [replace(_search(ctx, ctx.items[0], photo), message=message, album=None, owner=owner)]


def _search(ctx: Context, item: Item, photo: Attachment) -> Search:
    return Search(
        id=item.update_id,
        chat=ctx.chat,
        person=ctx.person,
        topic=ctx.destination.topic,
        message=item.message.message_id,
        album=item.message.media_group_id,
        file_id=photo.file_id,
        small_file_id=photo.small_file_id,
        caption=item.message.caption or "",
        owner=_owner(ctx, item.message),
    )


def _owner(ctx: Context, message: Message | None) -> int | None:
    """What is forwarded into a group, or posted in a chat's name, is nobody's to give."""
    if message is None or message.sender_chat or (message.forward_origin and not ctx.private):
        return None
    author = message.from_user
    return author.id if author and not author.is_bot else None


async def _ask_for_photo(ctx: Context) -> None:
    if ctx.private:
        await ctx.say(ctx.t("ask-photo"))
    else:  # With privacy mode on, a reply to the bot is the one sure way for a photo to arrive.
        await ctx.say(ctx.t("ask-photo-reply"), ForceReply(selective=ctx.user is not None))


async def _joins_album(ctx: Context, found: Sequence[Search]) -> bool:
    """Photos that arrive after their album was answered get no reply of their own."""
    known = await saved_searches.album(ctx.db, found[0])
    if not known or ctx.update_id in known:  # The latter is the same update, after a crash.
        return False
    await saved_searches.save(ctx.db, found)
    return True


async def _begin(ctx: Context, found: Sequence[Search]) -> None:
    if found[0].album:
        await saved_searches.save(ctx.db, found)
    ctx.destination = replace(ctx.destination, quote=found[0].message)
    await answer.send(ctx, found[0])


async def _overhear(ctx: Context, found: Sequence[Search]) -> None:
    """Nobody asked, so a photo that shows no motif gets no word and leaves no trace."""
    document = ctx.message.document
    if document and not (document.mime_type or "").startswith("image/"):
        return
    with suppress(*answer.UNREADABLE, CatalogueError):
        result = await answer.analyse(ctx, found[0])
        if result.verdict != "not-cloth" and result.hint != "plain":
            first = replace(found[0], result=result)
            await saved_searches.save(ctx.db, [first, *found[1:]])
            await answer.send(ctx, first)
