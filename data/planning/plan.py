"""What a customer orders, the cloth that is planned for it, and the customs that bear on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

import numpy as np

from core.chart import Chart
from core.chart.chart import colour_of
from core.cloth import whole
from core.cloth.whole import Garment, Place
from data.catalogue.motif import Motif, slug
from data.lore import facts
from data.lore.facts import CUSTOMS_REGION, Fact, colours
from data.planning.measures import LIMITS, PastLimit, Quantity, Reading

PLACES: tuple[Place, ...] = get_args(Place)
GARMENTS: tuple[Garment, ...] = get_args(Garment)
REGIONS = (
    *("Riau", "Palembang", "Minangkabau", "Sambas", "Lombok", "Bali"),
    *("Malaysia", "Sarawak", "Brunei"),
)
MAX_IMPRESSIONS = 3
MOST_FACTS = 3  # under one heading
# The ground, and then a thread for each of a chart's symbols.
DYES = {
    "red": "#801222 #f8cc66 #faecc4 #12946c #7db4e2 #16131a",
    "green": "#124a30 #f8cc66 #faecc4 #e23318 #e8578c #7db4e2",
    "black": "#18141a #f8cc66 #faecc4 #b5161f #35aeb0 #e8578c",
    "blue": "#162662 #f8cc66 #faecc4 #e23318 #35aeb0 #e8578c",
    "white": "#f0ebe0 #ac8434 #8c8a8c #661226 #0e6268 #4e1d72",
    "yellow": "#e8ba2c #8c5814 #faf4e0 #661226 #0e6268 #4e1d72",
    "gold": "#926822 #f4de9c #faf4e0 #661226 #123f2a #161f48",
}
# Length and width in cm, from lore/layouts.csv. No tanjak's size is on record.
_USUAL_SIZES: dict[Garment, tuple[float, float]] = {
    "sarung": (180, 100),
    "samping": (200, 84),
    "selendang": (203, 76.5),
    "tanjak": (140, 70),
}
# A cited sarong has 1,680 warp threads in 100 cm. They are picked up in groups of three to five.
_USUAL_DENSITY, _USUAL_CELL = 17, 3
_NEIGHBOUR = {"Brunei": "Malaysia"}


@dataclass(frozen=True)
class Order:
    garment: Garment
    region: str
    occasion: str = ""
    impressions: tuple[str, ...] = ()

    def is_hers(self, region: str) -> bool:
        return facts.is_hers(region, self.region)

    def nearness(self, region: str) -> int:
        """2 for her own region, 1 for a neighbour whose motifs stand in for its own, else 0."""
        return 2 if self.is_hers(region) else int(region == _NEIGHBOUR.get(self.region))

    def known(self, motif: Motif) -> Motif:
        """The motif with the name and meaning that her region gives it.

        Where her region gives it no meaning, one that does speaks, under its own name.
        """
        forms = (motif, *motif.elsewhere)
        return max(forms, key=lambda form: (bool(form.meaning("id")), self.nearness(form.region)))

    def uses(self) -> list[Fact]:
        """What any region does at the occasion."""
        return [fact for fact in facts.uses() if self.occasion and fact.occasion == self.occasion]

    def hers(self, found: list[Fact]) -> list[Fact]:
        return [fact for fact in found if self.is_hers(fact.region)]


@dataclass(frozen=True, eq=False)
class Part:
    """What fills a place: a catalogue motif, one of her own charts, or plain stripes."""

    key: str | int  # the motif's id, her chart's number, or "" for the stripes
    motif: Motif  # Her chart has only her name for it, and the stripes have none.
    chart: Chart  # upright

    def dyed(self, colour: str) -> Chart:
        """A traced chart keeps the colours of its threads."""
        ground, *threads = map(colour_of, DYES[colour].split())
        traced = self.chart.basis == "traced"
        colours = (ground, *(self.chart.colours[1:] if traced else threads))
        return replace(self.chart, colours=colours, designs=())


_STRIPES = np.array([[1] * 4, [0] * 4, [1, 1, 0, 0], [1, 1, 0, 0], [0] * 4, [1] * 4], np.uint8)
STRIPES = Part("", Motif("", ""), Chart.plain(_STRIPES, ((0, 0, 0),) * 6, basis="seen"))


@dataclass(frozen=True)
class Loom:
    """Her measures, with usual ones for those that she has not given."""

    length: float  # cm
    width: float
    ends: int  # warp threads
    cell: int  # of those, to a chart's column
    rows: int  # of the charts, in the whole length

    @classmethod
    def of(cls, garment: Garment, given: Mapping[Quantity, float], aspect: float = 1) -> "Loom":
        """Unless she says how close her rows lie, a cell has this shape. Raises PastLimit."""
        length, width = _USUAL_SIZES[garment]
        length, density = given.get("length", length), given.get("density", _USUAL_DENSITY)
        if given.keys() >= {"ends", "density"}:
            width = given["ends"] / density
        width = given.get("width", width)
        ends, cell = round(given.get("ends", width * density)), int(given.get("cell", _USUAL_CELL))
        rows = round(length * given.get("rows", ends / width / cell / aspect))
        if not Reading("width", width, "cm").possible:
            raise PastLimit("width", f"{ends} / {density:.3g} = {width:.0f} cm")
        return cls(length, width, ends, cell, rows)

    @property
    def columns(self) -> int:
        return self.ends // self.cell

    @property
    def cell_width(self) -> float:
        return self.width * self.cell / self.ends


@dataclass(frozen=True)
class Plan:
    order: Order
    parts: Mapping[Place, Part]
    colour: str
    given: Mapping[Quantity, float]

    @cached_property
    def loom(self) -> Loom:
        body = self.parts["badan"].chart
        return Loom.of(self.order.garment, self.given, body.aspect if body.basis == "traced" else 1)

    @cached_property
    def cloth(self) -> whole.Cloth:
        """Its picture and its sheets are both made from this. Raises NoRoom or PastLimit."""
        if self.loom.rows * self.loom.columns > LIMITS["cells"][1]:
            raise PastLimit("cells")
        charts = {place: part.dyed(self.colour) for place, part in self.parts.items()}
        return whole.lay_out(self.order.garment, charts, self.loom.rows, self.loom.columns)

    @property
    def motifs(self) -> dict[Place, Motif]:
        """Those of the catalogue."""
        return {place: part.motif for place, part in self.parts.items() if part.motif.id}

    def known(self, place: Place) -> Motif:
        return self.order.known(self.parts[place].motif)

    # A plan states the sourced facts below and the motifs' meanings, and nothing else.

    def facts_of(self, place: Place) -> list[Fact]:
        """Its motif at the occasion, and its motif in that place. Her region's facts come first."""
        motif = self.motifs[place]
        forms = (motif, *motif.elsewhere)
        names = {slug(name) for f in forms for name in (f.name, *f.aliases) if " " in name}
        places = {place, {"kepala": "punca", "apit": "tepi"}.get(place, place)}
        found = [fact for fact in self.order.uses() if fact.motif == motif.id]
        found += [f for f in facts.customs() if motif.id in f.motifs and places & set(f.parts)]
        found += [
            fact
            for fact in self._layouts()
            if places.intersection(fact.parts or places)
            and any(name in slug(fact.text["id"]) for name in names)
        ]
        return self.order.hers(found) or found[:1]

    def colour_meaning(self) -> Fact | None:
        """Only Riau's meanings are known."""
        return colours()[self.colour].meaning if self.order.region == CUSTOMS_REGION else None

    def colour_facts(self) -> list[Fact]:
        found = [f for f in self.order.uses() if (f.kind, f.subject) == ("colour", self.colour)]
        return [*filter(None, [self.colour_meaning()]), *(self.order.hers(found) or found[:1])]

    def occasion_facts(self) -> list[Fact]:
        """What her region does at the occasion. Advice against comes first, then what is woven."""
        woven = {motif.id for motif in self.motifs.values()}
        others = {*DYES, *GARMENTS} - {self.colour, self.order.garment}
        hers = [fact for fact in self.order.hers(self.order.uses()) if fact.subject not in others]
        return sorted(hers, key=lambda fact: (fact.advice != "avoids", fact.motif not in woven))

    def garment_facts(self) -> list[Fact]:
        """How her region makes and wears it."""
        found = [f for f in facts.uses() if not f.occasion and f.subject == self.order.garment]
        found += [fact for fact in self._layouts() if not {"badan", "kaki"} & set(fact.parts)]
        return self.order.hers(found)

    def _layouts(self) -> list[Fact]:
        return [f for f in facts.layouts() if not f.garments or self.order.garment in f.garments]
