"""A stretch of a sentence that looks like a fact."""

from dataclasses import dataclass

from distill.prose.sentences import Span
from store.cards import Kind

# A spot this likely to be a lasting fact becomes an active card; one this likely waits in the inbox.
ACTIVE_FROM = 0.85
INBOX_FROM = 0.4


@dataclass(frozen=True, slots=True)
class Spot:
    span: Span
    kind: Kind
    hard: bool
    likelihood: float
    hedged: bool = False
