"""Each kind of message, within Telegram's limits. A picture is uploaded only once."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from telegram import (
    Bot,
    ForceReply,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
)
from telegram.constants import CallbackQueryLimit, MessageLimit, ParseMode
from telegram.error import BadRequest, ChatMigrated, TelegramError

from bot.botapi.delivery import (
    Delivery,
    Destination,
    PhotoRefused,
    QuoteGone,
    SendFailed,
    Undeliverable,
)
from bot.botapi.markup import Rows, length, pages, plain, shorten
from bot.botapi.timing import Timing
from bot.logs import describe
from core.errors import PhotoError
from data.chat import inbox, uploads
from data.database import Database

__all__ = [
    "Destination",
    "Keyboard",
    "Photo",
    "PhotoRefused",
    "QuoteGone",
    "SendFailed",
    "Sender",
    "Undeliverable",
]

Keyboard: TypeAlias = Rows | ForceReply | ReplyKeyboardMarkup | ReplyKeyboardRemove | None
log = logging.getLogger(__name__)

PICTURE_SENDS = 3  # Being made or waiting for the overall limit. No more are ahead of any words.
_ALBUM_ITEM = re.compile(r"failed to send message #(\d+)")
_WORDS: dict[str, Any] = {
    "parse_mode": ParseMode.HTML,
    "link_preview_options": LinkPreviewOptions(is_disabled=True),
}


@dataclass(frozen=True)
class Photo:
    """`key` names the content. `make` gives the JPEG, in a thread, only if it must be uploaded.

    The key has the digest of each stored photo that is shown as a word, so that erasure finds it.
    """

    key: str
    make: Callable[[], bytes]
    # Awaited after any wait, just before each try. It raises to stop the send.
    check: Callable[[], Awaitable[None]] | None = None
    caption: str = ""  # HTML of its own in an album, which stays with it when it is forwarded

    @classmethod
    def once(cls, jpeg: bytes) -> "Photo":
        """Someone's own picture. With no key, Telegram's name for it is not kept."""
        return cls("", lambda: jpeg)


class Sender:
    """A send returns None if Telegram did not confirm it."""

    def __init__(self, bot: Bot, db: Database, timing: Timing, delivery: Delivery) -> None:
        self.pacer = delivery.pacer
        self._bot, self._db, self._timing, self._send = bot, db, timing, delivery.send
        self._picture_sends = asyncio.Semaphore(PICTURE_SENDS)
        self._open_taps: dict[str, asyncio.Task[None]] = {}

    async def text(self, to: Destination, text: str, keyboard: Keyboard = None) -> Message | None:
        """A long text becomes several messages, with the keyboard under the last."""
        *earlier, last = pages(text, MessageLimit.MAX_TEXT_LENGTH)
        for page in earlier:
            await self.text(to, page)
        markup = self._markup(keyboard)
        return await self._send(
            to, lambda at: self._bot.send_message(text=last, reply_markup=markup, **_WORDS, **at)
        )

    async def edit(self, to: Destination, message: int, text: str, rows: Rows = ()) -> None:
        """Change a text message, or send a new one if that cannot be done."""
        if length(text) <= MessageLimit.MAX_TEXT_LENGTH:
            [page] = pages(text, MessageLimit.MAX_TEXT_LENGTH)
            try:
                await self._send(
                    to,
                    lambda at: self._bot.edit_message_text(
                        page, to.chat, message, reply_markup=self._markup(rows), **_WORDS
                    ),
                    follow=False,
                )
                return
            except ChatMigrated:
                pass
            except BadRequest as error:
                if "not modified" in error.message.lower():
                    return
        await self.text(to, text, rows)

    async def photo(
        self, to: Destination, photo: Photo, caption: str = "", keyboard: Keyboard = None
    ) -> Message | None:
        """A caption too long for a picture follows it as a message."""
        if length(caption) > MessageLimit.CAPTION_LENGTH:
            await self._pictures(to, [photo])
            return await self.text(Destination(to.chat, to.topic), caption, keyboard)
        sent, _ = await self._pictures(to, [photo], **self._captioned(caption, keyboard))
        return next(iter(sent), None)

    async def keyboard(self, to: Destination, message: int, rows: Rows) -> None:
        """Change a message's buttons, if it is still there."""
        markup = self._markup(rows)
        with suppress(BadRequest, ChatMigrated):
            await self._send(
                to,
                lambda at: self._bot.edit_message_reply_markup(
                    to.chat, message, reply_markup=markup
                ),
                follow=False,
            )

    async def replace(
        self, to: Destination, message: int, photo: Photo, caption: str = "", rows: Rows = ()
    ) -> None:
        """Change a message's picture, caption and buttons, or send a new one if that fails."""
        if length(caption) <= MessageLimit.CAPTION_LENGTH:
            with suppress(PhotoRefused, ChatMigrated):
                await self._pictures(to, [photo], message, **self._captioned(caption, rows))
                return
        await self.photo(to, photo, caption, rows)

    async def album(self, to: Destination, photos: Sequence[Photo]) -> list[Photo]:
        """Send 1 to 10 pictures. Returns those that could not be made or sent."""
        try:
            return (await self._pictures(to, photos))[1]
        except PhotoRefused:
            return list(photos)

    async def document(
        self,
        to: Destination,
        content: bytes,
        name: str,
        caption: str = "",
        keyboard: Keyboard = None,
    ) -> Message | None:
        words = self._captioned(caption, keyboard)
        return await self._send(
            to, lambda at: self._bot.send_document(document=content, filename=name, **words, **at)
        )

    async def voice(
        self, to: Destination, content: bytes, name: str, seconds: int, caption: str = ""
    ) -> Message | None:
        """Telegram takes the sound's type from the ending of `name`."""
        words = self._captioned(caption, None)
        words.update(filename=name, duration=seconds or None)
        return await self._send(to, lambda at: self._bot.send_voice(voice=content, **words, **at))

    async def location(self, to: Destination, latitude: float, longitude: float) -> Message | None:
        return await self._send(
            to, lambda at: self._bot.send_location(latitude=latitude, longitude=longitude, **at)
        )

    def expect_tap(self, tap: str) -> None:
        """Stop a new tap's spinner in time, even if its handler is still waiting for its turn."""

        async def answer_late() -> None:
            await asyncio.sleep(self._timing.tap_answer)
            await self.answer_tap(tap)

        if tap not in self._open_taps:
            self._open_taps[tap] = asyncio.create_task(answer_late())

    async def answer_tap(self, tap: str, text: str = "", *, alert: bool = False) -> bool:
        """False if the tap was already answered or it is too late, which is no fault."""
        timer = self._open_taps.pop(tap, None)
        if timer is None:
            return False
        if timer is not asyncio.current_task():
            timer.cancel()
        words = shorten(plain(text), CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        try:
            return await self._bot.answer_callback_query(tap, words or None, alert or None)
        except TelegramError:
            return False

    def close(self) -> None:
        for timer in self._open_taps.values():
            timer.cancel()

    async def _pictures(
        self, to: Destination, photos: Sequence[Photo], replacing: int | None = None, **words: Any
    ) -> tuple[Sequence[Message], list[Photo]]:
        """Returns the messages, and the pictures that are not in them."""
        left, stale = list(photos), False
        refused: list[Photo] = []
        known: dict[str, str] = {}
        media: list[str | bytes] = []

        @asynccontextmanager
        async def preparing() -> AsyncIterator[None]:
            """At the last moment, because in a crowd someone else has often uploaded them."""
            nonlocal left, known, media
            async with self._picture_sends:
                for photo in left:
                    if photo.check:
                        await photo.check()
                keys = [] if stale else [photo.key for photo in left]
                known = await uploads.known(self._db, self._bot.id, keys)
                made = await asyncio.to_thread(lambda: {p: _medium(p, known) for p in left})
                refused.extend(photo for photo in left if not made[photo])
                left = [photo for photo in left if made[photo]]
                if not (media := [made[photo] for photo in left]):
                    raise PhotoRefused
                yield

        async def call(at: dict[str, Any]) -> Sequence[Message]:
            if replacing:
                new = InputMediaPhoto(media[0], words["caption"], words["parse_mode"])
                edited = await self._bot.edit_message_media(
                    new, to.chat, replacing, reply_markup=words["reply_markup"]
                )
                return [edited] if isinstance(edited, Message) else []
            if len(media) == 1:
                said = words or self._captioned(left[0].caption, None)
                return [await self._bot.send_photo(photo=media[0], **said, **at)]
            album = [
                InputMediaPhoto(medium, photo.caption or None, ParseMode.HTML)
                for medium, photo in zip(media, left, strict=True)
            ]
            return await self._bot.send_media_group(media=album, **at)

        # One more try at most: an error that names one item often concerns the whole album.
        sent, failed = None, True
        for last in (False, True):
            try:
                sent = await self._send(to, call, len(left), preparing, follow=not replacing)
                failed = False
            except (PhotoRefused, SendFailed):
                pass
            except BadRequest as error:
                if "not modified" in error.message.lower():
                    return [], []
                log.warning("Telegram refused a picture: %s", error)
                item = _ALBUM_ITEM.search(error.message.lower())
                named = left[int(item[1]) - 1 : int(item[1])] if item else []
                if not last and (known or len(left) > 1):
                    if named and named[0].key not in known:
                        refused.append(left.pop(left.index(named[0])))
                    elif "group send failed" in error.message.lower():  # usually a flood
                        await asyncio.sleep(10 * self._timing.retry)
                    else:
                        stale = True  # Any of the file ids may be.
                    continue
            break
        with suppress(sqlite3.OperationalError):  # A full disk must not send them twice.
            if refused or not sent:
                await inbox.release_taps(self._db, to.chat)
            pairs = zip(left, sent or (), strict=False)
            if new := {p.key: m.photo[-1].file_id for p, m in pairs if p.key not in {"", *known}}:
                await uploads.save(self._db, self._bot.id, new)
        if failed:
            raise PhotoRefused
        return sent or [], refused

    def _captioned(self, caption: str, keyboard: Keyboard) -> dict[str, Any]:
        first = next(iter(pages(caption, MessageLimit.CAPTION_LENGTH)), None)
        markup = self._markup(keyboard)
        return {"caption": first, "parse_mode": ParseMode.HTML, "reply_markup": markup}

    def _markup(self, keyboard: Keyboard) -> Any:
        if not isinstance(keyboard, Sequence):
            return keyboard
        rows = [row for row in keyboard if row]
        return InlineKeyboardMarkup(rows) if rows else None


def _medium(photo: Photo, known: dict[str, str]) -> str | bytes:
    """Telegram's name for it, or else the JPEG. Empty if its stored file is lost or damaged."""
    try:
        return known.get(photo.key) or photo.make()
    except (FileNotFoundError, PhotoError) as error:
        log.warning("A stored picture cannot be read (%s).", describe(error))
        return b""
