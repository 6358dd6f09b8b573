"""Getting the default engine's weights: the published network's, and the arrays that we fit.

The hub's own `hf_hub_download` neither checks a file, resumes it, nor stops on request. Its client,
its settings and its cache folder are used all the same.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import asdict, fields
from http import HTTPStatus
from pathlib import Path
from threading import Thread

import numpy as np
from filelock import FileLock, Timeout
from safetensors.numpy import load_file, save_file

from core.engines.dino import network
from core.engines.dino.mapping import Mapper
from core.engines.dino.pooling import Pooling
from core.errors import ModelError
from core.progress import Progress
from data import starter
from data.files import replacing
from data.home import cache_folder
from data.proxies import check_proxies

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # The hub reads it when it is imported.

REPOSITORY, NAME, SIZE = "facebook/dinov2-small", "model.safetensors", 88_249_960
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
GRAPH = f"dinov2-small-{REVISION[:8]}-3.onnx"  # The last number follows `build_graph`.
FITTED = starter.FOLDER / "fitted.safetensors"

TICK_SECONDS = 0.2  # the longest wait between two chances to stop
TRIES = 3  # connections in a row that may bring nothing new
MEGABYTE = 10**6
ADVICE = (
    f"Get {NAME} from https://huggingface.co/{REPOSITORY}/tree/{REVISION}, "
    "put it in a folder and name that folder in SONGKET_MODEL_DIR."
)


def load_fitted() -> tuple[Mapper, Pooling]:
    arrays = {name: array.astype(np.float32) for name, array in load_file(FITTED).items()}
    mapper = Mapper(**{own.name: arrays.pop(own.name) for own in fields(Mapper)})
    return mapper, Pooling(**arrays)


def save_fitted(mapper: Mapper, pooling: Pooling, path: Path) -> None:
    arrays = asdict(mapper) | asdict(pooling)
    with replacing(path) as scratch:
        save_file({name: a.astype(np.float16, order="C") for name, a in arrays.items()}, scratch)


def graph_file(folder: Path | None, progress: Progress) -> Path:
    """The network's graph, built if it is missing or damaged.

    `folder` holds the weights; without one they are downloaded. `progress` may raise to stop.
    """
    if folder and not (folder / NAME).is_file():
        raise ModelError(f"SONGKET_MODEL_DIR is {folder}, which has no {NAME}.\n{ADVICE}")
    graph = cache_folder() / "model" / GRAPH
    if _is_whole(graph):
        return graph
    if folder and sha256_of(folder / NAME) != SHA256:  # The operator's own copy is never replaced.
        raise ModelError(f"{folder / NAME} is damaged, or is not {REPOSITORY}.\n{ADVICE}")

    def report(done: int) -> None:
        progress("Getting the model (MB)", done // MEGABYTE, SIZE // MEGABYTE)

    graph.parent.mkdir(parents=True, exist_ok=True)
    while True:
        report(0)
        # Another command may be getting it at this moment.
        with suppress(Timeout), FileLock(graph.parent / "lock", timeout=TICK_SECONDS):
            if not _is_whole(graph):
                weights = load_file(folder / NAME if folder else fetch(report))
                with replacing(graph) as scratch:
                    scratch.write_bytes(network.build_graph(weights))
                graph.with_suffix(".sha256").write_text(sha256_of(graph))
            report(SIZE)
            return graph


def _is_whole(graph: Path) -> bool:
    """A graph with a damaged weight still loads, and would give wrong names."""
    try:
        return graph.with_suffix(".sha256").read_bytes() == sha256_of(graph).encode()
    except FileNotFoundError:
        return False


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(report: Callable[[int], None]) -> Path:
    """The weights in the hub's cache, downloaded if they are missing or damaged there.

    `report` gets the bytes so far, several times a second even while none arrive. It may raise to
    stop the download, and the next call goes on from there. One process at a time may call this.
    """
    from huggingface_hub import constants

    folder = Path(constants.HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}")
    # The hub's own client leaves a link here, and it is the linked file that needs mending.
    path = (folder / "snapshots" / REVISION / NAME).resolve()
    if path.is_file() and sha256_of(path) == SHA256:
        return path
    check_proxies()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{SHA256}.incomplete"
    for _ in range(2):  # The fault may lie in the part that an earlier run left.
        partial.touch()
        # Nothing can interrupt a read from a stalled connection. So a daemon thread reads, and the
        # program can end without it.
        fault: Future[str | None] = Future()
        Thread(target=_complete, args=(partial, fault), daemon=True).start()
        try:
            while not wait([fault], TICK_SECONDS).done:
                report(min(partial.stat().st_size, SIZE))
        finally:
            fault.cancel()
        if fault.result():
            break
        if sha256_of(partial) == SHA256:
            return partial.replace(path)
        partial.unlink()
    cause = fault.result() or "what arrived is damaged, or is another file"
    raise ModelError(
        f"The model {REPOSITORY} could not be downloaded: {cause}\n"
        f"Check the connection and try again. Or: {ADVICE}"
    )


def _complete(partial: Path, fault: Future[str | None]) -> None:
    """Append to `partial` until it is long enough, the server has sent all that it has, or `fault`
    is cancelled. `fault` then gets the cause of failure, or None."""
    failures, cause = 0, None
    while failures < TRIES and not fault.cancelled():
        start, cause = partial.stat().st_size, None
        try:
            # Unbuffered, so that a kill loses nothing that has arrived.
            with partial.open("ab", buffering=0) as stored:
                for chunk in _chunks(start) if start < SIZE else ():
                    if fault.cancelled() or stored.tell() >= SIZE:
                        break
                    stored.write(chunk)
            break
        except Exception as error:  # The hub passes on its HTTP library's errors, which vary.
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            failures = 0 if partial.stat().st_size > start else failures + 1
    if fault.set_running_or_notify_cancel():
        fault.set_result(cause)


def _chunks(start: int) -> Iterator[bytes]:
    """The weights from byte `start` on."""
    from huggingface_hub import constants, get_session, hf_hub_url
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    url = hf_hub_url(REPOSITORY, NAME, revision=REVISION)
    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with get_session().stream("GET", url, headers=headers, timeout=timeout) as response:
        if not response.is_success:
            raise ModelError(f"the server answered HTTP {response.status_code}")
        # A server that cannot resume sends the file from its beginning.
        position = start if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        for chunk in response.iter_bytes():
            yield chunk[max(0, start - position) :]
            position += len(chunk)
