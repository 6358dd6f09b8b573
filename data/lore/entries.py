"""All that the catalogue and the lore say, as entries that a question can find."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from data.catalogue.motif import LANGUAGES, Language, Motif
from data.catalogue.snapshot import Catalogue
from data.lore import facts
from data.lore.facts import CUSTOMS_REGION

_CATEGORIES = {
    "flora": "flora",
    "fauna": "fauna",
    "nature": "alam nature",
    "geometric": "geometris",
}


@dataclass(frozen=True, eq=False)
class Sentence:
    """Quoted as it stands. A language may be empty."""

    text: Mapping[Language, str]
    sources: tuple[str, ...] = ()
    meaning: bool = False  # of a motif
    local: bool = False  # told by a weaver, and accepted by a curator

    def said(self, language: Language) -> str:
        return self.text.get(language) or next(filter(None, self.text.values()), "")


@dataclass(frozen=True, eq=False)
class Entry:
    """A motif as one region knows it, or one fact."""

    kind: str  # motif, colour, custom, use, layout or saying
    region: str
    sentences: tuple[Sentence, ...]
    names: tuple[str, ...] = ()  # what it is about
    tags: tuple[str, ...] = ()  # further words that find it
    motif: str | None = None
    advice: str = ""  # as a Fact's
    impressions: tuple[str, ...] = ()  # in every language


def entries(catalogue: Catalogue, *, lore: bool) -> Iterator[Entry]:
    for motif in catalogue.motifs.values():
        for regional in (motif, *motif.elsewhere):
            yield _motif(catalogue, motif, regional)
        for told in motif.knowledge:
            if told.text:
                said = Sentence({told.language: told.text}, meaning=True, local=True)
                yield Entry("motif", told.region, (said,), (motif.name,), motif=motif.id)
    if lore:
        yield from _lore(catalogue)


def _motif(catalogue: Catalogue, motif: Motif, regional: Motif) -> Entry:
    def sentence(field: str) -> Sentence:
        text = {each: getattr(regional, f"{field}_{each}") for each in LANGUAGES}
        return Sentence(text, regional.sources, meaning=field == "meaning")

    impressions = filter(None, map(catalogue.impressions.get, regional.impressions))
    return Entry(
        "motif",
        regional.region,
        tuple(each for each in map(sentence, ("meaning", "look", "note")) if each.said("id")),
        names=(motif.name, regional.name, *regional.aliases),
        tags=(regional.family, _CATEGORIES.get(regional.category, ""), *regional.placement),
        motif=motif.id,
        impressions=tuple(name for i in impressions for name in (i.name, i.malay, i.english)),
    )


def _lore(catalogue: Catalogue) -> Iterator[Entry]:
    colours = {id_: tuple(colour.name.values()) for id_, colour in facts.colours().items()}
    for id_, colour in facts.colours().items():
        text = {each: f"{colour.name[each]}: {colour.meaning.text[each]}" for each in LANGUAGES}
        said = Sentence(text, colour.meaning.sources)
        yield Entry("colour", CUSTOMS_REGION, (said,), colours[id_], ("warna", *colour.impressions))
    for fact in facts.customs():
        yield Entry(fact.topic, fact.region, (Sentence(fact.text, fact.sources),), tags=("letak",))
    for fact in (*facts.uses(), *facts.layouts(), *facts.sayings()):
        motif = catalogue.motifs.get(catalogue.merged.get(fact.motif or "", fact.motif or ""))
        occasion = facts.occasions().get(fact.occasion)
        names = (
            *([motif.name] if motif else colours.get(fact.subject, [fact.subject])),
            *([occasion.words[0]] if occasion else []),
            *(["pepatah"] if fact.topic == "saying" else []),
        )
        said = Sentence(fact.text, fact.sources)
        tags = (*fact.parts, *fact.garments, "warna" if fact.kind == "colour" else "")
        yield Entry(
            fact.topic, fact.region, (said,), names, tags, motif.id if motif else None, fact.advice
        )
