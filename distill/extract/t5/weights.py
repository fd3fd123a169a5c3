"""FLAN-T5's published weights, with Phoenix's adapter merged in."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from store.embeddings.minilm import Floats

HEAD_SIZE = 64
MAX_DISTANCE = 128
_BUCKETS = 32
_ROWS_AT_ONCE = 4_096


def matrices(layers: int) -> dict[str, list[str]]:
    """Each matrix that the adapter changes, and the published ones that are stacked to make it."""
    found = {}
    for side, last in (("encoder", 1), ("decoder", 2)):
        parts = {
            "qkv": [f"0.SelfAttention.{each}" for each in "qkv"],
            "mix": ["0.SelfAttention.o"],
            "widen": [f"{last}.DenseReluDense.wi_{each}" for each in "01"],
            "narrow": [f"{last}.DenseReluDense.wo"],
        }
        if side == "decoder":
            parts["query"], parts["recall"] = ["1.EncDecAttention.q"], ["1.EncDecAttention.o"]
            parts["memory"] = [f"1.EncDecAttention.{each}" for each in "kv"]
        for number in range(layers):
            for role, names in parts.items():
                stem = f"{side}.block.{number}.layer"
                found[f"{side}_{number}_{role}"] = [f"{stem}.{name}.weight" for name in names]
    return found


def position_table(side: str) -> str:
    return f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"


def position_rows(ahead: NDArray[np.int64], side: str) -> NDArray[np.int64]:
    """The row of that table for a token so far ahead. Far distances share rows."""
    buckets = _BUCKETS if side == "decoder" else _BUCKETS // 2
    distance, exact = np.abs(ahead), buckets // 2
    far = np.log2(np.maximum(distance, 1) / exact) / np.log2(MAX_DISTANCE / exact)
    far_row = np.minimum(exact + (far * exact).astype(np.int64), buckets - 1)
    row = np.where(distance < exact, distance, far_row)
    return row if side == "decoder" else row + buckets * (ahead > 0)


class Weights:
    """One matrix is in memory at a time, so that it takes far less than the download's size."""

    def __init__(self, published: Path, adapter: Path) -> None:
        from safetensors import safe_open
        from safetensors.numpy import load_file

        # Opened afresh for each read: a mapping that stays open keeps every page that it touched.
        self._open: Callable[[], Any] = partial(safe_open, published, "numpy")
        self._adapter = load_file(adapter)
        self.layers = sum(
            name.startswith("encoder") and name.endswith("mix.up") for name in self._adapter
        )
        self._parts = matrices(self.layers)

    def array(self, name: str) -> Floats:
        return np.asarray(self._open().get_tensor(name))

    def blocks(self, name: str) -> Iterator[Floats]:
        """The rows of a matrix: a tuned one, or a published table of the whole vocabulary."""
        if name in self._parts:
            up, down = (self._adapter[f"{name}.{end}"].astype(np.float32) for end in ("up", "down"))
            yield np.concatenate([*map(self.array, self._parts[name])]) + up @ down
            return
        rows = self._open().get_slice(name).get_shape()[0]
        for start in range(0, rows, _ROWS_AT_ONCE):
            yield self._open().get_slice(name)[start : min(start + _ROWS_AT_ONCE, rows)]
