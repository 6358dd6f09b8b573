"""The index that the site's search reads: the chat's own rules, and what the chat finds for each
word. static/search.js puts a question together from them as `data.lore` does.

The files are scripts, since a page opened from a folder may not fetch a file.
"""

import json
import re
from collections.abc import Iterable
from functools import partial
from importlib import resources
from string import ascii_lowercase
from textwrap import shorten

from markupsafe import Markup

from data.catalogue import lookup
from data.catalogue.motif import Language
from data.catalogue.snapshot import Catalogue
from data.lore import index, terms
from data.lore.entries import Entry
from data.lore.index import Index
from data.text import impression_in, site_of, translate
from data.transfer.publishing.pictures import SiteFolder, page_of

# A browser has no stemmer. For a word that the index lacks, it tries the word without these.
PREFIXES = ("^$", "^(me[nm]?g?|ber|ter|di|ke|pe[nmr]?g?|se)")
SUFFIXES = ("^$", "s$", "an$", "(kan|i|es|ing|ed|ly|ness)$")
PRECISION = 10_000  # Strengths are written as whole numbers.
MAX_SHOWN = 240  # characters of a meaning, in a list of what was found

Found = dict[str, object]


def write_words(folder: SiteFolder, searched: Index) -> None:
    """One file for each first letter, so that a search loads only a few."""
    numbers = {entry: number for number, entry in enumerate(searched.entries)}
    stems = (terms.stem(word, english) for word in searched.words for english in (False, True))
    files: dict[str, dict[str, object]] = {first: {} for first in f"0{ascii_lowercase}"}
    for phrase in dict.fromkeys((*terms.listed_words(), *searched.words, *stems)):
        word: dict[str, object] = {
            "role": terms.role_of(phrase),
            "listed": int(phrase in terms.listed_words()),
            "known": int(phrase in searched.words),
        }
        if term := terms.term_of(phrase):
            match = searched.match(term)
            word |= {
                "same": term.same and term.same[0],
                "occasion": term.occasion,
                "rarity": round(match.rarity, 4),
                "itself": int(match.itself),
                "place": int(match.place),
                "impression": int(match.impression),
                "found": [numbers[entry] for entry in match.entries],
                # Negative where the word is in what a motif means.
                "strengths": [
                    round(PRECISION * (-strength if entry in match.by_meaning else strength))
                    for entry, strength in match.entries.items()
                ],
            }
        files.get(phrase[0], files["0"])[phrase] = {key: v for key, v in word.items() if v}
    for first, words in files.items():
        folder.write(f"search/{first}.js", _script(f'WORDS["{first}"]', words))
    # Each constant that the script names, such as RULES.ACCENTS.
    constants = vars(lookup) | vars(terms) | vars(index) | globals()
    source = resources.files(__package__).joinpath("static/search.js").read_text("utf-8")
    rules = {name: constants[name] for name in re.findall(r"RULES\.(\w+)", source)}
    folder.write("search/rules.js", _script("const RULES", rules))


def write_entries(
    folder: SiteFolder,
    catalogue: Catalogue,
    searched: Index,
    language: Language,
    impressions: Iterable[str],
) -> None:
    """What a search can list, in one language. Only these `impressions` have a page."""
    t = partial(translate, language)

    def spelt(own: Iterable[str], others: Iterable[str]) -> Found:
        """What `lookup.find` compares typed words with."""
        return {"own": [*map(lookup.written, own)], "others": [*map(lookup.written, others)]}

    def link(key: str, region: str) -> Found:
        motif, page = catalogue.motifs[key], f"{page_of('motif', key)}.html"
        if region != motif.region and any(other.region == region for other in motif.elsewhere):
            page += f"#{page_of('in', region)}"
        return {"motif": key, "name": motif.name, "region": region, "page": page}

    def listed(entry: Entry) -> Found:
        found: Found = {"kind": entry.kind, "preference": searched.preference(entry)}
        if entry.motif:
            found |= link(entry.motif, entry.region)
        else:
            found |= {"name": t(f"answer-{entry.kind}"), "region": entry.region}
        said = entry.sentences[0].said(language) if entry.sentences else ""
        if entry.kind == "motif":
            return found | {"text": shorten(said, MAX_SHOWN, placeholder="…")}
        # A fact has no page of its own, so it is given whole and with its sources.
        sites = ", ".join(site_of(source) or source for source in entry.sentences[0].sources)
        rank = Markup(t("answer-rank")).striptags() if entry.advice == "reserved-for" else ""
        note = f"{rank} {t('card-sources', sources=sites)}. {t('site-unchecked')}"
        return found | {"text": said, "note": note, "unattested": entry.advice == "by-meaning"}

    motifs = catalogue.motifs.values()
    names = [spelt([m.name, m.id], lookup.names_of(m)) | link(m.id, m.region) for m in motifs]
    for each in (catalogue.impressions[name] for name in impressions):
        label, page = impression_in(language, each), f"{page_of('impression', each.name)}.html"
        names.append(spelt([each.name, each.english], [each.malay]) | {"name": label, "page": page})
    for name in filter(None, lookup.by_region(catalogue)):
        names.append(spelt([name], []) | {"name": name, "page": f"{page_of('region', name)}.html"})
    entries = _script("const ENTRIES", [*map(listed, searched.entries)])
    folder.write(f"{language}/motifs.js", _script("const NAMES", names) + entries)


def _script(target: str, value: object) -> bytes:
    return f"{target} = {json.dumps(value, separators=(',', ':'))};\n".encode()
