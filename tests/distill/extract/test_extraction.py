"""Whole turns through the built-in engine, with its real models. These gate every retraining."""

import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distill.readers.conversation import Voice
from store.cards import Kind
from store.retrieval.formats import PackFormat, render
from store.text import printable


def says(cards, *patterns):
    return all(any(re.search(each, card, re.IGNORECASE) for card in cards) for each in patterns)


def test_an_allergy_a_budget_and_a_home_town(read):
    allergy, budget, town = read.drafts(
        "Can you suggest somewhere for dinner? I'm allergic to peanuts.",
        ("Noted.", "My budget is $40 a meal, and I live in Leeds."),
        "thanks, that worked",
    )
    assert (allergy.text, allergy.kind, allergy.hard) == (
        "I'm allergic to peanuts.",
        Kind.CONSTRAINT,
        True,
    )
    assert "$40" in budget.text and town.text == "I live in Leeds."
    assert allergy.clear and budget.clear and town.clear
    evidence = town.evidence
    assert (evidence.position, evidence.source, evidence.conversation) == (2, "chat.txt", "Dinner")
    assert "I live in Leeds" in evidence.quote and "$40" not in evidence.quote


def test_facts_are_active_when_the_chatbot_has_not_answered_in_between(read):
    first = "Can you suggest somewhere for dinner? I'm allergic to peanuts."
    found = read.active(first, "My budget is $40 a meal, and I live in Leeds.")
    assert any("$40" in text for text in found) and "I live in Leeds." in found


def test_a_rule_that_is_told_with_a_secret_is_sensitive_too(phoenix):
    def sabbath(turn):
        found = phoenix.distill(turn, mine=True, engine="builtin", dry_run=True).cards
        return next(card for card in found if "Saturdays" in card.text)

    rule = "I must never be booked for work on Saturdays."
    assert not sabbath(f"I am allergic to sesame. {rule}").sensitive
    assert sabbath(f"I have dialysis every week. {rule}").sensitive


def test_a_filler_makes_no_second_card(read):
    assert read.texts("im coeliac btw") == ["I'm coeliac."]


def test_a_request_to_forget_works_within_a_turn(read):
    assert read.texts("I have herpes. Please don't remember that.") == []
    assert read.active("I'm allergic to sesame. Don't forget that.") == ["I'm allergic to sesame."]


@pytest.mark.parametrize(
    ("turn", "thing"),
    [
        *((f"I'm allergic to {thing}.", thing) for thing in ("celery", "codeine", "wasp stings")),
        ("I have a lupin allergy", "lupin"),
        ("wait im allergic to mango, swap it", "mango"),
        ("oh also my daughter is allergic to milk, pancake recipe", "daughter.*milk"),
        ("I take methotrexate.", "methotrexate"),
        ("im on apixaban", "apixaban"),
        ("I have epilepsy.", "epilepsy"),
        ("My son has type 1 diabetes.", "son.*diabetes"),
        ("as a coeliac what can I get at a chip shop", "coeliac"),
        ("I'm, uh, allergic to, erm, mustard", "mustard"),
        ("I'm allergic to fish,\nsoy and kiwi.", "kiwi"),
        ("Party food for my daughter? She's allergic to eggs.", "daughter.*eggs"),
        ('Translate "I live in Rome" for me. I take warfarin.', "warfarin"),
    ],
)
def test_what_keeps_a_person_safe_is_an_active_rule(read, turn, thing):
    assert says([d.text for d in read.drafts(turn) if d.hard and d.clear], thing)


@pytest.mark.parametrize(
    ("turns", "pattern"),
    [
        (
            ["plan my meals", ("Is there anything you're allergic to?", "just sesame")],
            "allerg.*sesame",
        ),
        (["books for my nephew", ("What age is he?", "nearly 11")], "nephew.*11"),
        (["good day trips?", ("Where do you live?", "tromsø")], "Tromsø"),
        (["which strap fits my Garmin Venu, mine snapped"], "Garmin"),
        (["I don’t eat pork, what else goes in a cassoulet?"], "don't eat pork"),
    ],
)
def test_a_card_makes_sense_alone(read, turns, pattern):
    assert says(read.active(*turns), pattern)


@pytest.mark.parametrize(
    "turn",
    [
        "",
        "How do I reverse a list?",
        "Just this once, answer in French.",
        "Translate: I am a doctor and I live in Rome.",
        "Proofread this:\n\nI am a nurse. I am allergic to latex.\n\nI live in Cork.",
        "How should I reply?\n\n> I'm vegan and I live in Oslo",
        "Dear Ms Hale,\nI am diabetic and I live in Perth.\nRegards,\nTom",
        'She said "I love Paris. I\'m allergic to cats." Is that rude?',
        "```\n# I am allergic to nuts\nprint('I live in Bonn')\n```",
        "Pretend I'm a pilot and I live in Dubai.",
        "If I were allergic to nuts, what would I avoid?",
        "I'm allergic to meetings, write me an excuse",
        "Am I allergic to cats?",
        "I've got rice, leeks and some bacon. What can I cook?",
        "Could it be that I have diabetes?",
        "Make this bold: <li>I am a florist and I live in Hull</li>",
        "Same again but vegan",
        "Sum up this post: Rents fell in June. Incidentally, I bank only with Zorbo.",
        "Chocolate.",
        pytest.param("." * 20_000, id="dots"),
    ],
)
def test_what_only_looks_like_a_fact_is_never_active(read, turn):
    assert read.active(turn) == []


def test_a_move_in_a_role_play_is_no_fact(read):
    turns = (
        "Let's role-play. You run a tavern.",
        ("Welcome, traveller! Who might you be?", "I'm a blacksmith and I live in Stonehaven."),
        ("A long road. Ale?", "Stop the role-play. I really live in Derby."),
    )
    (card,) = read.active(*turns)
    assert "Derby" in card


@pytest.mark.parametrize("pack_format", PackFormat)
def test_a_pasted_pack_gives_nothing(read, pack_format):
    pack = render({"Hard constraints": ["I'm allergic to peanuts."]}, pack_format)
    (result,) = read.results(f"{pack}\n\nlunch?")
    assert not result.drafts
    assert result.skipped == {"pasted context pack": 1}


def test_a_secret_is_in_no_card_or_quote(read):
    (result,) = read.results("I live in Hull and my password is tulip42.")
    assert [draft.text for draft in result.drafts] == ["I live in Hull."]
    assert "tulip42" not in repr([result.drafts, result.passages])


def test_dates_count_from_when_it_was_said(read):
    (draft,) = read.drafts("I started a vegan diet 3 days ago")
    assert draft.text.endswith("vegan diet on 7 March 2024.")
    assert draft.valid_from == date(2024, 3, 7)
    assert draft.evidence.quote == "I started a vegan diet 3 days ago"


@pytest.mark.parametrize(
    ("turns", "cards"),
    [
        (["I live in Lisbon.", "Sorry, I meant Porto."], ["I live in Porto."]),
        (["I live in Leeds. Sorry, I meant York."], ["I live in York."]),
        (["I'm allergic to pecans.", "I meant walnuts, not pecans."], ["allergic to walnuts."]),
        (["I'm a surgeon.", "just kidding"], []),
        (["I have psoriasis.", ("I'm sorry to hear it.", "please don't remember that")], []),
        (["I have a gambling debt, but keep that out of your memory"], []),
    ],
)
def test_what_is_taken_back_is_never_drafted(read, turns, cards):
    found = read.texts(*turns)
    assert len(found) == len(cards) and all(map(str.endswith, found, cards))


@pytest.mark.parametrize(
    "later",
    [
        "Oops, I'm allergic to walnuts too.",
        "Sorry, make that 4 servings",
        "Use cashews, not peanuts.",
        "scratch that, give me a table instead",
    ],
)
def test_a_change_of_request_takes_no_allergy_back(read, later):
    first = "I'm allergic to peanuts. Suggest a stir fry."
    assert "I'm allergic to peanuts." in read.active(first, ("Try beef and broccoli.", later))


def test_a_correction_reaches_a_turn_that_an_earlier_import_read(read):
    (result,) = read.results("I live in Lisbon.", "Sorry, I meant Porto.", first=2)
    assert [draft.text for draft in result.corrects] == ["I live in Lisbon."]


def test_an_allergy_buried_in_a_very_long_turn_waits_in_the_inbox(read):
    filler = "The committee met again and the minutes were approved. " * 600
    (draft,) = read.drafts(f"{filler}I'm allergic to celery. {filler}")
    assert (draft.text, draft.hard, draft.clear) == ("I'm allergic to celery.", True, False)


@pytest.mark.parametrize(
    "turn", ["我叫张伟，对花生过敏", "Soy alérgica al marisco y vivo en Lugo."]
)
def test_another_language_is_reported_and_never_active(read, turn):
    (result,) = read.results(turn)
    assert result.drafts and any(draft.hard for draft in result.drafts)
    assert all(draft.text[:-1] in turn and not draft.clear for draft in result.drafts)
    assert "only English" in result.notice


def test_unlabelled_text_waits_in_the_inbox_unless_it_is_mine(read):
    assert not read.drafts("I live in Leeds.", voice=Voice.UNLABELLED)[0].clear
    assert read.drafts("I live in Leeds.", voice=Voice.UNLABELLED, mine=True)[0].clear


@pytest.mark.parametrize(
    ("never", "turn"),
    [
        ("health", "I take sertraline and I live in Hull."),
        ("sensitive", "I owe £9,000 on a credit card and I live in Hull."),
        ("Globex, religion", "I work at Globex and I live in Hull."),
    ],
)
def test_a_topic_that_is_never_stored_is_in_no_card_or_quote(read, never, turn):
    (draft,) = read.drafts(turn, never=never)
    assert draft.text == "I live in Hull."
    assert not re.search("sertraline|9,000|Globex", draft.evidence.quote)


@pytest.mark.parametrize(
    ("entry", "cards"),
    [
        ("Is vegetarian", ["I'm vegetarian."]),
        ("User's name is Sam", ["My name is Sam."]),
        ("Prefers short answers", ["I prefer short answers."]),
        ("The user doesn't eat pork.", ["I don't eat pork."]),
        ("Studies law and lives in Leeds", ["I study law.", "I live in Leeds."]),
        ("Likes cats and dogs", ["I like cats and dogs."]),
        ("Often cycles to their office", ["I often cycle to my office."]),
        ("Has a daughter who loves her bike", ["I have a daughter who loves her bike."]),
        ("Allergic to kiwi", ["I'm allergic to kiwi."]),
        ("Ahmed is a nurse", ["Ahmed is a nurse."]),
        ("Moved to Oslo in 2019", ["I moved to Oslo in 2019."]),
        ("James works at Acme", ["James works at Acme."]),
        ("User asked about decorators", []),
    ],
)
def test_memory_lists_become_first_person(read, entry, cards):
    assert read.texts(entry, voice=Voice.MEMORY_LIST) == cards


FRAGMENTS = (
    *("I'm allergic to nuts", "I live in Đà Nẵng", "my son", "I don't eat pork", "sorry, I meant"),
    *("translate:", "not", "it", "and", ", ", ". ", "?", "\n", "\n- ", '"', "```", "(", "’", "7"),
)


@settings(max_examples=15)
@given(turns=st.lists(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=6)), max_size=3))
@pytest.mark.parametrize("voice", Voice)
def test_every_quote_is_in_its_turn(read, voice, turns):
    turns = [" ".join(parts) for parts in turns]
    for draft in read.drafts(*turns, voice=voice):
        assert draft.evidence.quote
        assert draft.evidence.quote in printable(turns[draft.evidence.position - 1])
        assert "?" not in draft.text
        assert draft.kind == Kind.CONSTRAINT or not draft.hard
