"""Coordinates, points on a photo, and dates as people type them and as spreadsheets save them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from core.errors import TransferError
from data.transfer.phrases import Phrase, fault

_HEMISPHERES = {  # Lintang Utara, Lintang Selatan, Bujur Timur, Bujur Barat
    "latitude": {"": 1, "n": 1, "u": 1, "lu": 1, "s": -1, "ls": -1},
    "longitude": {"": 1, "e": 1, "t": 1, "bt": 1, "w": -1, "b": -1, "bb": -1},
}
_LIMITS = {"latitude": 90, "longitude": 180}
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
    side = found["before"] + found["after"] if found else ""
    if found and (sign := _HEMISPHERES[axis].get(side)):
        parts = (found[part] or "0" for part in ("degrees", "minutes", "seconds"))
        whole, minutes, seconds = (float(part.replace(",", ".")) for part in parts)
        value, minus = whole + minutes / 60 + seconds / 3600, found["sign"] == "-"
        sound = minutes < 60 and seconds < 60 and not (minutes and whole % 1)
        if sound and value <= _LIMITS[axis] and not (minus and side and sign > 0):
            return round(-value if minus else sign * value, 7)
    raise fault(
        '"{}" is no {}. Write it as 1.4021 or 1°24\'07", with its decimal point, in its own column',
        cell[:40],
        Phrase("latitude") if axis == "latitude" else Phrase("longitude"),
    )


def coordinates(latitude: str, longitude: str) -> tuple[float, float] | None:
    if bool(latitude) != bool(longitude):
        raise fault("it has only one of latitude and longitude")
    return (degrees(latitude, "latitude"), degrees(longitude, "longitude")) if latitude else None


def point(cell: str) -> tuple[float, float] | None:
    """Both coordinates in one cell. Kobo adds the altitude and the accuracy."""
    spaced = re.fullmatch(r"(-?\d+[.,]\d+)\s+(-?\d+[.,]\d+)(?: [-\d.,]+){0,2}", cell)
    for halves in (
        re.split(r"\s*[;/]\s*|,\s+", cell),
        cell.split(",") if "." in cell else (),
        spaced.groups() if spaced else (),
        re.split(r"(?i)(?<=[nsu])[\s,]+(?=\d)|\s+(?=[ew] ?\d)", cell),
    ):
        with suppress(TransferError):
            if len(halves) == 2:
                return coordinates(*halves)
    return None


def on_photo(cell: str) -> tuple[float, float]:
    """`40 80`, in percent from the left and from the top, as fractions."""
    text = re.sub(r"(?i)[()\[\]%]|\b[xy] ?[=:]", " ", unicodedata.normalize("NFKC", cell)).strip()
    # A comma alone separates, since one number is no point. Beside another separator it is decimal.
    pair = re.fullmatch(rf"({_NUMBER})(?:\s*[,;/xX×]\s*|\s+)({_NUMBER})", text)
    if pair and not re.fullmatch(r"\d+,\d+,\d+", text):
        x, y = (float(number.replace(",", ".")) / 100 for number in pair.groups())
        if 0.01 < max(x, y) <= 1:  # `0.4 0.8` is meant as fractions, and not as the very corner.
            return x, y
    raise fault(
        '"{}" is no point. Write it as 40 80: percent from the left, and from the top', cell[:40]
    )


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
    with suppress(ValueError):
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
    return None
