"""Adding a traced chart, with its photo, to a record."""

from bot.chat.context import Context
from bot.chat.record import card, editing, from_search, intake
from bot.chat.trace import views
from bot.chat.trace.buttons import RECORD
from data.charts import tracings
from data.records import states


async def record(ctx: Context, number: int) -> None:
    """One repeat of what she is looking at, in the cloth's own colours."""
    shown = await views.resume(ctx, views.View.numbered(number))
    search = await ctx.resume_search(shown.view.search)
    ctx.stop_quoting()
    made = await from_search.record_photo(
        ctx, search.message, search.file_id, resume=(RECORD, number)
    )
    if made is None:
        return
    await tracings.attach(ctx.db, made.id, intake.origin(ctx, search.message), shown.pattern)
    made = await card.owned(ctx, made.id)
    if made.named:
        await card.show(ctx, made.id, ctx.t("trace-recorded"))
    else:
        await editing.ask_motif(ctx, made, ctx.t("trace-recorded"))
    await states.mark_told(ctx.db, [made])
