from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.planning import measures
from data.planning.measures import Measures, PastLimit

SARONG = {"length": 200, "width": 90}


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        *(
            (words, SARONG)
            for words in (
                "sarung pengantin 200x90",
                "200 × 90 cm",
                "90cm X 200cm",
                "2 x 0,9 m",
                "2m x 90",
                "2mx90cm",
                "2 x 90 cm",
                "p x l 200*90",
                "P: 200cm L: 90cm",
                "panjangnya sekitar 2 meter, lebarnya 90 senti untuk anak2",
                "panjang 200 lebar 90",
                "sarung 2 m lebar 90 cm",
                "2 meter panjang 90 cm lebar",
                "labuh dua meter, lebar sembilan puluh sentimeter",
                "two metres long and 900 mm wide",
                "length 2.000 mm\nwidth .9 m",
                "２００ by ９０ cm",
                "lebar kain 90 cm panjang kain 2 m",
                "panjang kainnya mau 2 meteran, lebarnya dibuat 90an aja ya kak",
                "kurang lebih 2 m x 90",
            )
        ),
        ('72" x 40"', {"length": 182.88, "width": 101.6}),
        ('6\'6" x 40"', {"length": 198.12, "width": 101.6}),
        ("1 3/4 m x ¾ m", {"length": 175, "width": 75}),
        ("lima belas ratus benang", {"ends": 1500}),
        ("lebar 80 lungsi 1200", {"width": 80, "ends": 1200}),
        ("72 x 40 in", {"length": 182.88, "width": 101.6}),
        ("2,25 m x 42 inci", {"length": 225, "width": 106.68}),
        ("lebar 1,250 m", {"width": 125}),
        ("uk. 180 x 50", {"length": 180, "width": 50}),  # Nobody means 180 cm by 50 inches.
        ("6 x 3 ft", {"length": 182.88, "width": 91.44}),
        ("1m80 x 90", {"length": 180, "width": 90}),
        ("panjang satu meter delapan puluh senti", {"length": 180}),
        ("lebar 1 meter 20 benang per cm", {"width": 100, "density": 20}),
        ("dua meter seperempat", {"length": 225}),
        ("tiga perempat meter lebarnya", {"width": 75}),
        ("lebar semeter", {"width": 100}),
        ("seratus delapan puluh lima cm", {"length": 185}),
        ("a hundred and eighty cm long", {"length": 180}),
        ("satu koma delapan meter", {"length": 180}),
        *(
            (words, {"length": 250})
            for words in ("2½ m", "2 1/2 meter", "dua setengah meter", "2 meter setengah")
        ),
        ("two and a half yards", {"length": 228.6}),
        *(
            (words, {"density": 20})
            for words in (
                "20 benang per cm",
                "lungsi 20/cm",
                "kerapatan lusi 200 helai tiap 10 cm",
                "1 cm = 20 benang",
                "per cm ada 20 urat",
                "sisir 10 gigi per cm",
                "50,8 benang seinci",
                "sisir 5 gigi per cm isi 4 benang per gigi",
                "20 bng percm",
                "20 benang dalam 1 cm",
                "20 threads in a cm",
                "50.8 epi",
                "50.8 ends/in",
                "twenty threads to the cm",
            )
        ),
        ("1.680 benang lungsi", {"ends": 1680}),
        ("warp of 1,680 threads", {"ends": 1680}),
        ("loseng dua ribu", {"ends": 2000}),
        ("tuhuak ampek", {"cell": 4}),
        ("2 benang per kotak", {"cell": 2}),
        ("satu kotak 5 benang", {"cell": 5}),
        ("8 baris per cm", {"rows": 8}),
        ("200x90 cm 18 benang/cm tuhuak 2", SARONG | {"density": 18, "cell": 2}),
        ("lebar 100 cm 1680 benang", {"width": 100, "ends": 1680}),
        ("satu sarung dengan Bunga Tiga Dara", {}),
    ],
)
def test_her_own_words_are_understood(words, meant):
    told = Measures().told(words)
    assert (told.given, told.unclear) == (pytest.approx(meant), ())
    assert measures.spoken(words) == bool(meant)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("90 cm", {"length", "width"}),
        ("20 cm", {"width"}),  # or the rest of "2 m 20 cm"
        ("lebar 40", {"width"}),  # in cm or in inches
        ("tambah panjang 50 cm", {"length"}),
        ("kerapatan 40", {"density"}),
        ("benang 2", {"cell"}),
        ("tekat tiga", {"cell", "rows"}),
        ("sisir 60", {"density", "rows"}),
        ("pakan 20 per cm", {"density", "rows"}),
        ("panjang empat hasta", set()),
        ("panjang 3 tombak", {"length"}),
        ("untuk 250 tamu", {"length", "ends"}),
        ("tahun 1.000.000", set()),
    ],
)
def test_a_number_with_no_sure_reading_is_kept_as_a_question(words, offered):
    told = Measures().told(words)
    [number] = told.unclear
    assert not told.given
    assert {reading.quantity for reading in number.readings} >= offered
    assert bool(number.readings) == bool(offered)


def test_a_second_number_for_the_same_thing_is_asked_about():
    told = Measures().told("panjang 2 m, panjang 180 cm")
    assert told.given == {"length": 200}
    assert told.answered(told.unclear[0].readings[0]) == Measures({"length": 180})


@pytest.mark.parametrize(
    ("words", "quantity"),
    [
        ("500 x 100 cm", "length"),
        ("12 meter", "length"),
        ("2 x 2 m", "width"),
        ("lebar 0 cm", "width"),
        ("panjang " + "9" * 400, "length"),
        ("300 benang per cm", "density"),
        ("20 benang per 0 cm", "density"),
        ("50000 benang", "ends"),
        ("tuhuak 2,5", "cell"),
        ("5 " * 13, "numbers"),
    ],
)
def test_a_measure_past_its_limit_is_refused(words, quantity):
    with pytest.raises(PastLimit) as refused:
        Measures().told(words)
    assert refused.value.what == quantity


def test_a_new_width_keeps_her_density_and_counts_the_warp_again():
    told = Measures().told("1700 benang, 17 benang per cm").told("lebar 80 cm")
    assert told.given == {"density": 17, "width": 80}


WORDS = "panjang lebar wide x cm m inci hasta benang gigi baris per kotak tuhuak sisir kain ,"


@given(st.lists(st.sampled_from([*WORDS.split(), "2", "20", "90", "1,5", "1.680"]), max_size=9))
def test_no_number_is_dropped(words):
    try:
        told = Measures().told(" ".join(words))
    except PastLimit:
        return
    figures = sum(word[0].isdigit() for word in words)
    # "170 per 10 cm" and "1 m 90" are one measure each.
    spans = sum(a in ("per", "m") and b[0].isdigit() for a, b in pairwise(words))
    spans += " ".join(words).count("per gigi")
    assert figures - spans <= len(told.given) + len(told.unclear) <= figures


@given(st.text() | st.lists(st.sampled_from([*measures._WORDS, "2", "٣", "1.2.3"])).map(" ".join))
def test_any_words_are_read_or_refused(words):
    try:
        told = Measures().told(words)
    except PastLimit:
        return
    for quantity, value in told.given.items():
        assert measures.LIMITS[quantity][0] <= value <= measures.LIMITS[quantity][1]
