"""Which photo a message is about, and the slow thread on which close-ups are traced."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from telegram import Message

from bot.botapi.attachments import Attachment, Unfetchable, attachment
from bot.chat.app import App
from bot.chat.context import Context, Item
from core import photo
from core.chart import tracing
from core.errors import PhotoError
from core.progress import give_way
from data.chat.saved_searches import Search

T = TypeVar("T")

ENOUGH = 440  # A size whose short side has this many pixels shows the threads of most close-ups.


def subjects(ctx: Context) -> list[Search]:
    """The message's own photos, or else the one that it replies to, whatever words come with it.

    A reply to one of the bot's pictures is not about that picture unless it has no words. In a
    basic group Telegram may withhold the photo.
    """
    if not ctx.items:
        return []
    target, side = ctx.replied_to, ctx.app.searcher.engine.side
    if own := sent(ctx):
        return own
    found = attachment(target or ctx.message.external_reply, side)
    ours = target and target.from_user and target.from_user.id == ctx.app.bot.id
    if found is None or (ours and ctx.words):
        return []
    message, owner = (target or ctx.message).message_id, _owner(ctx, target)
    return [replace(_search(ctx, ctx.items[0], found), message=message, album=None, owner=owner)]


def sent(ctx: Context) -> list[Search]:
    side = ctx.app.searcher.engine.side
    found = ((item, attachment(item.message, side)) for item in ctx.items)
    return [_search(ctx, item, each) for item, each in found if each]


def _search(ctx: Context, item: Item, found: Attachment) -> Search:
    return Search(
        id=item.update_id,
        chat=ctx.chat,
        person=ctx.person,
        topic=ctx.destination.topic,
        message=item.message.message_id,
        album=item.message.media_group_id,
        file_id=found.file_id,
        small_file_id=found.small_file_id,
        caption=item.message.caption or "",
        owner=_owner(ctx, item.message),
    )


def _owner(ctx: Context, message: Message | None) -> int | None:
    """What is forwarded into a group, or posted in a chat's name, is nobody's to give."""
    if message is None or message.sender_chat or (message.forward_origin and not ctx.private):
        return None
    author = message.from_user
    return author.id if author and not author.is_bot else None


async def shows_threads(app: App, search: Search) -> bool:
    """It takes longer than a search, so ask once the search has been answered.

    A busy bot does not look, and /pola still works.
    """
    if not search.file_id or len(_JOBS) > 1 or app.tracing.locked() or app.computing.locked():
        return False
    with suppress(PhotoError, Unfetchable):
        for file_id in dict.fromkeys([search.small_file_id, search.file_id]):
            async with app.downloaded(file_id, app.tracing) as content:
                pixels = await aside(partial(photo.decode, content, tracing.SIDE))
                if min(pixels.shape[:2]) >= ENOUGH or file_id == search.file_id:
                    return await aside(partial(tracing.shows_threads, pixels))
    return False


_THREAD = ThreadPoolExecutor(1, "tracing", give_way)
_JOBS: set[object] = set()


async def aside(work: Callable[[], T]) -> T:
    """Run work on a thread that gives way to searches, first come, first served."""
    job = _THREAD.submit(work)
    _JOBS.add(job)
    job.add_done_callback(_JOBS.discard)
    return await asyncio.wrap_future(job)
