"""Train the adapter that writes cards and verifies them: `python -m training.writer`."""

import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from distill.extract.t5.loader import ADAPTER, FLAN_T5
from distill.extract.t5.prompts import Prompts
from store.embeddings.download import download
from training import exchanges
from training.exchanges import Example
from training.follow_ups import follow_ups
from training.loop import batches_by_length, fit, options
from training.t5 import T5
from training.writer_tasks import Task, Verdict, verdicts, verifying, writing

BATCH = 20
_FOLLOW_UPS = 30
_TOKENS_PER_ANSWER = 12
_WEIGHT_DECAY = 0.1


def _lessons(folder: Path) -> tuple[list[Example], list[Verdict]]:
    """What the writer is taught from a folder, and what the verifier is."""
    examples = exchanges.examples(folder, held_out=False)
    # The gate stops most idle turns, so the writer's time goes on the others.
    written = [e for e in examples if e.cards or e.wrong or e.retracted or random.random() < 0.5]
    judged = [verdict for each in examples for verdict in verdicts(each)]
    return random.sample(written, len(written)), random.sample(judged, len(judged))


def main() -> None:
    run = options(__doc__, ADAPTER, epochs=60, rate=1e-3)
    files = FLAN_T5.cached() or download(FLAN_T5, print)
    prompts, model = Prompts(files.tokenizer), T5(files.weights)
    # The chats come last, so that the writer ends up wording its cards as they do.
    first, last = _lessons(exchanges.EXCHANGES), _lessons(exchanges.CHATS)
    written, judged = first[0] + last[0], first[1] + last[1]

    def batches(epoch: int) -> list[list[Task]]:
        """A slice of one pass: shown an example twice, T5 learns it by heart and gets worse."""

        def part(items: list) -> list:
            return items[len(items) * epoch // run.epochs : len(items) * (epoch + 1) // run.epochs]

        added = follow_ups(written, _FOLLOW_UPS)
        claims = part(judged) + [Verdict(e, card, True) for e in added for card in e.cards]
        kinds = (
            [writing(prompts, each) for each in part(written) + added],
            [verifying(prompts, *claim) for claim in claims],
        )
        found = [b for tasks in kinds for b in batches_by_length(tasks, lambda t: len(t[0]), BATCH)]
        return random.sample(found, len(found))

    def loss(batch: list[Task]) -> Tensor:
        shown, answers = zip(*batch, strict=True)
        truth = torch.tensor([token for answer in answers for token in answer])
        errors = functional.cross_entropy(model(shown, answers), truth, reduction="sum")
        is_verdict = len(truth) == len(batch)
        return errors / BATCH / (1 if is_verdict else _TOKENS_PER_ANSWER)

    for _ in fit(model, batches, loss, run, _WEIGHT_DECAY):
        pass
    model.save_adapter(run.output)


if __name__ == "__main__":
    main()
