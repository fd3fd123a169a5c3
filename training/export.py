"""Writing a tuned MiniLM as an ONNX file that borrows the downloaded model's weights."""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from torch import Tensor

from store.embeddings.graph_builder import FUSED, GraphBuilder
from store.embeddings.minilm import DIMENSIONS, SHARED_WEIGHTS
from training.tunable import (
    HEADS,
    NORM_EPSILON,
    Dense,
    Layer,
    Norm,
    Quantised,
    Tunable,
    model_files,
)


class _Graph(GraphBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._published = model_files().weights.read_bytes()

    def learned(self, values: Tensor) -> str:
        """Stored at half precision, which halves the file and changes no decision."""
        halved = self.constant(values.detach().numpy().astype(np.float16))
        return self.op("Cast", halved, to=TensorProto.FLOAT)

    def borrowed(self, matrix: Quantised) -> tuple[str, str, str]:
        offset = self._published.index(matrix.values.tobytes())
        name = self.external(matrix.values, SHARED_WEIGHTS, offset)
        return name, self.constant(matrix.scale), self.constant(matrix.zero_point)

    def looked_up(self, table: Quantised, rows: str) -> str:
        values, *scaling = self.borrowed(table)
        return self.op("DequantizeLinear", self.op("Gather", values, rows), *scaling)

    def dense(self, dense: Dense, states: str) -> str:
        weights = (*self.borrowed(dense.quantised), self.learned(dense.bias))
        frozen = self.op("DynamicQuantizeMatMul", states, *weights, domain=FUSED)
        narrow = self.op("MatMul", states, self.learned(dense.down))
        return self.op("Add", frozen, self.op("MatMul", narrow, self.learned(dense.up)))

    def norm(self, norm: Norm, states: str, skipped: str) -> str:
        inputs = (states, skipped, self.learned(norm.weight), self.learned(norm.bias))
        return self.op("SkipLayerNormalization", *inputs, domain=FUSED, epsilon=NORM_EPSILON)

    def layer(self, layer: Layer, states: str) -> str:
        parts = (self.dense(dense, states) for dense in (layer.query, layer.key, layer.value))
        attended = self.op("MultiHeadAttention", *parts, domain=FUSED, num_heads=HEADS)
        states = self.norm(layer.mix_norm, self.dense(layer.mix, attended), states)
        widened = self.op("Gelu", self.dense(layer.widen, states), domain=FUSED)
        return self.norm(layer.narrow_norm, self.dense(layer.narrow, widened), states)

    def embeddings(self, model: Tunable) -> str:
        one = self.constant(np.array(1))
        length = self.op("Gather", self.op("Shape", "ids"), one)
        places = self.op("Range", self.constant(np.array(0)), length, one)
        placed = self.op(
            "Add", self.looked_up(model.positions, places), self.learned(model.segment)
        )
        if model.marks is not None:
            placed = self.op("Add", placed, self.op("Gather", self.learned(model.marks), "marks"))
        return self.norm(model.norm, self.looked_up(model.words, "ids"), placed)


def export(model: Tunable, path: Path) -> None:
    """The file takes `ids` and gives `states` and `logits`, as `MiniLM.run` expects."""
    graph = _Graph()
    states = graph.embeddings(model)
    for layer in model.layers:
        states = graph.layer(layer, states)
    graph.op("Identity", states, output="states")
    weighted = graph.op("MatMul", states, graph.learned(model.head.weight.T))
    graph.op("Add", weighted, graph.learned(model.head.bias), output="logits")

    names = ["ids"] if model.marks is None else ["ids", "marks"]
    inputs = [helper.make_tensor_value_info(n, TensorProto.INT64, [1, "tokens"]) for n in names]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "tokens", width])
        for name, width in (("states", DIMENSIONS), ("logits", model.head.out_features))
    ]
    path.write_bytes(graph.serialised(path.stem, inputs, outputs))
