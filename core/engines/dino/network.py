"""DINOv2-small (Oquab et al., 2023) as an int8 graph on onnxruntime."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from core.engines.interface import CORES
from core.photo import Pixels, resize

Floats32: TypeAlias = NDArray[np.float32]

PATCH = 14
WIDTH = 384
HEADS = 6
LAYERS = 9  # Of 12: the last three add time and almost no accuracy.
GRID = 12  # A square picture becomes 12 × 12 patches, 168 px.
LONGEST = 9  # Of a longer strip only the middle 9:1 is read.
# 7-bit weights: with 8, the products overflow on x86 processors that lack VNNI.
WEIGHT_LIMIT = 63

_MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32) * 255


def build_graph(weights: Mapping[str, Floats32]) -> bytes:
    """An ONNX model from the published weights: patches and positions in, patch tokens out."""
    from onnx import NodeProto, TensorProto, helper, numpy_helper  # Slow, and needed only once.

    nodes: list[NodeProto] = []
    constants: list[TensorProto] = []

    def op(kind: str, *inputs: str | NDArray[Any], outputs: int = 1, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                constants.append(numpy_helper.from_array(value, f"c{len(constants)}"))
                value = constants[-1].name
            names.append(value)
        name = f"n{len(nodes)}"
        nodes.append(
            helper.make_node(kind, names, [name + "'" * n for n in range(outputs)], **attributes)
        )
        return name

    def fused(kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return op(kind, *inputs, domain="com.microsoft", **attributes)

    def norm(x: str, name: str) -> str:
        return op(
            "LayerNormalization",
            x,
            weights[f"{name}.weight"],
            weights[f"{name}.bias"],
            epsilon=1e-6,
        )

    def quantised(*names: str, scale: Floats32 | float = 1.0) -> tuple[NDArray[Any], ...]:
        """Layers side by side, with the layer scale folded in: matrix, step a channel, and bias."""
        matrix = np.concatenate([weights[f"{name}.weight"] for name in names]).T * scale
        bias = np.concatenate([weights[f"{name}.bias"] for name in names]) * scale
        step = np.abs(matrix).max(axis=0) / WEIGHT_LIMIT
        return np.round(matrix / step).astype(np.int8), step, bias

    def linear(x: str, name: str, scale: Floats32 | float = 1.0) -> str:
        matrix, step, bias = quantised(name, scale=scale)
        return fused("DynamicQuantizeMatMul", x, matrix, step, "", bias)

    def attention(x: str, name: str) -> str:
        matrix, step, bias = quantised(f"{name}.query", f"{name}.key", f"{name}.value")
        x = op("DynamicQuantizeLinear", x, outputs=3)  # the values, their step, and their zero
        return fused("QAttention", x, matrix, bias, f"{x}'", step, "", f"{x}''", num_heads=HEADS)

    projection = "embeddings.patch_embeddings.projection"
    kernel = weights[f"{projection}.weight"].transpose(2, 3, 1, 0).reshape(-1, WIDTH)
    positions = weights["embeddings.position_embeddings"]
    side = math.isqrt(positions.shape[1])
    table = (positions[0, 1:] + weights[f"{projection}.bias"]).reshape(side, side, WIDTH)
    # Bicubic resizing of the position table is one matrix for its rows and one for its columns.
    placed = op(
        "MatMul",
        "columns",
        op("Reshape", op("MatMul", "rows", table.reshape(side, -1)), np.array([-1, side, WIDTH])),
    )
    x = op("Add", op("MatMul", "patches", kernel), op("Reshape", placed, np.array([1, -1, WIDTH])))
    x = op("Concat", weights["embeddings.cls_token"] + positions[:, :1], x, axis=1)

    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        mixed = attention(norm(x, f"{layer}.norm1"), f"{layer}.attention.attention")
        scale = weights[f"{layer}.layer_scale1.lambda1"]
        x = op("Add", x, linear(mixed, f"{layer}.attention.output.dense", scale=scale))
        hidden = fused("Gelu", linear(norm(x, f"{layer}.norm2"), f"{layer}.mlp.fc1"))
        scale = weights[f"{layer}.layer_scale2.lambda1"]
        x = op("Add", x, linear(hidden, f"{layer}.mlp.fc2", scale=scale))

    def floats(name: str, *shape: int | None) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)

    inputs = [
        floats("patches", 1, None, len(kernel)),
        floats("rows", None, side),
        floats("columns", None, side),
    ]
    output = floats(norm(x, "layernorm"), 1, None, WIDTH)
    graph = helper.make_graph(nodes, "dinov2-small", inputs, [output], constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())


class Network:
    def __init__(self, graph: str | bytes, threads: int | None = None) -> None:
        """`graph` is what `build_graph` made, or the path of a file that holds it."""
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or CORES
        # Between pictures, a spinning thread would take a core from decoding and from the chat.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._table = self._session.get_inputs()[1].shape[1]

    def tokens(self, image: Pixels | Floats32) -> Floats32:
        """rows × columns × WIDTH, for an RGB image of 0 to 255 whose sides are whole patches."""
        rows, columns = image.shape[0] // PATCH, image.shape[1] // PATCH
        patches = (
            image.reshape(rows, PATCH, columns, -1).swapaxes(1, 2).reshape(1, rows * columns, -1)
        )
        inputs = {
            "patches": (patches - np.tile(_MEAN, PATCH**2)) / np.tile(_DEVIATION, PATCH**2),
            "rows": stretching(self._table, rows),
            "columns": stretching(self._table, columns),
        }
        tokens: Floats32 = self._session.run(None, inputs)[0]
        return tokens[0, 1:].reshape(rows, columns, WIDTH)


def framed(pixels: Pixels, grid: int = GRID) -> Pixels:
    """Resize to at most `grid`² whole patches, keeping the picture's proportions."""
    height, width = pixels.shape[:2]
    top, left = max(0, height - LONGEST * width) // 2, max(0, width - LONGEST * height) // 2
    pixels = pixels[top : height - top, left : width - left]
    height, width = pixels.shape[:2]
    aspect = max(height, width) / min(height, width)
    short = round(grid / math.sqrt(aspect))
    long = min(round(short * aspect), grid**2 // short)
    rows, columns = (short, long) if height < width else (long, short)
    return resize(pixels, columns * PATCH, rows * PATCH)


@lru_cache(maxsize=128)
def stretching(source: int, target: int) -> Floats32:
    """The target × source matrix that resizes one axis by bicubic interpolation."""
    identity = np.eye(source, dtype=np.float32)
    return np.asarray(
        cv2.resize(identity, (source, target), interpolation=cv2.INTER_CUBIC), np.float32
    )
