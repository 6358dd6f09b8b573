"""Reads which part of a cloth a name is for: `2 Bunga Tanjung`, or `kaki: Pucuk Rebung`."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.engines.interface import Kind
from core.parts.outline import Place

# What a part must be, or where on the photo it must lie, for these words to mean it. A photo does
# not show which end of a cloth is its foot, so a foot or an edge can be any strip.
_MEANINGS: dict[str, set[Kind | Place]] = {
    "badan body": {"field", "scattered"},
    "kepala tumpal head": {"triangles"},
    "kaki tepi tepian pinggir pinggiran punca ujung hujung foot border edge": {"band", "triangles"},
    "atas top upper": {"top", "ends"},
    "bawah bottom lower": {"bottom", "ends"},
    "kiri left": {"left", "sides"},
    "kanan right": {"right", "sides"},
    "tengah middle centre center": {"middle", "most"},
}
_PLACES = {word: meaning for words, meaning in _MEANINGS.items() for word in words.split()}

_PART = r"(?:bagian|bahagian|part)"
_WORD = rf"(?:{'|'.join(_PLACES)})(?:nya|s)?\b"
_PLACE = (
    rf"(?:(?:{_PART}|motif|corak|di|pada|sebelah|yang|the|on|in|at) ?)*{_WORD}"
    rf"(?: (?:{_WORD}|kain(?:nya)?\b|panel\b))*"
)
_NUMBER = rf"(?:(?:{_PART}|no\.?|nomor|nomer|nombor|#) ?)?[1-9](?!\d)"
_AND = r" ?[,&/+] ?| dan | and "
_WHERE = rf"(?:{_NUMBER}|{_PLACE})(?:(?:{_AND})(?:{_NUMBER}|{_PLACE}))*"
_BEFORE = re.compile(
    rf"[-•* ]*(?:dan |and )?(?P<where>{_WHERE}) ?(?P<sign>[-–—:=.)>]*) ?(?P<name>[^\W\d].*)", re.I
)
_AFTER = re.compile(
    rf"(?:dan |and )?(?P<name>.+?) ?(?:(?P<sign>[(=:])| (?=di|pada|on |in |at ))"
    rf" ?(?P<where>{_WHERE})\)?\.?",
    re.I,
)
_NEXT = re.compile(rf"\.? (?:dan |and |(?={_WHERE} ?([-–—:=.)]?) ?[^\W\d]))", re.I)
# A comma or a full stop ends a claim, but not one after a part's number.
_APART = re.compile(r"( *(?:[\n;]|(?<!\b\d)(?:,|(?<!\bno)\. )) *)", re.I)
_RINGED = re.compile("[①-⑨]")
LONGEST = 200  # Characters. A longer stretch with no comma is a story.


@dataclass(frozen=True)
class Claim:
    """A name for the part at one place, or with one number."""

    where: str
    name: str

    @property
    def number(self) -> int | None:
        return int(digit[0]) if (digit := re.search(r"\d", self.where)) else None

    def fits(self, number: int, kind: Kind | None, place: Place) -> bool:
        if self.number:
            return self.number == number
        words = re.findall(rf"({'|'.join(_PLACES)})(?:nya|s)?\b", self.where)
        return all({kind, place} & _PLACES[word] for word in words)


def read_claims(
    text: str, known: Callable[[str], object], *, seen: bool
) -> tuple[list[Claim], str]:
    """The claims, and the rest of the text. `known` says whether words are a motif's name.

    Unless she has `seen` the parts' numbers, `1. Pulir` begins a list, and a lone `3 Pulir` is the
    third cloth of a visit.
    """
    pieces = _APART.split(text)
    found = [_in_piece(piece, known) for piece in pieces[::2]]
    numbered = [match for matches in found for match in matches if _is_bare(match)]
    listed = len(numbered) < 2 or any(match["sign"] in (".", ")", ".)") for match in numbered)
    leads = numbered and (numbered[0] in found[0] or any(known(m["name"]) for m in numbered))
    claims: list[Claim] = []
    for place, matches in enumerate(found):
        if matches and (seen or (leads and not listed) or not any(map(_is_bare, matches))):
            pieces[2 * place : 2 * place + 2] = ["", ""]
            claims += [
                Claim(where, match["name"].rstrip(" ."))
                for match in matches
                for where in re.split(_AND, match["where"].lower())
            ]
    return claims, "".join(pieces).strip(" ,;\n") if claims else text


def singled_out(
    claims: Sequence[Claim], parts: Sequence[tuple[Kind | None, Place]]
) -> dict[int, str]:
    """Names by the parts' numbers. A claim that fits several parts, or none, names nothing."""
    fitting = [[n for n, part in enumerate(parts, 1) if claim.fits(n, *part)] for claim in claims]
    names: dict[int, set[str]] = {}
    for claim, numbers in zip(claims, fitting, strict=True):
        if claim.number and not numbers:
            return {}  # So her numbers are not those of these parts.
        if len(numbers) == 1:
            names.setdefault(numbers[0], set()).add(claim.name)
    merged = len(parts) == 1 and len({claim.name for claim in claims}) > 1
    return {n: given.pop() for n, given in names.items() if len(given) == 1 and not merged}


def _in_piece(piece: str, known: Callable[[str], object]) -> list[re.Match[str]]:
    """All of it as claims, or none. Some people type several with nothing between them."""
    piece = _RINGED.sub(lambda ring: f"part {unicodedata.digit(ring[0])} ", piece)
    piece = " ".join(piece.replace("：", ":").split())
    if len(piece) > LONGEST or not (match := _claim(piece)):
        return []
    for cut in () if known(match["name"]) else _NEXT.finditer(piece, match.start("name")):
        first, rest = _claim(piece[: cut.start()]), piece[cut.end() :]
        if first and (cut[1] or known(first["name"]) or re.match(_NUMBER, rest, re.I)):
            if more := _in_piece(rest, known):
                return [first, *more]
            break
    # "Kaki Lipan" is a motif's own name, and "kaki sobek" a remark.
    name, numbered = match["name"], re.search(r"\d", match["where"])
    sure = match["sign"] or numbered or known(name) or (name.istitle() and " " in name)
    return [match] if sure and (numbered or not known(piece)) else []


def _claim(words: str) -> re.Match[str] | None:
    return _BEFORE.fullmatch(words) or _AFTER.fullmatch(words)


def _is_bare(match: re.Match[str]) -> bool:
    """A number that is not said to be a part's."""
    return bool(re.search(r"\d", match["where"])) and not re.search(_PART, match["where"], re.I)
