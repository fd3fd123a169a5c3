import json
from itertools import permutations

import pytest


def active(phoenix):
    return {card.text for card in phoenix.cards()}


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("I work as a bus driver.", "I am a driving instructor now."),
        ("My salary is 41,000 a year.", "I now earn 46,500 a year."),
        ("Kestrel stores its data in MySQL.", "Kestrel's database is now Postgres."),
        ("I plan to walk the Camino.", "I have called off the Camino."),
        ("I work at the paper mill.", "I was laid off."),
    ],
)
def test_a_new_value_or_an_ending_replaces_the_older_card(phoenix, said, older, newer):
    first = said(older, "2025-02-01")
    second = said(newer, "2025-09-01")
    assert active(phoenix) == {newer}
    assert phoenix.get(first.id).replaced_by == second.id


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("My older daughter plays hockey.", "My younger daughter plays netball."),
        ("I take metformin.", "I take atorvastatin."),
        ("My grandfather collects stamps.", "My grandfather's parrot died."),
        ("Kestrel stores its data in MySQL.", "Kestrel uses Redis for its cache."),
        ("I work at the paper mill.", "I have an interview at the brewery."),
    ],
)
def test_a_fact_that_can_hold_beside_another_leaves_it(phoenix, said, older, newer):
    said(older, "2025-02-01")
    said(newer, "2025-09-01")
    assert active(phoenix) == {older, newer}


LOSS = [
    ("My grandfather collects stamps.", "2024-03-01"),
    ("My grandfather lives in Cork.", "2024-08-01"),
    ("My grandfather died.", "2025-05-01"),
]


@pytest.mark.parametrize("cards", [*permutations(LOSS)][::2])
def test_a_death_ends_what_depended_on_it_in_any_order_of_arrival(phoenix, said, cards):
    said("My aunt lives in Cork.", "2024-01-01")
    for card in cards:
        said(*card)
    assert active(phoenix) == {"My aunt lives in Cork.", "My grandfather died."}


def test_a_new_dose_replaces_the_old_and_can_be_undone(phoenix):
    phoenix.add("I take 5 mg of ramipril.", hard=True)
    phoenix.add("I take 10 mg of ramipril now.", hard=True)
    assert active(phoenix) == {"I take 10 mg of ramipril now."}
    phoenix.undo()
    assert active(phoenix) == {"I take 5 mg of ramipril."}


@pytest.mark.parametrize(
    ("rule", "later"),
    [
        ("I am allergic to eggs.", "I have outgrown my egg allergy."),
        ("I am allergic to amoxicillin.", "I am no longer allergic to amoxicillin."),
        ("I have coeliac disease.", "I do not have coeliac disease after all."),
    ],
)
def test_an_allergy_is_lifted_only_by_the_person(phoenix, rule, later):
    kept = phoenix.add(rule, hard=True)
    phoenix.add(later, hard=False)
    (conflict,) = phoenix.conflicts()
    assert (conflict.winner, phoenix.get(kept.id).status) == (kept, "active")


@pytest.mark.parametrize(
    "texts",
    [
        ("I teach in Room 101", "I teach in Room 102"),
        ("I have shares in the bakery.", "I sold my shares in the brewery."),
    ],
)
def test_the_network_alone_replaces_nothing(phoenix, texts):
    for text in texts:
        phoenix.add(text)
    assert active(phoenix) == set(texts)


def test_the_end_of_one_thing_leaves_a_card_that_names_another_too(phoenix):
    texts = "We use Trello for planning and Slack for chat.", "We no longer use Trello."
    for text in texts:
        phoenix.add(text)
    assert (active(phoenix), len(phoenix.conflicts())) == (set(texts), 1)


def test_when_it_is_unsure_both_cards_stay_in_the_pack(phoenix):
    older = phoenix.add("I live in Leeds and I teach the oboe.", hard=False)
    newer = phoenix.add("I moved to Porto.", hard=False)
    assert len(phoenix.conflicts()) == 1
    pack = phoenix.pack("what is on near me this weekend?")
    assert {older.id, newer.id} <= {card.id for card in pack.cards}
    assert "may no longer hold" in pack.text


def test_an_import_says_what_it_replaced_once(phoenix, cli):
    older = phoenix.add("I live in Leeds.")
    chat = json.dumps([{"role": "user", "content": "I moved to Porto."}])
    assert "Replaced “I live in Leeds.” with “I" in cli("distill", stdin=chat).stderr
    phoenix.undo()
    report = phoenix.distill(chat, engine="builtin")
    assert [card.id for card, _ in report.replaced] == [older.id]
    again = json.dumps([{"role": "user", "content": "Hello! I moved to Porto."}])
    assert phoenix.distill(again, engine="builtin").replaced == []


def test_without_the_model_the_parser_still_links_plain_updates(no_model, sandbox):
    from phoenix_tui import Phoenix

    with Phoenix.create() as phoenix:
        phoenix.add("I live in Leeds")
        phoenix.add("I moved to Porto")
        assert active(phoenix) == {"I moved to Porto"}
