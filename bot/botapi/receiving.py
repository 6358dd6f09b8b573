"""Polling and the webhook. Either confirms an update only after it is on disk."""

import asyncio
import hmac
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, TelegramError

from bot.botapi.client import UPDATE_KINDS, Client, Unreachable
from bot.botapi.retry import retry
from bot.botapi.timing import Timing
from bot.botapi.worker import Worker
from bot.logs import describe
from core.errors import SongketError

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_BODY_BYTES = 2**20
SHUTDOWN_SECONDS = 1  # Telegram sends again whatever was not answered.
RECENT_ERROR_SECONDS = 300  # Telegram retries at least every two minutes.


class WebhookError(SongketError):
    pass


@dataclass(frozen=True)
class Webhook:
    """A proxy in front of it does TLS."""

    url: str
    host: str
    port: int
    secret: str = field(repr=False)  # Whoever knows it can write as anyone.


async def poll(
    bot: Client, worker: Worker, timing: Timing, report: Callable[[str | None], None]
) -> None:
    """Runs until it is cancelled or the token is revoked. `report` is told the current problem.

    It never deletes a webhook: a trial on a laptop must not take over the real bot.
    """

    async def receive(offset: int) -> int:
        try:
            updates = await bot.raw_updates(offset, timing.poll)
            await worker.receive(updates)
        except InvalidToken:
            raise
        except Conflict as error:
            log.error("Another copy of this bot is receiving its messages. Stop one.")
            report("webhook-set" if "hook" in error.message else "rival")
            raise
        except (TelegramError, sqlite3.OperationalError) as error:
            report("unreachable" if isinstance(error, TelegramError) else "unwritable")
            if isinstance(error, BadRequest | Forbidden):  # Nobody is served until it ends.
                raise Unreachable(error.message) from None
            raise
        report(None)
        # With no offset Telegram sends all that is unconfirmed, even if its ids start anew.
        return max((update["update_id"] + 1 for update in updates), default=0)

    offset = 0
    while True:
        offset = await retry(partial(receive, offset), timing, budget=None)


@asynccontextmanager
async def listening(hook: Webhook, bot: Bot, worker: Worker, timing: Timing) -> AsyncIterator[None]:
    """Listen, then tell Telegram where. The webhook stays set afterwards, so updates wait there."""
    site = web.Application(client_max_size=MAX_BODY_BYTES)
    site.router.add_post("/{path:.*}", partial(_receive, worker, hook.secret))
    # The server's own log would quote strangers' addresses and malformed requests, secret and all.
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL + 1)
    runner = web.AppRunner(
        site, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS, auto_decompress=False
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, hook.host, hook.port).start()
        except OSError as error:
            raise WebhookError(
                f"The webhook cannot listen: {error.strerror}.\n"
                "Check SONGKET_WEBHOOK_HOST and SONGKET_WEBHOOK_PORT."
            ) from error
        register = partial(
            bot.set_webhook, hook.url, allowed_updates=UPDATE_KINDS, secret_token=hook.secret
        )
        try:
            await retry(register, timing, budget=None)
        except BadRequest as error:
            raise WebhookError(f"Telegram refuses SONGKET_WEBHOOK_URL. {error}") from error
        yield
    finally:
        await runner.cleanup()


async def watch(
    hook: Webhook, bot: Bot, timing: Timing, report: Callable[[str | None], None]
) -> None:
    """Runs until it is cancelled or the token is revoked.

    Behind a broken proxy the bot would only seem idle, so it asks Telegram how delivery is going.
    """
    while True:
        try:
            info = await bot.get_webhook_info()
        except InvalidToken:
            raise
        except TelegramError:
            problem = "unreachable"
        else:
            failed = info.last_error_date.timestamp() if info.last_error_date else 0
            if info.url != hook.url:
                problem = "webhook-lost"
            elif info.pending_update_count and failed > time.time() - RECENT_ERROR_SECONDS:
                log.warning("Telegram cannot deliver updates: %s", info.last_error_message)
                problem = "undelivered"
            else:
                problem = ""
        report(problem or None)
        await asyncio.sleep(timing.chores)


async def _receive(worker: Worker, secret: str, request: web.Request) -> web.Response:
    given = request.headers.get(SECRET_HEADER, "")
    if not (given.isascii() and hmac.compare_digest(given, secret)):
        raise web.HTTPForbidden
    try:
        update = await request.json()
    except (ValueError, LookupError, RecursionError):
        raise web.HTTPBadRequest from None
    if not (isinstance(update, dict) and "update_id" in update):
        raise web.HTTPBadRequest
    try:
        await worker.receive([update])
    except sqlite3.DatabaseError as error:
        log.warning("An update cannot be stored (%s). Telegram keeps it.", describe(error))
        raise web.HTTPServiceUnavailable from None
    return web.Response()
