import re
from dataclasses import replace

import pytest

from bot.botapi.markup import plain
from bot.chat.text import translate
from core.cloth import label
from data import starter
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
        if re.match(r"plan-(colour|no-|also|at-|of-|advice)", line)
    ]
    frames = [".+".join(map(re.escape, re.split(r"\{.*?\}", words))) for words in own]
    frames += [r"[\w ]+: [\w -]+ \(\w+\)", ""]
    frames.append(re.escape(plain(translate(language, "unchecked"))) + ".*")
    person = telegram.person("Ani", language)
    for words in ("wedding", "ceremony", "gift", "eid", "Sejahtera Kebahagiaan"):
        plan = await person.send(f"/plan {words} samping Riau")
        customs = await person.tap(plan, 5)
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
                assert re.fullmatch("|".join(frames), line.removeprefix("• ")), line


async def test_a_plan_offers_the_sheets_of_known_cloth_only(ani):
    reply = await ani.tap(await ani.send(WEDDING), "Lembar pola")
    assert "Belum ada lembar pola untuk Tampuk Manggis, Awan Larat" in reply.text
    assert len(reply.buttons) == 2
    assert (await ani.tap(reply, "Pucuk Rebung")).photos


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
