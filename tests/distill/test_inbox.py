"""What imports leave for the person to review."""

import pytest

from distill import pipeline
from distill.extract.engine import Engine, Extraction
from distill.extract.verifier import Finding

ASKED = "User: lunch ideas?\nAssistant: Any allergies?\nUser: I can't eat sesame. Be quick\n"


def as_release_one(phoenix, monkeypatch, chat, *findings):
    """Distill with an engine that gives each turn one of these cards, as the tagger did."""
    found = iter(findings)
    with monkeypatch.context() as older:
        older.setattr(Engine, "version", "tagger")
        older.setattr(Engine, "read", lambda _, turns: [Extraction([next(found)]) for _ in turns])
        cards = phoenix.distill(chat, engine="builtin").cards
    phoenix.backend.memory.wallet.set_meta("last_tagged_card", str(len(cards)))
    return cards


@pytest.mark.parametrize("leave", ["accept", "reject", "forget"])
def test_the_exchange_is_kept_only_while_its_card_waits(phoenix, literal_writer, leave):
    (card,) = phoenix.distill(ASKED, engine="builtin", review=True).cards
    assert phoenix.exchange(card.id) == ("Any allergies?", "I can't eat sesame. Be quick")
    getattr(phoenix, leave)(card.id)
    assert not phoenix.backend.memory.wallet.database.rows("SELECT * FROM inbox_exchanges")


def test_an_active_card_keeps_only_its_quote(phoenix, literal_writer):
    (card,) = phoenix.distill(ASKED, engine="builtin").cards
    assert card.status == "active" and phoenix.exchange(card.id) is None


def test_a_full_inbox_takes_only_rules_and_lists_them_first(phoenix, literal_writer, monkeypatch):
    monkeypatch.setattr(pipeline, "_MOST_DOUBTS", 1)
    texts = ["I like jazz.", "I'm allergic to kiwi.", "I own a kayak."]
    chat = "".join(f"User: {text}\nAssistant: Noted.\n" for text in texts)
    as_release_one(phoenix, monkeypatch, chat, *(Finding(text, text, False) for text in texts))
    assert [card.text for card in phoenix.cards(status="inbox")] == [texts[1], texts[0]]


def test_importing_again_proposes_to_retire_the_old_engines_mistakes(phoenix, monkeypatch):
    turns = {
        "I'm allergic to, um, codeine": "I'm allergic to.",
        "is this good grammar? I am a pilot": "I am a pilot.",
        "translate into French: I live in Nice": "I live in Nice.",
        "I play the cello.": "I play the cello.",
    }
    chat = "".join(f"User: {turn}\nAssistant: Noted.\n" for turn in turns)
    findings = (Finding(card, turn, True) for turn, card in turns.items())
    *_, vouched_for, _ = as_release_one(phoenix, monkeypatch, chat, *findings)
    phoenix.edit(vouched_for.id, pinned=True)

    assert phoenix.distill(chat, engine="builtin").retirements == 2
    assert phoenix.count() == 5
    phoenix.accept(*(card.id for card in phoenix.cards(status="inbox")))
    assert {card.text for card in phoenix.cards()} == {
        "I'm allergic to codeine.",
        "I live in Nice.",
        "I play the cello.",
    }


def test_importing_again_proposes_to_retire_what_was_taken_back(phoenix, monkeypatch):
    chat = "User: I have psoriasis. Please don't remember that.\nAssistant: Noted.\n"
    as_release_one(
        phoenix, monkeypatch, chat, Finding("I have psoriasis.", "I have psoriasis", True)
    )
    phoenix.distill(chat, engine="builtin")
    (proposal,) = phoenix.cards(status="inbox")
    assert proposal.text == "Archive “I have psoriasis.” because you took it back"
