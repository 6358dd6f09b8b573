"""Long work: doing it on every core, and telling a person that it is moving."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias, TypeVar

from core.engines.interface import CORES

T = TypeVar("T")
R = TypeVar("R")

Progress: TypeAlias = Callable[[str, int, int], None]
"""Called with a task's label, the steps done and the steps in all, from any thread."""


def silent(label: str, done: int, total: int) -> None:
    pass


def thread_map(
    work: Callable[[T], R], items: Sequence[T], label: str, progress: Progress
) -> list[R]:
    """The results in order. An error, even one raised by `progress`, drops the work not begun."""
    results = []
    pool = ThreadPoolExecutor(CORES)
    try:
        for result in pool.map(work, items):
            results.append(result)
            progress(label, len(results), len(items))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
