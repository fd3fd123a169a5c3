"""Putting an ONNX graph together, node by node."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import (
    NodeProto,
    TensorProto,
    ValueInfoProto,
    external_data_helper,
    helper,
    numpy_helper,
)

FUSED = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""


class GraphBuilder:
    """Methods that add something return its name, for use as an input."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.arrays: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def split(self, rows: str, parts: int) -> list[str]:
        names = [f"n{len(self.nodes)}_{part}" for part in range(parts)]
        self.nodes.append(helper.make_node("Split", [rows], names, axis=-1))
        return names

    def constant(self, values: NDArray[Any] | np.generic) -> str:
        self.arrays.append(numpy_helper.from_array(np.asarray(values), f"w{len(self.arrays)}"))
        return self.arrays[-1].name

    def external(self, values: NDArray[Any], file_name: str, offset: int) -> str:
        """A constant whose bytes lie in another file."""
        name = self.constant(values)
        array = self.arrays.pop()
        external_data_helper.set_external_data(array, file_name, offset, values.nbytes)
        array.ClearField("raw_data")
        # A copy, as a message holds on to the memory of a field that was cleared.
        self.arrays.append(TensorProto.FromString(array.SerializeToString()))
        return name

    def serialised(
        self, name: str, inputs: Sequence[ValueInfoProto], outputs: Sequence[ValueInfoProto]
    ) -> bytes:
        graph = helper.make_graph(self.nodes, name, inputs, outputs, self.arrays)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())
