"""Coordinates and dates as people type them and as spreadsheets save them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from core.errors import TransferError
from data.transfer.phrases import Phrase

_HEMISPHERES = {  # Lintang Utara, Lintang Selatan, Bujur Timur, Bujur Barat
    "latitude": {"": 1, "n": 1, "u": 1, "lu": 1, "s": -1, "ls": -1},
    "longitude": {"": 1, "e": 1, "t": 1, "bt": 1, "w": -1, "b": -1, "bb": -1},
}
_AXES = {"latitude": Phrase("latitude"), "longitude": Phrase("longitude")}
_NUMBER = r"\d+(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"(?P<before>[a-z]{{0,2}}) ?(?P<sign>[-+]?) ?(?P<degrees>{_NUMBER}(?:e[-+]\d+)?)"
    rf"(?: (?P<minutes>{_NUMBER})(?: (?P<seconds>{_NUMBER}))?)? ?(?P<after>[a-z]{{0,2}})"
)
_MONTHS = "jan feb|peb mar|mac apr mei|may jun jul ag|aug|ogo sep okt|oct no des|dec|dis"
_EXCEL_EPOCH = date(1899, 12, 30)
_NUMERIC_DATE = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})\b")


def degrees(cell: str, axis: str) -> float:
    """`1,4021`, `-0.5`, `1°24'07"LU` or `S 0°30.5'`."""
    text = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", re.sub("[−–]", "-", cell))).casefold()
    found = _ANGLE.fullmatch(" ".join(re.sub(r"""[°'"′″’”‘“:]|(?<=\d)o""", " ", text).split()))
    sign = found and _HEMISPHERES[axis].get(found["before"] + found["after"])
    if (
        not found
        or not sign
        or (found["sign"] == "-" and found["before"] + found["after"] and sign > 0)
    ):
        raise TransferError(
            Phrase('"{}" is no {}; write it as 1.4021 or 1°24\'07"', cell[:40], _AXES[axis])
        )
    whole, minutes, seconds = (
        float((found[part] or "0").replace(",", ".")) for part in ("degrees", "minutes", "seconds")
    )
    value = whole + minutes / 60 + seconds / 3600
    limit = 90 if axis == "latitude" else 180
    if value > limit or minutes >= 60 or seconds >= 60 or (minutes and whole % 1):
        raise TransferError(
            Phrase(
                '"{}" is no {}, which is at most {}°; has it lost its decimal point, or changed '
                "places with the other coordinate?",
                cell[:40],
                _AXES[axis],
                limit,
            )
        )
    return round(-value if found["sign"] == "-" else sign * value, 7)


def coordinates(latitude: str, longitude: str) -> tuple[float, float] | None:
    if bool(latitude) != bool(longitude):
        raise TransferError(Phrase("it has only one of latitude and longitude"))
    return (degrees(latitude, "latitude"), degrees(longitude, "longitude")) if latitude else None


def point(cell: str) -> tuple[float, float] | None:
    """Both coordinates in one cell. Kobo adds the altitude and the accuracy."""
    halves = [
        re.split(r"\s*[;/]\s*|,\s+", cell),
        cell.split(",") if "." in cell else [],
        cell.split()[:2]
        if re.fullmatch(r"(-?\d+[.,]\d+\s+-?\d+[.,]\d+)( [-\d.,]+){0,2}", cell)
        else [],
        re.split(r"(?i)(?<=[nsu])[\s,]+(?=\d)|\s+(?=[ew] ?\d)", cell),
    ]
    for latitude, longitude in (pair for pair in halves if len(pair) == 2):
        try:
            return degrees(latitude, "latitude"), degrees(longitude, "longitude")
        except TransferError:
            continue
    return None


def day_first(cells: Iterable[str]) -> bool | None:
    """Whether a column's 01/02/2024 is in February. None if it holds one and does not tell."""
    pairs = [(int(m[1]), int(m[2])) for m in map(_NUMERIC_DATE.match, cells) if m]
    days, months = (any(pair[n] > 12 for pair in pairs) for n in (0, 1))
    if days != months:
        return days
    return None if any(first != second for first, second in pairs) else True


def dated(cell: str, day_first: bool | None) -> str:
    """In ISO form if it is a date, with the time if Excel gave one. Anything else as it is."""
    if re.fullmatch(r"[1-6]\d{4}[.,]\d*[1-9]\d*", cell):
        seconds = round(float(cell.replace(",", ".")) * 24 * 3600)
        return (datetime(1899, 12, 30) + timedelta(seconds=seconds)).isoformat()
    found = ":" not in cell and day(cell, day_first)
    return found.isoformat() if found else cell


def day(cell: str, day_first: bool | None) -> date | None:
    """None for what is no whole date, such as `1985` or `awal 1990`."""
    text = cell.casefold()
    try:
        if found := re.match(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)", text):
            return date(*map(int, found.groups()))
        if (found := _NUMERIC_DATE.match(text)) and day_first is not None:
            first, second, year = map(int, found.groups())
            return date(year, second, first) if day_first else date(year, first, second)
        if found := re.fullmatch(r"([1-6]\d{4})([.,]\d+)?", text):  # Excel's count of days
            return _EXCEL_EPOCH + timedelta(int(found[1]))
        text = re.sub(r"^([a-z]+)\.? (\d{1,2}),? ", r"\2 \1 ", text)
        if found := re.search(r"\b(\d{1,2})[ -]([a-z]{3,})\.?[ -](\d{4})$", text):
            months = (n for n, name in enumerate(_MONTHS.split(), 1) if re.match(name, found[2]))
            return date(int(found[3]), next(months, 0), int(found[1]))
    except ValueError:
        return None
    return None
