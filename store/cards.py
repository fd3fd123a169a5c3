"""A card, and the evidence behind it."""

import hashlib
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from store.timing import Timing

ME = "me"
EVERYWHERE = "everywhere"
MAX_CARD_CHARS = 2_000
SHORT_ID_CHARS = 8


class Kind(StrEnum):
    CONSTRAINT = "constraint"
    PREFERENCE = "preference"
    GOAL = "goal"
    CAPABILITY = "capability"
    FACT = "fact"


class Status(StrEnum):
    INBOX = "inbox"
    ACTIVE = "active"
    SUPERSEDED = "superseded"
    ARCHIVED = "archived"


class ArchiveReason(StrEnum):
    REJECTED = "rejected"
    MERGED = "merged"
    CORRECTED = "corrected"
    """The person took it back later in the same chat."""
    EXPIRED = "expired"
    NOISE = "noise"


@dataclass(frozen=True, slots=True)
class Evidence:
    """The person's own words, and where and when they said them."""

    quote: str
    source: str
    said_at: datetime
    conversation: str = ""
    """The chat's title, if it had one."""
    position: int = 0
    """Which of the person's turns it was, from 1; 0 outside a chat."""

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.quote.encode()).hexdigest()


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """A card that a distiller proposes, before the wallet has seen it."""

    text: str
    kind: Kind
    hard: bool
    evidence: Evidence
    clear: bool
    """Clearly stated, so it may become active at once; otherwise it waits in the inbox."""
    gives_away: bool = False
    """It hints at a secret that was told beside it, so it is sensitive whatever its own words."""
    about: str | None = None
    """Whom it is about. None: read it from the text."""
    tags: tuple[str, ...] = ()
    valid_from: date | None = None
    valid_until: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """One statement about the person, or about someone close to them."""

    id: str
    text: str
    kind: Kind
    hard: bool
    status: Status
    created_at: datetime
    say: str = ""
    """A discreet wording, which packs use in place of the text."""
    about: str = ME
    tags: tuple[str, ...] = ()
    scope: str = EVERYWHERE
    pinned: bool = False
    private: bool = False
    sensitive: bool = False
    importance: float = 0.5
    valid_from: date | None = None
    valid_until: date | None = None
    """The last day on which the card holds."""
    evidence: tuple[Evidence, ...] = ()
    """Oldest first."""
    archive_reason: ArchiveReason | None = None
    """Why it was archived, unless the person simply chose to."""
    replaced_by: str | None = None
    """The card that superseded it, or that it was merged into."""
    timing: Timing = field(default_factory=Timing, compare=False, repr=False)

    @property
    def short_id(self) -> str:
        return self.id[:SHORT_ID_CHARS]

    @property
    def wording(self) -> str:
        """What a chatbot is told."""
        return self.told_on(date.today(), discreetly=True)

    @property
    def current_text(self) -> str:
        """The text with its ages as they are today, and its date if it may have changed."""
        return self.told_on(date.today())

    @property
    def last_day(self) -> date | None:
        """`valid_until`, or else the day on which a plan or a passing state is taken to end."""
        return self.valid_until or self.timing.ends_on

    @property
    def said_at(self) -> datetime:
        """When the person last said it, which may be long before it was imported."""
        return self.evidence[-1].said_at if self.evidence else self.created_at

    def holds_on(self, day: date) -> bool:
        return (self.valid_from or day) <= day <= (self.last_day or day)

    def has_ended(self, day: date) -> bool:
        return (self.last_day or day) < day

    def told_on(self, day: date, *asides: str, discreetly: bool = False) -> str:
        if discreetly and self.say:
            text, age = self.say, self.timing.aside_on(day)
        else:
            text = self.timing.counted_on(self.text, day)
            age = self.timing.aside_on(day, is_counted=text != self.text)
        aside = ", ".join(filter(None, (*asides, age)))
        return f"{text} ({aside})" if aside else text
