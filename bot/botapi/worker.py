"""From the inbox to the handlers: all lanes at once, each lane in order, nothing lost."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any, Protocol, TypeVar

from telegram.constants import MediaGroupLimit
from telegram.error import InvalidToken

from bot.botapi.client import UPDATE_KINDS
from bot.botapi.retry import retry
from bot.botapi.timing import Timing
from bot.logs import describe
from data.chat import inbox
from data.chat.inbox import Lane, NewUpdate, StoredUpdate
from data.database import Database

T = TypeVar("T")
log = logging.getLogger(__name__)

MAX_FAILURES = 3
# A crash is held against every update that was in hand. After two, an update is a suspect: suspects
# start one at a time, and from then on only the one that is running takes the blame.
SUSPECT_CRASHES, MAX_CRASHES = 2, 7
SUSPECT_SECONDS = 10


class Handler(Protocol):
    def arrived(self, update: dict[str, Any]) -> None:
        """Called at once for each new update, however long its lane is."""

    async def handle(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None:
        """One update, or the items of one album."""

    async def apologise(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None: ...


class Worker:
    def __init__(self, db: Database, handler: Handler, timing: Timing) -> None:
        self._db, self._handler, self._timing = db, handler, timing
        self._workers: dict[Lane, asyncio.Task[None]] = {}
        self._pending: set[Lane] = set()
        self._handled: set[int] = set()
        self._in_hand: dict[Lane, float] = {}  # since when
        self._removing = asyncio.Lock()
        self._suspects = asyncio.Lock()
        self._started = time.monotonic()
        self._stopping = False

    async def start(self) -> None:
        """Take up what the last run left."""
        await self._retry(lambda: inbox.count_crash(self._db, SUSPECT_CRASHES))
        await self.resume()

    async def resume(self) -> None:
        """Take up whatever waits in the inbox."""
        for lane in await inbox.lanes(self._db):
            self._wake(lane)

    async def receive(self, updates: Sequence[dict[str, Any]]) -> None:
        """Once this returns, the updates are on disk and Telegram may be told they arrived."""
        arrivals = [arrival for update in updates if (arrival := _arrival(update))]
        for arrival in await inbox.add(self._db, arrivals) if arrivals else ():
            self._handler.arrived(arrival.body)
        for arrival in arrivals:  # Repeats too: the first delivery may have been cut off here.
            self._wake(arrival.lane)

    async def idle(self) -> None:
        """Wait until everything received has been handled."""
        while self._workers:
            await asyncio.wait(list(self._workers.values()))

    def longest_in_hand(self) -> float:
        now = time.monotonic()
        return now - min(self._in_hand.values(), default=now)

    async def stop(self) -> None:
        """Let running handlers finish if they are quick. The rest stays for the next run."""
        self._stopping = True
        log.info("Stopping, with %d updates in hand.", len(self._workers))
        if workers := list(self._workers.values()):
            await asyncio.wait(workers, timeout=self._timing.stop)
            for worker in workers:
                worker.cancel()
            await asyncio.wait(workers)

    def _wake(self, lane: Lane) -> None:
        self._pending.add(lane)
        if lane not in self._workers and not self._stopping:
            self._workers[lane] = asyncio.create_task(self._work(lane))

    async def _work(self, lane: Lane) -> None:
        try:
            while lane in self._pending and not self._stopping:
                self._pending.discard(lane)
                self._in_hand[lane] = time.monotonic()
                if entries := await self._retry(lambda: self._next_updates(lane)):
                    self._pending.add(lane)
                    await self._attempt(lane, entries)
        except InvalidToken:
            log.error("The token was refused. Updates wait for the next start.")
        except Exception:
            log.exception("The inbox cannot be used. Its updates wait for the next start.")
        finally:
            del self._workers[lane]
            self._in_hand.pop(lane, None)

    async def _next_updates(self, lane: Lane) -> list[StoredUpdate]:
        """An album has no end marker, so it is complete when it is full or has gone quiet."""
        entries = await inbox.first(self._db, lane)
        while entries and entries[0].album and len(entries) < MediaGroupLimit.MAX_MEDIA_LENGTH:
            quiet = self._timing.album_quiet
            wait = min(quiet, entries[-1].received + quiet - time.time())
            if wait <= 0:
                break
            await asyncio.sleep(wait)
            earlier, entries = entries, await inbox.first(self._db, lane)
            if len(entries) == len(earlier):
                break
        return entries

    async def _attempt(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None:
        """Make one attempt. Unless it succeeds or is the last, the entries stay first in line."""
        head, ids = entries[0], [entry.id for entry in entries]
        if head.failures >= MAX_FAILURES or head.crashes >= MAX_CRASHES:
            await self._retry(lambda: inbox.set_aside(self._db, ids))
            log.error("Update %d keeps failing and was set aside.", head.id)
            try:
                await self._handler.apologise(lane, entries)
            except Exception as error:
                log.warning("Its sender could not be told (%s).", describe(error))
            return
        handle = self._handle_suspect if head.crashes >= SUSPECT_CRASHES else self._handler.handle
        try:
            await self._retry(lambda: handle(lane, entries))
        except InvalidToken:
            raise
        except Exception:
            log.exception("Update %d failed.", head.id)
            await self._retry(lambda: inbox.count(self._db, head, "failures", 1))
            await asyncio.sleep(self._timing.retry)
        else:
            self._handled.update(ids)
            await self._retry(self._remove_handled)

    async def _handle_suspect(self, lane: Lane, entries: Sequence[StoredUpdate]) -> None:
        """Count a crash beforehand, and take it back if the process is still there afterwards."""
        # Staying up a while first shows that nothing else is ending the process, and serves others.
        uptime = self._timing.suspect * 2 ** (entries[0].crashes - SUSPECT_CRASHES)
        await asyncio.sleep(self._started + uptime - time.monotonic())
        await self._suspects.acquire()
        release = ExitStack()
        release.callback(self._suspects.release)
        # One that is slow, perhaps waiting out a flood, stops keeping the others back.
        timer = asyncio.get_running_loop().call_later(SUSPECT_SECONDS, release.close)
        with release:
            release.callback(timer.cancel)
            await inbox.count(self._db, entries[0], "crashes", 1)
            try:
                await self._handler.handle(lane, entries)
            finally:
                with suppress(sqlite3.OperationalError):
                    await inbox.count(self._db, entries[0], "crashes", -1)

    async def _remove_handled(self) -> None:
        """Lanes that finish while a commit is under way share the next one."""
        async with self._removing:
            if ids := set(self._handled):
                await inbox.remove(self._db, ids)
                self._handled -= ids

    async def _retry(self, work: Callable[[], Awaitable[T]]) -> T:
        """Wait out what affects everyone. Any other fault is the update's, and is counted."""
        return await retry(work, self._timing, budget=1)


def _arrival(update: dict[str, Any]) -> NewUpdate | None:
    """Reads only what sorting needs, so that an update the library cannot parse stops no other."""
    content = next((update[kind] for kind in UPDATE_KINDS if kind in update), None)
    if content is None:
        return None
    chat = content.get("message", content).get("chat", {})
    # Anonymous admins and channels share made-up user ids; `sender_chat` tells them apart.
    person = content.get("sender_chat") or content.get("from", {})
    # Telegram may use an id again after a quiet week, but not with the same date.
    key = f"{update['update_id']}:{content.get('date') or content.get('id')}"
    lane = Lane(chat.get("id", 0), person.get("id", 0))
    return NewUpdate(key, lane, update.get("message", {}).get("media_group_id"), update)
