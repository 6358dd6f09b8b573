"""A confusion matrix as a picture."""

from collections import Counter

import numpy as np
from PIL import Image, ImageDraw

from core.paper import BLACK, WHITE, letter
from core.photo import Pixels

CELL = 34
MARGIN = 190
LETTERING = 13
MOST = 60  # rows or columns; more could not be read


def draw_confusions(counts: Counter[tuple[str, str]]) -> Pixels:
    """A row for each label and a column for each answer, in percent of the row.

    With more than MOST labels, those with the most mistakes are drawn.
    """
    totals: Counter[str] = Counter()
    answers: Counter[str] = Counter()
    for (label, answer), count in counts.items():
        totals[label] += count
        answers[answer] += count
    rows = sorted(sorted(totals, key=lambda row: counts[row, row] / totals[row])[:MOST])
    columns = rows + [answer for answer, _ in answers.most_common() if answer not in rows][:MOST]

    size = (MARGIN + CELL * len(columns) + 8, MARGIN + CELL * len(rows) + 8)
    sheet = Image.new("RGB", size, "white")
    sheet.paste(_names(columns[::-1]).rotate(-90, expand=True), (MARGIN, 0))
    sheet.paste(_names(rows), (0, MARGIN))
    pen = ImageDraw.Draw(sheet)
    for n, line in enumerate(("Rows: the label", "Columns: named first", "Percent of the row")):
        letter(sheet, (10, 10 + 18 * n), line, LETTERING, (110, 110, 110), at=(0, 0))
    for y, row in enumerate(rows):
        for x, column in enumerate(columns):
            share = counts[row, column] / totals[row]
            ink = np.array((20, 110, 70) if row == column else (180, 40, 30))
            shade = tuple(np.round(245 + (ink - 245) * share**0.6).astype(int).tolist())
            left, top = MARGIN + x * CELL, MARGIN + y * CELL
            pen.rectangle((left, top, left + CELL - 2, top + CELL - 2), shade)
            if share:
                middle = (left + CELL // 2, top + CELL // 2)
                letter(
                    sheet, middle, f"{100 * share:.0f}", LETTERING, WHITE if share > 0.4 else BLACK
                )
    return np.asarray(sheet)


def _names(names: list[str]) -> Image.Image:
    strip = Image.new("RGB", (MARGIN, CELL * len(names)), "white")
    for n, name in enumerate(names):
        end = (MARGIN - 6, (n + 0.5) * CELL)
        letter(strip, end, name, LETTERING, BLACK, at=(1, 0.5), width=MARGIN - 6)
    return strip
