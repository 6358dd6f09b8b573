"""The sourced facts that bear on a plan. A plan states these and the meanings, and nothing else."""

from functools import cache

from data import starter
from data.catalogue.motif import slug
from data.lore import facts
from data.lore.facts import CUSTOMS_REGION, Fact, colours
from data.planning.plan import DYES, GARMENTS, PARTS, Part, Plan, is_hers

MOST = 3  # facts under one heading


def of_part(plan: Plan, part: Part) -> list[Fact]:
    """Its motif at the occasion, and its motif in that place. Her region's facts come first."""
    order, motif = plan.order, plan.motifs[part]
    forms = (motif, *motif.elsewhere)
    names = {slug(name) for form in forms for name in (form.name, *form.aliases) if " " in name}
    places = {part, "punca"} if part == "kepala" else {part}
    found = [fact for fact in _at_occasion(plan) if fact.motif == motif.id]
    found += [fact for fact in _customs() if fact.subject == motif.id and part in fact.parts]
    found += [
        fact
        for fact in _of_garment(plan)
        if places.intersection(fact.parts or places)
        and any(name in slug(fact.text["id"]) for name in names)
    ]
    hers = [fact for fact in found if is_hers(fact.region, order)]
    return (hers or found[:1])[:MOST]


def colour_meaning(plan: Plan) -> Fact | None:
    """Only Riau's meanings are known."""
    return colours()[plan.colour].meaning if plan.order.region == CUSTOMS_REGION else None


def of_colour(plan: Plan) -> list[Fact]:
    found = [f for f in _at_occasion(plan) if (f.kind, f.subject) == ("colour", plan.colour)]
    return [fact for fact in found if is_hers(fact.region, plan.order)] or found[:1]


def of_occasion(plan: Plan) -> list[Fact]:
    """What her region does at the occasion. Advice against comes first, then what the plan has."""
    woven = {plan.motifs[part].id for part in PARTS}
    hers = [fact for fact in _at_occasion(plan) if is_hers(fact.region, plan.order)]
    others = {*DYES, *GARMENTS} - {plan.colour, plan.order.garment}
    hers = [fact for fact in hers if fact.subject not in others]
    return sorted(hers, key=lambda fact: (fact.advice != "avoids", fact.motif not in woven))


def of_garment(plan: Plan) -> list[Fact]:
    """How her region makes and wears it."""
    order = plan.order
    found = [f for f in facts.uses() if not f.occasion and f.subject == order.garment]
    found += [fact for fact in _of_garment(plan) if not {"badan", "kaki"} & set(fact.parts)]
    return [fact for fact in found if is_hers(fact.region, order)]


def _at_occasion(plan: Plan) -> list[Fact]:
    return [fact for fact in facts.uses() if fact.occasion and fact.occasion == plan.order.occasion]


def _of_garment(plan: Plan) -> list[Fact]:
    return [f for f in facts.layouts() if not f.garments or plan.order.garment in f.garments]


@cache
def _customs() -> list[Fact]:
    return [
        Fact(
            "layout",
            facts.translations(row, "text"),
            starter.listed(row["sources"]),
            CUSTOMS_REGION,
            kind="motif",
            subject=motif,
            parts=starter.listed(row["parts"]),
        )
        for row in starter.table("customs")
        for motif in starter.listed(row["motifs"])
    ]
