"""Work in the background. Each job runs in a task of its own, so one that waits delays no other."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

log = logging.getLogger(__name__)


class Jobs:
    def __init__(self) -> None:
        self._running: dict[Hashable, tuple[asyncio.Task[None], float]] = {}

    def start(self, key: Hashable, work: Callable[..., Awaitable[object]], *values: Any) -> None:
        """Run `work(*values)`, unless the last job with this key is still running."""

        async def run() -> None:
            try:
                await work(*values)
            except Exception:
                log.exception("A chore failed. It will run again.")

        if key not in self._running:
            task = asyncio.create_task(run())
            task.add_done_callback(lambda _: self._running.pop(key))
            self._running[key] = task, time.monotonic()

    def longest(self) -> float:
        """The seconds for which the oldest job has been running."""
        now = time.monotonic()
        return now - min((since for _, since in self._running.values()), default=now)

    async def idle(self, kind: str | None = None) -> None:
        """Wait for all jobs, or for those whose key is a tuple that starts with `kind`."""
        while tasks := [
            task
            for key, (task, _) in self._running.items()
            if kind is None or (isinstance(key, tuple) and key[0] == kind)
        ]:
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        while tasks := [task for task, _ in self._running.values()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
