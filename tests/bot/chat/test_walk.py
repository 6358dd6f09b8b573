"""Every screen that buttons can reach, in private and in a group, in each language."""

import json
import math
from dataclasses import dataclass, replace

import pytest

from bot.botapi.markup import plain
from bot.chat import routes
from bot.chat.screens import ANSWERS, HANDLERS, Back
from bot.chat.states import Menu
from bot.chat.view import KINDS, Scope, Screen, State, restored, translate
from bot.demo.standin import keyboards
from data import starter
from data.catalogue.motif import LANGUAGES
from data.charts import kept
from data.chat import inbox, screens
from data.curation import knowledge, review
from data.curation.editor import Editor
from data.recognition.result import Part
from data.records.consent import choose_publishing
from tests.bot.chat.browse.test_parts import mapped
from tests.bot.chat.record.conftest import agreeing
from tests.bot.chat.test_charts import doubtful_chart
from tests.bot.conftest import CURATOR, cloth_photo
from tests.closeups import anchors
from tests.fieldwork import contribute, snapshot

# No button leads to these: states are made from them, or they stand in for a view.
BASES = {"Screen", "Action", "CuratorScreen", "CuratorAction", "Result"}
# These take away what other screens show, so they wait until everything else has been tapped.
LAST = (
    *("DeleteChart", "Undo", "RetireMotif", "SetRole", "DeleteFile", "DeleteRecord"),
    *("AnswerConsent", "Forget"),
)
# What she types when a question waits. It is also a motif's name and a place.
TYPED = "Keker"
CONTRIBUTOR, NEW_CURATOR = 7_000_000_002, 7_000_000_003


@dataclass(frozen=True)
class Seen:
    message: object
    trail: list
    buttons: list  # of callback data and state
    waits: bool


class Walk:
    """Taps each kind of button, answers each kind of question, and goes back from each screen."""

    def __init__(self, bot, person, language, other=None):
        self.bot, self.person, self.language, self.other = bot, person, language, other
        self.untapped, self.tapped, self.reached = [], set(), set()

    async def read(self, reply):
        """The screen that ends a reply, if it has a way back."""
        assert reply, "no reply"
        message = reply[-1]
        keys = keyboards.buttons(message.markup)
        data = [key["callback_data"] for key in keys if "callback_data" in key]
        assert data, f"a dead end: {message}"
        row = await screens.find(self.bot.db, data[0].partition(":")[0], message.chat.id)
        trail, states = ([*map(restored, json.loads(each))] for each in (row.trail, row.buttons))
        if trail != [Menu()]:
            ways = ["leave", "back" if len(trail) > 1 else "to-menu"]
            assert keys[-1]["text"] in [plain(translate(self.language, way)) for way in ways]
        assert not row.waits or type(trail[-1]) in ANSWERS
        return Seen(message, trail, [*zip(data, states, strict=True)], bool(row.waits))

    async def visit(self, reply):
        seen = await self.read(reply)
        kind, (data, last) = type(seen.trail[-1]), seen.buttons[-1]
        self.untapped += [(seen, *button) for button in seen.buttons if _walked(button[1])]
        if kind not in self.reached:
            self.reached.add(kind)
            if seen.waits and not self.other:
                await self.visit(await self.person.send(TYPED))
            if last == Back():
                back = await self.read(await self.person.press(seen.message, data))
                assert back.trail in (seen.trail[:-1][: len(back.trail)], [Menu()]), kind
        return seen

    async def run(self, most_harm=math.inf):
        while untapped := [each for each in self.untapped if _kind(each[2]) not in self.tapped]:
            seen, data, state = min(untapped, key=lambda each: _harm(each[2]))
            if _harm(state) > most_harm:
                return
            self.tapped.add(_kind(state))
            if self.other:
                hers = {each.id: each.revision for each in self.person.inbox.messages}
                await self.other.press(seen.message, data)
                assert all(self.person.chat.messages[id_].revision == hers[id_] for id_ in hers)
                await inbox.release_taps(self.bot.db, self.person.chat.id)
            reply = await self.person.press(seen.message, data)
            if type(state).__name__ == "Forget":
                reply = await self.person.tap(reply, -2) if reply.buttons else reply
                assert "/" in reply.text  # Nothing of her may be stored, so it names a command.
                return
            if not reply:
                assert reply.toast, f"no answer to {state}"
            elif (there := await self.visit(reply)).trail[-1] == state:
                left = seen.trail[-1]
                if not (left.passing or left.place == state.place):
                    assert there.trail[-2] == left


def _walked(state):
    """Each walk keeps to its language."""
    return state != Back() and getattr(state, "preference", "") != "language"


def _kind(state):
    """Its class, and the values that choose between one handler's branches."""
    choosing = ("name", "kind", "form", "how", "choice", "facet", "topic")
    values = vars(state).items()
    return type(state), *(v for k, v in values if isinstance(v, bool) or k in choosing)


def _harm(state):
    name = type(state).__name__
    return 2 + LAST.index(name) if name in LAST else not isinstance(state, Screen)


@pytest.fixture
async def bot(launch, monkeypatch):
    """It has a motif with photos, and finds two parts in every cloth."""
    bot = await launch(timing={"chores": 3600})  # No notice comes between a tap and its reply.
    record = await contribute(bot.home, CONTRIBUTOR, snapshot(30), snapshot(31))
    pulir = (await bot.app.searcher.catalogue()).motifs["pulir"]
    await review.approve(Editor(bot.home, CURATOR), record, pulir)
    for digest in record.digests:
        await mapped(bot.db, digest, record.id, top="pulir")
    search = bot.app.searcher.search

    async def in_halves(content):
        whole = replace(await search(content), parts=[])
        halves = ([[[0, y], [1, y], [1, y + 0.5], [0, y + 0.5]]] for y in (0, 0.5))
        return replace(whole, parts=[Part(half, whole) for half in halves])

    monkeypatch.setattr(bot.app.searcher, "search", in_halves)
    return bot


@pytest.fixture(autouse=True)
def _every_version_of_a_message_can_be_tapped(monkeypatch):
    monkeypatch.setattr(screens, "VERSIONS", 1000)


def kinds(base, *scopes):
    named = (kind for name, kind in KINDS.items() if name not in BASES)
    return {kind for kind in named if issubclass(kind, base) and kind.scope in scopes}


async def work_for_a_curator(bot):
    for number in range(5):
        record = await contribute(bot.home, CONTRIBUTOR, snapshot(number), snapshot(number + 10))
        if not number:
            pattern = starter.chart("keker")
            await kept.attach(bot.db, record.id, "", pattern)
    await choose_publishing(bot.db, CONTRIBUTOR, credit="Tenun Siti")
    keker = (await bot.app.searcher.catalogue()).motifs["keker"]
    remark = await knowledge.begin(bot.db, CONTRIBUTOR, keker, "id", "Lain maknanya")
    await knowledge.set_region(bot.db, remark, "Siak")
    await knowledge.send(bot.db, remark)


def test_every_state_has_a_handler():
    assert kinds(State, *Scope) - HANDLERS.keys() == {Back}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_in_private(telegram, bot, language):
    """She is a weaver, a field worker and a curator at once."""
    for other in (CONTRIBUTOR, NEW_CURATOR):
        await telegram.person("Siti", user_id=other).send("/start")
    await work_for_a_curator(bot)
    person = await agreeing(telegram.person("Ani", language, CURATOR))
    walk = Walk(bot, person, language)
    for words in ("/sunting Pulir", "/tinjau", f"/kurator {NEW_CURATOR}", "/catat"):
        await walk.visit(await person.send(words))
    await walk.run(most_harm=0)
    await person.send_album([snapshot(20), snapshot(21)], ["/catat Pulir"])
    await walk.visit(await person.send_voice())
    await person.send("/selesai")
    await walk.visit(await person.send_photo(cloth_photo()))
    await walk.visit(await person.send_photo(anchors(), "/pola"))
    await walk.visit(await person.send_document(doubtful_chart(), "pola.toml", "/pola"))
    await walk.visit(await person.send_document(b"nama,makna\nBunga Uji,Sabar\n", "motif.csv"))
    await walk.visit(await person.send("/rancang sarung 90 cm"))
    for words in ("/rancang sarung pengantin Riau", "Pulir", "motif untuk pengantin"):
        await walk.visit(await person.send(words))
    for command in routes.COMMANDS:
        await walk.visit(await person.send(f"/{command.name}"))
    await walk.run()
    assert [call for call in telegram.calls if call.error and call.method.startswith("send")] == []
    assert {kind.__name__ for kind in kinds(Screen, *Scope) - walk.reached} == set()


@pytest.mark.parametrize("language", LANGUAGES)
async def test_in_a_group(telegram, bot, language):
    """Both are admins, so that nothing but ownership keeps him from changing her messages."""
    group = telegram.group(privacy=False)
    ani, budi = (telegram.person(n, language).inside(group, admin=True) for n in ("Ani", "Budi"))
    walk = Walk(bot, ani, language, budi)
    await walk.visit(await ani.send_photo(cloth_photo(), "/cari"))
    await walk.visit(await ani.send_photo(anchors(), "/pola"))
    await walk.visit(await ani.send_document(doubtful_chart(), "pola.toml", "/pola"))
    await walk.visit(await ani.send("/rancang sarung pengantin Riau"))
    await walk.visit(await ani.send("/rancang sarung 90 cm"))
    await walk.visit(await ani.send("/cari Pulir"))
    await walk.visit(await ani.send("/cari motif untuk pengantin"))
    for command in routes.COMMANDS:
        if command.opens.scope is not Scope.CURATORS:
            await walk.visit(await ani.send(f"/{command.name}"))
    await walk.run()
    assert [call for call in telegram.calls if call.error and call.method.startswith("send")] == []
    unreached = kinds(Screen, Scope.ANYWHERE, Scope.ADMINS) - walk.reached
    assert {kind.__name__ for kind in unreached} == set()
