"""What the words of two cards say for an update.

The network alone is sure and wrong about one near miss in fifteen, so it never acts unaided.
"""

import re

from store.knowledge import Knowledge
from store.nlp.claims import read_claims
from store.nlp.claims.vocabulary import sections
from store.nlp.stems import stem, stems
from store.text import words

_UNIT_CHARS = 3
_DIGIT = re.compile(r"\d")
_ALSO_OF_CHANGE = ("now", "instead", "replace", "trade", "swap", "raise", "lower", "promote")


def names_its_matter(older: str, newer: str, knowledge: Knowledge) -> bool:
    """Whether the newer names a thing of the older's: its medicine, if it has one."""
    things = read_claims(older, knowledge).mentions
    things = tuple(each for each in things if knowledge.is_a(each, "medicine")) or things
    labels = {word for word in words(" ".join(things)) if word.isdigit()}
    if not labels <= set(words(newer)):  # Route 1 is not route 2.
        return False
    shared = stems(" ".join(things)) & (stems(newer) | _things(newer, knowledge))
    return any(len(word) > _UNIT_CHARS or knowledge.concept(word) for word in shared)


def reads_as_its_end(older: str, newer: str, knowledge: Knowledge) -> bool:
    """Not where each names a thing that the other does not, such as the left knee and the right."""
    pairs = ((older, newer), (newer, older))
    return any(_things(one, knowledge) <= stems(other) for one, other in pairs)


def leaves_a_part(older: str, newer: str, knowledge: Knowledge) -> bool:
    """Word of one thing does not end a card that joins it with another."""
    return "and" in words(older) and not _things(older, knowledge) <= stems(newer)


def reads_as_a_new_value(older: str, newer: str, knowledge: Knowledge) -> bool:
    """It speaks of a change, or differs only in a figure that measures something."""
    changes = {*map(stem, (*sections("words")["changing to"], *_ALSO_OF_CHANGE))}
    if not changes.isdisjoint(map(stem, words(newer))):
        return True
    reading = read_claims(older, knowledge)
    is_measured = bool(reading.amounts or reading.particulars.dates)
    return is_measured and _without_figures(stems(newer)) <= stems(older)


def _things(text: str, knowledge: Knowledge) -> set[str]:
    return _without_figures(stems(" ".join(read_claims(text, knowledge).mentions)))


def _without_figures(terms: set[str]) -> set[str]:
    return {term for term in terms if not _DIGIT.search(term)}
