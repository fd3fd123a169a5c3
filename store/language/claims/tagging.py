"""Giving each stretch of tokens its role."""

from collections.abc import Sequence
from dataclasses import replace

from store.knowledge import Knowledge
from store.knowledge.names import folded_word
from store.language.claims.lookup import by_section
from store.language.claims.numbers import bound_at, number_at, period_at
from store.language.claims.terms import AGAINST, HELPING, IN_FAVOUR, Role, Term
from store.language.claims.times import time_at
from store.language.claims.tokens import Token
from store.language.claims.vocabulary import listed

# The parser reads these itself, so "peanut allergy" and "no car" are never taken as one concept.
_NEVER_IN_A_NAME = frozenset(
    {"allergy", "intolerance", "intolerant", "free", "afraid", "scared", "fear", "quit", "not"}
)
_BEFORE_A_NOUN = frozenset({Role.DETERMINER, Role.MY, Role.NUMBER})
_BEFORE_A_VERB = (
    HELPING
    | AGAINST
    | IN_FAVOUR
    | {Role.SELF, Role.THIRD, Role.NEGATION, Role.BE, Role.SAYS, Role.PAST, Role.BUT, Role.MARK}
    | {Role.AND, Role.OR, Role.RELATIVE, Role.CONDITION, Role.EXCEPT, Role.INSTEAD}
)
_TRANSPARENT = frozenset({Role.FILLER, Role.ONLY, Role.ALWAYS, Role.HEDGE, Role.MOSTLY})
_MAY_BE_NOUNS = AGAINST | {Role.WANT, Role.SAYS, Role.EXCEPT, Role.ABLE, Role.AUXILIARY, Role.TRY}


def tag(tokens: Sequence[Token], knowledge: Knowledge) -> list[Term]:
    words = [folded_word(token.word) for token in tokens]
    terms: list[Term] = []
    start = 0
    while start < len(tokens):
        previous = next((t for t in reversed(terms) if t.role not in _TRANSPARENT), None)
        concept = _concept_at(tokens, words, start, knowledge)
        candidates = [
            time_at(tokens, start),
            period_at(tokens, start),
            number_at(tokens, start),
            _cue_at(tokens, start, previous, concept),
            _verb_at(tokens, start, previous, concept),
            concept,
        ]
        # Of candidates equally long, the first wins.
        term = max(filter(None, candidates), key=lambda term: len(term.tokens), default=None)
        if not term:
            is_word = tokens[start].word[0].isalnum()
            term = Term(Role.WORD if is_word else Role.MARK, (tokens[start],))
        terms.append(term)
        start += len(term.tokens)
    return _with_bounds(terms, tokens)


def _concept_at(
    tokens: Sequence[Token], words: Sequence[str], start: int, knowledge: Knowledge
) -> Term | None:
    for concept, _, end in knowledge.mentions_at(words, start):
        span = tuple(tokens[start:end])
        is_name = span[0].capital and end == start + 1 and span[0].word in _names()
        if not (is_name or _NEVER_IN_A_NAME.intersection(words[start:end])) and not (
            knowledge.is_a(concept, "time slot") and not knowledge.is_a(concept, "season")
        ):
            return Term(Role.WORD, span, concept)
    if tokens[start].possessive and (concept_of_owner := knowledge.concept(tokens[start].lemma)):
        return Term(Role.WORD, (tokens[start],), concept_of_owner)
    return None


def _names() -> frozenset[str]:
    return listed("names when capitalised")


def _cue_at(
    tokens: Sequence[Token], start: int, previous: Term | None, concept: Term | None
) -> Term | None:
    length, name = by_section("cues").at(tokens, start)
    if not length:
        return None
    role, first = Role(name), tokens[start]
    if length == 1 and first.capital and not first.text.isupper() and previous:
        # "I write Go", "my friend Will", though not the word after "Diet:".
        return Term(role, (first,)) if previous.role is Role.MARK else None
    if length == 1 and first.text == "US":
        return None
    after_determiner = previous is not None and previous.role in _BEFORE_A_NOUN
    if length == 1 and after_determiner and role in _MAY_BE_NOUNS and role is not Role.WANT:
        return None
    if role is Role.LIKE and first.word == "like" and previous and _is_comparing(previous):
        role = Role.EXAMPLE
    if role is Role.PREFER and first.lemma == "go" and not after_determiner:
        return None
    if role is Role.FILLER and concept:
        return None
    return Term(role, tuple(tokens[start : start + length]))


def _is_comparing(previous: Term) -> bool:
    """ "Sports like tennis", but "my kids like tennis"."""
    people = listed("people") | listed("one person") | listed("pets")
    return previous.role is Role.WORD and previous.lemma not in people and not previous.capital


def _verb_at(
    tokens: Sequence[Token], start: int, previous: Term | None, concept: Term | None
) -> Term | None:
    length, section = by_section("verbs").at(tokens, start)
    first = tokens[start]
    if not length or (first.capital and previous and previous.role is not Role.MARK):
        return None
    following = tokens[start + length] if start + length < len(tokens) else None
    if not _is_verb(first, previous, following, is_concept=concept is not None):
        return None
    return Term(Role.VERB, tuple(tokens[start : start + length]), section)


def _is_verb(
    token: Token, previous: Term | None, following: Token | None, *, is_concept: bool
) -> bool:
    """Most verbs are nouns too, so the words on either side decide."""
    is_gerund = token.word.endswith("ing") and token.word != token.lemma
    is_plural = token.word.endswith("s") and token.word != token.lemma
    if token.lemma == "have":
        return True
    if previous is None or previous.role is Role.MARK:
        return not (following and following.lemma in ("be", ":") and not is_gerund) and not (
            is_plural and is_concept
        )
    if previous.role in (Role.SELF, Role.THIRD) or previous.role in HELPING:
        return True
    if previous.role is Role.WORD:
        is_person = previous.lemma in listed("people") or previous.capital
        ends_phrase = following is None or not following.word[0].isalnum()
        return (
            not ends_phrase and not is_gerund and (is_plural or token.is_past or is_person)
        ) or (_is_someone(previous) and not previous.tokens[-1].possessive and not is_gerund)
    if previous.role in (Role.PREPOSITION, Role.CONTAINING, Role.WITHOUT):
        return is_gerund or (previous.word == "to" and token.word == token.lemma)
    if previous.role is Role.VERB:
        return is_gerund or (previous.lemma in ("have", "get") and not is_plural and not is_concept)
    if previous.role in (Role.TIME, Role.PERIOD):
        return False
    if previous.role in AGAINST | IN_FAVOUR or previous.word == "no":
        takes_verb = previous.word.endswith((" to", "rather", " me", " us"))
        return is_gerund or (takes_verb and token.word == token.lemma)
    return previous.role in _BEFORE_A_VERB and not (is_plural and is_concept)


def _is_someone(term: Term) -> bool:
    return term.lemma in listed("people") | listed("one person") | listed("pets")


def _with_bounds(terms: list[Term], tokens: Sequence[Token]) -> list[Term]:
    """Words like "under" and "budget" are bounds only where there is a number to bound."""
    if not any(term.role is Role.NUMBER for term in terms):
        return terms
    bounded: list[Term] = []
    start = covered = 0
    for index, term in enumerate(terms):
        if start >= covered:
            bound = bound_at(tokens, start) if term.role is not Role.NUMBER else None
            if (
                bound
                and _bounds_a_number(bound, terms[index + 1 :])
                and (len(bound.tokens) >= len(term.tokens))
            ):
                bounded.append(bound)
                covered = start + len(bound.tokens)
            elif (
                term.word == "no more"
                and tokens[start + 2 :][:1]
                and tokens[start + 2].word == "than"
            ):
                bounded.append(replace(term, role=Role.BOUND, value="at most"))
                covered = start + 3
            else:
                bounded.append(term)
        start += len(term.tokens)
    return bounded


def _bounds_a_number(bound: Term, later: list[Term]) -> bool:
    if bound.value in ("at most", "at least") and bound.word != "only":
        return True
    near = later[: len(bound.tokens) + (2 if bound.word == "only" else 1)]
    return any(term.role is Role.NUMBER for term in near)
