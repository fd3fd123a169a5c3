"""Cutting a statement into clauses, each with one subject and one thing said of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from store.knowledge import Knowledge
from store.nlp.claims.model import Person
from store.nlp.claims.people import person_at
from store.nlp.claims.tense import is_over
from store.nlp.claims.terms import AGAINST, AGAINST_AFTER, IN_FAVOUR, PREDICATING, Role, Term
from store.nlp.claims.tokens import SENTENCE_ENDS

ASIDE_MARKS = ("(", ")", "-", "—", "–")
_JOINS = frozenset({Role.AND, Role.OR, Role.MARK})
_LEADING = frozenset({Role.FILLER, Role.ONLY, Role.ALWAYS, Role.MOSTLY, Role.HEDGE, Role.RECENT})
_STANCE_CUES = AGAINST | IN_FAVOUR | {Role.NEGATION, Role.TRY, Role.HEDGE}
_SUBORDINATING = frozenset({Role.RELATIVE, Role.REASON, Role.CONDITION, Role.EXCEPT})


@dataclass(slots=True)
class Clause:
    terms: list[Term]
    """Without the subject, if that is someone other than the speaker."""
    sentence: int
    link: Term | None = None
    """The word or mark that joins it to the clause before."""
    who: Person = field(default_factory=Person)
    has_subject: bool = False
    """It says whom it is about, unlike an order or a fragment."""
    owns_subject: bool = False
    """The subject is something of `who`'s: "my dog's name"."""
    inherited: list[Term] = field(default_factory=list)
    """Cues shared with the clause before: the "don't" of "I don't smoke or drink"."""
    past: bool = False

    def has(self, *roles: Role) -> bool:
        return any(term.role in roles for term in self.terms)

    def says(self, *words: str) -> bool:
        return any(term.word in words for term in self.terms)


def clauses_of(terms: Sequence[Term], knowledge: Knowledge) -> list[Clause]:
    clauses: list[Clause] = []
    for number, sentence in enumerate(_sentences(terms)):
        for link, part in _cut(sentence, knowledge):
            clause = Clause(part, number, link)
            _settle_subject(clause, clauses, knowledge)
            clause.past = is_over(clause.terms, has_subject=clause.has_subject)
            if link and link.role in _JOINS and clauses and not clause.has_subject:
                _share(clauses[-1], clause, link)
            clauses.append(clause)
    return clauses


def _sentences(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """A question claims nothing."""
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
    if term.role in (Role.BUT, Role.SAYS) or term.word in ASIDE_MARKS:
        return True
    if not before:
        return False
    if term.role is Role.REASON:
        return term.word != "since" or _starts_clause(after, knowledge)
    if before[0].role is Role.CONDITION and not any(each.word == "," for each in before):
        return False  # "When I travel, ..." is the setting of what follows.
    if term.role is Role.SELF:
        return term.word != "you" and _is_new_subject(before)
    if term.role not in _JOINS:
        return False
    if term.word == "," and before[0].word == "as":
        return True
    if not any(each.role in PREDICATING | AGAINST_AFTER for each in before):
        is_a_label = term.word in (",", "and", ":") and before[0].role in (Role.WORD, Role.NUMBER)
        is_apposition = any(each.role is Role.MY for each in before)
        return is_a_label and not is_apposition and _starts_clause(after, knowledge)
    return _starts_clause(after, knowledge) or _has_own_verb(after, before)


def _is_new_subject(before: list[Term]) -> bool:
    """Not the I of "when I travel", nor of "sushi is something I love"."""
    said = [term for term in before if term.role in PREDICATING]
    is_inverted = all(term.role in (Role.NEGATION, Role.AUXILIARY, Role.ABLE) for term in said)
    if before[-1].role in (Role.CONDITION, Role.EXCEPT) or (is_inverted and before[-1] in said):
        return False
    if not said:
        return False
    return any(term.role is Role.SELF for term in before) or not any(
        t.role is Role.BE for t in said
    )


def _starts_clause(terms: list[Term], knowledge: Knowledge) -> bool:
    terms = [term for term in terms[:12] if term.role not in _LEADING]
    if not terms or terms[0].word == "non":
        return False
    if terms[0].role in PREDICATING | {Role.SELF, Role.THIRD} or terms[0].word == "it":
        # In "fine wine" and "great food" the cue is only an adjective.
        is_adjective = terms[0].word in ("fine", "great") and len(terms) > 1
        return not is_adjective
    named = person_at(terms, knowledge)
    return named is not None and any(term.role in PREDICATING for term in terms[named[0] :][:1])


def _has_own_verb(after: list[Term], before: list[Term]) -> bool:
    """As in "I love tea and coffee is vile", but not "I find tea and coffee vile"."""
    for term in after:
        if term.role in _JOINS | _SUBORDINATING | {Role.SELF, Role.BUT}:
            return False
        if term.role in (Role.BE, Role.HARM_AFTER, Role.DISLIKE_AFTER):
            return not any(each.lemma == "find" for each in before)
    return False


def _settle_subject(clause: Clause, earlier: list[Clause], knowledge: Knowledge) -> None:
    terms = clause.terms
    start = next((n for n, term in enumerate(terms) if term.role not in _LEADING), 0)
    first_predicate = next((n for n, t in enumerate(terms) if t.role in PREDICATING), len(terms))
    if any(term.role is Role.SELF for term in terms[: first_predicate + 1]):
        clause.has_subject = True
        _hand_over(clause, knowledge)
    elif named := person_at(terms[start:], knowledge):
        length, clause.who = named
        clause.has_subject = True
        clause.owns_subject = terms[start + length - 1].tokens[-1].possessive
        clause.terms = terms[:start] + terms[start + length :]
    elif terms[start].role is Role.THIRD and (someone := _last_named(earlier, knowledge)):
        clause.who, clause.has_subject = someone, True
    elif terms[start].word in ("he", "she"):
        clause.who, clause.has_subject = Person(terms[start].word), True
    elif clause.link and earlier and clause.link.role is not Role.SAYS:
        clause.who = earlier[-1].who


def _hand_over(clause: Clause, knowledge: Knowledge) -> None:
    """Reads "I don't let my son drive" as "my son doesn't drive"."""
    for index, term in enumerate(clause.terms):
        named = term.lemma in ("let", "allow") and person_at(clause.terms[index + 1 :], knowledge)
        if named and (rest := clause.terms[index + 1 + named[0] :]):
            clause.who, clause.terms = named[1], clause.terms[:index] + rest
            return


def _last_named(clauses: list[Clause], knowledge: Knowledge) -> Person | None:
    for clause in reversed(clauses):
        if clause.who != Person():
            return clause.who
        for start in range(1, len(clause.terms)):
            if named := person_at(clause.terms[start:], knowledge):
                return named[1]
    return None


def _share(previous: Clause, clause: Clause, link: Term) -> None:
    """Joined verbs share their stance, their tense and what follows the last of them."""
    at = next((n for n, term in enumerate(clause.terms) if term.role in PREDICATING), None)
    if at is None or not previous.terms:
        return
    # After "or" it is a verb in its own right: "I don't smoke or do drugs".
    is_doing = link.role is Role.OR and clause.terms[at].lemma == "do"
    if clause.terms[at].role is not Role.VERB and not is_doing:
        return
    verb, last = clause.terms[at].tokens[0], previous.terms[-1]
    in_list = link.word == "," and last.role is Role.VERB
    if (link.role is Role.OR or in_list or verb.is_gerund) and not clause.has(*_STANCE_CUES):
        cues = (*previous.inherited, *previous.terms)
        clause.inherited = [term for term in cues if term.role in _STANCE_CUES]
    is_same_tense = verb.is_past or link.role is Role.OR or previous.says("used to")
    clause.past |= previous.past and is_same_tense and not clause.says("now")
    needs_object = last.role is Role.VERB and last.value != "move" and last.lemma != "drink"
    if needs_object and not (verb.is_gerund or is_doing):
        previous.terms += clause.terms[at + 1 :]
    elif link.role is Role.OR and not previous.has(Role.TIME):
        previous.terms += [term for term in clause.terms if term.role is Role.TIME]
