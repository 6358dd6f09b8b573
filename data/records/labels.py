"""Reads what a contributor wrote about a cloth: a caption, or a typed motif name."""

import re
from dataclasses import dataclass

from data.catalogue.motif import slug
from data.catalogue.snapshot import Catalogue

MAX_NAME = 60  # Anything longer is a story about the cloth, and becomes its note.

_KEYS = {
    "motif": "motif",
    "penenun": "weaver",
    "weaver": "weaver",
    "tempat": "place_name",
    "place": "place_name",
    "catatan": "note",
    "note": "note",
}
_UNKNOWN = {"tidak-tahu", "tidak-tau", "gak-tau", "belum-tahu", "unknown", "i-don-t-know"}
_AFTER_NAME = re.compile(r"\s*(?:[\n,;:]|\.\s|\s[-–—]\s)\s*")


@dataclass(frozen=True)
class Label:
    motif: str | None = None
    motif_name: str = ""
    weaver: str = ""
    place_name: str = ""
    note: str = ""


def read_label(catalogue: Catalogue, text: str, *, named: bool = False) -> Label:
    """The motif comes first, unless the cloth is `named` already, and the rest is the note.

    A line such as `Penenun: Bu Siti` goes where it says.
    """
    keyed: dict[str, list[str]] = {field: [] for field in _KEYS.values()}
    free = []
    for line in text.splitlines():
        key, colon, value = line.partition(":")
        if colon and slug(key) in _KEYS:
            keyed[_KEYS[slug(key)]].append(value.strip())
        else:
            free.append(line)
    body = "\n".join([*keyed["motif"], *free]).strip()
    name, *rest = [body] if catalogue.motifs_named(body) else _AFTER_NAME.split(body, maxsplit=1)
    if not usable_name(name) or (named and not keyed["motif"]):
        name, rest = "", [body]
    elif slug(name) in _UNKNOWN:
        name = ""
    # Where regions share a name, a person chooses among them.
    known = catalogue.motifs_named(name) or catalogue.motifs_named(
        slug(name).removeprefix("motif-")
    )
    return Label(
        motif=known[0].id if len(known) == 1 else None,
        motif_name="" if len(known) == 1 else name,
        weaver=", ".join(keyed["weaver"]),
        place_name=", ".join(keyed["place_name"]),
        note="\n".join([*rest, *keyed["note"]]).strip(),
    )


def usable_name(name: str) -> bool:
    return len(name) <= MAX_NAME and bool(slug(name))
