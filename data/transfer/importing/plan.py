"""What an import will do. Making a plan changes nothing."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from core.errors import TransferError
from data.catalogue.motif import Impression, Motif
from data.records.record import Record

MAX_PROBLEMS = 200  # listed; the rest are counted


def printable(line: str) -> str:
    """One line, on which a cell or a file's name cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line)


@dataclass(frozen=True)
class Incoming:
    """A picture to import."""

    where: str  # how a message names it
    stem: str  # its file name without the ending, which is its digest if it came from a home
    read: Callable[[], bytes]
    motif: str | None  # None: only a record holds it
    shown: bool = True


@dataclass
class Plan:
    impressions: list[Impression] = field(default_factory=list)  # new ones
    motifs: dict[str, Motif] = field(default_factory=dict)  # every motif that the source names
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)  # fields to store, by motif
    pictures: list[Incoming] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)  # new ones
    problems: list[str] = field(default_factory=list)  # any one of them stops the import
    remarks: list[str] = field(default_factory=list)

    def check(self) -> None:
        if not self.problems:
            return
        lines = self.problems[:MAX_PROBLEMS]
        if more := len(self.problems) - len(lines):
            lines.append(f"... and {more:,} more.")
        raise TransferError("\n".join([*map(printable, lines), "Nothing was imported."]))
