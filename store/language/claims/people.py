"""Whom a clause is about: "my sister Ana", "our dog", "Ana"."""

from collections.abc import Sequence

from store.knowledge import Knowledge
from store.language.claims.model import Person
from store.language.claims.terms import AGAINST_AFTER, PREDICATING, Role, Term
from store.language.claims.vocabulary import listed, table

_ONLY_PEOPLE_DO = frozenset({Role.ALLERGY, Role.DISLIKE, Role.FORBID, Role.ABLE, Role.WANT})
_MOST_WORDS_BEFORE_ROLE = 4


def person_at(
    terms: Sequence[Term], knowledge: Knowledge, *, in_object: bool = False
) -> tuple[int, Person | None]:
    """How many terms at the start name someone other than the speaker, and whom."""
    if not terms:
        return 0, None
    if terms[0].role in (Role.MY, Role.DETERMINER):
        return _by_role(terms, knowledge)
    if terms[0].role is Role.WORD and len(terms) > 1:
        if terms[1].word == "," and len(terms) > 3 and terms[2].role is Role.MY:
            length, person = _by_role(terms[2:], knowledge)
            if person and terms[0].text.istitle():
                return length + 2, Person(person.role, terms[0].text)
        role = role_of(terms[0])
        if role and terms[1].role in PREDICATING and terms[0].lemma not in listed("pets"):
            return (1, Person(role)) if terms[0].word == terms[0].lemma else (0, None)
        if not in_object and _is_name(terms, knowledge):
            return 1, Person("", terms[0].text.removesuffix("'s"))
    return 0, None


def role_of(term: Term) -> str:
    """ "Mother" for "Mum", and nothing for a word that is not a person or a pet."""
    word = term.lemma if term.lemma in _roles() else term.value
    return table("same person").get(word, word) if word in _roles() else ""


def _roles() -> frozenset[str]:
    return listed("people") | listed("one person") | listed("pets")


def _by_role(terms: Sequence[Term], knowledge: Knowledge) -> tuple[int, Person | None]:
    end = 1
    while end < min(len(terms), 1 + _MOST_WORDS_BEFORE_ROLE + 2) and terms[end].role in (
        Role.WORD,
        Role.NUMBER,
        Role.FILLER,
        Role.LIKE,
    ):
        if terms[end].role is Role.LIKE and terms[end].word != "best":
            break
        end += 1
    roles = [n for n in range(1, end) if role_of(terms[n]) or _pet(terms[n], knowledge)]
    if not roles or (terms[0].role is not Role.MY and terms[0].word not in ("the", "his", "her")):
        return 0, None
    at = roles[-1]
    role = role_of(terms[at]) or _pet(terms[at], knowledge)
    rest = terms[at + 1 :]
    commas = int(len(rest) > 2 and rest[0].word == "," and rest[2].word == ",")
    if rest[commas:] and rest[commas].role is Role.WORD and rest[commas].capital:
        if not terms[at].tokens[-1].possessive:
            return at + 2 + 2 * commas, Person(role, rest[commas].text.removesuffix("'s"))
    # "My dog walker" and "my family history" are not the dog or the family.
    is_modifier = bool(rest) and rest[0].role is Role.WORD and not rest[0].word.endswith("s")
    if is_modifier and not terms[at].tokens[-1].possessive:
        return 0, None
    return at + 1, Person(role)


def _pet(term: Term, knowledge: Knowledge) -> str:
    return next((kind for kind in ("dog", "cat") if knowledge.is_a(term.value or None, kind)), "")


def _is_name(terms: Sequence[Term], knowledge: Knowledge) -> bool:
    """A capital proves nothing at the start of a sentence, so what follows has to."""
    first = terms[0]
    rest = [term for term in terms[1:] if term.role not in (Role.FILLER, Role.ALWAYS, Role.ONLY)]
    if not first.text[0].isupper() or len(first.tokens) > 1 or not rest:
        return False
    if first.word.endswith("ing") or any(term.role in (Role.MY, Role.ME) for term in rest[:3]):
        return False
    if any(term.role in (Role.HARM_AFTER, Role.DISLIKE_AFTER) for term in rest):
        return False
    cues = [
        term
        for term in rest[:4]
        if term.role not in (Role.BE, Role.AUXILIARY, Role.NEGATION, Role.DETERMINER)
    ]
    if not cues or rest[0].role not in PREDICATING:
        return False
    said = cues[0]
    feels = said.role in _ONLY_PEOPLE_DO | {Role.LIKE, Role.PREFER} and (
        said.role is Role.ALLERGY or (rest[0].role is not Role.BE and len(rest) > 1)
    )
    if first.value and first.word not in listed("names when capitalised"):
        return feels and said.role in (Role.ALLERGY, Role.DISLIKE, Role.LIKE)
    acts = said.role is Role.VERB and said.value != "any" and rest[0].role is not Role.BE
    is_human = knowledge.is_a(said.value or None, "diet", "condition", "religion", "job")
    is_singular = (
        rest[0].word.endswith("s")
        or rest[0].role in (Role.ABLE, Role.NEGATION)
        or rest[0].tokens[0].is_past
    )
    has_allergy = any(term.role in AGAINST_AFTER for term in rest)
    return (
        is_singular
        and not first.word.endswith("ly")
        and (feels or acts or is_human or has_allergy)
        and said.lemma not in ("must", "can")
    ) or (said.role is Role.ABLE and not first.word.endswith("s"))
