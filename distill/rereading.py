"""Proposing to retire what release 0.1.0 made of a turn, once today's engine has read it."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from distill.extract.engine import Engine
from distill.extract.extraction import Extracted
from distill.extract.quotes import share_said
from distill.extract.retractions import CORRECTED
from store.cards import Card, Status
from store.maintenance.sleep.report import SleepStep
from store.wallet.imports import Imports
from store.wallet.sleep_records import SleepRole

_SAME_FACT = 0.6


class OlderCards:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._wallet = wallet = engine.memory.wallet
        self._evidence = Imports(wallet.database).untouched_tagged_cards()
        self._by_position: dict[int, list[Card]] = defaultdict(list)
        for card in wallet.cards.by_id(self._evidence).values():
            self._by_position[card.evidence[0].position].append(card)

    def doubted(self, turn: Extracted) -> list[Card]:
        """Those drawn from this turn, if it has now been read in full."""
        if not (turn.complete and turn.passages and self._engine.has_verifier):
            return []
        return [
            card
            for card in self._by_position[turn.source.position]
            if card.evidence[0].quote in turn.source.turn.text
            if self._evidence[card.id]
            == self._wallet.fingerprint("evidence", card.id, turn.source.id)
        ]

    def retirements(
        self, turn: Extracted, older: list[Card], found: Collection[Card]
    ) -> Iterator[SleepStep]:
        """`found` are the cards that the turn gives today."""
        for card in (each for each in older if all(each.id != other.id for other in found)):
            heirs = [
                other
                for other in found
                if other.status is Status.ACTIVE and share_said(card.text, other.text) >= _SAME_FACT
            ]
            if heirs:
                yield SleepStep(SleepRole.RETIRE, (card, heirs[0]), "")
            elif turn.skipped[CORRECTED]:
                yield SleepStep(SleepRole.RETIRE, (card,), "you took it back")
            elif not self._engine.supports(turn.passages, card.text):
                yield SleepStep(SleepRole.RETIRE, (card,), "your words do not say that")
