import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from core import cloth
from core.engines.dino import network
from core.errors import ModelError
from core.progress import silent
from core.ranking import unit
from data import starter
from data.recognition import weights


@pytest.fixture(scope="module")
def published():
    if folder := os.environ.get("SONGKET_MODEL_DIR"):
        return f"{folder}/{weights.WEIGHTS}"
    return hf_hub_download(weights.REPOSITORY, weights.WEIGHTS, revision=weights.REVISION)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path


def reference_tokens(w, image):
    """The published architecture in plain floating point."""
    import cv2

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-6)
        return x * w[f"{name}.weight"] + w[f"{name}.bias"]

    def linear(x, name):
        return x @ w[f"{name}.weight"].reshape(len(w[f"{name}.bias"]), -1).T + w[f"{name}.bias"]

    rows, columns = image.shape[0] // 14, image.shape[1] // 14
    scaled = (image / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    patches = scaled.reshape(rows, 14, columns, 14, 3).transpose(0, 2, 4, 1, 3)
    x = linear(patches.reshape(rows * columns, -1), "embeddings.patch_embeddings.projection")
    table = w["embeddings.position_embeddings"][0]
    planes = table[1:].T.reshape(384, 37, 37)
    x += np.array(
        [cv2.resize(p, (columns, rows), interpolation=cv2.INTER_CUBIC).ravel() for p in planes]
    ).T
    x = np.vstack([w["embeddings.cls_token"][0] + table[0], x])
    for layer in (f"encoder.layer.{n}" for n in range(network.LAYERS)):
        q, k, v = (
            linear(norm(x, f"{layer}.norm1"), f"{layer}.attention.attention.{part}")
            .reshape(-1, 6, 64)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = np.exp(q @ k.swapaxes(1, 2) / 8)
        mixed = (attention / attention.sum(2, keepdims=True) @ v).swapaxes(0, 1).reshape(-1, 384)
        x += linear(mixed, f"{layer}.attention.output.dense") * w[f"{layer}.layer_scale1.lambda1"]
        h = linear(norm(x, f"{layer}.norm2"), f"{layer}.mlp.fc1")
        h *= (1 + np.tanh(0.79788456 * (h + 0.044715 * h * h * h))) / 2
        x += linear(h, f"{layer}.mlp.fc2") * w[f"{layer}.layer_scale2.lambda1"]
    return norm(x, "layernorm")[1:].reshape(rows, columns, -1)


def test_a_graph_built_from_a_named_folder_agrees_with_the_float_model(folder, published):
    (folder / weights.WEIGHTS).symlink_to(published)
    built = network.Network(str(weights.graph_file(folder, silent)))
    image = cloth.illustrate(starter.chart("keker"), 0, 196)[:140]
    cosines = (unit(built.tokens(image)) * unit(reference_tokens(load_file(published), image))).sum(
        2
    )
    assert cosines.mean() > 0.98  # The rest is the rounding to int8.


def test_a_folder_without_the_right_weights_says_what_to_do(folder):
    with pytest.raises(ModelError, match=r"has no model\.safetensors"):
        weights.graph_file(folder, silent)
    (folder / weights.WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(ModelError, match=r"(?s)damaged.*SONGKET_MODEL_DIR"):
        weights.graph_file(folder, silent)


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
def test_without_a_hub_the_search_fails_with_advice_and_uses_no_other_engine(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        environment = os.environ | {
            "XDG_CACHE_HOME": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HUB_OFFLINE": "1",
            "SONGKET_MODEL_DIR": "",
        }
        command = [sys.executable, "-c", "from bot.cli import main; main()", "search", "a.jpg"]
        ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "could not be downloaded" in ran.stderr
    assert "SONGKET_MODEL_DIR" in ran.stderr
    assert "Traceback" not in ran.stderr
