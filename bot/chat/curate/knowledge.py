"""A weaver's "this is right" or "we know it differently", and the curators' answer to it."""

from contextlib import suppress

from bot.botapi.markup import Button, Html, Rows, clip, lines, paragraphs, plain
from bot.botapi.sender import Destination, Undeliverable
from bot.chat import wording
from bot.chat.actions import Action, Scope, short_key
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.curate import asking, history
from bot.chat.operate.people import BLOCK
from bot.chat.text import translate
from data.catalogue.motif import Motif
from data.catalogue.snapshot import meaning_digest
from data.chat import questions
from data.curation import knowledge
from data.curation.knowledge import MAX_REGION, MAX_TEXT, MAX_WAITING, Remark
from data.curation.motifs import MAX_MEANING
from data.records import notices

# A weaver's. The first two take a motif, and the others one of her own remarks.
AGREE = Action("known-yes", (str,), Scope.PRIVATE)
DIFFER = Action("known-other", (str,), Scope.PRIVATE)
REGION = Action("known-region", (int,), Scope.PRIVATE)
SEND = Action("known-send", (int,), Scope.PRIVATE)
WITHDRAW = Action("known-withdraw", (int,), Scope.PRIVATE)
# A curator's.
NEXT = Action("known-next", (int, str), Scope.CURATORS)  # after a remark; a motif's, or any waiting
DECIDE = Action("known-decide", (int, int), Scope.CURATORS)

TEXT, PLACE = "known-text", "known-region"
NO_REMARK = 0


def buttons(ctx: Context, motif: Motif) -> list[Button]:
    """One row for a motif's card. In a group it leads to the card in her own chat."""
    key = short_key(motif.id)
    if not ctx.private:
        return [Button(plain(ctx.t("known-button-group")), ctx.app.start_link(key))]
    if not motif.meaning(ctx.language):
        return [DIFFER.button(ctx.t("known-button-tell"), key)]
    return [
        AGREE.button(ctx.t("known-button-agree"), key),
        DIFFER.button(ctx.t("known-button-differ"), key),
    ]


async def agree(ctx: Context, key: str) -> None:
    motif = await wording.keyed_motif(ctx, key)
    if not motif.meaning(ctx.language):
        raise Refusal(ctx.t("button-unknown"))
    about = motif.id, meaning_digest(motif)
    if said := [each for each in await _own(ctx) if (each.motif, each.about) == about]:
        await ctx.say(ctx.t("known-already"), [[_withdraw_button(ctx, said[0].id)]])
    else:
        ctx.stop_editing()
        await _draft(ctx, await knowledge.begin(ctx.db, ctx.person, motif, ctx.language, ""))


async def differ(ctx: Context, key: str) -> None:
    motif = await wording.keyed_motif(ctx, key)
    await _own(ctx)
    await questions.ask(ctx.db, ctx.person, TEXT, key)
    await ctx.say(ctx.t("known-ask-text", motif=motif.name), [[_cancel_button(ctx, NO_REMARK)]])


async def typed(ctx: Context) -> bool:
    if (question := await asking.answered(ctx, (TEXT, PLACE))) is None:
        return False
    text = " ".join(ctx.words.split())
    most = MAX_TEXT if question.topic == TEXT else MAX_REGION
    if not any(map(str.isalpha, text)):
        raise Refusal(ctx.t("known-no-words"))
    if question.topic == PLACE:
        number, asked_in = map(int, question.subject.split(":"))
        if asked_in == ctx.update_id:  # This is her text again, replayed after a crash.
            await _draft(ctx, number)
            return True
    if len(text) > most:
        raise Refusal(ctx.t("refused-too-long", subject=most))
    if question.topic == TEXT:
        motif = await asking.subject(ctx, wording.keyed_motif(ctx, question.subject))
        number = await knowledge.begin(ctx.db, ctx.person, motif, ctx.language, text)
    else:
        await knowledge.set_region(ctx.db, number, text)
    await asking.close(ctx)
    await _draft(ctx, number)
    return True


async def ask_region(ctx: Context, number: int) -> None:
    await _remark(ctx, number)
    await questions.ask(ctx.db, ctx.person, PLACE, f"{number}:{ctx.update_id}")
    await ctx.edit(ctx.t("known-ask-region"), [[_cancel_button(ctx, number)]])


async def send(ctx: Context, number: int) -> None:
    if not (await _remark(ctx, number)).region:
        await ask_region(ctx, number)
        return
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    await knowledge.send(ctx.db, number)
    await ctx.edit(ctx.t("known-sent"), [[_withdraw_button(ctx, number)]])


async def withdraw(ctx: Context, number: int) -> None:
    await knowledge.withdraw(ctx.db, ctx.person, number)
    await ctx.edit(ctx.t("known-withdrawn"))


async def following(ctx: Context, after: int, key: str) -> None:
    of = (await wording.keyed_motif(ctx, key)).id if key else None
    if (remark := await knowledge.following(ctx.db, after, of)) is None:
        await ctx.edit(ctx.t("known-none"))
        return
    motif = await _motif(ctx, remark)
    outdated = remark.agrees and remark.about != meaning_digest(motif)
    text = paragraphs(
        lines(wording.title(ctx, motif), clip(motif.meaning(ctx.language), MAX_TEXT)),
        _said(ctx, remark),
        ctx.t("known-outdated" if outdated else f"known-is-{remark.status}"),
    )
    accept = [DECIDE.button(ctx.t("known-button-accept"), remark.id, True)]
    reject = DECIDE.button(ctx.t("known-button-reject"), remark.id, False)
    skip = NEXT.button(ctx.t("review-button-skip"), remark.id, key)
    block = [BLOCK.button(ctx.t("block-button"), remark.person, False)] if remark.person else []
    await ctx.edit(text, [[*accept * (not key and not outdated), reject], [*block, skip]])


async def decide(ctx: Context, number: int, accept: int) -> None:
    remark = await knowledge.find_remark(ctx.db, number)
    if remark is None or remark.status == "draft":
        raise Refusal(ctx.t("known-gone"))
    motif = await _motif(ctx, remark)
    await knowledge.decide(asking.editor(ctx), remark, motif, accept=bool(accept))
    done, undo = await history.receipt(ctx)
    await ctx.edit(paragraphs(_said(ctx, remark), done), [undo])
    if done and await knowledge.waiting_count(ctx.db):
        ctx.stop_editing()
        await following(ctx, number, "")


async def queue_button(ctx: Context) -> list[Button]:
    count = await knowledge.waiting_count(ctx.db)
    return [NEXT.button(ctx.t("known-button-waiting", count=count), 0, "")] if count else []


async def tell_everyone(app: App) -> None:
    """A chore: curators hear that remarks wait, and weavers what became of theirs."""
    await knowledge.expire_drafts(app.db)
    for curator in app.curators if await knowledge.announce(app.db) else ():
        app.jobs.start(("known-waiting", curator), _tell_curator, app, curator)
    for person in {remark.person for remark in await knowledge.untold(app.db)}:
        app.jobs.start(("known-decided", person), _tell_weaver, app, person)


async def _tell_curator(app: App, curator: int) -> None:
    language = await notices.language_of(app.db, curator)
    start = NEXT.button(translate(language, "known-button-read"), 0, "")
    await _tell(app, curator, translate(language, "known-waiting"), [[start]])


async def _tell_weaver(app: App, person: int) -> None:
    language, catalogue = await notices.language_of(app.db, person), await app.searcher.catalogue()
    for remark in await knowledge.untold(app.db, person):
        if motif := catalogue.motifs.get(remark.motif):
            text = translate(language, f"known-news-{remark.status}", motif=motif.name)
            back = WITHDRAW.button(translate(language, "known-button-withdraw"), remark.id)
            await _tell(app, person, text, [[back]])
        await knowledge.mark_told(app.db, [remark])


async def _tell(app: App, person: int, text: Html, rows: Rows) -> None:
    with suppress(Undeliverable):
        await app.sender.text(Destination(person), text, rows)


async def _draft(ctx: Context, number: int) -> None:
    """Ask for her region, or show what would be sent and who would see it."""
    remark = await _remark(ctx, number)
    if not remark.region:
        await ask_region(ctx, number)
        return
    motif = await _motif(ctx, remark)
    # The card that she tapped may be older than the meaning that she would vouch for.
    meaning = clip(motif.meaning(ctx.language), MAX_MEANING) if remark.agrees else None
    text = paragraphs(
        lines(wording.title(ctx, motif), meaning, _said(ctx, remark)),
        ctx.t("known-terms"),
    )
    region = REGION.button(ctx.t("known-button-region"), number)
    rows = [
        [SEND.button(ctx.t("known-button-send"), number)],
        [region, _cancel_button(ctx, number)],
    ]
    await ctx.edit(text, rows)


async def _own(ctx: Context) -> list[Remark]:
    sent = await knowledge.sent_by(ctx.db, ctx.person)
    if sum(remark.status == "waiting" for remark in sent) >= MAX_WAITING:
        raise Refusal(ctx.t("known-too-many", count=MAX_WAITING))
    return sent


async def _remark(ctx: Context, number: int) -> Remark:
    remark = await knowledge.find_remark(ctx.db, number)
    if remark is None or remark.person != ctx.person:
        raise Refusal(ctx.t("known-gone"))
    return remark


async def _motif(ctx: Context, remark: Remark) -> Motif:
    return await wording.keyed_motif(ctx, short_key(remark.motif))


def _said(ctx: Context, remark: Remark) -> Html:
    if remark.agrees:
        return ctx.t("known-agrees", region=remark.region)
    return ctx.t("known-differs", region=remark.region, text=clip(remark.text, MAX_TEXT))


def _withdraw_button(ctx: Context, number: int) -> Button:
    return WITHDRAW.button(ctx.t("known-button-withdraw"), number)


def _cancel_button(ctx: Context, number: int) -> Button:
    return WITHDRAW.button(ctx.t("known-button-cancel"), number)
