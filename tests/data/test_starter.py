import re
import sqlite3
from collections import Counter

import pytest

from data import starter
from data.catalogue.motif import CATEGORIES, slug
from data.catalogue.snapshot import load_catalogue

ROWS = starter.table("motifs")
MOTIFS = {motif.id: motif for motif in starter.motifs()}
DRAWN = list(starter.chart_texts())
RIAU = {motif.id for motif in MOTIFS.values() if motif.region == "Riau"}
# A motif is drawn as its first row knows it; a look from another region does not count.
LOOKS = {row["id"]: row["look_en"] for row in reversed(ROWS)}
PLACES = {"kepala", "badan", "kaki", "tepi", "atas", "jalur", "tabur"}


def test_a_described_chart_rests_on_a_cited_look():
    described = [motif for motif in DRAWN if starter.chart(motif).basis == "described"]
    assert described
    assert [motif for motif in described if not (LOOKS[motif] and MOTIFS[motif].sources)] == []


@pytest.mark.parametrize("motif", [m for m in DRAWN if MOTIFS[m].placement])
def test_a_border_motif_never_covers_the_cloth(motif):
    border = set(MOTIFS[motif].placement) <= {"kaki", "tepi", "atas", "jalur"}
    fields = [design for design in starter.chart(motif).designs if design.motif_band is None]
    assert not (border and fields)


def test_no_text_speaks_of_its_own_source():
    texts = [text for row in ROWS for key, text in row.items() if key[-3:] in ("_id", "_ms", "_en")]
    assert [text for text in texts if re.search("sumber|source|ketaqwaan", text, re.I)] == []


def test_stored_impressions_take_the_one_spelling():
    db = sqlite3.connect(":memory:")
    folder = starter.FOLDER.parent / "migrations"
    for path in sorted(folder.glob("00[123]_*")):
        db.executescript(path.read_text("utf-8"))
    db.executescript("""
        INSERT INTO impressions VALUES ('Ketaqwaan', 'Piety'), ('Ketakwaan', '');
        INSERT INTO motifs (id, name, impressions)
        VALUES ('a', 'A', '["Tahu Diri", "Ketaqwaan", "Amanah", "Ketakwaan"]'), ('b', 'B', NULL);
        INSERT INTO searches VALUES (1, 1, 1, 1, 1, '', '', '', '', '{"Ketaqwaan": 1}', 0, NULL);
    """)
    db.executescript((folder / "009_ketakwaan.sql").read_text("utf-8"))
    assert db.execute("SELECT name FROM impressions").fetchall() == [("Ketakwaan",)]
    stored = db.execute("SELECT impressions FROM motifs").fetchall()
    assert stored == [('["Tahu Diri","Ketakwaan","Amanah"]',), (None,)]
    assert db.execute("SELECT result FROM searches").fetchall() == [('{"Ketakwaan": 1}',)]
    db.close()


async def test_a_new_home_has_a_catalogue_of_the_papers_size(home):
    catalogue = await load_catalogue(home)
    drawn = {picture.motif for picture in catalogue.pictures.values()}
    assert len(drawn) >= 40
    assert len(catalogue.pictures) >= 142
    assert len({name for motif in drawn for name in MOTIFS[motif].impressions}) >= 24


def test_each_category_has_several_drawn_motifs():
    counts = Counter(MOTIFS[motif].category for motif in DRAWN)
    assert set(counts) == set(CATEGORIES)
    assert min(counts.values()) >= 4


@pytest.mark.parametrize("name", ["motifs", "colours", "customs"])
def test_lore_is_cited_and_in_three_languages(name):
    for row in starter.table(name):
        sources = starter.listed(row["sources"])
        assert sources, row
        assert all(url.startswith(("http://", "https://")) and " " not in url for url in sources)
        for text in [column.removesuffix("_en") for column in row if column.endswith("_en")]:
            english, indonesian, malay = (row[f"{text}_{code}"] for code in ("en", "id", "ms"))
            assert bool(english) == bool(indonesian) == bool(malay), row
            assert not english or english not in (indonesian, malay), row


def test_impressions_exist_and_come_only_with_a_meaning():
    names = {impression.name for impression in starter.impressions()}
    assert len(names) == 27
    for row in ROWS + starter.table("colours"):
        carried = starter.listed(row["impressions"])
        assert set(carried) <= names, row
        assert len(carried) in ((1, 2, 3) if row["meaning_en"] else (0,)), row


def test_motif_rows_use_the_documented_values():
    assert len({(row["id"], row["region"]) for row in ROWS}) == len(ROWS)
    for row in ROWS:
        assert row["category"] in ("", *CATEGORIES), row
        assert set(starter.listed(row["placement"])) <= PLACES, row
    for motif in MOTIFS.values():
        assert motif.id in (slug(motif.name), slug(f"{motif.name} {motif.region}"))


def test_customs_speak_only_of_riau_motifs():
    customs = starter.table("customs")
    assert customs
    for custom in customs:
        assert set() < set(starter.listed(custom["motifs"])) <= RIAU, custom


def test_the_seven_customary_colours_have_a_meaning():
    colours = [row["id"] for row in starter.table("colours") if row["meaning_en"]]
    assert colours == ["yellow", "gold", "green", "red", "blue", "black", "white"]
