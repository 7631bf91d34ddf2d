"""Merges the adapters into the base, and writes the encoder as an ONNX graph with 8-bit weights.

DeBERTa: He et al., "Decoding-enhanced BERT with Disentangled Attention" (2021), equation 4.
Smoothing: Xiao et al., "SmoothQuant" (2023), equation 4.

Each token is quantised by its own scale and nothing is padded, so no note's reading depends on
the notes read beside it.
"""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import load

from workings.calculators.tonnage.readers.local.encoder import EMBEDDINGS, GRAPH, TOKENIZER
from workings.calculators.tonnage.readers.local.model import WEIGHTS, Model
from workings.calculators.tonnage.readers.local.wording import MAX_TOKENS

Floats = NDArray[np.float32]

ADAPTER_GAIN = 2.0
WORD_VECTORS = "deberta.embeddings.word_embeddings.weight"
POSITIONS = "deberta.encoder.rel_embeddings.weight"
PROJECTIONS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
_RUNTIME = "com.microsoft"
_PAGE = 4096
_MIDDLE = np.uint8(128)  # the level that stands for zero
_WEIGHT_LEVELS = 63  # with 127, a pair of products can overflow on x86 processors without VNNI


def build(
    model: Model, base: Mapping[str, Path], folder: Path, on_layer: Callable[[int, int], None]
) -> None:
    layers = model.card.layers
    weights = _Weights(base, load(model.read(WEIGHTS)))
    shutil.copyfile(base[TOKENIZER], folder / TOKENIZER)
    np.save(folder / EMBEDDINGS, weights.base.get_tensor(WORD_VECTORS))
    with (folder / GRAPH).with_suffix(".bin").open("wb") as store:
        graph = _Graph(weights, store)
        rows = graph.op("Reshape", "states", [-1, weights.width])
        rows = graph.norm(rows, "deberta.embeddings.LayerNorm")
        for index in range(layers):
            rows = graph.layer(rows, index)
            on_layer(index + 1, layers)
        (folder / GRAPH).write_bytes(graph.finished(rows))


class _Weights:
    """The base's weights with ours merged in."""

    def __init__(self, base: Mapping[str, Path], trained: Mapping[str, NDArray[Any]]) -> None:
        config = json.loads(base["config.json"].read_bytes())
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self.base: Any = safe_open(base["model.safetensors"], "numpy")
        self.trained = {name: array.astype(np.float32) for name, array in trained.items()}

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self.base.get_tensor(name), np.float32)

    def projection(self, index: int, role: str) -> tuple[Floats, Floats]:
        """Its matrix, inputs by outputs, and its bias."""
        name, ours = f"deberta.encoder.layer.{index}.{PROJECTIONS[role]}", f"layers.{index}.{role}"
        matrix = self[f"{name}.weight"]
        if f"{ours}.up" in self.trained:
            matrix += ADAPTER_GAIN * self.trained[f"{ours}.up"] @ self.trained[f"{ours}.down"]
        return matrix.T, self[f"{name}.bias"]

    def by_distance(self, index: int, role: str, sign: int) -> Floats:
        """Projected relative positions, from `1 - MAX_TOKENS` up: head by width by distance."""
        table = self[POSITIONS]
        near = table[len(table) // 2 + sign * np.arange(1 - MAX_TOKENS, MAX_TOKENS + 1)]
        near = near - near.mean(1, keepdims=True)
        near /= np.sqrt(near.var(1, keepdims=True) + self.epsilon)
        norm = "deberta.encoder.LayerNorm"
        matrix, bias = self.projection(index, role)
        projected: Floats = (near * self[f"{norm}.weight"] + self[f"{norm}.bias"]) @ matrix + bias
        return projected.T.reshape(self.heads, -1, len(near))


class _Graph:
    """Nodes in the order written. Its input and output are note by token by width."""

    def __init__(self, weights: _Weights, store: BinaryIO) -> None:
        self.weights, self.store = weights, store
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        length = self.op("Shape", "states", start=1, end=2)
        self.length, self.last = length, self.op("Sub", length, [1])
        self.reach = self.op("Add", length, self.last)
        self.nearest = self.op("Sub", [MAX_TOKENS], length), self.op("Add", [MAX_TOKENS], length)
        self.skew_end = self.op("Add", self.last, self.op("Mul", length, self.reach))
        self.skewed = self.op("Concat", [0, 0], length, self.reach, axis=0)
        tokens = self.op("ReduceProd", self.op("Shape", "states", end=2))
        self.middles = self.op("Expand", _MIDDLE, tokens)
        per_head = [weights.heads, weights.width // weights.heads]
        self.by_head = self.op("Concat", [-1], length, per_head, axis=0)

    def layer(self, rows: str, index: int) -> str:
        prefix = f"deberta.encoder.layer.{index}"
        (mixed,) = self._project(self._attend(rows, index), index, "mix")
        rows = self.norm(self.op("Add", rows, mixed), f"{prefix}.attention.output.LayerNorm")
        (wide,) = self._project(rows, index, "widen")
        (narrow,) = self._project(self.op("Gelu", wide, domain=_RUNTIME), index, "narrow")
        return self.norm(self.op("Add", rows, narrow), f"{prefix}.output.LayerNorm")

    def norm(self, rows: str, name: str) -> str:
        scale, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", rows, scale, bias, epsilon=self.weights.epsilon)

    def _attend(self, rows: str, index: int) -> str:
        query, key, value = (
            self.op("Transpose", self.op("Reshape", part, self.by_head), perm=[0, 2, 1, 3])
            for part in self._project(rows, index, "query", "key", "value")
        )
        content = self.op("FusedMatMul", query, key, transB=1, domain=_RUNTIME)
        to_position = self._relative(query, self.weights.by_distance(index, "key", -1))
        from_position = self._relative(key, self.weights.by_distance(index, "query", +1))
        from_position = self.op("Transpose", from_position, perm=[0, 1, 3, 2])
        scores = self.op("Add", self.op("Add", content, to_position), from_position)
        scale = np.float32((3 * self.weights.width / self.weights.heads) ** -0.5)
        attended = self.op("MatMul", self.op("Softmax", self.op("Mul", scores, scale)), value)
        by_token = self.op("Transpose", attended, perm=[0, 2, 1, 3])
        return self.op("Reshape", by_token, [-1, self.weights.width])

    def _relative(self, content: str, table: Floats) -> str:
        """Row i, column j is token i against distance j - i: the skew of Huang et al. (2018)."""
        scores = self.op("MatMul", content, self.op("Slice", table, *self.nearest, [2]))
        flat = self.op(
            "Slice", self.op("Reshape", scores, [0, 0, -1]), self.last, self.skew_end, [2]
        )
        return self.op("Slice", self.op("Reshape", flat, self.skewed), [0], self.length, [3])

    def _project(self, rows: str, index: int, *roles: str) -> list[str]:
        """Projections of one input. Its few huge channels are shrunk, and their weights grown."""
        maps = [self.weights.projection(index, role) for role in roles]
        largest = np.max([np.abs(matrix).max(1) for matrix, _ in maps], 0)
        smoothing = np.sqrt(self.weights.trained[f"layers.{index}.{roles[0]}.reach"] / largest)
        rows = self.op("Mul", rows, 1 / smoothing)
        peak = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
        step = self.op("Add", self.op("Div", peak, np.float32(127)), np.float32(1e-12))
        levels = self.op(
            "QuantizeLinear", rows, self.op("Reshape", step, [-1]), self.middles, axis=0
        )
        outputs = []
        for matrix, bias in maps:
            grown = matrix * smoothing[:, None]
            steps = np.abs(grown).max(0) / _WEIGHT_LEVELS
            whole = np.rint(grown / steps).astype(np.int8)
            product = self.op(
                "MatMulIntegerToFloat",
                levels,
                whole,
                np.float32(1),
                steps,
                _MIDDLE,
                domain=_RUNTIME,
            )
            outputs.append(self.op("Add", self.op("Mul", product, step), bias))
        return outputs

    def op(self, kind: str, *inputs: ArrayLike, **attributes: Any) -> str:
        """Adds a node and names its output. An input that is not a name is a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: ArrayLike) -> str:
        array, name = np.asarray(value), f"constant{len(self.constants)}"
        if array.nbytes < _PAGE:
            self.constants.append(numpy_helper.from_array(array, name))
            return name
        # Kept beside the graph on a page boundary, so that the runtime maps it and parses nothing.
        self.store.write(bytes(-self.store.tell() % _PAGE))
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(
            name=name, data_type=kind, dims=array.shape, data_location=TensorProto.EXTERNAL
        )
        place = {"location": Path(self.store.name).name, "offset": self.store.tell()}
        for key, entry in {**place, "length": self.store.write(array.tobytes())}.items():
            tensor.external_data.add(key=key, value=str(entry))
        self.constants.append(tensor)
        return name

    def finished(self, rows: str) -> bytes:
        last = self.op("Reshape", rows, self.op("Shape", "states"))
        shape: list[str | int] = ["notes", "tokens", self.weights.width]
        ends = [
            helper.make_tensor_value_info(n, TensorProto.FLOAT, shape) for n in ("states", last)
        ]
        graph = helper.make_graph(self.nodes, "encoder", ends[:1], ends[1:], self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(
            helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()
        )
