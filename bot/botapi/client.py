"""The Bot API client: python-telegram-bot's own, with errors that say whether a call went out."""

import os
from http import HTTPStatus
from typing import Any

import httpx
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import HTTPXRequest

from bot.botapi.timing import Timing

os.environ.setdefault("PTB_TIMEDELTA", "1")  # Otherwise the library warns at every flood.

CONNECT_SECONDS = 10
POLL_SLACK_SECONDS = 10
UPDATE_KINDS = ("message", "edited_message", "callback_query", "inline_query")
# httpx looks through every idle connection at each call, so few are kept.
_POOL = httpx.Limits(max_connections=256, max_keepalive_connections=16)
_NOT_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


class Unreachable(NetworkError):
    """No connection could be made, so nothing went out."""


class _Request(HTTPXRequest):
    async def do_request(self, url: str, method: str, *more: Any, **how: Any) -> tuple[int, bytes]:
        try:
            status, body = await super().do_request(url, method, *more, **how)
        except NetworkError as error:
            cause = error.__cause__
            if isinstance(cause, httpx.ReadTimeout):
                raise
            kind = Unreachable if isinstance(cause, _NOT_SENT) else NetworkError
            raise kind(type(cause).__name__) from None  # Its message may quote the token.
        if status == HTTPStatus.GATEWAY_TIMEOUT:
            raise TimedOut
        # The library would take a lapsed download link, or a proxy's own page, for a bad token.
        from_the_api = method == "POST" and body.startswith(b"{")
        if status >= (500 if from_the_api else 300):
            raise NetworkError(f"HTTP {status}")
        return status, body


class Client(Bot):
    async def raw_updates(self, offset: int, seconds: int) -> list[dict[str, Any]]:
        """Unparsed: one update that the library cannot read must not hold up the others."""
        asked = {"offset": offset, "timeout": seconds, "allowed_updates": UPDATE_KINDS}
        updates: list[dict[str, Any]] = await self._post(
            "getUpdates", asked, read_timeout=seconds + POLL_SLACK_SECONDS
        )
        return updates


def make_bot(token: str, api_url: str, timing: Timing) -> Client:
    """httpx checks TLS against certifi's roots. Only HTTPS goes through the system's proxy."""
    origin = api_url.rstrip("/")
    request = _Request(
        read_timeout=timing.answer,
        write_timeout=timing.answer,
        media_write_timeout=timing.answer,
        connect_timeout=CONNECT_SECONDS,
        pool_timeout=None,
        httpx_kwargs={"trust_env": origin.startswith("https:"), "limits": _POOL},
    )
    return Client(token, f"{origin}/bot", f"{origin}/file/bot", request, request)
