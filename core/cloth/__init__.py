"""From a chart to a picture of cloth."""

from core.cloth.layout import ILLUSTRATIONS, VERSION, illustrate, sample, swatch

__all__ = ["ILLUSTRATIONS", "VERSION", "illustrate", "sample", "swatch"]
