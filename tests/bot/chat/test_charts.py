"""Correcting a chart, keeping it, and its files."""

import io
import logging
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from core.chart import Chart, files, tracing
from data.charts import kept
from data.chat import retention
from tests.closeups import anchors

COLOURS = tuple((40 * n, 255 - 40 * n, 90) for n in range(6))


def doubtful_chart(kind="toml"):
    """It has a gap of five rows whose count is in doubt, and one doubtful cell."""
    cells, doubtful = np.eye(20, dtype=np.uint8), np.zeros((20, 20), bool)
    cells[4:9] = 0
    doubtful[6], doubtful[15, 2] = True, True
    return files.write(Chart(cells, doubtful, COLOURS), kind)


async def downloaded(person, screen):
    sheet = await person.tap(screen, "Lembar pola")
    return [*map(files.read, (await person.tap(sheet, "Berkas pola")).documents)]


async def keep(person, name, **how):
    chart = await person.send_document(doubtful_chart(), "a.toml", "/pola")
    asked = await person.tap(chart, "Simpan pola")
    return await person.send(name, **({"reply_to": asked} if how else {}))


@pytest.mark.parametrize("kind", files.KINDS)
async def test_the_chat_takes_and_gives_each_file_with_its_doubts(ani, kind):
    shown = await ani.send_document(doubtful_chart(kind), f"POLA.{kind.upper()}")
    assert "Ada 2 tempat" in shown.text
    assert "Simpan ke catatan" not in shown.buttons
    sent = files.read(doubtful_chart())
    for chart in await downloaded(ani, shown):
        assert (chart.rows, chart.doubts) == (sent.rows, sent.doubts)


async def test_a_broken_file_is_told_from_a_photo(ani):
    assert "tidak bisa dibaca" in (await ani.send_document(b"[WIF]\nVersion=1.1", "a.wif")).text


async def test_she_goes_through_the_doubts(ani):
    gap = await ani.tap(await ani.send_document(doubtful_chart(), "a.toml"), "Periksa")
    assert "5 baris yang sama" in gap.text
    for label, count in (("Kurangi", 4), ("Tambah", 5), ("Tambah", 6)):
        assert f"{count} baris yang sama" in (await ani.tap(gap, label)).text
    cell = await ani.tap(gap, "Jumlahnya benar")
    assert "Baris 17, kolom 3" in cell.text
    passed = await ani.tap(cell, "Lewati")
    assert "tetap bertanda" in passed.text
    done = await ani.tap(await ani.tap(passed, "Periksa"), "benang 1")
    assert "Tidak ada lagi" in done.text
    chart, *_ = await downloaded(ani, done)
    assert (chart.cells.shape, chart.cells[16, 2], chart.doubts) == ((21, 20), 1, [])


async def test_she_corrects_by_row_and_column_and_undoes(bot, ani):
    first = await ani.send_document(doubtful_chart(), "a.toml")
    await ani.tap(first, "Perbaiki")
    assert "tidak saya temukan" in (await ani.send("baris 21 kolom 1")).text
    spot = await ani.tap(await ani.send("baris 1 kolom 2"), "→")
    await ani.tap(spot, "benang 2")
    await ani.tap(await ani.send("baris 2"), "Hapus baris")
    await bot.restart()
    cropped = await ani.tap(await ani.send("baris 1-3 kolom 1-4"), "Potong")
    unfolded = await ani.tap(await ani.tap(cropped, "Cerminkan"), "Sambung ke kanan")
    assert (await downloaded(ani, unfolded))[0].rows == ["#.o.o.#", "..#.#..", "...#..."]
    assert "4 kolom, 3 baris" in (await ani.tap(unfolded, "Urungkan")).text
    assert "20 kolom, 19 baris" in (await ani.tap(unfolded, "Urungkan")).text


async def test_a_button_made_for_other_rows_changes_nothing(ani):
    first = await ani.send_photo(anchors(), "/pola")
    band = await ani.tap(first, "Satu jalur")
    late = await ani.tap(first, "Satu ulangan")
    assert "sudah berubah" in late.text
    assert late.photos == band.photos


async def test_her_photo_stands_beside_a_doubt_until_it_is_deleted_from_the_group(
    telegram, ani, monkeypatch
):
    def doubting(pixels, trace=tracing.trace):
        traced = trace(pixels)
        doubtful = np.zeros_like(traced.pattern.doubtful)
        doubtful[9, 9] = True
        return replace(traced, pattern=replace(traced.pattern, doubtful=doubtful))

    def area(reply):
        return np.prod(Image.open(io.BytesIO(reply.photos[0])).size)

    monkeypatch.setattr(tracing, "trace", doubting)
    ani = ani.inside(telegram.group(privacy=False))
    traced = await ani.send_photo(anchors(), "/pola")
    beside = await ani.tap(traced, "Periksa")
    ani.phone.delete(traced.sent)
    alone = await ani.tap(await ani.tap(beside, "Lewati"), "Periksa")
    assert "Baris 10, kolom 10" in alone.text
    assert area(beside) > 1.5 * area(alone)


async def test_a_named_chart_outlasts_its_search_until_she_deletes_it(bot, ani, monkeypatch):
    monkeypatch.setattr(kept, "MOST_NAMED", 2)
    await ani.tap(await keep(ani, "<b>Tepi</b> Mak"), "Putar")
    assert "sudah punya" in (await keep(ani, "<B>TEPI</B>  mak")).text
    await ani.send("Kaki")
    third = await ani.send_document(doubtful_chart(), "a.toml")
    assert "itu batasnya" in (await ani.tap(third, "Simpan pola")).toast
    await bot.db.execute("UPDATE searches SET created = 0")
    await retention.expire(bot.db)
    assert await bot.db.value("SELECT count(*) FROM charts") == 2

    shown = await ani.tap(await ani.send("/polaku"), "<b>Tepi</b> Mak")
    assert shown.text.startswith("<b>Tepi</b> Mak")
    assert (await downloaded(ani, shown))[0].rows == files.read(doubtful_chart()).turned().rows
    left = await ani.tap(await ani.tap(shown, "Hapus pola"), "Ya, hapus")
    assert left.buttons[:2] == ["Kaki", "Buat pola"]
    await ani.tap(await ani.send("/hapus"), "Ya, hapus")
    assert not await bot.db.rows("SELECT 1 FROM charts")


async def test_what_she_does_to_a_kept_chart_in_private_never_reaches_the_group(telegram, ani):
    group = telegram.group(privacy=False)
    budi = telegram.person("Budi")
    shown = await keep(ani.inside(group), "Rahasia", replying=True)
    await ani.tap(await ani.tap(await ani.send("/polaku"), "Rahasia"), "Perbaiki")
    await ani.tap(await ani.send("1-3 1-4"), "Potong")
    his = await budi.inside(group).tap(shown, "Putar")
    assert "20 kolom, 20 baris" in his.text
    assert "Rahasia" not in his.text
    assert "belum menyimpan" in (await budi.send("/polaku")).text


async def test_her_float_limit_is_kept_and_marks_the_sheet(ani):
    wide = files.write(Chart.plain(np.tri(12, dtype=np.uint8), COLOURS), "toml")
    sheet = await ani.tap(await ani.send_document(wide, "a.toml"), "Lembar pola")
    await ani.tap(sheet, "Batas loncatan")
    assert "jumlah kotaknya" in (await ani.send("2 cm")).text
    marked = await ani.send("4 benang")
    assert marked.photos != sheet.photos
    assert "4" in (await ani.tap(marked, "Batas loncatan")).text


async def test_printing_her_name_for_a_chart_logs_none_of_its_letters(ani, caplog):
    shown = await keep(ani, "Tepi Mak")
    caplog.clear()
    caplog.set_level(logging.DEBUG)
    assert (await ani.tap(await ani.tap(shown, "Lembar pola"), "PDF")).documents
    assert "Glyph names" not in caplog.text  # fontTools lists those that a page uses.
