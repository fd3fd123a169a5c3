import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from phoenix_tui import Edge, InputError, Link, NotFoundError, Phoenix
from store.graph.paths import concept_path
from store.knowledge import builtin_knowledge


def labels(around):
    return {node.label for node in around.nodes}


def test_cypher_finds_a_path_to_every_ancestor():
    knowledge = builtin_knowledge()
    for concept in random.Random(0).sample(knowledge.concepts(), 10):
        for ancestor in knowledge.ancestors(concept) - {concept}:
            path = concept_path(knowledge, concept, ancestor)
            assert (path[0].source, path[-1].target) == (concept, ancestor)
            assert all(step.target in knowledge.targets(*step[:2]) for step in path)
    assert concept_path(knowledge, "beef", "ribeye") == ()


def test_a_neighbourhood_has_labelled_edges(phoenix):
    rule = phoenix.add("I never eat beef", hard=True)
    liking = phoenix.add("I love brisket", kind="preference")
    assert set(phoenix.neighbourhood(liking.short_id).edges) >= {
        Edge("user", "PREFERS", liking.id),
        Edge(liking.id, "CONFLICTS_WITH", rule.id),
        Edge(rule.id, "OVERRIDES", liking.id),
        Edge(liking.id, "MENTIONS", "entity:brisket"),
        Edge("entity:brisket", "IS_A", "entity:beef"),
        Edge(rule.id, "FORBIDS", "entity:beef"),
    }
    assert phoenix.neighbourhood("Briskets", 1).centre.id == "entity:brisket"
    assert phoenix.neighbourhood("eating", 1).centre.more > 0
    assert phoenix.neighbourhood().centre.kind == "user"
    with pytest.raises(InputError):
        phoenix.neighbourhood(depth=99)


def test_a_friend_and_a_country_are_separate(phoenix):
    friend = phoenix.add("My friend Jordan is a nurse")
    trip = phoenix.add("I want to visit Jordan")
    assert {node.card for node in phoenix.neighbourhood("Jordan", 1).nodes} == {None, friend}
    assert {node.card for node in phoenix.neighbourhood("jordan", 1).nodes} == {None, trip}


def test_related_cards_come_through_concepts(phoenix):
    texts = ("I love brisket", "I never eat red meat", "I like roast beef", "I use Vim")
    brisket, rule, sibling, _ = map(phoenix.add, texts)
    assert [card.id for card in phoenix.related(brisket.id)] == [rule.id, sibling.id]


def test_it_catches_up_with_other_writers(phoenix):
    assert labels(phoenix.neighbourhood()) == {"you"}
    with Phoenix.open() as other:
        card = other.add("I take zorblatin")
        assert "zorblatin" in labels(phoenix.neighbourhood())
        other.edit(card.id, text="I take quuxamol")
        assert labels(phoenix.neighbourhood()) == {"you", "I take quuxamol", "quuxamol"}
        other.forget(card.id)
    assert labels(phoenix.neighbourhood()) == {"you"}
    for name in ("quuxamol", "') DETACH DELETE n //"):
        with pytest.raises(NotFoundError):
            phoenix.neighbourhood(name)


def test_edges_between_cards_follow_decisions(phoenix):
    phoenix.add("I never eat beef", hard=True)
    phoenix.add("I love brisket", hard=False)
    (conflict,) = phoenix.conflicts()

    def relations():
        return {edge.relation for edge in phoenix.neighbourhood(conflict.first.id, 1).edges}

    assert "CONFLICTS_WITH" in relations()
    phoenix.resolve(conflict.id, keep=conflict.first.id)
    assert relations() & {"CONFLICTS_WITH", "OVERRIDES", "SUPERSEDES"} == {"SUPERSEDES"}


def test_threads_may_write_and_walk_at_once(phoenix):
    phoenix.add("I never eat beef", hard=True)

    def add_and_walk(dish):
        card = phoenix.add(f"I love {dish}", hard=False)
        return len(phoenix.related(card.id)) > 0 and dish in labels(phoenix.neighbourhood(card.id))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(add_and_walk, ["brisket", "ribeye", "pastrami", "oxtail"]))
    assert len(phoenix.conflicts()) == 4


def test_a_link_reveals_a_conflict_and_undo_takes_it_back(phoenix):
    phoenix.add("I'm allergic to peanuts", hard=True)
    phoenix.add("I love zorb cakes", hard=False)
    assert phoenix.link("Zorb cake", "contains", "Peanuts") == Link(
        "zorb cake", "CONTAINS", "peanut"
    )
    assert phoenix.conflicts()[0].explanation.startswith("zorb cake")
    assert "peanut" in labels(phoenix.neighbourhood("zorb cake", 1))
    phoenix.undo()
    assert (phoenix.links(), phoenix.conflicts()) == ([], [])


def test_a_link_high_up_reaches_the_cards_below_it(phoenix):
    phoenix.add("I must avoid zorblatin", hard=True)
    phoenix.add("I love ribeye", hard=False)
    phoenix.link("beef", "CONTAINS", "zorblatin")
    assert len(phoenix.conflicts()) == 1
    phoenix.unlink("beef", "CONTAINS", "zorblatin")
    assert phoenix.conflicts() == []


@pytest.mark.parametrize(
    "link",
    [
        ("beef", "EATS", "grass"),
        ("beef", "APPLIES_TO", "nothing"),
        ("meat", "IS_A", "beef"),
        ("beef", "IS_A", "Beefs"),
        ("!", "IS_A", "beef"),
    ],
)
def test_a_bad_link_is_refused(phoenix, link):
    with pytest.raises(InputError):
        phoenix.link(*link)
    assert phoenix.links() == []


def test_a_built_in_link_cannot_be_unlinked(phoenix):
    with pytest.raises(NotFoundError):
        phoenix.unlink("beef", "IS_A", "red meat")
