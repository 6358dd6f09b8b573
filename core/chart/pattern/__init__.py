"""One grid of threads as a weaver works from it: its repeat, its files and its pattern sheet.

It may use the chart format and the renderer, and knows nothing of photos.
"""

from core.chart.pattern.pattern import Pattern

__all__ = ["Pattern"]
