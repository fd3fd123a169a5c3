import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from store.conflicts.comparison import clash_between, index_keys
from store.knowledge import builtin_knowledge
from store.nlp.claims import Bound, read_claims
from store.nlp.claims.vocabulary import sections, table


def read(text):
    return read_claims(text, builtin_knowledge())


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("I'm allergic to shellfish.", "me"),
        ("My sister Ana is allergic to shellfish.", "Ana"),
        ("Ana, my sister, is vegan.", "Ana"),
        ("Ana hates olives.", "Ana"),
        ("my son can't have milk", "son"),
        ("My mum's birthday is in May.", "mother"),
        ("My dog walker comes at noon.", "me"),
        ("My doctor told me to avoid salt.", "me"),
        ("My wife and I are vegetarian.", "me"),
        ("Peanuts make me ill.", "me"),
        ("My hubby takes warfarin", "husband"),
        ("Hubby can't have nuts", "husband"),
        ("the missus is coeliac", "wife"),
        ("My lad's got asthma", "son"),
        ("my wee lad is allergic to eggs", "son"),
        ("me nan is diabetic", "grandmother"),
        ("Me mam hates flying", "mother"),
        ("My other half is vegan", "partner"),
        ("Our little one can't have honey", "child"),
        ("My big sis Dara lives in Cork", "Dara"),
        ("My MIL keeps kosher", "mother in law"),
        ("My stepdad's a pilot", "stepfather"),
        ("My MA is in history", "me"),
        ("Me and the missus are vegan", "me"),
        ("The lads play on Sundays", "me"),
        ("Rent can't go above $900.", "me"),
    ],
)
def test_whom_it_is_about(text, about):
    assert read(text).about == about


@pytest.mark.parametrize(
    "wordings",
    [
        ("I don't eat pork", "No pork for me.", "i do not eat pork", "I never eat pork!"),
        ("I'm allergic to peanuts", "I have a peanut allergy", "Allergic to peanuts."),
        ("I’m lactose intolerant", "I have a lactose intolerance"),
        ("My son is allergic to eggs", "My son has an egg allergy"),
    ],
)
def test_one_key_for_one_statement(wordings):
    assert len({read(text).key for text in wordings}) == 1


def test_different_statements_have_different_keys():
    texts = [
        *("I'm allergic to peanuts", "I'm allergic to walnuts", "I'm not allergic to peanuts"),
        *("I'm severely allergic to peanuts", "My son is allergic to peanuts"),
        *("My son isn't allergic to peanuts", "My son is not allergic to peanuts at all"),
        *("I don't eat pork", "I don't eat pork on Fridays", "I don't like pork", "I eat pork"),
        *("I work in Room 101", "I work in Room 102", "I love Apple", "I love apples"),
        *("Budget: $50", "Budget: £50", "Budget: $5.0", "Keep it above -5", "Keep it above 5"),
        *("I use C", "I use C++", "I use C#", "Blood type A-", "Blood type A+", "🙂", "🙁"),
    ]
    assert len({read(text).key for text in texts}) == len(texts)


def test_mentions_keep_namesakes_apart():
    assert "Jordan" in read("My friend Jordan is a nurse").mentions
    assert "jordan" not in read("My friend Jordan is a nurse").mentions
    assert read("I want to visit Jordan").mentions == ("jordan",)
    assert "Room 101" in read("I teach in Room 101").mentions
    assert read("I take zorblatin").mentions == ("zorblatin",)


@pytest.mark.parametrize(
    ("text", "forbidden"),
    [
        ("No red meat (diet)", {"red meat"}),
        ("Allergies: kiwi, sesame", {"kiwi", "sesame"}),
        ("Cinnamon blisters my mouth.", {"cinnamon"}),
        ("I don't smoke or drink.", {"smoking", "alcohol"}),
        ("I don't drive or do planes.", {"driving", "flying"}),
        ("I don't eat or cook pork.", {"pork"}),
        ("I can't eat anything with gluten in it.", {"gluten"}),
        ("I'm coeliac.", {"gluten"}),
        ("I love cheese but I can't eat it.", {"cheese"}),
        ("I avoid zorblax.", {"zorblax"}),
        ("I love vegan food.", set()),
        ("I used to be vegan.", set()),
        ("I'm not allergic to peanuts.", set()),
        ("I can't live without coffee.", set()),
        ("I never have more than two coffees.", set()),
        ("Should I avoid gluten?", set()),
    ],
)
def test_what_it_forbids(text, forbidden):
    assert set(read(text).forbids) == forbidden


def test_a_ban_carries_its_verb_time_and_exceptions():
    (ban,) = read("I don't eat seafood on Mondays, except salmon.").bans
    assert (ban.verb, ban.thing.concepts, ban.setting.days) == ("eat", ("seafood",), {0})
    assert [thing.concepts for thing in ban.exceptions] == [("salmon",)]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Budget: $50/month (shopping)", (Bound.AT_MOST, 50, "USD", "30.4")),
        ("I never pay over 1,200 euros a week for hotels", (Bound.AT_MOST, 1200, "EUR", "7")),
        ("I won't take a salary under £45k", (Bound.AT_LEAST, 45_000, "GBP", "")),
        ("Flights must be two hours or less", (Bound.AT_MOST, 120, "minute", "")),
        ("No more than twenty five pages", (Bound.AT_MOST, 25, "page", "")),
    ],
)
def test_limits(text, limit):
    assert [(a.bound, a.value, a.unit, a.per) for a in read(text).limits] == [limit]


def test_the_word_lists_name_only_real_concepts():
    knowledge = builtin_knowledge()
    values = [*table("opposites").values(), *table("concepts when capitalised").values()]
    named = {name for value in values for name in value.split(" + ")}
    assert {name for name in named if knowledge.concept(name) != name} == set()


PHRASES = [
    *(
        phrase
        for file in ("cues", "verbs")
        for each in sections(file).values()
        for phrase in each[:4]
    ),
    *("my", "I", "I", "not", "is", "son", "Ana's", "beef", "vegan", "Leeds", "free", "non", "work"),
    *("$", "0", "50", "3.5k", "9:30", "pm", "a week", "under", "Fridays", "morning", "years old"),
    *(",", ":", ".", "(", ")", "-", "/", "live in", "favourite", "as", "to", "from", "let"),
]
statements = st.lists(st.sampled_from(PHRASES), max_size=12).map(" ".join)


@settings(max_examples=300)
@given(statements | st.text(max_size=60), statements)
def test_any_two_texts_compare_alike_in_either_order_and_the_index_finds_them(a, b):
    knowledge = builtin_knowledge()
    clash = clash_between(read(a), read(b), knowledge)
    assert bool(clash) == bool(clash_between(read(b), read(a), knowledge))
    if clash:
        mine, theirs = index_keys(read(a), knowledge), index_keys(read(b), knowledge)
        assert mine.facts & theirs.facts or (
            mine.held & theirs.sought and theirs.held & mine.sought
        )


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("I'm allergic to kiwi", "I am allergic to kiwi"),
        ("I don't drive at night", "I do not drive at night"),
        ("We're vegetarian", "We are vegetarian"),
        ("We don't eat pork", "We do not eat pork"),
        ("We can't have dogs", "We cannot have dogs"),
        ("We've moved to Ghent", "We have moved to Ghent"),
        ("My son doesn't like fish", "My son does not like fish"),
        ("I won't fly", "I will not fly"),
        ("I can't think of anything worse than golf", "I cannot think of anything worse than golf"),
    ],
)
def test_a_contraction_changes_nothing(short, long):
    assert read(short) == read(long)
    assert read(long).claims or read(long).facts


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("We are allergic to kiwi", "I'm allergic to kiwi"),
        ("We do not eat pork", "I don't eat pork"),
        ("We live in Ghent", "I live in Ghent"),
        ("We could live on noodles", "I could live on noodles"),
        ("My wife's a vegan", "My wife is a vegan"),
        ("My son's got asthma", "My son has got asthma"),
    ],
)
def test_other_wordings_make_the_same_claims(said, plain):
    assert (read(said).claims, read(said).facts) == (read(plain).claims, read(plain).facts)


@pytest.mark.parametrize("heading", ["Dropped from Project Beacon", "Cut from the Beacon app"])
def test_a_heading_says_where_from_and_the_rest_says_what_was_dropped(heading):
    claims = read(f"{heading}: SMS alerts").claims
    assert [(each.stance.is_against, each.thing.text) for each in claims] == [(True, "SMS alerts")]
