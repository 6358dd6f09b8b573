"""Starting, stopping, and an inbox that loses nothing."""

import asyncio
import logging
import math
import shutil
import sqlite3

import pytest

from bot.botapi import worker
from bot.chat import routes
from bot.chat.screens import Step
from core.errors import SongketError
from data.chat import inbox, retention, saved_searches, uploads
from data.home import alone_in
from data.transfer.backup import back_up, restore
from tests.bot.chat.test_search import ANY_PHOTO, impressions
from tests.bot.conftest import CURATOR
from tests.fieldwork import contribute, snapshot
from tests.process import ROOT


@pytest.fixture
def poisoned(monkeypatch):
    async def poison(ctx):
        if ctx.words.startswith("racun"):
            raise ValueError(ctx.message.text)
        return Step.PASS

    monkeypatch.setattr(routes, "MESSAGES", (poison, *routes.MESSAGES))


async def hold(telegram, person, method="download"):
    """Send a photo and keep its handler waiting, until the event that is returned is set."""
    release, before = asyncio.Event(), len(telegram.called(method))
    telegram.before(method, release.wait)
    person.phone.send_photo(ANY_PHOTO)
    await telegram.until(lambda: len(telegram.called(method)) > before)
    return release


@pytest.mark.parametrize("token", [None, "my token", "123:wrong-token-of-the-right-shape-000000"])
async def test_a_bad_token_gets_two_lines_before_any_slow_work(launch, tmp_path, token):
    with pytest.raises(SongketError, match="BotFather") as refusal:
        await launch(token=token)
    assert len(str(refusal.value).splitlines()) == 2
    assert str(token) not in str(refusal.value)
    assert not (tmp_path / "home").exists()


async def test_calls_and_downloads_both_follow_the_api_url(telegram, bot):
    assert bot.app.bot.base_url.startswith(telegram.url)
    assert bot.app.bot.base_file_url.startswith(telegram.url)


async def test_a_second_poller_is_reported_and_outlasted(telegram, launch, caplog):
    telegram.fail("getUpdates", 409, "Conflict: terminated by other getUpdates request", times=3)
    await launch()
    assert await telegram.person().send("/start")
    assert "Another copy" in caplog.text
    assert not telegram.called("deleteWebhook")


async def test_an_update_is_handled_once_though_delivered_twice(telegram, bot, ani):
    await ani.send("/start")
    await bot.restart()
    assert not await ani.do(telegram.repeat_update)


async def test_what_was_confirmed_but_not_handled_survives_a_stop(telegram, bot, ani):
    await hold(telegram, ani)
    ani.phone.send_album([ANY_PHOTO] * 3)
    ani.phone.send("/start")
    await telegram.until(lambda: not telegram.world.updates.pending)
    await bot.stop()
    assert not ani.inbox
    await bot.start()
    await telegram.idle()
    assert [message.text[:9] for message in ani.inbox] == ["Saya belu", "Foto ke-1", "Selamat d"]


async def test_a_flooder_slows_only_themselves_and_loses_nothing(telegram, bot, ani):
    release = await hold(telegram, ani)
    for _ in range(10):
        ani.phone.send_album([ANY_PHOTO] * 10)
    assert await telegram.person("Budi").send_photo(ANY_PHOTO, until="Pilih")
    assert not ani.inbox
    assert len(await ani.do(release.set)) == 11
    assert await bot.db.value("SELECT count(*) FROM searches WHERE person = ?", ani.id) == 101


async def test_a_failing_update_is_set_aside(poisoned, telegram, bot, ani, caplog):
    ani.phone.send("racun")
    await ani.send("/start")
    assert [message.text[:4] for message in ani.inbox] == ["Maaf", "Sela"]
    assert caplog.text.count("failed.") == worker.MAX_FAILURES
    await bot.restart()
    assert not await ani.do()
    assert await inbox.sizes(bot.db) == (0, 1)
    caplog.clear()


async def test_what_was_set_aside_can_be_retried_and_expires(
    poisoned, telegram, bot, ani, caplog, monkeypatch
):
    await ani.send("racun lama")
    await bot.db.execute("UPDATE inbox SET received = received - ?", retention.ASIDE_SECONDS)
    await ani.send("racun baru")
    await retention.expire(bot.db)
    assert await inbox.sizes(bot.db) == (0, 1)
    caplog.clear()
    monkeypatch.undo()
    curator, before = telegram.person(user_id=CURATOR), len(ani.inbox)
    await curator.tap(await curator.send("/status"), "Coba lagi")
    await telegram.until(lambda: len(ani.inbox) > before)
    await telegram.idle()
    assert await inbox.sizes(bot.db) == (0, 0)


async def test_a_home_is_not_migrated_under_a_running_bot(launch, tmp_path):
    folder = shutil.copytree(ROOT / "tests/bot/stored_homes/0.1.0", tmp_path / "home")
    before = (folder / "songket.db").read_bytes()
    with alone_in(folder), pytest.raises(SongketError, match="already running"):
        await launch()
    assert (folder / "songket.db").read_bytes() == before


async def test_after_a_restore_an_old_numbered_button_does_nothing(telegram, bot, ani, tmp_path):
    curator, home = telegram.person(user_id=CURATOR), bot.home.folder
    back_up(home, tmp_path / "b.zip")
    for turn in range(2):  # The second restore ends the buttons of the first.
        await contribute(bot.home, ani.id, snapshot(turn))
        old = await curator.send("/tinjau")
        await bot.stop()
        await restore(tmp_path / "b.zip", home)
        await bot.start()
        assert (await contribute(bot.home, 7, snapshot(9))).id == 1
        assert "kedaluwarsa" in (await curator.tap(old, "Setujui")).toast
        assert await bot.db.value("SELECT status FROM records WHERE id = 1") == "waiting"
    await curator.tap(await curator.send("/tinjau"), "Setujui")
    assert await bot.db.value("SELECT status FROM records WHERE id = 1") == "approved"


async def test_an_erasure_forgets_only_the_uploads_that_show_its_photos(telegram, launch):
    bot = await launch(starter=False)
    ani, budi = telegram.person(), telegram.person("Budi")
    digests = [(await contribute(bot.home, p.id, snapshot(p.id))).digests[0] for p in (ani, budi)]
    keys = [*digests, f"sheet {digests[1]} {digests[0]}", f"sheet {digests[1]}", "drawing"]
    await uploads.save(bot.db, 1, dict.fromkeys(keys, "file"))
    await ani.tap(await ani.send("/hapus"), "Ya, ")
    left = {key for (key,) in await bot.db.rows("SELECT content FROM file_ids")}
    assert left == {keys[1], *keys[3:]}


async def test_an_update_that_cannot_be_parsed_stops_no_other(bot, ani, caplog):
    await bot.service.worker.receive([{"update_id": 1, "message": {"chat": {"id": ani.id}}}])
    assert await ani.send("/start")
    assert await inbox.sizes(bot.db) == (0, 1)
    caplog.clear()


async def test_a_suspect_is_not_blamed_for_starts_that_end_before_its_turn(telegram, launch, home):
    ani = telegram.person()
    ani.phone.send("/start")
    await inbox.add(home.db, [worker._arrival(telegram.world.emitted[-1])])
    await home.db.execute("UPDATE inbox SET crashes = ?", worker.MAX_CRASHES - 1)
    bot = await launch(timing={"suspect": 60})
    await telegram.person("Budi").send("/start", until="Selamat")
    assert not ani.inbox
    assert await home.db.value("SELECT max(crashes) FROM inbox") == worker.MAX_CRASHES - 1
    await bot.stop()
    await launch()
    assert "Selamat" in (await ani.do()).text


async def test_stopping_again_and_again_blames_no_update(telegram, bot, ani):
    telegram.flood(seconds=600, times=worker.MAX_CRASHES + 1)
    ani.phone.send("/start")
    for count in range(worker.MAX_CRASHES + 1):
        await telegram.until(lambda count=count: len(telegram.called("sendMessage")) > count)
        await bot.restart()
    await telegram.idle()
    assert "Selamat" in ani.inbox.text


async def test_a_full_disk_loses_nothing(telegram, bot, ani, caplog):
    release = await hold(telegram, ani)
    await bot.db.execute("CREATE TABLE ballast (bytes BLOB)")
    await bot.db.execute("PRAGMA max_page_count = 1")  # It cannot go below the present size.
    with pytest.raises(sqlite3.OperationalError, match="full"):
        while True:
            await bot.db.execute("INSERT INTO ballast VALUES (zeroblob(3000))")
    await bot.db.execute(
        "CREATE TEMP TRIGGER heavy AFTER INSERT ON searches"
        " BEGIN INSERT INTO ballast VALUES (zeroblob(9000)); END"
    )
    release.set()
    budi = telegram.person("Budi")
    budi.phone.send("/start " + "🧵" * 2000)
    await telegram.until(lambda: caplog.text.count("has to wait") > worker.MAX_FAILURES)
    assert telegram.world.updates.pending  # Not confirmed, so Telegram still holds it.

    await bot.db.execute("PRAGMA max_page_count = 100000")
    await telegram.idle()
    assert impressions(ani.inbox)
    assert len(budi.inbox) == 1


async def test_no_log_holds_the_token_or_what_people_sent(poisoned, telegram, launch, caplog):
    caplog.set_level(logging.DEBUG)
    bot = await launch()
    ani = telegram.person("Rahasia")
    telegram.lose_download(times=math.inf)
    await ani.send_photo(ANY_PHOTO, "Rahasia")
    await ani.send("racun Rahasia")
    await ani.do(lambda: ani.phone.send_content({"text": "racun", "location": PLACE}))
    logging.getLogger("elsewhere").debug("%r", bot.app.bot)
    assert "ValueError" in caplog.text
    assert "<token>" in caplog.text
    for secret in (telegram.token.split(":")[1], "Rahasia", str(ani.id), "102.12345"):
        assert secret not in caplog.text
    caplog.clear()


PLACE = {"latitude": 1.54321, "longitude": 102.12345}


async def test_forgetting_a_person_leaves_only_the_others(poisoned, telegram, bot, ani, caplog):
    budi = telegram.person("Budi")
    for person in (ani, budi):
        await person.tap(await person.send("/bahasa"), "English")
        await person.tap(await person.send_photo(ANY_PHOTO), 0)
        await person.inside(telegram.group(privacy=False)).send_photo(ANY_PHOTO, "/cari")
        await person.send("racun")
    caplog.clear()
    await retention.forget_person(bot.db, ani.id, update_id=1000)
    for table in ("inbox", "searches", "screens", "taps", "preferences"):
        rows = str([tuple(row) for row in await bot.db.rows(f"SELECT * FROM {table}")])
        assert str(ani.id) not in rows
        assert str(budi.id) in rows


async def test_old_searches_are_deleted(bot, ani):
    await ani.send_photo(ANY_PHOTO)
    await bot.db.execute(
        "UPDATE searches SET created = created - ?", saved_searches.KEPT_SECONDS + 1
    )
    await ani.send_photo(ANY_PHOTO)
    await retention.expire(bot.db)
    assert await bot.db.value("SELECT count(*) FROM searches") == 1
