"""Which card of a conflict is in force until the person decides."""

from dataclasses import dataclass
from datetime import datetime

from store.cards import Card, Kind
from store.conflicts.model import ConflictKind, Weighing

_HALF_LIFE_DAYS = 365
# Each time a preference is said again, its distance from full strength shrinks to this share.
_AFTER_REPEAT = 0.8
_WEAKEST = 0.05


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: Card
    why: str
    weighing: Weighing | None = None


def verdict(kind: ConflictKind, first: Card, second: Card) -> Verdict:
    """`first` is the rule, the limit or the card that is against; in an update, the older."""
    if first.hard or second.hard:
        return Verdict(first if first.hard else second, "A hard rule wins until you change it.")
    is_rule = kind is ConflictKind.LIMIT or (
        kind is ConflictKind.RULE and first.kind is not Kind.FACT
    )
    if not is_rule:
        return Verdict(max(first, second, key=said_order), "You said it more recently.")
    weighing = weigh(first, second)
    if weighing.confidence > 1:
        return Verdict(first, f"The rule outweighs it: {weighing}.", weighing)
    return Verdict(second, f"Warning: it outweighs your rule: {weighing}.", weighing)


def weigh(rule: Card, preference: Card) -> Weighing:
    """Recency compares the two cards, not the rule and today, so a verdict never drifts."""
    days_older = max(0, (preference.said_at - rule.said_at).days)
    repeats = max(0, len(preference.evidence) - 1)
    return Weighing(
        priority=round(rule.importance, 2),
        recency=round(0.5 ** (days_older / _HALF_LIFE_DAYS), 2),
        strength=round(max(_WEAKEST, 1 - (1 - preference.importance) * _AFTER_REPEAT**repeats), 2),
    )


def said_order(card: Card) -> tuple[datetime, int, str]:
    """The turns of an undated chat share one time. The text only makes the order total."""
    return card.said_at, card.evidence[-1].position if card.evidence else 0, card.text
