"""Telegram's refusals, floods and silences, as the sender meets them."""

import asyncio
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.botapi import pacing
from bot.demo.standin import FloodLimits
from bot.demo.standin.files import Upload
from tests.bot.chat.test_search import ANY_PHOTO, impressions
from tests.telegram.driver import find_button


def uploads(call):
    return sum(isinstance(item["media"], Upload) for item in call.parameters["media"])


@pytest.fixture
async def reply(ani):
    return await ani.send_photo(ANY_PHOTO)


async def test_pictures_are_uploaded_once_and_again_when_stale(telegram, bot, ani, reply):
    await ani.tap(reply, 0)
    for stale in (False, True, False):
        if stale:
            telegram.forget_files()
        await bot.db.execute("DELETE FROM taps")
        assert len((await ani.tap(reply, 0)).photos) == 10
    delivered = [call for call in telegram.called("sendMediaGroup") if not call.error]
    assert [uploads(call) for call in delivered] == [10, 0, 10, 0]


async def test_one_bad_picture_is_left_out_of_its_album(telegram, ani, reply):
    fault = 'Bad Request: failed to send message #4 with the error message "IMAGE_PROCESS_FAILED"'
    telegram.fail("sendMediaGroup", 400, fault)
    pictures = await ani.tap(reply, 0)
    assert len(pictures.photos) == 9
    assert "Gambar 4 gagal dikirim" in pictures.text


async def test_a_flood_in_one_chat_delays_no_other(telegram, ani):
    telegram.flood(seconds=600, chat=ani.chat)
    ani.phone.send("/start")
    await telegram.until(lambda: telegram.called("sendMessage"))
    assert await telegram.person("Budi").send("/start", until="Selamat")
    assert not ani.inbox


async def test_a_queued_tap_has_its_spinner_stopped(telegram, launch):
    await launch(timing={"tap_answer": 0.05})
    ani = telegram.person()
    reply = await ani.send_photo(ANY_PHOTO)
    release = asyncio.Event()
    telegram.before("download", release.wait)
    ani.phone.send_photo(ANY_PHOTO)
    await ani.tap(reply, 0, until=lambda so_far: so_far.query.answer is not None)
    assert len((await ani.do(release.set)).photos) == 10


async def test_a_photo_deleted_during_its_search_is_still_answered(telegram, ani):
    telegram.before("download", lambda: ani.phone.delete(ani.phone.messages[-1]))
    assert impressions(await ani.send_photo(ANY_PHOTO))


async def test_a_block_is_no_fault(telegram, bot, ani):
    telegram.before("download", lambda: ani.phone.set_bot_status("kicked"))
    assert not await ani.send_photo(ANY_PHOTO)
    assert len(telegram.called("sendMessage")) == 1
    assert await bot.db.value("SELECT count(*) FROM inbox") == 0


async def test_downloads_are_tried_again_and_then_explained(telegram, ani):
    unavailable = "Bad Request: wrong file_id or the file is temporarily unavailable"
    telegram.lose_download()
    telegram.fail("getFile", 400, unavailable)
    assert impressions(await ani.send_photo(ANY_PHOTO))
    telegram.lose_download(times=math.inf)
    assert "tidak bisa saya ambil" in (await ani.send_photo(ANY_PHOTO)).text


async def test_a_crowd_is_paced_within_telegrams_limit(telegram, launch):
    telegram.rules.flood_limits = True
    await launch(timing={"paced": True})
    crowd = [telegram.person() for _ in range(70)]
    for person in crowd:
        person.phone.send("/start")
    await telegram.idle()
    assert all(person.inbox for person in crowd)
    assert not [call for call in telegram.called("sendMessage") if call.error]


@given(st.booleans(), st.lists(st.tuples(st.integers(1, 10), st.floats(0, 20)), max_size=60))
def test_a_chats_pace_never_meets_the_stand_ins_limit(private, sends):
    ours = pacing.Bucket(pacing.PRIVATE_RATE, pacing.PRIVATE_BURST) if private else pacing.Minute()
    theirs, now = FloodLimits(), 1000.0
    for cost, pause in sends:
        now += pause
        now += max(0, ours.wait(cost, now))
        theirs.spend(1 if private else -1, cost, now)  # Raises on a flood.
        ours.spend(cost, now)


async def test_words_do_not_wait_behind_a_crowds_albums(telegram, launch):
    await launch(timing={"paced": True})
    crowd = [telegram.person() for _ in range(12)]
    for person in crowd:
        person.phone.send_photo(ANY_PHOTO)
    await telegram.idle()
    for person in crowd:
        person.phone.tap(person.inbox[-1], find_button(person.inbox, 0)[1]["callback_data"])
    await telegram.until(lambda: telegram.called("sendMediaGroup"))
    await telegram.person().send("/start", until="Selamat")
    assert len(telegram.called("sendMediaGroup")) < len(crowd) - 2
    await telegram.idle()
    assert uploads(telegram.called("sendMediaGroup")[-1]) == 0
