"""Getting the default engine's weights: the published network's, and the arrays that we fit."""

import hashlib
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from core.engines.dino import network
from core.engines.dino.pooling import Pooling
from core.errors import ModelError
from core.progress import Progress
from data import starter
from data.files import replacing
from data.home import cache_folder

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
WEIGHTS = "model.safetensors"
WEIGHTS_SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
GRAPH = f"dinov2-small-{REVISION[:8]}-3.onnx"  # The last number follows `build_graph`.
POOLING = starter.FOLDER / "pooling.safetensors"

_ADVICE = (
    f"Get {WEIGHTS} from https://huggingface.co/{REPOSITORY}/tree/{REVISION}, put it in a folder "
    "and name that folder in SONGKET_MODEL_DIR."
)


def load_pooling() -> Pooling:
    return Pooling(**{name: array.astype(np.float32) for name, array in load_file(POOLING).items()})


def graph_file(folder: Path | None, progress: Progress) -> Path:
    """`folder` holds the weights; without one they are downloaded."""
    if folder is not None and not (folder / WEIGHTS).is_file():
        raise ModelError(f"SONGKET_MODEL_DIR is {folder}, which has no {WEIGHTS}.\n{_ADVICE}")
    path = cache_folder() / "model" / GRAPH
    if not path.exists():
        progress("Getting the model (88 MB, only this once)", 0, 1)
        weights = _checked(_downloaded() if folder is None else folder / WEIGHTS)
        with replacing(path) as scratch:
            scratch.write_bytes(network.build_graph(load_file(weights)))
        progress("Getting the model (88 MB, only this once)", 1, 1)
    return path


def _downloaded() -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, WEIGHTS, revision=REVISION))
    except Exception as error:  # The hub passes on its HTTP library's errors, which vary.
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ModelError(
            f"The model {REPOSITORY} could not be downloaded: {cause}\n"
            f"Check the connection and try again. Or: {_ADVICE}"
        ) from error


def _checked(weights: Path) -> Path:
    with weights.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != WEIGHTS_SHA256:
            raise ModelError(f"{weights} is damaged, or is not {REPOSITORY}.\n{_ADVICE}")
    return weights
