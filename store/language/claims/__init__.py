"""Sentences parsed into claims: who, stance, verb, thing, amount, attribute and time."""

import re
from dataclasses import dataclass

from store.cards import ME
from store.knowledge import Knowledge
from store.text import words

__all__ = ["Reading", "read_claims"]

_OTHER = re.compile(
    r"(?i:my (sister|brother|son|daughter|wife|husband|partner|mum|mother|dad|father|friend))"
    r"(?: ([A-Z]\w+))?"
)
_AGAINST = {"no", "not", "never", "dont", "cant", "allergic", "allergy", "avoid"}


@dataclass(frozen=True, slots=True)
class Reading:
    about: str
    key: str
    mentions: tuple[str, ...]
    forbids: tuple[str, ...]


def read_claims(text: str, knowledge: Knowledge) -> Reading:
    other = _OTHER.match(text)
    mentions = tuple(knowledge.concepts_in(text))
    forbids = [each for thing in mentions for each in sorted(knowledge.forbidden_by(thing))]
    if _AGAINST.intersection(words(text)):
        forbids += mentions
    return Reading(
        about=(other[2] or other[1].lower()) if other else ME,
        key=" ".join(words(text)),
        mentions=mentions,
        forbids=tuple(dict.fromkeys(forbids)),
    )
