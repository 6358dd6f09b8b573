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
_FEW = 10  # With no unit, a side of less than this is in metres, and a longer one is not.
_SURELY_CM = range(100, 401)  # Nobody gives a side of so many inches.
_WORDS = {
    word: row["means"]
    for row in starter.table("lore/measures")
    for word in starter.listed(row["words"])
}
# Besides these, n is a figure, s a spelt number, and ? any other word.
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
    "change": "~",
    "point": ",",
    "break": ".",
}
_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\b([a-z]{3,})2(nya)?\b", r"\1"),  # "anak2" is a plural
    (r"(?<=\d)-?an\b|\b(kurang lebih|lebih kurang|more or less)\b", " "),  # "about"
    (r"(?<=[mi])x(?= ?\d)", " x "),  # "2mx90"
    (r"\b(tiga (perempat|suku)|three quarters)\b", "3/4"),
    (r"(?:\b(\d) )?\b([13])[/⁄]([24])\b", lambda m: str(int(m[1] or 0) + int(m[2]) / int(m[3]))),
    (r"\b(\d) ?(?:['’]|ft|feet) ?(\d\d?)\b", lambda m: str(12 * int(m[1]) + int(m[2]))),  # 6'6"
    (r"\bse-?(meter|inci|senti|kotak|hasta|depa|jengkal)\b", r"1 \1"),
    (r"\bse(puluh|belas|ratus|ribu)\b", r"satu \1"),
    (r"\b(?:and )?a (half|quarter)\b|\b(half) an?\b", r"\1\2"),
    (r"\ban? (?=met|yard|hundred|thousand)", "one "),
    (r"\b(hundred|thousand) and\b", r"\1"),
    (r"(?<![a-z])epi\b", " ends per inch"),
    (r"(?<![a-z])epc\b", " ends per cm"),
    # "to the inch", "dalam 1 cm", "percm"
    (r"(?<![\w.,])(an? |to the |1|satu|one|per) ?(?=cm|[sc]enti|inc|kotak|petak|cell|sq)", "per "),
    (r"(?:(?<=[\d/])|(?<=per)) ?([\"”]|''|′′|in\b(?! all| per))", " inch "),
    (r"\b(met\w+|m) (setengah|half|seperempat|quarter)\b(?! ?(m\b|met))", r"\2 \1"),
)
_TOKEN = re.compile(r"(?<![\w.,])[.,]\d+|\d+(?:[.,]\d+)*|[^\W\d]+|[×*/,;.\n]")
# A spelt number counts only beside a measuring word, so the motif Bunga Tiga Dara has none.
_SPELT = r"ns+|(?<=[LWktwxp,])s+|s+(?=[utdrvwxkp,])"
_MEASURE = (
    r"(?P<pair>[LWx]*n[uv]?xn[uv]?)"  # 200 x 90 cm
    r"|(?P<rate>[tdrw]*(?:n[tdrw]*p+n?[uc]|p+[uc]n[tdrw]*))"  # 18 benang per cm
    r"|(?P<cell>kt*n|nk)"  # tuhuak 2
    r"|(?P<count>[tdrw]+n(?!u)|n[tdrw]+|Wn[tdrw]+(?![ntdrw]))"  # 1800 benang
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
    return "n" in _kinds(_words(text))


def spoken(text: str) -> bool:
    """Whether a message has a number with a unit or a weaver's word, and not only a bare one."""
    return bool(re.search(r"n(xn|[uvtdrk]|p[uc])|[LWktw]n|p[uc]n", _kinds(_words(text))))


def _words(text: str) -> list[str]:
    """Those that matter, with each number as one figure."""
    text = unicodedata.normalize("NFKC", re.sub(" ?([¼½¾])", r" \1", text)).lower()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    words = [word for word in _TOKEN.findall(text) if _WORDS.get(word) != "filler"]
    steps: tuple[tuple[str, Callable[[list[str]], list[str]]], ...] = (
        (r"(?<=[LW])\?{1,3}(?=[ns])", lambda _: []),  # "lebar kainnya mau 90 cm"
        (_SPELT, lambda run: [f"{_spelt(run):g}"]),
        (r"n,n", lambda run: [f"{run[0]},{run[2]}"]),  # "1 koma 8"
        (r"(?<=[LWx])nunu?(?![utdrwpkv?]|[LW](?!n))|nunu?(?=x)", _metres_and_cm),
    )
    for pattern, merge in steps:
        for run in reversed([*re.finditer(pattern, _kinds(words))]):
            words[slice(*run.span())] = merge(words[slice(*run.span())])
    return words


def _metres_and_cm(words: list[str]) -> list[str]:
    """One side, as "1 meter 80"."""
    metres, cm = (_values(word)[0] for word in words[::2])
    if [_WORDS[unit] for unit in words[1::2]] in (["m"], ["m", "cm"]) and cm < _CM["m"]:
        return [f"{metres * _CM['m'] + cm:g}", "cm"]
    return words


def _kinds(words: Sequence[str]) -> str:
    return "".join(map(_kind, words))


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
    words, a_dent = _words(text), float(THREADS_A_DENT)
    threaded = re.search("nt*pd", _kinds(words))  # "10 gigi per cm, 4 benang per gigi"
    if threaded and _kinds(words).count("d") > 1:
        a_dent = _values(words[threaded.start()])[0]
        del words[slice(*threaded.span())]
    kinds, units = _kinds(words), _likely_units(words)
    # "2 m long, 1 m wide" names each side after its number, and "panjang 2 m" before it.
    named_after = re.search(r"n[uv]?[LW](?!n)", kinds) and not re.match(r"[^n]*[LW]n", kinds)
    size = "n[uv]?[LW]?" if named_after else "[LW]?n[uv]?"
    for found in re.finditer(_MEASURE % size, kinds):
        said, letters = words[slice(*found.span())], found[0]
        if found.lastgroup == "pair":
            numbers = _pair(said[letters.index("n") :], units)
        elif found.lastgroup == "size":
            # An unknown word after the number may be a unit.
            strange = letters.endswith("n") and kinds[found.end() :].startswith("?")
            numbers = [_size(words[found.start() : found.end() + strange], units)]
        else:
            numbers = [_count(said, a_dent)]
        # "50 cm lebih panjang" is no length, so beside such a word each number is asked about.
        yield from (each._replace(sure=each.sure and "~" not in kinds) for each in numbers)


def _likely_units(words: list[str]) -> list[str]:
    """For a side that has none: those of the message's other sides, or else the usual ones."""
    kinds = _kinds(words)
    named = [_WORDS[words[unit.start()]] for unit in re.finditer("(?<=n)(?<!pn)u", kinds)]
    sides = (words[side.start()] for side in re.finditer("(?<=[LWx])n|n(?=[LWx])", kinds))
    if any(_values(side)[0] in _SURELY_CM for side in sides):
        named.append("cm")
    short = [unit for unit in named if _CM[unit] < _FEW] or ["cm", "inch"]
    return [*dict.fromkeys([*short, *named, "m"])]


def _pair(words: list[str], units: list[str]) -> list[Number]:
    """Of "90 x 200 cm", the longer side is the length."""

    def cm(side: list[str]) -> float:
        return min((each.value for each in _size(side, units, "length").readings), default=0)

    times = _kinds(words).index("x")
    length, width = sorted([words[:times], words[times + 1 :]], key=cm, reverse=True)
    return [_size(length, units, "length"), _size(width, units, "width")]


def _size(words: list[str], likely: list[str], side: Quantity | None = None) -> Number:
    kinds = _kinds(words)
    side = side or ("length" if "L" in kinds else "width" if "W" in kinds else None)
    sides: list[Quantity] = [side] if side else ["length", "width"]
    own = [_WORDS[word] for word in words if _kind(word) == "u"]
    readings = [
        Reading(quantity, number, unit)
        for quantity in (sides if "v" not in kinds else [])
        for number in _values(words[kinds.index("n")])
        for unit in own or [unit for unit in likely if (number < _FEW) == (_CM[unit] > _FEW)]
    ]
    if not (side or set("uv") & set(kinds)):
        return Number(" ".join(words), (*readings, *_count(words).readings))
    # Unless it is named, a side is surely the length only if no cloth is so wide.
    named = bool(side) or all(each.value > LIMITS["width"][1] for each in readings)
    return Number(" ".join(words), tuple(readings), named and not set("v?") & set(kinds))


def _count(words: list[str], a_dent: float = THREADS_A_DENT) -> Number:
    """Of threads, dents or rows: in all, in a cell, or in some length."""
    kinds, said = _kinds(words), " ".join(words)
    numbers = [each * (a_dent if "d" in kinds else 1) for each in _values(words[kinds.index("n")])]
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
