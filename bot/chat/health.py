"""The bot examines itself, for `songket health`, /status and systemd's watchdog.

An examination waits its turn for the database and for a core as a search does. A bot that is stuck
therefore falls silent, and that is the only trouble which a restart can mend.
"""

import asyncio
import logging
import os
import shutil
import socket
import sqlite3
from contextlib import suppress

from bot.botapi.jobs import Jobs
from bot.botapi.markup import plain
from bot.botapi.timing import Timing
from bot.botapi.worker import Worker
from bot.chat.view import translate
from data import heartbeat
from data.chat import inbox
from data.home import PICTURES, Home

log = logging.getLogger(__name__)

MIN_FREE_BYTES = 100 * 2**20


class Health:
    """A problem is the name of a message, `health-<name>`."""

    def __init__(self, home: Home, timing: Timing) -> None:
        self._home, self._timing = home, timing
        self.problems: list[str] = []
        self._receiving_problem: str | None = None

    def report_receiving(self, problem: str | None) -> None:
        self._receiving_problem = problem

    async def watch(self, computing: asyncio.Semaphore, worker: Worker, jobs: Jobs) -> None:
        try:
            while True:
                async with computing:
                    pass
                found = [
                    None if await self._writes() else "unwritable",
                    "disk-low" if self.free_bytes() < MIN_FREE_BYTES else None,
                    "held-up" if worker.longest_in_hand() > self._timing.held_up else None,
                    "chore-stuck" if jobs.longest() > self._timing.held_up else None,
                    self._receiving_problem,
                ]
                self._report([problem for problem in dict.fromkeys(found) if problem])
                await asyncio.sleep(self._timing.beat)
        finally:
            with suppress(OSError):
                heartbeat.remove(self._home.folder)

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._home.folder).free

    async def _writes(self) -> bool:
        try:
            await inbox.probe(self._home.db)
        except sqlite3.DatabaseError:
            return False
        pictures = self._home.folder / PICTURES
        return os.access(pictures, os.W_OK) or not pictures.exists()

    def _report(self, problems: list[str]) -> None:
        sentences = [plain(translate("en", f"health-{problem}")) for problem in problems]
        summary = " ".join(sentences) or "All is well."
        if problems != self.problems:
            log.log(logging.ERROR if problems else logging.INFO, "Health: %s", summary)
        self.problems = problems
        with suppress(OSError):  # Its absence says as much.
            heartbeat.write(self._home.folder, sentences, self._timing.silence)
        tell_systemd(f"READY=1\nWATCHDOG=1\nSTATUS={summary}")


def tell_systemd(state: str) -> None:
    """As sd_notify(3) does. Outside systemd it does nothing."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)
