"""Telegram's flood limits. Its FAQ gives the rates; the size of a tolerated burst is our guess."""

import math
from collections import defaultdict, deque

from bot.demo.standin.errors import Flood

PRIVATE_RATE, PRIVATE_BURST = 1, 20
OVERALL_RATE, OVERALL_BURST = 30, 40
GROUP_MESSAGES, GROUP_SECONDS = 20, 60


class Bucket:
    """A steady rate a second, after a burst."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._full_at = -math.inf

    def wait(self, cost: int, now: float) -> float:
        return max(self._full_at - now, 0) + (cost - self._burst) / self._rate

    def spend(self, cost: int, now: float) -> None:
        self._full_at = max(self._full_at, now) + cost / self._rate


class Window:
    """A group's count in any one minute."""

    def __init__(self) -> None:
        self._sent = deque([-math.inf] * GROUP_MESSAGES, GROUP_MESSAGES)

    def wait(self, cost: int, now: float) -> float:
        return self._sent[cost - 1] + GROUP_SECONDS - now

    def spend(self, cost: int, now: float) -> None:
        self._sent.extend([now] * cost)


class FloodLimits:
    def __init__(self) -> None:
        self._overall = Bucket(OVERALL_RATE, OVERALL_BURST)
        self._private = defaultdict[int, Bucket](lambda: Bucket(PRIVATE_RATE, PRIVATE_BURST))
        self._groups = defaultdict[int, Window](Window)

    def spend(self, chat_id: int, cost: int, now: float) -> None:
        limits = (self._overall, self._private[chat_id] if chat_id > 0 else self._groups[chat_id])
        wait = round(max(limit.wait(cost, now) for limit in limits), 3)
        if wait > 0:
            raise Flood(math.ceil(wait))
        for limit in limits:
            limit.spend(cost, now)
