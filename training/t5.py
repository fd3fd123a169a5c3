"""FLAN-T5 in PyTorch: frozen weights, each matrix with a trainable low-rank change."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from distill.extract.t5.weights import HEAD_SIZE, matrices, position_rows, position_table
from training.precision import FAST, rounded_up

RANK = 16


class Dense(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        outputs, inputs = weight.shape
        self.frozen = weight.to(FAST)
        # T5's matrices differ fiftyfold in scale, so each changes in proportion to its own.
        self.gain = 4 * weight.square().mean(1, keepdim=True).sqrt()
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, rows: Tensor) -> Tensor:
        narrow = functional.linear(rows, self.down.to(FAST))
        return functional.linear(rows, self.frozen).addmm(narrow, (self.up * self.gain).to(FAST).T)


class Batch:
    """Texts as one run of rows, since only attention needs them padded."""

    def __init__(self, texts: Sequence[Sequence[int]]) -> None:
        lengths = torch.tensor([len(text) for text in texts])
        self.mask = torch.arange(int(lengths.max())) < lengths[:, None]
        self.places = self.mask.flatten().nonzero()[:, 0]
        self.ids = rounded_up(torch.tensor([token for text in texts for token in text]))

    def heads(self, rows: Tensor) -> Tensor:
        padded = rows.new_zeros(self.mask.numel(), rows.shape[1])
        padded = padded.index_copy(0, self.places, rows[: len(self.places)])
        return padded.view(*self.mask.shape, -1, HEAD_SIZE).transpose(1, 2).float().contiguous()

    def attend(self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
        mixed = (query @ key.mT + bias).softmax(-1) @ value
        rows = mixed.to(FAST).transpose(1, 2).flatten(2).flatten(0, 1)
        return rounded_up(rows.index_select(0, self.places))

    def blind(self) -> Tensor:
        return torch.where(self.mask, 0.0, -1e9)[:, None, None]


def _position_bias(table: Tensor, length: int, side: str) -> Tensor:
    ahead = torch.arange(length) - torch.arange(length)[:, None]
    bias = table[position_rows(ahead.numpy(), side)].permute(2, 0, 1)[None]
    return bias.masked_fill(ahead > 0, -1e9) if side == "decoder" else bias


class T5(nn.Module):
    def __init__(self, weights: Path) -> None:
        super().__init__()
        self._published = published = load_file(weights)
        self._layers = sum(
            name.startswith("encoder") and name.endswith("wo.weight") for name in published
        )
        self._head = published["lm_head.weight"].to(FAST)
        self.dense = nn.ModuleDict(
            {
                name: Dense(torch.cat([published[part] for part in parts]))
                for name, parts in matrices(self._layers).items()
            }
        )

    def forward(self, prompts: Sequence[Sequence[int]], answers: Sequence[Sequence[int]]) -> Tensor:
        """Logits for each token of the answers, in one run."""
        source, target = Batch(prompts), Batch([[0, *answer[:-1]] for answer in answers])
        encoded = self._stack("encoder", source)
        decoded = self._stack("decoder", target, source, encoded)
        return functional.linear(decoded, self._head)[: len(target.places)].float()

    def _stack(
        self, side: str, batch: Batch, source: Batch | None = None, encoded: Tensor | None = None
    ) -> Tensor:
        bias = _position_bias(self._published[position_table(side)], batch.mask.shape[1], side)
        bias = (bias + batch.blind()).contiguous()
        states = self._published["shared.weight"][batch.ids]
        for number in range(self._layers):
            name, norm = f"{side}_{number}", f"{side}.block.{number}.layer.{{}}.layer_norm"
            parts = batch.heads(self.dense[f"{name}_qkv"](self._norm(states, norm.format(0))))
            states = states + self.dense[f"{name}_mix"](batch.attend(*parts.chunk(3, 1), bias))
            if source:
                query = self.dense[f"{name}_query"](self._norm(states, norm.format(1)))
                memory = source.heads(self.dense[f"{name}_memory"](encoded)).chunk(2, 1)
                attended = batch.attend(batch.heads(query), *memory, source.blind())
                states = states + self.dense[f"{name}_recall"](attended)
            normed = self._norm(states, norm.format(2 if source else 1))
            gate, linear = self.dense[f"{name}_widen"](normed).chunk(2, 1)
            widened = functional.gelu(gate, approximate="tanh") * linear
            states = states + self.dense[f"{name}_narrow"](widened)
        return self._norm(states, f"{side}.final_layer_norm")

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weight = self._published[f"{name}.weight"]
        return functional.rms_norm(states, weight.shape, weight, 1e-6).to(FAST)

    def save_adapter(self, path: Path) -> None:
        factors = {}
        for name, dense in self.dense.items():
            factors[f"{name}.up"] = (dense.up * dense.gain).detach().half()
            factors[f"{name}.down"] = dense.down.detach().half()
        save_file(factors, path)
