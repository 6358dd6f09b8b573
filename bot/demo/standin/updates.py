"""Updates on their way to the bot, by long poll or by webhook."""

import asyncio
import contextlib
import itertools
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass

import aiohttp
from yarl import URL

from bot.demo.standin.errors import BadRequest, Conflict, Json

MAX_BATCH = 100
MAX_POLL_SECONDS = 50
LIFETIME_SECONDS = {"callback_query": 150, "inline_query": 30}
DEFAULT_LIFETIME_SECONDS = 24 * 3600
WEBHOOK_PORTS = (80, 88, 443, 8443)
WEBHOOK_TIMEOUT = aiohttp.ClientTimeout(total=60)
MAX_RETRY_SECONDS = 60
MAX_SECRET = 256
LOOPBACK_HOSTS = ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class Pending:
    update: Json
    expires: float


class Updates:
    def __init__(self, now: Callable[[], float], on_confirmed: Callable[[], None]) -> None:
        self._now, self._on_confirmed = now, on_confirmed
        # Telegram's first id is arbitrary too.
        self._ids = itertools.count(100_000 + secrets.randbelow(100_000_000))
        self._arrived = asyncio.Event()
        self._poll: asyncio.Future[Conflict | None] | None = None
        self._delivery: asyncio.Task[None] | None = None
        self.pending: list[Pending] = []
        self.allowed: list[str] = []
        self.webhook_url = ""
        self.webhook_error: Json = {}

    @property
    def listening(self) -> bool:
        """Whether a bot has begun to collect updates."""
        return self._poll is not None or bool(self.webhook_url)

    def put(self, kind: str, payload: Json) -> Json | None:
        if self.allowed and kind not in self.allowed:
            return None
        update = {"update_id": next(self._ids), kind: payload}
        lifetime = LIFETIME_SECONDS.get(kind, DEFAULT_LIFETIME_SECONDS)
        self.queue(Pending(update, self._now() + lifetime))
        return update

    def queue(self, pending: Pending) -> None:
        self.pending.append(pending)
        self.wake()

    def wake(self) -> None:
        self._arrived.set()
        self._end_poll(None)

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        if self.webhook_url:
            raise Conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._end_poll(
            Conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        self._poll = ended = asyncio.get_running_loop().create_future()
        if offset < 0:
            del self.pending[:offset]
        self.pending = [item for item in self.pending if item.update["update_id"] >= offset]
        self._on_confirmed()
        if not self._fresh() and seconds > 0:
            await asyncio.wait([ended], timeout=min(seconds, MAX_POLL_SECONDS))
            if ended.done() and (conflict := ended.result()):
                raise conflict
        return [item.update for item in self._fresh()[: min(max(limit, 1), MAX_BATCH)]]

    async def set_webhook(self, url: str, secret: str, *, allow_plain_http: bool) -> None:
        if len(secret) > MAX_SECRET:
            raise BadRequest("secret token is too long")
        if not re.fullmatch(r"[A-Za-z0-9_-]*", secret):
            raise BadRequest("secret token contains unallowed characters")
        address = URL(url)
        loopback = address.host in LOOPBACK_HOSTS
        if not (allow_plain_http and loopback):
            if address.scheme != "https":
                raise BadRequest("bad webhook: An HTTPS URL must be provided for webhook")
            if address.port not in WEBHOOK_PORTS:
                raise BadRequest(
                    "bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443"
                )
        await self.delete_webhook()
        self._end_poll(Conflict("terminated by setWebhook request"))
        self.webhook_url = url
        if loopback:
            self._delivery = asyncio.create_task(self._deliver(address, secret))
        else:
            self._note_error("The stand-in delivers to loopback addresses only")

    async def delete_webhook(self) -> None:
        self.webhook_url, self.webhook_error = "", {}
        if delivery := self._delivery:
            self._delivery = None
            delivery.cancel()
            await asyncio.wait([delivery])

    def _fresh(self) -> list[Pending]:
        now = self._now()
        self.pending = [item for item in self.pending if item.expires > now]
        return self.pending

    def _end_poll(self, conflict: Conflict | None) -> None:
        if self._poll and not self._poll.done():
            self._poll.set_result(conflict)

    def _note_error(self, message: str) -> None:
        self.webhook_error = {"last_error_date": int(self._now()), "last_error_message": message}

    async def _deliver(self, url: URL, secret: str) -> None:
        """One update at a time. The first retry is immediate, then the delay doubles."""
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        delay = 0
        async with aiohttp.ClientSession(headers=headers, timeout=WEBHOOK_TIMEOUT) as session:
            while True:
                while not self._fresh():
                    self._arrived.clear()
                    await self._arrived.wait()
                item = self.pending[0]
                if error := await _post(session, url, item.update):
                    self._note_error(error)
                    await asyncio.sleep(delay)
                    delay = min(max(2 * delay, 1), MAX_RETRY_SECONDS)
                else:
                    delay = 0
                    with contextlib.suppress(ValueError):  # It may have been dropped meanwhile.
                        self.pending.remove(item)
                self._on_confirmed()


async def _post(session: aiohttp.ClientSession, url: URL, update: Json) -> str | None:
    """Why the webhook did not take the update, if it did not."""
    try:
        async with session.post(url, json=update, allow_redirects=False) as response:
            if 200 <= response.status < 300:
                return None
            return f"Wrong response from the webhook: {response.status} {response.reason}"
    except (aiohttp.ClientError, TimeoutError):
        return "Connection failed"
