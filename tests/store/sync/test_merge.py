import time
from datetime import date, datetime, timedelta

import pytest

from tests.store.sync.devices import (
    CHAT,
    agree,
    file_of,
    plain_text,
    settle,
    shared,
    texts,
)


def test_cards_profile_links_and_decisions_cross_and_settings_stay(laptop, desktop):
    laptop.add("I never eat red meat", hard=True, tags=["diet"])
    steak = laptop.add("I love ribeye")
    laptop.resolve(laptop.conflicts()[0].id, exception="on my birthday", lift=True)
    laptop.answer("place", "Leeds")
    laptop.link("mole negro", "CONTAINS", "peanut")
    laptop.settings.set("pack.scope", "work")
    laptop.sync.now()
    assert len(desktop.sync.now().added) == 3
    agree(laptop, desktop)
    assert desktop.get(steak.id).evidence == steak.evidence
    assert [card.text for card in desktop.profile()["place"]] == ["I live in Leeds"]
    assert desktop.conflicts(settled=True)[0].exception == "on my birthday"
    assert desktop.links() == [("mole negro", "CONTAINS", "peanut")]
    assert desktop.settings.get("pack.scope") == "everywhere"
    assert desktop.search("ribeye")[0].id == steak.id
    desktop.unlink("mole negro", "CONTAINS", "peanut")
    agree(desktop, laptop)
    assert laptop.links() == []


def test_nothing_new_rewrites_nothing(laptop, desktop):
    shared(laptop, desktop, "I love jazz")
    before = file_of(laptop).read_bytes(), len(laptop.history())
    assert not laptop.sync.now().sent
    assert (file_of(laptop).read_bytes(), len(laptop.history())) == before


def test_edits_of_different_fields_both_hold(laptop, desktop):
    card = shared(laptop, desktop, "I love jazz")
    laptop.edit(card, text="I love bebop")
    desktop.edit(card, pinned=True)
    agree(laptop, desktop)
    assert (laptop.get(card).text, laptop.get(card).pinned) == ("I love bebop", True)
    assert laptop.conflicts() == []


def test_the_same_fact_becomes_one_card_under_either_id(laptop, desktop):
    first, second = laptop.add("I love jazz"), desktop.add("I love jazz.", private=True)
    agree(laptop, desktop)
    (card,) = desktop.cards(status="all")
    assert (card.id, card.private, len(card.evidence)) == (first.id, True, 2)
    assert desktop.get(second.id) == card
    assert desktop.conflicts() == []
    assert [each.action for each in desktop.history(card.id)][-1] == "add"


def test_one_chat_distilled_twice_is_evidence_once(laptop, desktop):
    chat = '[{"role": "user", "content": "I am allergic to walnuts.", "timestamp": 1700000000}]'
    for each in (laptop, desktop):
        each.distill(chat, engine="builtin")
    agree(laptop, desktop)
    assert [len(card.evidence) for card in laptop.cards()] == [1]


def test_an_undated_chat_distilled_twice_is_evidence_once(laptop, desktop):
    for each in (laptop, desktop):
        each.distill(CHAT, engine="builtin")
    agree(laptop, desktop)
    assert [len(card.evidence) for card in laptop.cards()] == [1, 1]


def test_the_same_words_on_two_days_are_evidence_twice(laptop, desktop):
    chat = '[{"role": "user", "content": "I am allergic to walnuts.", "timestamp": %d}]'
    for each, moment in ((laptop, 1_700_000_000), (desktop, 1_710_000_000)):
        each.distill(chat % moment, engine="builtin")
    agree(laptop, desktop)
    assert [len(card.evidence) for card in laptop.cards()] == [2]


@pytest.mark.parametrize("years", [2, -3])
@pytest.mark.parametrize("by", ["add", "answer"])
def test_what_is_said_after_seeing_a_card_is_the_later(laptop, desktop, monkeypatch, years, by):
    class Wrong(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=365 * years)

    def move(phoenix, city, *, is_wrong):
        with monkeypatch.context() as clock:
            if is_wrong:
                clock.setattr("store.wallet.values.datetime", Wrong)
            text = f"I moved to {city}"
            phoenix.add(text) if by == "add" or phoenix is laptop else phoenix.answer("place", text)
        agree(laptop, desktop)

    move(laptop, "Berlin", is_wrong=years > 0)
    move(desktop, "Tokyo", is_wrong=years < 0)
    old = '[{"role": "user", "content": "I moved to Oslo.", "timestamp": 1500000000}]'
    desktop.distill(old, engine="builtin")
    agree(laptop, desktop)
    assert texts(laptop) == ["I moved to Tokyo"]
    assert desktop.add("I love jazz").said_at.date() <= date.today() + timedelta(days=1)


def test_links_and_decisions_that_arrive_are_counted(laptop, desktop):
    def arrived():
        laptop.sync.now()
        synced = desktop.sync.now()
        return len(synced.changed), synced.links, synced.decisions

    card = shared(laptop, desktop, "I never eat red meat", hard=True)
    shared(laptop, desktop, "I love ribeye")
    for act in (laptop.link, laptop.unlink):
        act("mole negro", "CONTAINS", "peanut")
        assert arrived() == (0, 1, 0)
    laptop.resolve(laptop.conflicts()[0].id, dismiss=True)
    assert arrived() == (0, 0, 1)
    laptop.edit(card, tags=["diet"])
    desktop.edit(card, tags=["food"])
    agree(laptop, desktop)
    laptop.resolve(laptop.conflicts()[0].id, dismiss=True)
    assert arrived()[2] == 1


def test_an_edit_and_a_decision_under_the_id_that_lost_still_count(devices, laptop, desktop):
    rule = shared(laptop, desktop, "I never eat red meat", hard=True)
    kept, lost = laptop.add("I love ribeye"), desktop.add("I love ribeye")
    desktop.sync.now()
    desktop.edit(lost.id, tags=["steak"])
    desktop.resolve(desktop.conflicts()[0].id, keep=rule)
    laptop.sync.now()
    agree(desktop, laptop)
    assert (laptop.get(kept.id).tags, laptop.get(kept.id).status) == (("steak",), "superseded")


def test_a_fact_is_not_swallowed_by_a_twin_that_was_reworded(laptop, desktop):
    card = laptop.add("I'm allergic to peanuts")
    laptop.sync.now()
    laptop.edit(card.id, text="I'm allergic to walnuts")
    desktop.add("I'm allergic to peanuts")
    agree(laptop, desktop)
    assert all(nut in laptop.get(card.id).text for nut in ("peanuts", "walnuts"))


def test_a_fact_added_beside_its_reworded_card_stays_apart(laptop, desktop):
    card = shared(laptop, desktop, "I love jazz")
    laptop.edit(card, text="I love rowing")
    laptop.add("I love jazz")
    agree(laptop, desktop)
    assert texts(desktop) == ["I love jazz", "I love rowing"]


@pytest.mark.parametrize("years", [-50, 500])
def test_a_wrong_clock_loses_no_edit(laptop, desktop, monkeypatch, years):

    card = shared(laptop, desktop, "I love jazz")
    with monkeypatch.context() as wrong:
        moment = time.time_ns() + years * 365 * 86_400 * 10**9
        wrong.setattr("store.wallet.journal.time.time_ns", lambda: moment)
        desktop.edit(card, text="I love bebop")
    settle(desktop, laptop)
    assert texts(laptop) == ["I love bebop"]
    laptop.edit(card, text="I love swing")
    agree(laptop, desktop)
    assert (texts(desktop), desktop.conflicts()) == (["I love swing"], [])


def test_undo_takes_back_ones_own_change_and_that_syncs(laptop, desktop):
    laptop.add("I love jazz")
    laptop.sync.now()
    desktop.add("I grow tulips")
    settle(desktop, laptop)
    assert laptop.history()[0].action == "sync"
    assert laptop.undo().summary == "I love jazz"
    agree(laptop, desktop)
    assert texts(desktop) == ["I grow tulips"]
    assert "jazz" not in plain_text(file_of(desktop), desktop)


@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_keeps_a_card_whose_adding_was_undone(laptop, desktop, order):
    card = shared(laptop, desktop, "I love jazz")
    laptop.undo()
    desktop.edit(card, pinned=True)
    agree(*(laptop, desktop)[::order])
    assert laptop.get(card).pinned
    assert laptop.get(card).evidence[0].quote == "I love jazz"


def test_opposite_merges_leave_one_card(laptop, desktop):
    one, other = (shared(laptop, desktop, text) for text in ("I love jazz", "I adore swing"))
    laptop.merge(one, other)
    desktop.merge(other, one)
    agree(laptop, desktop)
    assert len(laptop.cards()) == 1


def test_a_rule_given_longer_is_not_left_expired(laptop, desktop):
    today = date.today()
    card = shared(laptop, desktop, "I take warfarin", valid_until=today - timedelta(days=1))
    assert laptop.sleep().expired
    desktop.edit(card, valid_until=today + timedelta(days=30))
    agree(laptop, desktop)
    assert laptop.get(card).status == "active"


@pytest.mark.parametrize("unattended", [True, False])
def test_two_devices_that_sleep_say_each_thing_once(devices, monkeypatch, minilm, unattended):
    monkeypatch.setattr("store.memory.vectors.shared_minilm", lambda *_, **__: minilm)
    laptop = devices.new("laptop")
    cards = [laptop.add(f"I love {music}") for music in ("jazz", "blues", "soul")]
    laptop.sync.start(devices.folder)
    desktop = devices.joined("desktop", laptop)
    for each in (laptop, desktop):
        each.sleep(unattended=unattended)
    agree(laptop, desktop)
    sources = [laptop.get(card.id) for card in cards]
    (written,) = (each for each in laptop.cards(status="all") if each not in sources)
    assert (len(written.evidence), laptop.conflicts()) == (3, [])
    assert not any(each.sleep(unattended=unattended).has_changes for each in (laptop, desktop))
    desktop.forget(cards[0].id)
    agree(desktop, laptop)
    assert texts(laptop, "all") == ["I love blues", "I love soul"]
