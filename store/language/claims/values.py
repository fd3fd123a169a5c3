"""Reading the value of a fact: a place, a name, a number, a date or a time."""

from collections.abc import Sequence
from itertools import takewhile

from store.knowledge import Knowledge
from store.language.claims.model import Part, Thing
from store.language.claims.terms import Role, Term
from store.language.claims.things import part_of
from store.language.claims.vocabulary import listed

PLACE, NAME, NUMBER, DATE, TIME = "place", "name", "number", "date", "time"
CHOICE = "choice"
"""One of a set in which any two differ, unless one is a kind of the other."""
CONCEPT = "concept"
"""A concept, which differs only from its siblings."""
REGION = "world region"
_MOST_TERMS_BEFORE_A_NAME = 7


def value_of_sort(sort: str, terms: Sequence[Term], knowledge: Knowledge) -> Thing | None:
    if sort == NUMBER:
        return _number(terms)
    if sort == DATE:
        return _date(terms)
    if sort == TIME:
        return _time(terms)
    return _name(terms, knowledge, is_place=sort == PLACE)


def described(
    terms: Sequence[Term], knowledge: Knowledge, *, is_sure: bool
) -> tuple[Thing, str] | None:
    """The value in "my X is ...", and its sort. `is_sure`: any words at all are a value."""
    terms = [
        term
        for term in terms
        if term.role not in (Role.DETERMINER, Role.NEGATION, Role.RECENT) or term.text == "A"
    ]
    for sort, value in ((DATE, _date(terms)), (TIME, _time(terms))):
        if value:
            return value, sort
    terms = terms[1:] if terms and terms[0].word == "to" else terms
    words = list(
        takewhile(
            lambda t: t.role in (Role.WORD, Role.NUMBER) or t.capital or t.word == "of", terms
        )
    )
    if not words:
        return None
    if words[0].quantity and len(words) == 1 and (value := _number(words)):
        return value, f"{NUMBER} {words[0].quantity.unit}".strip()
    thing = Thing(" ".join(term.text for term in words), tuple(map(part_of_any, words)))
    if is_sure:
        return thing, CHOICE
    if any(term.capital for term in words):
        return _name(words, knowledge, is_place=False) or thing, NAME
    return (thing, CONCEPT) if len(words) == 1 and words[0].value else None


def part_of_any(term: Term) -> Part:
    return part_of(term) if term.role is Role.WORD else Part(term.text, term.word)


def _number(terms: Sequence[Term]) -> Thing | None:
    numbers = [term for term in terms[:3] if term.quantity]
    if not numbers or not numbers[0].quantity:
        return None
    period = next((term.value for term in terms if term.role is Role.PERIOD), "")
    key = f"{numbers[0].quantity.value:.6g}"
    return Thing(numbers[0].text, (Part(numbers[0].text, key),), medium=period)


def _date(terms: Sequence[Term]) -> Thing | None:
    words = [token.word for term in terms for token in term.tokens]
    month = next((word for word in words if word in listed("months", "measures")), None)
    if not month or (
        month == "may" and not any(token.capital for t in terms for token in t.tokens)
    ):
        return None
    days = [
        w.rstrip("stndrh")
        for w in words
        if w.rstrip("stndrh").isdecimal() and len(w.rstrip("stndrh")) <= 2
    ]
    named = [*days[:1], month]
    return Thing(" ".join(named).title(), tuple(Part(word, word) for word in named))


def _time(terms: Sequence[Term]) -> Thing | None:
    times = [
        term
        for term in terms
        if term.time and not term.time.vague and term.value not in ("before", "after")
    ]
    keys = {
        *(f"minute {min(t.time.minutes)}" for t in times if t.time and t.time.minutes),
        *(f"days {sorted(t.time.days)}" for t in times if t.time and 0 < len(t.time.days) < 7),
    }
    text = " ".join(term.text for term in times)
    return Thing(text, tuple(Part(text, key) for key in sorted(keys))) if keys else None


def _name(terms: Sequence[Term], knowledge: Knowledge, *, is_place: bool) -> Thing | None:
    """The first name among the terms, with any that qualify it: "Austin, Texas"."""
    named: list[Term] = []
    for index, term in enumerate(terms[:_MOST_TERMS_BEFORE_A_NAME]):
        if _is_named(term, knowledge, is_place=is_place, comes_first=index == 0 == len(terms) - 1):
            named.append(term)
        elif (
            (named and not (is_place and term.word in (",", "in")))
            or term.role in (Role.CONTAINING, Role.MY, Role.REASON, Role.CONDITION, Role.AND)
            or (term.word in ("for", "from", "of", "near") and not named and index)
        ):
            break
    if not named:
        return None
    return Thing(" ".join(term.text for term in named), tuple(map(part_of_any, named)))


def _is_named(term: Term, knowledge: Knowledge, *, is_place: bool, comes_first: bool) -> bool:
    if term.role is not Role.WORD or term.word in listed("months", "measures") | listed("titles"):
        return False
    if is_place and term.value:
        return knowledge.is_a(term.value, REGION)
    if term.value and knowledge.is_a(term.value, REGION) and term.value not in ("jordan",):
        return is_place
    return term.capital or (
        comes_first and not term.value and term.lemma not in listed("usual places")
    )
