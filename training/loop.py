"""The training loop and the command line that every network shares."""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

CHECKPOINTS = Path(__file__).parent.parent / ".tools" / "checkpoints"

Example = TypeVar("Example")


def options(description: str, output: Path, *, epochs: int, rate: float) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--epochs", type=int, default=epochs)
    parser.add_argument("--rate", type=float, default=rate)
    parser.add_argument("--output", type=Path, default=output)
    parser.add_argument(
        "--checkpoint",
        type=Path,
        default=CHECKPOINTS / f"{output.stem}.pt",
        help="a run that was cut short carries on from it",
    )
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    return parser.parse_args()


def batches_by_length(
    examples: Sequence[Example], length: Callable[[Example], int], size: int
) -> list[list[Example]]:
    """Shuffled batches of similar length, so that little time goes on padding."""
    ordered = sorted(examples, key=lambda example: length(example) * random.uniform(0.9, 1.1))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(batches)
    return batches


def fit(
    model: nn.Module,
    batches: Callable[[int], Sequence[Example]],
    loss: Callable[[Example], Tensor],
    run: argparse.Namespace,
    weight_decay: float = 0,
) -> Iterator[None]:
    """Train on each epoch's batches, and yield after it with the model ready to be measured."""
    optimiser = torch.optim.AdamW(
        model.parameters(), betas=(0.9, 0.98), weight_decay=weight_decay, fused=True
    )
    first = 0
    if run.checkpoint.exists():
        first, weights, moments = torch.load(run.checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for epoch in range(first, run.epochs):
        random.seed(epoch)
        model.train()
        steps, total = batches(epoch), 0.0
        for number, batch in enumerate(steps):
            done = (epoch + (number + 1) / len(steps)) / run.epochs
            optimiser.param_groups[0]["lr"] = run.rate * min(done / 0.04, 1.02 - done)
            error = loss(batch)
            optimiser.zero_grad()
            error.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            total += error.item()
        run.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = run.checkpoint.with_suffix(".partial")
        torch.save((epoch + 1, model.state_dict(), optimiser.state_dict()), partial)
        partial.replace(run.checkpoint)
        print(f"epoch {epoch + 1} of {run.epochs}: loss {total / len(steps):.3f}", flush=True)
        model.eval()
        with torch.no_grad():
            yield
    run.checkpoint.unlink()
