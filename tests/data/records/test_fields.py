import pytest

from data.records.corrections import with_fields


@pytest.mark.parametrize(
    ("stored", "given", "expected"),
    [
        ({}, {"Year": "1985", "saiz": "2 m"}, {"Tahun": "1985", "Ukuran": "2 m"}),
        ({"Tahun": "1985"}, {"YEAR": "1990"}, {"Tahun": "1990"}),
        ({"Year": "1985"}, {"Tahun": "1990"}, {"Year": "1990"}),
        ({"No. Inventaris": "A-1", "Rak": "3"}, {"Inventory no.": ""}, {"Rak": "3"}),
        ({"Year": "1985", "Tahun": "1990"}, {"Year": ""}, {"Tahun": "1990"}),
    ],
)
def test_a_usual_field_is_one_field_in_every_language(stored, given, expected):
    assert with_fields(stored, given) == expected
