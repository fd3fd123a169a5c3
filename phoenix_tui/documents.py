"""Phoenix's objects as JSON. Fields may be added here, and are never removed or renamed."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from phoenix_tui import Card, Change, Distilled, Evidence, Pack

Document = dict[str, Any]


def _picked(source: object, names: str) -> Document:
    values = {name: getattr(source, name) for name in names.split()}
    return {name: v.isoformat() if isinstance(v, date) else v for name, v in values.items()}


def card_document(card: Card) -> Document:
    return _picked(
        card,
        "id text kind hard status about tags scope pinned private sensitive importance"
        " valid_from valid_until archive_reason replaced_by created_at",
    ) | {"evidence": [_evidence_document(evidence) for evidence in card.evidence]}


def _evidence_document(evidence: Evidence) -> Document:
    return _picked(evidence, "quote source conversation position said_at sha256")


def change_document(change: Change) -> Document:
    edits = [_picked(edit, "card_id field old new") for edit in change.edits]
    return _picked(change, "id at actor action summary card_ids undone") | {"edits": edits}


def pack_document(pack: Pack) -> Document:
    """A rule that is held back is named by its id alone: this may be passed on to a program."""
    return _picked(pack, "text tokens notices") | {
        "cards": [card_document(card) | {"reason": pack.reasons[card.id]} for card in pack.cards],
        "held_back": [{"id": held.card.id, "reason": held.reason} for held in pack.held_back],
    }


def distilled_document(distilled: Distilled) -> Document:
    groups = ("new", "reinforced", "for_review", "in_conflict")
    return {
        **_picked(distilled, "engine conversations user_turns memories skipped notices change_id"),
        "cards": [card_document(card) for card in distilled.cards],
        **{group: [card.id for card in getattr(distilled, group)] for group in groups},
    }
