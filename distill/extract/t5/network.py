"""Running FLAN-T5's graphs on batches of prompts, one token of the answers at a time."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from distill.extract.t5.weights import HEAD_SIZE, position_rows
from store.embeddings.minilm import Floats
from store.embeddings.runtime import open_session, session_options, thread_count

Prompt = Sequence[int]
Result = TypeVar("Result")

# Each token of an answer reads all the weights, so batches pay; larger ones only take memory.
_TOKENS_AT_ONCE = 700
_START = 0


class Network:
    def __init__(self, folder: Path) -> None:
        options = session_options()
        options.enable_mem_pattern = False
        self.encoder, self.decoder = (
            open_session(folder / f"{side}.onnx", options) for side in ("encoder", "decoder")
        )

    def answer(
        self, prompts: Sequence[Prompt], decode: Callable[["Decoding"], Sequence[Result]]
    ) -> list[Result]:
        """Prompts of like length go together, and each core takes a batch of its own."""
        threads = thread_count()
        size = min(_TOKENS_AT_ONCE, sum(map(len, prompts))) // threads
        batches = list(_batches(prompts, size))
        with ThreadPoolExecutor(threads) as pool:
            answers = pool.map(lambda b: decode(Decoding(self, [prompts[at] for at in b])), batches)
            found = {
                at: result
                for batch, results in zip(batches, answers, strict=True)
                for at, result in zip(batch, results, strict=True)
            }
        return [found[at] for at in range(len(prompts))]


def _batches(prompts: Sequence[Prompt], size: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for at in sorted(range(len(prompts)), key=lambda at: -len(prompts[at])):
        batch.append(at)
        if len(batch) * len(prompts[batch[0]]) >= size:
            yield batch
            batch = []
    if batch:
        yield batch


class Decoding:
    """The answers to one batch, as far as they have got."""

    def __init__(self, network: Network, prompts: Sequence[Prompt]) -> None:
        self._decoder = network.decoder
        lengths = np.array([len(prompt) for prompt in prompts])
        places = np.arange(lengths.max(), dtype=np.int64)
        is_token = places < lengths[:, None]
        ids = np.zeros(is_token.shape, np.int64)
        ids[is_token] = np.concatenate(prompts)
        blind = np.where(is_token, 0, -1e9).astype(np.float32)[:, None, None]
        positions = position_rows(places - places[:, None], "encoder")
        memory = network.encoder.run(None, {"ids": ids, "positions": positions, "blind": blind})

        names = [f"{part}_{n}" for n in range(len(memory) // 2) for part in ("keys", "values")]
        self._past = [f"past_{name}" for name in names]
        self._inputs = {"blind": blind, **dict(zip(names, memory, strict=True))}
        empty = np.zeros((*memory[0].shape[:2], 0, HEAD_SIZE), np.float32)
        self._inputs |= {n: empty if "values" in n else empty.swapaxes(2, 3) for n in self._past}
        self._length = 0
        self.rows = np.arange(len(prompts))
        """Which of the batch's prompts are still being answered."""

    def start(self) -> Floats:
        return self.advance(np.full(len(self.rows), _START))

    def advance(self, tokens: NDArray[np.int64]) -> Floats:
        """Given each row's latest token, the log chance of every token that might follow."""
        positions = position_rows(np.arange(-self._length, 1, dtype=np.int64)[None], "decoder")
        given = {"ids": tokens.astype(np.int64)[:, None], "positions": positions}
        *past, log_chances = self._decoder.run(None, self._inputs | given)
        self._inputs.update(zip(self._past, past, strict=True))
        self._length += 1
        return np.asarray(log_chances[:, 0])

    def keep(self, wanted: NDArray[np.bool_]) -> None:
        """The last rows fill the gaps, since copying the whole batch costs as much as a step."""
        count = int(wanted.sum())
        gaps, movers = np.flatnonzero(~wanted[:count]), np.flatnonzero(wanted[count:]) + count
        for array in (self.rows, *self._inputs.values()):
            array[gaps] = array[movers]
        self.rows = self.rows[:count]
        self._inputs = {name: array[:count] for name, array in self._inputs.items()}
