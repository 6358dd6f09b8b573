"""From a chart to a picture of cloth."""

from core.cloth.layout import ILLUSTRATIONS, VERSION, glimpse, illustrate, sample, swatch

__all__ = ["ILLUSTRATIONS", "VERSION", "glimpse", "illustrate", "sample", "swatch"]
