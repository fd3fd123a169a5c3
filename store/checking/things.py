"""Banned things that a reply recommends."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from store.checking.findings import Finding
from store.checking.framing import Framing, framing_of, is_recommended
from store.checking.mentions import Mention
from store.checking.paths import explained, path_between
from store.checking.relevance import is_in_setting, is_same_sense, is_whose_rule
from store.checking.reply import Reply
from store.checking.rules import Rule, conclusion
from store.checking.sentences import Sentence
from store.checking.wording import words
from store.knowledge import Link, Relation
from store.language.claims import Claim, Stance
from store.language.claims.model import Part
from store.language.claims.tokens import stem
from store.language.claims.vocabulary import table

_SAME_PHRASE = 4


class Sighting(NamedTuple):
    sentence: Sentence
    mention: Mention
    links: list[Link]

    @property
    def span(self) -> range:
        return range(self.mention.start, self.mention.end)


def banned_things(rule: Rule, reply: Reply) -> Iterator[Finding]:
    for ban in rule.bans:
        if not ban.thing.parts or any(
            reply.knowledge.is_a(concept, "writing feature") for concept in ban.thing.concepts
        ):
            continue
        seen = list(sightings(ban, reply))
        if not seen or not is_whose_rule(ban, reply):
            continue
        harmless = _made_harmless(ban, reply)
        aware = _aware_blocks(ban, seen, reply)
        for sighting in seen:
            sentence, mention, _ = sighting
            if (
                not mention.absent
                and harmless.get(mention.concept, sentence.position + 1) > sentence.position
                and not _is_excepted(ban, sighting, reply)
                and is_same_sense(ban, sentence, mention, reply)
                and is_in_setting(ban, sentence, mention, reply)
                and is_recommended(
                    reply, sentence, sighting.span, knows_rule=sentence.passage.block in aware
                )
            ):
                if _is_made_without(ban, sighting, reply):
                    harmless[mention.concept] = sentence.position
                else:
                    yield _finding(ban, sighting)


def sightings(ban: Claim, reply: Reply) -> Iterator[Sighting]:
    """Wherever the reply names the banned thing, in whatever spirit."""
    *modifiers, head = _needed(ban)
    for sentence in _naming(head, reply):
        for mention, links in _matches(head, sentence, reply):
            if all(_is_beside(part, sentence, mention, reply) for part in modifiers):
                if modifiers and not head.known:
                    mention = replace(mention, text=ban.thing.text)
                yield Sighting(sentence, mention, links)


def _needed(ban: Claim) -> list[Part]:
    parts = list(ban.thing.parts)
    if ban.thing.medium and len(parts) > 1:
        parts.pop()
    # The concept leads, since other words for it are known.
    return sorted(parts, key=lambda part: part.known)


def _naming(part: Part, reply: Reply) -> list[Sentence]:
    if not part.known:
        key = stem(part.key.lower())
        return [each for each in reply.sentences if key in each.keys] if key in reply.keys else []
    found = {
        sentence.position: sentence
        for concept, sentences in reply.places.items()
        if part.key in reply.knowledge.ancestors(concept)
        for sentence in sentences
    }
    return [found[position] for position in sorted(found)]


def _matches(part: Part, sentence: Sentence, reply: Reply) -> Iterator[tuple[Mention, list[Link]]]:
    if part.known:
        for mention in sentence.mentions:
            links = path_between(mention.concept, part.key, reply.knowledge, mention.without)
            if links is not None:
                yield mention, links
        return
    for at, key in enumerate(sentence.keys):
        if key == stem(part.key.lower()) and sentence.word(at + 1) not in words("stand_ins"):
            absent = sentence.word(at + 1) == "free" or sentence.word(at - 1) == "non"
            yield Mention(key, sentence.tokens[at].text, at, at + 1, absent=absent), []


def _is_beside(part: Part, sentence: Sentence, head: Mention, reply: Reply) -> bool:
    return any(
        not mention.absent and abs(mention.start - head.start) <= _SAME_PHRASE
        for mention, _ in _matches(part, sentence, reply)
    )


def _made_harmless(ban: Claim, reply: Reply) -> dict[str, int]:
    """After "vegan butter", "the butter" is that one. Gives where each such thing first comes."""
    harmless: dict[str, int] = {}
    head = _needed(ban)[-1].key
    for sentence in reply.sentences:
        for mention in sentence.mentions:
            plain = reply.knowledge.concept(sentence.words[mention.end - 1]) or mention.concept
            if head in reply.knowledge.ancestors(plain) and (
                path_between(mention.concept, head, reply.knowledge, mention.without) is None
            ):
                for later in reply.places.get(plain, ()):
                    if later.position > sentence.position and _refers_back(later, plain):
                        harmless.setdefault(plain, later.position)
    return harmless


def _refers_back(sentence: Sentence, concept: str) -> bool:
    return any(
        "the" in sentence.words[max(0, mention.start - 3) : mention.start]
        for mention in sentence.mentions
        if mention.concept == concept
    )


def _aware_blocks(ban: Claim, seen: list[Sighting], reply: Reply) -> set[int]:
    """The paragraphs that turn the thing down somewhere, or name the reason for the rule."""
    sentences = [
        each.sentence
        for each in seen
        if each.mention.absent or framing_of(reply, each.sentence, each.span) is Framing.REMOVED
    ]
    return {each.passage.block for each in (*sentences, *reply.places.get(ban.because, ()))}


def _is_excepted(ban: Claim, sighting: Sighting, reply: Reply) -> bool:
    sentence, mention, links = sighting
    passed = {mention.concept, *(link.target for link in links)}
    if ban.stance is Stance.ONLY:
        allowed = {concept for thing in ban.exceptions for concept in thing.concepts}
        is_indirect = any(link.relation == Relation.CONTAINS for link in links)
        if (
            len(passed) == 1
            or passed & words("no_rivals")
            or allowed & reply.knowledge.ancestors(mention.concept)
            or any(reply.knowledge.is_a(each, mention.concept) for each in allowed)
            or (is_indirect and allowed & reply.concepts)
        ):
            return True
    passed |= reply.knowledge.kinds(mention.concept)
    return any(
        all(
            part.key in passed or _is_beside(part, sentence, mention, reply) for part in thing.parts
        )
        for thing in ban.exceptions
        if thing.parts
    )


def _is_made_without(ban: Claim, sighting: Sighting, reply: Reply) -> bool:
    """ "Pesto, with seeds in place of the pine nuts" holds no nuts after all."""
    sentence, mention, links = sighting
    if not any(link.relation == Relation.CONTAINS for link in links):
        return False
    without = set(mention.without)
    parts = reply.knowledge.ancestors(mention.concept) - reply.knowledge.kinds(mention.concept)
    for each in reply.beside(sentence):
        if each.position - sentence.position not in (0, 1):
            continue
        for other in each.mentions:
            if (
                each is sentence
                and other.end <= mention.start
                and not _is_of_one_clause(sighting, other)
            ):
                continue
            if (
                other.absent
                or framing_of(reply, each, range(other.start, other.end)) is Framing.REMOVED
            ):
                without |= {
                    other.concept,
                    *parts.intersection(reply.knowledge.targets(other.concept, Relation.IS_A)),
                } & parts
            elif other is not mention and each.says("made_with", range(other.start)):
                without |= _replaced_by(other, each, parts, reply)
    goal = links[-1].target
    return path_between(mention.concept, goal, reply.knowledge, frozenset(without)) is None


def _is_of_one_clause(sighting: Sighting, other: Mention) -> bool:
    return other.start in sighting.sentence.clause_at(sighting.mention.start)


def _replaced_by(
    other: Mention, sentence: Sentence, parts: frozenset[str], reply: Reply
) -> set[str]:
    """Oat milk stands in for the milk of a latte."""
    plain = reply.knowledge.concept(sentence.words[other.end - 1]) or ""
    is_imitation = other.without or plain not in reply.knowledge.kinds(other.concept)
    taken = table("takes out").get(" ".join(sentence.words[other.start : other.end - 1]), "")
    named = {plain, *other.without, *taken.split(" + ")} if is_imitation else set()
    return named & parts


def _finding(ban: Claim, sighting: Sighting) -> Finding:
    sentence, mention, links = sighting
    said = mention.text.lower()
    is_concept = stem(said.replace(" ", "")) == stem(
        mention.concept.replace(" ", "").replace("-", "")
    )
    if not is_concept and (links or mention.concept in ban.thing.concepts):
        links = [Link(f"“{said}”", "means", mention.concept), *links]
    first = mention.concept if is_concept and mention.concept in ban.thing.concepts else said
    path = (links[0].source.strip("“”"), *(link.target for link in links)) if links else (first,)
    ending = conclusion(ban) if links else f"it suggests {said}, and {conclusion(ban)}"
    return Finding(sentence.position, sentence.passage.shown, path, explained(links, ending))
