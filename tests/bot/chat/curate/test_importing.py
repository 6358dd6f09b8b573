import threading

from bot.chat.curate import importing
from data.catalogue import parts
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_motif
from data.recognition import teaching
from data.records.record import list_records
from data.transfer.importing import run
from tests.bot.conftest import CURATOR
from tests.data.transfer.samples import INPUTS, zipped
from tests.process import eventually


async def test_an_inventory_is_previewed_answered_imported_and_undone(telegram, bot, tmp_path):
    curator = telegram.person("Kurator", user_id=CURATOR)
    files = {
        f"Museum/{name}": (INPUTS / name).read_bytes() for name in ("foto/1.jpg", "foto/2.jpg")
    }
    files["Museum/daftar.csv"] = (INPUTS / "inventory.csv").read_bytes()
    reply = await curator.send_document(zipped(tmp_path / "m.zip", files).read_bytes(), "../m.zip")
    assert "Ada 1 foto yang tidak ditemukan" in reply.text
    reply = await curator.tap(reply, "Lewati")
    assert '"Siku Keluwang" tidak ada di katalog. Apakah maksudnya Siku Keluang?' in reply.text
    reply = await curator.tap(await curator.tap(reply, "Tambahkan sebagai baru"), "Ubah jawaban")
    await bot.restart()
    reply = await curator.tap(reply, "Siku Keluang")
    assert "Catatan kain baru: 3\n• menunggu ditinjau: 1\nFoto baru: 2" in reply.text
    assert "foto/3.jpg" in (await curator.tap(reply, "Rincian")).documents[0].decode()
    assert await list_records(bot.db) == []
    done = await curator.tap(reply, "Impor", times=2)
    records = await list_records(bot.db)
    assert [record.motif for record in records] == ["pucuk-rebung", "siku-keluang", None]
    assert list((bot.home.folder / "outgoing").iterdir()) == []
    await curator.tap(done, "Batalkan")
    assert await list_records(bot.db) == []


async def test_only_what_the_preview_showed_is_imported(telegram, bot):
    curator = telegram.person("Kurator", user_id=CURATOR)
    table = b"nama,makna\n<b>Bunga Uji,Sabar\n"
    assert "Impor" not in (await telegram.person().send_document(table, "t.csv")).text
    preview = await curator.send_document(table, "t.csv")
    assert "Motif baru (1): <b>Bunga Uji" in preview.text
    await save_motif(bot.db, Motif("b-bunga-uji", "<b>Bunga Uji"), meaning_id="Lain")
    again = await curator.tap(preview, "Impor")
    assert "Motif yang berubah (1)" in again.text
    await curator.tap(again, "Menu")
    assert await bot.db.value("SELECT meaning_id FROM motifs") == "Lain"


async def test_a_refusal_names_the_cause_and_no_path(telegram, bot):
    curator = telegram.person("Kurator", user_id=CURATOR)
    reply = await curator.send_document(b"a,b\n1,2\n", "t.csv")
    assert "\nt.csv tidak punya baris judul kolom" in reply.text
    reply = await curator.send_document(
        b"Motif,Lintang,Bujur,Foto\nPulir,{0},1,\nKeker,,,a\n", "t.csv"
    )
    assert 'baris 2: "{0}" bukan lintang' in reply.text
    assert (
        'baris 3: foto "a" tidak ada' in (await curator.tap(reply, "Rincian")).documents[0].decode()
    )


async def test_a_large_import_is_made_by_another_process(telegram, bot, monkeypatch):
    monkeypatch.setattr(run, "SMALL_FILES", 0)
    monkeypatch.setattr(run, "import_paths", None)  # It is not to run here.
    curator = telegram.person("Kurator", user_id=CURATOR)
    table = b"No. Inventaris,Motif,Foto\nA-1,Pulir,a.jpg\n"
    question = await curator.send_document(table, "t.csv")
    assert "Ada 1 foto yang tidak ditemukan" in question.text
    done = await curator.tap(await curator.tap(question, "Lewati"), "Impor")
    assert "Selesai" in done.text
    assert [record.motif for record in await list_records(bot.db)] == ["pulir"]


async def test_she_sees_the_mapping_of_her_photos_go_on(telegram, launch, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "SOON_MAPPED", 1)
    bot = await launch(engine="dino", starter=False)
    begun, mapping = threading.Event(), teaching._map
    monkeypatch.setattr(teaching, "_map", lambda *given: begun.wait(20) and mapping(*given))
    curator = telegram.person("Kurator", user_id=CURATOR)
    photos = zipped(tmp_path / "f.zip", {f"Pulir/{n}.jpg": n for n in range(2)}).read_bytes()
    await curator.tap(await curator.send_document(photos, "f.zip"), "Impor")
    first = "Mencari bagian-bagian foto: 0 dari 2"
    assert any(first in message.text for message in curator.phone.messages)
    begun.set()
    done = "semua foto sudah ditemukan"
    await eventually(lambda: any(done in message.text for message in curator.phone.messages))
    assert not await parts.unmapped_count(bot.db)
