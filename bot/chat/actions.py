"""Buttons: what goes into their callback data, and the check of what comes back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from bot.botapi.markup import MAX_DATA, Button, plain, shorten
from data.home import digest_of

MAX_LABEL = 40
HALF_ROW = 17  # Letters that fit on one of two buttons side by side, on a 360 px screen.
_SHAPES = {int: re.compile(r"-?[0-9]{1,18}"), str: re.compile(r"[\w-]*", re.ASCII)}


class Scope(Enum):
    """Who may use a command or a button, and where."""

    ANYWHERE = auto()
    PRIVATE = auto()
    ADMINS = auto()  # of a group; in a private chat, the person
    CURATORS = auto()  # in a private chat


@dataclass(frozen=True)
class Action:
    """A kind of button. Its handler gets one value of each type in `takes`.

    Anyone can send any data, so the handler must still check that the values are this person's.
    A restored home gives out its numbers again, so a button with an `int` ends at a restore.
    """

    name: str
    takes: tuple[type[int] | type[str], ...] = ()
    scope: Scope = Scope.ANYWHERE
    once: bool = False  # It sends something, so a repeated tap is ignored for a while.

    def button(self, label: str, *values: int | str) -> Button:
        words = [str(int(value) if isinstance(value, int) else value) for value in values]
        data = ":".join([self.name, *words])
        if self.read(words) is None or len(data) > MAX_DATA:
            raise ValueError(f"these values do not fit the action {self.name}")
        return Button(shorten(plain(label), MAX_LABEL), callback_data=data)

    def read(self, words: Sequence[str]) -> list[int | str] | None:
        pairs = list(zip(self.takes, words, strict=False))
        if len(words) == len(self.takes) and all(_SHAPES[k].fullmatch(word) for k, word in pairs):
            return [kind(word) for kind, word in pairs]
        return None


@lru_cache(maxsize=4096)
def short_key(name: str) -> str:
    """Stands for a motif's id or an impression's name, which may not fit in a button."""
    return digest_of(name.encode())[:12]


def in_rows(buttons: Sequence[Button], across: int) -> list[Sequence[Button]]:
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def packed(buttons: Sequence[Button]) -> list[list[Button]]:
    """In order, and two to a row wherever both labels fit."""
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and len(rows[-1]) == 1 and max(len(rows[-1][0].text), len(button.text)) <= HALF_ROW:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows
