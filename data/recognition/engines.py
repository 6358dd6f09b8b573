"""The engines by name."""

from pathlib import Path
from typing import Literal

import cv2
from threadpoolctl import threadpool_limits

from core.engines.hu import HuEngine
from core.engines.interface import Engine
from core.engines.vlm import SPATIAL_GRID, VlmEngine
from core.progress import Progress
from data.home import digest_of

EngineName = Literal["dino", "hu", "vlm", "spatial-vlm"]


def load_engine(
    name: EngineName, model_folder: Path | None, progress: Progress, threads: int | None = None
) -> Engine:
    """`threads` work on one picture; by default, as many as there are cores."""
    # Searches run side by side, and the libraries' own threads would fight theirs for the cores.
    threadpool_limits(1)
    cv2.setNumThreads(1)
    if name == "hu":
        return HuEngine()
    if name != "dino":
        return VlmEngine() if name == "vlm" else VlmEngine(SPATIAL_GRID)
    # onnxruntime is slow to import, and most commands need no engine.
    from core.engines.dino.engine import DinoEngine
    from core.engines.dino.network import Network
    from data.recognition.weights import FITTED, GRAPH, graph_file, load_fitted

    network = Network(str(graph_file(model_folder, progress)), threads)
    version = digest_of(GRAPH.encode() + FITTED.read_bytes())[:12]
    return DinoEngine(network, *load_fitted(), version)
