"""Starting, running and stopping the bot."""

import asyncio
import logging
import re
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from telegram.error import InvalidToken

from bot import logs
from bot.botapi.client import make_bot
from bot.botapi.delivery import Delivery
from bot.botapi.receiving import Webhook, WebhookError, listening, poll, watch
from bot.botapi.retry import retry
from bot.botapi.sender import Sender
from bot.botapi.timing import Timing
from bot.botapi.worker import Worker
from bot.chat import menus, routes
from bot.chat.app import App
from bot.chat.health import Health
from bot.chat.router import Router
from bot.settings import Settings, open_searcher
from core.errors import SongketError
from core.progress import Progress, silent
from data.chat import retention
from data.chat.roles import Roles
from data.home import alone_in
from data.proxies import check_proxies
from data.recognition import teaching

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
MAPPING_SECONDS = 3  # between looks for photos to map: a curator may be watching her import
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
    receive: Callable[[], Awaitable[None]]  # Runs until the token is revoked.


async def serve(
    settings: Settings,
    progress: Progress = silent,
    *,
    timing: Timing = REAL_TIME,
    ready: Callable[[Service], object] = lambda service: None,
) -> None:
    """Run until cancelled, or until SIGINT or SIGTERM. `ready` is called once it can answer."""

    async def run() -> None:
        async with open_service(settings, progress, timing) as service:
            log.info("@%s is running.", service.app.bot.username)
            ready(service)
            await service.receive()

    loop, running = asyncio.get_running_loop(), asyncio.create_task(run())
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels us instead.
        for number in STOP_SIGNALS:
            loop.add_signal_handler(number, running.cancel)
    try:
        await running
    except InvalidToken:
        raise TokenError("The token was refused by Telegram.") from None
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
    hook = _webhook(settings)
    if settings.api_url.scheme == "https":  # Plain HTTP goes through no proxy.
        check_proxies()
    async with AsyncExitStack() as stack:
        bot = make_bot(_token(settings), str(settings.api_url), timing)
        stack.push_async_callback(bot.request.shutdown)
        await retry(bot.initialize, timing, budget=None)
        stack.enter_context(alone_in(settings.home))  # before it is migrated under another bot
        # Searches run side by side, and threads within each would only spin for the same cores.
        searcher = await stack.enter_async_context(open_searcher(settings, progress, threads=1))
        await stack.enter_async_context(searcher.in_background())
        db = searcher.home.db
        delivery = Delivery(bot, timing, moved=partial(retention.move, db))
        sender = Sender(bot, db, timing, delivery)
        stack.callback(sender.close)
        health, roles = Health(searcher.home, timing), Roles(db, settings.curators)
        await roles.load()
        app = App(settings, timing, bot, searcher, sender, routes.COMMANDS, health, roles)
        stack.push_async_callback(app.jobs.stop)
        worker = Worker(db, Router(app), timing)
        stack.push_async_callback(worker.stop)
        await worker.start()
        if hook:
            await stack.enter_async_context(listening(hook, bot, worker, timing))
        examining = health.watch(app.computing, worker, app.jobs)
        publishing = _until_done(menus.publish, app)
        for work in (publishing, _chores(app, worker), _mapping(app), examining):
            stack.push_async_callback(_end, asyncio.create_task(work))
        receive = partial(watch, hook, bot) if hook else partial(poll, bot, worker)
        yield Service(app, worker, partial(receive, timing, health.report_receiving))


def _token(settings: Settings) -> str:
    if settings.token is None:
        raise TokenError("SONGKET_TOKEN is not set.")
    token = settings.token.get_secret_value().strip()
    if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
        raise TokenError("SONGKET_TOKEN is not a bot token, which is digits, a colon and letters.")
    return token


def _webhook(settings: Settings) -> Webhook | None:
    if settings.webhook_url is None:
        return None
    secret = settings.webhook_secret.get_secret_value().strip() if settings.webhook_secret else ""
    if not re.fullmatch(r"[A-Za-z0-9_-]{16,256}", secret):
        raise WebhookError(
            "A webhook needs SONGKET_WEBHOOK_SECRET: 16 to 256 letters, digits, - or _.\n"
            "Make one with: openssl rand -hex 32"
        )
    host, port = settings.webhook_host, settings.webhook_port
    return Webhook(str(settings.webhook_url), host, port, secret)


async def _chores(app: App, worker: Worker) -> None:
    while True:
        for chore in routes.CHORES:
            app.jobs.start(chore, _until_done, chore, app)
        app.jobs.start(worker, worker.resume)  # for updates that a curator has brought back
        await asyncio.sleep(app.timing.chores)


async def _mapping(app: App) -> None:
    """After an upgrade this can take hours, so it is no job that the health check would time."""
    while True:
        await _until_done(lambda app: teaching.map_in_background(app.searcher), app)
        await asyncio.sleep(min(app.timing.chores, MAPPING_SECONDS))


async def _until_done(chore: Callable[[App], Awaitable[None]], app: App) -> None:
    """A chore that keeps failing stays running, so the health check finds it stuck."""
    while True:
        try:
            return await chore(app)
        except Exception:
            log.exception("A chore failed. It will run again.")
        await asyncio.sleep(app.timing.chores)


async def _end(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
