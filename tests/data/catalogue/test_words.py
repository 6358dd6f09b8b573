import pytest
from hypothesis import given
from hypothesis import strategies as st

from data import starter
from data.catalogue.lookup import find
from data.catalogue.snapshot import Catalogue

CATALOGUE = Catalogue(
    0, {i.name: i for i in starter.impressions()}, {m.id: m for m in starter.motifs()}, {}
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("pucuak rabuang", "Pucuk Rebung"),
        ("PUCUK-REBUNG", "Pucuk Rebung"),
        ("pucukrebung", "Pucuk Rebung"),
        ("pucuk rebong", "Pucuk Rebung"),
        ("poetjoek reboeng", "Pucuk Rebung"),
        ("apa arti motif tumpal?", "Pucuk Rebung"),
        ("siku kluang", "Siku Keluang"),
        ("bunga cengkeh", "Bunga Cengkih"),
        ("subhanale", "Subahnale"),
        ("ketakwaan", "Ketakwaan"),
        ("harmony", "Kerukunan"),
        ("wellbeing", "Sejahtera"),
        ("tanggungjawab", "Tanggung Jawab"),
    ],
)
def test_spellings(typed, name):
    assert find(CATALOGUE, typed).sure.name == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [("pucuk", "Pucuk Rebung"), ("rukun", "Kerukunan"), ("takwa", "Ketakwaan"), ("itik", "Itik")],
)
def test_part_of_a_name_is_offered(typed, name):
    assert find(CATALOGUE, typed).near[0].name.startswith(name)


@pytest.mark.parametrize(
    "typed", ["halo", "terima kasih", "ok", "", "🧵", "motif", "bunga", "wayang"]
)
def test_talk_and_shared_names_open_nothing(typed):
    assert find(CATALOGUE, typed).sure is None


def test_every_entry_is_reached_by_its_own_name():
    for motif in CATALOGUE.motifs.values():
        assert find(CATALOGUE, motif.id).sure is motif
    for impression in CATALOGUE.impressions.values():
        assert find(CATALOGUE, impression.name).sure is impression
        assert find(CATALOGUE, impression.english).sure is impression


@given(st.text())
def test_what_is_sure_is_also_nearest(words):
    found = find(CATALOGUE, words)
    assert found.sure in (None, *found.near[:1])
