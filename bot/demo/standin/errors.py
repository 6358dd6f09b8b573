"""Refusals, worded as the Bot API words them, and the flood limits that lead to one."""

import math
from collections import defaultdict, deque
from typing import Any

Json = dict[str, Any]

# Telegram's FAQ gives the rates. The size of a tolerated burst is our guess.
PRIVATE_RATE, PRIVATE_BURST = 1, 20
OVERALL_RATE, OVERALL_BURST = 30, 40
GROUP_MESSAGES, GROUP_SECONDS = 20, 60


class ApiError(Exception):
    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.description = description
        self.parameters = parameters

    def to_json(self) -> Json:
        body = {"ok": False, "error_code": self.code, "description": self.description}
        return body | ({"parameters": self.parameters} if self.parameters else {})


class BadRequest(ApiError):
    def __init__(self, reason: str, **parameters: int) -> None:
        super().__init__(400, f"Bad Request: {reason}", **parameters)
        self.reason = reason


class Malformed(BadRequest):
    """A request that is wrong whatever state the chat is in, so always a fault of the bot."""


class Forbidden(ApiError):
    def __init__(self, reason: str) -> None:
        super().__init__(403, f"Forbidden: {reason}")


class Conflict(ApiError):
    def __init__(self, reason: str) -> None:
        super().__init__(409, f"Conflict: {reason}")


class Flood(ApiError):
    def __init__(self, seconds: int) -> None:
        super().__init__(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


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
