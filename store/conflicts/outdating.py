"""Whether a newer card outdates an older one, as the pair network reads them."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from store.cards import Card, Kind
from store.conflicts.corroboration import (
    leaves_a_part,
    names_its_matter,
    reads_as_a_new_value,
    reads_as_its_end,
)
from store.conflicts.model import Clash, ConflictKind
from store.conflicts.updates import plainly_agree
from store.conflicts.verdicts import said_order
from store.embeddings.classifier import read_traits
from store.embeddings.download import MINILM
from store.embeddings.loader import shared_minilm
from store.embeddings.minilm import Floats, MiniLM
from store.embeddings.updates import WIDTH, read_pair, read_roles
from store.knowledge import Knowledge
from store.nlp.claims import read_claims
from store.nlp.english import looks_foreign
from store.subjects.directory import Directory
from store.wallet.wallet import Wallet

_FULL_SCALE = 127
_NEAR_FROM, _MOST_NEAR = 0.35, 16
# A large wallet is full of lookalikes, and each one read is another chance of a mistake.
_MISSES_BEFORE_STOPPING = 2
# The vectors err apart from the reading of the pair, so their cosine adds to its log odds.
_EVEN_COSINE, _ODDS_PER_COSINE = 0.6, 20
# The log odds from which a conflict is opened, and from which a card may be replaced.
_DOUBT, _SURE = 1.5, 4.5
# A clash that the parser found needs only not to be refuted.
_UNSETTLED_FROM, _REFUTED_FROM = 0.9, 0.99
_LIKELY, _POSSIBLE = 0.5, 0.1
_TINY = 1e-6
_MANY_AT_ONCE = (Kind.PREFERENCE, Kind.GOAL, Kind.CAPABILITY)


class Outdating:
    """Without the model, or of cards in another language, it has no opinion."""

    def __init__(self, wallet: Wallet, knowledge: Knowledge) -> None:
        self.subjects = Directory(wallet)
        self._wallet = wallet
        self._knowledge = knowledge
        self._minilm = shared_minilm(print, may_download=False) if MINILM.cached() else None

    def index(self, number: int, card: Card | None) -> None:
        """With None, the card takes no part."""
        roles = self._roles(card) if card else None
        vector = None if roles is None else roles.astype(np.int8).tobytes()
        self._wallet.conflicts.save_roles(number, vector)

    def rivals(self, card: Card) -> Iterator[Card]:
        """The cards that this one seems to outdate, and those that seem to outdate it."""
        if (roles := self._roles(card)) is None:
            return
        numbers, joined = self._wallet.conflicts.roles()
        table = np.frombuffer(joined, dtype=np.int8).reshape(-1, 2, WIDTH)
        for is_newer in (True, False):
            scores = table[:, int(not is_newer)].astype(np.float32) @ roles[int(is_newer)]
            rows = np.flatnonzero(scores >= _NEAR_FROM * _FULL_SCALE**2)
            best = [numbers[row] for row in rows[np.argsort(-scores[rows])[:_MOST_NEAR]]]
            misses = 0
            for other in self._wallet.cards.by_number(best).values():
                older, newer = (other, card) if is_newer else (card, other)
                if said_order(older) >= said_order(newer) or not self._may_touch(older, newer):
                    continue
                if self.clash(older, newer, None):
                    yield other
                elif (misses := misses + 1) == _MISSES_BEFORE_STOPPING:
                    break

    def clash(self, older: Card, newer: Card, parsed: Clash | None) -> Clash | None:
        """The parser's clash, if any, in the light of the network's reading."""
        if not (minilm := self._reader(older, newer)):
            return parsed
        chances = read_pair(minilm, older.text, newer.text)
        if parsed and parsed.kind is ConflictKind.UPDATE and chances.holds >= _REFUTED_FROM:
            return None
        cosine = read_roles(minilm, older.text).as_older @ read_roles(minilm, newer.text).as_newer

        def reaches(least: float, chance: float) -> bool:
            odds = math.log((chance + _TINY) / (max(1 - chance, 0) + _TINY))
            return min(odds + _ODDS_PER_COSINE * (float(cosine) - _EVEN_COSINE), 2 * odds) >= least

        is_a_death = chances.ended >= _LIKELY and self._is_of_the_dead(older, newer)
        is_doubted = reaches(_DOUBT, chances.outdated + chances.doubted)
        if not (parsed or is_a_death or (is_doubted and self._may_touch(older, newer))):
            return None
        is_outdated, is_ending = reaches(_SURE, chances.outdated), chances.ended > chances.replaced
        texts = older.text, newer.text, self._knowledge
        if is_a_death:
            is_sure = True
        elif is_ending and leaves_a_part(*texts):
            is_sure = False
        elif parsed and parsed.is_reversal:
            is_sure = chances.holds + chances.doubted < _UNSETTLED_FROM
        elif parsed:
            is_sure = is_outdated
        else:
            bears_out = reads_as_its_end if is_ending else reads_as_a_new_value
            is_sure = is_outdated and bears_out(*texts)
        return replace(
            parsed or Clash(kind=ConflictKind.UPDATE, conclusion=_conclusion(is_ending, is_sure)),
            is_reversal=is_sure,
            is_ending=is_sure and is_ending,
            # The network is sometimes sure and wrong, so one medicine never ends another unnamed.
            lifts_a_rule=older.hard
            and is_outdated
            and names_its_matter(*texts)
            and not _may_be_an_allergy(minilm, older),
        )

    def _roles(self, card: Card) -> Floats | None:
        """In whole numbers, so that a pair gets one score whichever card came first."""
        minilm = self._reader(card)
        return np.round(np.array(read_roles(minilm, card.text)) * _FULL_SCALE) if minilm else None

    def _reader(self, *cards: Card) -> MiniLM | None:
        return None if any(looks_foreign(card.text) for card in cards) else self._minilm

    def _may_touch(self, older: Card, newer: Card) -> bool:
        """People have many tastes, goals and skills, so only word of the same one can end it."""
        first, second = (read_claims(card.text, self._knowledge) for card in (older, newer))
        if plainly_agree(first, second, self._knowledge):
            return False
        return (
            older.kind not in _MANY_AT_ONCE
            or names_its_matter(older.text, newer.text, self._knowledge)
            or (not self.subjects.of(older).is_me and self.subjects.same(older, newer))
        )

    def _is_of_the_dead(self, older: Card, newer: Card) -> bool:
        return self.subjects.of(older).has_died and self.subjects.same(older, newer)


def _conclusion(is_ending: bool, is_sure: bool) -> str:
    if is_ending:
        return f"the newer card {'ends' if is_sure else 'may end'} what the older one says"
    return f"the newer card {'gives' if is_sure else 'may give'} a new value for the same thing"


def _may_be_an_allergy(minilm: MiniLM, card: Card) -> bool:
    """A diet for a medical reason counts as one."""
    traits = read_traits(minilm, card.text)
    return traits.allergy >= _POSSIBLE or (traits.diet >= _LIKELY and card.sensitive)
