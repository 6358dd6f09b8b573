"""Long work: doing it on every core, and telling a person that it is moving."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias, TypeVar

from core.engines.interface import CORES

T = TypeVar("T")
R = TypeVar("R")

_NICENESS = 10

Progress: TypeAlias = Callable[[str, int, int], None]
"""Called with a task's label, the steps done and the steps in all, from any thread."""


def silent(label: str, done: int, total: int) -> None:
    pass


def give_way() -> None:
    """From now on this thread gets little time on a core that others want."""
    if sys.platform == "linux":  # Only there has each thread a priority of its own.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)


def thread_map(
    work: Callable[[T], R], items: Sequence[T], label: str, progress: Progress, urgent: bool = True
) -> list[R]:
    """The results in order. An error, even one raised by `progress`, drops the work not begun."""
    results = []
    pool = ThreadPoolExecutor(CORES, initializer=None if urgent else give_way)
    try:
        for result in pool.map(work, items):
            results.append(result)
            progress(label, len(results), len(items))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
