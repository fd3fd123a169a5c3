"""What a reading has got through, and what it has left out."""

from collections import Counter
from dataclasses import dataclass, field

BROKEN_RECORD = "broken record"


@dataclass
class Tally:
    """Filled in while reading."""

    bytes_read: int = 0
    bytes_total: int = 0
    """0 while unknown."""
    skipped: Counter[str] = field(default_factory=Counter)
    """By reason: a singular noun phrase that takes a plain "s", such as "broken record"."""
    notices: list[str] = field(default_factory=list)
    """One-line remarks for the person."""

    def notice(self, remark: str) -> None:
        if remark not in self.notices:
            self.notices.append(remark)
