"""The one rule for waiting.

A fault that affects everyone is waited out without limit: no connection to Telegram, or a database
that cannot be written. Whatever belongs to one update, file or chat gets a budget.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, Conflict, NetworkError, RetryAfter, TelegramError

from bot.botapi.client import Unreachable
from bot.botapi.timing import Timing
from bot.logs import describe
from data.database import is_unwritable

T = TypeVar("T")
log = logging.getLogger(__name__)

_FLOOD = re.compile(r"(?:retry after |flood_wait_)(\d+)", re.IGNORECASE)


async def retry(
    call: Callable[[], Awaitable[T]], timing: Timing, *, budget: int | None, bot: Bot | None = None
) -> T:
    """Repeat a call after a transient fault. When the budget of tries is spent, raise that fault.

    A flood uses up no try, but only `timing.flood` seconds of floods are waited out. With `bot`,
    each new try waits until Telegram answers other calls, so an outage of any length costs one.
    """
    tries, flooded, waits = 0, 0.0, timing.waits()
    while True:
        try:
            return await call()
        except Exception as error:
            if not is_transient(error):
                raise
            flood = flood_seconds(error)
            shared = isinstance(error, Unreachable) or is_unwritable(error)
            flooded += flood or 0
            tries += flood is None and not shared
            if budget is not None and (tries >= budget or flooded > timing.flood):
                raise
            log.warning("A call has to wait (%s). Trying again.", describe(error))
        await asyncio.sleep(next(waits) if flood is None else flood)
        if bot and flood is None:
            await retry(bot.get_me, timing, budget=None)


def is_transient(error: BaseException) -> bool:
    """Whether the same call may succeed later."""
    if isinstance(error, BadRequest):  # The library counts it among the network's errors.
        return flood_seconds(error) is not None or "temporarily unavailable" in error.message
    unreadable = type(error) is TelegramError  # The answer was no JSON.
    passing = isinstance(error, NetworkError | RetryAfter | Conflict)
    return unreadable or passing or is_unwritable(error)


def flood_seconds(error: BaseException) -> float | None:
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    quoted = isinstance(error, BadRequest) and _FLOOD.search(error.message)  # as an album's can be
    return max(int(quoted[1]), 1) if quoted else None
