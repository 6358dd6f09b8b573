import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer, unused_port
from safetensors.numpy import load_file

from core import cloth
from core.engines.dino import network
from core.errors import ModelError
from core.progress import silent
from core.ranking import unit
from data import starter
from data.recognition import weights
from data.recognition.weights import NAME, REPOSITORY, REVISION, SHA256, sha256_of
from tests.process import PATIENCE_SECONDS, BotProcess, eventually


@pytest.fixture(scope="module")
def published(dino):
    if folder := os.environ.get("SONGKET_MODEL_DIR"):
        return Path(folder, NAME)
    return weights.fetch(lambda done: None)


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
    (folder / NAME).symlink_to(published)
    built = network.Network(str(weights.graph_file(folder, silent)))
    image = cloth.illustrate(starter.chart("keker"), 0, 196)[:140]
    cosines = (unit(built.tokens(image)) * unit(reference_tokens(load_file(published), image))).sum(
        2
    )
    assert cosines.mean() > 0.98  # The rest is the rounding to int8.


def test_a_folder_without_the_right_weights_says_what_to_do(folder):
    with pytest.raises(ModelError, match=r"has no model\.safetensors"):
        weights.graph_file(folder, silent)
    (folder / NAME).write_bytes(b"cut short")
    with pytest.raises(ModelError, match=r"(?s)damaged.*SONGKET_MODEL_DIR"):
        weights.graph_file(folder, silent)


@pytest.mark.parametrize(
    "damage",
    [lambda graph: graph[:1000], lambda graph: graph[:-9000] + b"\1\2" + graph[-8998:], None],
    ids=["cut short", "two bytes changed", "checksum garbled"],
)
def test_a_damaged_graph_is_built_again(folder, published, damage):
    (folder / NAME).symlink_to(published)
    graph = weights.graph_file(folder, silent)
    whole, built = graph.read_bytes(), graph.stat().st_mtime_ns
    assert weights.graph_file(folder, silent).stat().st_mtime_ns == built
    if damage:
        graph.write_bytes(damage(whole))
    else:
        graph.with_suffix(".sha256").write_bytes(b"\xff")
    assert weights.graph_file(folder, silent).read_bytes() == whole
    assert graph.stat().st_mtime_ns > built


PART = 5_000_000
MAIN = "from bot.cli import main; main()"
GET_MODEL = """
from bot.cli.terminal import progress, run
from data.recognition.weights import graph_file
async def get(): graph_file(None, progress)
run(get())
"""


class Hub:
    """A hub on loopback. `faults` says what goes wrong with each of its next answers."""

    def __init__(self, content, cache):
        self.content, self.cache = content, cache
        self.faults, self.requests = [], []
        self.ended = asyncio.Event()
        repository = cache / "hub" / "models--facebook--dinov2-small"
        self.stored = repository / "snapshots" / REVISION / NAME
        self.partial = repository / f"{SHA256}.incomplete"

    async def answer(self, request):
        self.requests.append(request)
        fault = self.faults.pop(0) if self.faults else None
        if fault == "busy":
            return web.Response(status=503)
        if fault == "login page":
            return web.Response(text="<html>Please log in")
        start = 0 if fault == "cannot resume" else request.http_range.start or 0
        response = web.StreamResponse(status=206 if start else 200)
        response.content_length = len(self.content) - start
        await response.prepare(request)
        await response.write(self.content[start:][: PART if fault in ("drop", "stall") else None])
        if fault == "stall":
            await self.ended.wait()
        if fault in ("drop", "stall"):
            response.force_close()
        return response

    @property
    def starts(self):
        return [request.http_range.start or 0 for request in self.requests]

    def has_received(self, size):
        return self.partial.exists() and self.partial.stat().st_size == size

    async def assert_heals(self):
        status, output = await ended(await python(GET_MODEL))
        assert status == 0, output
        assert sha256_of(self.stored) == SHA256
        assert (self.cache / "songket" / "model" / weights.GRAPH).exists()
        assert not self.partial.exists()
        return output


@pytest.fixture
async def hub(published, tmp_path, monkeypatch):
    """Child processes get their model from it, into empty caches."""
    if sys.platform != "linux":
        pytest.skip("moves the cache with XDG_CACHE_HOME")
    hub, app = Hub(memoryview(published.read_bytes()), tmp_path), web.Application()
    app.router.add_get("/{path:.*}", hub.answer)
    for name in list(os.environ):
        if name.startswith("HF_") or name.lower().endswith("_proxy") or name == "SONGKET_MODEL_DIR":
            monkeypatch.delenv(name)
    async with TestServer(app) as server:
        hub.port = server.port
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.port}")
        monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "600")  # No test may pass by timing out.
        monkeypatch.setenv("HF_HOME", str(tmp_path))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        yield hub
        hub.ended.set()


@pytest.fixture
async def socks():
    """A SOCKS5 proxy that reaches only loopback. Gives its address, and the ports asked for."""
    ports = []

    async def copy(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while chunk := await reader.read(2**20):
                writer.write(chunk)
                await writer.drain()

    async def connect(reader, writer):
        _, methods = await reader.readexactly(2)
        await reader.readexactly(methods)
        writer.write(b"\5\0")  # version 5, no password
        request = await reader.readexactly(10)
        assert request[:8] == b"\5\1\0\1\x7f\0\0\1"  # connect to 127.0.0.1
        ports.append(int.from_bytes(request[8:]))
        answers, onward = await asyncio.open_connection("127.0.0.1", ports[-1])
        writer.write(b"\5\0" + request[2:])
        await asyncio.gather(copy(reader, onward), copy(answers, writer))

    async with await asyncio.start_server(connect, "127.0.0.1") as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", ports


async def python(*arguments):
    return await asyncio.create_subprocess_exec(
        sys.executable, "-c", *arguments, stdout=PIPE, stderr=STDOUT
    )


async def ended(process):
    output, _ = await asyncio.wait_for(process.communicate(), PATIENCE_SECONDS)
    assert b"Traceback" not in output, output.decode()
    return process.returncode, output.decode()


async def test_the_download_tells_the_hub_nothing_of_this_machine(hub):
    output = await hub.assert_heals()
    [request] = hub.requests
    assert request.path == f"/{REPOSITORY}/resolve/{REVISION}/{NAME}"
    assert len(request.headers["User-Agent"].split(";")) == 3  # caller, hub's version, Python's
    assert len(set(output.splitlines())) == len(output.splitlines()) < 12


async def test_a_damaged_file_in_the_hubs_cache_is_replaced_behind_its_link(hub):
    blob = hub.cache / "blob"
    blob.write_bytes(hub.content[:-1])
    hub.stored.parent.mkdir(parents=True)
    hub.stored.symlink_to(blob)
    await hub.assert_heals()
    assert sha256_of(blob) == SHA256


async def test_a_damaged_beginning_is_downloaded_again(hub):
    hub.partial.parent.mkdir(parents=True)
    hub.partial.write_bytes(bytes(PART))
    await hub.assert_heals()
    assert hub.starts == [PART, 0]


async def test_a_bad_connection_costs_only_what_is_missing(hub):
    hub.faults = ["drop", "busy", "busy", "drop", "busy", "cannot resume"]
    await hub.assert_heals()
    assert hub.starts == [0, PART, PART, PART, 2 * PART, 2 * PART]


async def test_two_commands_at_once_download_once(hub):
    await asyncio.gather(hub.assert_heals(), hub.assert_heals())
    assert hub.starts == [0]


async def test_a_stalled_download_stops_on_a_signal_and_goes_on_later(hub, telegram, tmp_path):
    hub.faults = ["stall", "stall"]
    bot = BotProcess(telegram, tmp_path / "home", engine="dino")
    await bot.spawn()
    try:
        await eventually(lambda: hub.has_received(PART), "the first part")
        assert await bot.stop(signal.SIGTERM) == 0
    finally:
        await bot.stop(signal.SIGKILL)
    assert "Traceback" not in bot.log

    search = await python(MAIN, "search", "a.jpg")
    await eventually(lambda: hub.has_received(2 * PART), "the second part")
    search.send_signal(signal.SIGINT)
    await ended(search)

    await hub.assert_heals()
    assert hub.starts == [0, PART, 2 * PART]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("busy", "HTTP 503"), ("login page", "another file"), ("closed", ""), ("offline", "OFFLINE")],
)
async def test_without_a_hub_the_search_fails_with_advice(hub, monkeypatch, fault, cause):
    hub.faults = [fault] * 9
    if fault == "closed":
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{unused_port()}")
    if fault == "offline":
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    status, output = await ended(await python(MAIN, "search", "a.jpg"))
    assert status == 1
    assert re.search(f"could not be downloaded: .*{cause}.*\n.*SONGKET_MODEL_DIR", output)
    assert not hub.stored.exists()


async def test_the_download_goes_through_a_socks_proxy(hub, socks, monkeypatch):
    address, ports = socks
    monkeypatch.setenv("all_proxy", f"socks://{address}/")
    await hub.assert_heals()
    assert ports == [hub.port]


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
async def test_serve_goes_through_a_socks_proxy(hub, socks, telegram, monkeypatch, scheme):
    address, ports = socks
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
    # Only HTTPS goes through a proxy. This server speaks none, so the bot keeps on trying.
    bot = BotProcess(telegram, hub.cache / "home", api_url=f"https://127.0.0.1:{hub.port}")
    await bot.spawn()
    try:
        await eventually(lambda: len(ports) > 1 or "Traceback" in bot.log, "a second try")
    finally:
        status = await bot.stop(signal.SIGTERM)
    assert (status, set(ports)) == (0, {hub.port}), bot.log


async def test_a_proxy_that_cannot_be_used_is_named_without_its_password(hub, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://me:secret@127.0.0.1:{hub.port}")
    monkeypatch.setenv("SONGKET_TOKEN", "1:a")
    monkeypatch.setenv("SONGKET_API_URL", f"https://127.0.0.1:{hub.port}")
    for command in (["serve"], ["search", "a.jpg"]):
        status, output = await ended(await python(MAIN, *command))
        assert (status, "secret" in output) == (1, False)
        assert "ALL_PROXY names a socks4 proxy" in output
    assert not hub.requests
