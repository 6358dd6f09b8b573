"""Tracing and drawing run one at a time on a thread of their own, which gives way to searches."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_NICENESS = 10


def _give_way() -> None:
    if sys.platform == "linux":  # Only there has each thread a priority of its own.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


_THREAD = ThreadPoolExecutor(1, "tracing", _give_way)
_JOBS: set[object] = set()


async def aside(work: Callable[[], T]) -> T:
    """First come, first served. A person asks for one thing at a time, so holds one place."""
    job = _THREAD.submit(work)
    _JOBS.add(job)
    job.add_done_callback(_JOBS.discard)
    return await asyncio.wrap_future(job)


def is_busy() -> bool:
    return len(_JOBS) > 1
