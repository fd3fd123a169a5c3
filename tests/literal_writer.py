"""A stand-in for the tuned T5, for tests that are about what becomes of cards."""

import re

from distill.extract.exchange import Written
from distill.extract.quotes import share_said
from store.nlp.sentences import sentences

_ABOUT_ONESELF = re.compile(r"(?:I|My|We|Our)\b.*\.")
_AND_I = re.compile(r",? and (?=I\b)")


class LiteralWriter:
    """Each statement in the first person is a card as it stands, and only what was said holds."""

    def write(self, exchanges):
        turns = (sentences(_AND_I.sub(". ", exchange.turn)) for exchange in exchanges)
        found = [tuple(filter(_ABOUT_ONESELF.fullmatch, turn)) for turn in turns]
        return [Written(cards, log_chances=(0.0,) * len(cards)) for cards in found]

    def verify(self, claims):
        return [float(share_said(card, exchange.turn) == 1) for exchange, card in claims]
