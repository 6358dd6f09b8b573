"""Weave charts: a motif thread by thread, its files and its pattern sheet."""

from core.chart.chart import Basis, Chart, Choice, Colour, Colourway, Design, Kind, Weave
from core.chart.format import parse_chart, to_toml

__all__ = [
    "Basis",
    "Chart",
    "Choice",
    "Colour",
    "Colourway",
    "Design",
    "Kind",
    "Weave",
    "parse_chart",
    "to_toml",
]
