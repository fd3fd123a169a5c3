"""The pieces that knowledge is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Relation(StrEnum):
    IS_A = "IS_A"
    CONTAINS = "CONTAINS"
    """Also "involves": a cruise contains a boat."""
    FORBIDS = "FORBIDS"
    """From a diet, condition or medicine to what it rules out."""
    APPLIES_TO = "APPLIES_TO"
    """From a concept to a situation."""
    RELATED_TO = "RELATED_TO"
    """Shown in the graph, and never reasoned with."""


class Link(NamedTuple):
    source: str
    relation: str
    target: str


@dataclass(frozen=True, slots=True)
class Situation:
    """A part of life that a prompt or a card can be about."""

    about: str
    cues: tuple[str, ...]


class Mention(NamedTuple):
    """A concept, and the words `start:end` that name it."""

    concept: str
    start: int
    end: int
