"""Changes on two devices that cannot both hold, and how they are settled."""

import pytest

from phoenix_tui import ConsentError, InputError
from tests.store.sync.devices import agree, settle, shared, texts


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("how", ["merged", "archived"])
def test_a_card_reworded_while_it_was_put_away_holds_until_settled(laptop, desktop, how, order):
    wider = shared(laptop, desktop, "I can't eat hummus or tahini", hard=True)
    card = shared(laptop, desktop, "I can't eat hummus", hard=True)
    laptop.merge(wider, card) if how == "merged" else laptop.archive(card)
    desktop.edit(card, text="I can't eat hummus or shellfish")
    agree(*(laptop, desktop)[::order])
    desktop.edit(card, pinned=True)
    agree(laptop, desktop)
    assert laptop.check("Try the grilled shrimp.")
    (conflict,) = laptop.conflicts()
    assert f"another {how} it" in conflict.explanation
    laptop.resolve(conflict.id, keep=conflict.second.id, lift=True)
    agree(laptop, desktop)
    assert (desktop.get(card).status, desktop.conflicts()) == ("archived", [])


def test_archiving_after_an_edit_or_beside_a_small_one_is_no_conflict(laptop, desktop):
    card = shared(laptop, desktop, "I love jazz")
    desktop.edit(card, text="I love bebop")
    settle(desktop, laptop)
    laptop.archive(card)
    desktop.edit(card, tags=["music"])
    agree(laptop, desktop)
    assert (texts(desktop), desktop.conflicts()) == ([], [])


def test_settling_and_undoing_it_is_no_rival_to_another_devices_edit(laptop, desktop):
    card = shared(laptop, desktop, "I love jazz")
    laptop.edit(card, text="I love bebop")
    desktop.edit(card, text="I love swing")
    agree(laptop, desktop)
    (conflict,) = laptop.conflicts()
    laptop.resolve(conflict.id, keep=conflict.second.id)
    laptop.undo()
    desktop.edit(card, text="I love ragtime")
    agree(laptop, desktop)
    assert (texts(laptop), laptop.conflicts()) == (["I love ragtime"], [])


@pytest.mark.parametrize("settling", ["keep", "answer"])
def test_two_answers_to_a_question_that_takes_one_are_a_conflict(laptop, desktop, settling):
    laptop.answer("tone", "short and blunt")
    desktop.answer("tone", "warm and chatty")
    laptop.answer("tools", "a Mac")
    desktop.answer("tools", "Python")
    agree(laptop, desktop)
    (conflict,) = laptop.conflicts()
    assert "two answers on tone" in conflict.explanation
    if settling == "keep":
        laptop.resolve(conflict.id, keep=conflict.first.id)
    else:
        laptop.answer("tone", "short and blunt; warm and chatty")
    agree(laptop, desktop)
    assert desktop.conflicts() == []
    assert len(desktop.profile()["tone"]) == (1 if settling == "keep" else 2)


def test_the_parts_of_one_answer_are_no_conflict(laptop):
    for answer in ("direct; friendly", "direct; friendly; dry"):
        laptop.answer("tone", answer)
        assert laptop.conflicts() == []


@pytest.mark.parametrize("side", [0, 1])
def test_two_edits_of_a_field_are_a_conflict_whose_settling_syncs(laptop, desktop, side):
    card = shared(laptop, desktop, "I love jazz")
    laptop.edit(card, text="I love bebop")
    desktop.edit(card, text="I love swing")
    agree(laptop, desktop)
    (conflict,) = desktop.conflicts()
    assert conflict.kind == "edit"
    assert {each.text for each in conflict.cards} == {"I love bebop", "I love swing"}
    with pytest.raises(InputError, match="versions of one card"):
        desktop.resolve(conflict.id, exception="on Sundays")
    kept = conflict.cards[side]
    assert desktop.resolve(conflict.short_id, keep=kept.short_id).settled
    agree(desktop, laptop)
    assert (texts(laptop, "all"), laptop.conflicts()) == ([kept.text], [])
    desktop.undo()
    agree(desktop, laptop)
    assert [each.id for each in laptop.conflicts()] == [conflict.id]
    laptop.edit(card, text="I love ragtime")
    agree(laptop, desktop)
    assert (texts(desktop), desktop.conflicts()) == (["I love ragtime"], [])


def test_three_edits_are_settled_one_by_one(devices, laptop, desktop):
    card = shared(laptop, desktop, "I love jazz")
    everyone = laptop, desktop, devices.joined("work", laptop)
    for each, scope in zip(everyone, ("home", "work", "club"), strict=True):
        each.edit(card, scope=scope)
    agree(*everyone)
    conflict, _ = laptop.conflicts()
    laptop.resolve(conflict.id, keep=conflict.second.id)
    agree(*everyone)
    (last,) = desktop.conflicts()
    assert conflict.first.scope not in {each.scope for each in last.cards}
    desktop.resolve(last.id, dismiss=True)
    agree(*everyone)
    assert laptop.conflicts() == []


def test_a_disputed_hard_rule_holds_in_both_wordings(laptop, desktop):
    card = shared(laptop, desktop, "I'm allergic to nuts")
    laptop.edit(card, text="I'm allergic to peanuts")
    desktop.edit(card, text="I'm allergic to shrimp")
    agree(laptop, desktop)
    for reply in ("Try the peanut butter.", "Try the grilled shrimp."):
        assert laptop.check(reply)
    assert laptop.conflicts()[0].winner is None


@pytest.mark.parametrize("flag", ["hard", "private"])
def test_a_disputed_protection_holds(laptop, desktop, flag):
    card = shared(laptop, desktop, "I avoid loud places", hard=False)
    desktop.edit(card, **{flag: True})
    laptop.edit(card, **{flag: True})
    laptop.edit(card, **{flag: False})
    agree(laptop, desktop)
    (conflict,) = laptop.conflicts()
    assert getattr(laptop.get(card), flag)
    laptop.resolve(conflict.id, keep=conflict.second.id, lift=True)
    agree(laptop, desktop)
    assert not getattr(desktop.get(card), flag)


def test_different_decisions_open_the_conflict_again(laptop, desktop):
    rule = shared(laptop, desktop, "I never eat red meat", hard=True)
    steak = shared(laptop, desktop, "I love ribeye")
    laptop.resolve(laptop.conflicts()[0].id, keep=rule)
    desktop.resolve(desktop.conflicts()[0].id, keep=steak, lift=True)
    agree(laptop, desktop)
    (conflict,) = laptop.conflicts()
    assert conflict.winner.id == rule
    laptop.resolve(conflict.id, dismiss=True)
    agree(laptop, desktop)
    assert desktop.conflicts() == []


@pytest.mark.parametrize(
    "edits",
    [
        ({"text": "I never eat pork"}, {"text": "I never eat lamb"}),
        ({"scope": "work"}, {"scope": "home"}),
        ({"valid_until": "2091-01-01"}, {"valid_until": "2090-01-01"}),
        ({"kind": "fact"}, {"hard": False}),
    ],
)
def test_choosing_the_weaker_version_of_a_hard_rule_needs_consent(laptop, desktop, edits):
    rule = laptop.add("I never eat beef", hard=True)
    settle(laptop, desktop)
    for phoenix, edit in zip((laptop, desktop), edits, strict=True):
        phoenix.edit(rule.id, **edit)
    settle(laptop, desktop)
    (conflict,) = laptop.conflicts()
    (weaker,) = (
        c for c in conflict.cards if all(str(getattr(c, n)) == str(v) for n, v in edits[1].items())
    )
    with pytest.raises(ConsentError):
        laptop.resolve(conflict.id, keep=weaker.id)
    assert laptop.conflicts() == [conflict]


def test_dropping_a_soft_card_does_not_lift_it_once_it_is_hard(laptop, desktop):
    rule = shared(laptop, desktop, "I avoid red meat", kind="constraint", hard=False)
    steak = shared(laptop, desktop, "I love ribeye")
    laptop.resolve(laptop.conflicts()[0].id, keep=steak)
    desktop.edit(rule, hard=True)
    agree(laptop, desktop)
    assert [each.winner.id for each in laptop.conflicts()] == [rule]
