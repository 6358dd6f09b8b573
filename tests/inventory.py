"""A made-up museum inventory of 17 columns, as Excel saves it, and a photo for each row.

`python -m tests.inventory FOLDER [ROWS]` writes one.
"""

import random
import sys
from pathlib import Path

from tests.data.transfer.samples import picture, saved_by_excel, write

MOTIFS = ("Pucuk Rebung", "Siku Keluang", "Tampuk Manggis", "Awan Larat", "Pulir", "Keker")
REGENCIES = ("Siak", "Bengkalis", "Pelalawan")


def inventory_row(number, draw):
    """Every tenth has two motifs. One in 30 is misspelt, one unidentified and one private."""
    names = draw.sample(MOTIFS, 1 if number % 10 else 2)
    names = {7: ["Siku Keluwang"], 13: ["belum teridentifikasi"]}.get(number % 30, names)
    minutes, seconds = draw.randrange(60), draw.randrange(60)
    decimal = f"{1 + minutes / 60 + seconds / 3600:.5f}".replace(".", ",")
    return {
        "No. Inventaris": f"INV-{number:04}",
        "Nama Benda": draw.choice(("Kain samping", "Selendang", "Tanjak")),
        "Motif": ", ".join(names),
        "Desa": f"Desa Contoh {number % 7}",
        "Kabupaten": draw.choice(REGENCIES),
        "Penenun": f"Penenun Contoh {number % 23}",
        "Tahun": draw.choice(("±1985", "1990", "awal 1970-an")),
        "Bahan": draw.choice(("sutra; benang emas", "katun")),
        "Ukuran": f"{draw.randrange(150, 220)} × {draw.randrange(60, 110)} cm",
        "Lintang": decimal if number % 2 else f"1°{minutes:02}'{seconds:02}\"LU",
        "Bujur": "102,1187" if number % 2 else "102°07'07\"BT",
        "Tanggal Foto": f"{1 + number % 28:02}/{1 + number % 12:02}/2025",
        "Letak": f"Lemari {number % 9}",
        "Nilai": f"Rp {draw.randrange(1, 9)}.000.000",
        "Keterangan": f'Hibah ke-{number}, "<b>utuh</b>"\nbaris kedua',
        "Boleh ditampilkan": "Tidak" if number % 30 == 21 else "Ya",
        "Foto": f"D:\\Museum\\foto\\IMG_{number:05}.jpg",
    }


def write_inventory(folder, count=300, side=48):
    """The table's path, and its rows."""
    draw = random.Random(0)
    table = [inventory_row(number, draw) for number in range(1, count + 1)]
    for number in range(1, count + 1):
        write(folder, {f"foto/IMG_{number:05}.jpg": picture(number, side=side)})
    return saved_by_excel(folder / "inventaris.csv", table), table


if __name__ == "__main__":
    print(write_inventory(Path(sys.argv[1]), *map(int, sys.argv[2:]))[0])
