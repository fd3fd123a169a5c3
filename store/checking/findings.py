"""What a check finds, before it is tied to a card."""

from typing import NamedTuple


class Finding(NamedTuple):
    position: int
    """Which passage of the reply it is in."""
    passage: str
    path: tuple[str, ...]
    explanation: str
