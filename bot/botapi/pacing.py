"""Telegram's flood limits, kept on our side. An album counts as one message a picture."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

OVERALL_RATE, OVERALL_BURST = 30, 30
PRIVATE_RATE, PRIVATE_BURST = 1, 18
GROUP_MESSAGES, GROUP_SECONDS = 20, 61


class Bucket:
    """`rate` messages a second, after a burst."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst, self._full_at = rate, burst, 0.0

    def wait(self, cost: int, now: float) -> float:
        return max(self._full_at - now, 0) + (cost - self._burst) / self._rate

    def spend(self, cost: int, now: float) -> None:
        self._full_at = max(self._full_at, now) + cost / self._rate


class Minute:
    """A group's messages in any one minute."""

    def __init__(self) -> None:
        self._free_at = deque([0.0] * GROUP_MESSAGES, GROUP_MESSAGES)

    def wait(self, cost: int, now: float) -> float:
        return self._free_at[cost - 1] - now

    def spend(self, cost: int, now: float) -> None:
        self._free_at.extend([now + GROUP_SECONDS] * cost)


@dataclass
class _Chat:
    limit: Bucket | Minute
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: int = 0  # messages
    used: float = 0


class Pacer:
    def __init__(self, *, paced: bool) -> None:
        self._paced = paced
        self._overall = Bucket(OVERALL_RATE, OVERALL_BURST)
        self._chats: dict[int, _Chat] = {}

    @asynccontextmanager
    async def turn(self, chat_id: int, cost: int) -> AsyncIterator[None]:
        """Hold one chat until a send is over, so that waiting out its flood delays no other."""
        limit = Bucket(PRIVATE_RATE, PRIVATE_BURST) if chat_id > 0 else Minute()
        chat = self._chats.setdefault(chat_id, _Chat(limit))
        chat.queued += cost
        try:
            async with chat.lock:
                if self._paced:
                    await asyncio.sleep(chat.limit.wait(cost, time.monotonic()))
                yield
                chat.limit.spend(cost, time.monotonic())
        finally:
            chat.queued -= cost
            chat.used = time.monotonic()

    def spare(self, chat_id: int) -> int:
        """How many more messages the chat could take now without waiting."""
        chat, now = self._chats.get(chat_id), time.monotonic()
        if not (chat and self._paced):
            return GROUP_MESSAGES
        free = sum(chat.limit.wait(cost + 1, now) <= 0 for cost in range(GROUP_MESSAGES))
        return max(free - chat.queued, 0)

    async def overall(self, cost: int) -> None:
        """Wait for the bot's own limit, first come first served."""
        if self._paced:
            now = time.monotonic()
            wait = self._overall.wait(cost, now)
            self._overall.spend(cost, now)
            await asyncio.sleep(wait)

    def forget_quiet_chats(self) -> None:
        since = time.monotonic() - GROUP_SECONDS
        self._chats = {id_: c for id_, c in self._chats.items() if c.queued or c.used > since}
