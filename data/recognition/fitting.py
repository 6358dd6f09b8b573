"""The lens that ships with the product. It is fitted on the starter's drawings and nothing else.

Fit it again, in about five minutes, after changing the network or `core.lens`:

    python -m data.starter.lens
"""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors.numpy import load_file, save_file
from threadpoolctl import threadpool_limits

from core import cloth
from core.engines.dino.engine import DinoEngine, camera
from core.engines.dino.network import Floats32, Network
from core.engines.dino.pooling import Lens, fit_lens, tokens_of
from core.progress import silent
from data import starter
from data.recognition.weights import graph_file

FILE = starter.FOLDER / "lens.safetensors"
RENDERS = 96  # of each motif


def load_lens() -> Lens:
    return Lens(**{name: array.astype(np.float32) for name, array in load_file(FILE).items()})


def refit() -> None:
    network = Network(str(graph_file(None, silent)), threads=1)
    rng = np.random.default_rng(0)
    with TemporaryDirectory() as folder:
        paths = {motif: Path(folder, f"{motif}.npy") for motif in starter.chart_texts()}
        for motif, path in paths.items():
            print(motif)
            chart = starter.chart(motif)
            renders = (cloth.sample(chart, n, rng, DinoEngine.side) for n in range(RENDERS))
            seen = (camera(render, int(rng.integers(2)), rng) for render in renders)
            np.save(path, np.array([tokens_of(network, pixels) for pixels in seen], np.float16))
        lens = fit_lens([partial(_saved, path) for path in paths.values()])
    save_file({name: array.astype("f2", order="C") for name, array in asdict(lens).items()}, FILE)


def _saved(path: Path) -> Iterator[Floats32]:
    yield from np.load(path).astype(np.float32)


if __name__ == "__main__":
    with threadpool_limits(1):
        refit()
