"""The line to Telegram: HTTP, and which of its faults are worth waiting out."""

import asyncio
import io
import logging
import os
from collections.abc import Awaitable, Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.request import getproxies

import aiohttp
from telegram import Bot
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.botapi.timing import Timing
from bot.logs import describe

T = TypeVar("T")
log = logging.getLogger(__name__)

os.environ.setdefault("PTB_TIMEDELTA", "1")  # Otherwise the library warns at every flood.

CONNECT_SECONDS = 10
SLOWEST_UPLOAD = 50_000  # bytes a second


class Unreachable(NetworkError):
    """Telegram is down or the line is cut. The call can be made again."""


class _Http(BaseRequest):
    """aiohttp in place of the library's client, whose errors do not say if a call went out."""

    def __init__(self, seconds: float, *, proxied: bool) -> None:
        self._seconds = seconds
        self._session = aiohttp.ClientSession(trust_env=proxied)

    @property
    def read_timeout(self) -> float:
        return self._seconds

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else self._seconds
        form, size = None, 0
        if request_data:
            form = aiohttp.FormData(request_data.json_parameters)
            for field, (name, content, kind) in request_data.multipart_data.items():
                assert isinstance(content, bytes)
                form.add_field(field, io.BytesIO(content), filename=name, content_type=kind)
                size += len(content)
        # Reading has its own limit; the total only ends an upload that has stalled.
        total = 10 * seconds + size / SLOWEST_UPLOAD
        limits = aiohttp.ClientTimeout(total, sock_connect=CONNECT_SECONDS, sock_read=seconds)
        # aiohttp's errors quote the URL, which holds the token, so none of them is passed on.
        try:
            async with self._session.request(method, url, data=form, timeout=limits) as response:
                status, body = response.status, await response.read()
        except aiohttp.ConnectionTimeoutError:
            raise Unreachable("no connection in time") from None
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise Unreachable(describe(error)) from None
        if status == HTTPStatus.GATEWAY_TIMEOUT:
            raise TimedOut
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise Unreachable(f"HTTP {status}")
        return status, body


def make_bot(token: str, api_url: str, timing: Timing) -> Bot:
    origin = api_url.rstrip("/")
    http = _Http(timing.answer, proxied=origin.startswith("https:") and "https" in getproxies())
    return Bot(token, f"{origin}/bot", f"{origin}/file/bot", http, get_updates_request=http)


async def patiently(call: Callable[[], Awaitable[T]], timing: Timing) -> T:
    """Make a call that is harmless to repeat, for as long as it takes Telegram to answer."""
    waits = timing.waits()
    while True:
        try:
            return await call()
        except RetryAfter as error:
            await asyncio.sleep(flood_seconds(error))
        except (Unreachable, TimedOut) as error:
            log.warning("Telegram cannot be reached (%s). Trying again.", error)
            await asyncio.sleep(next(waits))


def flood_seconds(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
