from bot.chat import routes
from bot.chat.actions import Scope, short_key
from bot.chat.curate import knowledge
from bot.chat.operate import export, people
from data.catalogue import changes
from data.chat import questions
from data.records.record import list_records
from tests.bot.chat.curate.conftest import catalogue, motif
from tests.bot.chat.record.conftest import heard, record
from tests.fieldwork import snapshot

# A contributor's own export, an invitation, and a weaver's own remarks.
FOR_ANYONE = {
    *(export.OWN, people.ACCEPT),
    *(knowledge.AGREE, knowledge.DIFFER, knowledge.REGION, knowledge.SEND, knowledge.WITHDRAW),
}


async def test_no_curator_action_is_open_to_others_or_in_a_group(telegram, ani, curator, bot):
    await record(ani, snapshot(1))
    await record(ani, snapshot(2))
    await curator.tap(await curator.tap(await curator.send("/tinjau"), "Tolak"), "Bukan kain")
    await heard(ani, "bukan kain songket")
    before = await list_records(bot.db), (await catalogue(bot)).revision
    folder = ("bot.chat.curate.", "bot.chat.operate.")
    commands = [c for c in routes.COMMANDS if c.handler.__module__.startswith(folder)]
    actions = [a for a, handler in routes.BUTTONS if handler.__module__.startswith(folder)]
    actions = [action for action in actions if action not in FOR_ANYONE]
    assert len(commands) >= 5 and len(actions) >= 35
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
    assert (await list_records(bot.db), (await catalogue(bot)).revision) == before


async def test_an_answer_counts_only_while_she_is_a_curator(ani, bot):
    await questions.ask(bot.db, 7_000_000_001, "meaning-id", short_key("pulir"))
    await ani.send("Makna palsu")
    assert "palsu" not in (await motif(bot, "pulir")).meaning_id
    assert not await changes.history(bot.db, 1)
