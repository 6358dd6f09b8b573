"""Pictures that people send: finding them in a message, and fetching their bytes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from telegram import Bot, ExternalReplyInfo, Message
from telegram.error import InvalidToken, TelegramError

from bot.botapi.retry import retry
from bot.botapi.timing import Timing
from core.errors import PhotoError, SongketError

MAX_DOWNLOAD = 20 * 2**20  # The most that Telegram gives a bot.
SHORT_SIDE = 320  # Telegram's smaller sizes have lost the threads.
FETCH_TRIES = 5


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
    sticker = message.sticker  # Telegram turns a WebP file into a sticker that belongs to no set.
    if sticker and not (sticker.is_animated or sticker.is_video or sticker.set_name):
        return Attachment(sticker.file_id, sticker.file_id, as_file=True)
    return None


@asynccontextmanager
async def downloaded(
    bot: Bot, file_id: str, timing: Timing, room: asyncio.Semaphore
) -> AsyncIterator[bytes]:
    """A file's bytes. Raises PhotoError if it is too large, or Unfetchable.

    A place in `room` is held while the bytes are in memory, and never between tries.
    """
    too_large = PhotoError("too-large", "the file is larger than Telegram gives a bot")

    async def fetch() -> bytes:
        file = await bot.get_file(file_id)
        if (file.file_size or 0) > MAX_DOWNLOAD:
            raise too_large
        await room.acquire()
        try:
            return bytes(await file.download_as_bytearray())
        except BaseException:
            room.release()
            raise

    try:
        content = await retry(fetch, timing, budget=FETCH_TRIES, bot=bot)
    except InvalidToken:
        raise
    except TelegramError as error:
        if "too big" in error.message.lower():
            raise too_large from None
        raise Unfetchable("Telegram did not hand over the file") from error
    try:
        yield content
    finally:
        room.release()
