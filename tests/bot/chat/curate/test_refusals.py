"""What curators are told about photos, and what they can and cannot undo of a "no"."""

from datetime import UTC, datetime

from core.photo import scrub
from data import gate
from data.catalogue.motif import Motif
from data.catalogue.snapshot import save_picture
from data.curation import photos
from data.curation.editor import Editor
from data.photos.access import CHAT
from data.records import consent, states
from data.records.record import RecordPhoto, find_record
from tests.bot.chat.curate.conftest import catalogue, motif
from tests.bot.chat.curate.test_any_chat import COLOURS, plain_photo, records_in
from tests.bot.chat.curate.test_sheets import add, listed
from tests.bot.chat.record.conftest import agreeing, record
from tests.data.transfer.samples import zipped
from tests.fieldwork import snapshot


def today():
    return f"{datetime.now(UTC):%Y-%m-%d}"


async def opened(curator, number=1, which=0):
    menu = await curator.tap(await curator.send(f"/tinjau {number}"), "Perbaiki")
    return await curator.tap(await curator.tap(menu, "🖼 Foto"), which)


async def public(bot, number=1):
    return list(await gate.files(bot.home, CHAT, (await find_record(bot.db, number)).digests))


async def test_a_photo_says_who_can_see_it_and_why(telegram, ani, curator, bot):
    other = telegram.person("Bu Rina")
    await other.send("/mulai")
    await bot.app.roles.give(other.id, "curator", "Bu Rina")
    await record(ani, snapshot(1))
    assert "catatan no. 1 menunggu kurator" in (await opened(curator)).text
    await curator.tap(await curator.send("/tinjau"), "✅ Setujui")
    assert "Semua orang bisa melihatnya di obrolan" in (await opened(curator)).text

    await other.tap(await opened(other), "Sembunyikan")
    hidden = await opened(curator)
    assert f"seorang kurator (Bu Rina) melarangnya ditampilkan pada {today()}" in hidden.text
    await curator.tap(hidden, "Tampilkan")
    assert await public(bot)


async def test_a_curator_cannot_lift_a_contributor_s_no(ani, curator, bot):
    await record(ani, snapshot(1))
    [digest] = (await find_record(bot.db, 1)).digests
    await save_picture(bot.db, digest, Motif("pulir", "Pulir"))  # The same bytes, imported.
    await curator.tap(await curator.send("/tinjau"), "✅ Setujui")
    hidden = await curator.tap(await opened(curator), "Sembunyikan")
    await agreeing(ani, "kurator saja")
    lifted = await curator.tap(hidden, "Tampilkan")
    assert (
        "Hanya kurator" in lifted.text and "Ani Lestari" in lifted.text and today() in lifted.text
    )
    assert "Tampilkan" not in lifted.buttons and not await public(bot)


async def test_a_photo_rejected_as_private_is_marked_and_never_shown(ani, curator, bot):
    await record(ani, snapshot(1))
    await curator.tap(await curator.tap(await curator.send("/tinjau"), "Tolak"), "wajah")
    replacement = bot.home.store_picture(scrub(snapshot(2)))
    await states.add_photos(bot.db, 1, [RecordPhoto(replacement)])
    await states.change(bot.db, 1, status="waiting")
    for number in (2, 3, 4):
        await add(bot, number)

    sheet = await curator.send("/tinjau")
    assert "👤 1 foto pernah ditolak" in sheet.text
    after = await curator.tap(sheet, "Setujui 3")
    assert listed(after) == [1] and not any("Setujui" in label for label in after.buttons)
    card = await curator.tap(after, "1")
    assert "👤" in card.text
    await curator.tap(card, "✅ Setujui")
    assert await public(bot) == [replacement]
    private = await opened(curator)
    assert f"wajah atau data pribadi pada {today()}" in private.text
    assert "⭐ Gambar kartu" not in private.buttons


async def test_a_credit_is_read_before_it_is_printed(ani, curator, bot):
    async def printed():
        [digest] = (await find_record(bot.db, 1)).digests
        return (await catalogue(bot)).pictures[digest].credit

    await consent.choose_publishing(bot.db, ani.id, web=True, credit="Ani L.")
    await record(ani, snapshot(1))
    card = await curator.send("/tinjau")
    assert "“Ani L.”" in card.text
    await curator.tap(card, "✅ Setujui")

    await consent.choose_publishing(bot.db, ani.id, credit="Beli <b>di toko kami")
    asked = await curator.tap(await curator.send("/tinjau"), "Masukan (1)")
    assert "Beli <b>di toko kami" in asked.text and "Beli" not in await printed()
    await consent.choose_publishing(bot.db, ani.id, credit="Judi daring")
    asked = await curator.tap(asked, "Terima")  # She has not read this one.
    assert "tidak ada yang berubah" in asked.text and "Judi" not in await printed()
    assert "Tidak ada lagi" in (await curator.tap(asked, "Tolak")).text
    assert "Judi" not in await printed()

    await consent.choose_publishing(bot.db, ani.id, credit="Sanggar Ani")
    await curator.tap(await curator.tap(await curator.send("/tinjau"), "Masukan"), "Terima")
    assert await printed() == "Sanggar Ani"


async def test_the_history_shows_the_photo_and_the_records_of_a_change(curator, bot):
    for number, colour in enumerate(COLOURS, 1):
        await add(bot, number, plain_photo(colour), shown=True)
    await curator.tap(await curator.send("/tinjau"), "Setujui 4")
    await photos.hide(Editor(bot.home), (await find_record(bot.db, 3)).digests)

    bulk = await curator.tap(await curator.send("/riwayat"), "#1")
    assert "no. 1, 2, 3, 4" in bulk.text
    assert records_in((await curator.tap(bulk, "No. 2")).photos) == {2}
    hiding = await curator.tap(await curator.send("/riwayat"), "#2")
    assert records_in(hiding.photos) == {3} and "terkena: no. 3" in hiding.text
    assert "diberi larangan tampil: 1" in hiding.text
    one = await curator.tap(await curator.tap(hiding, "Gambar (1)"), "1")
    assert "pengelola melarangnya" in one.text


async def test_undoing_an_import_says_what_stays(curator, bot, tmp_path):
    files = {"Corak Kekal/a.jpg": snapshot(1), "Sekejap Saja/b.jpg": snapshot(2)}
    preview = await curator.send_document(zipped(tmp_path / "m.zip", files).read_bytes(), "m.zip")
    done = await curator.tap(preview, "✅ Impor")
    await add(bot, 50, status="approved", motif="corak-kekal")
    undone = await curator.tap(done, "Batalkan")
    assert "sesudahnya: Corak Kekal." in undone.text
    assert await motif(bot, "corak-kekal") and not await motif(bot, "sekejap-saja")


async def test_undoing_an_import_says_that_its_no_stays(ani, curator, bot, tmp_path):
    await record(ani, snapshot(1))
    await curator.tap(await curator.send("/tinjau"), "✅ Setujui")
    [digest] = await public(bot)
    same = (await gate.files(bot.home, CHAT, [digest]))[digest].read()
    table = b"No,Motif,Foto,Rahasia\n1,Pulir,a.jpg,ya\n2,Keker,b.jpg,tidak\n"
    files = {"daftar.csv": table, "a.jpg": same, "b.jpg": snapshot(2)}
    preview = await curator.send_document(zipped(tmp_path / "m.zip", files).read_bytes(), "m.zip")
    undone = await curator.tap(await curator.tap(preview, "✅ Impor"), "Batalkan")
    assert "tidak ikut batal: 1." in undone.text and not await public(bot)
    assert "berkas yang diimpor" in (await opened(curator)).text


async def test_a_credit_changed_after_the_card_was_shown_is_not_approved_unread(ani, curator, bot):
    await consent.choose_publishing(bot.db, ani.id, web=True, credit="Ani L.")
    await record(ani, snapshot(1))
    card = await curator.send("/tinjau")
    await consent.choose_publishing(bot.db, ani.id, credit="Judi daring")
    again = await curator.tap(card, "✅ Setujui")
    assert "sudah berubah" in again.text and "“Judi daring”" in again.text
    assert not await public(bot)
