"""Writing the tuned FLAN-T5 as two ONNX graphs that share one file of 8-bit weights."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

from distill.extract.t5.weights import HEAD_SIZE, Weights, position_table
from store.embeddings.graph_builder import FUSED, GraphBuilder

_WEIGHTS = "weights.bin"
_FULL_SCALE = np.float32(127)
# Seven bits, as processors without VNNI add products in pairs that must fit in sixteen.
_WEIGHT_SCALE = np.float32(64)
_ALIGNMENT = 64
_AS_KEYS, _AS_VALUES = (0, 2, 3, 1), (0, 2, 1, 3)


def write_graphs(weights: Weights, folder: Path) -> None:
    """`network.py` says what each takes and gives."""
    with (folder / _WEIGHTS).open("wb") as file:
        for side in ("encoder", "decoder"):
            (folder / f"{side}.onnx").write_bytes(_Stack(weights, side, file).model())


class _Stack(GraphBuilder):
    def __init__(self, weights: Weights, side: str, file: BinaryIO) -> None:
        super().__init__()
        self._weights, self._side, self._file = weights, side, file
        self._inputs = dict.fromkeys(("ids", "positions"), TensorProto.INT64)
        self._outputs: list[str] = []

    def model(self) -> bytes:
        states = self._embedded("ids")
        table = self.constant(self._weights.array(position_table(self._side)).T)
        bias, blind = self.op("Gather", table, "positions", axis=1), self._input("blind")
        layers = range(self._weights.layers)
        if self._side == "encoder":
            bias = self.op("Add", bias, blind)
            for number in layers:
                states = self._widened(self._attended(states, number, bias), number, place=1)
            self._give_memory(self._normed(states, "final_layer_norm"))
        else:
            for number in layers:
                states = self._recalled(self._attended(states, number, bias), number, blind)
                states = self._widened(states, number, place=2)
            logits = self._dense(self._normed(states, "final_layer_norm"), "lm_head.weight")
            self._outputs.append(self.op("LogSoftmax", logits))
        return self.serialised(
            self._side,
            [helper.make_tensor_value_info(*each, None) for each in self._inputs.items()],
            [helper.make_tensor_value_info(out, TensorProto.FLOAT, None) for out in self._outputs],
        )

    def _attended(self, states: str, number: int, bias: str) -> str:
        name = f"{self._side}_{number}"
        normed = self._normed(states, f"block.{number}.layer.0.layer_norm")
        query, *new = self.split(self._dense(normed, f"{name}_qkv"), 3)
        keys, values = self._heads(new[0], _AS_KEYS), self._heads(new[1], _AS_VALUES)
        if self._side == "decoder":
            keys = self.op("Concat", self._input(f"past_keys_{number}"), keys, axis=3)
            values = self.op("Concat", self._input(f"past_values_{number}"), values, axis=2)
            self._outputs += [keys, values]
        mixed = self._attention(query, keys, values, bias)
        return self.op("Add", states, self._dense(mixed, f"{name}_mix"))

    def _give_memory(self, encoded: str) -> None:
        for number in range(self._weights.layers):
            keys, values = self.split(self._dense(encoded, f"decoder_{number}_memory"), 2)
            self._outputs += [self._heads(keys, _AS_KEYS), self._heads(values, _AS_VALUES)]

    def _recalled(self, states: str, number: int, blind: str) -> str:
        normed = self._normed(states, f"block.{number}.layer.1.layer_norm")
        keys, values = self._input(f"keys_{number}"), self._input(f"values_{number}")
        mixed = self._attention(self._dense(normed, f"decoder_{number}_query"), keys, values, blind)
        return self.op("Add", states, self._dense(mixed, f"decoder_{number}_recall"))

    def _widened(self, states: str, number: int, place: int) -> str:
        name = f"{self._side}_{number}"
        normed = self._normed(states, f"block.{number}.layer.{place}.layer_norm")
        gate, linear = self.split(self._dense(normed, f"{name}_widen"), 2)
        wide = self.op("Mul", self.op("FastGelu", gate, domain=FUSED), linear)
        return self.op("Add", states, self._dense(wide, f"{name}_narrow"))

    def _attention(self, query: str, keys: str, values: str, bias: str) -> str:
        scores = self.op("Add", self.op("MatMul", self._heads(query, _AS_VALUES), keys), bias)
        mixed = self.op("MatMul", self.op("Softmax", scores), values)
        mixed = self.op("Transpose", mixed, perm=_AS_VALUES)
        return self.op("Reshape", mixed, self.constant(np.array([0, 0, -1], np.int64)))

    def _heads(self, rows: str, order: tuple[int, ...]) -> str:
        shape = self.constant(np.array([0, 0, -1, HEAD_SIZE], np.int64))
        return self.op("Transpose", self.op("Reshape", rows, shape), perm=order)

    def _normed(self, states: str, name: str) -> str:
        gain = self.constant(self._weights.array(f"{self._side}.{name}.weight"))
        return self.op("SimplifiedLayerNormalization", states, gain, axis=-1, epsilon=1e-6)

    def _dense(self, rows: str, name: str) -> str:
        """Each token has its own scale, so that the texts of a batch do not affect each other."""
        largest = self.op("ReduceMax", self.op("Abs", rows), axes=[-1])
        scale = self.op("Div", largest, self.constant(_FULL_SCALE))
        one, zero = self.constant(np.float32(1)), self.constant(np.uint8(128))
        whole = self.op("QuantizeLinear", self.op("Div", rows, scale), one, zero)
        values, scales = self._quantised(name)
        inputs = whole, self._stored(values.T), one, self.constant(scales), zero
        return self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain=FUSED), scale)

    def _embedded(self, ids: str) -> str:
        values, scales = self._quantised("shared.weight")
        rows = self.op("Cast", self.op("Gather", self._stored(values), ids), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", self.constant(scales[:, None]), ids))

    def _quantised(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        values, scales = [], []
        for block in self._weights.blocks(name):
            scales.append(np.abs(block).max(axis=1) / _WEIGHT_SCALE)
            values.append(np.rint(block / scales[-1][:, None]).astype(np.int8))
        return np.concatenate(values), np.concatenate(scales)

    def _stored(self, values: NDArray[np.int8]) -> str:
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        name = self.external(values, _WEIGHTS, self._file.tell())
        self._file.write(values.tobytes())
        return name

    def _input(self, name: str) -> str:
        self._inputs[name] = TensorProto.FLOAT
        return name
