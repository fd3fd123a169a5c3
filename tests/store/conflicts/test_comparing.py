import pytest

from store.conflicts.comparing import clash_between
from store.knowledge import builtin_knowledge
from store.language.claims import read_claims


def kind_of(a, b):
    knowledge = builtin_knowledge()
    found = clash_between(read_claims(a, knowledge), read_claims(b, knowledge), knowledge)
    return found and found[0].kind


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("No red meat.", "I love steakhouses.", "rule"),
        ("I'm vegan.", "I want a suede jacket.", "rule"),
        ("I avoid zorblax.", "Zorblax is my favourite.", "rule"),
        ("I only use Linux.", "I love Windows.", "rule"),
        ("No meetings before 10am.", "I like a standup at 8:30.", "rule"),
        ("I only drink at weekends.", "I have wine every night.", "rule"),
        ("My son is allergic to eggs.", "I make omelettes for my son.", "rule"),
        ("I spend at most $50 a month on coffee.", "I buy a $4 latte every day.", "limit"),
        ("I can't run more than 5 km.", "I run four miles on Sundays.", "limit"),
        ("I won't pay over £50 for shoes.", "I want the $400 boots.", "limit"),
        ("I need at least seven hours of sleep.", "I sleep 300 minutes a night.", "limit"),
        ("I love olives.", "Olives are revolting.", "stance"),
        ("I have no siblings.", "My brother is a vet.", "stance"),
        ("I prefer tea to coffee.", "Coffee over tea.", "stance"),
        ("I live in Leeds.", "I moved from Leeds to Porto.", "update"),
        ("My dentist is Dr Rao.", "Dr Lind is my dentist.", "update"),
        ("I prefer tabs.", "Indent with spaces.", "update"),
        ("My book budget is $20 a month.", "My book budget is $30 a month.", "update"),
    ],
)
def test_conflicts(a, b, kind):
    assert kind_of(a, b) == kind


@pytest.mark.parametrize(
    ("a", "b"),
    [
        pytest.param("I never eat fish.", "I keep tropical fish.", id="verb"),
        pytest.param("I'm vegetarian.", "My wife loves ribeye.", id="subject"),
        pytest.param("I'm vegetarian.", "I grill steak for my wife.", id="for someone"),
        pytest.param("No seafood except salmon.", "I love salmon.", id="exception"),
        pytest.param("I'm vegetarian but I eat fish.", "I love cod.", id="concession"),
        pytest.param("I'm coeliac.", "I love gluten-free pasta.", id="free"),
        pytest.param("I'm vegan.", "I love vegan lasagne.", id="modifier"),
        pytest.param("I'm allergic to peanuts.", "I love pad thai without peanuts.", id="without"),
        pytest.param("I don't drink.", "I used to love whisky.", id="past"),
        pytest.param("No coffee after 2pm.", "I love espresso.", id="time"),
        pytest.param("I can't use GPL code at work.", "My hobby code is GPL.", id="place"),
        pytest.param("I hate cheddar.", "I love cheese.", id="direction"),
        pytest.param("I hate tomatoes.", "I love pizza.", id="minor ingredient"),
        pytest.param("I play the piano.", "I play the cello.", id="siblings"),
        pytest.param("I can't swim.", "I want to learn to swim.", id="learning"),
        pytest.param("I live in Lisbon.", "I live in Portugal.", id="refinement"),
        pytest.param("I live in Leeds.", "I hope to move to Porto.", id="wish"),
        pytest.param("Max $50 a month on coffee.", "I spend $5 a week on coffee.", id="period"),
        pytest.param("Max $50 a month on coffee.", "My rent is $900 a month.", id="topic"),
        pytest.param("My name is Tom.", "I have a cat named Pixel.", id="another's name"),
    ],
)
def test_compatible(a, b):
    assert kind_of(a, b) is None
