from dataclasses import replace

import pytest

from data import starter
from data.catalogue.motif import Picture
from data.catalogue.snapshot import Catalogue
from data.lore import facts
from data.planning import choosing, customs, pictures
from data.planning.plan import GARMENTS, PARTS, REGIONS, Order

CATALOGUE = Catalogue(
    0,
    {impression.name: impression for impression in starter.impressions()},
    {motif.id: motif for motif in starter.motifs()},
    {f"{motif}.0": Picture(f"{motif}.0", motif, 0) for motif in starter.chart_texts()},
)


def propose(region="Riau", occasion="", impressions=(), garment="sarung"):
    order = Order(garment, region, occasion, tuple(impressions))
    return choosing.propose(CATALOGUE, choosing.drawn(CATALOGUE), order)


def ids(plan):
    return [plan.motifs[part].id for part in PARTS]


@pytest.mark.parametrize("occasion", facts.occasions())
def test_every_occasion_gives_a_plan_of_riau_motifs_in_their_usual_places(occasion):
    plan = propose(occasion=occasion)
    assert len(set(ids(plan))) == len(PARTS)
    assert {plan.known(part).region for part in PARTS} == {"Riau"}
    assert plan.motifs["kepala"].id == "pucuk-rebung"


@pytest.mark.parametrize("name", CATALOGUE.impressions)
def test_every_impression_is_woven_or_its_undrawn_motifs_are_named(name):
    plan = propose(impressions=[name])
    carriers = [
        m for m in map(CATALOGUE.motifs.get, starter.chart_texts()) if name in m.impressions
    ]
    woven = [plan.known(part) for part in PARTS if name in plan.known(part).impressions]
    assert bool(woven) == bool(carriers)
    if any(motif.region == "Riau" for motif in carriers):
        assert {plan.known(part).region for part in PARTS} == {"Riau"}
    if not woven:
        assert all(name in m.impressions for m in choosing.undrawn(CATALOGUE, plan)[name])
        assert choosing.undrawn(CATALOGUE, plan)[name]


def test_three_impressions_are_all_woven():
    wished = {"Kejujuran", "Ketakwaan", "Tenggang Rasa"}
    plan = propose(impressions=sorted(wished))
    assert wished <= {name for part in PARTS for name in plan.known(part).impressions}


@pytest.mark.parametrize(
    ("region", "occasion", "motif", "colour"),
    [
        ("Riau", "wedding", "tampuk-manggis", "green"),
        ("Riau", "mourning", "pucuk-rebung", "white"),
        ("Riau", "official-ceremony", "bintang-bintang", "black"),
        ("Lombok", "gift", "keker", "red"),
        ("Sambas", "birth-haircut", "serong-mawar", "red"),
        ("Minangkabau", "wedding", "saik-kalamai", "red"),
    ],
)
def test_her_regions_custom_for_the_occasion_is_followed(region, occasion, motif, colour):
    plan = propose(region, occasion)
    assert motif in ids(plan)
    assert plan.colour == colour


def test_a_motif_has_her_regions_name_and_another_regions_customs_stay_out():
    plan = propose("Minangkabau", "wedding")
    assert plan.known("kepala").name == "Pucuak Rabuang"
    assert customs.colour_meaning(plan) is None
    told = customs.of_occasion(plan) + customs.of_garment(plan) + customs.of_part(plan, "kepala")
    assert {fact.region for fact in told} == {"Minangkabau"}


@pytest.mark.parametrize("region", REGIONS)
def test_her_regions_motifs_lead_the_choices(region):
    charts = choosing.drawn(CATALOGUE)
    bodies = choosing.choices(CATALOGUE, charts, Order("sarung", region, "gift"), "badan")
    hers = [region in {m.region for m in (motif, *motif.elsewhere)} for motif in bodies]
    assert hers == sorted(hers, reverse=True)
    assert "saluak-laka" not in {motif.id for motif in bodies}


@pytest.mark.parametrize("garment", GARMENTS)
def test_the_largest_and_smallest_choice_for_each_part_changes_the_picture(garment):
    charts = choosing.drawn(CATALOGUE)
    plan = propose(occasion="gift", garment=garment)
    plans = [plan, replace(plan, colour="white")]
    for part in PARTS:
        others = choosing.choices(CATALOGUE, charts, plan.order, part)
        others = [motif for motif in others if motif != plan.motifs[part]]
        others.sort(key=lambda motif: len(pictures._grid(charts[motif.id], part)))
        plans += [plan.with_motif(part, motif) for motif in (others[0], others[-1])]
    assert len({pictures.garment(each, charts).tobytes() for each in plans}) == len(plans)


def test_a_traced_chart_is_woven_where_its_motif_belongs_if_it_may_be_shown():
    text = 'basis = "traced"\n[[designs]]\nfield = "star"\nthreads = [40, 80]\npalette = "riau"'
    traced = {
        motif: Picture(motif, motif, 0, shown=shown, traced=text)
        for motif, shown in (("bunga-teratai", True), ("gigi-yu", True), ("jurai", False))
    }
    catalogue = replace(CATALOGUE, pictures={**CATALOGUE.pictures, **traced})
    charts, order = choosing.drawn(catalogue), Order("sarung", "Riau", "", ("Sejahtera",))
    plan = choosing.propose(catalogue, charts, order)
    assert plan.motifs["badan"].id == "bunga-teratai"
    assert pictures.garment(plan, charts).std() > 10
    assert "jurai" not in charts
    edging = catalogue.motifs["gigi-yu"]
    assert edging in choosing.choices(catalogue, charts, order, "tepi")
    assert edging not in choosing.choices(catalogue, charts, order, "badan")
