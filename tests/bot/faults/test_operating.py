"""Outages, a full disk, stopping, the health check and the webhook."""

import asyncio
import logging
import resource
import signal
import socket
from contextlib import contextmanager

import aiohttp
import numpy as np
import pytest

from bot.botapi import receiving, worker
from core.photo import encode
from data import heartbeat
from tests.bot.faults.conftest import (
    PHOTO,
    PRIVATE_WORD,
    contributor,
    curator_of,
    keyboard,
)
from tests.fieldwork import snapshot
from tests.process import SECRET, eventually, hooked

POISON = """
import asyncio, os
from bot.botapi import worker
from bot.chat import routes, screens

worker.MAX_CRASHES = worker.SUSPECT_CRASHES + 2  # Each start takes a second.

async def poison(ctx):
    if ctx.words.startswith("raise"):
        raise ValueError(ctx.message.text)
    if ctx.words == "die":
        os._exit(9)
    if ctx.words == "hold the database":
        async with ctx.db.transaction():
            await asyncio.Event().wait()
    return screens.Step.PASS

routes.MESSAGES = (poison, *routes.MESSAGES)
"""
EAGER_CHORE = """
from data.records import downloads
downloads.FETCH_SECONDS, downloads.FIRST_RETRY_SECONDS, downloads.MAX_TRIES = 0, 0, 2
"""
KEPT = "SELECT count(digest) FROM holdings"


@pytest.fixture(params=["polling", "webhook"])
def mode(request):
    return hooked() if request.param == "webhook" else {}


async def well(bot):
    await eventually(lambda: not heartbeat.problems(bot.home), "the bot to be well")


async def ill(bot, words):
    await eventually(lambda: words in str(heartbeat.problems(bot.home)), f"{words!r} in its health")


@contextmanager
def files_limited(bot, size):
    """The kernel then fails every write past this size, as it does on a full disk."""
    before = bot.usage.rlimit(resource.RLIMIT_FSIZE)
    bot.usage.rlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    bot.usage.rlimit(resource.RLIMIT_FSIZE, before)


async def held(telegram, person, caption=""):
    """Send a photo, whose download waits for the event that is returned."""
    release, before = asyncio.Event(), len(telegram.called("download"))
    telegram.before("download", release.wait)
    person.phone.send_photo(PHOTO, caption)
    await telegram.until(lambda: len(telegram.called("download")) > before)
    await telegram.until(lambda: not telegram.world.updates.pending)
    return release


async def test_telegram_is_down_at_the_start_and_later(telegram, process, mode):
    bot, ani = process(**mode), telegram.person()
    async with telegram.down():
        ani.phone.send("/start")
        await bot.spawn()
        await bot.logs("Unreachable", times=3)
    await bot.ready()
    await telegram.idle()
    assert "Selamat" in ani.inbox.text

    await held(telegram, ani)
    async with telegram.down():
        await bot.logs("Trying again", times=4 * worker.MAX_FAILURES)
        await ill(bot, "Telegram cannot be reached")
    assert keyboard(await ani.do())
    await well(bot)


async def test_report_06_setting_the_menu_times_out_and_07_so_does_a_send(telegram, process):
    telegram.before("setMyCommands", asyncio.Event().wait)
    await process({"answer": 3}).start()
    ani = telegram.person()
    reply = await ani.send_photo(PHOTO)
    telegram.answer_late("sendMediaGroup", 60)
    pictures = await ani.tap(reply, 0)
    assert len(pictures.photos) == 10
    assert "ilustrasi" in pictures.text
    await telegram.until(ani.phone.commands, "the menu")


async def test_a_second_copy(telegram, process, tmp_path):
    first = await process({"poll": 25}).start()
    status, output = await first.run("serve")
    assert status == 1
    assert "already running" in output

    second = await process({"poll": 25}, home=tmp_path / "laptop").start()
    await first.logs("Another copy of this bot")
    await ill(first, "Another copy")
    assert await second.stop() == 0
    assert keyboard(await telegram.person().send_photo(PHOTO))
    await well(first)


async def test_a_full_disk_confirms_nothing_and_loses_nothing(telegram, process, mode):
    bot = await process(**mode).start()
    ani, budi = await contributor(telegram), telegram.person("Budi")
    release = await held(telegram, ani, "/catat Pulir")
    with files_limited(bot, 0):
        release.set()
        budi.phone.send_photo(PHOTO)
        await bot.logs("has to wait", times=2 * worker.MAX_FAILURES)
        await ill(bot, "cannot write")
        await eventually(lambda: "cannot be written to" in bot.log, "the cause in the log")
        assert len(telegram.world.updates.pending) == 1  # Telegram still holds Budi's photo.
        assert bot.value(KEPT) == 0
    await telegram.idle()
    assert bot.value(KEPT) == 1
    assert "Catatan no. 1" in ani.inbox.text
    assert keyboard(budi.inbox)
    assert bot.rows("PRAGMA integrity_check") == [("ok",)]
    assert not list(bot.home.rglob("*.partial"))
    await well(bot)


async def test_a_disk_with_room_for_rows_but_not_for_a_photo_loses_nothing(telegram, process):
    bot = await process(prelude=EAGER_CHORE).start()
    ani = await contributor(telegram)
    noise = np.random.default_rng(0).integers(0, 256, (1500, 1500, 3), np.uint8)
    with files_limited(bot, 2**20):
        ani.phone.send_document(encode(noise), "kain.jpg", "/catat Pulir")
        await bot.logs("cannot be stored yet", times=3)
        assert bot.value(KEPT) == 0
    await eventually(lambda: bot.value(KEPT) == 1)
    await telegram.idle()
    assert "ERROR Update" not in bot.log


async def test_a_poison_update_is_set_aside_and_holds_up_nobody(telegram, process):
    bot = await process(prelude=POISON).start()
    ani, budi = telegram.person(), telegram.person("Budi")
    await ani.send(f"raise {PRIVATE_WORD}", until="Maaf")
    assert bot.log.count("ValueError") == worker.MAX_FAILURES

    await held(telegram, budi)  # In hand at the first crash, and innocent.
    ani.phone.send("die")
    ani.phone.send("/start")
    for _ in range(worker.SUSPECT_CRASHES + 2):
        assert await bot.ended() == 9
        await bot.spawn()
    await telegram.idle()
    assert [message.text[:4] for message in ani.inbox] == ["Maaf", "Maaf", "Sela"]
    assert keyboard(budi.inbox)
    assert "karena gagal: 2" in (await curator_of(telegram).send("/status")).text


async def test_a_stop_or_a_kill_leaves_confirmed_work_for_the_next_start(telegram, process, mode):
    bot = await process(**mode).start()
    ani = await contributor(telegram)
    await held(telegram, ani, "/catat Pulir")
    assert await bot.stop(signal.SIGTERM) == 0
    assert "Traceback" not in bot.log
    assert "not running" in str(heartbeat.problems(bot.home))
    assert not (bot.home / "songket.db-wal").exists()  # The database was closed.

    await bot.start()
    await telegram.idle()
    await held(telegram, ani, "/catat Keker")
    await bot.stop(signal.SIGKILL)
    ani.phone.send_photo(snapshot(1), "/catat Rangrang")
    await bot.start()
    await telegram.idle()
    assert bot.rows("SELECT motif FROM records") == [("pulir",), ("keker",), ("rangrang",)]
    assert bot.value(KEPT) == 3


async def test_a_stop_lets_a_quick_handler_finish(telegram, process):
    bot, ani = await process({"stop": 30}).start(), telegram.person()
    release = await held(telegram, ani)
    bot.process.send_signal(signal.SIGTERM)
    await bot.logs("Stopping")
    release.set()
    assert await bot.ended() == 0
    assert keyboard(ani.inbox)
    assert bot.value("SELECT count(*) FROM inbox") == 0


async def test_a_stop_does_not_wait_for_the_first_index(process, tmp_path):
    bot = process()
    bot.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    await bot.spawn()
    await eventually(lambda: any(tmp_path.glob("cache/**/*.npy")))
    assert await bot.stop() == 0
    assert len(list(tmp_path.glob("cache/**/*.npy"))) < 100
    assert "Traceback" not in bot.log


async def test_health_and_the_watchdog_notice_a_stuck_bot(telegram, process, tmp_path):
    # On a busy machine a chore, too, would take long enough to count as held up.
    bot = process({"silence": 3, "held_up": 0.5}, prelude=POISON + "routes.CHORES = ()")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.setblocking(False)
        bot.environment["NOTIFY_SOCKET"] = str(tmp_path / "notify")
        await bot.start()
        notice = await asyncio.get_running_loop().sock_recv(systemd, 1000)
        assert notice.decode().split("\n") == ["READY=1", "WATCHDOG=1", "STATUS=All is well."]
        assert await bot.run("health") == (0, "All is well.\n")

        ani, curator = telegram.person(), curator_of(telegram)
        refusal = (await ani.send("/status")).text
        assert "hanya untuk kurator" in refusal
        assert str(ani.id) in refusal
        release = await held(telegram, ani)
        await ill(bot, "held up")
        status = await curator.send("/status", until="Sudah berjalan")
        assert "lama tertahan" in status.text
        assert "menunggu jawaban: 1\n" in status.text
        await ani.do(release.set)
        await well(bot)
        assert "24 jam terakhir: 1\n" in (await curator.send("/status")).text

        ani.phone.send("hold the database")
        await ill(bot, "no sign of life")
        with pytest.raises(BlockingIOError):
            while True:
                systemd.recv(1000)
        status, output = await bot.run("health")
        assert status == 1
        assert "stuck" in output
        with pytest.raises(BlockingIOError):
            systemd.recv(1000)


@pytest.mark.parametrize("secret", [None, "short", "123456789:a-token-has-a-colon"])
async def test_a_webhook_needs_a_secret(telegram, launch, secret):
    with pytest.raises(receiving.WebhookError, match="SONGKET_WEBHOOK_SECRET"):
        await launch(**hooked() | {"webhook_secret": secret})
    assert not telegram.calls


async def test_a_webhook_that_cannot_work_says_why(telegram, launch, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(receiving.WebhookError, match="SONGKET_WEBHOOK_PORT"):
        await launch(**hooked() | {"webhook_port": telegram.port})
    telegram.rules.plain_http_webhook = False
    with pytest.raises(receiving.WebhookError, match=r"(?i)https"):
        await launch(**hooked())
    assert SECRET not in caplog.text


async def test_the_webhook_takes_only_telegrams_updates(telegram, process, tmp_path):
    settings = hooked()
    bot, ani = await process(**settings).start(), telegram.person()
    listening = [c.laddr.ip for c in bot.usage.net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert len((await ani.tap(await ani.send_photo(PHOTO), 0)).photos) == 10
    assert not await ani.do(telegram.repeat_update)

    async def post(secret=SECRET, **body):
        headers = {receiving.SECRET_HEADER: secret} if secret else {}
        async with aiohttp.request("POST", settings["webhook_url"], headers=headers, **body) as r:
            return r.status

    update = telegram.world.emitted[0] | {"update_id": 1}
    for secret in (None, SECRET[:-1], SECRET + "0", "é"):
        assert await post(secret, json=update) == 403
    for body in (b"", b"{", b"[]", b"{}", b"\xff", b"[" * 100_000):
        assert await post(data=body) == 400
    assert await post(data=bytes(receiving.MAX_BODY_BYTES + 1)) == 413
    assert not await ani.do()
    assert await post(json=update) == 200
    await telegram.idle()
    assert ani.inbox.text.count("Pilih satu nilai") == 2
    assert not telegram.called("getUpdates")

    laptop = await process(home=tmp_path / "laptop").start()
    await ill(laptop, "sends its messages to a webhook")
    await laptop.stop()
    await well(bot)

    await telegram.world.updates.set_webhook(settings["webhook_url"], "", allow_plain_http=True)
    ani.phone.send("/start")
    await ill(bot, "cannot deliver")
    await telegram.world.updates.delete_webhook()
    await ill(bot, "webhook was removed")
