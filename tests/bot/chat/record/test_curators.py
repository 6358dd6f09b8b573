import numpy as np

from bot.chat import routes
from bot.chat.actions import Scope, short_key
from bot.chat.operate import export
from core import cloth, photo
from core.chart import parse_chart
from data.records.record import list_records
from tests.bot.chat.record.conftest import agreeing, heard, record
from tests.bot.conftest import CURATOR
from tests.fieldwork import SIAK, snapshot

ANCHORS = '''
basis = "described"

[[designs]]
field = "anchors"
motif = "anchors"
threads = [70, 110]
palette = "riau"

[grids.anchor]
mirror = "across"
rows = """
......##
.....#..
......##
.......#
....####
.......#
.......#
.#.....#
###....#
.#.....#
.##....#
..###..#
....####
"""

[grids.anchors]
size = [20, 18]
place = ["anchor at 10 9"]
'''


async def motif(bot, name):
    return (await bot.app.searcher.catalogue()).motifs.get(name)


async def test_an_unknown_motif_is_taught_in_three_photos(telegram, launch):
    await launch(engine="dino")
    ani, curator = await agreeing(telegram.person()), telegram.person("K", user_id=CURATOR)
    chart, rng = parse_chart(ANCHORS), np.random.default_rng(1)
    *three, fourth = (photo.encode(cloth.sample(chart, n, rng, 400)) for n in range(4))
    await record(ani, *three, caption="Jangkar Laut")
    assert "Jangkar" not in (await ani.send_photo(fourth)).text
    choices = await curator.tap(await curator.send("/tinjau"), "Pilih motif")
    assert "disetujui sebagai Jangkar Laut" in (await curator.tap(choices, "Motif baru")).text
    named = [label for label in (await ani.send_photo(fourth)).buttons if "Tentang" in label]
    assert named[0] == "Tentang Jangkar Laut"


async def test_a_strip_or_a_lost_file_does_not_block_the_queue(ani, curator, bot):
    strip = photo.encode(photo.resize(photo.decode(snapshot(1), 200), 6000, 60))
    await ani.send_document(strip, "tepi.jpg", "/catat Pulir")
    await record(ani, snapshot(2))
    bot.home.picture_path((await list_records(bot.db))[1].digests[0]).unlink()
    first = await curator.send("/tinjau")
    assert len(first.photos) == 1
    second = await curator.tap(first, "Lewati")
    assert "gagal saya tampilkan" in second.text and "❌ Tolak" in second.buttons


async def test_curators_hear_once_and_contributors_hear_the_outcome(ani, curator, bot):
    await curator.send("/mulai")
    await record(ani, snapshot(1))
    await heard(curator, "menunggu ditinjau")
    await ani.send_photo(snapshot(2), "/catat Keker")
    await ani.send_location(*SIAK)
    await ani.send("/selesai")
    await record(ani, snapshot(1), caption="Rangrang")
    for chore in routes.CHORES:
        await chore(bot.app)
    assert curator.inbox.text.count("menunggu ditinjau") == 1

    first = await curator.tap(curator.inbox, "Tinjau sekarang")
    assert len(first.photos) == 1 and "Ani Lestari" in first.text
    assert "hampir sama dengan foto di catatan no. 3" in first.text
    second = await curator.tap(first, "Setujui", times=2)
    assert "hampir sama" not in second.text and "0.79560" in second.text
    assert "location" in (await curator.tap(second, "Peta"))[-1].content
    await curator.tap(second, "Ganti motif")
    third = await curator.tap(await curator.send("siku kluang"), "Siku Keluang")
    assert "Tidak ada catatan" in (await curator.tap(third, "Tolak")).text
    assert [(r.status, r.motif) for r in await list_records(bot.db)] == [
        ("approved", "pulir"),
        ("approved", "siku-keluang"),
        ("rejected", "rangrang"),
    ]
    await heard(ani, "No. 2: Siku Keluang")
    await heard(ani, "tidak memasukkan")

    log = await curator.send("/riwayat")
    assert log.buttons == ["Batalkan #3", "Batalkan #2", "Batalkan #1"]
    undone = await curator.tap(log, "#2", times=2)
    assert "Motif: Keker" in (await curator.tap(undone, "Tinjau lagi")).text
    assert len(await bot.db.rows("SELECT * FROM catalogue_photos")) == 1


async def test_others_see_only_what_is_approved_and_may_be_shown(telegram, ani, curator, bot):
    budi = telegram.person("Budi")
    await record(ani, snapshot(1), caption="Jejak Harimau, cerita nenek")
    assert "tidak menemukan" in (await budi.send("jejak harimau")).text
    await curator.tap(await curator.tap(await curator.send("/tinjau"), "Pilih"), "Motif baru")

    async def pictures_shown():
        card = await budi.send("jejak harimau")
        assert "Jejak Harimau" in card.text and "nenek" not in card.text and "Ani" not in card.text
        return len(card.photos)

    assert await pictures_shown() == 1
    await agreeing(ani, "kurator saja")
    assert await pictures_shown() == 0
    assert "jejak-harimau" in (await bot.app.searcher.matcher()).motifs
    await agreeing(ani, "Boleh")
    assert await pictures_shown() == 1
    await ani.tap(await ani.tap(await ani.send("/catatanku"), 0), "untuk kurator saja")
    assert await pictures_shown() == 0


async def test_a_record_changed_since_it_was_shown_is_shown_again(ani, curator, bot):
    await record(ani, snapshot(1))
    seen = await curator.send("/tinjau")
    await ani.tap(await ani.tap(await ani.send("/catatanku"), 0), "Motif")
    await ani.send("Keker")
    reply = await curator.tap(seen, "Setujui")
    assert "sudah berubah" in reply.text and "Motif: Keker" in reply.text
    assert await list_records(bot.db, status="waiting")


async def test_a_curator_adds_a_motif_and_confirms_its_meaning(ani, curator, bot):
    await curator.send("/sunting")
    editor = await curator.tap(await curator.send("jejak harimau"), "Motif baru")
    await curator.tap(editor, "Ubah makna (Indonesia)")
    editor = await curator.send("Berani menjaga kampung.")
    await curator.tap(editor, "Terjemahkan ke bahasa Inggris")
    editor = await curator.send("Brave in guarding the village.")
    await curator.tap(editor, "Ubah nilai")
    assert "“Kerukunnan” belum ada" in (await curator.send("Kerukunnan")).text
    editor = await curator.send("harmony; +jaga kampung")
    assert "belum diperiksa" in (await ani.send("jejak harimau")).text
    confirmed = await curator.tap(editor, "sudah benar")
    card = (await ani.send("jejak harimau")).text
    assert "Berani menjaga" in card and "Kerukunan, Jaga Kampung" in card
    assert "belum diperiksa" not in card
    assert (await motif(bot, "jejak-harimau")).meaning_en == "Brave in guarding the village."
    await curator.tap(confirmed, "Batalkan")
    assert not (await motif(bot, "jejak-harimau")).confirmed


async def test_only_the_text_that_was_read_is_confirmed(curator, bot):
    read = await curator.tap(await curator.send("pucuk rebung"), "Sunting")
    await curator.tap(await curator.send("/sunting pucuk rebung"), "Ubah makna (Inggris)")
    await curator.send("Growth.")
    assert "berubah" in (await curator.tap(read, "sudah benar")).toast
    changed = await motif(bot, "pucuk-rebung")
    assert (changed.confirmed, changed.meaning_en, changed.needs_check("id")) == (
        False,
        "Growth.",
        True,
    )


async def test_text_after_moving_on_changes_no_meaning(curator, bot):
    before = await motif(bot, "pucuk-rebung")
    await curator.tap(await curator.send("/sunting pucuk rebung"), "Ubah makna (Indonesia)")
    await curator.send("/motif")
    await curator.send("keker")
    assert await motif(bot, "pucuk-rebung") == before


async def test_no_curator_action_is_open_to_others_or_in_a_group(telegram, ani, curator, bot):
    await record(ani, snapshot(1))
    await record(ani, snapshot(2))
    await curator.tap(await curator.send("/tinjau"), "Tolak")
    await heard(ani, "tidak memasukkan")
    before = await list_records(bot.db), (await bot.app.searcher.catalogue()).revision
    folder = ("bot.chat.curate.", "bot.chat.operate.")
    commands = [c for c in routes.COMMANDS if c.handler.__module__.startswith(folder)]
    actions = [a for a, handler in routes.BUTTONS if handler.__module__.startswith(folder)]
    actions.remove(export.OWN)  # A contributor's own records.
    assert len(commands) >= 5 and len(actions) >= 13
    assert {each.scope for each in [*commands, *actions]} == {Scope.CURATORS}

    in_group = curator.inside(telegram.group(privacy=False))
    for person, refusal in ((ani, "hanya untuk kurator"), (in_group, "obrolan pribadi")):
        for name in (name for command in commands for name in (command.name, command.alias)):
            reply = await person.send(f"/{name} 1")
            assert len(reply) == 1 and refusal in reply.text
        for action in actions:
            values = [1 if kind is int else short_key("pulir") for kind in action.takes]
            pressed = await person.press(reply, action.button("x", *values).callback_data)
            assert not pressed and refusal in pressed.toast
    assert (await list_records(bot.db), (await bot.app.searcher.catalogue()).revision) == before


async def test_notices_come_in_the_person_s_language(telegram, curator):
    ann = await agreeing(telegram.person("Ann", "en"))
    assert "No. 1: Pulir (1 photo)" in (await record(ann, snapshot(1))).text
    await curator.tap(await curator.send("/tinjau"), "Setujui")
    await heard(ann, "Approved.")
