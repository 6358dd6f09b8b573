"""The button that offers to trace a searched photo, if it is close enough."""

import asyncio
from contextlib import suppress

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Button
from bot.chat.context import Context
from bot.chat.trace.buttons import TRACE
from bot.chat.trace.work import aside, is_busy
from core import photo
from core.chart import tracing
from core.errors import PhotoError
from data.chat.saved_searches import Search

PATIENCE = 2  # seconds, for which her next message may have to wait


async def button(ctx: Context, search: Search) -> Button | None:
    """It takes the photo's largest size, so ask after the search has been answered.

    A busy bot does not look, and /pola still works.
    """
    app = ctx.app
    if not search.file_id or is_busy() or app.tracing.locked() or app.computing.locked():
        return None
    with suppress(PhotoError, Unfetchable, TimeoutError):
        async with (
            asyncio.timeout(PATIENCE),
            app.tracing,
            app.downloaded(search.file_id) as content,
        ):
            if await aside(lambda: tracing.shows_threads(photo.decode(content, tracing.SIDE))):
                return TRACE.button(ctx.t("trace-button"), search.id)
    return None
