import re
from dataclasses import replace

import pytest
from pypdfium2 import PdfDocument

from bot.botapi.markup import plain
from bot.chat.view import translate
from core.chart import files
from core.cloth import label
from data import starter
from data.charts import kept
from data.chat import saved_searches
from data.lore import facts
from data.recognition.result import Part
from data.text import LOCALES
from tests.bot.conftest import cloth_photo

WEDDING = "/rancang sarung untuk pengantin Riau"


@pytest.fixture
def drawn(monkeypatch):
    """Every label that is drawn, so that a test can read its words."""
    pages, draw = [], label.draw
    monkeypatch.setattr(label, "draw", lambda page: pages.append(page) or draw(page))
    return pages


async def keep(person, bot, name):
    await person.send_photo(cloth_photo(), "/cari")
    number = await bot.db.value("SELECT max(id) FROM searches")
    await kept.begin(
        bot.db, number, person.chat.id, replace(starter.chart("pulir"), basis="traced")
    )
    chart = await kept.find(bot.db, person.chat.id, number)
    await kept.save(bot.db, person.chat.id, replace(chart, name=name))
    return number


async def searched(person, bot, *verdicts, **how):
    """The reply to a photo whose parts, Keker and then Pulir, have these verdicts."""
    reply = await (
        person.send("/cari", **how) if how else person.send_photo(cloth_photo(), "/cari")
    )
    search = await saved_searches.find(
        bot.db, await bot.db.value("SELECT max(id) FROM searches"), person.chat.id
    )
    names, square = ["keker", "pulir", "subahnale"], [[[0, 0], [1, 0], [1, 1], [0, 1]]]
    whole = replace(search.result, parts=[])
    found = [
        replace(whole, verdict=verdict, motifs=dict.fromkeys(names[n:], 0.5))
        for n, verdict in enumerate(verdicts)
    ]
    result = replace(found[0], parts=[Part(square, each) for each in found])
    await saved_searches.save(bot.db, [replace(search, result=result)])
    return reply


async def test_three_questions_lead_to_one_light_picture_and_each_has_a_way_back(ani):
    reply = await ani.send("/rancang")
    for step in ("Hadiah", "Kembali", "Pernikahan", "Tanjak", "Kembali", "Sarung", "Riau"):
        reply = await ani.tap(reply, step)
    [picture] = reply.photos
    assert len(picture) <= 150_000
    assert "Badan: Tampuk Manggis (Riau)" in reply.text


async def test_up_to_three_impressions_make_an_order(ani, drawn):
    reply = await ani.send("/plan")
    for step in ("menurut nilai", "Amanah", "✓ Amanah", "Kejujuran", "Kerukunan", "Bijaksana"):
        reply = await ani.tap(reply, step)
    await ani.tap(await ani.tap(reply, "Selendang"), "Riau")
    assert drawn[0].title == "Selendang · Kejujuran, Kerukunan, Bijaksana"


async def test_a_swap_changes_one_part_in_place_and_survives_a_restart(ani, bot):
    first = await ani.send(WEDDING)
    before = first.text
    choices = await ani.tap(first, "Ganti kaki")
    await bot.restart()
    reply = await ani.tap(choices, "Semut Beriring")
    reply = await ani.tap(await ani.tap(reply, "Ganti warna"), "Biru")
    changed = [line for line in reply.text.splitlines() if line not in before]
    assert changed[::2] == ["Kaki: Semut Beriring (Riau)", "Warna dasar: biru"]
    assert len(ani.inbox) == 1


@pytest.mark.parametrize("language", ["id", "ms", "en"])
async def test_each_sentence_of_a_plan_has_a_source(telegram, bot, language):
    sourced = {m.meaning(language): m.sources for o in starter.motifs() for m in (o, *o.elsewhere)}
    sourced |= {fact.text[language]: fact.sources for fact in facts.uses() + facts.layouts()}
    for name, column in (("customs", "text"), ("colours", "meaning")):
        rows = starter.table(name)
        sourced |= {row[f"{column}_{language}"]: starter.listed(row["sources"]) for row in rows}
    del sourced[""]
    own = [
        re.sub(r"<.*?>", "", line.split(" = ")[1])
        for line in (LOCALES / language / "plan.ftl").read_text("utf-8").splitlines()
        if re.match(r"plan-(colour|no-|also|at-|of-|advice|by-|custom-|lacking|alike)", line)
    ]
    frames = [".+".join(map(re.escape, re.split(r"\{.*?\}", words))) for words in own]
    frames += [r"[\w ]+: [\w -]+ \(\w+\)", ""]
    frames.append(re.escape(plain(translate(language, "unchecked"))) + ".*")
    person = telegram.person("Ani", language)
    for words in ("wedding", "ceremony", "gift", "eid", "Sejahtera Kebahagiaan"):
        plan = await person.send(f"/plan {words} samping Riau")
        customs = await person.tap(plan, plain(translate(language, "plan-button-customs")))
        lines = f"{plan.text}\n{customs.text}".splitlines()
        claims = {claim for claim in sourced if any(claim in line for line in lines)}
        assert len(claims) >= 8
        for line in lines:
            claim = max((claim for claim in claims if claim in line), key=len, default="")
            if claim:
                site = re.match(r"https?://(?:www\.)?([^/]+)", sourced[claim][0])[1]
                assert any(claim in cited and site in cited for cited in lines), claim
                before, after = line.split(claim)
                assert re.fullmatch(r"(• )?(\w+: )?", before), line
                assert re.fullmatch(r"( \(.*\))?( \w+: [\w., -]+)?", after), line
            else:
                assert re.fullmatch(f"(({'|'.join(frames)}) ?){{1,3}}", line.removeprefix("• ")), (
                    line
                )


@pytest.mark.parametrize("words", ["pengantin", "upacara adat", "hadiah", "Sejahtera"])
async def test_the_caption_names_no_motif_that_is_not_in_the_cloth(ani, drawn, words):
    caption = (await ani.send(f"/rancang sarung {words} Riau")).text
    woven = {entry.name for entry in drawn[0].entries}
    named = {motif.name for motif in starter.motifs() if motif.name in caption}
    assert named == woven and len(woven) == 4


async def test_with_no_custom_it_says_so_and_she_can_choose_by_meaning(ani):
    assert "Mengikuti adat Riau untuk acara ini: Tampuk Manggis." in (await ani.send(WEDDING)).text
    plan = await ani.send("/rancang sarung lamaran Malaysia 2 m")
    assert "belum punya catatan adat Malaysia" in plan.text
    assert "(Kejujuran); ini saran saya, bukan adat" in plan.text
    assert "Kain yang sama saya usulkan untuk: Kelahiran bayi" in plan.text
    wishes = await ani.tap(await ani.tap(plan, "menurut nilai"), "Berikutnya")
    plan = await ani.tap(await ani.tap(wishes, "Kewibawaan"), "Lanjut")
    assert "Bunga Bogan" in plan.text and "200 × 100 cm" in plan.text


async def test_every_part_has_a_sheet_and_a_described_one_says_so_on_each_page(ani):
    listed = await ani.tap(await ani.send(WEDDING), "Lembar pola")
    assert [label_.split()[3] for label_ in listed.buttons[1:-1]] == [
        *("Kepala:", "Badan:", "Kaki:", "Tepi:", "Pengapit:", "Pengapit:")
    ]
    described = plain(translate("id", "pattern-described"))
    body = await ani.tap(listed, "Badan: Tampuk Manggis")
    assert body.photos and described in body.text
    toml, *_ = (await ani.tap(body, "Berkas pola")).documents
    assert (files.read(toml).cells == starter.chart("tampuk-manggis").turned().cells).all()
    [printed] = (await ani.tap(listed, "PDF")).documents
    assert len(printed) <= 200_000
    pages = [" ".join(p.get_textpage().get_text_range().split()) for p in PdfDocument(printed)]
    assert "1.700 benang lungsi" in pages[0] and "Lembar 2 (Badan): kolom" in pages[0]
    for title, says in (("Kepala: Pucuk Rebung", False), ("Badan: Tampuk Manggis", True)):
        assert {described in page for page in pages if title in page} == {says}


@pytest.mark.parametrize(
    ("language", "words", "said"),
    [
        ("id", "/rancang sarung pengantin Riau 2 x 0,9 m, 18 benang/cm", "1.620 benang lungsi"),
        ("id", "tolong buatkan selendang lamaran minang lebar 50 cm", "850 benang lungsi"),
        ("ms", "nak sampin raya Malaysia 2 meter, loseng 1500 urat", "1,500 urat loseng"),
        ("en", 'a wedding sarong, Riau, 72" x 40", 45 epi', "182.9 × 101.6 cm: 1,800 warp threads"),
    ],
)
async def test_her_measures_come_with_the_order(telegram, bot, language, words, said):
    plan = await telegram.person("Ani", language).send(words)
    assert plan.photos and said in plan.text


async def test_she_gives_measures_later_and_they_outlast_a_swap(ani):
    asked = await ani.tap(await ani.send(WEDDING), "Ukuran")
    assert "Masih perkiraan saya, karena belum Anda sebut: panjang, lebar" in asked.text
    assert "tidak menemukan angka" in (await ani.send("yang besar")).text
    assert "30 sampai 400 cm" in (await ani.send("panjang 12 m")).text
    assert "tidak menyisakan tempat" in (await ani.send("lebar 15 cm")).text
    assert "200 × 90 cm: 1.530 benang" in (await ani.send("200x90")).text
    plan = await ani.send("tuhuak duo")  # No question waits now.
    plan = await ani.tap(await ani.tap(plan, "Ganti pengapit"), "Tali Air")
    assert "Pengapit: Tali Air" in plan.text and "765 kolom" in plan.text


async def test_measures_go_to_the_cloth_that_she_is_at_unless_she_names_another(telegram, ani):
    await ani.tap(await ani.send("/rancang"), "Pernikahan")
    plan = await ani.tap(await ani.send("sarung 2 x 1 m"), "Riau")
    await ani.tap(await ani.tap(plan, "Ganti warna"), "Biru")
    plan = await ani.send("lebar sarungnya 90 cm")
    assert "200 × 90 cm" in plan.text and "Warna dasar: biru" in plan.text
    assert "Pernikahan" in (await ani.send("selendang 180 x 50")).buttons

    member = ani.inside(telegram.group(privacy=False))
    plan = await member.send(WEDDING)
    assert not await member.send("200x90")
    assert "200 × 90 cm" in (await member.send("200x90", reply_to=plan)).text


async def test_each_number_that_is_not_understood_gets_a_question(ani):
    asked = await ani.send("/rancang sarung 4 hasta, kerapatan 40, untuk 2 orang, pengantin")
    assert "“4 hasta”" in asked.text
    asked = await ani.send("panjang 1,8 m")
    assert "“kerapatan 40”" in asked.text
    asked = await ani.tap(asked, "40 benang lungsi per inci")
    assert "“2 orang”" in asked.text
    plan = await ani.tap(await ani.tap(asked, "Bukan ukuran"), "Riau")
    assert "180 × 100 cm: 1.575 benang" in plan.text


async def test_a_question_with_a_measure_in_it_stays_a_question(ani):
    assert "12 sampai 14" in (await ani.send("loseng 30 meter dapat berapa helai")).text
    assert not (await ani.send("harga sarung 2 meter")).photos


async def test_her_own_chart_stands_in_her_plan_until_she_deletes_it(telegram, ani, bot, drawn):
    number = await keep(ani, bot, "Pola <Nenek>")
    choices = await ani.tap(await ani.tap(await ani.send(WEDDING), "Ganti badan"), "Pola saya")
    plan = await ani.tap(await ani.tap(await ani.tap(choices, "Nenek"), "Ganti warna"), "Biru")
    assert "Badan: Pola <Nenek>\nPola Anda sendiri." in plan.text
    assert drawn[-1].entries[1].name == "Pola <Nenek>"
    assert (await ani.tap(plan, "Label")).photos
    listed = await ani.tap(plan, "Lembar pola")
    assert (await ani.tap(listed, "Badan: Pola <Nenek>")).photos

    member = ani.inside(telegram.group(privacy=False))
    choices = await member.tap(await member.send(WEDDING), "Ganti badan")
    assert "Pola saya sendiri" not in choices.buttons
    await kept.delete(bot.db, ani.chat.id, number)
    assert "sudah tidak ada" in (await ani.tap(listed, "PDF")).toast
    mended = await ani.tap(listed, "Kembali")
    assert "Badan: polanya sudah tidak ada" in mended.text
    assert "Badan: Tampuk Manggis" in mended.text and "Warna dasar: biru" in mended.text
    assert (await ani.tap(await ani.tap(mended, "Lembar pola"), "PDF")).documents


async def test_a_plans_label_has_the_meanings_and_a_typed_name_that_is_not_kept(ani, bot, drawn):
    asked = await ani.tap(await ani.tap(await ani.send(WEDDING), "Label"), "Tambah nama")
    assert "Ani" in asked.buttons
    assert "huruf Latin" in (await ani.send("陈美")).text
    assert "terlalu panjang" in (await ani.send("Siti " * 20)).text
    reply = await ani.send("Siti <b> & Anak 🌺")
    assert drawn[-1].subtitle == "Tenunan Siti <b> & Anak"
    assert drawn[-1].entries[1].meaning.startswith("Kejujuran")
    assert "Ilustrasi" in drawn[-1].footnote
    assert len(reply.photos[0]) <= 150_000
    assert await bot.db.value("SELECT count(*) FROM file_ids") == 1  # the plan's
    assert not await bot.db.rows("SELECT 1 FROM screens WHERE instr(trail || buttons, 'Siti')")


@pytest.mark.parametrize("question", ["apa arti pucuk rebung", "motif untuk pengantin?"])
async def test_a_question_is_answered_and_never_printed_as_her_name(ani, drawn, question):
    await ani.tap(await ani.tap(await ani.send(WEDDING), "Label"), "Tambah nama")
    assert "menunggu" not in (await ani.send(question)).text
    await ani.send("Tampuk Manggis")  # The label waits no more.
    assert not any("Tenunan" in page.subtitle for page in drawn)


async def test_a_label_names_a_sure_motif_at_once(ani, bot, drawn):
    reply = await ani.tap(await searched(ani, bot, "match"), "Label")
    assert [entry.name for entry in drawn[0].entries] == ["Keker"]
    assert len(reply.photos[0]) <= 150_000


async def test_a_label_names_no_unsure_motif_until_she_picks_or_types_it(ani, bot, drawn):
    reply = await ani.tap(await searched(ani, bot, "unsure"), "Label")
    assert not drawn
    assert "Buat label ›" not in reply.buttons
    await ani.tap(await ani.tap(reply, "Subahnale"), "Ketik")
    assert "tidak ada di katalog" in (await ani.send("qwxz")).text
    reply = await ani.tap(await ani.send("tampuk manggis"), "Tampuk Manggis")
    await ani.tap(reply, "Buat label")
    assert [entry.name for entry in drawn[0].entries] == ["Subahnale", "Tampuk Manggis"]


async def test_a_guess_beside_a_sure_part_is_asked_about_before_it_is_printed(ani, bot, drawn):
    reply = await ani.tap(await searched(ani, bot, "match", "unsure"), "Label")
    assert not drawn
    assert reply.buttons[:2] == ["✓ Keker", "Pulir"]
    await ani.tap(reply, "Buat label")
    assert [entry.name for entry in drawn[0].entries] == ["Keker"]


async def test_in_a_group_the_label_is_for_the_photos_owner_whoever_asked(telegram, bot, drawn):
    group = telegram.group(privacy=False)
    ani, budi = (telegram.person(name).inside(group) for name in ("Ani", "Budi"))
    posted = await ani.send_photo(cloth_photo())
    reply = await searched(budi, bot, "match", reply_to=posted.sent)
    assert "Hanya pengirim" in (await budi.tap(reply, "Label")).toast
    asked = await ani.tap(await ani.tap(reply, "Label"), "Tambah nama")
    assert "Hanya pengirim" in (await budi.tap(asked, "Ani")).toast
    await ani.tap(asked, "Ani")
    assert [page.subtitle for page in drawn] == ["", "Tenunan Ani"]


async def test_another_member_changes_her_own_copy_of_the_questions_and_the_plan(telegram, bot):
    group = telegram.group(privacy=False)
    ani, budi = (telegram.person(name).inside(group) for name in ("Ani", "Budi"))
    for command, label_ in (("/rancang", "Hadiah"), (WEDDING, "Ganti warna")):
        hers = await ani.send(command)
        before = hers.text, hers.buttons
        his = await budi.tap(hers, label_)
        assert (hers.text, hers.buttons) == before
        assert his.text.startswith("Untuk Budi")
        assert (await budi.tap(his, 0))[0] is his[0]


async def test_back_from_a_plan_leads_to_its_last_question_and_her_region_is_kept(ani, bot):
    plan = await ani.tap(await ani.send("/rancang sarung pengantin"), "Riau")
    plan = await ani.tap(await ani.tap(plan, "Ganti warna"), "Biru")
    assert "Palembang" in (await ani.tap(plan, "Kembali")).buttons
    assert await bot.db.value("SELECT region FROM preferences") == "Riau"


async def test_a_catalogue_without_drawings_says_so(telegram, launch):
    await launch(starter=False)
    assert "belum punya cukup gambar" in (await telegram.person().send("/rancang")).text
