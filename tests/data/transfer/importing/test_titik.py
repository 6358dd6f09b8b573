"""The column Titik, as it is read into an import's rows."""

from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import TransferError
from data.transfer.importing.files import open_source
from data.transfer.importing.rows import ClothRow, Here, Options, PhotoRow, Reading
from data.transfer.importing.sources.table import plan_files
from data.transfer.importing.table.values import on_photo
from tests.data.transfer.samples import load, write

FORMS = [
    "{} {}",
    "{},{}",
    "{}, {}",
    "{};{}",
    "{}% {}%",
    "({}, {})",
    "{}x{}",
    "x={} y={}",
    "{} / {}",
]


@given(st.integers(2, 100), st.integers(0, 100), st.sampled_from(FORMS))
def test_points_as_people_type_them(x, y, form):
    assert on_photo(form.format(x, y)) == (x / 100, y / 100)


@pytest.mark.parametrize("cell", ["40,5 80,25", "40.5,80.25", "40,5; 80,25", "４０.５ ８０.２５"])
def test_decimals(cell):
    assert on_photo(cell) == pytest.approx((0.405, 0.8025))


@pytest.mark.parametrize(
    "cell",
    ["40", "40.8", "40,5,80", "40 80 10", "400 800", "-4 80", "0.4 0.8", "1.4, 102.1", "tengah"],
)
def test_what_is_no_point(cell):
    with pytest.raises(TransferError, match=r"is no point\. Write it as 40 80"):
        on_photo(cell)


async def read(home, tmp_path, table, kind):
    path = write(tmp_path / "in", {"t.csv": table, "a.jpg": 1, "b.jpg": 2}) / "t.csv"
    with ExitStack() as stack:
        reading = Reading(Options(), await Here.of(home))
        rows = list(plan_files(open_source([path], stack, tmp_path), reading))
    assert not (reading.problems or reading.blocking)
    return [row for row in rows if isinstance(row, kind)]


@pytest.mark.parametrize("heading", ["Titik", "at", "TITIK (x y)"])
async def test_one_photo_in_several_rows_of_motifs(home, tmp_path, heading):
    table = f"Nama,Foto,{heading}\nPulir,a.jpg,40 80\nCorak Uji,a.jpg,10 5\nKeker,b.jpg,\n"
    assert [row.photo.points for row in await read(home, tmp_path, table, PhotoRow)] == [
        ((0.4, 0.8, "pulir"),),
        ((0.1, 0.05, "corak-uji"),),
        (),
    ]


@pytest.mark.parametrize("number", ["A1", ""])
async def test_a_cloth_with_several_points_is_one_record(home, tmp_path, number):
    table = f"No Inv,Motif,Penenun,Foto,Titik,Tampil\n{number},Pulir,Siti,a.jpg,40 80,ya\n"
    table += f"B2,Kabut,Ani,b.jpg,,ya\n{number},Keker,,a.jpg,10 5,tidak\n"
    first, second = await read(home, tmp_path, table, ClothRow)
    (photo,) = first.photos
    assert photo.points == ((0.4, 0.8, "pulir"), (0.1, 0.05, "keker"))
    assert (first.motifs, first.said["weaver"], first.shown) == (("pulir", "keker"), "Siti", False)
    assert (second.photos[0].points, second.shown) == ((), True)


async def test_the_point_of_an_unknown_motif_is_kept_for_the_curator(home, tmp_path):
    table = "No Inv,Motif,Foto,Titik\nA1,Corak Uji,a.jpg,40 80\n"
    (cloth,) = await read(home, tmp_path, table, ClothRow)
    assert (cloth.sure, cloth.said["fields"]["Titik 40 80"]) == (False, "Corak Uji")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Pulir,a.jpg,140 80", '"140 80" is no point'),
        ("Pulir,a.jpg|b.jpg,40 80", "a row with a point needs one photo and one motif"),
        ("Pulir,,40 80", "a row with a point needs one photo and one motif"),
        ("Pulir & Keker,a.jpg,40 80", "a point marks one motif"),
    ],
)
async def test_a_bad_point_names_its_row(home, tmp_path, row, message):
    files = {"t.csv": f"Motif,Foto,Titik\n{row}\n", "a.jpg": 1, "b.jpg": 2}
    with pytest.raises(TransferError, match=f"row 2: {message}"):
        await load(home, write(tmp_path / "in", files) / "t.csv")
