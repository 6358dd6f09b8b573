"""What is said of a pattern, in a caption, on its sheet and in a terminal."""

from functools import partial

from bot.botapi.markup import Html, plain
from bot.chat.text import translate
from core.chart import Basis
from core.chart.grid import ACCENT, GROUND
from core.chart.pattern import Pattern
from core.chart.pattern.pattern import THREADS
from core.chart.pattern.sheet import Words
from data.catalogue.motif import Language


def size(language: Language, pattern: Pattern) -> Html:
    rows, columns = pattern.cells.shape
    return translate(
        language, "trace-size", columns=columns, rows=rows, colours=len(pattern.threads)
    )


def repeat(language: Language, pattern: Pattern, *, whole: bool = False) -> Html:
    """`whole` says that the pattern is known to be exactly one repeat."""
    across, down = pattern.cells.shape[::-1] if whole else pattern.repeat
    kind = "both" if across and down else "across" if across else "down" if down else "none"
    return translate(language, f"trace-repeat-{kind}", columns=across or 0, rows=down or 0)


def sheet_words(
    language: Language, pattern: Pattern, name: str, basis: Basis, repeats: Html | None
) -> Words:
    """`name` is the motif's, if it is known."""
    t = partial(translate, language)
    facts = (
        t(f"pattern-{basis}"),
        size(language, pattern),
        repeats,
        t("pattern-work", distinct=pattern.distinct_rows, longest=pattern.longest_float),
    )
    threads = {symbol: t("pattern-thread", number=n) for n, symbol in enumerate(THREADS, 1)}
    threads |= {GROUND: t("pattern-ground"), ACCENT: t("pattern-accent")}
    return Words(
        title=plain(t("pattern-title-of", name=name) if name else t("pattern-title")),
        facts=[plain(fact) for fact in facts if fact],
        threads={symbol: plain(label) for symbol, label in threads.items()},
        doubtful=plain(t("pattern-doubtful")),
        mirror=plain(t("pattern-mirror")),
        counts=plain(t("pattern-counts")),
        counts_elsewhere=plain(t("pattern-counts-elsewhere")),
    )
