import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.chart import Chart, sheet
from core.cloth import whole
from data import starter
from data.catalogue.motif import Motif, Picture
from data.catalogue.snapshot import Catalogue
from data.lore import facts
from data.planning import choosing, words
from data.planning.measures import PastLimit
from data.planning.plan import DYES, GARMENTS, PLACES, REGIONS, Loom, Order, Part, Plan

CATALOGUE = Catalogue(
    0,
    {impression.name: impression for impression in starter.impressions()},
    {motif.id: motif for motif in starter.motifs()},
    {f"{motif}.0": Picture(f"{motif}.0", motif, 0) for motif in starter.chart_texts()},
)
OPTIONS = choosing.options(CATALOGUE)
PARTS = PLACES[:4]  # A proposal's guard stripes are no motif.


def propose(region="Riau", occasion="", impressions=(), garment="sarung", **given):
    order = Order(garment, region, occasion, tuple(impressions))
    return choosing.propose(OPTIONS, order, given)


def picture(plan):
    return plan.cloth.picture(320, 180, (255, 255, 255))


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
        undrawn = choosing.carrying(CATALOGUE, plan.order, name)
        assert undrawn and all(name in motif.impressions for motif in undrawn)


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
    assert plan.colour_meaning() is None
    told = plan.occasion_facts() + plan.garment_facts() + plan.facts_of("kepala")
    assert {fact.region for fact in told} == {"Minangkabau"}


@pytest.mark.parametrize("region", REGIONS)
def test_her_regions_motifs_lead_the_choices(region):
    parts = choosing.ranked(OPTIONS["badan"], Order("sarung", region, "gift"), "badan")
    bodies = [part.motif for part in parts]
    hers = [region in {m.region for m in (motif, *motif.elsewhere)} for motif in bodies]
    assert hers == sorted(hers, reverse=True)
    assert "saluak-laka" not in {motif.id for motif in bodies}


@pytest.mark.parametrize("garment", GARMENTS)
def test_the_largest_and_smallest_choice_for_each_part_changes_the_picture(garment):
    plan = propose(occasion="gift", garment=garment)
    plans = [plan, replace(plan, colour="white")]
    for place in PLACES:
        others = [part for part in OPTIONS[place] if part.key != plan.parts[place].key]
        others.sort(key=lambda part: len(part.chart.cells))
        plans += [replace(plan, parts={**plan.parts, place: p}) for p in (others[0], others[-1])]
    assert len({picture(each).tobytes() for each in plans}) == len(plans)


def test_a_traced_chart_is_woven_where_its_motif_belongs_if_it_may_be_shown():
    text = 'basis = "traced"\n[[designs]]\nfield = "star"\nthreads = [40, 80]\npalette = "riau"'
    traced = {
        motif: Picture(motif, motif, 0, shown=shown, traced=text)
        for motif, shown in (("bunga-teratai", True), ("gigi-yu", True), ("jurai", False))
    }
    catalogue = replace(CATALOGUE, pictures={**CATALOGUE.pictures, **traced})
    options, order = choosing.options(catalogue), Order("sarung", "Riau", "", ("Sejahtera",))
    plan = choosing.propose(options, order, {})
    assert plan.motifs["badan"].id == "bunga-teratai"
    assert picture(plan).std() > 10
    keys = {place: {part.key for part in parts} for place, parts in options.items()}
    assert "jurai" not in set().union(*keys.values())
    assert "gigi-yu" in keys["tepi"] - keys["badan"]


def test_with_no_custom_the_occasions_differ_by_meaning_or_are_said_to_be_alike():
    for region in REGIONS:
        plans = {occasion: propose(region, occasion) for occasion in facts.occasions()}
        cloths = {occasion: (*ids(plan), plan.colour) for occasion, plan in plans.items()}
        same = [each for each in cloths if cloths[each] == cloths["gift"] and each != "gift"]
        assert choosing.alike(OPTIONS, plans["gift"]) == same
        for plan in plans.values():
            assert any(choosing.suits(part, plan.order) for part in plan.parts.values())
        assert region != "Riau" or len(set(cloths.values())) == len(cloths)
    assert all(set(o.impressions) <= set(CATALOGUE.impressions) for o in facts.occasions().values())


def test_the_head_panel_is_the_chart_on_that_motifs_own_sheet():
    head = words.sheets("en", propose(occasion="gift"))[0]
    assert np.array_equal(head.chart.cells, starter.chart("pucuk-rebung").cells)


DYED = tuple((n, 9, 9) for n in range(6))
OWN = st.builds(
    lambda cells: Part(1, Motif("", "Hers"), Chart.plain(cells, DYED)),
    arrays(np.uint8, st.tuples(st.integers(1, 30), st.integers(1, 30)), elements=st.integers(0, 5)),
)
PIECE = re.compile(
    r"• Sheet (\d) \(.*\): columns (\d+)–(\d+), from its column (\d+)( backwards)?;"
    r" rows (\d+)–(\d+), from its row (\d+)( backwards)?\."
)


def lines_of(first, last, start, backwards, count):
    """The cloth's lines, and the sheet's line for each."""
    steps = np.arange(int(last) - int(first) + 1)
    return int(first) - 1 + steps, (int(start) - 1 + (-steps if backwards else steps)) % count


@settings(max_examples=40, deadline=None)
@given(
    st.sampled_from(GARMENTS),
    st.fixed_dictionaries({place: st.sampled_from(OPTIONS[place]) | OWN for place in PLACES}),
    st.sampled_from(list(DYES)),
    st.fixed_dictionaries(
        {},
        optional={
            "length": st.floats(60, 220),
            "width": st.floats(50, 110),
            "density": st.floats(12, 22),
            "cell": st.integers(2, 4),
        },
    ),
)
def test_weaving_the_sheets_by_the_stated_layout_gives_the_picture(garment, parts, colour, given):
    plan = Plan(Order(garment, "Riau", "gift"), parts, colour, given)
    try:
        pictured, dyed = plan.cloth.woven()
    except whole.NoRoom:
        assume(False)
    sheets, figures = words.sheets("en", plan), " ".join(words.figures("en", plan))
    stated = re.search(r"([\d,]+) columns, and ([\d,]+) pattern rows", figures).groups()
    cells = np.zeros([int(count.replace(",", "")) for count in stated[::-1]], np.uint8)
    colours = np.full((*cells.shape, 3), sheets[0].chart.colours[0], np.uint8)
    times, used = np.zeros_like(cells), set()
    for line in words.layout("en", plan)[1:]:
        number, *said = PIECE.fullmatch(line).groups()
        [page] = [each for each in sheets if each.title.startswith(f"Sheet {number} ")]
        sticks = sheet.sticks(page.chart)
        plain = [(0, page.chart.cells.shape[1])]
        runs = [sticks.counts[stick - 1] if stick else plain for stick in sticks.order]
        woven = np.array([np.repeat(*zip(*row, strict=True)) for row in runs])
        columns, from_columns = lines_of(*said[:4], woven.shape[1])
        rows, from_rows = lines_of(*said[4:], len(woven))
        there = np.ix_(rows, columns)
        cells[there] = woven[np.ix_(from_rows, from_columns)]
        colours[there] = np.array(page.chart.colours)[cells[there]]
        times[there] += 1
        used.add(page.title)
    assert np.array_equal(cells, pictured) and np.array_equal(colours, dyed)
    assert times.max() == 1 and len(used) == len(sheets) >= len(PLACES)


@pytest.mark.parametrize("garment", ["sarung", "selendang"])
def test_the_picture_shows_the_woven_cells_and_is_not_mirrored(garment):
    cloth = propose(occasion="wedding", garment=garment).cloth
    woven = np.rot90(cloth.woven()[1])[..., 0]
    shown = cloth.picture(*cloth.shape, (255, 255, 255))[..., 0]

    def likeness(cells):
        return np.corrcoef(cells.ravel(), shown.ravel())[0, 1]

    # The renderer lets threads wander and shine, so the likeness is never whole.
    assert likeness(woven) > max(0.7, likeness(woven[::-1]), likeness(woven[:, ::-1]))


def test_the_figures_agree_with_a_count_by_hand():
    def filled(rows, columns):
        return Part(1, Motif("", "Hers"), Chart.plain(np.ones((rows, columns), np.uint8), DYED))

    parts = dict.fromkeys(PLACES, filled(10, 7)) | {"kepala": filled(60, 7)}
    given = {"length": 100, "width": 50.1, "density": 10, "cell": 2}
    said = words.figures("en", Plan(Order("tanjak", "Riau"), parts, "red", given))
    assert said[0] == "100 × 50.1 cm: 501 warp threads, 10 per cm."
    assert "250 columns, and 500 pattern rows at 5 per cm" in said[1]
    assert said[2].endswith("right edge: 1.") and said[3].endswith("not said: rows per cm.")
    # Five bands of 10, a head of 60 and 8 gaps of 2 leave the body 124 columns.
    body = "• Body: 17 across (left over: 2 + 3 cells, 1 cm); 49 along"
    assert f"{body} (left over: 3 + 3 cells, 1.2 cm)" in said
    assert "• Foot: 1 across; 71 along (left over: 1 + 2 cells, 0.6 cm)" in said
    assert "about 260 m" in said[-1]  # 234 columns of 2 mm in 500 rows, and a tenth more


def test_any_two_of_width_density_and_warp_threads_give_the_third():
    assert Loom.of("sarung", {"ends": 1600, "density": 20}).width == 80
    assert Loom.of("sarung", {"width": 80, "density": 20}).ends == 1600
    plan = propose(ends=1600, width=80, density=30)
    assert "20 per cm" in words.figures("en", plan)[0] and "30" in words.figures("en", plan)[1]
    for given_ in ({"ends": 9000, "density": 10}, {"width": 150, "density": 80, "cell": 1}):
        with pytest.raises(PastLimit):
            _ = propose(**given_).cloth


def test_a_narrow_cloth_is_proposed_narrow_borders():
    plan = propose(occasion="gift", garment="selendang", width=25)
    [body] = [piece for piece in plan.cloth.pieces if piece.place == "badan"]
    assert len(body.columns.lines) > plan.loom.columns / 3


def test_a_proposed_body_has_a_whole_repeat_and_one_that_has_none_says_so():
    plan = propose("Bali", "gift", garment="selendang", width=25)
    assert "middle" not in " ".join(words.figures("en", plan))
    [wide] = [part for part in OPTIONS["badan"] if part.key == "ramayana"]
    said = words.figures("en", replace(plan, parts={**plan.parts, "badan": wide}))
    assert any(line.startswith("• Body: only its middle fits across;") for line in said)
