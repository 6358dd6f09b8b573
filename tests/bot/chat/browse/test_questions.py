"""Questions in plain words, through the chat."""


async def test_an_answer_is_pictures_and_sourced_sentences_and_goes_on(ani):
    answer = await ani.send("pelanggan saya mau kain utk pengantin Riau, apa yg cocok ya?")
    assert answer.photos
    assert "Tampuk Manggis (Riau)\nBaju pengantin laki-laki bertabur" in answer.text
    assert "Sumber: antaranews.com" in answer.text
    more = await ani.tap(answer, "Jawaban lainnya")
    assert "5. " in more.text and "Tampuk Manggis (Riau)" not in more.text
    assert (await ani.tap(answer, "Tampuk Manggis")).text.startswith("Tampuk Manggis (Riau)")
    assert "Samping" in (await ani.tap(answer, "Rancang kain")).buttons


async def test_a_motif_that_suits_by_meaning_only_is_said_to(telegram, bot):
    answer = await telegram.person("Jo", "en").send("a gift that says harmony")
    assert "1. Balam Dua Setengger (Riau)" in answer.text
    assert "by meaning only" in answer.text


async def test_malay_gets_malay_sentences(telegram, bot):
    answer = await telegram.person("Siti", "ms").send("nak pakai apa masa hari raya")
    assert "lelaki memakai samping songket" in answer.text


async def test_with_no_answer_it_says_what_can_be_asked(ani):
    for words in ("berapa harga bensin hari ini", "kabut asap di kota masih parah"):
        assert "kain untuk pengantin" in (await ani.send(words)).text


async def test_a_misspelt_name_still_opens_its_card(ani):
    assert (await ani.send("tampok mangis")).text.startswith("Tampuk Manggis (Riau)")
