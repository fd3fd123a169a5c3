"""Cutting a statement into clauses, each with one subject and one thing said of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from store.knowledge import Knowledge
from store.language.claims.model import Person
from store.language.claims.people import person_at
from store.language.claims.terms import (
    AGAINST,
    AGAINST_AFTER,
    IN_FAVOUR,
    PREDICATING,
    Role,
    Term,
)
from store.language.claims.tokens import SENTENCE_ENDS
from store.language.claims.vocabulary import listed

_JOINS = frozenset({Role.AND, Role.OR, Role.MARK})
_LEADING = frozenset({Role.FILLER, Role.ONLY, Role.ALWAYS, Role.MOSTLY, Role.HEDGE, Role.RECENT})
_STANCE_CUES = AGAINST | IN_FAVOUR | {Role.NEGATION, Role.TRY, Role.HEDGE}


@dataclass(slots=True)
class Clause:
    terms: list[Term]
    """Without the subject, if that is a person."""
    sentence: int
    who: Person = field(default_factory=Person)
    has_subject: bool = False
    owns_subject: bool = False
    """The subject is something of `who`'s: "my dog's name"."""
    link: Term | None = None
    """The word or mark that joins it to the clause before."""
    inherited: list[Term] = field(default_factory=list)
    """Cues shared with the clause before: the "don't" of "I don't smoke or drink"."""
    past: bool = False

    def has(self, *roles: Role) -> bool:
        return any(term.role in roles for term in self.terms)


def clauses_of(terms: Sequence[Term], knowledge: Knowledge) -> list[Clause]:
    clauses: list[Clause] = []
    for number, sentence in enumerate(_sentences(terms)):
        for link, part in _cut(sentence, knowledge):
            clause = Clause(part, number, link=link)
            _settle_subject(clause, clauses, knowledge)
            _inherit(clause, clauses[-1] if link and clauses else None)
            clauses.append(clause)
    return clauses


def _sentences(terms: Sequence[Term]) -> Iterator[list[Term]]:
    sentence: list[Term] = []
    for term in terms:
        if term.role is Role.MARK and term.word in SENTENCE_ENDS:
            if sentence and term.word != "?":
                yield sentence
            sentence = []
        else:
            sentence.append(term)
    if sentence:
        yield sentence


def _cut(terms: list[Term], knowledge: Knowledge) -> Iterator[tuple[Term | None, list[Term]]]:
    link: Term | None = None
    part: list[Term] = []
    for index, term in enumerate(terms):
        if _ends_clause(term, part, terms[index + 1 :], knowledge):
            if part:
                yield link, part
            link, part = term, [term] if term.role is Role.SELF else []
        else:
            part.append(term)
    if part:
        yield link, part


def _ends_clause(term: Term, before: list[Term], after: list[Term], knowledge: Knowledge) -> bool:
    if term.role in (Role.BUT, Role.SAYS) or term.word in ("(", ")", "-", "—", "–"):
        return True
    if term.role is Role.REASON:
        return term.word != "since" or _starts_clause(after, knowledge)
    if term.role is Role.SELF:
        # "When I travel" stays, as the setting of its clause, and so does "the food I love".
        opener = before[-1].role if before else Role.CONDITION
        is_aside = opener in (Role.CONDITION, Role.EXCEPT, Role.AND) or term.word == "you"
        return (
            not is_aside
            and any(each.role in PREDICATING for each in before)
            and (before[0].role is not Role.CONDITION)
        )
    if term.role not in _JOINS or not before:
        return False
    said = [each for each in before if each.role in PREDICATING | AGAINST_AFTER]
    if before[0].role is Role.CONDITION:
        return (
            term.word != ","
            and any(each.word == "," for each in before)
            and _starts_clause(after, knowledge)
        )
    if term.word == "," and before[0].word == "as":
        return True
    if not said:
        return term.word in (",", "and") and len(after) > 1 and after[0].role is Role.NEGATION
    return _starts_clause(after, knowledge) or _is_own_predicate(after, said)


def _starts_clause(terms: list[Term], knowledge: Knowledge) -> bool:
    terms = [term for term in terms if term.role not in _LEADING]
    if not terms:
        return False
    if terms[0].role in PREDICATING | {Role.SELF, Role.THIRD} or terms[0].word == "it":
        return terms[0].word != "non" and not (
            terms[0].role is Role.ALLOW and len(terms) > 1 and terms[1].role is Role.WORD
        )
    length, _ = person_at(terms, knowledge)
    return 0 < length < len(terms) and terms[length].role in PREDICATING


def _is_own_predicate(after: list[Term], said: list[Term]) -> bool:
    """ "I love tea and coffee is vile": what follows the join has a verb of its own."""
    for term in after:
        if term.role in _JOINS or term.role in (
            Role.RELATIVE,
            Role.SELF,
            Role.BUT,
            Role.REASON,
            Role.CONDITION,
            Role.EXCEPT,
        ):
            return False
        if term.role is Role.BE or term.role in (Role.HARM_AFTER, Role.DISLIKE_AFTER):
            return any(each.lemma != "find" for each in said)
    return False


def _settle_subject(clause: Clause, earlier: list[Clause], knowledge: Knowledge) -> None:
    terms = clause.terms
    start = next((n for n, term in enumerate(terms) if term.role not in _LEADING), 0)
    length, person = person_at(terms[start:], knowledge)
    first_predicate = next((n for n, t in enumerate(terms) if t.role in PREDICATING), len(terms))
    if any(term.role is Role.SELF for term in terms[: first_predicate + 1]):
        clause.has_subject = True
    elif length and person:
        clause.who, clause.has_subject = person, True
        clause.terms = terms[:start] + terms[start + length :]
        clause.owns_subject = terms[start + length - 1].tokens[-1].possessive
    elif terms[start].role is Role.THIRD:
        others = [each.who for each in earlier if each.who != Person()]
        named = others or [p for each in earlier for p in _people_in(each.terms, knowledge)]
        clause.who = named[-1] if named else Person(terms[start].word)
        clause.has_subject = True
    elif clause.link and earlier:
        is_advice = clause.link.role is Role.SAYS and clause.link.word.split()[-1] != "decide"
        clause.who = Person() if is_advice else earlier[-1].who


def _people_in(terms: list[Term], knowledge: Knowledge) -> Iterator[Person]:
    start = 0
    while start < len(terms):
        length, person = person_at(terms[start:], knowledge, in_object=True)
        if person:
            yield person
        start += length or 1


def _inherit(clause: Clause, previous: Clause | None) -> None:
    verb = next((t for t in clause.terms if t.role in PREDICATING), None)
    state_is_over = (
        verb is not None
        and verb.tokens[0].is_past
        and verb.tokens[0].lemma in listed("states")
        and verb.role is not Role.PREFER
        and clause.has_subject
        and not any(term.lemma in listed("lasting") for term in clause.terms)
    )
    clause.past = (
        clause.has(Role.PAST)
        or state_is_over
        or (any(map(_is_bygone_year, clause.terms, clause.terms[1:])) and not _changes(clause))
    )
    if clause.past and _changes(clause) and not any(t.word == "used to" for t in clause.terms):
        clause.past = False
    if (
        not previous
        or not clause.link
        or clause.has_subject
        or not verb
        or verb.role is not Role.VERB
    ):
        return
    is_gerund = verb.tokens[0].word.endswith("ing")
    shared = [t for t in (*previous.inherited, *previous.terms) if t.role in _STANCE_CUES]
    in_list = clause.link.word == "," and not any(t.role is Role.WORD for t in previous.terms)
    if clause.link.role is Role.OR or in_list or (is_gerund and clause.link.role in _JOINS):
        clause.inherited = [] if clause.has(*_STANCE_CUES) else shared
    if clause.link.role in _JOINS and not any(term.word == "now" for term in clause.terms):
        clause.past = clause.past or (
            previous.past
            and (
                verb.tokens[0].is_past
                or clause.link.role is Role.OR
                or any(t.word == "used to" for t in previous.terms)
            )
        )


def _changes(clause: Clause) -> bool:
    """Whether it tells of a change whose result still holds, however long ago it was made."""
    return clause.has(Role.QUIT, Role.FORBID) or any(
        term.tokens[0].lemma in listed("changes")
        for term in clause.terms
        if term.role in PREDICATING
    )


def _is_bygone_year(term: Term, following: Term) -> bool:
    year = following.quantity
    return (
        term.word in ("in", "until")
        and year is not None
        and not year.unit
        and 1900 < year.value < 2100
        and term.word == "in"
    )
