import os
import sys
import threading

import pytest

from core.progress import silent, thread_map


def niceness(_=None):
    return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has priorities for threads")
def test_only_work_that_is_not_urgent_gives_way():
    own = niceness()
    assert thread_map(niceness, [0], "", silent, urgent=False) == [max(own, 10)]
    assert thread_map(niceness, [0], "", silent) == [own] == [niceness()]
