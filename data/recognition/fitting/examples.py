"""Made-up photos as the network's tokens, each with the truth about it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

from core.chart import Chart
from core.cloth import invented, scenes
from core.cloth.figures import one_of
from core.engines.dino.network import GRID, PATCH, WIDTH, Network
from core.engines.dino.pooling import tokens_of
from data import starter

FINE_GRID = 20
CLOTHS = 4  # of each motif in a lot, besides two as a panel among others
CLOSE = 0.3  # of those show only a detail
INVENTED = 48  # motifs in a lot
FIRST_INVENTED = 1_000_000  # Lower seeds are left for measuring, and lower labels to the starter.
NO_MOTIF = -1

TOKEN = np.dtype(
    [
        ("token", np.float16, WIDTH),
        ("cloth", np.float16),  # the share of its patch
        ("motif", np.int32),
        ("picture", np.int32),
        ("place", np.int8, 2),
    ]
)
Pictures: TypeAlias = Sequence[NDArray[np.uint8]]
_Labelled: TypeAlias = tuple[scenes.Scene, Sequence[int]]


def read_pictures(folder: Path) -> Pictures:
    """The JPEG and PNG files in and below `folder`, as RGBA. Icons are left out."""
    pictures = []
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in (".jpg", ".jpeg", ".png") and not path.is_symlink():
            with Image.open(path) as image:
                if min(image.size) >= 100:
                    image.thumbnail((640, 640))
                    pictures.append(np.asarray(image.convert("RGBA")))
    return pictures


def lot(kind: str, number: int, network: Network, pictures: Pictures) -> NDArray[np.void]:
    """About 220 pictures, as one row of TOKEN for each patch."""
    rng = np.random.default_rng([number, *kind.encode()])
    rows = []
    for n, (scene, motifs) in enumerate(KINDS[kind](number, rng, pictures)):
        grid = len(scene.pixels) // PATCH
        shares = [
            cv2.resize((scene.panels == k) * 1.0, (grid, grid), interpolation=cv2.INTER_AREA)
            for k in (scenes.NOT_CLOTH, *range(len(motifs)))
        ]
        own = np.zeros((grid, grid), TOKEN)
        own["token"] = tokens_of(network, scene.pixels, grid)
        own["cloth"], own["picture"] = 1 - shares[0], n
        own["motif"] = np.take([NO_MOTIF, *motifs], np.argmax(shares, axis=0))
        own["place"] = np.indices((grid, grid)).transpose(1, 2, 0)
        rows.append(own.ravel())
    return np.concatenate(rows)


def _invented(number: int, rng: Generator, pictures: Pictures) -> Iterator[_Labelled]:
    seeds = range(FIRST_INVENTED + number * INVENTED, FIRST_INVENTED + (number + 1) * INVENTED)
    return _cloths(seeds, lambda seed: invented.chart(seed, rng), rng, pictures)


def _drawn(number: int, rng: Generator, pictures: Pictures) -> Iterator[_Labelled]:
    charts = [starter.chart(motif) for motif in starter.chart_texts()]

    def chart(k: int) -> Chart:
        return scenes.redyed(charts[k], rng) if rng.random() < 0.5 else charts[k]

    return _cloths(range(len(charts)), chart, rng, pictures)


def _cloths(
    motifs: Sequence[int], chart: Callable[[int], Chart], rng: Generator, pictures: Pictures
) -> Iterator[_Labelled]:
    def made(panels: Sequence[int], grid: int) -> _Labelled:
        zoom = rng.uniform(0.35, 0.7) if len(panels) == 1 and rng.random() < CLOSE else 1
        charts = [scenes.zoomed(chart(k), rng, zoom * rng.lognormal(0, 0.3)) for k in panels]
        share = 1 if rng.random() < 0.85 else rng.uniform(0.7, 0.95)
        return scenes.scene(charts, rng, grid * PATCH, share, pictures), panels

    for motif in np.repeat(motifs, CLOTHS).tolist():
        yield made([motif], GRID)
    dealt = [*rng.permutation(motifs).tolist(), *rng.permutation(motifs).tolist()]
    while dealt:
        count, grid = one_of(rng, ((2, GRID), (3, FINE_GRID - 3), (4, FINE_GRID)))
        yield made(dealt[:count], grid)
        del dealt[:count]


def _surroundings(number: int, rng: Generator, pictures: Pictures) -> Iterator[_Labelled]:
    for _ in range(200):
        charts = [
            invented.plain(rng)
            if rng.random() < 0.2
            else invented.chart(FIRST_INVENTED + int(rng.integers(10**9)), rng)
            for _ in range(one_of(rng, (0, 0, 0, 1, 1, 1, 2, 3, 4)))
        ]
        charts = [scenes.zoomed(chart, rng, rng.uniform(0.7, 2)) for chart in charts]
        grid = one_of(rng, (GRID,) * 7 + (FINE_GRID,))
        scene = scenes.scene(charts, rng, grid * PATCH, rng.uniform(0.18, 0.95) ** 2, pictures)
        yield scene, [NO_MOTIF] * len(charts)


KINDS = {"invented": _invented, "drawn": _drawn, "surroundings": _surroundings}
