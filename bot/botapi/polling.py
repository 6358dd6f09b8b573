"""Long polling that confirms an update only after it is on disk."""

import asyncio
import logging
import sqlite3
from typing import Any

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from bot.botapi.client import flood_seconds
from bot.botapi.worker import UPDATE_KINDS, Worker
from bot.chat.app import App
from bot.logs import describe

log = logging.getLogger(__name__)

SLACK_SECONDS = 10


async def poll(app: App, worker: Worker) -> None:
    """Runs until it is cancelled or the token is revoked.

    It never deletes a webhook: a trial on a laptop must not take over the real bot.
    """
    bot, timing, health = app.bot, app.timing, app.health
    offset, waits = 0, timing.waits()
    while True:
        try:
            # The library parses what `get_updates` returns. In lower case the method stays raw.
            updates: list[dict[str, Any]] = await bot.do_api_request(
                "getupdates",
                {"offset": offset, "timeout": timing.poll, "allowed_updates": UPDATE_KINDS},
                read_timeout=timing.poll + SLACK_SECONDS,
            )
            await worker.receive(updates)
        except InvalidToken:
            raise
        except RetryAfter as error:
            await asyncio.sleep(flood_seconds(error))
        except Conflict as error:
            log.error("Another copy of this bot is receiving its messages. Stop one. (%s)", error)
            health.receiving_problem = "webhook-set" if "hook" in error.message else "rival"
            await asyncio.sleep(next(waits))
        except (TelegramError, sqlite3.OperationalError) as error:
            log.warning("No updates can be received (%s). Trying again.", describe(error))
            health.receiving_problem = (
                "unreachable" if isinstance(error, TelegramError) else "unwritable"
            )
            await asyncio.sleep(next(waits))
        else:
            # With no offset Telegram sends all that is unconfirmed, even if its ids start anew.
            offset = max((update["update_id"] + 1 for update in updates), default=0)
            waits, health.receiving_problem = timing.waits(), None
