"""Logging that holds no token and nothing that people sent, at any level.

Our own lines name updates by number only. This module covers what we do not write ourselves:
the libraries' lines, and the messages of exceptions, which can quote anything.
"""

import logging
import re
import sqlite3
import traceback
from functools import cache
from typing import Any

from telegram.error import TelegramError

TOKEN = re.compile(r"\d+(?::|%3A)[\w-]{20,}", re.IGNORECASE)
# Below WARNING these print URLs, whole updates, the values in SQL, or a photo's EXIF.
TALKATIVE = ("aiohttp", "aiosqlite", "httpcore", "httpcore2", "httpx", "httpx2", "PIL")
# Even their errors quote Telegram's answers or the letters on a page, and they raise what matters.
SILENCED = ("fontTools", "fpdf", "telegram")


@cache
def start(level: str = "INFO") -> None:
    """Log to standard error, unless logging is already set up, and clean every record."""
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(message)s")
    for name in TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in SILENCED:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    make = logging.getLogRecordFactory()

    def cleaned(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = make(*arguments, **options)
        record.msg, record.args = redact(record.getMessage()), ()
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text, record.exc_info = redact(_trace(error)), None
        return record

    logging.setLogRecordFactory(cleaned)


def redact(text: str) -> str:
    return TOKEN.sub("<token>", text)


def describe(error: BaseException) -> str:
    """An error's type, and its message only where that cannot be a person's words."""
    name = type(error).__name__
    if isinstance(error, TelegramError | sqlite3.OperationalError | sqlite3.IntegrityError):
        return f"{name}: {error}"
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name


def _trace(error: BaseException) -> str:
    cause = f"{_trace(error.__cause__)}\nwhich caused:\n" if error.__cause__ else ""
    return cause + "".join(traceback.format_tb(error.__traceback__)) + describe(error)
