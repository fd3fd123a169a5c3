"""MiniLM on ONNX Runtime, plain and fine-tuned.

A tuned network is a small ONNX file that holds a low-rank change and a head, and points into the
downloaded model for all other weights. `training/` makes them.
"""

import mmap
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from store.embeddings.download import MINILM, ModelFiles
from store.embeddings.runtime import open_session, session_options
from store.errors import ModelError

Floats = NDArray[np.float32]

DIMENSIONS = 384
MAX_TOKENS = 128
CLS, SEP = 101, 102
SHARED_WEIGHTS = "minilm-weights"
_MAX_CHARS_PER_TOKEN = 20


def unit(vector: Floats) -> Floats:
    return vector / np.float32(np.linalg.norm(vector) or 1.0)


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, dtype=np.float32)


@contextmanager
def _reading_the_model() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Neither library has one class for its errors.
        raise ModelError(
            "The embedding model cannot be loaded; its files may be damaged.",
            f"Delete {MINILM.folder}, and Phoenix will download it again.",
        ) from error


class MiniLM:
    """Runs one text at a time: in a batch, quantisation would let texts affect each other."""

    def __init__(self, files: ModelFiles) -> None:
        from tokenizers import Tokenizer

        with _reading_the_model():
            tokenizer = Tokenizer.from_file(str(files.tokenizer))
        tokenizer.padding = None
        tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._weights = files.weights
        self._sessions: dict[Path, Any] = {}
        self._lock = threading.Lock()

    def tokens(self, text: str) -> list[int]:
        """Token ids, neither cut short nor wrapped in CLS and SEP."""
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def framed(self, text: str) -> list[int]:
        """The start of a text, ready to run."""
        tokens = self.tokens(text[: MAX_TOKENS * _MAX_CHARS_PER_TOKEN])
        return [CLS, *tokens[: MAX_TOKENS - 2], SEP]

    def embed(self, text: str) -> Floats:
        """The text's meaning as a unit vector, from the model as published."""
        ids = np.array([self.framed(text)], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        (states,) = self._session(self._weights).run(None, inputs)
        return unit(states[0].mean(axis=0))

    def run(
        self, network: Path, ids: Sequence[int], **more: Sequence[int]
    ) -> tuple[Floats, Floats]:
        """A tuned network's hidden states and logits, a row of each per token."""
        inputs = {name: np.array([each], np.int64) for name, each in {"ids": ids, **more}.items()}
        states, logits = self._session(network).run(None, inputs)
        return states[0], logits[0]

    def _session(self, network: Path) -> Any:
        with self._lock:
            if network not in self._sessions:
                with _reading_the_model():
                    self._sessions[network] = self._load(network)
            return self._sessions[network]

    def _load(self, network: Path) -> Any:
        options = session_options()
        if network == self._weights:
            return open_session(network, options)
        if not hasattr(options, "add_external_initializers_from_files_in_memory"):
            # Before 1.24, which Intel Macs cannot have, the weights must be a file of that name.
            with tempfile.TemporaryDirectory(prefix="phoenix-weights-") as folder:
                Path(folder, SHARED_WEIGHTS).symlink_to(self._weights.resolve())
                options.add_session_config_entry(
                    "session.model_external_initializers_file_folder_path", folder
                )
                return open_session(network.read_bytes(), options)
        # Tuned networks share the file's pages. Before 1.31 this is ignored, and each has a copy.
        options.add_session_config_entry(
            "session.use_external_initializer_file_buffers_directly", "1"
        )
        weights = self._mapped_weights
        options.add_external_initializers_from_files_in_memory(
            [SHARED_WEIGHTS], [weights], [len(weights)]
        )
        return open_session(network.read_bytes(), options)

    @cached_property
    def _mapped_weights(self) -> mmap.mmap:
        """Never closed, as the tuned networks read from it whenever they run."""
        with self._weights.open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
