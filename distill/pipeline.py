"""Running conversations through an engine into the wallet, so that it can stop and resume."""

import time
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from distill.extract.engine import Engine
from distill.extract.extraction import Extracted, Extractor, TurnOf
from distill.extract.passages import around
from distill.readers import Tally
from distill.readers.conversation import Conversation, Voice
from distill.report import Distilled
from distill.rereading import OlderCards
from store.cards import ArchiveReason, Card, Draft, Status
from store.conflicts.views import described
from store.maintenance.sleep.proposals import propose
from store.memory import intake
from store.memory.intake import IntakeOutcome
from store.memory.memory import Memory
from store.memory.tombstones import Tombstones
from store.wallet.cards import CardFilter
from store.wallet.imports import Imports
from store.wallet.journal import JournalWriter
from store.wallet.values import new_id

_ALREADY_READ = "already imported turn"
_TOO_EARLY = "earlier turn"
_NO_ROOM = "doubtful card that the inbox had no room for"
_MOST_DOUBTS = 40
_SECONDS_BETWEEN_SAVES = 2.0


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportOptions:
    review: bool = False
    dry_run: bool = False
    mine: bool = False
    since: date | None = None
    first_turn: int = 1
    """The turns before it serve only to make sense of the rest."""
    wanted: Callable[[Conversation], Container[int]] | None = None
    """The positions to read, if not all. The other turns count as imported already."""
    on_stored: Callable[[TurnOf], None] | None = None
    """Called inside the transaction that saves a turn's cards."""
    progress: Callable[[Distilled], None] | None = None
    should_stop: Callable[[], bool] | None = None


class Import:
    """A turn's cards are saved together with the mark that it was read, so a kill loses neither."""

    def __init__(
        self, memory: Memory, engine: Engine, tally: Tally, options: ImportOptions
    ) -> None:
        self._memory = memory
        self._wallet = memory.wallet
        self._engine = engine
        self._tally = tally
        self._options = options
        self._batch = new_id()
        self._reader = f"{engine.version} {options.mine}"
        self._older = OlderCards(engine)
        self._is_stopped = False
        self._asked = self._done = 0
        self._unsaved_marks: list[str] = []
        self._saved_at = time.monotonic()
        self._touched: set[str] = set()
        self._history: set[str] = set()
        self._report = Distilled(
            engine=engine.label, remote=engine.remote, skipped=tally.skipped, notices=tally.notices
        )

    def run(self, conversations: Iterable[Conversation]) -> Distilled:
        for notice in self._engine.notices:
            self._tally.notice(notice)
        if not self._engine.has_verifier:
            self._tally.notice("It reads these turns again when you next import them.")
        self._memory.catch_up()
        self._history = self._wallet.conflicts.superseded()
        try:
            extractor = Extractor(self._engine, mine=self._options.mine)
            for extracted in extractor.extract(self._unread(conversations)):
                self._take(extracted)
                self._done += 1
                if not self._advance():
                    break
            self._report.finished = not self._is_stopped
        finally:
            self._save_marks()
        if not self._options.dry_run:
            self._memory.embeddings.fill()
            self._refresh_cards()
        return self._report

    def _unread(self, conversations: Iterable[Conversation]) -> Iterator[TurnOf]:
        for conversation in conversations:
            if conversation.voice is Voice.MEMORY_LIST:
                self._report.memories += len(conversation.turns)
            elif conversation.turns:
                self._report.conversations += 1
                self._report.user_turns += len(conversation.turns)
            turn_ids = self._turn_ids(conversation)
            positions = sorted(self._unread_positions(conversation, turn_ids))
            self._asked += len(positions)
            yield from (TurnOf(conversation, at, turn_ids[at - 1]) for at in positions)
            if not positions and not self._advance():
                return

    def _turn_ids(self, conversation: Conversation) -> list[str]:
        """Each depends on the turns before it: the same words in another chat are another turn."""
        ids = [conversation.id]
        for turn in conversation.turns:
            said_at = str(int(turn.said_at.timestamp())) if turn.said_at else ""
            ids.append(self._wallet.fingerprint(ids[-1], said_at, *turn.text.split()))
        return ids[1:]

    def _mark(self, turn_id: str) -> str:
        return self._wallet.fingerprint(self._reader, turn_id)

    def _unread_positions(self, conversation: Conversation, turn_ids: list[str]) -> set[int]:
        marks = list(map(self._mark, turn_ids))
        read = self._wallet.read_turns.among(marks)
        since, wanted = self._options.since, set()
        only = self._options.wanted(conversation) if self._options.wanted else None
        for position, (turn, mark) in enumerate(zip(conversation.turns, marks, strict=True), 1):
            if mark in read or (only is not None and position not in only):
                self._report.skipped[_ALREADY_READ] += 1
            elif position < self._options.first_turn or (
                since and turn.said_at and turn.said_at.astimezone().date() < since
            ):
                self._report.skipped[_TOO_EARLY] += 1
            else:
                wanted.add(position)
        return wanted

    def _take(self, extracted: Extracted) -> None:
        self._report.skipped.update(extracted.skipped)
        if extracted.notice:
            self._tally.notice(extracted.notice)
        corrected = self._taken_back(extracted.corrects)
        drafts = [
            replace(draft, clear=False) if self._options.review else draft
            for draft in extracted.drafts
            if self._has_room(draft, extracted)
        ]
        marks = [self._mark(extracted.source.id)] if extracted.complete else []
        if self._options.dry_run:
            results = [self._foreseen(draft) for draft in drafts]
        elif (older := self._older.doubted(extracted)) or drafts or corrected:
            with self._memory.change("distill", batch=self._batch) as change:
                results = self._store(change, extracted, drafts, corrected)
                found = [
                    card for outcome, card in results if outcome is not IntakeOutcome.FORGOTTEN
                ]
                for step in self._older.retirements(extracted, older, found):
                    propose(self._memory, change, step)
                    self._report.retirements += 1
                self._wallet.read_turns.add(marks, self._batch)
                if self._options.on_stored:
                    self._options.on_stored(extracted.source)
        else:
            results = []
            self._unsaved_marks += marks
        for outcome, card in results:
            self._count(outcome, card)

    def _has_room(self, draft: Draft, extracted: Extracted) -> bool:
        """Nobody reviews hundreds of doubts, so a full inbox takes only those on hard rules."""
        is_a_doubt = not draft.clear and extracted.source.conversation.voice is Voice.PERSON
        if not is_a_doubt or draft.hard or self._options.review:
            return True
        is_full = self._wallet.cards.count(CardFilter(status=Status.INBOX)) >= _MOST_DOUBTS
        self._report.skipped.update([_NO_ROOM] * is_full)
        return not is_full

    def _taken_back(self, drafts: list[Draft]) -> list[str]:
        """The cards that rest on these drafts alone."""
        found = (self._foreseen(draft)[1] for draft in drafts)
        quotes = {draft.evidence.quote for draft in drafts}
        return [
            card.id
            for card in found
            if len(card.evidence) == 1 and card.evidence[0].position
            if card.evidence[0].quote in quotes
        ]

    def _foreseen(self, draft: Draft) -> tuple[IntakeOutcome, Card]:
        outcome, card = intake.foresee(self._memory, draft)
        twin = next((each for each in self._report.new if each.text == card.text), None)
        return (IntakeOutcome.REINFORCED, twin) if twin else (outcome, card)

    def _store(
        self, change: JournalWriter, turn: Extracted, drafts: list[Draft], corrected: list[str]
    ) -> list[tuple[IntakeOutcome, Card]]:
        for card_id in self._wallet.cards.by_id(corrected):
            self._wallet.cards.update(
                change, card_id, status=Status.ARCHIVED, archive_reason=ArchiveReason.CORRECTED
            )
        results = [intake.take(self._memory, change, draft, turn.source.id) for draft in drafts]
        outcomes = {outcome for outcome, _ in results}
        # The exchange would hold whatever else in the turn was not to be kept.
        if not (turn.is_censored or IntakeOutcome.FORGOTTEN in outcomes):
            for outcome, card in results:
                if outcome is IntakeOutcome.NEW and card.status is Status.INBOX:
                    self._keep_exchange(card, turn)
        return results

    def _keep_exchange(self, card: Card, turn: Extracted) -> None:
        exchange = around(card.evidence[0].quote, turn.passages)
        if not exchange or self._engine.never.cover(said := f"{exchange.reply}\n{exchange.turn}"):
            return
        if Tombstones(self._wallet).cut_from(said) == said:
            Imports(self._wallet.database).keep_exchange(card.id, exchange.reply, exchange.turn)

    def _count(self, outcome: IntakeOutcome, card: Card) -> None:
        report = self._report
        if outcome not in (IntakeOutcome.NEW, IntakeOutcome.REINFORCED):
            report.skipped[outcome.value] += 1
        elif card.id not in self._touched:
            self._touched.add(card.id)
            (report.new if outcome is IntakeOutcome.NEW else report.reinforced).append(card)
            report.change_id = None if self._options.dry_run else self._batch

    def _advance(self) -> bool:
        """False once it has been told to stop."""
        tally, options = self._tally, self._options
        if tally.bytes_total:
            read = min(1.0, tally.bytes_read / tally.bytes_total)
            done = read * (self._done / self._asked if self._asked else 1)
            self._report.fraction_done = max(self._report.fraction_done or 0.0, done)
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save_marks()
            if not options.dry_run:
                self._memory.embeddings.fill()
        if options.progress:
            options.progress(self._report)
        self._is_stopped |= bool(options.should_stop and options.should_stop())
        return not self._is_stopped

    def _save_marks(self) -> None:
        if self._unsaved_marks:
            with self._wallet.database.transaction():
                self._wallet.read_turns.add(self._unsaved_marks, self._batch)
        self._unsaved_marks = []
        self._saved_at = time.monotonic()

    def _refresh_cards(self) -> None:
        """A card found early may have been superseded, or said again, further on."""
        for cards in (self._report.new, self._report.reinforced):
            cards[:] = self._wallet.cards.by_id(card.id for card in cards).values()
        clashes = described(self._wallet, self._wallet.conflicts.involving(self._touched))
        clashing = {card.id for clash in clashes if not clash.settled for card in clash.cards}
        self._report.in_conflict = [card for card in self._report.cards if card.id in clashing]
        self._report.replaced = [
            (card, clash.winner)
            for clash in clashes
            for card in clash.cards
            if clash.winner and card.replaced_by == clash.winner.id
            if card.status is Status.SUPERSEDED and card.id not in self._history
        ]
