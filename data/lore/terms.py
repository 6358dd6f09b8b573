"""From a question as people type it to the terms to search for.

`synonyms.csv` lists words that mean the same, and wider words that they lead to. `plain-words.csv`
lists words that are `ignored`; `minor` words, which may improve an answer but never make one; words
that only show the `subject` to be cloth; `cloth` words, which show it and are searched for too; and
words such as "price", whose answer lies `elsewhere`.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.catalogue.motif import slug
from data.lore.facts import occasions
from data.starter import listed, table

MAX_LENGTH = 400  # Characters of a question that are read.
MAX_TERMS = 16
LONGEST_PHRASE = 3
SHORTEST_STEM = 4  # The stemmer makes "ani" of "berani" and "keberanian", but of names too.
SHORTEST_MENDED = 6  # In a shorter word, any slip usually makes another word,
LONG = 8  # and up to here a replaced letter does: "sorang" is no slip for "sorong".

_DOUBLED = re.compile(r"\b([a-z]{3,})(2| \1)(nya)?\b")  # "bunga2" and "bunga-bunga"
_STRETCHED = re.compile(r"(?<=[a-z])([a-z])\1{2,}")  # "cantiiik", but "zzz" is not the letter Z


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
    terms: list[Term]
    about_cloth: bool


def words_of(text: str) -> list[str]:
    return slug(text.replace("'", " ")).replace("-", " ").split()


@lru_cache(maxsize=2**15)
def stem(word: str, english: bool) -> str:
    # A stemmer keeps its word in itself, so threads cannot share one.
    root: str = snowballstemmer.stemmer("english" if english else "indonesian").stemWord(word)
    return root if english or len(root) >= SHORTEST_STEM else word


def read_question(text: str, known: Collection[str]) -> Question:
    """`known` are the words of the catalogue, by which a slip of one letter is mended."""
    typed = " ".join(words_of(text[:MAX_LENGTH]))
    words = [_mended(w, known) for w in _STRETCHED.sub(r"\1", _DOUBLED.sub(r"\1", typed)).split()]
    terms: dict[object, Term] = {}
    about_cloth = False
    while words:
        phrases = (" ".join(words[:length]) for length in range(LONGEST_PHRASE, 1, -1))
        phrase = next((each for each in phrases if each in _listed_words()), words[0])
        del words[: phrase.count(" ") + 1]
        role = _roles().get(phrase)
        if role == "elsewhere":
            return Question([], about_cloth)
        about_cloth |= role in ("subject", "cloth")
        if role in (None, "minor", "cloth"):
            term = _term(phrase, minor=role == "minor")
            terms.setdefault(term.same or phrase, term)
    return Question(list(terms.values())[:MAX_TERMS], about_cloth)


def _term(phrase: str, *, minor: bool) -> Term:
    rows = _synonyms()
    same, wider = rows.get(phrase) or (None if minor else _by_stem(phrase)) or ((), ())
    led_to = (word for each in wider for word in rows.get(each, ((each,), ()))[0])
    occasion = next(filter(None, map(_occasion_words().get, same)), "")
    return Term(phrase, same, tuple(dict.fromkeys(led_to)), minor, occasion)


def _by_stem(word: str) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    rows = _synonyms()
    return rows.get(stem(word, False)) or rows.get(stem(word, True))


def _mended(word: str, known: Collection[str]) -> str:
    listed_words = _listed_words()
    for suffix in ("nya", "ku", "mu", "kah", "lah"):
        root = word.removesuffix(suffix)
        if word not in listed_words and len(root) >= SHORTEST_STEM and root in listed_words:
            return root
    if len(word) < SHORTEST_MENDED or any(
        form in known or form in listed_words
        for form in (word, stem(word, False), stem(word, True))
    ):
        return word
    for choices in (listed_words, known):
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
def _listed_words() -> frozenset[str]:
    return frozenset((*_synonyms(), *_roles()))
