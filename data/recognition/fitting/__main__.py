"""Fit the cloth finder and the pooling again, and replace the shipped arrays.

PICTURES is a folder of openly licensed pictures that show no patterned cloth.
"""

import argparse
import time
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from safetensors.numpy import save_file
from threadpoolctl import threadpool_limits

from core.engines.dino.network import Network
from core.progress import thread_map
from data.files import replacing
from data.recognition.fitting import examples, training
from data.recognition.weights import POOLING, graph_file

LOTS = {"invented": 125, "drawn": 35, "surroundings": 22}


def main() -> None:
    parser = argparse.ArgumentParser("python -m data.recognition.fitting", description=__doc__)
    parser.add_argument("pictures", metavar="PICTURES", type=Path)
    parser.add_argument("--tokens", type=Path, help="keep the tokens (6 GB) here for the next run")
    arguments = parser.parse_args()
    pictures = examples.read_pictures(arguments.pictures)
    if not pictures:
        parser.error(f"{arguments.pictures} has no JPEG or PNG pictures")
    network = Network(str(graph_file(None, _progress)), threads=1)
    cv2.setNumThreads(1)

    with TemporaryDirectory() as scratch_folder:
        folder = arguments.tokens or Path(scratch_folder)

        def lot(job: tuple[str, int]) -> training.Lot:
            path = folder / "{}-{}.npy".format(*job)
            if not path.exists():
                with replacing(path, durable=False) as scratch, scratch.open("wb") as file:
                    np.save(file, examples.lot(*job, network, pictures))
            return np.asarray(np.load(path, mmap_mode="r"))

        with threadpool_limits(1):
            lots = {
                kind: thread_map(lot, [(kind, n) for n in range(count)], f"Lots: {kind}", _progress)
                for kind, count in LOTS.items()
            }
        pooling = training.fit(lots["invented"] + lots["drawn"], lots["surroundings"], _progress)
    with replacing(POOLING) as scratch:
        save_file({k: v.astype(np.float16, order="C") for k, v in asdict(pooling).items()}, scratch)


def _progress(label: str, done: int, total: int) -> None:
    if done % max(1, total // 5) == 0:
        print(f"{time.strftime('%X')} {label}: {done} of {total}", flush=True)


if __name__ == "__main__":
    main()
