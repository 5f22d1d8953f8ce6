"""ModernBERT as an ONNX graph with 8-bit arithmetic, built from its safetensors file.

Plain 8-bit activations give wrong verdicts, because a few channels are far larger than the
rest. So each product first turns both of its sides by a block Hadamard matrix, which spreads
those channels out and leaves the result unchanged, and then scales each token on its own.
"""

import json
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Floats = NDArray[np.float32]

_BLOCK = 64
_HADAMARD = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) / 8).astype(np.float32)
_PAGE = 1 << 16
_RUNTIME = "com.microsoft"
_EMBEDDINGS = "model.embeddings.tok_embeddings"


def write_graph(checkpoint: Path, target: Path, max_tokens: int) -> None:
    """Write the graph to `target` and its weights beside it, one tensor at a time.

    The graph takes `ids`, one text's tokens, and `rows`, positions in it. It gives `log_probs`,
    a distribution over the vocabulary for each of those positions.
    """
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    with target.with_suffix(".weights").open("wb") as weights:
        graph = _Graph(checkpoint / "model.safetensors", weights, config)
        _masked_language_model(graph, max_tokens)
    inputs = [helper.make_tensor_value_info(n, TensorProto.INT64, [n]) for n in ("ids", "rows")]
    output = helper.make_tensor_value_info("log_probs", TensorProto.FLOAT, None)
    model = helper.make_model(
        helper.make_graph(graph.nodes, "modernbert", inputs, [output], graph.tensors),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=9,
    )
    target.write_bytes(model.SerializeToString())


class _Graph:
    """The nodes and tensors so far. Each method returns the name of the value that it adds."""

    def __init__(self, checkpoint: Path, weights: BinaryIO, config: dict[str, Any]) -> None:
        self.checkpoint = checkpoint
        self.weights = weights
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []

    def read(self, name: str) -> Floats:
        # Opened for each tensor, or all 1.6 GB of the mapped file would stay resident.
        with safe_open(self.checkpoint, framework="numpy") as file:
            tensor: Floats = file.get_tensor(name)
        return tensor

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, values: Any, dtype: type = np.int64) -> str:
        name = f"tensor{len(self.tensors)}"
        self.tensors.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def stored(self, array: NDArray[Any]) -> str:
        """A large constant, written straight to the weights file."""
        self.weights.write(bytes(-self.weights.tell() % _PAGE))
        place = {
            "location": Path(self.weights.name).name,
            "offset": self.weights.tell(),
            "length": array.nbytes,
        }
        self.weights.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(
            name=f"tensor{len(self.tensors)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self.tensors.append(tensor)
        return tensor.name

    def norm(self, x: str, layer: str) -> str:
        gain = self.constant(self.read(f"{layer}.weight"), np.float32)
        return self.op("LayerNormalization", x, gain, epsilon=self.config["norm_eps"])

    def linear(self, x: str, layer: str, parts: int = 1) -> Sequence[str]:
        """`x` times a layer's weights, as `parts` equal groups of columns."""
        weights = self.read(f"{layer}.weight")
        blocks = self.op("Reshape", x, self.constant([-1, _BLOCK]))
        blocks = self.op("MatMul", blocks, self.constant(_HADAMARD, np.float32))
        turned = self.op("Reshape", blocks, self.constant([1, -1, weights.shape[1]]))
        peak = self.op("ReduceMax", self.op("Abs", turned), self.constant([-1]))
        step, zero = self.constant(1 / 127, np.float32), self.constant(128, np.uint8)
        levels = self.op("QuantizeLinear", self.op("Div", turned, peak), step, zero)
        products = []
        for part in np.split(weights, parts):
            integers, steps = _quantize(part)
            inputs = levels, self.stored(integers.T), step, self.constant(steps, np.float32), zero
            product = self.op("MatMulIntegerToFloat", *inputs, domain=_RUNTIME)
            products.append(self.op("Mul", product, peak))
        return products


def _quantize(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Turn each row, then round it to 8 bits: the integers, and the step of each row."""
    integers = np.empty(weights.shape, np.int8)
    steps = np.empty(len(weights), np.float32)
    for start in range(0, len(weights), 256):
        rows = slice(start, start + 256)
        turned = (weights[rows].reshape(-1, _BLOCK) @ _HADAMARD).reshape(-1, weights.shape[1])
        # AVX2 adds neighbouring products in 16 bits. While no two neighbours sum past 128,
        # that cannot overflow, so processors with and without VNNI get the same integers.
        neighbours = turned[:, ::2] + turned[:, 1::2]
        steps[rows] = np.maximum(abs(turned).max(axis=1), abs(neighbours).max(axis=1)) / 127
        integers[rows] = np.rint(turned / steps[rows, None])
    return integers, steps


def _masked_language_model(graph: _Graph, max_tokens: int) -> None:
    config, op = graph.config, graph.op
    table = graph.stored(graph.read(f"{_EMBEDDINGS}.weight").astype(np.float16))
    ids = op("Unsqueeze", "ids", graph.constant([0]))
    x = graph.norm(
        op("Cast", op("Gather", table, ids), to=TensorProto.FLOAT), "model.embeddings.norm"
    )
    rotations = {
        reach: _rotations(graph, config[f"{reach}_rope_theta"], max_tokens)
        for reach in ("global", "local")
    }
    window = _window(graph, max_tokens)
    for index in range(config["num_hidden_layers"]):
        layer = f"model.layers.{index}"
        normed = graph.norm(x, f"{layer}.attn_norm") if index else x
        if index % config["global_attn_every_n_layers"]:
            attended = _attention(graph, normed, layer, rotations["local"], window)
        else:
            attended = _attention(graph, normed, layer, rotations["global"], "")
        if index == config["num_hidden_layers"] - 1:  # from here on, tokens no longer interact
            x, attended = (op("Gather", value, "rows", axis=1) for value in (x, attended))
        x = op("Add", x, *graph.linear(attended, f"{layer}.attn.Wo"))
        value, gate = graph.linear(graph.norm(x, f"{layer}.mlp_norm"), f"{layer}.mlp.Wi", parts=2)
        x = op("Add", x, *graph.linear(op("Mul", op("Gelu", value), gate), f"{layer}.mlp.Wo"))
    dense = graph.stored(graph.read("head.dense.weight").T)
    x = graph.norm(op("Gelu", op("MatMul", graph.norm(x, "model.final_norm"), dense)), "head.norm")
    bias = graph.constant(graph.read("decoder.bias"), np.float32)
    logits = op("Squeeze", op("Add", *graph.linear(x, _EMBEDDINGS), bias), graph.constant([0]))
    graph.nodes.append(helper.make_node("LogSoftmax", [logits], ["log_probs"]))


def _attention(graph: _Graph, x: str, layer: str, rotations: Sequence[str], bias: str) -> str:
    query, key, value = graph.linear(x, f"{layer}.attn.Wqkv", parts=3)
    query, key = (
        graph.op("RotaryEmbedding", side, graph.constant([0]), *rotations, domain=_RUNTIME)
        for side in (query, key)
    )
    heads = graph.config["num_attention_heads"]
    inputs = query, key, value, "", "", bias
    return graph.op("MultiHeadAttention", *inputs, num_heads=heads, domain=_RUNTIME)


def _rotations(graph: _Graph, theta: float, max_tokens: int) -> Sequence[str]:
    """The cosines and sines of rotary position embedding."""
    size = graph.config["hidden_size"] // graph.config["num_attention_heads"]
    angles = np.outer(np.arange(max_tokens), theta ** -(np.arange(0, size, 2) / size))
    return [graph.constant(wave(angles), np.float32) for wave in (np.cos, np.sin)]


def _window(graph: _Graph, max_tokens: int) -> str:
    """The attention bias that keeps a local layer to nearby tokens."""
    positions = np.arange(max_tokens)
    near = abs(positions[:, None] - positions) <= graph.config["local_attention"] // 2
    bias = graph.stored(np.where(near, 0, -1e9).astype(np.float32)[None, None])
    length = graph.op("Shape", "ids")
    ends = graph.op("Concat", length, length, axis=0)
    return graph.op("Slice", bias, graph.constant([0, 0]), ends, graph.constant([2, 3]))
