"""Correcting a chart through the chat, beside a photo search in the same run.

python -m tests.benchmarks.charts

The small chart is traced from a rendered close-up. The large one is a file of the largest size.
"""

import asyncio
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from bot.settings import Settings
from core.chart import files
from core.chart.chart import MAX_SIDE
from data import starter
from tests.bot.conftest import QUICK, RunningBot, cloth_photo
from tests.closeups import anchors
from tests.telegram.driver import Telegram

ROUNDS = 20


async def measure(folder):
    seconds = {}

    async def timed(kind, action):
        start = time.process_time()
        reply = await action
        seconds.setdefault(kind, []).append(time.process_time() - start)
        return reply

    keker = starter.chart("keker")
    cells = np.pad(keker.cells, [(0, MAX_SIDE - n) for n in keker.cells.shape], "wrap")
    large = files.write(type(keker).plain(cells, keker.colours), "wif")
    async with Telegram() as telegram:
        settings = Settings(home=folder, token=telegram.token, api_url=telegram.url)
        bot = await RunningBot(telegram, settings, replace(QUICK, chores=600)).start()
        ani = telegram.person("Ani")
        for number in range(ROUNDS):
            await timed("photo search", ani.send_photo(cloth_photo("pulir", number, 1280)))
        for size, sent in (("small", anchors()), ("large", large)):
            chart = await timed(f"{size}: open", ani.send_document(sent, "a", "/pola"))
            await ani.tap(chart, "Perbaiki")
            for number in range(1, ROUNDS + 1):
                spot = await timed(f"{size}: type a place", ani.send(f"{number} {number}"))
                await timed(f"{size}: set its thread", ani.tap(spot, "benang 1"))
            chart = await ani.tap(spot, "Selesai")
            for _ in range(ROUNDS // 4):
                await timed(f"{size}: turn", ani.tap(chart, "Putar"))
        await bot.stop()
    for kind, times in seconds.items():
        mean, slow = np.mean(times), np.percentile(times, 95)
        searches = mean / np.mean(seconds["photo search"])
        print(f"{kind}: mean {mean:.2f} CPU s, 95th percentile {slow:.2f}; {searches:.1f} searches")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch)))
