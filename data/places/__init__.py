"""Which places may be published: a regency, a district, or anything wider.

A village can lead to a weaver's door, and no list of words tells a village from a regency.
So a place is public only if `places.toml` lists it, or the operator has confirmed it.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from data.catalogue.lookup import rewritten, spelling, written

CONFIRMED = "public-places.txt"  # in the home, one a line
MAX_WORDS = 16  # The longest regency takes fewer, with its province, its country and their titles.

_TITLE = re.compile(
    r"(kabupaten|kab|kota|kotamadya|kodya|adm|administrasi|provinsi|propinsi|prov|prop|dki|d ?i"
    r"|daerah( istimewa| khusus( ibukota)?)?|negeri|jajahan|bahagian|wilayah persekutuan|w ?p"
    r"|(regency|city|province|state|district)( of)?)"
)
_COMPASS = {"north": "utara", "south": "selatan", "east": "timur", "west": "barat"}
_COMPASS |= {"central": "tengah", "southeast": "tenggara"}
_WORDS = (
    *((rf"^{english} (.+)", rf"\1 {ours}") for english, ours in _COMPASS.items()),
    *((r"\bsumatra", "sumatera"), (r"\bjava\b", "jawa"), (r"\bkep\b", "kepulauan")),
)
# Without an oe beside it, Pajakumbuh is not known to be old spelling. Makasar is Makassar.
_LETTERS = (("y", "j"), ("hulu", "ulu"), (r"(.)(?=\1)", ""))


def listed(text: str) -> bool:
    """Whether it names one listed place and no more: "Kab. SIAK", "Siak, Riau" or "Sumbar".

    "Banjar, Bali" does not. The regency of that name is elsewhere, so this is a smaller place.
    """
    words = written(text).split()
    return len(words) <= MAX_WORDS and any(
        names <= within
        for names in _readings(tuple(words))
        for name in names
        for within in _gazetteer()[name]
    )


def confirmed(home: Path, more: Iterable[str]) -> list[str]:
    """Those that the operator has allowed besides, now or before."""
    path = home / CONFIRMED
    before = path.read_text("utf-8-sig", errors="replace").splitlines() if path.exists() else []
    now = list(dict.fromkeys([*before, *(" ".join(place.split()) for place in more)]))
    if now != before:
        path.write_text("".join(f"{place}\n" for place in now), "utf-8", errors="replace")
    return now


@lru_cache(maxsize=2**12)
def _readings(words: tuple[str, ...]) -> set[frozenset[str]]:
    """Each way to read the words as titles and names. Kota is a title, but not in Kota Bharu."""
    found: set[frozenset[str]] = set() if words else {frozenset()}
    for end in range(1, len(words) + 1):
        first = " ".join(words[:end])
        if _TITLE.fullmatch(first.replace("oe", "u").replace("dj", "j")):
            found |= _readings(words[end:])
        if (name := _key(first)) in _gazetteer():
            found |= {rest | {name} for rest in _readings(words[end:])}
    return found


@cache
def _gazetteer() -> dict[str, list[set[str]]]:
    """For each name, the places that bear it: each as its names, and those of all it lies in."""
    file = tomllib.loads(Path(__file__).with_name("places.toml").read_text(encoding="utf-8"))

    def walk(places: Any, wider: set[str]) -> Iterator[tuple[str, set[str]]]:
        for place in places:
            names = {_key(name) for name in (place, *file["also"].get(place, ()))}
            yield from ((name, names | wider) for name in names)
            if isinstance(places, dict):
                yield from walk(places[place], names | wider)

    found: dict[str, list[set[str]]] = {}
    for name, within in walk(file["places"], set()):
        found.setdefault(name, []).append(within)
    return found


def _key(name: str) -> str:
    return rewritten(spelling(rewritten(written(name), _WORDS)), _LETTERS)
