"""Writing the tuned FLAN-T5 as two ONNX graphs that share one file of 8-bit weights."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, external_data_helper, helper, numpy_helper

from distill.extract.t5.weights import HEAD_SIZE, Weights, position_table

_WEIGHTS = "weights.bin"
_FUSED = "com.microsoft"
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


class _Stack:
    def __init__(self, weights: Weights, side: str, file: BinaryIO) -> None:
        self._weights, self._side, self._file = weights, side, file
        self._nodes: list[NodeProto] = []
        self._arrays: list[TensorProto] = []
        self._inputs = dict.fromkeys(("ids", "positions"), TensorProto.INT64)
        self._outputs: list[str] = []

    def model(self) -> bytes:
        states = self._embedded("ids")
        table = self._constant(self._weights.array(position_table(self._side)).T)
        bias, blind = self._op("Gather", table, "positions", axis=1), self._input("blind")
        layers = range(self._weights.layers)
        if self._side == "encoder":
            bias = self._op("Add", bias, blind)
            for number in layers:
                states = self._widened(self._attended(states, number, bias), number, place=1)
            self._give_memory(self._normed(states, "final_layer_norm"))
        else:
            for number in layers:
                states = self._recalled(self._attended(states, number, bias), number, blind)
                states = self._widened(states, number, place=2)
            logits = self._dense(self._normed(states, "final_layer_norm"), "lm_head.weight")
            self._outputs.append(self._op("LogSoftmax", logits))
        graph = helper.make_graph(
            self._nodes,
            self._side,
            [helper.make_tensor_value_info(*each, None) for each in self._inputs.items()],
            [helper.make_tensor_value_info(out, TensorProto.FLOAT, None) for out in self._outputs],
            self._arrays,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _attended(self, states: str, number: int, bias: str) -> str:
        name = f"{self._side}_{number}"
        normed = self._normed(states, f"block.{number}.layer.0.layer_norm")
        query, *new = self._split(self._dense(normed, f"{name}_qkv"), 3)
        keys, values = self._heads(new[0], _AS_KEYS), self._heads(new[1], _AS_VALUES)
        if self._side == "decoder":
            keys = self._op("Concat", self._input(f"past_keys_{number}"), keys, axis=3)
            values = self._op("Concat", self._input(f"past_values_{number}"), values, axis=2)
            self._outputs += [keys, values]
        mixed = self._attention(query, keys, values, bias)
        return self._op("Add", states, self._dense(mixed, f"{name}_mix"))

    def _give_memory(self, encoded: str) -> None:
        for number in range(self._weights.layers):
            keys, values = self._split(self._dense(encoded, f"decoder_{number}_memory"), 2)
            self._outputs += [self._heads(keys, _AS_KEYS), self._heads(values, _AS_VALUES)]

    def _recalled(self, states: str, number: int, blind: str) -> str:
        normed = self._normed(states, f"block.{number}.layer.1.layer_norm")
        keys, values = self._input(f"keys_{number}"), self._input(f"values_{number}")
        mixed = self._attention(self._dense(normed, f"decoder_{number}_query"), keys, values, blind)
        return self._op("Add", states, self._dense(mixed, f"decoder_{number}_recall"))

    def _widened(self, states: str, number: int, place: int) -> str:
        name = f"{self._side}_{number}"
        normed = self._normed(states, f"block.{number}.layer.{place}.layer_norm")
        gate, linear = self._split(self._dense(normed, f"{name}_widen"), 2)
        wide = self._op("Mul", self._op("FastGelu", gate, domain=_FUSED), linear)
        return self._op("Add", states, self._dense(wide, f"{name}_narrow"))

    def _attention(self, query: str, keys: str, values: str, bias: str) -> str:
        scores = self._op("Add", self._op("MatMul", self._heads(query, _AS_VALUES), keys), bias)
        mixed = self._op("MatMul", self._op("Softmax", scores), values)
        mixed = self._op("Transpose", mixed, perm=_AS_VALUES)
        return self._op("Reshape", mixed, self._constant(np.array([0, 0, -1], np.int64)))

    def _heads(self, rows: str, order: tuple[int, ...]) -> str:
        shape = self._constant(np.array([0, 0, -1, HEAD_SIZE], np.int64))
        return self._op("Transpose", self._op("Reshape", rows, shape), perm=order)

    def _normed(self, states: str, name: str) -> str:
        gain = self._constant(self._weights.array(f"{self._side}.{name}.weight"))
        return self._op("SimplifiedLayerNormalization", states, gain, axis=-1, epsilon=1e-6)

    def _dense(self, rows: str, name: str) -> str:
        """Each token has its own scale, so that the texts of a batch do not affect each other."""
        largest = self._op("ReduceMax", self._op("Abs", rows), axes=[-1])
        scale = self._op("Div", largest, self._constant(_FULL_SCALE))
        one, zero = self._constant(np.float32(1)), self._constant(np.uint8(128))
        whole = self._op("QuantizeLinear", self._op("Div", rows, scale), one, zero)
        values, scales = self._quantised(name)
        inputs = whole, self._stored(values.T), one, self._constant(scales), zero
        return self._op("Mul", self._op("MatMulIntegerToFloat", *inputs, domain=_FUSED), scale)

    def _embedded(self, ids: str) -> str:
        values, scales = self._quantised("shared.weight")
        rows = self._op("Cast", self._op("Gather", self._stored(values), ids), to=TensorProto.FLOAT)
        return self._op("Mul", rows, self._op("Gather", self._constant(scales[:, None]), ids))

    def _quantised(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        values, scales = [], []
        for block in self._weights.blocks(name):
            scales.append(np.abs(block).max(axis=1) / _WEIGHT_SCALE)
            values.append(np.rint(block / scales[-1][:, None]).astype(np.int8))
        return np.concatenate(values), np.concatenate(scales)

    def _stored(self, values: NDArray[np.int8]) -> str:
        name, data = self._constant(values), values.tobytes()
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        external_data_helper.set_external_data(
            self._arrays[-1], _WEIGHTS, self._file.tell(), len(data)
        )
        self._arrays[-1].ClearField("raw_data")
        # A copy, as a message holds on to the memory of a field that was cleared.
        self._arrays[-1] = TensorProto.FromString(self._arrays[-1].SerializeToString())
        self._file.write(data)
        return name

    def _constant(self, values: NDArray[Any] | np.generic) -> str:
        self._arrays.append(numpy_helper.from_array(np.asarray(values), f"w{len(self._arrays)}"))
        return self._arrays[-1].name

    def _input(self, name: str) -> str:
        self._inputs[name] = TensorProto.FLOAT
        return name

    def _split(self, rows: str, parts: int) -> list[str]:
        names = [f"n{len(self._nodes)}_{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [rows], names, axis=-1))
        return names

    def _op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(kind, inputs, [f"n{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])
