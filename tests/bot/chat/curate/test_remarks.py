import pytest

from bot.chat.curate.remarks import RemarkDraft, RemarkRegion, SendRemark, WithdrawRemark
from data.curation import knowledge, motifs
from data.curation.editor import Editor
from tests.bot.chat.curate.conftest import motif
from tests.bot.chat.record.conftest import heard, press, wiped


async def known(bot):
    return [(k.agrees, k.region, k.text) for k in (await motif(bot, "pucuk-rebung")).knowledge]


async def differ(person, text="Di sini <b>tumpal</b> untuk pengantin."):
    await person.tap(await person.send("pucuk rebung"), "Di sini beda")
    assert "daerah mana" in (await person.send(text)).text
    draft = await person.send("Siak")
    assert text in draft.text and "tanpa nama Anda" in draft.text
    return draft


async def test_a_remark_shows_once_accepted_and_goes_when_she_erases_it(telegram, curator, bot):
    await curator.send("/mulai")
    siti = telegram.person("Siti", user_id=7_000_000_009)
    draft = await differ(siti)
    assert not await knowledge.to_read(bot.db)
    await siti.tap(draft, "Kirim")
    await heard(curator, "masukan penenun yang menunggu")
    assert await known(bot) == []
    await curator.tap(await curator.tap(curator.inbox, "Baca sekarang"), "Terima")
    assert await known(bot) == [(False, "Siak", "Di sini <b>tumpal</b> untuk pengantin.")]
    await heard(siti, "diterima")
    await siti.tap(await siti.send("/hapus"), "Ya")
    assert await known(bot) == []
    await wiped(bot, [b"tumpal</b>", (7_000_000_009).to_bytes(6)])


async def test_this_is_right_counts_once_and_only_for_the_meaning_she_read(ani, curator, bot):
    await ani.tap(await differ(ani), "Kirim")
    card = await ani.send("pucuk rebung")
    draft = await ani.tap(card, "Ini benar")
    assert (await motif(bot, "pucuk-rebung")).meaning_id in draft.text
    await ani.tap(draft, "Kirim")  # Her region is remembered.
    assert "sudah menyatakan" in (await ani.tap(await ani.send("pucuk rebung"), "Ini benar")).text
    queue = await curator.send("/tinjau")
    assert queue.buttons.count("💬 Masukan (2)") == 1
    first = await curator.tap(queue, "Masukan (2)")
    await curator.tap(await curator.tap(first, "Tolak"), "Terima")
    await heard(ani, "tidak menampilkannya")
    assert await known(bot) == [(True, "Siak", "")]
    await motifs.edit(Editor(bot.home), await motif(bot, "pucuk-rebung"), meaning_id="Lain.")
    assert await known(bot) == []


async def test_nobody_sends_or_withdraws_another_s_remark(telegram, ani, bot):
    draft, budi = await differ(ani), telegram.person("Budi")
    await budi.send("/mulai")
    for state in (SendRemark, RemarkRegion, RemarkDraft, WithdrawRemark):
        assert "tumpal" not in (await press(bot, budi, state(1))).text
    assert (await knowledge.find_remark(bot.db, 1)).status == "draft"
    await ani.tap(await ani.tap(draft, "Kirim"), "Tarik kembali")
    assert await knowledge.find_remark(bot.db, 1) is None


@pytest.mark.parametrize("ending", [[], ["Batal"], ["Kirim"], ["Kirim", "Tarik kembali"]])
async def test_back_from_a_remark_is_the_card(ani, bot, ending):
    reply = await differ(ani)
    for label in ending:
        reply = await ani.tap(reply, label)
    await bot.restart()
    card = await ani.tap(reply, "‹ Kembali")
    assert "Pucuk Rebung" in card.text and any("Di sini beda" in each for each in card.buttons)
