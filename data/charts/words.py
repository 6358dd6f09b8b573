"""What is said of a chart, as plain text: in a caption, on its sheet and in a terminal."""

from collections.abc import Iterable
from functools import partial

from core.chart.chart import THREADS, Chart
from core.chart.grid import ACCENT, GROUND
from core.chart.sheet import WORDS, Sheet
from core.paper import printable
from data.catalogue.motif import Language
from data.text import translate


def size(language: Language, chart: Chart) -> str:
    rows, columns = chart.cells.shape
    return translate(language, "trace-size", columns=columns, rows=rows, colours=len(chart.threads))


def repeat(language: Language, chart: Chart, *, whole: bool = False) -> str:
    """`whole` says that the chart is known to be exactly one repeat."""
    across, down = chart.cells.shape[::-1] if whole else chart.repeat
    kind = "both" if across and down else "across" if across else "down" if down else "none"
    return translate(language, f"trace-repeat-{kind}", columns=across or 0, rows=down or 0)


def threads(language: Language) -> dict[int, str]:
    """Each symbol's name."""
    t = partial(translate, language)
    numbered = {symbol: t("pattern-thread", number=n) for n, symbol in enumerate(THREADS, 1)}
    return {GROUND: t("pattern-ground"), **numbered, ACCENT: t("pattern-accent")}


def sheet(
    language: Language,
    chart: Chart,
    name: str = "",
    *,
    notes: Iterable[str | None] = (),
    float_limit: int | None = None,
) -> Sheet:
    """`name` is the motif's, or hers for the chart. `notes` are further lines under the title."""
    t = partial(translate, language)
    longest = int(chart.floats.max())
    work = t("pattern-work", distinct=chart.distinct_rows, longest=longest)
    work += f" {t('pattern-joined')}" if longest > chart.longest_run else ""
    within = float_limit and longest <= float_limit
    work += f" {t('pattern-within', limit=float_limit or 0)}" if within else ""
    name = printable(name) or ""
    return Sheet(
        chart,
        title=t("pattern-title-of", name=name) if name else t("pattern-title"),
        basis=t(f"pattern-{chart.basis}"),
        facts=[size(language, chart), *filter(None, notes), work],
        threads=threads(language),
        words={word: t(f"pattern-{word}", limit=float_limit or 0) for word in WORDS},
        float_limit=float_limit,
    )
