"""Sending a pattern sheet: of a chart that was just traced, of a motif, or of a record."""

from collections.abc import Callable
from itertools import islice

from bot.botapi.markup import Button, lines, plain
from bot.botapi.sender import Photo
from bot.chat.actions import in_rows
from bot.chat.browse import cards
from bot.chat.context import Context, Refusal
from bot.chat.trace import views, wording
from bot.chat.trace.buttons import (
    COUNTS,
    FILES,
    MOTIF_SHEET,
    PDF,
    PICTURE,
    RECORD_SHEET,
    SHEET,
    SHOW,
)
from bot.chat.trace.work import aside
from bot.chat.wording import keyed_motif
from core.chart import parse_chart
from core.chart.pattern import Pattern, sheet
from data.catalogue.charts import chart_of, chart_text
from data.records.record import find_record

MOST_PICTURES = 5  # of counts, each about 300 kB


async def of_tracing(ctx: Context, kind: str, *values: int) -> None:
    shown = await views.resume(ctx, views.View(*values))
    repeat = wording.repeat(ctx.language, shown.uncut)
    words = wording.sheet_words(ctx.language, shown.pattern, "", "traced", repeat)

    def button(label: str, kind: str) -> Button:
        return SHEET.button(label, kind, *values) if kind else SHOW.button(label, *values)

    await _send(ctx, kind, shown.pattern, words, shown.pattern.to_toml(), str(values[0]), button)


async def of_motif(ctx: Context, kind: str, key: str) -> None:
    motif = await keyed_motif(ctx, key)
    drawing = (await ctx.catalogue()).drawing_of(motif.id)
    if drawing is None or (chart := chart_of(drawing)).basis == "described":
        raise Refusal(ctx.t("pattern-none"))
    pattern = Pattern.of_design(chart.designs[0])
    # A starter's grid is one repeat. A traced one may be less, and claims nothing.
    repeat = wording.repeat(ctx.language, pattern, whole=True) if not drawing.traced else None
    words = wording.sheet_words(ctx.language, pattern, motif.name, chart.basis, repeat)

    def button(label: str, kind: str) -> Button:
        return MOTIF_SHEET.button(label, kind, key) if kind else cards.button(label, motif)

    await _send(ctx, kind, pattern, words, chart_text(drawing), motif.id, button)


async def of_record(ctx: Context, kind: str, number: int) -> None:
    record = await find_record(ctx.db, number)
    allowed = record and (
        record.contributor == ctx.person or (ctx.curator and record.status != "draft")
    )
    charts = [photo.chart for photo in record.photos if photo.chart] if record and allowed else []
    if not charts:
        raise Refusal(ctx.t("trace-expired"))
    pattern = Pattern.of_design(parse_chart(charts[-1]).designs[0])
    words = wording.sheet_words(ctx.language, pattern, "", "traced", None)

    def button(label: str, kind: str) -> Button | None:
        return RECORD_SHEET.button(label, kind, number) if kind else None

    await _send(ctx, kind, pattern, words, charts[-1], str(number), button)


async def _send(
    ctx: Context,
    kind: str,
    pattern: Pattern,
    words: sheet.Words,
    toml: str,
    name: str,
    button: Callable[[str, str], Button | None],
) -> None:
    """`button` takes a label and a kind of sheet. With no kind, it gives the way back."""
    if kind not in (PICTURE, COUNTS, PDF, FILES):
        raise Refusal(ctx.t("button-unknown"))
    await ctx.toast()
    if kind == PICTURE:
        jpeg = await aside(lambda: sheet.phone_picture(pattern, words))
        others = [button(ctx.t(f"pattern-{k}-button"), k) for k in (COUNTS, PDF, FILES)]
        rows = in_rows([*filter(None, [*others, button(ctx.t("back-to-card"), "")])], 2)
        await ctx.show(Photo.once(jpeg), lines(words.title, words.facts[0]), rows)
        return
    if kind == COUNTS:
        pages = await aside(
            lambda: [*islice(sheet.phone_counts(pattern, words), MOST_PICTURES + 1)]
        )
        if missing := await ctx.album([*map(Photo.once, pages[:MOST_PICTURES])]):
            await ctx.say(missing)
        if len(pages) > MOST_PICTURES:
            await ctx.say(ctx.t("pattern-counts-more"))
        return
    if kind == PDF:
        files = {"pdf": await aside(lambda: sheet.pdf(pattern, words))}
    else:
        files = {"png": pattern.to_png(), "toml": toml.encode()}
    for ending, content in files.items():
        file = f"{plain(ctx.t('pattern-file'))}-{name}.{ending}"
        await ctx.app.sender.document(ctx.destination, content, file, ctx.t(f"pattern-{ending}"))
