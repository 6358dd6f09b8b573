"""People's words that a curator reads before they show: remarks on a meaning, and credits."""

from dataclasses import replace
from functools import partial

from bot.botapi.markup import Html, clip, lines, paragraphs
from bot.chat import outbox, wording
from bot.chat.app import App
from bot.chat.context import Context, Refusal
from bot.chat.curate import editing
from bot.chat.curate.editing import CuratorAction, CuratorScreen
from bot.chat.fields import Field, edits
from bot.chat.outbox import Notice
from bot.chat.screens import Outcome, Step, handles, paged
from bot.chat.states import Block, Card, Remark
from bot.chat.view import Action, Button, Scope, Screen, State, View, Waits, packed, translate
from data.catalogue.motif import Language
from data.catalogue.snapshot import meaning_digest
from data.curation import knowledge
from data.curation.editor import motif_name
from data.curation.knowledge import MAX_REGION, MAX_TEXT, MAX_WAITING
from data.curation.motifs import MAX_MEANING
from data.records import consent, notices


class RemarkText(Screen, scope=Scope.PRIVATE):
    motif: str


class RemarkRegion(Screen, scope=Scope.PRIVATE):
    remark: int


class RemarkDraft(Screen, scope=Scope.PRIVATE, passing=True):
    """What would be sent, and who would see it."""

    remark: int


class SendRemark(Action, scope=Scope.PRIVATE):
    remark: int


class WithdrawRemark(Action, scope=Scope.PRIVATE):
    remark: int


class Remarks(CuratorScreen):
    """One at a time, the remarks and credits that wait, or the remarks on a motif's card."""

    motif: str = ""
    page: int = 0


class DecideWords(CuratorAction, lasting=True):
    accept: bool
    remark: int = 0
    credit: consent.UnreadCredit | None = None  # as she read it


@handles
async def begin(ctx: Context, action: Remark) -> Outcome:
    motif = await wording.motif(ctx, action.motif)
    sent = await knowledge.sent_by(ctx.db, ctx.person)
    if sum(remark.status == "waiting" for remark in sent) >= MAX_WAITING:
        raise Refusal(ctx.t("known-too-many", count=MAX_WAITING))
    if not (action.agrees and motif.meaning(ctx.language)):
        return RemarkText(motif.id)
    for remark in sent:
        if (remark.motif, remark.about) == (motif.id, meaning_digest(motif)):
            return View(ctx.t("known-already"), [[_withdraw_button(ctx.language, remark.id)]])
    return RemarkDraft(await knowledge.begin(ctx.db, ctx.person, motif, ctx.language, ""))


@edits
async def remark_text(ctx: Context, screen: RemarkText) -> Field:
    motif = await wording.motif(ctx, screen.motif)

    async def write(text: str) -> RemarkDraft:
        words = _words(ctx, text, MAX_TEXT)
        return RemarkDraft(await knowledge.begin(ctx.db, ctx.person, motif, ctx.language, words))

    return Field(ctx.t("known-ask-text", motif=motif.name), "", write)


@edits
async def remark_region(ctx: Context, screen: RemarkRegion) -> Field:
    remark = await _hers(ctx, screen.remark, "draft")

    async def write(text: str) -> RemarkDraft:
        await knowledge.set_region(ctx.db, remark.id, _words(ctx, text, MAX_REGION))
        return RemarkDraft(remark.id)

    return Field(ctx.t("known-ask-region"), "", write, waits=Waits.NAME)


@handles
async def remark_draft(ctx: Context, screen: RemarkDraft) -> Outcome:
    remark = await _hers(ctx, screen.remark, "draft")
    if not remark.region:
        return RemarkRegion(remark.id)
    motif = await wording.motif(ctx, remark.motif)
    # The card that she tapped may be older than the meaning that she would vouch for.
    meaning = clip(motif.meaning(ctx.language), MAX_MEANING) if remark.agrees else None
    text = lines(wording.title(ctx, motif), meaning, _said(ctx, remark))
    send = SendRemark(remark.id).button(ctx.t("known-button-send"))
    region = RemarkRegion(remark.id).button(ctx.t("known-button-region"))
    cancel = WithdrawRemark(remark.id).button(ctx.t("known-button-cancel"))
    return View(paragraphs(text, ctx.t("known-terms")), [[send], [region, cancel]])


@handles
async def send_remark(ctx: Context, action: SendRemark) -> View:
    remark = await _hers(ctx, action.remark)
    await notices.remember_language(ctx.db, ctx.person, ctx.language)
    await knowledge.send(ctx.db, remark.id)
    return View(ctx.t("known-sent"), [[_withdraw_button(ctx.language, action.remark)]])


@handles
async def withdraw_remark(ctx: Context, action: WithdrawRemark) -> View:
    await knowledge.withdraw(ctx.db, ctx.person, action.remark)
    return View(ctx.t("known-withdrawn"))


@handles
async def remarks(ctx: Context, screen: Remarks) -> View:
    page = paged(ctx, screen, await _to_read(ctx, screen.motif), 1)
    match page.entries:
        case [knowledge.Remark() as remark]:
            motif = await wording.motif(ctx, remark.motif)
            outdated = remark.agrees and remark.about != meaning_digest(motif)
            text = paragraphs(
                lines(wording.title(ctx, motif), clip(motif.meaning(ctx.language), MAX_TEXT)),
                _said(ctx, remark),
                ctx.t("known-outdated" if outdated else f"known-is-{remark.status}"),
            )
            yes, acceptable = DecideWords(True, remark.id), not (screen.motif or outdated)
        case [consent.UnreadCredit() as unread]:
            text = ctx.t("credits-ask", name=unread.name, credit=unread.credit)
            yes, acceptable = DecideWords(True, credit=unread), True
        case _:
            return View(ctx.t("known-none"))
    leads: dict[str, State | None] = {
        "known-button-accept": yes if acceptable else None,
        "known-button-reject": replace(yes, accept=False),
        "block-button": Block(person) if (person := page.entries[0].person) else None,
    }
    return View(lines(text, page.number), [*packed(editing.buttons(ctx, leads)), page.turns])


@handles
async def decide(ctx: Context, action: DecideWords) -> Step:
    if read := action.credit:
        done = "credits-accepted" if action.accept else "credits-rejected"
        if same := read in await consent.unread_credits(ctx.db):
            await consent.read_credit(ctx.db, read.person, read.credit, accept=action.accept)
        ctx.note(ctx.t(done if same else "credits-changed", credit=read.credit))
    elif (
        remark := await knowledge.find_remark(ctx.db, action.remark)
    ) and remark.status != "draft":
        motif = await wording.motif(ctx, remark.motif)
        await editing.change(ctx, knowledge.decide, remark, motif, accept=action.accept)
    else:
        ctx.note(ctx.t("known-gone"))
    return Step.AGAIN


async def words_waiting(ctx: Context) -> list[Button]:
    count = len(await _to_read(ctx, ""))
    return [Remarks().button(ctx.t("known-button-waiting", count=count))] if count else []


async def _to_read(ctx: Context, motif: str) -> list[knowledge.Remark | consent.UnreadCredit]:
    credits = [] if motif else await consent.unread_credits(ctx.db)
    return [*await knowledge.to_read(ctx.db, motif), *credits]


async def tell_everyone(app: App) -> None:
    """A chore: curators hear that remarks wait, and weavers what became of theirs."""
    await knowledge.expire_drafts(app.db)
    if await knowledge.announce(app.db):
        outbox.post(app, "remarks-waiting", app.curators, _to_curator)
    weavers = {remark.person for remark in await knowledge.untold(app.db) if remark.person}
    outbox.post(app, "remarks-decided", weavers, _to_weaver)


async def _to_curator(app: App, curator: int, language: Language) -> list[Notice]:
    read = Remarks().button(translate(language, "known-button-read"))
    return [Notice(translate(language, "known-waiting"), rows=[[read]])]


async def _to_weaver(app: App, person: int, language: Language) -> list[Notice]:
    catalogue, t, news = await app.searcher.catalogue(), partial(translate, language), []
    for remark in await knowledge.untold(app.db, person):
        text = t(f"known-news-{remark.status}", motif=motif_name(catalogue, remark.motif))
        row = [
            Card(remark.motif).button(t("edit-button-card")),
            _withdraw_button(language, remark.id),
        ]
        news.append(Notice(text, partial(knowledge.mark_told, app.db, remark), [row]))
    return news


async def _hers(ctx: Context, number: int, status: str | None = None) -> knowledge.Remark:
    remark = await knowledge.find_remark(ctx.db, number)
    if remark is None or remark.person != ctx.person or status not in (None, remark.status):
        raise Refusal(ctx.t("known-gone"))
    return remark


def _words(ctx: Context, text: str, most: int) -> str:
    if not any(map(str.isalpha, text)):
        raise Refusal(ctx.t("known-no-words"))
    if len(text := " ".join(text.split())) > most:
        raise Refusal(ctx.t("refused-too-long", subject=most))
    return text


def _said(ctx: Context, remark: knowledge.Remark) -> Html:
    if remark.agrees:
        return ctx.t("known-agrees", region=remark.region)
    return ctx.t("known-differs", region=remark.region, text=clip(remark.text, MAX_TEXT))


def _withdraw_button(language: Language, remark: int) -> Button:
    return WithdrawRemark(remark).button(translate(language, "known-button-withdraw"))
