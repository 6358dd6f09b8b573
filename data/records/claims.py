"""Reads which part of a cloth a name is for: `2 Bunga Tanjung`, or `kaki: Pucuk Rebung`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from core.engines.interface import Kind
from core.parts.outline import Place
from data.catalogue.lookup import misspelt, named
from data.catalogue.snapshot import Catalogue

# What a part must be, or where on the photo it must lie, for these words to mean it. A photo does
# not show which end of a cloth is its foot, so a foot or an edge can be any strip.
_MEANINGS: dict[str, set[Kind | Place]] = {
    "badan isi body": {"field", "scattered"},
    "kepala kapalo tumpal head": {"triangles"},
    "kaki tepi tepian pinggir pinggiran punca ujung hujung foot border edge": {"band", "triangles"},
    "apit pengapit": {"band"},
    "atas top upper": {"top", "ends"},
    "bawah bottom lower": {"bottom", "ends"},
    "kiri left": {"left", "sides"},
    "kanan right": {"right", "sides"},
    "samping sisi side": {"left", "right", "sides"},
    "tengah middle centre center": {"middle", "most"},
}
_PLACES = {word: meaning for words, meaning in _MEANINGS.items() for word in words.split()}

_PART = r"(?:bagian|bahagian|part)"
_WORD = rf"(?:{'|'.join(_PLACES)})(?: ?nya|s)?\b"
# As in "yang di tepi bawah kain".
PLACE = (
    rf"(?:(?:{_PART}|motif|corak|kembang|di|pada|kat|sebelah|yang|yg|the|on|in|at) ?)*{_WORD}"
    rf"(?: (?:{_WORD}|kain(?:nya)?\b|panel\b))*"
)
_NUMBER = rf"(?:yang |yg )?(?:(?:{_PART}|no\.?|nomor|nomer|nombor|#) ?)?\(?[1-9](?!\d)"
_AND = r" ?[,&/+] ?| dan | and "
_WHERE = rf"(?:{_NUMBER}|{PLACE})(?:(?:{_AND})(?:{_NUMBER}|{PLACE}))*"
# A bullet, "Motif:", or the number in "Kain 1 badan: Pulir", which is no part's.
_LEAD = rf"[-•* ]*(?:dan |and |motif ?: ?|(?:kain )?\d+[.):]? (?={PLACE} ?[:=]))?"
_BEFORE = re.compile(
    rf"{_LEAD}(?P<where>{_WHERE})[*_]* ?(?P<sign>[-–—:=.)>]*) ?(?:itu |adalah |ialah |is )?"
    r"(?P<name>[^\W\d].*)",
    re.I,
)
_AFTER = re.compile(
    rf"(?:dan |and )?(?P<name>.+?) ?(?:(?P<sign>[(=:])| (?=di|pada|kat |on |in |at ))"
    rf" ?(?P<where>{_WHERE})\)?\.?",
    re.I,
)
_NEXT = re.compile(rf"\.? (?:dan |and |(?={_WHERE} ?([-–—:=.)]?) ?[^\W\d]))", re.I)
# A comma or a full stop ends a claim, but not one after a part's number.
_APART = re.compile(r"( *(?:[\n;|]|(?<!\b\d)(?:,|(?<!\bno)\. )) *)", re.I)
# "badan; Pulir", or "Badan:" with the name on the next line.
_HEADING = re.compile(rf"((?:^|, ){PLACE}) ?(?:;|: *\n(?!.*:))", re.I | re.M)
_RINGED = re.compile("[①-⑨]")
_KEYCAP = re.compile("\ufe0f?\u20e3")  # what makes an emoji of a digit
# What people say of a part besides its motif: a doubt, damage, a colour, or a count of garments.
_REMARK = re.compile(
    r"(bukan|mungkin|kayaknya|not|maybe|polos|kosong|plain|rusak|rosak|sobek|robek|koyak|torn|warna"
    r"|helai|lembar|meter|sarung|selendang)\b.*|(merah|hijau|biru|kuning|hitam|putih|emas|perak)\W*"
    r"|.*\?",
    re.I,
)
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


def read_claims(catalogue: Catalogue, text: str, *, seen: bool) -> tuple[list[Claim], str]:
    """The claims, and the rest of the text.

    Unless she has `seen` the parts' numbers, `1. Pulir` begins a list, and a lone `3 Pulir` is the
    third cloth of a visit.
    """
    pieces = _APART.split(_HEADING.sub(r"\1: ", text))  # Every second one is a separator.
    found = [_in_piece(catalogue, piece) for piece in pieces[::2]]
    bare = [match for matches in found for match in matches if _is_bare(match)]
    listed = len(bare) < 2 or any(match["sign"] in (".", ")", ".)") for match in bare)
    leads = bare and (bare[0] in found[0] or any(named(catalogue, m["name"]) for m in bare))
    claims: list[Claim] = []
    for place, matches in enumerate(found):
        names = [match for match in matches if not _is_remark(catalogue, match["name"])]
        if names and (seen or (leads and not listed) or not any(map(_is_bare, matches))):
            remarks = "".join(f"{match[0]}\n" for match in matches if match not in names)
            pieces[2 * place : 2 * place + 2] = [remarks, ""]
            claims += [
                Claim(where, match["name"].rstrip(" ./-–—"))
                for match in names
                for where in re.split(_AND, match["where"].lower())
            ]
        elif len(names) == len(matches) > 1:  # A list on one line.
            pieces[2 * place] = ", ".join(match["name"] for match in names)
    return claims, "".join(pieces).strip(" ,;\n") if claims else "".join(pieces)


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


def _in_piece(catalogue: Catalogue, piece: str) -> list[re.Match[str]]:
    """All of it as claims, or none. Some people type several with nothing between them."""
    piece = _RINGED.sub(lambda ring: f"part {unicodedata.digit(ring[0])} ", piece)
    piece = " ".join(_KEYCAP.sub(" ", piece).replace("：", ":").split())
    if len(piece) > LONGEST or not (match := _claim(piece)):
        return []
    name, numbered = match["name"], re.search(r"\d", match["where"])
    for cut in () if named(catalogue, name) else _NEXT.finditer(piece, match.start("name")):
        first, rest = _claim(piece[: cut.start()]), piece[cut.end() :]
        if first and (cut[1] or _is_known(catalogue, first) or re.match(_NUMBER, rest, re.I)):
            if more := _in_piece(catalogue, rest):
                return [first, *more]
            break
    # "Kaki Lipan" is a motif's own name, and "kaki basah" a remark.
    titled = name.istitle() and " " in name
    sure = match["sign"] or numbered or titled
    if match.re is _AFTER and match["sign"] in (":", "="):  # "Rak: 3" is a field.
        sure = False
    sure = sure or _is_known(catalogue, match)
    return [match] if sure and (numbered or not named(catalogue, piece)) else []


def _is_known(catalogue: Catalogue, claim: re.Match[str]) -> bool:
    """Whether it says a motif's name, even misspelt, or a usual remark."""
    name = claim["name"]
    return bool(named(catalogue, name) or _REMARK.fullmatch(name) or misspelt(catalogue, name))


def _is_remark(catalogue: Catalogue, words: str) -> bool:
    return bool(_REMARK.fullmatch(words)) and ("?" in words or not named(catalogue, words))


def _claim(words: str) -> re.Match[str] | None:
    return _BEFORE.fullmatch(words) or _AFTER.fullmatch(words)


def _is_bare(match: re.Match[str]) -> bool:
    """A number that is not said to be a part's."""
    return bool(re.search(r"\d", match["where"])) and not re.search(_PART, match["where"], re.I)
