"""A cloth's size and its warp, read from a weaver's own words in Indonesian, Malay or English.

Each word gets a letter for its kind, so "lebar 90 cm" is `Wnu`, and a measure is a pattern of
those letters. A number is taken if its words leave it one reading within the limits. Otherwise
it is kept as a question.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from data import starter

Quantity: TypeAlias = Literal["length", "width", "density", "ends", "cell", "rows"]
"""Two in cm; warp threads per cm, in all, and to a chart's cell; and pattern rows per cm."""

LIMITS: dict[str, tuple[int, int]] = {
    "length": (30, 400),
    "width": (10, 150),
    "density": (8, 80),
    "ends": (200, 9000),
    "cell": (1, 8),
    "rows": (2, 60),
    "cells": (1, 30_000_000),  # of the whole cloth, whose picture takes 4 bytes for each
    "numbers": (0, 12),  # in one message
}
THREADS_A_DENT = 2  # Malaysian and Minangkabau reeds are both threaded so.

_CM = {"mm": 0.1, "cm": 1, "m": 100, "inch": 2.54, "foot": 30.48, "yard": 91.44}
_FEW = 10  # A side of less than this is in metres, and a longer one is not.
_WORDS = {
    word: row["means"]
    for row in starter.table("lore/measures")
    for word in starter.listed(row["words"])
}
_KINDS = {
    **dict.fromkeys(_CM, "u"),
    "length": "L",
    "width": "W",
    "times": "x",
    "per": "p",
    "cell": "c",
    "tuhuak": "k",
    "threads": "t",
    "dents": "d",
    "rows": "r",
    "vague size": "v",
    "vague count": "w",
    "point": ",",
    "break": ".",
}
_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\b([a-z]{3,})2(nya)?\b", r"\1"),  # "anak2" is a plural
    (r"(?<=[mi])x(?= ?\d)", " x "),
    (r"(?:\b(\d) )?\b([13])[/⁄]([24])\b", lambda m: str(int(m[1] or 0) + int(m[2]) / int(m[3]))),
    (r"\b(\d) ?(?:['’]|ft|feet) ?(\d\d?)\b", lambda m: str(12 * int(m[1]) + int(m[2]))),
    (r"\bse-?(meter|inci|senti|kotak|hasta|depa|jengkal)\b", r"1 \1"),
    (r"\bse(puluh|belas|ratus|ribu)\b", r"satu \1"),
    (r"\b(and )?a half\b|\bhalf an?\b", "half"),
    (r"\b(a|an|to the) (?=cm|centim|inch|cell|square)", "per "),
    (r"\ban? (?=met|yard|hundred|thousand)", "one "),
    (r"\b(hundred|thousand) and\b", r"\1"),
    (r"(?<![a-z])epi\b", " ends per inch"),
    (r"(?<![a-z])epc\b", " ends per cm"),
    (r"(?<![\d.,])(1|satu|one) ?(?=cm|senti|centi|inc|kotak|petak|cell|square)", "per "),
    (r"(?:(?<=[\d/])|(?<=per)) ?([\"”]|''|′′|in\b(?! all))", " inch "),
    (r"\b(meter|metres?|meters|m) (setengah|half)\b(?! ?(m\b|met))", r"\2 \1"),
)
_TOKEN = re.compile(r"(?<![\w.,])[.,]\d+|\d+(?:[.,]\d+)*|[^\W\d]+|[×*/,;.\n]")
_SPELT = re.compile(r"(?<=[LWktwxp,n])s+|s+(?=[utdrvwxkp,])")
_MEASURE = (
    r"(?P<pair>[LWx]*n[uv]?xn[uv]?)"
    r"|(?P<rate>[tdrw]*(?:n[tdrw]*p+n?[uc]|p+[uc]n[tdrw]*))"
    r"|(?P<cell>kt*n|nk)"
    r"|(?P<count>[tdrw]+n(?!u)|n[tdrw]+|Wn[tdrw]+(?![ntdrw]))"
    r"|(?P<size>%s)"
)


class Reading(NamedTuple):
    quantity: Quantity
    number: float
    unit: str = ""

    @property
    def value(self) -> float:
        cm = _CM.get(self.unit, 1)
        return self.number * cm if self.quantity in ("length", "width") else self.number / cm

    @property
    def possible(self) -> bool:
        least, most = LIMITS[self.quantity]
        return least <= self.value <= most and (bool(self.unit) or self.number % 1 == 0)


class Number(NamedTuple):
    words: str
    readings: tuple[Reading, ...]  # what it might mean
    sure: bool = False  # Its words say that it is one of them.


class PastLimit(Exception):
    def __init__(self, what: str, words: str = "") -> None:
        self.what, self.words = what, words  # one of LIMITS, and what she said


@dataclass(frozen=True)
class Measures:
    given: dict[Quantity, float] = field(default_factory=dict)
    unclear: tuple[Number, ...] = ()  # still to ask about

    def told(self, text: str) -> "Measures":
        """With every number of a message. Raises PastLimit."""
        numbers = [*_numbers(text)]
        if len(numbers) > LIMITS["numbers"][1]:
            raise PastLimit("numbers")
        new: dict[Quantity, float] = {}
        unclear = []
        for words, readings, sure in numbers:
            possible = tuple(each for each in readings if each.possible)
            if sure and not possible:
                raise PastLimit(readings[0].quantity, words)
            if sure and len(possible) == 1 and possible[0].quantity not in new:
                new[possible[0].quantity] = possible[0].value
            else:
                unclear.append(Number(words, possible))
        return Measures(self._with(new), (*unclear, *self.unclear))

    def answered(self, reading: Reading | None) -> "Measures":
        """The first unclear number means this, or with None it is no measure."""
        new = {reading.quantity: reading.value} if reading else {}
        return Measures(self.given | new, self.unclear[1:])

    def _with(self, new: dict[Quantity, float]) -> dict[Quantity, float]:
        """Any two of the warp's three figures give the third, so an old one may have to go."""
        given, warp = self.given | new, ("ends", "density", "width")
        old = [each for each in warp if each not in new]
        if given.keys() >= set(warp) and 0 < len(old) < len(warp):
            return {quantity: value for quantity, value in given.items() if quantity != old[0]}
        return given


def has_number(text: str) -> bool:
    return "n" in _tokens(text)[1]


def spoken(text: str) -> bool:
    """Whether a message has a number with a unit or a weaver's word, and not only a bare one."""
    return bool(re.search(r"n(xn|[uvtdrk]|p[uc])|[LWktw]n|p[uc]n", _tokens(text)[1]))


def _tokens(text: str) -> tuple[list[str], str]:
    """The words, with spelt numbers as figures, and a letter for each."""
    text = unicodedata.normalize("NFKC", re.sub(" ?([¼½¾])", r" \1", text)).lower()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    words = [word for word in _TOKEN.findall(text) if _WORDS.get(word) != "filler"]
    kinds = "".join(map(_kind, words))
    for run in reversed([*_SPELT.finditer(kinds)]):
        # A figure before it is part of it: "2 setengah", "2 ribu".
        start = run.start() - kinds[: run.start()].endswith("n")
        words[start : run.end()] = [f"{_spelt(words[start : run.end()]):g}"]
    for point in reversed([*re.finditer("n,n", "".join(map(_kind, words)))]):
        words[point.start() : point.end()] = [",".join(words[point.start() : point.end() : 2])]
    return words, "".join(map(_kind, words))


def _kind(word: str) -> str:
    if word[-1].isdecimal():
        return "n"
    means = _WORDS.get(word, "break" if word.isspace() else "?")
    return "s" if means[-1].isdigit() else _KINDS.get(means, "?")


def _spelt(words: Sequence[str]) -> float:
    """A word such as "puluh" multiplies the smaller numbers before it, and the rest add up."""
    numbers: list[float] = []
    for word in words:
        means = _WORDS.get(word) or str(_values(word)[0])
        number, times = float(means.lstrip("×")), 0.0
        while means.startswith("×") and numbers and numbers[-1] < number:
            times += numbers.pop()
        numbers.append(number * (times or 1))
    return sum(numbers)


def _values(figure: str) -> list[float]:
    """A comma or a point may be decimal. Before exactly three digits it may mark thousands."""
    figure = figure.replace(",", ".")
    decimal = [float(figure)] if figure.count(".") < 2 else []
    thousands = re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figure) or not decimal
    return [float(figure.replace(".", "")), *decimal] if thousands else decimal


def _numbers(text: str) -> Iterator[Number]:
    words, kinds = _tokens(text)
    # "2 m long, 1 m wide" names each side after its number, and "panjang 2 m" before it.
    named_after = re.search(r"n[uv]?[LW](?!n)", kinds) and not re.match(r"[^n]*[LW]n", kinds)
    size = "n[uv]?[LW]?" if named_after else "[LW]?n[uv]?"
    for found in re.finditer(_MEASURE % size, kinds):
        said, letters = words[found.start() : found.end()], found[0]
        if found.lastgroup == "pair":
            yield from _pair(said[letters.index("n") :], letters[letters.index("n") :])
        elif found.lastgroup == "size":
            # An unknown word after the number may be a unit.
            strange = letters.endswith("n") and kinds[found.end() :].startswith("?")
            yield _size(words[found.start() : found.end() + strange], letters + "?" * strange)
        else:
            yield _count(said, letters)


def _pair(words: list[str], kinds: str) -> Iterator[Number]:
    """In "200 x 90 cm" the sides share a unit if they can, and the longer is the length."""
    sides = [words[: kinds.index("x")], words[kinds.index("x") + 1 :]]
    for side, other in (sides, sides[::-1]):
        in_metres = _WORDS.get(other[-1]) in ("m", "yard", "foot")
        if len(side) < len(other) and (_values(side[0])[-1] < _FEW) == in_metres:
            side.append(other[-1])

    def cm(side: list[str]) -> float:
        number = _values(side[0])[-1]
        return number * _CM.get(_WORDS.get(side[-1], ""), _CM["m" if number < _FEW else "cm"])

    for side, letter in zip(sorted(sides, key=cm, reverse=True), "LW", strict=True):
        yield _size(side, "".join(map(_kind, side)) + letter)


def _size(words: list[str], kinds: str) -> Number:
    sides: list[Quantity] = ["length"] if "L" in kinds else ["width"] if "W" in kinds else []
    units = [_WORDS[words[kinds.index("u")]]] if "u" in kinds else ["cm", "m", "inch"]
    readings = [
        Reading(side, number, unit)
        for side in sides or ["length", "width"]
        for unit in (units if "v" not in kinds else [])
        for number in _values(words[kinds.index("n")])
    ]
    if not (sides or set("uv") & set(kinds)):
        return Number(" ".join(words), (*readings, *_count(words, kinds).readings))
    # Unless it is named, a side is surely the length only if no cloth is so wide.
    named = bool(sides) or all(each.value > LIMITS["width"][1] for each in readings)
    return Number(" ".join(words), tuple(readings), named and not set("v?") & set(kinds))


def _count(words: list[str], kinds: str) -> Number:
    """Of threads, dents or rows: in all, in a cell, or in some length."""
    numbers, said = _values(words[kinds.index("n")]), " ".join(words)
    if "d" in kinds:
        numbers = [THREADS_A_DENT * number for number in numbers]
    if kinds.count("n") > 1:  # "170 per 10 cm"
        numbers = [number / (_values(words[-2])[-1] or 1e-9) for number in numbers]
    units = [_WORDS[words[kinds.index("u")]]] if "u" in kinds else ["cm", "inch"]
    ways: dict[str, list[tuple[Quantity, str]]] = {
        "warp": [("density", unit) for unit in units],
        "rows": [("rows", unit) for unit in units],
    }
    sure = "w" not in kinds or "d" in kinds
    if set("kc") & set(kinds):
        meant: list[tuple[Quantity, str]] = [("cell", "")]
        sure = sure and "r" not in kinds
    elif "u" in kinds:
        meant = ways["rows" if "r" in kinds else "warp"] + ([] if sure else ways["rows"])
    else:
        meant = [("ends", ""), *ways["warp"], ("cell", ""), *ways["rows"][: "t" not in kinds]]
        sure = sure and "t" in kinds and numbers[0] >= LIMITS["ends"][0]
        meant = meant[:1] if sure else meant
    return Number(said, tuple(Reading(q, n, unit) for q, unit in meant for n in numbers), sure)
