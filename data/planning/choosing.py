"""Which motif goes where, and on which colour. No pairing is wrong; some are only likelier."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from core.chart import Chart
from core.cloth.whole import Place
from data.catalogue.charts import chart_of
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.lore.facts import CUSTOMS_REGION, colours, occasions
from data.planning.measures import Quantity
from data.planning.plan import DYES, PLACES, STRIPES, Loom, Order, Part, Plan

Options: TypeAlias = Mapping[Place, list[Part]]

# The placements in motifs.csv that stand for each place.
_PLACEMENTS: dict[Place, set[str]] = {
    "kepala": {"kepala"},
    "badan": {"badan", "tabur"},
    "kaki": {"kaki", "jalur"},
    "tepi": {"tepi", "jalur", "atas"},
    "apit": {"tepi"},
}
_MOST_ROWS = {"kepala": 140, "kaki": 130, "tepi": 56, "apit": 20}
_MOST_OF_WIDTH = {"badan": 0.45, "kaki": 0.25, "tepi": 0.15}  # that a proposed repeat takes
# Custom has a motif for the head, which no mere suggestion should displace.
_BY_MEANING: tuple[Place, ...] = ("kaki", "tepi", "badan")


def options(catalogue: Catalogue) -> Options:
    """Every motif that can be woven in each place.

    The starter's chart is taken before a traced one, since it has the motif as a band and a field.
    """
    found: Options = {place: [STRIPES] if place == "apit" else [] for place in PLACES}
    for motif in catalogue.motifs.values():
        if drawing := catalogue.drawing_of(motif.id):
            own = (p for p in catalogue.pictures_of(motif.id) if p.drawn and not p.traced)
            chart, places = chart_of(next(own, drawing)), set(motif.placement)
            for place in PLACES:
                # A border motif never covers the body.
                suits = place != "badan" or not places or places & _PLACEMENTS[place]
                if suits and (form := _form(chart, place)):
                    found[place].append(Part(motif.id, motif, form))
    return found


def ranked(parts: list[Part], order: Order, place: Place) -> list[Part]:
    """Her region's first, and then the most fitting."""
    wished = {*_wishes(order), *(suggested(order) if place in _BY_MEANING else ())}

    def rank(part: Part) -> tuple[int, ...]:
        usual, impressions = _usual(part, order, place), order.known(part.motif).impressions
        return (
            part is STRIPES,
            _nearness(part, order),
            usual > 0,
            len(wished.intersection([part.key, *impressions])),
            usual > 1,
            bool(impressions),
            part.chart.basis != "described",
            usual,
        )

    return sorted(parts, key=rank, reverse=True)


def propose(every: Options, order: Order, given: Mapping[Quantity, float]) -> Plan:
    columns = Loom.of(order.garment, given).columns
    offered = {}
    for place, parts in every.items():
        # A band takes as many columns as it has rows. A body may lie either way.
        sizes = {
            p: max(p.chart.cells.shape) if place == "badan" else len(p.chart.cells) for p in parts
        }
        most = max(columns * _MOST_OF_WIDTH.get(place, 1), min(sizes.values()))
        offered[place] = ranked([part for part in parts if sizes[part] <= most], order, place)
    chosen: dict[Place, Part] = {"apit": STRIPES}

    def unused(place: Place) -> list[Part]:
        return [part for part in offered[place] if part.key not in {p.key for p in chosen.values()}]

    def takers(wish: str) -> list[tuple[Place, Part]]:
        free = ((place, part) for place in PLACES if place not in chosen for part in unused(place))
        return [(place, part) for place, part in free if wish in _says(part, order)]

    def fitness(placed: tuple[Place, Part]) -> tuple[int, int]:
        place, part = placed
        return _nearness(part, order), _usual(part, order, place)

    # The wish with the fewest ways to grant it picks first.
    for wish in sorted(_wishes(order), key=lambda wish: len(takers(wish))):
        if takers(wish) and not any(wish in _says(part, order) for part in chosen.values()):
            chosen.update([max(takers(wish), key=fitness)])
    for place in PLACES:
        at_home = (part for part in unused(place) if _usual(part, order, place))
        chosen.setdefault(place, next(at_home, (unused(place) or offered[place])[0]))
    # If nothing of her region's says what the occasion calls for, one motif comes from elsewhere.
    if not any(suits(part, order) for part in chosen.values()):
        swaps = [(at, part) for at in _BY_MEANING for part in unused(at) if suits(part, order)]
        chosen.update([max(swaps, key=fitness)] if swaps else [])
    return Plan(order, {place: chosen[place] for place in PLACES}, _colour(order), given)


def customary(order: Order) -> list[str]:
    """The ids of the motifs that her region is recorded to use at the occasion."""
    return [f.subject for f in order.hers(order.uses()) if f.motif and f.advice == "uses"]


def suggested(order: Order) -> tuple[str, ...]:
    """Impressions that seem to suit the occasion. They are this project's own, and no custom."""
    return occasions()[order.occasion].impressions if order.occasion else ()


def suits(part: Part, order: Order) -> bool:
    return bool(_says(part, order) & {*_wishes(order), *suggested(order)})


def alike(every: Options, plan: Plan) -> list[str]:
    """The other occasions for which this very cloth would be proposed."""
    others = (
        replace(plan.order, occasion=id_) for id_ in occasions() if id_ != plan.order.occasion
    )
    keys = [part.key for part in plan.parts.values()]
    return [
        order.occasion
        for order in others
        if _colour(order) == plan.colour
        and [part.key for part in propose(every, order, plan.given).parts.values()] == keys
    ]


def carrying(catalogue: Catalogue, order: Order, impression: str) -> list[Motif]:
    """The motifs that have an impression, drawn or not: her region's, if it has any."""
    found = [m for m in map(order.known, catalogue.motifs.values()) if impression in m.impressions]
    return [motif for motif in found if order.is_hers(motif.region)] or found


@lru_cache(1024)
def _form(chart: Chart, place: Place) -> Chart | None:
    """Its first field for the body, and else its first band. A head takes either, and a traced
    chart may be either."""
    if chart.basis != "traced":
        bands = [design for design in chart.designs if design.motif_band is not None]
        fields = [design for design in chart.designs if design.motif_band is None]
        fitting = {"badan": fields, "kepala": bands or fields}.get(place, bands)
        if not fitting or fitting[0].weave != "songket":
            return None
        chart = Chart.of_designs(chart.basis, (fitting[0],))
    return chart if place == "badan" or len(chart.cells) <= _MOST_ROWS[place] else None


def _says(part: Part, order: Order) -> set[str]:
    return {part.motif.id, *order.known(part.motif).impressions}


def _wishes(order: Order) -> list[str]:
    """Impressions by name, and by id the motifs that her region ties to the occasion."""
    tied = (f for f in order.hers(order.uses()) if f.advice in ("uses", "by-meaning"))
    return [*order.impressions, *(fact.subject for fact in tied if fact.motif)]


def _nearness(part: Part, order: Order) -> int:
    return max(order.nearness(form.region) for form in (part.motif, *part.motif.elsewhere))


def _usual(part: Part, order: Order, place: Place) -> int:
    """3 where her region puts it, 2 where another does, 1 if it has no recorded place."""
    forms = (part.motif, *part.motif.elsewhere)
    if placed := [form for form in forms if _PLACEMENTS[place].intersection(form.placement)]:
        return 3 if any(order.is_hers(form.region) for form in placed) else 2
    return int(place != "kepala" and not part.motif.placement)


def _colour(order: Order) -> str:
    """One that the occasion uses, in her region if it has any; else one that says her wishes."""
    used = [fact for fact in order.uses() if (fact.kind, fact.advice) == ("colour", "uses")]

    def rank(colour: str) -> tuple[int, ...]:
        named = [fact for fact in used if fact.subject == colour]
        said = colours()[colour].impressions if order.region == CUSTOMS_REGION else ()
        return bool(order.hers(named)), bool(named), len(set(said) & set(order.impressions))

    return max(DYES, key=rank)
