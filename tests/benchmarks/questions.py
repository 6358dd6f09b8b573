"""How often a question in plain words gets a right answer, and how long it takes.

python -m tests.benchmarks.questions [--misses]

Each file in `question_sets/` is model-written from the lore, without sight of the index or the
synonyms. A row names the right motifs, and pieces of the English text of the right facts. A row
with neither is off-topic. Every question goes through the chat, and counts as answered if a right
motif or fact is among the first three that the reply gives. A reply that says it has nothing is
no answer, whatever it offers as nearest.
"""

import argparse
import asyncio
import csv
import re
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.botapi.markup import plain
from bot.chat.view import translate
from data.catalogue.motif import LANGUAGES, Motif
from data.catalogue.snapshot import load_catalogue, save_motif
from data.home import open_home
from data.lore.entries import entries
from data.starter import listed
from tests.bot.conftest import cloth_photo
from tests.process import BotProcess
from tests.telegram.driver import Telegram

SETS = Path(__file__).parent / "question_sets"
TIMING = {"paced": False, "album_quiet": 0.05}
MOTIFS = 500
NOTHING = tuple(  # how the replies begin that give no answer
    plain(translate(language, message, words=""))[:15]
    for language in LANGUAGES
    for message in ("words-nothing", "start")
)


def first_three(reply):
    """Of an answer its first three entries, of a list its first three buttons, or else a card."""
    if reply.text.startswith(NOTHING):
        return []
    numbered = re.split(r"^\d+\. ", reply.text, flags=re.MULTILINE)[1:]
    if numbered:
        return numbered[:3]
    card = any(
        label in reply.buttons
        for label in ("Sumber & rincian", "Sumber & butiran", "Sources & details")
    )
    return [reply.text] if card else [re.sub(r"^\d+\. ", "", label) for label in reply.buttons[:3]]


def titles(motif):
    return [form.name for form in (motif, *motif.elsewhere)]


def is_right(catalogue, sentences, row, given):
    names = [name for motif in listed(row["motifs"]) for name in titles(catalogue.motifs[motif])]
    pieces = listed(row["facts"])
    said = [
        s.said(row["language"])[:80] for s in sentences if any(p in s.said("en") for p in pieces)
    ]
    title = re.sub(r" \(.*", "", given.partition("\n")[0])
    return title in names or any(text in given for text in said)


async def timed(telegram, action):
    start = time.monotonic()
    reply = await action
    return reply, max(c.time for c in telegram.calls[-4:] if c.method != "getUpdates") - start


async def ask_all(telegram, folder, rows):
    """The replies, and their times as multiples of a photo search's."""
    bot = await BotProcess(telegram, folder, TIMING, engine="dino", log_level="INFO").start()
    try:
        searches, replies, seconds = [], [], []
        for number, row in enumerate(rows):
            person = telegram.person(f"P{number}", row["language"])
            if number % 10 == 0:
                photo = cloth_photo("keker", number % 4, 1280)
                # In another chat, or the search's last message could be taken for the answer.
                sending = telegram.person(f"S{number}").send_photo(photo)
                searches.append((await timed(telegram, sending))[1])
            reply, taken = await timed(telegram, person.send(row["question"], until=complete))
            replies.append(reply)
            seconds.append(taken)
        ratios = sorted(each / median(searches) for each in seconds)
        slow = ratios[len(ratios) * 95 // 100]
        print(f"  time in photo searches: median {median(ratios):.2f}, 95th percentile {slow:.2f}")

        return replies
    finally:
        await bot.stop()


def complete(reply):
    return bool(reply.text)


async def main(misses):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        async with open_home(folder) as home:
            catalogue = await load_catalogue(home)
        sentences = [s for entry in entries(catalogue, lore=True) for s in entry.sentences]
        async with Telegram() as telegram:
            for path in sorted(SETS.glob("*.csv")):
                rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
                print(path.stem)
                outcomes = {True: [], False: []}
                for row, reply in zip(rows, await ask_all(telegram, folder, rows), strict=True):
                    on_topic, given = bool(row["motifs"] or row["facts"]), first_three(reply)
                    hit = any(is_right(catalogue, sentences, row, each) for each in given)
                    outcomes[on_topic].append(hit if on_topic else bool(given))
                    if misses and outcomes[on_topic][-1] != on_topic:
                        print("  ✗", *row.values(), [each[:50] for each in given], sep=" · ")
                print(f"  right in the first three: {sum(outcomes[True])} of {len(outcomes[True])}")
                print(
                    f"  off-topic, but answered: {sum(outcomes[False])} of {len(outcomes[False])}"
                )
            async with open_home(folder) as home, home.db.transaction():
                models = list(catalogue.motifs.values())
                for number in range(MOTIFS - len(models)):
                    like = models[number % len(models)]
                    texts = {
                        f"meaning_{each}": f"{like.meaning(each)} {number}"
                        for each in ("id", "ms", "en")
                    }
                    await save_motif(
                        home.db,
                        Motif(f"uji-{number}", f"Uji {number}"),
                        region=like.region,
                        impressions=like.impressions,
                        **texts,
                    )
            print(f"{path.stem}, with {MOTIFS} motifs")
            await ask_all(telegram, folder, rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="print the questions that failed")
    asyncio.run(main(parser.parse_args().misses))
