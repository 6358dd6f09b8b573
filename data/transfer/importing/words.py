"""What people write beside a photo: a yes, a no, or words that may restrict it.

Some words are known to say no, and some to say nothing. All others are asked about.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import PurePath

from core.errors import TransferError
from data import places
from data.catalogue.lookup import named
from data.catalogue.motif import slug
from data.transfer.importing.rows import Question, Reading
from data.transfer.phrases import Phrase, fault

HIDE, IGNORE = "hide", "ignore"
SAMPLES, SAMPLE_LENGTH = 8, 80
PLAIN_LENGTH = 200  # characters. A longer title is a note.

Doubt = tuple[Question, str]  # the question about where words stand, and the words

TICKS = set("v✓✔☑✅√🗸ü")  # The last is the tick of the Wingdings font.
CROSSES = set("x×✗✘✕✖❌❎☒û")  # They mean yes on a form, and no beside ticks.
NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "null", "none", "nan", "tidak ada"}
NOTHING |= {"belum ada", "belum diketahui", "tidak diketahui", "unknown", "tbd", "tiada"}
_YES = {"y", "ya", "iya", "yes", "true", "benar", "ada", "boleh", "setuju", "bersedia", "sudah"}
_YES |= {"ok", "oke", "bisa", "diizinkan", *TICKS}
_PLAIN_NO = {"", "-", "n", "t", "no", "tidak", "tdk", "tak", "false", "salah", "☐", "bukan"}
_PLAIN_NO |= {"–", "—", "tidak ada", "tiada", "none"}
_NO = {*_PLAIN_NO, "belum", "jangan", "menolak", "dilarang", *(f"tidak {word}" for word in _YES)}
_NO |= NOTHING - {"?"}  # A tick that was saved as plain CSV became a question mark.
_OPEN = {"publik", "public", "umum", "terbuka", "open", "awam", "tampil", "tampilkan", "shown"}
_CLOSED = {"privat", "private", "rahasia", "rahsia", "tertutup", "terbatas", "internal"}
_CLOSED |= {"restricted", "confidential", "hidden", "sembunyikan", "sakral", "sacred"}
_FORBIDDING = re.compile(
    r"\b(rahasia|rahsia|privat|private(?! collection)|confidential|restricted|embargo|hidden"
    r"|sembunyikan|disembunyikan|dirahasiakan|not approved|(?<!tidak )(?<!tdk )(?<!tak )keberatan"
    r"|(jangan|jgn|tidak|tdk|tak|n?g?gak|belum|blm|bukan|dilarang|tanpa|menolak|enggan"
    r"|not|no|never|don t|cannot|without|refused|declined|withdrew)( \w+){0,3} "
    r"(\w*(tampil|publi[kcs]|sebar|i[zj]in|papar|unggah|upload|posting|share|terbit)\w*"
    r"|dibagikan|diperlihatkan|dikongsi|umum|web\w*|internet|online|medsos|show\w*|sharing"
    r"|consent|permission)"
    r"|(consent|permission|i[zj]in(nya)?) (withdrawn|refused|denied|dicabut|ditolak|belum|tidak)"
    r"|(hanya|khusus|only)( untuk| for)? (kurator|curators?|staff?|internal)"
    r"|(kurator|curators?|staff?|internal)( use)? (only|saja))\b"
)
# Words that people and programs give to any folder, sheet or list, and that name no motif.
GENERIC = re.compile(
    r"fotos?|photos?|gambar|citra|pictures?|images?|img|dcim|camera|kamera|whatsapp|telegram|drive"
    r"|google|downloads?|unduhan|takeout|untitled|folder|data|dataset|files?|berkas|path"
    r"|arsip|archive|backup|motifs?|corak|songket|kain|tenun|koleksi|collection|media|attachments"
    r"|train|test|val|raw|edit|asli|original|depan|belakang|detail|front|back|utuh|dekat|utama"
    r"|tampak|whole|main|daftar|senarai|list|katalog|catalogue|inventaris|inventori|inventory|inv"
    r"|sheet\d*|lembar\d*|helaian\d*|tabel|table|jumlah|total|nama|name|filename|jpe?g|png|\d+[a-z]?"
)
_PLAIN = re.compile(
    GENERIC.pattern + r"|(?!no$)[a-z]{1,2}|[ivx]+|dan|and|the|bin|binti|melayu|malay|lain|lainnya"
    r"|flora|fauna|alam|geometris|makna|arti|meanings?|tahun|year|awal|akhir|abad|sekitar|wajib"
    r"|surve[iy]|laporan|report|museum|muzium|ragam|hias|export(ed)?|ekspor|source|sumber|cloths?"
    r"|textiles?|new|baru|judul|title|csv|mengetahui|menyetujui|kepala|ttd|nip|inggris|english"
    r"|dsc[a-z]?|pxl|mvimg|dji|pano|hdr|pict?|scan|screenshot|tangkapan|layar|received"  # files
    r"|copy|salinan|edited|crop(ped)?|contoh|sample|close|webp|heic"
)
_CODE = re.compile(r"(?<![a-z])(no\W*\d|[a-f]*\d[a-f\d]*(?![a-z]))")  # `No. 12`, or a digest
_FIGURES = re.compile(r"[-+±\d.,:/ %°]+|\d{4}-\d\d-\d\dT[-+\d.:Z]+")
# What makes a cell stand out from its column: an aside, a sign or capitals. Among names and
# numbers also a word in lower case, any word at all, or a sentence.
_LOUD = (r"(?:\(| \[| - ).*", r"[*!\u2600-\U0001faff]", r"\b[A-Z]{4,}\b(?!\W?\d)")
_QUIET = (r"\b[a-z]{3,}\b", r"[^\W\d_]{3,}", r"^(?:\S+\s+){4}.*")


@lru_cache(1024)
def symbol(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell)
    return text.casefold().replace("_", " ").removesuffix("\ufe0f").rstrip(".!")


@lru_cache(1024)
def mark(cell: str) -> bool | None:
    """Yes or no. None for a cross, and for whatever is no mark."""
    if (text := symbol(cell)) in _YES or text in _NO:
        return text in _YES
    try:
        return {0.0: False, 1.0: True}.get(float(text.replace(",", ".")))
    except ValueError:
        return None


def no_mark(cell: str, heading: str) -> TransferError:
    hint = Phrase("; if it was a tick, save the table as CSV UTF-8 or XLSX") if cell == "?" else ""
    return fault('"{}" under "{}" is neither yes (1, ya) nor no (0){}', cell[:40], heading, hint)


def is_audience(cell: str) -> bool:
    """A word such as Publik or Rahasia."""
    return symbol(cell) in _OPEN or symbol(cell) in _CLOSED


@lru_cache(1024)
def permits(cell: str, *, hiding: bool = False) -> bool | None:
    """Under `Izin`, or a `hiding` heading such as `Rahasia`. None if it is not understood."""
    text, said = symbol(cell), mark(cell)
    if is_audience(cell) or cell == "?":
        return text in _OPEN
    if hiding:  # There `jangan` and `unknown` hide too.
        return None if said is None else not said and text not in _NO - _PLAIN_NO
    refuses = forbids_showing(cell) or re.match(r"(tidak|tdk|belum|jangan|no)\b", text)
    return False if refuses else said


def is_yes_or_no(cells: Iterable[str]) -> bool:
    """Whether a third or more of a column's filled cells are marks, as is `Ya, lisan`."""
    filled = [c for c in cells if c.casefold() not in NOTHING or c.casefold().endswith(" ada")]
    words = [re.split(r" ?[,;(\n]| - ", cell)[0] if cell[:1].isalpha() else cell for cell in filled]
    others = [w for w in words if mark(w) is None and not (is_audience(w) or symbol(w) in CROSSES)]
    counts = others and all(re.fullmatch(r"[-\d.,]+", word) for word in others)  # as 1, 1, 2
    return bool(filled) and len(others) * 3 <= len(filled) * 2 and not counts


def is_about_permission(heading: str) -> bool:
    stems = "izin|ijin|setuju|consent|permi|akses|access|publi|priva|rahasia|rahsia|tampil|visib"
    return bool(
        re.search(f"{stems}|sebar|bersedia|kebenaran|sembunyi|secret|embargo", slug(heading))
    )


@lru_cache(4096)
def forbids_showing(text: str) -> bool:
    """As in a note: `jangan ditampilkan`."""
    words = re.sub(r"[\W_]+", " ", text.casefold()).strip()
    return words in _CLOSED or bool(_FORBIDDING.search(words))


def has_words(cell: str) -> bool:
    return cell == "?" or not (cell.casefold() in NOTHING or _FIGURES.fullmatch(cell))


@lru_cache(1024)
def about(subject: str, name: str, kind: str = "notes") -> Question:
    """The question about the words of a column, a title, a sheet or a file."""
    text = Phrase('"{}" may say who can see the photos. Do these words limit that?', name)
    return Question(kind, subject, text, (HIDE, IGNORE))


IN_FOLDERS = about("folder names", Phrase("folder name"))
IN_FILES = about("file names", Phrase("file name"))


class Words:
    """It gathers samples while rows are read, for one question about each column."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._samples: dict[Question, Counter[str]] = {}
        self._answer = cache(lambda question: question.answer_in(reading.answers))
        self._are_plain = cache(self._are_plain_words)
        self.everywhere: list[Doubt] = []  # It may be about any photo.

    def is_plain(self, text: str, own: str = "") -> bool:
        """Whether it has only generic words, motifs, listed places and its photo's `own` names."""
        if len(text) > PLAIN_LENGTH:
            return False
        words = _words(text)
        return self._are_plain(words) or self._are_plain(_words(text, but=_words(own)))

    def in_path(self, path: PurePath, own: str) -> list[Doubt]:
        """Of a photo's folders and its file."""
        names = [*((IN_FOLDERS, name) for name in path.parts[:-1]), (IN_FILES, path.stem)]
        return [
            (q, name) for q, name in names if forbids_showing(name) or not self.is_plain(name, own)
        ]

    def standing_out(self, cells: Sequence[str], *, labels: bool = False) -> dict[str, str]:
        """A known heading explains cells that look like the rest. These do not, by these words."""
        counts = Counter(filter(has_words, cells))
        found: dict[str, str] = {}
        for pattern in map(re.compile, _QUIET + _LOUD if labels else _LOUD):
            odd = {cell: " ".join(words) for cell in counts if (words := pattern.findall(cell))}
            alone = len(odd) == 1 and pattern.pattern in _LOUD
            if alone or 2 * sum(counts[cell] for cell in odd) < len(cells):
                found |= {cell: words for cell, words in odd.items() if not self.is_plain(words)}
        return found

    def allow(self, where: str, doubts: Sequence[Doubt], *, asking: bool = True) -> bool:
        """For what would be shown. A no hides it, and so does a doubt until it is answered."""
        for question, text in doubts:
            if question.kind != "unread" and forbids_showing(text):
                self._reading.remark('Hid {}, because of "{}"', where, text[:SAMPLE_LENGTH])
                return False
        for question, text in doubts if asking else ():
            self._samples.setdefault(question, Counter())[text] += 1
        return not asking or all(self._answer(question) == IGNORE for question, _ in doubts)

    def ask(self) -> None:
        """The rarest words come first: one warning may stand among hundreds of like notes."""
        for question, texts in self._samples.items():
            shapes = {text: re.sub(r"\d+", "", text.casefold()) for text in texts}
            counts = Counter(shapes[text] for text in texts.elements())
            rarest = sorted(texts, key=lambda text: (counts[shapes[text]], len(text)))
            distinct = {shapes[text]: text[:SAMPLE_LENGTH] for text in rarest}
            samples = tuple(distinct.values())[:SAMPLES]
            self._reading.ask(
                question.kind, question.subject, question.text, HIDE, IGNORE, listed=samples
            )

    def _are_plain_words(self, words: tuple[str, ...]) -> bool:
        catalogue = self._reading.here.catalogue
        for end in range(1, len(words) + 1):
            name = " ".join(words[:end])
            known = _PLAIN.fullmatch(name) or named(catalogue, name) or places.listed(name)
            # Those look-ups pass over a sign, such as a padlock.
            if known and all(map(str.isalpha, words[:end])) and self._are_plain(words[end:]):
                return True
        return not words


def _words(text: str, but: Sequence[str] = ()) -> tuple[str, ...]:
    """Its runs of letters, and any sign that may be a warning."""
    text = _CODE.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    return tuple(w for w in re.findall(r"[^\W\d_]+|[*!\u2190-\U0001faff]", text) if w not in but)
