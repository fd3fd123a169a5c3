"""Listing cards, narrowed by what has been typed so far. It needs no model."""

from store.memory.memory import Memory
from store.text import one_line, words
from store.wallet.cards import CardFilter


def browse(memory: Memory, typed: str, only: CardFilter) -> list[int]:
    """Numbers, newest first, of the cards with a word that starts with each typed one."""
    cards = memory.wallet.cards
    if not typed.strip():
        return cards.numbers(only)
    memory.catch_up()
    if typed_words := words(typed):
        found = list(memory.wallet.derived.search(typed_words, every=True))
    else:
        found = cards.containing(one_line(typed))
    return cards.among(sorted(found, reverse=True), only)
