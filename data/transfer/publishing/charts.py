"""The site's charts: a motif's grid as a picture, and its pattern sheet to print."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from PIL import Image

from core.chart import Basis
from core.chart.pattern import Pattern, sheet
from core.progress import Progress, thread_map
from data.catalogue.charts import chart_of, chart_text
from data.catalogue.motif import Picture
from data.catalogue.snapshot import Catalogue
from data.home import digest_of
from data.transfer.publishing.folder import SiteFolder

Wording: TypeAlias = Callable[[Pattern, str, Basis], sheet.Words]
"""A sheet's text, from the pattern, the motif's name and how the chart was made."""


@dataclass(frozen=True)
class SiteChart:
    basis: Basis
    picture: str
    sheet: str


def write_charts(
    catalogue: Catalogue, folder: SiteFolder, wording: Wording, progress: Progress
) -> dict[str, SiteChart]:
    """By motif. A drawing made from a description is nothing to weave from, so it has none."""

    def write(drawing: Picture) -> SiteChart:
        chart = chart_of(drawing)
        pattern = Pattern.of_design(chart.designs[0])
        words = wording(pattern, catalogue.motifs[drawing.motif].name, chart.basis)
        name = f"charts/{digest_of(repr((chart_text(drawing), words)).encode())}"
        folder.keep(f"{name}.png", lambda: _png(pattern))
        folder.keep(f"{name}.pdf", lambda: sheet.pdf(pattern, words))
        return SiteChart(chart.basis, f"{name}.png", f"{name}.pdf")

    drawings = filter(None, map(catalogue.drawing_of, catalogue.motifs))
    charted = [drawing for drawing in drawings if chart_of(drawing).basis != "described"]
    made = thread_map(write, charted, "Writing the charts", progress)
    return {drawing.motif: chart for drawing, chart in zip(charted, made, strict=True)}


def _png(pattern: Pattern) -> bytes:
    """One pixel a cell. The page enlarges it."""
    out = io.BytesIO()
    Image.fromarray(pattern.dyed).save(out, "PNG", optimize=True)
    return out.getvalue()
