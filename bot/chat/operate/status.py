"""/status: how the bot is doing, for curators."""

import time
from importlib.metadata import version

from bot.botapi.markup import join, lines, paragraphs
from bot.chat.actions import Action, Scope
from bot.chat.context import Context
from data.chat import inbox, saved_searches
from data.chat.retention import DAY
from data.curation.review import waiting_count

RETRY = Action("retry-aside", (), Scope.CURATORS)


async def show(ctx: Context) -> None:
    app, catalogue = ctx.app, await ctx.catalogue()
    waiting, aside = await inbox.sizes(ctx.db)
    hours, minutes = divmod(int(time.monotonic() - app.started) // 60, 60)
    problems = [join(["⚠️", ctx.t(f"health-{name}")], " ") for name in app.health.problems]
    figures = ctx.t(
        "status",
        release=version("songket-bot"),
        engine=app.settings.engine,
        mode="webhook" if app.settings.webhook_url else "polling",
        hours=hours,
        minutes=minutes,
        motifs=len(catalogue.motifs),
        pictures=len(catalogue.pictures),
        searches=await saved_searches.count_since(ctx.db, time.time() - DAY),
        records=await waiting_count(ctx.db),
        waiting=waiting - len(ctx.items),
        aside=aside,
        free=app.health.free_bytes() // 2**20,
    )
    rows = [[RETRY.button(ctx.t("status-button-retry"))]] if aside else []
    await ctx.say(paragraphs(lines(*problems) or ctx.t("health-well"), figures), rows)


async def retry_set_aside(ctx: Context) -> None:
    await ctx.say(ctx.t("status-retrying", count=await inbox.bring_back(ctx.db)))
