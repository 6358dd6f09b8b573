"""Which motif goes where, and on which colour. No pairing is wrong; some are only likelier."""

from collections.abc import Mapping

from core.chart import Chart
from core.cloth import whole
from data.catalogue.charts import chart_of
from data.catalogue.motif import Motif
from data.catalogue.snapshot import Catalogue
from data.lore import facts
from data.lore.facts import CUSTOMS_REGION, colours
from data.planning.plan import DYES, PARTS, Order, Part, Plan, as_known, is_hers, nearness

Charts = Mapping[str, Chart]

PLACES: dict[Part, set[str]] = {
    "kepala": {"kepala"},
    "badan": {"badan", "tabur"},
    "kaki": {"kaki", "jalur"},
    "tepi": {"tepi", "jalur", "atas"},
}
_MOST_ROWS = {"kaki": 130, "tepi": 56}


def drawn(catalogue: Catalogue) -> Charts:
    """The charts that a plan can weave, by motif.

    The starter's is taken before a traced one, because it also has the motif as a band or a panel.
    """
    charts = {}
    for motif in catalogue.motifs:
        if drawing := catalogue.drawing_of(motif):
            own = (p for p in catalogue.pictures_of(motif) if p.drawn and not p.traced)
            charts[motif] = chart_of(next(own, drawing))
    return {motif: chart for motif, chart in charts.items() if chart.designs[0].weave == "songket"}


def choices(catalogue: Catalogue, charts: Charts, order: Order, part: Part) -> list[Motif]:
    """Every motif that can be drawn in this part: her region's first, then the most fitting."""
    motifs = [
        m for m in catalogue.motifs.values() if m.id in charts and fits(m, charts[m.id], part)
    ]
    return sorted(motifs, key=lambda m: _rank(m, charts[m.id], order, part), reverse=True)


def propose(catalogue: Catalogue, charts: Charts, order: Order) -> Plan | None:
    """None if some part has no drawn motif at all."""
    options = {part: choices(catalogue, charts, order, part) for part in PARTS}
    if not all(options.values()):
        return None
    chosen: dict[Part, Motif] = {}

    def takers(wish: str) -> list[tuple[Part, Motif]]:
        pairs = ((part, m) for part in PARTS if part not in chosen for m in options[part])
        return [(p, m) for p, m in pairs if m not in chosen.values() and wish in granted(m, order)]

    # The wish with the fewest ways to grant it picks first.
    for wish in sorted(_wishes(order), key=lambda wish: len(takers(wish))):
        if takers(wish) and not any(wish in granted(m, order) for m in chosen.values()):
            part, motif = max(
                takers(wish),
                key=lambda pair: (_nearness(pair[1], order), _usual(pair[1], order, pair[0])),
            )
            chosen[part] = motif
    for part in PARTS:
        unused = [motif for motif in options[part] if motif not in chosen.values()]
        at_home = (motif for motif in unused if _usual(motif, order, part))
        chosen.setdefault(part, next(at_home, (unused or options[part])[0]))
    return Plan(order, {part: chosen[part] for part in PARTS}, _colour(order))


def fits(motif: Motif, chart: Chart, part: Part) -> bool:
    """Whether the chart has a form of the right size. A border motif never covers the body."""
    band, field = whole.band(chart), whole.field(chart)
    if part == "badan":
        places = set(motif.placement)
        return field is not None and (not places or bool(places & PLACES[part]))
    if part == "kepala":
        return len(whole.head(chart)) <= 200
    return band is not None and len(band) <= _MOST_ROWS[part]


def granted(motif: Motif, order: Order) -> list[str]:
    """What of the order this motif answers: its impressions, or a place at the occasion."""
    own = {motif.id, *as_known(motif, order).impressions}
    return [wish for wish in _wishes(order) if wish in own]


def undrawn(catalogue: Catalogue, plan: Plan) -> dict[str, list[Motif]]:
    """For each impression that her region's motifs in the plan leave out, those that have it."""
    order = plan.order
    local = [plan.known(part) for part in PARTS if is_hers(plan.known(part).region, order)]
    every = [as_known(motif, order) for motif in catalogue.motifs.values()]
    woven = {name for part in PARTS for name in plan.known(part).impressions}
    found = {}
    for name in order.impressions:
        if not any(name in motif.impressions for motif in local):
            carrying = [motif for motif in every if name in motif.impressions]
            hers = [motif for motif in carrying if is_hers(motif.region, order)]
            if hers or name not in woven:
                found[name] = hers or carrying
    return found


def _wishes(order: Order) -> list[str]:
    """Impressions by name, and by id the motifs that her region uses at the occasion."""
    return [*order.impressions] + [
        fact.subject
        for fact in facts.uses()
        if fact.motif
        and order.occasion
        and fact.occasion == order.occasion
        and fact.advice in ("uses", "by-meaning")
        and is_hers(fact.region, order)
    ]


def _nearness(motif: Motif, order: Order) -> int:
    return max(nearness(form.region, order) for form in (motif, *motif.elsewhere))


def _usual(motif: Motif, order: Order, part: Part) -> int:
    """3 where her region puts it, 2 where another does, 1 if it has no recorded place."""
    forms = (motif, *motif.elsewhere)
    placed = [form for form in forms if PLACES[part].intersection(form.placement)]
    if placed:
        return 3 if any(is_hers(form.region, order) for form in placed) else 2
    return int(part != "kepala" and not motif.placement)


def _rank(motif: Motif, chart: Chart, order: Order, part: Part) -> tuple[int, ...]:
    usual = _usual(motif, order, part)
    return (
        _nearness(motif, order),
        usual > 0,
        len(granted(motif, order)),
        usual > 1,
        bool(as_known(motif, order).impressions),
        chart.basis != "described",
        usual,
    )


def _colour(order: Order) -> str:
    """One that the occasion uses, in her region if it has any; else one that says her wishes."""
    used = [
        fact
        for fact in facts.uses()
        if order.occasion and (fact.occasion, fact.advice) == (order.occasion, "uses")
    ]

    def rank(colour: str) -> tuple[int, ...]:
        named = [fact for fact in used if (fact.kind, fact.subject) == ("colour", colour)]
        said = colours()[colour].impressions if order.region == CUSTOMS_REGION else ()
        hers = any(is_hers(fact.region, order) for fact in named)
        return hers, bool(named), len(set(said) & set(order.impressions))

    return max(DYES, key=rank)
