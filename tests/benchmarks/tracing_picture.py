"""Remake the README's picture of a tracing: `python -m tests.benchmarks.tracing_picture`."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from bot.demo import samples
from core import photo
from core.chart import preview, sheet, tracing
from data.charts import words

TARGET = Path(__file__).parents[2] / "docs" / "tracing.png"
HEIGHT, GAP = 330, 10


def main():
    pixels = photo.decode(samples.jpeg(samples.CLOSE_UP), tracing.SIDE)
    pattern = tracing.trace(pixels).pattern
    one = pattern.one_repeat()
    said = words.sheet("en", one, notes=[words.repeat("en", pattern)])
    panels = [
        Image.fromarray(pixels),
        Image.fromarray(preview.woven(pattern, 700)),
        Image.open(io.BytesIO(sheet.picture(said))),
    ]
    panels = [ImageOps.contain(p, (2 * HEIGHT, HEIGHT), Image.Resampling.LANCZOS) for p in panels]
    picture = Image.new("RGB", (sum(p.width + GAP for p in panels) - GAP, HEIGHT), "white")
    left = 0
    for panel in panels:
        picture.paste(panel, (left, 0))
        left += panel.width + GAP
    picture.quantize(96, Image.Quantize.FASTOCTREE).save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
