"""Working out a changed card's conflicts, and which cards they supersede.

All of it follows from the cards and the person's decisions, never from the order of arrival,
except that among many lookalikes the pair network reads only the nearest.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from store.cards import EVERYWHERE, Card, Kind, Status
from store.conflicts.comparison import IndexKeys, clash_between, index_keys, reading_of
from store.conflicts.explanations import explanation
from store.conflicts.hand_overs import were_handed_over_together
from store.conflicts.model import Clash, ConflictKind, Outcome
from store.conflicts.outdating import Outdating
from store.conflicts.profile_answers import answer_clash, answer_keys
from store.conflicts.verdicts import said_order, verdict
from store.graph.paths import concept_path
from store.knowledge import Knowledge, Link, Relation
from store.nlp.claims import read_claims
from store.subjects.directory import Directory
from store.wallet.conflicts import ConflictRow, Decision
from store.wallet.wallet import Wallet

# Each older value of a fact is superseded by those just after it, so the rest need no comparing.
_LATEST_VALUES = 12
_ID_CHARS = 32
_OF_ONE_MATTER = (ConflictKind.UPDATE, ConflictKind.STANCE)


def examine(wallet: Wallet, knowledge: Knowledge, number: int, card: Card) -> None:
    """Call it inside the transaction that changed the card."""
    stands = _stands(card)
    keys = _keys(card, knowledge) if stands else IndexKeys()
    wallet.conflicts.index(number, keys.held | keys.facts)
    outdating = Outdating(wallet, knowledge)
    outdating.index(number, card if stands else None)
    partners = {row.other(card.id) for row in wallet.conflicts.involving([card.id])}
    rows = [*_conflicts(wallet, knowledge, outdating, card, keys, partners)] if stands else []
    if rows or partners:
        wallet.conflicts.replace(card.id, rows)
    # An open conflict supersedes nothing, and one rule may open thousands.
    settled = (row.other(card.id) for row in rows if row.settled_at)
    for card_id in {card.id, *partners, *settled}:
        winner = wallet.conflicts.last_winner(card_id)
        wallet.conflicts.supersede(card_id, None if winner == card_id else winner)


def after_rivals(
    wallet: Wallet, knowledge: Knowledge, cards: Iterable[Card], moment: datetime
) -> datetime:
    """When to date what the person says now: after all that it contradicts, whatever the clocks."""
    if not wallet.conflicts.any_said_since(moment):
        return moment
    outdating = Outdating(wallet, knowledge)
    for card in cards:
        last = replace(card, evidence=(), created_at=datetime.max.replace(tzinfo=UTC))
        rows = _conflicts(wallet, knowledge, outdating, last, _keys(card, knowledge))
        for other in wallet.cards.by_id([row.other(card.id) for row in rows]).values():
            with suppress(OverflowError):
                moment = max(moment, other.said_at + timedelta(microseconds=1))
    return moment


def conflict_id(first_id: str, second_id: str) -> str:
    """The same on every device, whichever card came first."""
    return hashlib.sha256(" ".join(sorted((first_id, second_id))).encode()).hexdigest()[:_ID_CHARS]


def wording(
    wallet: Wallet, knowledge: Knowledge, first: Card, second: Card, kept_id: str | None = None
) -> str:
    """Changes when either card comes to say something else, which voids a decision about them.

    So does the dropped card's becoming a hard rule: nobody agreed to lift one.
    """
    keys = sorted(read_claims(card.text, knowledge).key for card in (first, second))
    drops_soft = kept_id and not (second if kept_id == first.id else first).hard
    return wallet.fingerprint("decision", *keys, *["soft"] * bool(drops_soft))


def still_applies(
    wallet: Wallet, knowledge: Knowledge, decision: Decision, first: Card, second: Card
) -> bool:
    """A decision that dropped a hard rule also holds once that is soft."""
    ways = {decision.kept_id, None}
    return any(decision.wording == wording(wallet, knowledge, first, second, each) for each in ways)


def _keys(card: Card, knowledge: Knowledge) -> IndexKeys:
    keys = index_keys(reading_of(card, knowledge), knowledge)
    return replace(keys, facts=keys.facts | answer_keys(card))


def _candidates(wallet: Wallet, keys: IndexKeys) -> set[int]:
    found = set(wallet.conflicts.holding(keys.sought))
    for key in keys.facts:
        found.update(wallet.conflicts.latest_holding(key, _LATEST_VALUES))
    return found


def _stands(card: Card) -> bool:
    return card.status in (Status.ACTIVE, Status.SUPERSEDED)


def _conflicts(
    wallet: Wallet,
    knowledge: Knowledge,
    outdating: Outdating,
    card: Card,
    keys: IndexKeys,
    partners: Iterable[str] = (),
) -> Iterator[ConflictRow]:
    near = wallet.cards.by_id(partners) | {each.id: each for each in outdating.rivals(card)}
    indexed = wallet.cards.by_number(sorted(_candidates(wallet, keys))).values()
    subjects = outdating.subjects
    for other in (near | {each.id: each for each in indexed}).values():
        if other.id != card.id and _stands(other):
            older, newer = sorted((card, other), key=said_order)
            found = _clash(knowledge, outdating, older, newer, is_near=other.id in near)
            if not found or (found[0].kind in _OF_ONE_MATTER and _are_two(subjects, older, newer)):
                continue
            if row := _conflict(wallet, knowledge, older, newer, *found):
                yield row


def _clash(
    knowledge: Knowledge, outdating: Outdating, older: Card, newer: Card, *, is_near: bool
) -> tuple[Clash, bool] | None:
    """The parser knows what rules forbid, and the network what a change of life sounds like."""
    readings = reading_of(older, knowledge), reading_of(newer, knowledge)
    parsed, older_is_first = clash_between(*readings, knowledge) or (None, True)
    if not parsed and (answered_twice := answer_clash(older, newer)):
        return answered_twice, True
    # A summary holds the evidence of the cards that it sums up.
    is_apart = _is_later(older, newer) and set(older.evidence).isdisjoint(newer.evidence)
    may_outdate = is_apart and not readings[0].is_event
    # "I no longer take it" reads as a rule against the older card, and may simply end it.
    is_of_one_matter = parsed and parsed.kind in _OF_ONE_MATTER
    if may_outdate and (is_of_one_matter or (is_near and not (parsed and older_is_first))):
        parsed = outdating.clash(older, newer, parsed)
    if parsed and not readings[0].says_one_thing:
        parsed = replace(parsed, is_reversal=False)
    return (parsed, older_is_first) if parsed else None


def _are_two(subjects: Directory, a: Card, b: Card) -> bool:
    """Two sons, or two projects. The person's own cards may well hang on someone else's."""
    return subjects.differ(a, b) and not (subjects.of(a).is_me or subjects.of(b).is_me)


def _is_later(older: Card, newer: Card) -> bool:
    return said_order(newer)[:2] > said_order(older)[:2]


def _conflict(
    wallet: Wallet,
    knowledge: Knowledge,
    older: Card,
    newer: Card,
    clash: Clash,
    older_is_first: bool,
) -> ConflictRow | None:
    # A conflict that was resolved by giving a card a scope stays on record.
    if not _hold_together(older, newer) and not _were_kept_apart(wallet, knowledge, older, newer):
        return None
    first, second = (older, newer) if older_is_first else (newer, older)
    path = _path(clash, knowledge)
    row = ConflictRow(
        id=conflict_id(older.id, newer.id),
        first_id=first.id,
        second_id=second.id,
        kind=clash.kind,
        path=path,
        explanation=explanation(path, clash.conclusion, knowledge),
        outcome=Outcome.OPEN,
        winner_id=verdict(clash.kind, first, second).winner.id,
    )
    if _is_plain_update(clash, first, older, newer):
        row = replace(row, outcome=Outcome.UPDATED, winner_id=newer.id, settled_at=newer.said_at)
    return _decided(wallet, knowledge, row, first, second)


def _hold_together(a: Card, b: Card) -> bool:
    """Whether they may be rivals: there is a scope and a day in which both are meant to hold."""
    if were_handed_over_together(a, b):
        return False
    if a.scope != b.scope:
        general = [card for card in (a, b) if card.scope == EVERYWHERE]
        # A scoped card refines a general one, unless either is a hard rule.
        if not general or not (a.hard or b.hard):
            return False
    return not any(
        x.valid_until and y.valid_from and x.valid_until < y.valid_from for x, y in ((a, b), (b, a))
    )


def _were_kept_apart(wallet: Wallet, knowledge: Knowledge, a: Card, b: Card) -> bool:
    decision = wallet.conflicts.decision(conflict_id(a.id, b.id))
    return (
        decision is not None
        and decision.outcome == Outcome.BOTH
        and still_applies(wallet, knowledge, decision, a, b)
    )


def _path(clash: Clash, knowledge: Knowledge) -> tuple[Link, ...]:
    is_linked = clash.banned in knowledge.ancestors(clash.found)
    steps = concept_path(knowledge, clash.found, clash.banned) if is_linked else ()
    return (*steps, Link(clash.because, Relation.FORBIDS, clash.banned)) if clash.because else steps


def _is_plain_update(clash: Clash, first: Card, older: Card, newer: Card) -> bool:
    """Whether the newer card simply takes the older's place, for good and everywhere."""
    # "I am off warfarin" is a rule itself, and still ends "I take warfarin".
    ends_a_rule = first is newer and clash.lifts_a_rule
    is_a_rule = clash.kind is ConflictKind.RULE and first.kind is Kind.CONSTRAINT
    breaks_a_rule = is_a_rule and not ends_a_rule
    is_yet_to_start = (newer.valid_from or newer.said_at.date()) > newer.said_at.date()
    is_for_a_while = newer.valid_until and not (older.valid_until or clash.is_ending)
    return (
        clash.is_reversal
        and _is_later(older, newer)
        and older.scope == newer.scope
        and (clash.lifts_a_rule or not older.hard)
        and not (breaks_a_rule or is_yet_to_start or is_for_a_while)
    )


def _decided(
    wallet: Wallet, knowledge: Knowledge, row: ConflictRow, first: Card, second: Card
) -> ConflictRow:
    decision = wallet.conflicts.decision(row.id)
    if not decision or not still_applies(wallet, knowledge, decision, first, second):
        return row
    dropped = second if decision.kept_id == first.id else first
    if decision.kept_id and dropped.said_at > decision.decided_at:
        return row
    return replace(
        row,
        outcome=decision.outcome,
        winner_id=decision.kept_id,
        exception=decision.exception,
        settled_at=decision.decided_at,
    )
