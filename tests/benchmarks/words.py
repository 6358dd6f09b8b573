"""The visual language models on their paper's kind of task: finding a word on scanned pages.

python -m tests.benchmarks.words    (needs Debian's fonts-noto-core and libfribidi0)
"""

import sys

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont, features
from threadpoolctl import threadpool_limits

from core.engines.interface import Collection
from core.engines.visual_words import WORDS
from core.engines.vlm import SPATIAL_GRID, VlmEngine
from core.ranking import unit
from tests.benchmarks.segment import runs

LEXICON, REPEATS, PAGES = 100, 6, 4
COLUMNS, PITCH = 15, 90
VOWELS, CONSONANTS = "ᠠᠢᠣ", "ᠨᠪᠬᠮᠯᠰᠳᠴᠷ"  # One of each set of letters that look alike.


def print_page(words, rng):
    """A worn page, and at each pixel the number of the word printed there, or -1."""
    page = Image.new("L", (230 * len(words) // COLUMNS, PITCH * (COLUMNS + 1)))
    draw, truth, ends = ImageDraw.Draw(page), np.full(page.size[::-1], -1), [30] * COLUMNS
    for place, (number, word) in enumerate(words):
        line = place % COLUMNS
        font = ImageFont.truetype("NotoSansMongolian-Regular.ttf", rng.uniform(40, 48))
        at, pen = (ends[line], PITCH * (line + 1)), {"font": font, "anchor": "lm"}
        draw.text(at, word, int(rng.uniform(150, 255)), stroke_width=rng.uniform(0, 1), **pen)
        left, top, right, bottom = map(int, draw.textbbox(at, word, **pen))
        truth[top:bottom, left:right], ends[line] = number, right + 30
    ink = np.rot90(np.asarray(page, np.float32), -1)  # The script runs down the page.

    def blotches(size):
        knots = rng.normal(size=np.array(ink.shape) // size).astype(np.float32)
        return cv2.resize(knots, ink.shape[::-1], interpolation=cv2.INTER_CUBIC)

    y, x = np.indices(ink.shape, np.float32)
    ink = cv2.remap(ink, x + 1.2 * blotches(16), y + 1.2 * blotches(16), cv2.INTER_LINEAR)
    ink = cv2.GaussianBlur(ink * (blotches(5) < 1.3), (0, 0), 1)  # Flaked and blurred.
    scan = 215 - 0.7 * ink + 6 * blotches(60) + 8 * blotches(1)
    return scan.clip(0, 255).astype(np.uint8), np.rot90(truth, -1)


def inked(ink):
    """The runs of rows that hold ink."""
    profile = ink.any(axis=1).astype(float)
    return [run for run in runs(profile, penalty=4, shortest=8) if profile[run].mean() > 0.5]


def cut_words(scan):
    ink = cv2.GaussianBlur(scan, (0, 0), 1) < 165
    for column in inked(ink.T):
        for rows in inked(ink[:, column]):
            across = column.start + np.flatnonzero(ink[rows, column].any(axis=0))
            yield np.s_[max(0, rows.start - 8) : rows.stop + 8, across[0] - 8 : across[-1] + 9]


def average_precisions(scores, labels):
    """Each word queries all the others. A printing that segmentation lost counts as a miss."""
    np.fill_diagonal(scores, -np.inf)
    hits = labels[np.argsort(-scores, axis=1)[:, :-1]] == labels[:, None]
    precision = hits.cumsum(axis=1) / np.arange(1, len(labels))
    return ((precision * hits).sum(axis=1) / np.maximum(hits.sum(axis=1), REPEATS - 1))[labels >= 0]


def main():
    if not features.check("raqm"):
        sys.exit("Pillow cannot join Mongolian letters without FriBiDi: install libfribidi0.")
    rng = np.random.default_rng(0)
    syllables = [consonant + vowel for consonant in CONSONANTS for vowel in VOWELS]
    made_up = ("".join(rng.choice(syllables, rng.integers(2, 5))) for _ in range(2 * LEXICON))
    lexicon = list(dict.fromkeys(made_up))
    crops, labels = [], []
    for numbers in rng.permutation(np.arange(LEXICON).repeat(REPEATS)).reshape(PAGES, -1):
        scan, truth = print_page([(number, lexicon[number]) for number in numbers], rng)
        for box in cut_words(scan):
            crops.append(cv2.cvtColor(scan[box], cv2.COLOR_GRAY2RGB))
            labels.append(truth[box][len(crops[-1]) // 2].max())
    print(f"{LEXICON * REPEATS} words printed, {len(crops)} cut out")

    yes, labels = np.ones(len(crops), bool), np.array(labels)
    pages = Collection(np.zeros(len(crops), int), ~yes, ~yes, yes, yes[:1, None], np.arange(1))
    scores = {}
    for name, engine in {"vlm": VlmEngine(), "spatial-vlm": VlmEngine(SPATIAL_GRID)}.items():
        counts = np.array([engine.query(crop) for crop in crops])
        index = engine.fit(counts, pages)
        scores[name] = np.array([index.likelihoods(query) for query in counts])
    bags = counts.sum(axis=1)[:, :WORDS]
    idf = np.log((1 + len(bags)) / (1 + np.count_nonzero(bags, axis=0)))
    bags = {"bag of words, tf-idf": unit(bags * idf), "bag of words, root counts": unit(bags**0.5)}
    for name, table in ({name: bag @ bag.T for name, bag in bags.items()} | scores).items():
        print(f"{name:26} mean average precision {average_precisions(table, labels).mean():.3f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
