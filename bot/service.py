"""Starting, running and stopping the bot."""

import asyncio
import logging
import re
import signal
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass

from filelock import FileLock, Timeout
from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot import logs
from bot.botapi import webhook
from bot.botapi.client import make_bot, patiently
from bot.botapi.polling import poll
from bot.botapi.sender import Sender
from bot.botapi.timing import Timing
from bot.botapi.worker import Worker
from bot.chat import menus, routes
from bot.chat.app import App
from bot.chat.health import Health
from bot.chat.router import Router
from bot.settings import Settings, open_searcher
from core.errors import HomeError, SongketError
from core.progress import Progress, silent
from data.chat import retention
from data.home import Home

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
REAL_TIME = Timing()


class TokenError(SongketError):
    def __init__(self, fault: str) -> None:
        super().__init__(
            f"{fault}\nGet a token from @BotFather in Telegram and put it in SONGKET_TOKEN, "
            "or try the bot without one: songket demo"
        )


@dataclass(frozen=True)
class Service:
    """A bot that handles whatever `worker.receive` is given."""

    app: App
    worker: Worker


async def serve(
    settings: Settings,
    progress: Progress = silent,
    *,
    timing: Timing = REAL_TIME,
    ready: Callable[[Service], object] = lambda service: None,
) -> None:
    """Run until cancelled, or until SIGINT or SIGTERM. `ready` is called once it can answer."""

    async def run() -> None:
        async with open_service(settings, unless_stopping, timing) as service:
            log.info("@%s is running.", service.app.bot.username)
            ready(service)
            app = service.app
            await (webhook.watch(app) if settings.webhook_url else poll(app, service.worker))

    def unless_stopping(label: str, done: int, total: int) -> None:
        """A thread cannot be cancelled, and learning a catalogue would hold up the exit."""
        if running.cancelling():
            raise asyncio.CancelledError
        progress(label, done, total)

    loop, running = asyncio.get_running_loop(), asyncio.create_task(run())
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels us instead.
        for number in STOP_SIGNALS:
            loop.add_signal_handler(number, running.cancel)
    try:
        await running
    except InvalidToken:
        raise TokenError("Telegram does not accept this token.") from None
    except asyncio.CancelledError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
    finally:
        with suppress(NotImplementedError):
            for number in STOP_SIGNALS:
                loop.remove_signal_handler(number)


@asynccontextmanager
async def open_service(
    settings: Settings, progress: Progress, timing: Timing
) -> AsyncIterator[Service]:
    logs.start(settings.log_level)
    secret = webhook.secret_of(settings)
    async with AsyncExitStack() as stack:
        bot = make_bot(_token(settings), str(settings.api_url), timing)
        stack.push_async_callback(bot.request.shutdown)
        await _greet(bot, timing)
        # Searches run side by side, and threads within each would only spin for the same cores.
        searcher = await stack.enter_async_context(open_searcher(settings, progress, threads=1))
        stack.enter_context(_alone_in(searcher.home))
        await searcher.matcher()
        sender = Sender(bot, searcher.home.db, timing)
        stack.callback(sender.close)
        health = Health(searcher.home, timing)
        app = App(settings, timing, bot, searcher, sender, routes.COMMANDS, health)
        worker = Worker(app.db, Router(app), timing)
        stack.push_async_callback(worker.stop)
        await worker.start()
        if secret:
            await stack.enter_async_context(webhook.listening(app, worker, secret))
        watch = health.watch(app.computing, worker.longest_in_hand)
        for work in (menus.publish(app), _chores(app), watch):
            stack.push_async_callback(_end, asyncio.create_task(work))
        yield Service(app, worker)


def _token(settings: Settings) -> str:
    if settings.token is None:
        raise TokenError("SONGKET_TOKEN is not set.")
    token = settings.token.get_secret_value().strip()
    if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
        raise TokenError("SONGKET_TOKEN is not a bot token, which is digits, a colon and letters.")
    return token


@contextmanager
def _alone_in(home: Home) -> Iterator[None]:
    """Two bots would both answer what is in the inbox."""
    lock = FileLock(home.folder / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise HomeError(f"Another `songket serve` is already running in {home.folder}.") from None
    try:
        yield
    finally:
        lock.release()


async def _greet(bot: Bot, timing: Timing) -> None:
    """Check the token, however long Telegram is down."""
    for wait in timing.waits():
        try:
            await patiently(bot.initialize, timing)
            return
        except InvalidToken:
            raise
        except TelegramError as error:
            log.warning("SONGKET_API_URL does not answer as Telegram does (%s).", type(error))
            await asyncio.sleep(wait)


async def _chores(app: App) -> None:
    while True:
        for chore in (_tidy, *routes.CHORES):
            try:
                await chore(app)
            except Exception:
                log.exception("A chore failed. It will run again.")
        await asyncio.sleep(app.timing.chores)


async def _tidy(app: App) -> None:
    app.sender.pacer.forget_quiet_chats()
    await retention.expire(app.db)


async def _end(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
