"""Joining a folder: what it would cost, and what becomes of both sides' cards."""

import pytest

from phoenix_tui import ConsentError, JoinPreview, LockedError
from tests.store.sync.devices import (
    CHAT,
    agree,
    settle,
    stored_text,
    texts,
)

RULE = "I'm allergic to sesame"
FREE = JoinPreview(erases={}, leaves=None)


def test_a_preview_names_what_either_side_would_lose_and_changes_nothing(devices, laptop):
    new, kept = devices.new("new"), {}
    for forgetter, keeper, text in ((new, laptop, RULE), (laptop, new, "I love jazz")):
        forgetter.forget(forgetter.add(text).id)
        kept[keeper.add(text).id] = text
        keeper.add(f"I grow {'tulips' if keeper is new else 'roses'}")
    laptop.sync.now()
    before = stored_text(new), sorted(devices.folder.iterdir())
    assert new.sync.preview_join(devices.folder, laptop.keys.recovery_key()).erases == kept
    assert (stored_text(new), sorted(devices.folder.iterdir())) == before


def test_a_fact_added_again_before_joining_is_kept(devices, laptop):
    new, key = devices.new("new"), laptop.keys.recovery_key()
    laptop.add(RULE)
    laptop.sync.now()
    new.forget(new.add(RULE).id)
    new.add(RULE)
    assert new.sync.preview_join(devices.folder, key) == FREE
    new.sync.join(devices.folder, key)
    settle(laptop, new)
    assert texts(laptop) == texts(new) == [RULE]


def test_a_preview_never_shows_what_lingers_in_a_stale_file(devices, laptop, desktop):
    card = laptop.add(RULE)
    settle(laptop, desktop)
    laptop.forget(card.id)
    laptop.sync.now()
    assert devices.new("new").sync.preview_join(devices.folder, laptop.keys.recovery_key()) == FREE


def test_a_preview_names_the_folder_of_the_devices_that_would_be_left(devices, laptop, desktop):
    stranger, theirs = devices.new("stranger"), devices.root / "theirs"
    stranger.sync.start(theirs)
    assert desktop.sync.preview_join(theirs, stranger.keys.recovery_key()).leaves == devices.folder
    assert desktop.sync.preview_join(devices.folder, laptop.keys.recovery_key()) == FREE


def test_a_new_recovery_key_is_refused_with_the_reason_until_it_has_synced(devices, laptop):
    laptop.keys.rotate(new_recovery_key=True)
    with pytest.raises(LockedError, match="run `phoenix sync` there first"):
        devices.joined("new", laptop)


def test_a_join_erases_only_what_the_caller_agreed_to(devices, laptop):
    new, key = devices.new("new"), laptop.keys.recovery_key()
    rule, _ = new.add(RULE), new.add("I love jazz")
    laptop.forget(laptop.add(RULE).id)
    laptop.sync.now()
    before = stored_text(new), sorted(devices.folder.iterdir())
    with pytest.raises(ConsentError, match="erase=True") as refusal:
        new.sync.join(devices.folder, key)
    assert refusal.value.cards == {rule.id: RULE}

    seen = new.sync.preview_join(devices.folder, key)
    laptop.forget(laptop.add("I love jazz").id)
    laptop.sync.now()
    with pytest.raises(ConsentError, match="Join again"):
        new.sync.join(devices.folder, key, erase=seen)
    assert (stored_text(new), sorted(devices.folder.iterdir())) == before
    new.sync.join(devices.folder, key, erase=new.sync.preview_join(devices.folder, key))
    assert texts(new) == []


def test_cutting_a_forgotten_thing_out_of_quotes_needs_consent_too(devices, laptop):
    new, key = devices.new("new"), laptop.keys.recovery_key()
    new.edit(new.add("I grow tulips and zanzibars").id, text="I grow tulips")
    laptop.add("I collect zanzibars")
    laptop.forget(about="zanzibars")
    laptop.sync.now()
    with pytest.raises(ConsentError, match="would cut"):
        new.sync.join(devices.folder, key)
    new.sync.join(devices.folder, key, erase=True)
    assert "zanzibar" not in stored_text(new)


def test_joining_keeps_both_sides_with_their_links_and_decisions(devices, laptop):
    desktop = devices.new("desktop")
    for each in (laptop, desktop):
        each.distill(CHAT, engine="builtin")
        each.link("mole negro", "CONTAINS", "peanut")
    desktop.add("I never eat red meat", hard=True)
    desktop.add("I love ribeye")
    desktop.resolve(desktop.conflicts()[0].id, dismiss=True)
    laptop.sync.now()
    own_key = desktop.keys.recovery_key()
    desktop.sync.join(devices.folder, laptop.keys.recovery_key())
    agree(laptop, desktop)
    assert (len(laptop.cards(status="all")), len(laptop.links())) == (4, 1)
    assert laptop.conflicts(settled=True)[0].outcome == "dismissed"
    assert desktop.keys.recovery_key() == own_key


def test_a_copy_made_before_syncing_has_no_quarrel_with_later_edits(devices):
    laptop = devices.new("laptop")
    card = laptop.add("I love jazz").id
    laptop.edit(card, text="I love bebop")
    desktop = devices.copy(laptop, "desktop")
    laptop.edit(card, text="I love swing")
    desktop.edit(card, pinned=True)
    laptop.sync.start(devices.folder)
    desktop.sync.join(devices.folder)
    agree(laptop, desktop)
    assert (texts(desktop, "all"), desktop.conflicts()) == (["I love swing"], [])


def test_a_joining_card_finds_the_one_that_was_edited_to_say_it(devices, laptop):
    card = laptop.add("I love jazz")
    laptop.sync.now()
    laptop.edit(card.id, text="I love rowing")
    laptop.sync.now()
    desktop = devices.new("desktop")
    desktop.add("I love rowing")
    desktop.sync.join(devices.folder, laptop.keys.recovery_key())
    agree(laptop, desktop)
    assert (texts(laptop, "all"), laptop.conflicts()) == (["I love rowing"], [])
