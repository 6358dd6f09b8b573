"""Every state that these two features handle is a curator's, but for a few that are listed."""

from dataclasses import MISSING, fields, is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

from bot.botapi.markup import Html
from bot.chat import curate, operate, screens
from bot.chat.curate.editing import FindMotif
from bot.chat.curate.motifs import EditFact
from bot.chat.fields import _FIELDS, Fill
from bot.chat.states import Menu
from bot.chat.view import KINDS, Scope, State
from data.catalogue import changes
from data.records.record import list_records
from tests.bot.chat.curate.conftest import catalogue, motif
from tests.bot.chat.record.conftest import record
from tests.fieldwork import snapshot

# A contributor's own export, an invitation, and a weaver's own remarks.
FOR_ANYONE = {
    *("ExportOwn", "AcceptInvitation"),
    *("Remark", "RemarkText", "RemarkRegion", "RemarkDraft", "SendRemark", "WithdrawRemark"),
}
EXAMPLES = {int: 1, str: "pulir", bool: True, State: Menu(), str | None: None}


def ours():
    """Found by where their handlers are, so that a new one cannot be forgotten."""
    handlers = screens.HANDLERS | _FIELDS
    folders = (curate.__name__, operate.__name__)
    return [kind for kind, handler in handlers.items() if handler.__module__.startswith(folders)]


def example(kind):
    if kind in EXAMPLES:
        return EXAMPLES[kind]
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(
            **{f.name: example(hints[f.name]) for f in fields(kind) if f.default is MISSING}
        )
    return get_args(kind)[0] if get_origin(kind) is Literal else ()


def test_only_the_listed_states_are_for_anyone():
    assert {kind.__name__ for kind in ours() if kind.scope is not Scope.CURATORS} == FOR_ANYONE
    assert {KINDS[name].scope for name in FOR_ANYONE} == {Scope.PRIVATE}
    assert {FindMotif, EditFact} < set(ours())


async def test_each_button_checks_her_role_at_the_tap(ani, bot):
    await record(ani, snapshot(1))
    states = [example(kind) for kind in ours() if kind.__name__ not in FOR_ANYONE]
    states += [Fill(state, "x") for state in states if type(state) in _FIELDS]
    assert len(states) >= 45
    await bot.app.roles.give(ani.id, "curator", "Ani")
    rows = [[state.button(f"<{number}>")] for number, state in enumerate(states)]
    await screens.notify(bot.app, ani.id, "id", Html("Tombol"), rows)
    [message] = [each for each in ani.inbox.messages if each.text == "Tombol"]
    await bot.app.roles.take(ani.id, "curator")
    before = await list_records(bot.db), (await catalogue(bot)).revision
    for number, state in enumerate(states):
        pressed = await ani.tap(message, f"<{number}>")
        assert message not in pressed.messages and "hanya untuk kurator" in pressed.toast, state
    assert (await list_records(bot.db), (await catalogue(bot)).revision) == before


async def test_no_command_is_open_to_others_or_in_a_group(telegram, ani, curator):
    commands = [*curate.ROUTES.commands, *operate.ROUTES.commands]
    in_group = curator.inside(telegram.group(privacy=False))
    for person, refusal in ((ani, "hanya untuk kurator"), (in_group, "obrolan pribadi")):
        for name in (name for command in commands for name in (command.name, command.alias)):
            reply = await person.send(f"/{name} 1")
            assert len(reply) == 1 and refusal in reply.text


async def test_an_answer_or_back_counts_only_while_she_is_a_curator(ani, bot):
    await bot.app.roles.give(ani.id, "curator", "Ani")
    asked = await ani.tap(await ani.send("/sunting pulir"), "Ubah makna (Indonesia)")
    await bot.app.roles.take(ani.id, "curator")
    await ani.send("Makna palsu")
    assert "palsu" not in (await motif(bot, "pulir")).meaning_id
    assert not await changes.history(bot.db, 1)
    assert "Selamat datang" in (await ani.tap(asked, "Kembali")).text
