"""Train the network behind `store.embeddings.classifier`: `python -m training.classifier`."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from store.cards import Kind
from store.embeddings.classifier import KINDS, TRAITS
from store.embeddings.minilm import MiniLM
from store.embeddings.networks import CLASSIFIER
from training import exchanges, recall_data
from training.export import export
from training.loop import batches_by_length, fit, options
from training.tunable import Tunable, fold_gain, mean_over_tokens, model_files

CARDS = Path(__file__).parent / "data" / "cards"
BATCH = 64
UNSAID = -100
_KIND_OF_TAG = {"limit": Kind.CONSTRAINT, "goal": Kind.GOAL, "skill": Kind.CAPABILITY}
_KIND_OF_TAG |= {"pref": Kind.PREFERENCE, "style": Kind.PREFERENCE}
_KIND_OF_LABEL = dict(zip("LPGKF", Kind, strict=True))
_TRAIT_OF_MARK = {"s": "sensitive", "d": "diet", "a": "allergy"}
_SHORT_TURN_WORDS = 9


class Labelled(NamedTuple):
    text: str
    traits: dict[str, bool]
    """Those that the data speaks of."""
    kind: Kind | None = None


def _labelled(card: str, tags: frozenset[str]) -> Labelled:
    kind = next((kind for tag, kind in _KIND_OF_TAG.items() if tag in tags), Kind.FACT)
    return Labelled(card, {name: name in tags for name in TRAITS}, None if "hard" in tags else kind)


def _from_cards(held_out: bool, files: str = "*.txt") -> Iterator[Labelled]:
    for path in sorted(CARDS.glob(files)):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            card, tags = exchanges.tagged(line.strip())
            if exchanges.is_held_out(card) == held_out:
                yield _labelled(card, tags)


def _from_exchanges(held_out: bool) -> Iterator[Labelled]:
    for example in exchanges.examples(exchanges.EXCHANGES, held_out=held_out):
        turn = example.exchange.turn
        for card, tags in example.cards.items():
            labelled = _labelled(card, tags)
            if example.file.startswith("first"):
                labelled = Labelled(card, {name: name in tags for name in TRAITS[:2]})
            yield labelled
            is_alone = len(example.cards) == 1 and not example.exchange.reply
            if is_alone and len(turn.split()) <= _SHORT_TURN_WORDS:  # As typed into `add`.
                yield labelled._replace(text=turn)
        # A chat asks whether a whole message is sensitive.
        if example.cards and not held_out and random.random() < 0.15:
            yield Labelled(turn, {"sensitive": "sensitive" in set().union(*example.cards.values())})


def _from_people(held_out: bool) -> Iterator[Labelled]:
    groups = recall_data.people(held_out=held_out) + ([] if held_out else recall_data.pairs())
    for card in (card for group in groups for card in group.cards):
        traits = {"hard": card.label == "R"}
        if card.marks is not None:
            traits |= {name: mark in card.marks for mark, name in _TRAIT_OF_MARK.items()}
        yield Labelled(card.text, traits, _KIND_OF_LABEL.get(card.label))


def _as_typed(text: str) -> str:
    if random.random() < 0.4:
        text = text.replace("I am ", "I'm ").replace(" do not ", " don't ")
    if random.random() < 0.15:
        text = text.replace("'", "")
    if random.random() < 0.08:
        text = text.removeprefix("I am ").removeprefix("I have ").removeprefix("My ")
    return text.rstrip(".") if random.random() < 0.4 else text


def _targets(batch: list[Labelled]) -> tuple[Tensor, Tensor]:
    traits = [[float(each.traits.get(name, UNSAID)) for name in TRAITS] for each in batch]
    kinds = [KINDS.index(each.kind) if each.kind else UNSAID for each in batch]
    return torch.tensor(traits), torch.tensor(kinds)


def main() -> None:
    run = options(__doc__, CLASSIFIER, epochs=3, rate=2e-3)
    minilm = MiniLM(model_files())
    taught, unseen = (
        [*_from_exchanges(held), *_from_people(held), *_from_cards(held)] for held in (False, True)
    )
    taught += _from_cards(held_out=False, files="contrasts-*.txt")  # The hardest count twice.
    model = Tunable(len(TRAITS) + len(KINDS), rank=12, dropout=0.05)

    def logits(texts: Iterator[str]) -> tuple[Tensor, Tensor]:
        states = mean_over_tokens(*model([minilm.framed(text) for text in texts]))
        return model.logits(states).split([len(TRAITS), len(KINDS)], 1)

    def loss(batch: list[Labelled]) -> Tensor:
        (traits, kinds), (true_traits, true_kinds) = (
            logits(_as_typed(each.text) for each in batch),
            _targets(batch),
        )
        said = true_traits != UNSAID
        errors = functional.binary_cross_entropy_with_logits(traits[said], true_traits[said])
        return 5 * errors + functional.cross_entropy(kinds, true_kinds, reduction="sum") / BATCH

    def batches(epoch: int) -> list[list[Labelled]]:
        return batches_by_length(taught, lambda each: len(each.text), BATCH)

    for _ in fit(model, batches, loss, run):
        (traits, _), (truth, _) = logits(each.text for each in unseen), _targets(unseen)
        for name, found, true in zip(TRAITS, (traits > 0).T.float(), truth.T, strict=True):
            marked, left = found[true == 1].mean(), 1 - found[true == 0].mean()
            print(f"  {name}: {marked:.1%} marked, {left:.1%} of the others left")
    export(fold_gain(model), run.output)


if __name__ == "__main__":
    main()
