"""CSV whose cells stay text in a spreadsheet, and the way back to the exact text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet set to Indonesian splits a line at semicolons and then misses the quotes, so a
# formula can also begin in the middle of a cell. Text that it would turn into a number or a date
# is guarded too.
_FORMULA = r"""(?:^|(?<=[;\t\r\n])){}(?=['" ]*[=+\-@＝＋－＠])"""
_MONTH = r"(?:jan|feb|ma[rcy]|apr|mei|ju[nl]|a[gu]|ogo|sep|o[kc]t|nov|d[ei][sc])[a-z]*"
_NUMBER = (  # also Rp 5.000, (12), 1E5, 3 Mei 2020 and TRUE
    r"^{}(?='*(?i:true|false|benar|salah|(?:(?:rp|rm|[$€£(]|" + _MONTH + r")[ .-]*)?"
    r"\d[\d .,:/%-]*(?:(?:e\+?|" + _MONTH + r"|[ap]m|\))[\d .,-]*)?)\Z)"
)
_UNGUARDED, _GUARD = (re.compile(f"{_FORMULA}|{_NUMBER}".format(mark, mark)) for mark in ("", "'"))


def guarded(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8. A tuple is a list in one cell."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(guarded, header))
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " | ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def _cell(value: object) -> str:
    return guarded(cell_text(value)) if isinstance(value, str | tuple) else cell_text(value)
