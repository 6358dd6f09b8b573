"""Asking whether photos may be shown to others. Until the answer, nothing becomes a record."""

from bot.botapi.attachments import attachment
from bot.botapi.markup import paragraphs
from bot.chat.actions import Action, Scope
from bot.chat.context import Context, Refusal
from data.chat import held
from data.records import visits
from data.records.consent import Consent, consent_of, give_consent, withdraw_consent
from data.records.notices import remember_language

# The answer, and what to go on with: one of the two below, or the id of a search to record.
ANSWER = Action("consent", (str, int), Scope.PRIVATE, once=True)
BEGIN, STAY = 0, -1
_GIVEN: dict[str, Consent] = {"shown": "shown", "curators": "curators"}


async def ask(ctx: Context, then: int = STAY) -> None:
    count, consent = (
        await held.photo_count(ctx.db, ctx.person),
        await consent_of(ctx.db, ctx.person),
    )
    text = paragraphs(
        ctx.t("consent-held", count=count) if count else None,
        ctx.t("consent-ask"),
        consent and ctx.t(f"consent-is-{consent}"),
        consent and ctx.t("consent-applies"),
        ctx.t("consent-or-search") if count and then == BEGIN else None,
    )
    answers = (*_GIVEN, "no")
    await ctx.say(text, [[ANSWER.button(ctx.t(f"consent-button-{a}"), a, then)] for a in answers])


async def store(ctx: Context, answer: str) -> None:
    """Inside a transaction."""
    if answer == "no":
        await visits.finish_visit(ctx.db, ctx.person)
        await withdraw_consent(ctx.db, ctx.person)
    elif (consent := _GIVEN.get(answer)) and ctx.user:
        await give_consent(ctx.db, ctx.person, ctx.user.full_name, consent)
        await remember_language(ctx.db, ctx.person, ctx.language)
    else:
        raise Refusal(ctx.t("button-unknown"))


async def hold(ctx: Context) -> None:
    """Someone with no signal sends a whole visit before they see the question."""
    async with ctx.db.transaction():
        for item in ctx.items:
            sent = item.message
            photo = attachment(sent) or (ctx.command and attachment(sent.reply_to_message))
            if not await held.hold(ctx.db, ctx.person, sent.to_dict(), photo=bool(photo)):
                raise Refusal(ctx.t("consent-first"))
