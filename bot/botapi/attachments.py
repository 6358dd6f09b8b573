"""Pictures that people send: finding them in a message, and fetching their bytes."""

import asyncio
from dataclasses import dataclass
from itertools import islice

from telegram import Bot, ExternalReplyInfo, Message
from telegram.error import BadRequest, InvalidToken

from bot.botapi.client import patiently
from bot.botapi.timing import Timing
from core.errors import PhotoError, SongketError

MAX_DOWNLOAD = 20 * 2**20  # The most that Telegram gives a bot.
SHORT_SIDE = 320  # Telegram's smaller sizes have lost the threads.
FETCHES = 5


class Unfetchable(SongketError):
    """Telegram answers, but does not hand over the file."""

    fault = "unfetchable"  # As on a PhotoError, it names the message that tells the person.


@dataclass(frozen=True)
class Attachment:
    file_id: str  # the largest size
    small_file_id: str  # the smallest that serves a search
    as_file: bool  # It may be no picture at all, and may still have its EXIF.


def attachment(message: Message | ExternalReplyInfo | None, side: int = 0) -> Attachment | None:
    """A message's photo or file. Names and types come from the sender, so the bytes decide."""
    if message is None or message.animation:
        return None
    if message.photo:
        sizes = sorted(message.photo, key=lambda size: size.width * size.height)
        enough = (size for size in sizes if min(size.width, size.height) >= max(side, SHORT_SIDE))
        return Attachment(sizes[-1].file_id, next(enough, sizes[-1]).file_id, as_file=False)
    if message.document:
        return Attachment(message.document.file_id, message.document.file_id, as_file=True)
    return None


async def download(bot: Bot, file_id: str, timing: Timing) -> bytes:
    """Waits for as long as Telegram is down. Raises PhotoError if too large, or Unfetchable."""
    too_large = PhotoError("too-large", "the file is larger than Telegram gives a bot")

    async def fetch() -> bytes:
        file = await bot.get_file(file_id)
        if (file.file_size or 0) > MAX_DOWNLOAD:
            raise too_large
        return bytes(await file.download_as_bytearray())

    for wait in (0, *islice(timing.waits(), FETCHES - 1)):
        await asyncio.sleep(wait)
        try:
            return await patiently(fetch, timing)
        except InvalidToken as error:  # The library's name for a 404, too: the link has lapsed.
            if "unauthorized" in error.message.lower():
                raise
        except BadRequest as error:
            if "too big" in error.message.lower():
                raise too_large from None
            if "temporarily unavailable" not in error.message.lower():
                break
    raise Unfetchable("Telegram did not hand over the file")
