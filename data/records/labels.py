"""Reads what a contributor wrote about a cloth: a caption, or a typed message."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from data.catalogue.lookup import named as motifs_named
from data.catalogue.lookup import one_named
from data.catalogue.motif import slug
from data.catalogue.snapshot import Catalogue
from data.database import mark
from data.records.claims import PLACE, Claim, read_claims

MAX_NAME = 60  # Anything longer is a story about the cloth, and becomes its note.
MAX_FIELD_NAME = 30
NAMES_APART = ", "  # in a record's `motif_name`

_KEYS = {
    key: part
    for part, keys in {
        "motif": "motif motifs nama-motif corak nama-corak",
        "weaver": "penenun nama-penenun pengrajin perajin sanggar weaver",
        "place_name": "tempat lokasi asal alamat daerah desa kampung kota place location village",
        "note": "catatan keterangan ket nota makna arti cerita note notes description meaning",
        # These are fields even at the start, where any other word before a colon is a motif.
        "field": "nama name tahun tanggal tarikh umur usia bahan benang ukuran saiz warna teknik"
        " jenis pemilik harga kondisi no no-inventaris nomor-inventaris inventaris no-inventori"
        " year date age material size colour color technique owner price condition"
        " inventory inventory-no inventory-number",
    }.items()
    for key in keys.split()
}
_UNKNOWN = re.compile(
    r"(tidak|tdk|tak|n?g+ak?|gk|ndak|kurang|belum)-?(tahu|tau|diketahui)|lupa|unknown|i-don-t-know"
)
# "1. ", "2) ", "Kain 3: ", "No. 4 - ", "#5 ", and "Kain 6" alone.
_NUMBERING = re.compile(
    r"^\s*(?:(?:(?:kain|foto|gambar|songket|motif|cloth|photo|no\.?|nomor)\s*(?:ke-?)?|#)\s*"
    r"(?:\d{1,3}|lain|pertama|kedua|ketiga|keempat|kelima)\b\s*[.):,–—-]?|\d{1,3}\s*(?:[.):–—-](?!\d)|$))\s*",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(r"(\s*(?:[\n,;:]|\.\s|\s[-–—]\s)\s*)")
_AND = re.compile(r"\s*[+&/]\s*|\s+(?:dan|and)\s+", re.IGNORECASE)
_FIELD = re.compile(r"([^\W\d][\w.'/-]*(?: [\w.'/-]+){0,2})(?<!\d) ?:(?!//)\s*(\S.*)")
_STORY = re.compile(  # Words that begin a remark, and no name.
    r"\b(dari|daripada|untuk|ini|itu|milik|punya|sudah|masih|yang|ada|mirip|di|kainnya|dipakai"
    r"|dibuat|ditenun|dibeli|warisan|ya|bukan|mungkin|from|for|this|it|made|worn|like|not|maybe) ",
    re.IGNORECASE,
)
_NO_NAME = re.compile(rf"[\W\d_]*({PLACE}\W*)?|.*\.(jpe?g|png|heic|webp)", re.IGNORECASE)
_REDACTED = re.compile(r"…[0-9a-f]{4}…")
_NEXT_KEY = re.compile(r"(?:[,;]|(?<!\d)\.) +(?=(\w+) ?:)")


@dataclass(frozen=True)
class Label:
    motif: str | None = None
    motif_name: str = ""  # every name as it was written, known to the catalogue or not
    weaver: str = ""
    place_name: str = ""
    note: str = ""
    other_motifs: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    explicit: bool = field(default=False, compare=False)  # The names came after "Motif:".
    claims: tuple[Claim, ...] = ()  # which of the names is for which part

    @property
    def motifs(self) -> tuple[str, ...]:
        return (self.motif, *self.other_motifs) if self.motif else ()

    @property
    def named(self) -> bool:
        return bool(self.motif or self.motif_name)

    @property
    def only_a_name(self) -> bool:
        """Whether it could hardly be anything else, even if the catalogue lacks it."""
        return not self.note and 0 < len(self.motif_name.split()) <= 4


def read_label(
    catalogue: Catalogue, text: str, *, named: bool = False, seen: bool = False
) -> Label:
    """Motifs come first, unless the cloth is `named` already, and the rest is the note.

    A line such as `Penenun: Bu Siti` or `Tahun: 1985` goes where it says. `seen` is as in
    `read_claims`.
    """
    pointed, text = read_claims(catalogue, text, seen=seen)
    claims, remarks = [], []
    for claim in pointed:
        found, remark = _leading_names(catalogue, claim.name)
        claims += [
            replace(claim, name=name) for name in found if not _UNKNOWN.fullmatch(slug(name))
        ]
        remarks += [f"{claim.where}: {claim.name}"] if remark else []
    details, given, free = _sort_lines(text, catalogue)
    names = [name for line in given for name in re.split(r"\s*[,;]\s*", line) if name]
    if names and all(map(usable_name, names)):
        names = [part for name in names for part in _listed(catalogue, name)]
        rest = "\n".join(free)
    elif named and not given:
        names, rest = [], "\n".join(free)
    else:
        names, rest = _leading_names(catalogue, "\n".join([*given, *free]).strip())
    if pointed and not given and not all(motifs_named(catalogue, name) for name in names):
        names, rest = [], "\n".join(free)  # Beside the parts' names, other words are a note.
    rest = "\n".join([*remarks, rest])
    names = [*names, *(claim.name for claim in claims)]
    names = [name for name in names if not _UNKNOWN.fullmatch(slug(name))]
    motifs = list(dict.fromkeys(m.id for name in names if (m := one_named(catalogue, name))))
    return replace(
        details,
        motif=next(iter(motifs), None),
        other_motifs=tuple(motifs[1:]),
        motif_name=NAMES_APART.join(dict.fromkeys(names)),
        note=_REDACTED.sub("", f"{rest}\n{details.note}").strip(),
        explicit=bool(given),
        claims=tuple(claims),
    )


def read_details(text: str) -> Label:
    """With no motif: whatever might be a name stays in the note."""
    details, given, free = _sort_lines(text, None)
    return replace(details, note="\n".join([*given, *free, details.note]).strip())


def read_field(line: str) -> tuple[str, str] | None:
    """The name and text of `Tahun: 1985`."""
    match = _FIELD.fullmatch(line.strip())
    return (match[1], match[2]) if match and len(match[1]) <= MAX_FIELD_NAME else None


def redact(caption: str, gone: Iterable[str]) -> str:
    """Put a short hash in place of words, by which `as_redacted` knows them again."""
    for words in gone:
        caption = re.sub(rf"(?<!\w){re.escape(words)}(?!\w)", _stand_in(words), caption)
    return caption


def as_redacted(edited: str, stored: str) -> str:
    """Telegram's copy of a caption still has what was taken out of the stored one."""
    pieces = re.split(r"[\n:,;]", edited) + re.findall(r"(?=(?:^|\W)(\w.*))", edited)
    return redact(edited, (p for p in map(str.strip, pieces) if _stand_in(p) in stored))


def own_names(motif_name: str) -> list[str]:
    return [name for name in motif_name.split(NAMES_APART) if name]


def usable_name(name: str) -> bool:
    return len(name) <= MAX_NAME and bool(slug(name))


def _stand_in(words: str) -> str:
    return f"…{mark(words)[:4]}…"


def _sort_lines(text: str, catalogue: Catalogue | None) -> tuple[Label, list[str], list[str]]:
    """What keyed lines say, the lines after "Motif:", and the lines with no key."""
    keyed: dict[str, list[str]] = {part: [] for part in _KEYS.values()}
    fields: dict[str, str] = {}
    free: list[str] = []
    text = _NEXT_KEY.sub(lambda found: "\n" if slug(found[1]) in _KEYS else found[0], text)
    for place, line in enumerate(text.strip().splitlines()):
        bare = _NUMBERING.sub("", line) or line
        key, colon, value = (part.strip() for part in bare.replace("：", ":").partition(":"))
        part, pair = _KEYS.get(slug(key)) if colon else None, read_field(line)
        if part and part != "field":
            keyed[part] += [value] if value else []
        elif (
            pair
            and pair[0] not in fields
            and (part or (place and not (catalogue and motifs_named(catalogue, pair[0]))))
        ):
            fields[pair[0]] = pair[1]
        else:
            free.append(line)
    details = Label(
        weaver=", ".join(keyed["weaver"]),
        place_name=", ".join(keyed["place_name"]),
        note="\n".join(keyed["note"]),
        fields=fields,
    )
    return details, keyed["motif"], free


def _leading_names(catalogue: Catalogue, body: str) -> tuple[list[str], str]:
    """The first name may be a new one. Those after it count only if the catalogue has them."""
    if motifs_named(catalogue, bare := _NUMBERING.sub("", body)):
        return [bare], ""
    pieces = _AFTER_NAME.split(bare)
    if (story := _STORY.search(pieces[0])) and one_named(catalogue, pieces[0][: story.start()]):
        pieces[:1] = [pieces[0][: story.start()].strip(), " ", pieces[0][story.start() :]]
    first = pieces[0]
    if not usable_name(first) or _NO_NAME.fullmatch(first) or (story and not story.start()):
        return [], body
    names, taken = _listed(catalogue, pieces[0]), 2
    while taken < len(pieces):
        skip = 2 if _NUMBERING.fullmatch(pieces[taken]) and taken + 2 < len(pieces) else 0
        piece = re.sub(r"^(dan|and) ", "", _NUMBERING.sub("", pieces[taken + skip]))
        more = _listed(catalogue, piece)
        if not all(motifs_named(catalogue, name) for name in more):
            break
        names, taken = names + more, taken + skip + 2
    return names, "".join(pieces[taken:])


def _listed(catalogue: Catalogue, name: str) -> list[str]:
    """ "Pulir dan Kabut" is two names, since the catalogue has one of them."""
    parts = [part for part in _AND.split(name) if part]
    several = not motifs_named(catalogue, name) and any(motifs_named(catalogue, p) for p in parts)
    return parts if several else [name]
