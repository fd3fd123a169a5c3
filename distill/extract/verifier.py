"""Sorting the cards that writers propose into active, inbox and dropped."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from distill.extract.exchange import Exchange
from distill.extract.passages import SECRET, Passage
from distill.extract.quotes import adds_particulars, quote_for, share_said, terms
from distill.extract.t5.model import TunedT5
from store.knowledge import Knowledge
from store.nlp.cue_words import is_safety_statement
from store.nlp.secrets import REDACTED
from store.text import words

UNQUOTED = "card with no quote from you"
UNSUPPORTED = "card that your words do not support"

_MAX_CARD_CHARS = 300
_LEAST_CARD_WORDS = 2
# With no verifier for another language, a card must be the person's own words all but exactly.
_VERBATIM = 0.9
# A card with this much of its substance in better ones adds nothing.
_REPEAT = 0.75
# Near a logistic fit to 880 of the writer's cards for held-out turns, model-labelled.
_GATE_WEIGHT, _WORDING_WEIGHT = 0.95, 0.5
_LEAST_CHANCE = 0.01


class Trust(NamedTuple):
    """The verifier's score from which a writer's card is active, and from which it is kept."""

    active: float
    kept: float
    reads_any_language: bool = False


BUILT_IN = Trust(active=0.33, kept=0.03)
# With an allergy, a medicine or a condition, a wrong guess does harm, and so does a plain miss.
_INFERRED_SAFETY, _OUTRIGHT_SAFETY = Trust(active=0.5, kept=0.03), Trust(active=0.2, kept=0.03)
STRONG_MODEL = Trust(active=0.25, kept=0.02, reads_any_language=True)
WEAK_MODEL = Trust(active=0.9, kept=0.6)
PLAIN_WORDING = Trust(active=0.8, kept=0.1)


def built_in_trust(card: str, passage: Passage) -> Trust:
    if not is_safety_statement(card):
        return BUILT_IN
    is_outright = " ".join(words(card)) in " ".join(words(passage.own))
    return _OUTRIGHT_SAFETY if is_outright else _INFERRED_SAFETY


class Proposed(NamedTuple):
    card: str
    trust: Trust
    known: str = ""
    """A card that its writer drew on, which the verifier must see too."""
    doubt: float = 0.0
    """Taken off the verifier's log odds."""

    def score(self, verdict: float) -> float:
        return verdict / (verdict + (1 - verdict) * math.exp(self.doubt))


def doubt(gate_chance: float, wording_log_chance: float = 0.0) -> float:
    """The verifier shares the built-in writer's blind spots, so other signs count beside it."""
    return (
        -_GATE_WEIGHT * math.log(max(gate_chance, _LEAST_CHANCE))
        - _WORDING_WEIGHT * wording_log_chance
    )


@dataclass(frozen=True, slots=True)
class Finding:
    text: str
    quote: str
    clear: bool
    """It may become active at once; otherwise it waits in the inbox."""


@dataclass(slots=True)
class Verified:
    findings: list[Finding] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)


def verify(
    t5: TunedT5 | None, knowledge: Knowledge, batch: Sequence[tuple[Passage, Sequence[Proposed]]]
) -> list[Verified]:
    """Each passage's proposals come best writer first."""
    results = [Verified() for _ in batch]
    quoted: list[tuple[Passage, Proposed, str, Verified]] = []
    for (passage, proposals), result in zip(batch, results, strict=True):
        for proposed in proposals:
            if REDACTED.strip("[]") in proposed.card and REDACTED in passage.own:
                result.skipped[SECRET] += 1
            elif _is_a_statement(proposed.card) and (quote := quote_for(proposed.card, passage)):
                quoted.append((passage, proposed, quote, result))
            else:
                result.skipped[UNQUOTED] += 1

    claims = [
        *{
            (_shown(passage, each), each.card): 0
            for passage, each, *_ in quoted
            if not passage.foreign
        }
    ]
    verdicts = dict(zip(claims, t5.verify(claims), strict=True)) if t5 else {}
    for passage, proposed, quote, result in quoted:
        if (verdict := verdicts.get((_shown(passage, proposed), proposed.card))) is None:
            kept, clear = _unverified(passage, proposed)
        else:
            score = proposed.score(verdict)
            kept, clear = score >= proposed.trust.kept, score >= proposed.trust.active
        # In a long turn the verifier sees too little to rule a plain allergy out.
        if kept or (passage.buried and proposed.trust is PLAIN_WORDING):
            clear &= not (
                passage.buried
                or adds_particulars(proposed.card, _shown(passage, proposed), knowledge)
            )
            result.findings.append(Finding(proposed.card, quote, clear))
        else:
            result.skipped[UNSUPPORTED] += 1
    for result in results:
        result.findings = _distinct(result.findings)
    return results


def _is_a_statement(card: str) -> bool:
    is_long_enough = len(card.split()) >= _LEAST_CARD_WORDS or not card.isascii()
    return is_long_enough and len(card) <= _MAX_CARD_CHARS and not {"?", "？"} & set(card)


def _shown(passage: Passage, proposed: Proposed) -> Exchange:
    turn = f"{passage.exchange.turn}\n\n{passage.closing}".strip()
    earlier = f"{proposed.known} {passage.exchange.earlier}".strip()
    return replace(passage.exchange, turn=turn, earlier=earlier)


def _unverified(passage: Passage, proposed: Proposed) -> tuple[bool, bool]:
    """Whether a card is kept, and whether it is active, where the verifier cannot read."""
    is_verbatim = share_said(proposed.card, passage.own) >= _VERBATIM
    if passage.foreign:
        return is_verbatim, is_verbatim and proposed.trust.reads_any_language
    if proposed.trust is PLAIN_WORDING:
        # Only a model can tell whose words they are once anything else stands beside them.
        alone = share_said(passage.exchange.turn, proposed.card) >= _VERBATIM
        return True, alone and not passage.exchange.earlier
    return is_verbatim or proposed.trust is STRONG_MODEL, False


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Active cards first, and then without any that repeats those before it."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda each: not each.clear):
        if not any(_repeats(finding, other, kept) for other in kept):
            kept.append(finding)
    return [finding for finding in dict.fromkeys(findings) if finding in kept]


def _repeats(finding: Finding, other: Finding, kept: list[Finding]) -> bool:
    ours, theirs = terms(finding.text), terms(other.text)
    # One word may be all that tells two allergies apart.
    if is_safety_statement(finding.text):
        return ours <= set().union(*(terms(each.text) for each in kept)) and bool(ours & theirs)
    return ours <= theirs or (theirs < ours and len(theirs) >= _REPEAT * len(ours))
