"""What all handlers share while the bot runs."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from telegram import Bot

from bot.botapi.attachments import download
from bot.botapi.sender import Sender
from bot.botapi.timing import Timing
from bot.chat.actions import Action, Scope
from bot.chat.health import Health
from bot.settings import Settings
from core.engines.interface import CORES
from data.database import Database
from data.home import Home
from data.recognition.matcher import Result
from data.recognition.searcher import Searcher

if TYPE_CHECKING:
    from bot.chat.context import Context

PHOTOS_IN_MEMORY = 16  # Each can be 20 MB.
COMPUTING = CORES + 1  # The spare keeps a core busy between two searches.


@dataclass(frozen=True)
class Command:
    """The menu describes it with the message `command-<name>`."""

    name: str  # Indonesian
    alias: str  # English
    handler: Callable[["Context"], Awaitable[None]]
    scope: Scope = Scope.ANYWHERE
    listed: bool = True


@dataclass(frozen=True)
class Routes:
    """What one feature reacts to."""

    commands: Sequence[Command] = ()
    buttons: Sequence[tuple[Action, Callable[..., Awaitable[None]]]] = ()
    messages: Sequence[Callable[["Context"], Awaitable[bool]]] = ()
    chores: Sequence[Callable[["App"], Awaitable[None]]] = ()


@dataclass(frozen=True)
class App:
    settings: Settings
    timing: Timing
    bot: Bot
    searcher: Searcher
    sender: Sender
    commands: Sequence[Command]
    health: Health
    # Both queues are first come first served, and a lane asks for one thing at a time, so a
    # person with a hundred photos holds one place in them.
    fetching: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(PHOTOS_IN_MEMORY))
    computing: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(COMPUTING))
    started: float = field(default_factory=time.monotonic)

    @property
    def home(self) -> Home:
        return self.searcher.home

    @property
    def db(self) -> Database:
        return self.home.db

    async def download(self, file_id: str) -> bytes:
        return await download(self.bot, file_id, self.timing)

    async def search(self, file_id: str) -> Result:
        """Fetch a photo and search with it. Its pixels are not kept."""
        async with self.fetching:
            content = await self.download(file_id)
            async with self.computing:
                return await self.searcher.search(content)

    def start_link(self, payload: str = "") -> str:
        """Opens the private chat, which the bot cannot do itself."""
        return f"{self.bot.link}?start={payload or 'start'}"
