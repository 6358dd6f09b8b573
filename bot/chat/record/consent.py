"""Asking what may be done with a person's photos. Until the first answer, nothing is recorded."""

from bot.botapi.markup import Button, Html, lines, paragraphs
from bot.chat.actions import Action, Scope, in_rows
from bot.chat.context import Context, Refusal
from bot.chat.record import facts, intake
from data.chat import held, questions
from data.records import removal
from data.records.consent import Consent, choose_publishing, consent_of, give_consent, publishing_of
from data.records.labels import usable_name
from data.records.notices import remember_language
from data.records.record import LICENCES

# The answer, and what to go on with: one of the two below, or the id of a search to record.
ANSWER = Action("consent", (str, int), Scope.PRIVATE, once=True)
BEGIN, STAY = 0, -1
# The answer, and another feature's button to go on with: its name and its value.
ANSWER_THEN = Action("consent-then", (str, str, int), Scope.PRIVATE, once=True)
ASK = Action("consent-ask", (), Scope.PRIVATE)
PUBLISHING = Action("publishing", (str,), Scope.PRIVATE)  # one of CHOICES, or "" for all
CHOOSE = Action("publishing-set", (str, int), Scope.PRIVATE)  # 0 is no

CHOICES = ("web", "credit", "licence")
_GIVEN: dict[str, Consent] = {"shown": "shown", "curators": "curators"}


async def ask(ctx: Context, then: int | tuple[str, int] = STAY) -> None:
    count = await held.photo_count(ctx.db, ctx.person)
    consent = await consent_of(ctx.db, ctx.person)
    text = paragraphs(
        ctx.t("consent-held", count=count) if count else None,
        ctx.t("consent-ask"),
        consent and ctx.t(f"consent-is-{consent}"),
        consent and ctx.t("consent-applies"),
        ctx.t("consent-or-search") if count and then == BEGIN else None,
    )
    action, values = (ANSWER_THEN, then) if isinstance(then, tuple) else (ANSWER, (then,))
    buttons = [action.button(ctx.t(f"consent-button-{a}"), a, *values) for a in (*_GIVEN, "no")]
    await ctx.edit(text, in_rows([*buttons, *await publishing_button(ctx)], 1))


async def store(ctx: Context, answer: str) -> Html:
    """Return the words that confirm it."""
    discarded = 0
    if answer == "no":
        discarded = await removal.refuse(ctx.db, ctx.person)
        await removal.purge(ctx.home)
    elif (consent := _GIVEN.get(answer)) and ctx.user:
        await give_consent(ctx.db, ctx.person, ctx.user.full_name, consent)
        await remember_language(ctx.db, ctx.person, ctx.language)
    else:
        raise Refusal(ctx.t("button-unknown"))
    return paragraphs(
        ctx.t(f"consent-is-{answer}"),
        ctx.t("visit-discarded", count=discarded) if discarded else None,
        ctx.t("consent-changeable"),
    )


async def hold(ctx: Context) -> None:
    """Someone with no signal sends a whole visit before they see the question."""
    for sent in (item.message for item in ctx.items):
        file = intake.file_in(ctx, sent)
        if ctx.command and not file:
            file = intake.file_in(ctx, sent.reply_to_message)
        if not await held.hold(ctx.db, ctx.person, sent.to_dict(), photo=bool(file)):
            raise Refusal(ctx.t("consent-first"))
    if any(intake.unusable(ctx, item.message) for item in ctx.items):
        await ctx.say(ctx.t("visit-not-kept"))


async def publishing_button(ctx: Context) -> list[Button]:
    """None for a person whose photos may not even be shown."""
    shown = await consent_of(ctx.db, ctx.person) == "shown"
    return [PUBLISHING.button(ctx.t("publishing-button"), "")] if shown else []


async def publishing(ctx: Context, choice: str = "") -> None:
    """All three choices as they stand, or the question about one of them."""
    if await consent_of(ctx.db, ctx.person) != "shown":
        await ask(ctx)
    elif choice in CHOICES:
        await _ask_one(ctx, choice)
    else:
        chosen = await publishing_of(ctx.db, ctx.person)
        licence = chosen.licence in LICENCES and LICENCES.index(chosen.licence) + 1
        standing = lines(
            ctx.t(f"publishing-web-{chosen.web:d}"),
            ctx.t(f"publishing-credit-{bool(chosen.credit):d}", name=chosen.credit),
            ctx.t(f"publishing-licence-{licence:d}"),
        )
        buttons = [PUBLISHING.button(ctx.t(f"publishing-button-{c}"), c) for c in CHOICES]
        back = ASK.button(ctx.t("record-button-back"))
        text = paragraphs(ctx.t("publishing"), standing, ctx.t("publishing-applies"))
        await ctx.edit(text, in_rows([*buttons, back], 1))


async def choose(ctx: Context, choice: str, answer: int) -> None:
    options = _options(ctx).get(choice, ())
    if not 0 <= answer < len(options):
        raise Refusal(ctx.t("button-unknown"))
    await choose_publishing(ctx.db, ctx.person, **{choice: options[answer]})
    await publishing(ctx)


async def typed_credit(ctx: Context) -> bool:
    """The name to print may be a workshop's, and not the one in Telegram."""
    if not (ctx.private and ctx.message.text and await facts.question(ctx, ("credit",))):
        return False
    if not usable_name(name := " ".join(ctx.message.text.split())):
        raise Refusal(ctx.t("publishing-bad-name"))
    await questions.close_question(ctx.db, ctx.person, ctx.message.message_id)
    await choose_publishing(ctx.db, ctx.person, credit=name)
    await publishing(ctx)
    return True


async def _ask_one(ctx: Context, choice: str) -> None:
    if choice == "credit":
        await questions.ask(ctx.db, ctx.person, "credit")
    options = _options(ctx)[choice]
    buttons = [
        CHOOSE.button(ctx.t(f"publishing-button-{choice}-{n}", name=str(options[n])), choice, n)
        for n in (*range(1, len(options)), 0)
    ]
    back = PUBLISHING.button(ctx.t("record-button-back"), "")
    await ctx.edit(ctx.t(f"publishing-ask-{choice}"), in_rows([*buttons, back], 1))


def _options(ctx: Context) -> dict[str, tuple[object, ...]]:
    name = ctx.user.full_name if ctx.user else ""
    return {"web": (False, True), "credit": ("", name), "licence": ("", *LICENCES)}
