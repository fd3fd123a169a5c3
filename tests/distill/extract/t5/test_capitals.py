import pytest
from hypothesis import given
from hypothesis import strategies as st

from distill.extract.t5.capitals import capitalised, marked


@pytest.mark.parametrize(
    ("card", "said", "expected"),
    [
        ("Oonagh is my niece.", "oonagh, my niece", "* oonagh is my niece."),
        ("I teach ESOL in Hull.", "i teach esol in Hull", "I teach ** esol in Hull."),
        ("My son has an iPad.", "my sons ipad", "My son has an iPad."),
        ("I got an A* in maths.", "got an A* in maths", "I got an A* in maths."),
    ],
)
def test_only_a_capital_that_was_not_typed_is_marked(card, said, expected):
    assert marked(card, said) == expected
    assert capitalised(expected, said) == card


def test_a_mark_before_no_word_is_dropped():
    assert (
        capitalised("I am away from * 12 June.", "away from 12 june") == "I am away from 12 June."
    )


WORDS = ("I", "My", "Zoë", "zoë", "NHS", "O'Brien", "anti-Dutch", "M18", "(Leeds)", "GitLab", "5")


@given(card=st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_marks_give_the_card_back(card):
    assert capitalised(marked(card, card.lower()), card.lower()) == card
