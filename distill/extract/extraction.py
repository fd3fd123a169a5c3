"""From turns to drafts. Turns of many chats are read together, which the writers need for speed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from distill.extract.engine import Engine, Extraction
from distill.extract.memory_lists import read_entry
from distill.extract.passages import Passage, abridged, passages, readable
from distill.extract.quotes import share_said
from distill.extract.retractions import CORRECTED
from distill.extract.topics import NEVER_STORED
from distill.extract.verifier import Finding
from distill.readers.conversation import Conversation, Turn, Voice
from store.cards import Draft, Evidence, Kind
from store.nlp.cue_words import guess_kind
from store.nlp.dates import resolve_dates
from store.nlp.secrets import REDACTED, redact
from store.text import one_line, words

_SAME_CARD = 0.6
_WITHHELD = "[…]"
_MOST_TURNS_AT_ONCE = 400


class TurnOf(NamedTuple):
    conversation: Conversation
    position: int
    """Which of the person's turns it is, from 1."""
    id: str = ""

    @property
    def turn(self) -> Turn:
        return self.conversation.turns[self.position - 1]


@dataclass(slots=True)
class Extracted:
    """What one of the person's turns gave."""

    source: TurnOf
    passages: list[Passage]
    drafts: list[Draft]
    skipped: Counter[str]
    """What gave no card, by singular noun phrase."""
    notice: str
    complete: bool
    """False if the turn should be tried again on the next import."""
    corrects: list[Draft] = field(default_factory=list)
    """What it takes back of a turn that an earlier import read."""

    @property
    def is_censored(self) -> bool:
        return bool(self.skipped[CORRECTED] or self.skipped[NEVER_STORED])


class _Prepared(NamedTuple):
    source: TurnOf
    passages: list[Passage]
    extraction: Extraction


class Extractor:
    def __init__(self, engine: Engine, *, mine: bool = False) -> None:
        """`mine` vouches for unlabelled text."""
        self._memory = engine.memory
        self._engine = engine
        self._mine = mine
        self._now = datetime.now(UTC)

    def extract(self, turns: Iterable[TurnOf]) -> Iterator[Extracted]:
        """Each result waits for the next, so that what is taken back is never stored."""
        held: Extracted | None = None
        try:
            for batch in self._batches(turns):
                for extracted, retracted in self._read(batch):
                    if retracted:
                        self._take_back(retracted, extracted, held)
                    ready, held = held, extracted
                    if ready:
                        yield ready
        except Exception:
            if held:
                yield held
            raise
        if held:
            yield held

    def _batches(self, turns: Iterable[TurnOf]) -> Iterator[list[_Prepared]]:
        """What came before a fault in the input is still read."""
        batch: list[_Prepared] = []
        size = 0
        try:
            for source in turns:
                batch.append(_prepared(source))
                size += len(batch[-1].passages)
                if size >= self._engine.batch_size or len(batch) >= _MOST_TURNS_AT_ONCE:
                    yield batch
                    batch, size = [], 0
        except Exception:
            yield batch
            raise
        yield batch

    def _read(self, batch: list[_Prepared]) -> Iterator[tuple[Extracted, list[str]]]:
        results = iter(self._engine.read([passage for each in batch for passage in each.passages]))
        for source, its_passages, found in batch:
            for _ in its_passages:
                found.extend(next(results))
            distinct = {tuple(words(each.text)): each for each in found.findings}.values()
            allowed = [each for each in distinct if not self._engine.never.cover(each.text)]
            found.skipped[NEVER_STORED] += len(distinct) - len(allowed)
            drafts = self._guarded([self._draft(finding, source) for finding in allowed])
            extracted = Extracted(
                source, its_passages, drafts, +found.skipped, found.notice, found.complete
            )
            yield extracted, found.retracted

    def _take_back(self, cards: list[str], turn: Extracted, held: Extracted | None) -> None:
        conversation, position, _ = turn.source
        if position == 1:
            return
        if (
            held
            and held.source.conversation is conversation
            and held.source.position == position - 1
        ):
            taken = _meant(cards, held.drafts)
            held.drafts = [draft for draft in held.drafts if draft not in taken]
            held.skipped[CORRECTED] += len(taken)
        else:
            ((earlier, _),) = self._read([_prepared(TurnOf(conversation, position - 1))])
            turn.corrects = _meant(cards, earlier.drafts)

    def _guarded(self, drafts: list[Draft]) -> list[Draft]:
        """A rule told beside a secret hints at it, as "no calorie counts" or "no casinos" does."""
        sorts = (self._memory.classify(draft.text) for draft in drafts)
        if not any(sort.sensitive and not sort.dietary for sort in sorts):
            return drafts
        return [replace(draft, gives_away=draft.hard) for draft in drafts]

    def _draft(self, finding: Finding, source: TurnOf) -> Draft:
        conversation = source.conversation
        said_at = source.turn.said_at or self._now
        dated = resolve_dates(one_line(finding.text), said_at)
        sort = self._memory.classify(dated.text)
        if sort.hard and _only_describes(source.turn, dated.text):
            sort = replace(sort, kind=Kind.FACT, hard=False)
        return Draft(
            text=dated.text,
            kind=sort.kind,
            hard=sort.hard,
            clear=finding.clear and (self._mine or conversation.voice is not Voice.UNLABELLED),
            about=conversation.about or None,
            tags=source.turn.tags,
            valid_from=dated.valid_from,
            valid_until=dated.valid_until,
            evidence=Evidence(
                quote=_WITHHELD if self._engine.never.cover(finding.quote) else finding.quote,
                source=conversation.source,
                said_at=said_at,
                conversation=redact(conversation.title),
                # A hand-over's lines all hold at once, so none may pass for the later word.
                position=0 if conversation.about else source.position,
            ),
        )


def _prepared(source: TurnOf) -> _Prepared:
    conversation, position, _ = source
    text, removed = readable(source.turn.text)
    if conversation.about:
        findings = [Finding(text, text, clear=True)] if text and REDACTED not in text else []
        return _Prepared(source, [], Extraction(findings=findings, skipped=removed))
    if conversation.voice is Voice.MEMORY_LIST:
        entry = read_entry(text)
        entry.skipped += removed
        return _Prepared(source, [], entry)
    before = conversation.turns[position - 2].text if position > 1 else ""
    earlier, reply = (abridged(readable(each)[0]) for each in (before, source.turn.reply))
    return _Prepared(source, passages(text, reply, earlier), Extraction(skipped=removed))


def _only_describes(turn: Turn, text: str) -> bool:
    """A hand-over has its rules under their own heading, so elsewhere one must be worded so."""
    return bool(turn.tags) and not guess_kind(text)[1]


def _meant(retracted: list[str], drafts: list[Draft]) -> list[Draft]:
    """For each card that is taken back, the drafts that come closest to it."""
    meant = []
    for card in retracted:
        likeness = [max(share_said(card, d.text), share_said(d.text, card)) for d in drafts]
        best = max([_SAME_CARD, *likeness])
        meant += [draft for draft, like in zip(drafts, likeness, strict=True) if like == best]
    return meant
