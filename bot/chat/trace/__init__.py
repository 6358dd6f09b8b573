"""From a close-up or a file to a chart, which she corrects, keeps and prints."""

from bot.chat.app import Command
from bot.chat.screens import Routes
from bot.chat.trace import charts, corrections, sheets, tracing

__all__ = ["ROUTES", "corrections", "sheets"]  # Importing them registers their screens.

ROUTES = Routes(
    commands=(
        Command("pola", "chart", tracing.TraceCommand()),
        Command("polaku", "mycharts", charts.OwnCharts()),
    ),
    messages=(tracing.chart_file,),
)
