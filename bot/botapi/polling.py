"""Long polling that confirms an update only after it is on disk."""

import logging
import sqlite3
from collections.abc import Callable
from functools import partial

from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, TelegramError

from bot.botapi.client import Client, Unreachable
from bot.botapi.retry import retry
from bot.botapi.timing import Timing
from bot.botapi.worker import Worker

log = logging.getLogger(__name__)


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
