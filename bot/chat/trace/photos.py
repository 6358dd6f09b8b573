"""/pola and the button under a search: a photo is answered with its chart."""

from dataclasses import replace

from telegram import ForceReply

from bot.botapi.attachments import attachment
from bot.botapi.markup import Html, lines, paragraphs
from bot.botapi.sender import Photo, QuoteGone
from bot.chat.context import Context, Refusal
from bot.chat.search import query
from bot.chat.search.buttons import KEYBOARD
from bot.chat.trace import views
from bot.chat.trace.buttons import CANCEL, SHOW
from bot.chat.trace.work import aside
from core import photo
from core.chart import tracing
from core.chart.pattern import preview
from core.errors import TracingError
from data.charts import tracings
from data.chat import questions, saved_searches
from data.chat.saved_searches import Search

TOPIC = "trace"
_ASKED = "📐"  # In a group, a photo that replies to a message with this mark is to be traced.


async def command(ctx: Context) -> None:
    """With a photo, in reply to one, or alone."""
    if found := query.sent(ctx) or query.pointed_at(ctx):
        await _begin(ctx, found)
    else:
        await _ask(ctx, ctx.t("trace-ask"))


async def awaited_photo(ctx: Context) -> bool:
    """The photo that was asked for: the next one in private, a reply to the question in a group."""
    if not any(attachment(item.message) for item in ctx.items):
        return False
    if ctx.private:
        message = ctx.message.message_id
        sent = ctx.message.date.timestamp()
        question = await questions.open_question(ctx.db, ctx.person, message, sent)
        if question is None or question.topic != TOPIC:
            return False
        await questions.close_question(ctx.db, ctx.person, message)
    else:
        asked = ctx.replied_to
        ours = asked and asked.from_user and asked.from_user.id == ctx.app.bot.id
        if not (asked and ours and (asked.text or "").startswith(_ASKED)):
            return False
    await _begin(ctx, query.sent(ctx))
    return True


async def cancel(ctx: Context) -> None:
    """Any tap closes the open question."""
    await ctx.edit(ctx.t("trace-cancelled"))


async def tapped(ctx: Context, search_id: int) -> None:
    search = await ctx.resume_search(search_id)
    if not search.file_id:
        raise Refusal(ctx.t("button-unknown"))
    if search.chat != ctx.chat:  # The group has moved, so the photo's message is out of reach.
        raise Refusal(ctx.t("trace-expired"))
    await ctx.toast(ctx.t("trace-coming"))
    await _answer(ctx, search)


async def _ask(ctx: Context, text: Html) -> None:
    text = lines(Html(f"{_ASKED} {text}"), ctx.t("trace-advice"))
    if ctx.private:
        await questions.ask(ctx.db, ctx.person, TOPIC)
        await ctx.say(text, [[CANCEL.button(ctx.t("trace-cancel"))]])
    else:  # With privacy mode on, a reply to the bot is the one sure way for a photo to arrive.
        await ctx.say(text, ForceReply(selective=ctx.user is not None))


async def _begin(ctx: Context, found: list[Search]) -> None:
    search = replace(found[0], album=None)
    await saved_searches.save(ctx.db, [search])
    ctx.destination = replace(ctx.destination, quote=search.message)
    await _answer(ctx, search, ctx.t("trace-one-photo") if len(found) > 1 else None)


async def _answer(ctx: Context, search: Search, note: Html | None = None) -> None:
    if await tracings.over_budget(ctx.db, ctx.person, search.id):
        raise Refusal(ctx.t("trace-enough", count=tracings.MOST_AN_HOUR))

    def work(content: bytes) -> tuple[views.Shown, bytes, bool]:
        traced = tracing.trace(photo.decode(content, tracing.SIDE))
        cloth = preview.woven(traced.pattern, views.side(ctx), traced.ground)
        jpeg = photo.encode(preview.beside(traced.straightened, cloth), quality=65)
        return views.Shown.of(views.View(search.id), traced.pattern), jpeg, preview.is_tall(cloth)

    try:
        async with ctx.app.downloaded(search.file_id, ctx.app.tracing) as content:
            shown, jpeg, tall = await aside(lambda: work(content))
    except TracingError:
        await tracings.save(ctx.db, search.id, ctx.person, None)
        await _ask(ctx, ctx.t("trace-no-threads"))
        return
    await tracings.save(ctx.db, search.id, ctx.person, shown.pattern)
    where = ctx.t("trace-left" if tall else "trace-above")
    caption = paragraphs(lines(note, where), shown.facts(ctx), ctx.t("trace-check"))
    back = [KEYBOARD.button(ctx.t("search-back"), search.id)] if search.result else []
    # The reply shows her photo again, so it must not outlive a photo that was deleted.
    ctx.destination = replace(ctx.destination, needs_quote=True)
    try:
        await ctx.show(Photo.once(jpeg), caption, [*shown.keyboard(ctx, SHOW), back])
    except QuoteGone:
        ctx.stop_quoting()
        raise Refusal(ctx.t("reading-photo-deleted")) from None
