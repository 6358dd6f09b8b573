"""From a question as people type it to the terms to search for.

`synonyms.csv` lists words that mean the same, and wider words that they lead to. `plain-words.csv`
lists words that are `ignored`; `minor` words, which may improve an answer but never make one; words
that only show the `subject` to be cloth, or ask for a `motif`; `cloth` words, which are searched
for too; words such as "price", whose answer lies `elsewhere`; and words for `thanks`, a `greeting`
and to `compare`.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.catalogue.lookup import rewritten
from data.catalogue.motif import slug
from data.lore.facts import occasions
from data.starter import listed, table

MAX_LENGTH = 400  # Characters of a question that are read.
MAX_TERMS = 16
LONGEST_PHRASE = 3
SHORTEST_STEM = 4  # The stemmer makes "ani" of "berani" and "keberanian", but of names too.
SHORTEST_MENDED = 6  # In a shorter word, any slip usually makes another word,
LONG = 8  # and up to here a replaced letter does: "sorang" is no slip for "sorong".

# Text that asks something, even without its question mark. Only an `opening` leaves no doubt.
QUESTION = re.compile(
    r"^(?P<opening>((motif|corak|arti|erti|makna) )?"
    r"(apa|apakah|bagaimana|gimana|kenapa|mengapa|what|which|why|how))\b"
    r"|\?|^(motif|corak|arti|erti|makna) (untuk|buat)\b"
    r"|\b(artinya|maknanya|maksudnya|berapa|brp)\b",
    re.IGNORECASE,
)

# The published site's search reads these rules too, so they must mean the same in JavaScript.
TIDYING = (
    (r"\b([a-z]{3,})2(nya)?\b", r"\1 \1"),  # "bunga2" is "bunga-bunga"
    (r"\B([a-z])\1{2,}", r"\1"),  # "cantiiik", but "zzz" is not the letter Z
)
ENDING = "(nya|nye|ny|ku|mu|kah|lah|pun|dong|sih)$"
# How chat changes a word. Each is undone only if that turns an unknown word into a known one.
CHAT_SPELLINGS = (
    (ENDING, ""),
    (r"([a-z])\1", r"\1"),  # "bayii"
    ("e$", "a"),  # "bunge"
    ("e$", "ai"),  # "selese"
    ("o$", "au"),  # "hijo"
    ("e([^aeiou])$", r"a\1"),  # "dapet"
    ("^([ai])", r"h\1"),  # "adiah"
    ("([aeiou])$", r"\1h"),  # "hadia"
    ("in$", "kan"),  # "cariin", "tunjukin"
)
SHORTENED = "[^aeiou]{3}"  # Vowels were left out, as in "pngantin" and "untk".


@dataclass(frozen=True)
class Term:
    """One thing that a question asks about."""

    typed: str
    same: tuple[str, ...]
    wider: tuple[str, ...]
    minor: bool
    occasion: str  # the id of the occasion that it names, if any


@dataclass(frozen=True)
class Question:
    phrases: list[str]  # all of it, with its spelling mended
    terms: list[Term]
    roles: set[str]  # of its plain words

    @property
    def about_cloth(self) -> bool:
        return bool(self.roles & {"subject", "motif", "cloth"})

    @property
    def courtesy(self) -> str:
        """`thanks` or `greeting`, if it says nothing else."""
        if self.about_cloth or "elsewhere" in self.roles or any(not t.minor for t in self.terms):
            return ""
        return next((role for role in ("thanks", "greeting") if role in self.roles), "")


def words_of(text: str) -> list[str]:
    return slug(text.replace("'", " ")).replace("-", " ").split()


@lru_cache(maxsize=2**15)
def stem(word: str, english: bool) -> str:
    # A stemmer keeps its word in itself, so threads cannot share one.
    root: str = snowballstemmer.stemmer("english" if english else "indonesian").stemWord(word)
    return root if english or len(root) >= SHORTEST_STEM else word


def read_question(text: str, known: Collection[str]) -> Question:
    """`known` are the words of the catalogue, by which a slip of one letter is mended."""
    typed = rewritten(" ".join(words_of(text[:MAX_LENGTH])), TIDYING)
    words = [_mended(word, known) for word in typed.split()]
    phrases = []
    while words:
        starts = (" ".join(words[:length]) for length in range(LONGEST_PHRASE, 1, -1))
        phrases.append(next((each for each in starts if each in listed_words()), words[0]))
        del words[: phrases[-1].count(" ") + 1]
    terms: dict[object, Term] = {}
    for term in filter(None, map(term_of, phrases)):
        terms.setdefault(term.same or term.typed, term)
    roles = set(filter(None, map(role_of, phrases)))
    searched = [] if "elsewhere" in roles else list(terms.values())[:MAX_TERMS]
    return Question(phrases, searched, roles)


def role_of(phrase: str) -> str:
    return _roles().get(phrase, "")


def term_of(phrase: str) -> Term | None:
    """None for a plain word that is not searched for."""
    if role_of(phrase) not in ("", "minor", "cloth"):
        return None
    minor = role_of(phrase) == "minor"
    rows = _synonyms()
    same, wider = rows.get(phrase) or (None if minor else _by_stem(phrase)) or ((), ())
    led_to = (word for each in wider for word in rows.get(each, ((each,), ()))[0])
    occasion = next(filter(None, map(_occasion_words().get, same)), "")
    return Term(phrase, same, tuple(dict.fromkeys(led_to)), minor, occasion)


def _by_stem(word: str) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    rows = _synonyms()
    return rows.get(stem(word, False)) or rows.get(stem(word, True))


def _mended(word: str, known: Collection[str]) -> str:
    common = listed_words()
    if word in common:
        return word
    if len(root := re.sub(ENDING, "", word)) >= SHORTEST_STEM and root in common:
        return root
    if word in known:
        return word
    for pattern, replacement in CHAT_SPELLINGS:
        proper = re.sub(pattern, replacement, word)
        if len(proper) > 2 and (proper in common or proper in known):
            return proper
    if any(root in known or root in common for root in (stem(word, False), stem(word, True))):
        return word
    if re.search(SHORTENED, word):
        whole = re.compile("[aeiou]*".join([*word, ""]))
        if found := min(filter(whole.fullmatch, common), key=len, default=None):
            return found
    for choices in (common, known) if len(word) >= SHORTEST_MENDED else ():
        near = process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=1)
        if near and near[0][0] == word[0] and (len(word) >= LONG or not _replaced(word, near[0])):
            return near[0]
    return word


def _replaced(word: str, other: str) -> bool:
    return len(word) == len(other) and sorted(word) != sorted(other)


def _phrases(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(words_of(cell)) for cell in cells)


@cache
def _synonyms() -> dict[str, tuple[tuple[str, ...], tuple[str, ...]]]:
    """For each word: its row's words, and those it leads to. A row may extend an occasion's."""
    rows = {word: (o.words, ()) for o in occasions().values() for word in o.words}
    found = {
        _phrases([word])[0]: (_phrases(same), _phrases(wider))
        for word, (same, wider) in rows.items()
    }
    for row in table("lore/synonyms"):
        same = _phrases(listed(row["words"]))
        extended = found.get(same[0], ((), ()))[0]
        entry = (tuple(dict.fromkeys((*same, *extended))), _phrases(listed(row["leads_to"])))
        found |= dict.fromkeys(same, entry)
    return found


@cache
def _occasion_words() -> dict[str, str]:
    return {word: each.id for each in occasions().values() for word in _phrases(each.words)}


@cache
def _roles() -> dict[str, str]:
    rows = table("lore/plain-words")
    return {word: row["role"] for row in rows for word in listed(row["words"])}


@cache
def listed_words() -> Collection[str]:
    """In a fixed order, so that a word is always mended the same way."""
    return dict.fromkeys(sorted((*_synonyms(), *_roles()))).keys()
