"""Which cards a prompt needs, best first, and how each was reached."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from store.language.bearing import SITUATIONS
from store.language.minilm import Floats
from store.memory.memory import Memory
from store.recall.prompt import Prompt
from store.recall.signals import FEATURES, Links, features, find_links

WEIGHTS = Path(__file__).with_name("weights.json")

# The chance of being needed from which a card is packed. A missed rule costs far more than a
# spare one, so a rule goes in unless it clearly belongs elsewhere.
_RULE_FROM = 0.027
_OTHER_FROM = 0.12
# What the best of the other cards needs when nothing else says that the prompt is personal.
_UNASKED_FROM = 0.75
_PERSONAL_FROM = 0.15
_CLEAR_SITUATION = 0.25
_MAX_OTHER_CANDIDATES = 200
_FACTUAL_QUESTION = re.compile(
    r"\W*(?:who|why|when (?:did|was|were)|what (?:year|does .* mean)|where (?:did|was|were)"
    r"|how (?:many|does)|explain|define|what(?: is|'s) (?:an? |the (?!best)|\d))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Ranking:
    """Reasons by card number, best first, for cards of any status."""

    rules: dict[int, str]
    others: dict[int, str]


def rank(memory: Memory, prompt: Prompt, rules: list[int]) -> Ranking:
    links = find_links(memory, prompt)
    if prompt.foreign:
        unread = "the prompt is not in English, so every hard rule comes along"
        others = {n: "shares a word with the prompt" for n in links.shared_words if n not in rules}
        return Ranking(dict.fromkeys(rules, unread), others)
    if prompt.bearings:
        return _by_meaning(memory, prompt, links, rules)
    return _by_words(memory, prompt, links, rules)


@cache
def _weights() -> dict[str, dict[str, float]]:
    """Fitted by `training/ranker.py`."""
    return dict(json.loads(WEIGHTS.read_bytes()))


def _chances(signals: Floats, sort: str) -> Floats:
    weights = _weights()[sort]
    logits = np.array([weights[name] for name in FEATURES], np.float32) @ signals + weights["bias"]
    return np.asarray(1 / (1 + np.exp(-logits)), dtype=np.float32)


def _by_meaning(memory: Memory, prompt: Prompt, links: Links, rules: list[int]) -> Ranking:
    table = memory.embeddings.bearings()
    if not len(table.numbers) or prompt.personal < _PERSONAL_FROM:
        return Ranking({}, {})
    is_rule = np.isin(table.numbers, rules)
    signals = features(table, prompt, links, is_rule)
    chances = np.where(is_rule, _chances(signals, "rules"), _chances(signals, "others"))
    # The knowledge is sure of these, whatever the model makes of them.
    ruled_out = signals[FEATURES.index("ruled_out")] > 0
    needed_rules = is_rule & ((chances >= _RULE_FROM) | ruled_out)
    needed_others = ~is_rule & (chances >= _OTHER_FROM)
    if not (prompt.asks_for_the_person or needed_rules.any() or chances.max() >= _UNASKED_FROM):
        return Ranking({}, {})
    prompt_situations = prompt.situations

    def reached(wanted: np.ndarray, limit: int | None) -> Iterator[tuple[int, str]]:
        rows = np.flatnonzero(wanted)
        for row in rows[np.argsort(-chances[rows], kind="stable")][:limit]:
            number = int(table.numbers[row])
            shared = table.situations[row] * prompt_situations
            situations = [SITUATIONS[shared.argmax()]] if shared.max() > _CLEAR_SITUATION else []
            yield number, _reason(number, links, situations) or "close in meaning to the prompt"

    return Ranking(
        dict(reached(needed_rules, None)),
        dict(reached(needed_others, _MAX_OTHER_CANDIDATES)),
    )


def _by_words(memory: Memory, prompt: Prompt, links: Links, rules: list[int]) -> Ranking:
    if _FACTUAL_QUESTION.match(prompt.text) and not prompt.asks_for_the_person:
        return Ranking({}, {})
    linked = sorted(
        {*links.ruled_out, *links.shared_words, *links.cued},
        key=lambda n: (
            n in links.ruled_out,
            n in links.shared_words,
            len(links.cued.get(n, ())),
            n,
        ),
        reverse=True,
    )
    reasons = {number: _reason(number, links, links.cued.get(number, [])) for number in linked}
    is_rule = set(rules)
    needed = {number: reason for number, reason in reasons.items() if number in is_rule}
    if prompt.cued_situations:
        placed = memory.wallet.derived.with_edges_to("APPLIES_TO", SITUATIONS, hard_only=True)
        for number in is_rule - placed.keys() - needed.keys():
            needed[number] = "without the model, Phoenix cannot tell where this rule applies"
    others = [(number, reason) for number, reason in reasons.items() if number not in is_rule]
    return Ranking(needed, dict(others[:_MAX_OTHER_CANDIDATES]))


def _reason(number: int, links: Links, situations: list[str]) -> str:
    reasons = []
    if number in links.ruled_out:
        named, forbidden = links.ruled_out[number]
        through = "" if named == forbidden else f", which is or involves {forbidden}"
        reasons.append(f"the prompt names {named}{through}")
    elif number in links.shared_words:
        reasons.append("shares a word with the prompt")
    if situations:
        reasons.append(f"same situation: {', '.join(situations)}")
    return "; ".join(reasons)
