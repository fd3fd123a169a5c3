"""What was forgotten is known again in other words, and nothing else is."""

import pytest

from store.memory.fingerprints import fingerprints
from store.memory.tombstones import Tombstones
from store.wallet.erasure import Tombstone
from store.wallet.values import new_id

# What is forgotten, what must not be learned after it, and what must.
REWORDINGS = [
    (
        "I take sertraline",
        ["I am on sertraline 50mg", "I take Zoloft.", "I stopped taking sertraline"],
        ["I take the bus", "My sister takes sertraline", "I am allergic to sertraline"],
    ),
    (
        "I'm allergic to peanuts.",
        ["I am allergic to peanuts.", "I have a severe peanut allergy", "Peanuts give me hives"],
        ["I am allergic to walnuts", "My son is allergic to peanuts"],
    ),
    (
        "I love olives",
        ["I really enjoy olives"],
        ["I am allergic to olives", "I hate olives", "I love figs"],
    ),
    ("I live in Leeds", ["I'm based in Leeds"], ["I work in Leeds", "I live in York"]),
    ("I work at Acme", ["I am employed by Acme"], ["I work at Globex", "I work from home"]),
    ("I have diabetes", ["I am diabetic"], ["I have a dog"]),
    ("My dad takes warfarin", ["My father is on Coumadin"], ["I take warfarin"]),
    ("I smoke", ["I am a smoker"], ["I love smoked salmon", "My smoke alarm is a Nest"]),
]
BEYOND_GUESSING = [
    ("I smoke cigars", ["I smoke cigars at weekends"], ["I collect cigar boxes"]),
    ("I take zorblatin at night", ["I am on zorblatin 50mg"], ["I take walks at night"]),
    ("I take 50mg of Zoloft for anxiety", ["I am on sertraline"], ["I take 50mg of iron"]),
    ("I don't work on Fridays", ["I never work Fridays"], ["I don't work on Mondays"]),
    ("I earn £50,000 a year", [], ["I earn £60,000 a year"]),
    ("My sister Ana is vegan", ["My sister is a vegan"], ["My sister Bea is vegan", "I am vegan"]),
]


def covered(phoenix, *texts):
    return list(filter(Tombstones(phoenix._wallet).cover, texts))


def forget_as_first_released(phoenix, text):
    card_id, wallet = new_id(), phoenix._wallet
    tombstones = [Tombstone(card_id, each) for each in fingerprints(phoenix._memory, text)]
    with wallet.change("python", "forget") as change:
        wallet.erasure.bury(change, tombstones, ())


@pytest.mark.parametrize(("forgotten", "same", "other"), REWORDINGS + BEYOND_GUESSING)
def test_a_card_is_known_in_other_words(phoenix, forgotten, same, other):
    phoenix.forget(phoenix.add(forgotten).id)
    assert covered(phoenix, *same, *other) == same


@pytest.mark.parametrize(("forgotten", "same", "other"), REWORDINGS)
def test_so_is_a_plain_card_that_the_first_release_forgot(phoenix, forgotten, same, other):
    forget_as_first_released(phoenix, forgotten)
    assert covered(phoenix, *same, *other) == same


def test_a_thing_is_known_whoever_it_is_said_of_but_can_be_added_on_purpose(phoenix):
    phoenix.add("I take sertraline")
    phoenix.add("I smoke")
    phoenix.forget(about="sertraline")
    phoenix.forget(about="smoking")
    same = ["I am on sertraline 50mg", "My sister takes Zoloft", "My dad smokes"]
    assert covered(phoenix, *same, "I take the bus", "I love smoked salmon") == same
    assert phoenix.add("I take Zoloft") in phoenix.cards()


def test_what_a_card_that_stays_says_can_still_be_learned(phoenix):
    phoenix.add("I take sertraline 100mg")
    phoenix.forget(phoenix.add("I take sertraline 50mg").id)
    assert not covered(phoenix, "Sertraline makes me sleepy")


@pytest.mark.parametrize(
    ("forgotten", "quote", "left"),
    [
        ("I take sertraline", "I row, since Zoloft made me restless", "I row […]"),
        ("I take zorblatin", "With zorblatin in me I row", "With […] in me I row"),
        ("I take lithium", "I row.\nlithium levels are fine", "I row.\n[…]"),
        ("I live in Leeds", "I row and I'm based in Leeds", "I row […]"),
        ("I love olives", "I row to the olive grove", "I row to the olive grove"),
    ],
)
def test_it_is_cut_from_a_new_quote(phoenix, forgotten, quote, left):
    phoenix.forget(phoenix.add(forgotten).id)
    assert Tombstones(phoenix._wallet).cut_from(quote, "I row") == left


def test_a_medicine_that_the_first_release_forgot_is_cut_too(phoenix):
    forget_as_first_released(phoenix, "I'm on sertraline 50mg.")
    assert Tombstones(phoenix._wallet).cut_from("I row, on Zoloft", "I row") == "I row […]"
