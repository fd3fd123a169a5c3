"""What a pack needs to know about its cards' conflicts. It never loads the graph."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date

from store.cards import EVERYWHERE, Card
from store.conflicts.listing import described
from store.conflicts.model import Conflict, Outcome
from store.memory.memory import Memory

_MOST_NOTES = 3


@dataclass(frozen=True, slots=True)
class Standing:
    lost: bool
    """It lost an open conflict to a card that is in force. Never true of a hard rule."""
    note: str
    """A remark for the chatbot, in the first person. It never quotes a private card."""
    essential: bool = False
    """The card misleads without its note (an exception, a warning), so even a quiet pack has it."""


def standings(
    memory: Memory, card_ids: Collection[str], scope: str = EVERYWHERE
) -> dict[str, Standing]:
    """For those of the cards that have something to report, in a pack of this scope."""
    wallet = memory.wallet
    found: dict[str, list[Standing]] = {}
    rows = [row for row in wallet.conflicts.involving(card_ids) if row.outcome != Outcome.DISMISSED]
    for conflict in sorted(described(wallet, rows), key=lambda conflict: conflict.id):
        for card, standing in _standings_in(conflict, scope, card_ids):
            if card.id in card_ids:
                found.setdefault(card.id, []).append(standing)
    return {card_id: _combined(each) for card_id, each in found.items()}


def _standings_in(
    conflict: Conflict, scope: str, packed: Collection[str]
) -> Iterator[tuple[Card, Standing]]:
    first, second = conflict.cards
    if conflict.outcome is Outcome.BOTH and conflict.exception:
        if not second.private:
            yield first, Standing(False, f"except: {conflict.exception}", essential=True)
        if not first.private:
            yield second, Standing(False, f"only as an exception: {conflict.exception}", True)
    if conflict.settled or conflict.winner is None:
        return
    winner = conflict.winner
    loser = second if winner is first else first
    if not all(_in_force(card, scope) for card in conflict.cards):
        return
    is_secret = first.private or second.private
    reason = "" if is_secret else f": {_first_person(conflict.explanation)}"
    overridden = "another card overrides this" if is_secret else f"overridden by “{winner.text}”"
    if loser.hard:
        overridden = "disputed" if is_secret else f"disputed: “{winner.text}” takes precedence"
    yield loser, Standing(not loser.hard, overridden, essential=True)
    if is_secret:
        return
    if conflict.weighing and winner is second:
        yield winner, Standing(False, f"goes against my rule “{loser.text}”", essential=True)
    elif loser.id in packed:
        yield winner, Standing(False, f"wins over “{loser.text}”{reason}")


def _in_force(card: Card, scope: str) -> bool:
    return card.scope in (EVERYWHERE, scope) and card.holds_on(date.today())


def _first_person(explanation: str) -> str:
    swaps = {"you": "I", "your": "my"}
    return " ".join(swaps.get(word, word) for word in explanation.split()).replace("I are", "I am")


def _combined(standings: list[Standing]) -> Standing:
    """A card that lost needs no word of what it won."""
    lost = [each for each in standings if each.lost]
    essential = [each for each in standings if each.essential]
    notes = list(dict.fromkeys(each.note for each in lost[:1] or essential or standings))
    shown = notes if essential else notes[:_MOST_NOTES]
    return Standing(bool(lost), "; ".join(shown), bool(essential))
