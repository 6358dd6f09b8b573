"""All sending: pacing, retries, Telegram's limits, and uploading each picture only once."""

import asyncio
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from telegram import (
    Bot,
    ForceReply,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
    ReplyParameters,
)
from telegram.constants import CallbackQueryLimit, MessageLimit, ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from bot.botapi.client import Unreachable, flood_seconds
from bot.botapi.markup import Rows, length, pages, plain, shorten
from bot.botapi.pacing import Pacer
from bot.botapi.timing import Timing
from data.chat import retention, uploads
from data.database import Database
from data.home import digest_of

T = TypeVar("T")
Keyboard: TypeAlias = Rows | ForceReply | ReplyKeyboardMarkup | ReplyKeyboardRemove | None
Preparing: TypeAlias = Callable[[], AbstractAsyncContextManager[None]]
log = logging.getLogger(__name__)

UNEXPLAINED_FLOODS = 3  # "group send failed" is usually a flood, but it does not say so.
PICTURE_SENDS = 3  # Being made or waiting for the overall limit. No more are ahead of any words.
_FLOOD = re.compile(r"(?:retry after |flood_wait_)(\d+)")
_ALBUM_ITEM = re.compile(r"failed to send message #(\d+)")
_NO_PHOTOS = re.compile(r"rights to send photos|chat_send_(photos|media)_forbidden")
_CLOSED = re.compile(
    r"not enough rights|have no rights|_forbidden|chat_restricted|user_is_blocked"
    r"|chat not found|thread not found|topic_closed|topic_deleted"
)
_CANNOT_EDIT = re.compile(r"to edit not found|can't be edited|no text in the message")
_WORDS: dict[str, Any] = {
    "parse_mode": ParseMode.HTML,
    "link_preview_options": LinkPreviewOptions(is_disabled=True),
}


class Undeliverable(Exception):
    """The bot is blocked, removed or muted, or the chat or topic is gone."""


class PhotoRefused(Undeliverable):
    """Pictures are not allowed there or cannot be sent, but words may still get through."""


@dataclass(frozen=True)
class Destination:
    chat: int
    topic: int | None = None
    quote: int | None = None  # the message to reply to, if it is still there


@dataclass(frozen=True)
class Photo:
    """`key` names the content. `make` gives the JPEG, in a thread, only if it must be uploaded."""

    key: str
    make: Callable[[], bytes]

    @classmethod
    def of(cls, jpeg: bytes) -> "Photo":
        return cls(digest_of(jpeg), lambda: jpeg)

    @classmethod
    def once(cls, jpeg: bytes) -> "Photo":
        """Someone's own picture. With no key, Telegram's name for it is not kept."""
        return cls("", lambda: jpeg)


class Sender:
    """Sends wait for as long as Telegram is down. After a time-out they return None, and are not
    repeated, because the message has probably arrived."""

    def __init__(self, bot: Bot, db: Database, timing: Timing) -> None:
        self.pacer = Pacer(paced=timing.paced)
        self._bot, self._db, self._timing = bot, db, timing
        self._picture_sends = asyncio.Semaphore(PICTURE_SENDS)
        self._open_taps: dict[str, asyncio.Task[None]] = {}

    async def text(self, to: Destination, text: str, keyboard: Keyboard = None) -> Message | None:
        """A long text becomes several messages, with the keyboard under the last."""
        *earlier, last = pages(text, MessageLimit.MAX_TEXT_LENGTH)
        for page in earlier:
            await self.text(to, page)
        markup = _markup(keyboard)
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
                        page, to.chat, message, reply_markup=_markup(rows), **_WORDS
                    ),
                    follow=False,
                )
                return
            except ChatMigrated:
                pass
            except BadRequest as error:
                if "not modified" in error.message.lower():
                    return
                if not _CANNOT_EDIT.search(error.message.lower()):
                    raise
        await self.text(to, text, rows)

    async def photo(
        self, to: Destination, photo: Photo, caption: str = "", keyboard: Keyboard = None
    ) -> None:
        """A caption too long for a picture follows it as a message."""
        if length(caption) > MessageLimit.CAPTION_LENGTH:
            await self._pictures(to, [photo])
            await self.text(Destination(to.chat, to.topic), caption, keyboard)
        else:
            await self._pictures(to, [photo], **_captioned(caption, keyboard))

    async def album(self, to: Destination, photos: Sequence[Photo]) -> list[Photo]:
        """Send 1 to 10 pictures. Returns any that Telegram refused, which are left out."""
        return await self._pictures(to, photos)

    async def document(
        self,
        to: Destination,
        content: bytes,
        name: str,
        caption: str = "",
        keyboard: Keyboard = None,
    ) -> Message | None:
        words = _captioned(caption, keyboard)
        return await self._send(
            to, lambda at: self._bot.send_document(document=content, filename=name, **words, **at)
        )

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
        self, to: Destination, photos: Sequence[Photo], **words: Any
    ) -> list[Photo]:
        left, refused, stale = list(photos), [], False
        known: dict[str, str] = {}
        media: list[str | bytes] = []

        @asynccontextmanager
        async def preparing() -> AsyncIterator[None]:
            """At the last moment, because in a crowd someone else has often uploaded them."""
            nonlocal known, media
            async with self._picture_sends:
                keys = [] if stale else [photo.key for photo in left]
                known = await uploads.known(self._db, self._bot.id, keys)
                media = await asyncio.to_thread(_media, left, known)
                yield

        async def call(at: dict[str, Any]) -> Sequence[Message]:
            if len(media) == 1:
                return [await self._bot.send_photo(photo=media[0], **words, **at)]
            return await self._bot.send_media_group(media=[*map(InputMediaPhoto, media)], **at)

        while left:
            try:
                sent = await self._send(to, call, len(left), preparing) or ()
            except BadRequest as error:
                item = _ALBUM_ITEM.search(error.message.lower())
                if known:  # Any of the file ids may have gone stale.
                    stale = True
                elif item and 1 <= int(item[1]) <= len(left):
                    refused.append(left.pop(int(item[1]) - 1))
                else:
                    log.warning("Telegram refused a picture: %s", error)
                    break
            else:
                pairs = zip(left, sent, strict=False)
                new = {p.key: m.photo[-1].file_id for p, m in pairs if p.key not in {"", *known}}
                if new:
                    with suppress(sqlite3.OperationalError):  # A full disk must not send it twice.
                        await uploads.save(self._db, self._bot.id, new)
                return refused
        raise PhotoRefused

    async def _send(
        self,
        to: Destination,
        call: Callable[[dict[str, Any]], Awaitable[T]],
        cost: int = 1,
        preparing: Preparing = nullcontext,
        *,
        follow: bool = True,
    ) -> T | None:
        quote = ReplyParameters(to.quote, allow_sending_without_reply=True) if to.quote else None
        at = {"chat_id": to.chat, "message_thread_id": to.topic, "reply_parameters": quote}
        try:
            async with self.pacer.turn(to.chat, cost):
                return await self._insist(lambda: call(at), cost, preparing)
        except ChatMigrated as error:
            await retention.move(self._db, to.chat, error.new_chat_id)
            if not follow:
                raise
            return await self._send(Destination(error.new_chat_id), call, cost, preparing)
        except Forbidden as error:
            raise Undeliverable from error
        except BadRequest as error:
            reason = error.message.lower()
            if quote and "replied not found" in reason:
                return await self._send(
                    Destination(to.chat, to.topic), call, cost, preparing, follow=follow
                )
            if _NO_PHOTOS.search(reason):
                raise PhotoRefused from error
            if _CLOSED.search(reason):
                raise Undeliverable from error
            raise

    async def _insist(
        self, call: Callable[[], Awaitable[T]], cost: int, preparing: Preparing
    ) -> T | None:
        waits, unexplained = self._timing.waits(), 0
        while True:
            async with preparing():
                await self.pacer.overall(cost)
            try:
                return await call()
            except TimedOut:
                log.warning("Telegram did not confirm a message in time. It is not sent again.")
                return None
            except Unreachable:
                wait = next(waits)
            except RetryAfter as error:
                wait = flood_seconds(error)
            except BadRequest as error:
                reason = error.message.lower()
                if flood := _FLOOD.search(reason):
                    wait = int(flood[1])
                elif "group send failed" in reason and unexplained < UNEXPLAINED_FLOODS:
                    unexplained += 1
                    wait = 4 * next(waits)
                else:
                    raise
            await asyncio.sleep(wait)


def _media(photos: Sequence[Photo], known: dict[str, str]) -> list[str | bytes]:
    return [known.get(photo.key) or photo.make() for photo in photos]


def _captioned(caption: str, keyboard: Keyboard) -> dict[str, Any]:
    first = next(iter(pages(caption, MessageLimit.CAPTION_LENGTH)), None)
    return {"caption": first, "parse_mode": ParseMode.HTML, "reply_markup": _markup(keyboard)}


def _markup(keyboard: Keyboard) -> Any:
    if not isinstance(keyboard, Sequence):
        return keyboard
    rows = [row for row in keyboard if row]
    return InlineKeyboardMarkup(rows) if rows else None
