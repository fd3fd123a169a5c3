"""A card's kind, hardness and sensitivity: one decision, however the card arrives."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from store.cards import Kind
from store.knowledge import Knowledge
from store.nlp import cue_words
from store.nlp.english import looks_foreign
from store.nlp.normalise import normalised

if TYPE_CHECKING:
    from store.embeddings.minilm import MiniLM

# A rule taken for a preference, or a secret for small talk, does more harm than the reverse.
_HARD_FROM, _SENSITIVE_FROM = 0.5, 0.25
# Less still will do for an allergy, a medicine or a condition that is stated outright.
_SAFETY_FROM = 0.03
_LIKELY = 0.5
# A lasting fact that lapses does more harm than a passing one that is packed with its date.
_PASSING_FROM = 0.6


@dataclass(frozen=True, slots=True)
class Classification:
    kind: Kind
    hard: bool
    sensitive: bool
    dietary: bool
    """A food allergy or a diet, which goes with anything about food even if it is sensitive."""
    passing: bool = False
    """True for weeks or months only."""


def classify(text: str, knowledge: Knowledge, minilm: "MiniLM | None") -> Classification:
    if looks_foreign(text):
        # Nothing here can tell that it is harmless.
        hard = cue_words.has_foreign_rule_word(text)
        kind = Kind.CONSTRAINT if hard else Kind.FACT
        return Classification(kind, hard, True, hard and cue_words.sounds_dietary(text, knowledge))
    text = normalised(text, knowledge)
    if minilm is None:
        kind, hard = cue_words.guess_kind(text)
        dietary = hard and cue_words.sounds_dietary(text, knowledge)
        return Classification(kind, hard, cue_words.sounds_sensitive(text, knowledge), dietary)
    from store.embeddings.classifier import read_traits

    traits = read_traits(minilm, text)
    hard = traits.hard >= _HARD_FROM or (
        traits.hard >= _SAFETY_FROM and cue_words.is_safety_statement(text)
    )
    # "I can't drink on methotrexate" tells more than a diet does. A faith's diet does not.
    tells_more = traits.sensitive >= _LIKELY and not _names(text, knowledge, "religion", "coeliac")
    is_food_allergy = traits.allergy >= _LIKELY and _names(text, knowledge, "food", "drink")
    dietary = (traits.diet >= _LIKELY or is_food_allergy) and not tells_more
    # A diet by choice is no secret, but one for a medical reason is.
    is_medical = traits.allergy >= _LIKELY or (dietary and _names(text, knowledge, "condition"))
    return Classification(
        kind=Kind.CONSTRAINT if hard else traits.kind,
        hard=hard,
        sensitive=traits.sensitive >= _SENSITIVE_FROM or is_medical,
        dietary=dietary,
        passing=traits.passing >= _PASSING_FROM,
    )


def _names(text: str, knowledge: Knowledge, *kinds: str) -> bool:
    return any(knowledge.is_a(each, *kinds) for each in knowledge.concepts_in(text))
