"""Recording what a program was given, and showing that in the timeline."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime

from store.memory.memory import Memory
from store.memory.timeline import Change
from store.text import counted, shortened
from store.wallet.delivery_log import DeliveryLog
from store.wallet.values import now

RECEIVED = "received"
_SUMMARY_CHARS = 80


def record(memory: Memory, program: str, card_ids: Collection[str]) -> None:
    if card_ids and not DeliveryLog(memory.wallet).add(now(), program, card_ids):
        memory.notify(f"Could not record what {program} received. Run `phoenix doctor`.")


def with_deliveries(
    memory: Memory, changes: Iterable[Change], card_id: str | None, limit: int | None
) -> list[Change]:
    """Newest first. A program has one entry a day, so a busy agent does not bury the rest."""
    card_id = card_id and memory.wallet.erasure.card_id(card_id)
    entries = [*changes, *_deliveries(memory, card_id, limit)]
    return sorted(entries, key=lambda entry: entry.at, reverse=True)[:limit]


def _deliveries(memory: Memory, card_id: str | None, limit: int | None) -> Iterator[Change]:
    wallet = memory.wallet
    for delivery in DeliveryLog(wallet).latest(limit, card_id):
        if not (cards := wallet.cards.by_id(delivery.card_ids)):
            continue
        first, *others = cards.values()
        text = shortened(first.text, _SUMMARY_CHARS)
        yield Change(
            id=wallet.fingerprint(RECEIVED, delivery.day, delivery.program),
            at=datetime.fromtimestamp(delivery.last_at, UTC),
            actor=delivery.program,
            action=RECEIVED,
            summary=f"{text} (+{counted(len(others), 'card')})" if others else text,
            card_ids=tuple(cards),
            edits=(),
            undone=False,
        )
