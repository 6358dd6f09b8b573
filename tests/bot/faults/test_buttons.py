"""Anyone can send any button data. No handler may fail on it: `launch` checks the log."""

import pytest

from bot.chat import routes
from bot.chat.actions import short_key
from tests.bot.conftest import CURATOR
from tests.fieldwork import contribute, snapshot


@pytest.mark.parametrize(
    ("number", "word"), [(-1, short_key("keker")), (1, "_-_"), (10**18 - 1, short_key("pulir"))]
)
async def test_odd_values_make_no_handler_fail(telegram, bot, number, word):
    curator = telegram.person(user_id=CURATOR)
    await contribute(bot.home, CURATOR, snapshot(0))
    message = (await curator.send("/start"))[-1]
    for action, _ in routes.BUTTONS:
        values = [str(number) if kind is int else word for kind in action.takes]
        curator.phone.tap(message, ":".join([action.name, *values])[:64])
    await telegram.idle()
    assert await bot.db.value("SELECT count(*) FROM inbox") == 0
