from datetime import date, timedelta
from itertools import permutations

import pytest

from phoenix_tui import Link


def active(phoenix):
    return {card.text for card in phoenix.cards()}


def test_a_conflict_explains_itself_by_its_path(phoenix):
    rule = phoenix.add("I never eat red meat", hard=True)
    liking = phoenix.add("I love brisket", hard=False)
    (conflict,) = phoenix.conflicts()
    assert conflict.cards == (rule, liking)
    assert conflict.path == (Link("brisket", "IS_A", "beef"), Link("beef", "IS_A", "red meat"))
    assert conflict.explanation == "brisket is beef, beef is red meat, and you never eat red meat"
    assert (conflict.winner, conflict.weighing) == (rule, None)


def test_a_path_ends_at_the_diet_that_forbids_it(phoenix):
    phoenix.add("I'm coeliac", hard=True)
    phoenix.add("I love bread", hard=False)
    assert phoenix.conflicts()[0].path[-1] == Link("coeliac", "FORBIDS", "gluten")


def test_a_change_of_heart_settles_itself_and_can_be_undone(phoenix):
    old = phoenix.add("I love olives", hard=False)
    new = phoenix.add("I hate olives", hard=False)
    assert (phoenix.get(old.id).status, phoenix.get(old.id).replaced_by) == ("superseded", new.id)
    assert phoenix.conflicts() == []
    assert [each.outcome for each in phoenix.conflicts(settled=True)] == ["updated"]
    phoenix.undo()
    assert active(phoenix) == {"I love olives"}


def test_saying_the_old_thing_again_brings_it_back(phoenix):
    for text in ("I love olives", "I hate olives", "I love olives"):
        phoenix.add(text, hard=False)
    assert active(phoenix) == {"I love olives"}


MOVES = [("I live in Leeds", "2024-01-05"), ("I moved to Porto", "2024-06-05")]


@pytest.mark.parametrize("moves", [*permutations([*MOVES, ("I live in Oslo", "2023-02-01")])])
def test_the_latest_said_wins_in_any_order_of_arrival(phoenix, said, moves):
    for move in moves:
        said(*move)
    assert active(phoenix) == {"I moved to Porto"}
    assert {phoenix.get(c.replaced_by).text for c in phoenix.cards(status="superseded")} == {
        "I moved to Porto"
    }
    assert "Leeds" not in phoenix.pack().text


def test_a_long_history_leaves_one_value(phoenix, said):
    ages = [*range(20, 60, 2), *range(59, 20, -2)]
    for age in ages:
        said(f"I am {age}", f"{1960 + age}-01-01")
    assert active(phoenix) == {"I am 59"}


@pytest.mark.parametrize("remove", ["archive", "forget"])
def test_the_older_stands_again_when_the_newer_goes(phoenix, said, remove):
    _, porto = (said(*move) for move in MOVES)
    getattr(phoenix, remove)(porto.id)
    assert active(phoenix) == {"I live in Leeds"}
    assert phoenix.conflicts(settled=True) == []


def test_an_edit_ends_a_conflict(phoenix):
    phoenix.add("I never eat red meat", hard=True)
    liking = phoenix.add("I love brisket", hard=False)
    phoenix.edit(liking.id, text="I love tofu")
    assert phoenix.conflicts(settled=True) == []


@pytest.mark.parametrize(
    "texts",
    [
        ("I work at Acme", "I run Acme's chess club"),
        ("I'm allergic to peanuts", "I'm allergic to walnuts"),
    ],
)
def test_both_stay(phoenix, texts):
    for text in texts:
        phoenix.add(text)
    assert active(phoenix) == set(texts)
    assert phoenix.conflicts(settled=True) == []


@pytest.mark.parametrize("later", ["I love satay", "I'm not allergic to peanuts"])
@pytest.mark.parametrize("hard", [False, True])
def test_a_hard_rule_stays_in_force_until_the_person_settles_it(phoenix, later, hard):
    rule = phoenix.add("I'm allergic to peanuts", hard=True)
    phoenix.add(later, hard=hard)
    (conflict,) = phoenix.conflicts()
    assert conflict.winner == rule
    assert rule in phoenix.pack("a satay recipe").cards


def test_a_hard_limit_gives_way_to_a_new_one(phoenix):
    old = phoenix.add("My clothes budget is $50 a month", hard=True)
    new = phoenix.add("My clothes budget is $90 a month", hard=True)
    assert phoenix.get(old.id).replaced_by == new.id


def test_a_card_that_says_more_is_not_replaced_unasked(phoenix):
    phoenix.add("I love olives and feta", hard=False)
    new = phoenix.add("I hate olives", hard=False)
    assert [conflict.winner for conflict in phoenix.conflicts()] == [new]


def test_a_soft_rule_fades_against_a_newer_and_repeated_preference(phoenix, said):
    rule = said("I avoid red meat", "2024-01-01", "constraint")
    said("I love brisket", "2024-01-01", "preference")
    (conflict,) = phoenix.conflicts()
    assert (conflict.winner, conflict.weighing.confidence) == (rule, pytest.approx(1.4))
    liking = said("I love brisket", "2024-12-31", "preference")
    (conflict,) = phoenix.conflicts()
    weighing = conflict.weighing
    assert (weighing.priority, weighing.recency, weighing.strength) == (0.7, 0.5, 0.6)
    assert conflict.winner == liking
    assert "Warning" in conflict.why


def test_scopes_and_dates_keep_cards_apart(phoenix):
    phoenix.add("I prefer tabs", hard=False, scope="work")
    phoenix.add("I prefer spaces", hard=False)
    phoenix.add("No alcohol", hard=True, valid_until="2999-01-31")
    phoenix.add("I want to try sherry", hard=False, valid_from="2999-02-01")
    assert phoenix.conflicts(settled=True) == []


def test_a_stay_for_a_while_does_not_replace_home(phoenix):
    home = phoenix.add("I live in Leeds", hard=False)
    stay = phoenix.add("I live in Porto", hard=False, valid_until="2999-01-01")
    assert [conflict.winner for conflict in phoenix.conflicts()] == [stay]
    phoenix.edit(stay.id, valid_until=date.today() - timedelta(days=1))
    assert phoenix.conflicts() == []
    assert phoenix.get(home.id).status == "active"


def test_whom_a_card_is_about_can_be_set_by_hand(phoenix):
    phoenix.add("Allergic to peanuts", hard=True, about="Ana")
    phoenix.add("I love satay", hard=False)
    assert phoenix.conflicts() == []
    phoenix.add("Ana loves satay", hard=False)
    assert len(phoenix.conflicts()) == 1


def test_forgetting_leaves_no_word_in_any_table(phoenix):
    rule = phoenix.add("I must avoid zorblatin", hard=True)
    liking = phoenix.add("I take zorblatin", hard=False)
    phoenix.resolve(phoenix.conflicts()[0].id, exception="zorblatin in winter", lift=True)
    phoenix.forget(rule.id, liking.id)
    database = phoenix._memory.wallet.database
    tables = database.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    rows = [tuple(row) for table in tables for row in database.rows(f"SELECT * FROM {table}")]
    assert "zorblatin" not in repr(rows)


def test_coming_off_a_medicine_ends_it_even_if_that_is_a_rule_too(phoenix):
    phoenix.add("I take digoxin for my heart.", hard=True)
    phoenix.add("I am off digoxin.", hard=True)
    assert [card.text for card in phoenix.cards()] == ["I am off digoxin."]
