"""Captions that say which name is for which part."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.records.claims import singled_out
from data.records.labels import Label, read_label
from tests.data.records.test_visits import BOTH, CATALOGUE

REBUNG, TANJUNG = "Pucuk Rebung", "Bunga Tanjung"
BODY, FOOT, SIDES = ("scattered", "middle"), ("triangles", "bottom"), ("band", "sides")


def names(caption, *parts, seen=False):
    claims = read_label(CATALOGUE, caption, seen=seen).claims
    return {number: name.title() for number, name in singled_out(claims, parts).items()}


@pytest.mark.parametrize(
    "caption",
    [
        "1 Bunga Tanjung, 2 Pucuk Rebung",
        "2 pucuk rebung,1 bunga tanjung",
        "1 bunga tanjung 2 pucuk rebung",
        "1=Bunga Tanjung; 2=Pucuk Rebung.",
        "1: Bunga Tanjung\n2 - Pucuk Rebung",
        "no. 1 Bunga Tanjung dan no 2 Pucuk Rebung",
        "Bagian 1. Bunga Tanjung\nbahagian 2) Pucuk Rebung",
        "part 1 Bunga Tanjung and part 2 Pucuk Rebung",
        "① Bunga Tanjung ②Pucuk Rebung",
        "Bunga Tanjung (1), Pucuk Rebung (2)",
        "badan: Bunga Tanjung, kaki: Pucuk Rebung",
        "BADAN : bunga tanjung KAKI : pucuk rebung",
        "badan bunga tanjung kaki pucuk rebung",
        "badannya Bunga Tanjung dan tumpalnya Pucuk Rebung",
        "Motif badan kain: Bunga Tanjung. Motif kepala kain: Pucuk Rebung.",
        "- badan = Bunga Tanjung\n- punca = Pucuk Rebung",
        "Bunga Tanjung di badan, Pucuk Rebung pada kaki kain",
        "Bunga Tanjung di badan dan Pucuk Rebung di kaki",
        "Bunga Tanjung (badan), Pucuk Rebung (pinggir)",
        "tengah: Bunga Tanjung, bawah: Pucuk Rebung",
        "body: Bunga Tanjung; bottom border: Pucuk Rebung",
        "1️⃣ Bunga Tanjung 2️⃣ Pucuk Rebung",
        "yg 1 bunga tanjung yg 2 pucuk rebung",
        "yang nomor 1 itu bunga tanjung, yang nomor 2 itu pucuk rebung",
        "Motif: 1 Bunga Tanjung, 2 Pucuk Rebung",
        "badan nya bunga tanjung, kaki nya pucuk rebung",
        "yg di tengah itu bunga tanjung yg bawah itu pucuk rebung",
        "badan: Bunga Tanjung / kaki: Pucuk Rebung",
        "badan; Bunga Tanjung, kaki; Pucuk Rebung",
        "Badan:\nBunga Tanjung\nKaki:\nPucuk Rebung",
        "*Badan*: Bunga Tanjung | *Kaki*: Pucuk Rebung",
        "1. badan: Bunga Tanjung\n2. kaki: Pucuk Rebung",
        "Bunga Tanjung kat badan, Pucuk Rebung kat kepala",
        "Bunga Tanjung in the body, Pucuk Rebung on the border",
    ],
)
def test_captions_as_people_type_them(caption):
    assert names(caption, BODY, FOOT) == {1: TANJUNG, 2: REBUNG}
    label = read_label(CATALOGUE, caption)
    assert (set(label.motifs), label.note) == ({"bunga-tanjung", "pucuk-rebung"}, "")
    assert len(label.motif_name.split(", ")) == 2 and not label.fields


@pytest.mark.parametrize(
    ("caption", "parts", "named"),
    [
        ("badan: Bunga Tanjung, kaki: Pucuk Rebung", [BODY, FOOT, SIDES], {1: TANJUNG}),
        (
            "tepi kiri dan kanan: Pulir, kepala: Keker",
            [BODY, FOOT, SIDES],
            {3: "Pulir", 2: "Keker"},
        ),
        (
            "1, 3 Pulir, 2 Jejak Harimau",
            [BODY, FOOT, SIDES],
            {1: "Pulir", 2: "Jejak Harimau", 3: "Pulir"},
        ),
        ("1 tidak tahu, 2 Kaki Lipan", [BODY, FOOT], {2: "Kaki Lipan"}),
        ("badan ga tau, kaki pucuk rebong", [BODY, FOOT], {2: "Pucuk Rebong"}),
        ("badan polos kaki Pulir", [BODY, FOOT], {2: "Pulir"}),
        ("badan: Pulir", [BODY, BODY], {}),
        ("badan: Pulir dan Keker", [BODY, FOOT], {}),
        ("kepala: Pulir, kaki: Keker", [BODY, FOOT], {}),
        ("badan: Pulir, kaki: Keker", [BODY], {}),  # The map may have merged the two.
        ("1 Pulir, 2 Keker, 3 Kabut", [BODY, FOOT], {}),
        ("1. Pulir\n2. Keker", [BODY, FOOT], {}),
        ("2 Pulir", [BODY, FOOT], {}),
        ("bagian 2 Pulir", [BODY, FOOT], {2: "Pulir"}),
    ],
)
def test_only_a_place_that_singles_out_one_part_names_it(caption, parts, named):
    assert names(caption, *parts) == named


def test_beside_the_numbered_photo_any_number_is_a_part_s():
    assert names("1. Pulir\n2. Keker", BODY, FOOT, seen=True) == {1: "Pulir", 2: "Keker"}
    assert names("2 Pulir", BODY, FOOT, seen=True) == {2: "Pulir"}


@pytest.mark.parametrize(
    "caption",
    ["Kaki Lipan", "Pulir, kaki sobek", "Pulir, sobek di kaki", "Pulir\n1 helai, 2 meter"],
)
def test_a_name_or_a_remark_is_no_claim(caption):
    assert not read_label(CATALOGUE, caption).claims


@pytest.mark.parametrize(
    "caption",
    ["badan: polos", "badan: merah, kaki: emas", "kepala: Pulir?", "tepi: rusak", "bukan Pulir"],
)
def test_what_she_says_of_a_part_besides_its_motif_is_a_note(caption):
    assert read_label(CATALOGUE, caption) == Label(note=caption)


def test_a_list_on_one_line_and_a_numbered_field_are_no_claims():
    assert read_label(CATALOGUE, "1.Pulir 2.Kabut") == BOTH
    label = read_label(CATALOGUE, "Pulir\nRak: 2", seen=True)
    assert (label.claims, label.fields) == ((), {"Rak": "2"})


def test_the_rest_of_a_caption_is_read_as_ever():
    label = read_label(CATALOGUE, "Kabut, badan: Pulir, kaki: Keker, dari nenek\nPenenun: Siti")
    assert (label.motif_name, label.note, label.weaver) == (
        "Kabut, Pulir, Keker",
        "dari nenek",
        "Siti",
    )
    label = read_label(CATALOGUE, "Kain tua. Badan: Pulir dari Siak")
    assert label.motif_name == "Pulir" and "Kain tua" in label.note and "dari Siak" in label.note


@given(
    st.lists(st.sampled_from(["1 ", "2", "kaki", "di ", "@", "Pulir", *",\n:.() "]), max_size=30)
)
def test_no_word_beside_the_places_is_lost(pieces):
    words = [f"qx{chr(97 + n % 26)}{chr(97 + n // 26)}z" for n in range(len(pieces))]
    caption = "".join(
        word if each == "@" else each for each, word in zip(pieces, words, strict=True)
    )
    label = read_label(CATALOGUE, caption)
    kept = f"{label.motif_name} {label.note} {label.fields}"
    assert [word for word in words if word in caption and word not in kept] == []
