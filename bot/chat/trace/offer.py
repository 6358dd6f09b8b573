"""The button that offers to trace a searched photo, if it is close enough."""

from contextlib import suppress
from functools import partial

from bot.botapi.attachments import Unfetchable
from bot.botapi.markup import Button
from bot.chat.app import App
from bot.chat.context import Context
from bot.chat.trace.buttons import TRACE
from bot.chat.trace.work import aside, is_busy
from core import photo
from core.chart import tracing
from core.errors import PhotoError
from data.chat.saved_searches import Search

ENOUGH = 440  # A size whose short side has this many pixels shows the threads of most close-ups.


def button(ctx: Context, search: Search) -> Button:
    return TRACE.button(ctx.t("trace-button"), search.id)


async def close_enough(app: App, search: Search) -> bool:
    """It takes longer than a search, so ask once the search has been answered.

    A busy bot does not look, and /pola still works.
    """
    if not search.file_id or is_busy() or app.tracing.locked() or app.computing.locked():
        return False
    with suppress(PhotoError, Unfetchable):
        for file_id in dict.fromkeys([search.small_file_id, search.file_id]):
            async with app.downloaded(file_id, app.tracing) as content:
                pixels = await aside(partial(photo.decode, content, tracing.SIDE))
                if min(pixels.shape[:2]) >= ENOUGH or file_id == search.file_id:
                    return await aside(partial(tracing.shows_threads, pixels))
    return False
