"""What the writer and the verifier are taught from each example."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from distill.extract.exchange import Exchange
from distill.extract.quotes import terms
from distill.extract.t5.prompts import Prompts
from training.exchanges import Example

Task = tuple[list[int], list[int]]
"""A prompt and its answer, as tokens."""

_WORD = re.compile(r"\b\w{3,}\b(?!')")
_SENTENCE_END = re.compile(r"(?<=[.!?:])\s+|\n+")


class Verdict(NamedTuple):
    example: Example
    card: str
    right: bool


def varied(example: Example) -> Exchange:
    """The same exchange as it might also arrive."""
    exchange, luck = example.exchange, random.random()
    is_idle = not (example.cards or example.retracted or example.also_right)
    breaks = list(_SENTENCE_END.finditer(exchange.turn))
    if luck < 0.2 and is_idle and breaks and not exchange.earlier:
        # A long turn is read in windows, each after the turn's opening.
        cut = random.choice(breaks)
        return Exchange(exchange.turn[cut.end() :], earlier=exchange.turn[: cut.start()])
    if luck > 0.9:
        return replace(exchange, turn=exchange.turn.lower().replace("'", "").rstrip("."))
    return exchange


def writing(prompts: Prompts, example: Example) -> Task:
    exchange = varied(example)
    return prompts.for_writer(exchange), prompts.answer(example.written, exchange)


def verdicts(example: Example) -> Iterator[Verdict]:
    """Right cards far outnumber wrong ones, so most that stand beside no wrong one are left out."""
    plain = [card for card in example.cards if example.wrong or random.random() < 0.15]
    yield from (Verdict(example, card, True) for card in (*plain, *example.also_right))
    yield from (Verdict(example, card, False) for card in example.wrong)
    if example.cards and random.random() < 0.25:
        card = random.choice([*example.cards])
        if wrong := jumbled(card, example):
            yield from (Verdict(example, wrong, False), Verdict(example, card, True))


def jumbled(card: str, example: Example) -> str | None:
    """With another of the turn's words in place of one of its own, as the writer slips."""
    others = [each for each in example.cards if each != card]
    source = random.choice(others) if others and random.random() < 0.5 else example.exchange.turn
    lost, stray = (
        sorted({word for word in _WORD.findall(text) if terms(word) - terms(apart_from)})
        for text, apart_from in ((card, " ".join(others)), (source, card))
    )
    if not (lost and stray):
        return None
    wrong = re.sub(rf"\b{random.choice(lost)}\b", random.choice(stray), card, count=1)
    return None if wrong in example.cards else wrong


def verifying(prompts: Prompts, example: Example, card: str, right: bool) -> Task:
    if random.random() < 0.15:  # As other writers put it.
        card = card.replace("I am ", "I'm ").replace(" do not ", " don't ")
    return prompts.for_verifier(varied(example), card), [prompts.yes if right else prompts.no]
