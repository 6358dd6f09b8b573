"""Many people searching at once, against `songket serve` and the stand-in on this machine.

python -m tests.benchmarks.load [--photos 600] [--people 200] [--engine dino]

The photos are drawings of 1280 × 960. A reply's time runs from the phone's send to the keyboard.
"""

import argparse
import asyncio
import json
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.demo.standin import Phone, Rules, StandIn, World, keyboards
from bot.demo.standin.errors import Flood
from core import cloth, photo
from data import starter
from tests.process import BotProcess

PHOTOS = 20
BOT_API_RATE = 30


class Crowd(StandIn):
    """Wakes one person at each keyboard, so that the stand-in takes little of the cores."""

    def __init__(self, *, paced):
        super().__init__(World(Rules(flood_limits=paced)))
        self.floods, self._waiting = 0, {}

    async def call(self, method, parameters):
        try:
            result = await super().call(method, parameters)
        except Flood:
            self.floods += 1
            raise
        # A search's keyboard may gain a button later, which answers no tap.
        amended = method.name == "editMessageReplyMarkup"
        if "reply_markup" in parameters and not amended and parameters["chat_id"] in self._waiting:
            self._waiting.pop(parameters["chat_id"]).set_result(None)
        return result

    async def seconds(self, phone, action):
        start = time.perf_counter()
        answered = self._waiting[phone.chat.id] = asyncio.get_running_loop().create_future()
        action()
        await asyncio.wait_for(answered, 600)
        return time.perf_counter() - start

    async def search(self, jpeg, phone=None):
        phone = phone or Phone.new(self.world, "Ani")
        seconds = await self.seconds(phone, lambda: phone.send_photo(jpeg))
        assert len(phone.messages[-1].buttons) > 10, phone.messages[-1]
        return phone, seconds

    async def tap(self, phone, button=None):
        """By default the first impression, which follows the buttons of a cloth's parts."""
        message = phone.messages[-1]
        if button is None:
            button = sum(label.startswith("🔍") for label in message.buttons)
        data = keyboards.buttons(message.markup)[button]["callback_data"]
        return await self.seconds(phone, lambda: phone.tap(message, data))


def drawn_photos():
    charts = sorted(starter.chart_texts())[:PHOTOS]
    drawings = (cloth.illustrate(starter.chart(motif), 0, 1280)[:960] for motif in charts)
    return [photo.encode(pixels) for pixels in drawings]


@asynccontextmanager
async def warm_bot(photos, *, paced, timing=(), **settings):
    """It has met every photo once, so the stand-in's own resizing is done too."""
    timing = {"paced": paced} | dict(timing)
    with TemporaryDirectory() as home:
        async with (
            Crowd(paced=paced) as crowd,
            BotProcess(crowd, Path(home), timing, log_level="INFO", **settings) as bot,
        ):
            await asyncio.gather(*map(crowd.search, photos))
            yield crowd, bot


def spread(values, unit="s", digits=2):
    mean, tail = np.mean(values), np.percentile(values, 95)
    return f"mean {mean:.{digits}f} {unit}, 95th percentile {tail:.{digits}f} {unit}"


def kilobytes(phone, since=0):
    """The bot's messages as JSON, and every picture at its largest size."""
    messages = [message for message in phone.messages[since:] if message.from_bot]
    words = sum(len(json.dumps([m.text, m.entities, m.markup])) for m in messages)
    return (words + sum(len(message.photo or b"") for message in messages)) / 1000


async def unpaced(photos, count, engine):
    async with warm_bot(photos, paced=False, engine=engine) as (crowd, bot):

        async def arriving(number, rate):
            await asyncio.sleep(number / rate)
            return (await crowd.search(photos[number % len(photos)]))[1]

        print("Pacing lifted")
        alone = [(await crowd.search(jpeg))[1] for jpeg in photos]
        print(f"  one at a time: {spread(alone, digits=3)}")
        start, ours, theirs = time.perf_counter(), bot.cpu_seconds, time.process_time()
        await asyncio.gather(*(arriving(number, np.inf) for number in range(count)))
        print(f"  {count} at once: {count / (time.perf_counter() - start):.1f} photos a second")
        ours, theirs = bot.cpu_seconds - ours, time.process_time() - theirs
        print(f"  CPU a photo: bot {1000 * ours / count:.1f} ms", end=", ")
        print(f"stand-in {1000 * theirs / count:.1f} ms")
        steady = await asyncio.gather(*(arriving(n, BOT_API_RATE) for n in range(count)))
        print(f"  {count} at {BOT_API_RATE} a second: {spread(steady)}")

        sheets = []
        for jpeg in photos:
            phone = Phone.new(crowd.world, "Ani")
            await crowd.seconds(phone, lambda phone=phone: phone.send("/pengaturan"))
            await crowd.tap(phone, phone.messages[-1].buttons.index("Hidupkan hemat kuota"))
            await crowd.search(jpeg, phone)
            await crowd.tap(phone)
            assert sum(bool(m.photo) for m in phone.messages[4:]) == 1
            sheets.append(kilobytes(phone, since=2))
        print(f"  download for a search and a tap, with the data saver: {spread(sheets, 'kB', 0)}")
        print(f"  peak memory: {bot.peak_megabytes:.0f} MB")


async def paced(photos, people, engine):
    async with warm_bot(photos, paced=True, engine=engine) as (crowd, bot):

        async def person(number):
            phone, searched = await crowd.search(photos[number % len(photos)])
            first = kilobytes(phone)
            tapped = await crowd.tap(phone)
            assert sum(bool(m.photo) for m in phone.messages[2:]) == 10
            return searched, tapped, first, kilobytes(phone)

        await asyncio.sleep(2)  # For the flood limits to recover from the warm-up.
        results = await asyncio.gather(*map(person, range(people)))
        searched, tapped, first, both = zip(*results, strict=True)
        print(f"Pacing on, {people} people at once, each tapping as soon as they can")
        print(f"  all answered; refused by a flood limit: {crowd.floods} calls")
        print(f"  keyboard: {spread(searched)}")
        print(f"  ten pictures and their meanings: {spread(tapped)}")
        print(f"  download for a search: {spread(first, 'kB', 1)}")
        print(f"  download for a search and a tap: {spread(both, 'kB', 0)}")
        print(f"  peak memory: {bot.peak_megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--photos", type=int, default=600, help="0 skips the unpaced run")
    parser.add_argument("--people", type=int, default=200, help="0 skips the paced run")
    parser.add_argument("--engine", default="dino")
    options, drawn = parser.parse_args(), drawn_photos()
    for run, size in ((unpaced, options.photos), (paced, options.people)):
        if size:
            asyncio.run(run(drawn, size, options.engine))
