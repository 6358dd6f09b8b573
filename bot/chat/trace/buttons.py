"""The buttons that lead to a chart or a pattern sheet. Other features may import this."""

from bot.botapi.markup import Button
from bot.chat.actions import Action, Scope, short_key
from bot.chat.context import Context
from data.catalogue.charts import chart_of
from data.catalogue.snapshot import Catalogue
from data.records.record import Record

_VIEW = (int, int, int, int, int)  # the fields of a views.View

TRACE = Action("trace", (int,), once=True)  # search
CANCEL = Action("trace-cancel")
SHOW = Action("trace-show", _VIEW, once=True)  # in a new message
CHANGE = Action("trace-change", _VIEW)  # in place
RECORD = Action("trace-record", (int,), Scope.PRIVATE, once=True)  # a View's number
SHEET = Action("trace-sheet", (str, *_VIEW), once=True)  # the kind of sheet first
MOTIF_SHEET = Action("motif-sheet", (str, str), once=True)  # the kind of sheet, the motif's key
RECORD_SHEET = Action("record-sheet", (str, int), Scope.PRIVATE, once=True)  # kind, record

PICTURE, COUNTS, PDF, FILES = "jpg", "counts", "pdf", "files"


def sheet_button(ctx: Context, catalogue: Catalogue, motif: str, name: str = "") -> Button | None:
    """Says whether the chart is drawn or traced, or names the motif if `name` is given.

    None if the motif has no chart, or only a drawing made from a description.
    """
    drawing = catalogue.drawing_of(motif)
    if drawing is None or (basis := chart_of(drawing).basis) == "described":
        return None
    label = ctx.t("pattern-title-of", name=name) if name else ctx.t(f"pattern-button-{basis}")
    return MOTIF_SHEET.button(label, PICTURE, short_key(motif))


def record_chart_button(ctx: Context, record: Record) -> Button | None:
    """For its contributor and the curators. None if the record has no chart."""
    if not any(photo.chart for photo in record.photos):
        return None
    return RECORD_SHEET.button(ctx.t("pattern-button"), PICTURE, record.id)
