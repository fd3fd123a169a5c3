"""What a hard rule rules out, from the claim parser's reading of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from store.checking.wording import key_of, words
from store.knowledge import Knowledge
from store.language.claims import Amount, Claim, Reading, Stance, Thing, read_claims
from store.language.claims.model import ANY_VERB, MENTION, Person
from store.language.claims.things import concept_thing
from store.language.claims.tokens import tokenise


@dataclass(frozen=True, slots=True)
class Rule:
    text: str
    keys: tuple[str, ...]
    reading: Reading
    bans: tuple[Claim, ...]
    """Also what is lacked, and the rivals of the one thing that is allowed."""

    @property
    def limits(self) -> tuple[Amount, ...]:
        return self.reading.limits


@lru_cache(maxsize=1024)
def read_rule(text: str, knowledge: Knowledge) -> Rule:
    reading = read_claims(text, knowledge)
    bans = [_trimmed(claim) for claim in reading.claims if claim.stance.is_against]
    bans += _rivals(reading, knowledge)
    if not bans and not reading.limits:
        bans += _implied(text, knowledge)
    return Rule(text, tuple(map(key_of, tokenise(text))), reading, tuple(bans))


def conclusion(ban: Claim) -> str:
    """The ban in words, to end an explanation with."""
    name = " ".join(part.key if part.known else part.text for part in ban.thing.parts)
    if ban.stance is Stance.ONLY:
        return f"your rule allows only {' or '.join(thing.text for thing in ban.exceptions)}"
    if ban.because:
        return f"your rule ({ban.because}) excludes {name}"
    if ban.who != Person():
        who = ban.who.name or f"your {ban.who.role}"
        return f"{who} must avoid {name}"
    if ban.stance is Stance.LACKS and ban.verb == "own":
        return f"you have no {name}"
    if ban.verb in ("eat", "use", "wear", "buy", "watch") and ban.stance is Stance.FORBIDS:
        return f"you never {ban.verb} {name}" if ban.verb != "eat" else f"you never have {name}"
    return f"you must avoid {name}"


def _trimmed(ban: Claim) -> Claim:
    """Without the words that a reply would not repeat: the "real" of "real leather"."""
    parts = tuple(part for part in ban.thing.parts if part.text.lower() not in words("vacuous"))
    return replace(ban, thing=replace(ban.thing, parts=parts or ban.thing.parts))


def _rivals(reading: Reading, knowledge: Knowledge) -> Iterator[Claim]:
    """ "We only use PostgreSQL" bans every other database."""
    for family in sorted(words("families")):
        chosen = [
            concept
            for claim in reading.claims
            if not claim.stance.is_against and claim.verb != MENTION
            if claim.stance is Stance.ONLY or not reading.bans
            for concept in claim.thing.concepts
            if concept != family and knowledge.is_a(concept, family)
        ]
        if chosen:
            yield Claim(
                who=Person(),
                stance=Stance.ONLY,
                verb=ANY_VERB,
                thing=concept_thing(family),
                exceptions=tuple(map(concept_thing, dict.fromkeys(chosen))),
            )


def _implied(text: str, knowledge: Knowledge) -> Iterator[Claim]:
    """A rule that names a diet or a condition, in a shape that the parser does not know."""
    base = Claim(
        who=Person(), stance=Stance.FORBIDS, verb=ANY_VERB, thing=Thing("")
    )
    for cause in knowledge.concepts_in(text):
        if not knowledge.is_a(cause, "animal", "relative"):
            for concept in sorted(knowledge.forbidden_by(cause)):
                yield replace(base, thing=concept_thing(concept), because=cause)
