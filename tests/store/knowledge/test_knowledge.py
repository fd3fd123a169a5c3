import pytest
from hypothesis import given
from hypothesis import strategies as st

from store.errors import InputError
from store.knowledge import Link, builtin_knowledge, load_knowledge
from store.knowledge.names import folded, folded_word
from store.text import words

SITUATIONS = (
    "[eating]\nabout: what to eat\ncues: eat, dinner party\n\n[coding]\nabout: code\ncues: c++\n"
)
CONCEPTS = """\
# Food
prawn IS_A shellfish
shrimp/prawn, crab IS_A shellfish  # the synonym comes after its first use
shellfish, butter, peanut butter IS_A food
paella CONTAINS shrimp
kosher FORBIDS shellfish
food APPLIES_TO eating
c# IS_A language
"""


@pytest.fixture
def load(tmp_path):
    def load(concepts=CONCEPTS, situations=SITUATIONS, encoding="utf-8"):
        (tmp_path / "concepts").mkdir(exist_ok=True)
        (tmp_path / "concepts" / "food.txt").write_bytes(concepts.encode(encoding))
        (tmp_path / "situations.txt").write_text(situations, encoding="utf-8")
        return load_knowledge(tmp_path)

    return load


def test_finds_the_longest_name_with_plurals_and_synonyms_folded(load):
    assert load().concepts_in("PRAWNS, Peanut-butter and C#") == ["shrimp", "peanut butter", "c#"]


def test_ancestors_follow_both_relations_and_situations_only_is_a(load):
    knowledge = load()
    assert knowledge.ancestors("paella") == {"paella", "shrimp", "shellfish", "food"}
    assert knowledge.situations_of("shrimp") == {"eating"}
    assert knowledge.situations_of("paella") == set()
    assert knowledge.forbidden_by("kosher") == {"shellfish"}


def test_situations_keep_their_order_and_match_whole_cues(load):
    knowledge = load()
    assert list(knowledge.situations) == ["eating", "coding"]
    assert knowledge.cued_situations("Two dinner parties, then C++") == {"eating", "coding"}
    assert knowledge.cued_situations("a great dinner in C") == set()


def test_links_extend_a_copy_and_change_its_digest(load):
    knowledge = load()
    assert "food" not in knowledge.ancestors("zorb")
    extended = knowledge.with_links([Link("zorb", "IS_A", "crabs")])
    assert "food" in extended.ancestors("zorb")
    assert extended.digest != knowledge.digest
    assert knowledge.concept("zorb") is None


def test_a_cycle_does_not_hang(load):
    assert load("a IS_A b\nb CONTAINS a\n").ancestors("a") == {"a", "b"}


def test_a_file_saved_on_windows_reads_the_same(load):
    expected = list(load().links())
    assert list(load(CONCEPTS.replace("\n", "\r\n"), encoding="utf-8-sig").links()) == expected


@pytest.mark.parametrize(
    "line", ["crab is shellfish", "a IS_A b IS_A c", "a, , b IS_A c", "food APPLIES_TO flying"]
)
def test_a_malformed_line_is_named(load, line):
    with pytest.raises(InputError, match=r"food\.txt, line 3"):
        load(f"# Food\n\n{line}\n")


def test_a_malformed_situation_or_encoding_is_named(load):
    with pytest.raises(InputError, match=r"situations\.txt, line 1"):
        load(situations="cues: eat\n")
    with pytest.raises(InputError, match=r"food\.txt cannot be read"):
        load(encoding="utf-16")


def test_nothing_built_in_is_a_kind_of_itself():
    knowledge = builtin_knowledge()
    circular = [
        link
        for link in knowledge.links()
        if link.relation == "IS_A" and link.source in knowledge.kinds(link.target)
    ]
    assert circular == []


@given(st.lists(st.sampled_from([*builtin_knowledge().concepts(), "mice", "teeth", "cookie"])))
def test_the_quick_way_of_folding_agrees_with_the_slow(names):
    for name in names:
        assert folded(name) == " ".join(map(folded_word, words(name)))
