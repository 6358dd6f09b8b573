"""One send: its turn in the chat, its tries, and what each of Telegram's refusals means."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from telegram import (
    Bot,
    ReplyParameters,
)
from telegram.error import ChatMigrated, Forbidden, TelegramError, TimedOut

from bot.botapi.pacing import Pacer
from bot.botapi.retry import is_transient, retry
from bot.botapi.timing import Timing

T = TypeVar("T")
Preparing: TypeAlias = Callable[[], AbstractAsyncContextManager[None]]
log = logging.getLogger(__name__)

SEND_TRIES = 4  # A send that fails may still have arrived, so this is also the most copies of it.
_NO_PHOTOS = re.compile(r"rights to send photos|chat_send_(photos|media)_forbidden")
_CLOSED = re.compile(
    r"not enough rights|have no rights|_forbidden|chat_restricted|user_is_blocked"
    r"|chat not found|thread not found|topic_closed|topic_deleted"
)


class Undeliverable(Exception):
    """The bot is blocked, removed or muted, or the chat or topic is gone."""


class SendFailed(Undeliverable):
    """Telegram kept failing or flooding until the send's budget was spent. Later it may work."""


class QuoteGone(Undeliverable):
    """The message to reply to has been deleted, and the reply must not go without it."""


class PhotoRefused(Undeliverable):
    """Pictures are not allowed there or cannot be sent, but words may still get through."""


@dataclass(frozen=True)
class Destination:
    chat: int
    topic: int | None = None
    quote: int | None = None  # the message to reply to, if it is still there
    needs_quote: bool = False  # Raise QuoteGone if it is not.


class Delivery:
    """`moved` is told the old and the new id when a group has become a supergroup."""

    def __init__(
        self, bot: Bot, timing: Timing, moved: Callable[[int, int], Awaitable[None]]
    ) -> None:
        self.pacer = Pacer(paced=timing.paced)
        self._bot, self._timing, self._moved = bot, timing, moved

    async def send(
        self,
        to: Destination,
        call: Callable[[dict[str, Any]], Awaitable[T]],
        cost: int = 1,
        preparing: Preparing = nullcontext,
        *,
        follow: bool = True,
    ) -> T | None:
        """Make `call` with the arguments that address it. After a time-out it is not repeated,
        because the message has probably arrived, and the result is None.

        `cost` is in messages. `follow` goes on to the supergroup that a group has become.
        """
        quote = (
            ReplyParameters(to.quote, allow_sending_without_reply=not to.needs_quote)
            if to.quote
            else None
        )
        at = {"chat_id": to.chat, "message_thread_id": to.topic, "reply_parameters": quote}

        async def attempt() -> T | None:
            async with preparing():
                await self.pacer.overall(cost)
            try:
                return await call(at)
            except TimedOut:
                log.warning("Telegram did not confirm a message in time. It is not sent again.")
                return None

        try:
            async with self.pacer.turn(to.chat, cost):
                return await retry(attempt, self._timing, budget=SEND_TRIES, bot=self._bot)
        except ChatMigrated as error:
            await self._moved(to.chat, error.new_chat_id)
            if not follow:
                raise
            return await self.send(Destination(error.new_chat_id), call, cost, preparing)
        except Forbidden as error:
            raise Undeliverable from error
        except TelegramError as error:
            if is_transient(error):
                raise SendFailed from error
            reason = error.message.lower()
            if quote and "replied not found" in reason:
                if to.needs_quote:
                    raise QuoteGone from error
                return await self.send(
                    Destination(to.chat, to.topic), call, cost, preparing, follow=follow
                )
            if _NO_PHOTOS.search(reason):
                raise PhotoRefused from error
            if _CLOSED.search(reason):
                raise Undeliverable from error
            raise
