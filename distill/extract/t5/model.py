"""One tuned network in two roles: it writes cards, and it judges a card against the exchange."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from distill.extract.exchange import Exchange, Written
from distill.extract.t5.network import Decoding, Network
from distill.extract.t5.prompts import END, Prompts, Step

_MAX_ANSWER_TOKENS = 160
# The writer is pushed to try a first card, and a further one, since the verifier drops bad ones.
_AGAINST_NONE, _FOR_ANOTHER = 2.5, 1.2


class TunedT5:
    def __init__(self, folder: Path) -> None:
        self._prompts = Prompts(folder / "tokenizer.json")
        self._network = Network(folder)

    def write(self, exchanges: Sequence[Exchange]) -> list[Written]:
        answers = self._network.answer([*map(self._prompts.for_writer, exchanges)], self._answers)
        return [*map(self._prompts.written, answers, exchanges)]

    def verify(self, claims: Sequence[tuple[Exchange, str]]) -> list[float]:
        """For each card, the chance that the person really said it and that it is worth keeping."""
        return self._network.answer(
            [self._prompts.for_verifier(*claim) for claim in claims],
            lambda decoding: np.exp(decoding.start()[:, self._prompts.yes]).tolist(),
        )

    def _answers(self, decoding: Decoding) -> list[list[Step]]:
        answers: list[list[Step]] = [[] for _ in decoding.rows]
        log_chances = decoding.start()
        push = np.zeros_like(log_chances[0])
        push[[self._prompts.none, self._prompts.between]] = -_AGAINST_NONE, _FOR_ANOTHER
        for _ in range(_MAX_ANSWER_TOKENS):
            tokens = (log_chances + push).argmax(axis=1)
            for row, token, its in zip(decoding.rows, tokens, log_chances, strict=True):
                answers[row].append(Step(int(token), float(its[token])))
            decoding.keep(tokens != END)
            if not decoding.rows.size:
                break
            log_chances = decoding.advance(
                np.array([answers[at][-1].token for at in decoding.rows])
            )
        return answers
