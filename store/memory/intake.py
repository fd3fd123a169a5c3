"""Taking a statement in: as a new card, as evidence for a known one, or not at all."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from store.cards import ArchiveReason, Card, Draft, Evidence, Status
from store.memory import fields, indexer
from store.memory.card_defaults import first_importance, infer_sort
from store.memory.memory import Memory
from store.memory.restatements import restates_private_card
from store.memory.tombstones import Tombstones
from store.nlp.claims import read_claims
from store.nlp.dates import resolve_dates
from store.text import one_line
from store.wallet.journal import JournalWriter
from store.wallet.sleep_records import SleepRecords
from store.wallet.values import new_id, now


class IntakeOutcome(StrEnum):
    NEW = "new"
    REINFORCED = "reinforced"
    KNOWN = "statement already on record"
    FORGOTTEN = "forgotten fact"
    REJECTED = "rejected card"


def add(memory: Memory, text: str, given: dict[str, Any]) -> Card:
    """What the person adds on purpose becomes active, even if it was once rejected or forgotten."""
    given = fields.checked(given)
    quote, said_at = fields.card_text(text), now()
    if quote != one_line(text):
        memory.notify("That held a password, code or other secret, which was left out.")
    dated = resolve_dates(quote, said_at.astimezone())
    kind, hard = infer_sort(memory, dated.text, given.get("kind"), given.get("hard"))
    draft = Draft(
        text=dated.text,
        kind=kind,
        hard=hard,
        evidence=Evidence(quote, f"added by hand ({memory.actor})", said_at),
        clear=True,
        about=given.get("about"),
        valid_from=dated.valid_from,
        valid_until=dated.valid_until,
    )
    inferred = proposed_card(memory, draft)
    card = replace(inferred, **given)
    fields.check_period(card.valid_from, card.valid_until)
    cards = memory.wallet.cards
    with memory.change("add") as change:
        evidence = replace(draft.evidence, said_at=said_last(memory, [card], said_at))
        if twin := _twin(memory, card, any_scope=False):
            revived = {"status": Status.ACTIVE, "archive_reason": None}
            tags = {"tags": tuple(sorted({*twin.tags, *card.tags}))}
            cards.update(change, twin.id, **_news(twin, draft) | given | tags | revived)
            card = twin
        else:
            # As a step of its own, the person's choice is one that re-marking leaves alone.
            cards.create(change, replace(card, sensitive=inferred.sensitive))
            cards.update(change, card.id, sensitive=card.sensitive)
        cards.add_evidence(change, card.id, evidence, new_id())
        sleep = SleepRecords(memory.wallet.database)
        if "importance" in given:
            sleep.set_score(change, card.id, None)
        if given.keys() & {"private", "sensitive"}:
            sleep.pass_on_protection(change)
    memory.embeddings.fill()
    return cards.get(card.id)


def said_last(memory: Memory, cards: Iterable[Card], moment: datetime) -> datetime:
    """A wrong clock, here or on another device, must not make the person's last word the older."""
    from store.conflicts.detection import after_rivals

    return after_rivals(memory.wallet, memory.knowledge, cards, moment)


def proposed_card(memory: Memory, draft: Draft) -> Card:
    return Card(
        id=new_id(),
        text=draft.text,
        kind=draft.kind,
        hard=draft.hard,
        status=Status.ACTIVE if draft.clear else Status.INBOX,
        created_at=now(),
        about=draft.about or read_claims(draft.text, memory.knowledge).about,
        tags=draft.tags,
        sensitive=draft.gives_away or memory.classify(draft.text).sensitive,
        private=restates_private_card(memory, draft.text),
        importance=first_importance(draft.kind, draft.hard),
        valid_from=draft.valid_from,
        valid_until=draft.valid_until,
        evidence=(draft.evidence,),
    )


def foresee(memory: Memory, draft: Draft) -> tuple[IntakeOutcome, Card]:
    """What `take` would do with a distilled draft, and to which card."""
    card, tombstones = proposed_card(memory, draft), Tombstones(memory.wallet)
    if tombstones.cover_evidence(draft.evidence):
        return IntakeOutcome.FORGOTTEN, card
    # The person may have given the card a scope since; a chat names none.
    if twin := _twin(memory, card, any_scope=True):
        return (
            IntakeOutcome.REJECTED
            if twin.archive_reason is ArchiveReason.REJECTED
            else IntakeOutcome.REINFORCED,
            twin,
        )
    forgotten = tombstones.cover(card.text)
    return IntakeOutcome.FORGOTTEN if forgotten else IntakeOutcome.NEW, card


def take(
    memory: Memory, change: JournalWriter, draft: Draft, turn: str
) -> tuple[IntakeOutcome, Card]:
    """`turn` identifies the message, which counts as evidence for a card only once."""
    wallet = memory.wallet
    outcome, card = foresee(memory, draft)
    if outcome is IntakeOutcome.NEW:
        wallet.cards.create(change, card)
    elif outcome is not IntakeOutcome.REINFORCED:
        return outcome, card
    evidence_id = wallet.fingerprint("evidence", card.id, turn)
    is_news = wallet.cards.add_evidence(change, card.id, kept_of(memory, draft), evidence_id)
    # The same turn, read by a surer engine or now vouched for, can still settle a doubt.
    if not is_news and not (card.status is Status.INBOX and draft.clear):
        return IntakeOutcome.KNOWN, card
    if outcome is IntakeOutcome.REINFORCED and draft.evidence.said_at >= card.said_at:
        wallet.cards.update(change, card.id, **_news(card, draft), **_reopened(card, draft))
    elif card.status is Status.INBOX and draft.clear:
        wallet.cards.update(change, card.id, status=Status.ACTIVE)
    # At once, so that the next draft finds this card.
    indexer.derive_stale(memory.wallet)
    return outcome, wallet.cards.get(card.id)


def kept_of(memory: Memory, draft: Draft) -> Evidence:
    """Its evidence, less any words that would bring something forgotten back."""
    tombstones, evidence = Tombstones(memory.wallet), draft.evidence
    quote, title = (
        tombstones.cut_from(text, draft.text) for text in (evidence.quote, evidence.conversation)
    )
    return replace(evidence, quote=quote, conversation=title)


def _twin(memory: Memory, card: Card, *, any_scope: bool) -> Card | None:
    """The card that already says this, or the one that it was merged into."""
    wallet = memory.wallet
    fingerprint = indexer.claim_fingerprint(wallet, read_claims(card.text, memory.knowledge))
    twins = [
        twin
        for twin in wallet.cards.by_number(wallet.derived.with_fingerprint(fingerprint)).values()
        if twin.about.casefold() == card.about.casefold()
        and (any_scope or twin.scope == card.scope)
    ]
    twin = min(twins, key=lambda twin: twin.status is Status.ARCHIVED, default=None)
    while twin and twin.archive_reason is ArchiveReason.MERGED and twin.replaced_by:
        twin = wallet.cards.by_id([twin.replaced_by]).get(twin.replaced_by)
    return twin


def _news(twin: Card, repeat: Draft) -> dict[str, Any]:
    """A repeat may bring a new end date, and one made after the old end lifts it."""
    lapsed = twin.valid_until is not None and twin.valid_until < repeat.evidence.said_at.date()
    if repeat.valid_until or lapsed:
        return {"text": repeat.text, "valid_until": repeat.valid_until}
    return {}


def _reopened(twin: Card, draft: Draft) -> dict[str, Any]:
    """Said again, a doubtful card becomes active and an archived one is proposed afresh."""
    if twin.status is Status.INBOX and draft.clear:
        return {"status": Status.ACTIVE}
    if twin.status is Status.ARCHIVED:
        return {"status": Status.INBOX, "archive_reason": None}
    return {}
