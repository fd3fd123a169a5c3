"""From a statement to its reading."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from store.knowledge import Knowledge
from store.language.claims.amounts import amounts_in
from store.language.claims.claims import claims_in, taken_for_granted
from store.language.claims.clauses import clauses_of
from store.language.claims.facts import facts_in
from store.language.claims.implied import implied_bans
from store.language.claims.keys import key_of
from store.language.claims.matching import falls_under
from store.language.claims.mentions import mentions_in
from store.language.claims.model import MENTION, Claim, Person, Reading, Stance
from store.language.claims.shapes import Shape, Slot, shape_of
from store.language.claims.stances import stance_of
from store.language.claims.tagging import tag
from store.language.claims.terms import Role
from store.language.claims.tokens import tokenise

MAX_TOKENS = 500
"""More than any card holds. The rest of a longer text is not read."""


@lru_cache(maxsize=2048)
def read_claims(text: str, knowledge: Knowledge) -> Reading:
    terms = tag(tokenise(text)[:MAX_TOKENS], knowledge)
    shapes = [shape_of(clause, knowledge) for clause in clauses_of(terms, knowledge)]
    for previous, shape in zip(shapes, shapes[1:], strict=False):
        _resolve_pronoun(shape, previous)
    stances = [stance_of(shape) for shape in shapes]
    claims, amounts, facts = [], [], []
    for shape, stance in zip(shapes, stances, strict=True):
        sentence = [each for each in shapes if each.clause.sentence == shape.clause.sentence]
        if stance and not _is_remark(shape):
            claims += claims_in(shape, stance, knowledge)
        claims += [*implied_bans(shape, stance, knowledge), *taken_for_granted(shape)]
        amounts += amounts_in(shape, stance, sentence, knowledge)
        facts += facts_in(shape, stance, knowledge)
    claims = list(dict.fromkeys(_with_own_exceptions(claims, knowledge)))
    return Reading(
        about=str(_about(shapes)),
        key=key_of(text),
        mentions=mentions_in(shapes, claims, knowledge),
        claims=tuple(claims),
        amounts=tuple(amounts),
        facts=tuple(facts),
        says_one_thing=len(facts) < 2
        and sum(max(len(s.at(Slot.OBJECT)), bool(s.cues)) for s in shapes) < 2,
    )


def _about(shapes: list[Shape]) -> Person:
    """Someone else only if nothing is said of the speaker."""
    people = [shape.clause.who for shape in shapes if shape.clause.has_subject]
    return people[0] if people and people[0].role not in ("he", "she", "they") else Person()


def _is_remark(shape: Shape) -> bool:
    """A label in brackets, as in "No red meat (diet)", takes no side."""
    link = shape.clause.link
    return link is not None and link.word in ("(", ")", "-", "—", "–") and not shape.cues


def _resolve_pronoun(shape: Shape, previous: Shape) -> None:
    """In "I love cheese but can't eat it", give the second clause the cheese."""
    refers_back = shape.clause.has(Role.PRONOUN) or any(
        t.word == "they" for t in shape.clause.terms
    )
    if refers_back and not shape.at(Slot.SUBJECT, Slot.OBJECT):
        antecedents = previous.at(Slot.OBJECT) or previous.at(Slot.SUBJECT)
        shape.phrases += [replace(p, slot=Slot.OBJECT, cues_before=0) for p in antecedents]


def _with_own_exceptions(claims: list[Claim], knowledge: Knowledge) -> Iterator[Claim]:
    """ "I'm vegetarian but I eat fish" excepts fish. "I love it but can't have it" is a ban."""
    bans = [claim for claim in claims if claim.stance.is_against]
    for claim in claims:
        if claim.stance.is_against:
            own = [
                other.thing
                for other in claims
                if not other.stance.is_against
                and other.verb != MENTION
                and other.who == claim.who
                and other.thing.keys != claim.thing.keys
                and other.stance in (Stance.DOES, Stance.ALLOWS, Stance.LIKES, Stance.ONLY)
                and (falls_under(other.thing, claim.thing, knowledge))
            ]
            yield replace(claim, exceptions=(*claim.exceptions, *own))
        elif not any(
            ban.who == claim.who
            and ban.thing.keys == claim.thing.keys
            and not ban.setting
            and ban.verb in (claim.verb, "react", "eat", "any")
            and claim.verb != MENTION
            for ban in bans
        ):
            yield claim
