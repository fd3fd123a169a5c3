"""The one-valued facts in a clause: a home town, an age, tabs or spaces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from store.knowledge import Knowledge
from store.language.claims.attributes import Attribute, attributes
from store.language.claims.model import Fact, Part, Setting, Stance, Thing
from store.language.claims.shapes import Phrase, Shape, Slot
from store.language.claims.terms import Role, Term
from store.language.claims.things import concept_thing
from store.language.claims.tokens import Token
from store.language.claims.values import CHOICE, NUMBER, described, value_of_sort
from store.language.claims.vocabulary import listed

_NOT_STATED = (Slot.BEATEN, Slot.EXCEPTED, Slot.WITHOUT, Slot.ABOUT, Slot.CONDITION)
_OLDEST = 120


def facts_in(shape: Shape, stance: Stance | None, knowledge: Knowledge) -> list[Fact]:
    tokens = _stated_tokens(shape)
    lemmas = {token.lemma for token in tokens}
    is_origin = bool(lemmas & {"born", "grow"})
    if (shape.clause.past and not is_origin) or shape.has(Role.HEDGE):
        return []
    denied = stance is not None and stance.is_against
    base = Fact(who=shape.clause.who, attribute="", value=Thing(""), sort="", denied=denied)
    found: list[Fact] = []
    for attribute in attributes().values():
        if attribute.kinds or not lemmas.isdisjoint(attribute.first_words):
            stated = replace(base, attribute=attribute.name)
            fact = _chosen(attribute, shape, stance, tokens, stated, knowledge) or _introduced(
                attribute, shape, stance, stated, knowledge
            )
            if fact:
                found.append(replace(fact, setting=_setting(shape, fact, varies=attribute.varies)))
    if stance is not Stance.WANTS and not shape.clause.past:
        named = {fact.attribute for fact in found}
        plain = (*_equated(shape, base, knowledge), *_counted(shape, base))
        found += [fact for fact in plain if fact.attribute not in named]
    return found


def _stated_tokens(shape: Shape) -> list[Token]:
    aside = {id(term) for phrase in shape.at(*_NOT_STATED) for term in phrase.terms}
    aside |= {
        id(term)
        for phrase in shape.at(Slot.PLACE)
        if phrase.lead == "from" and _is_switch(shape)
        for term in phrase.terms
    }
    return [token for term in shape.clause.terms if id(term) not in aside for token in term.tokens]


def _is_switch(shape: Shape) -> bool:
    return any(term.word == "to" for term in shape.clause.terms) and any(
        cue.tokens[0].lemma in listed("changes") for cue in shape.cues
    )


def _chosen(
    attribute: Attribute,
    shape: Shape,
    stance: Stance | None,
    tokens: Sequence[Token],
    base: Fact,
    knowledge: Knowledge,
) -> Fact | None:
    """A value from a fixed set, or a concept of a fixed kind."""
    if attribute.identity:
        tokens = _identity(shape, stance)
    spans = attribute.values.within(tokens)
    if attribute.identity:
        spans = [span for span in spans if _ends_phrase(tokens, span[1])]
    values = {value: Thing(value, (Part(value, value),)) for _, _, value in spans}
    if attribute.kinds and stance not in (Stance.WANTS, Stance.LIKES, Stance.DISLIKES):
        stated = set(tokens)
        concepts = [t.value for p in shape.phrases for t in p.terms if t.tokens[0] in stated]
        values = {
            c: concept_thing(c) for c in concepts if knowledge.is_a(c or None, *attribute.kinds)
        }
    if len(values) != 1 or stance is Stance.ALLOWS:
        return None
    if attribute.needs and not attribute.needs.within(tokens):
        return None
    return replace(base, value=next(iter(values.values())), sort=CHOICE)


def _identity(shape: Shape, stance: Stance | None) -> list[Token]:
    """The words that say what someone is, with a comma after each phrase."""
    if stance not in (Stance.DOES, Stance.LACKS, Stance.ONLY) or shape.has(Role.MOSTLY):
        return []
    subjects = shape.at(Slot.SUBJECT)
    is_said = any(
        cue.role is Role.BE or cue.tokens[0].lemma in listed("becoming") for cue in shape.cues
    )
    phrases = [p for p in shape.at(Slot.PLACE) if p.lead == "as"]
    if is_said and all(phrase.head in listed("of oneself") for phrase in subjects):
        phrases += shape.at(Slot.OBJECT)
    phrases = [p for p in phrases if not p.owned and p.terms[0].lemma not in listed("on the side")]
    words = [phrase.terms for phrase in phrases] + [[v] for v in shape.verbs if v.tokens[0].is_past]
    comma = Token(",", ",", ",")
    return [
        token for terms in words for token in (*(t for term in terms for t in term.tokens), comma)
    ]


def _ends_phrase(tokens: Sequence[Token], end: int) -> bool:
    return tokens[end].word == "," or tokens[end].lemma in listed("lifestyles")


def _introduced(
    attribute: Attribute, shape: Shape, stance: Stance | None, base: Fact, knowledge: Knowledge
) -> Fact | None:
    """A value that follows a phrase such as "live in"."""
    if not attribute.takes or stance in (Stance.WANTS, Stance.QUITTING, Stance.DISLIKES):
        return None
    if (
        shape.at(Slot.SUBJECT)
        and attribute.takes != "time"
        and not shape.clause.owns_subject
        and not any(
            p.head in attribute.nouns or p.head in listed("of oneself")
            for p in shape.at(Slot.SUBJECT)
        )
    ):
        return None
    terms = _without_origin(shape.clause.terms)
    located = [
        (n, token)
        for n, term in enumerate(terms)
        for token in term.tokens
        if term.role is not Role.FILLER or token.word == "up"
    ]
    for _, end, _ in attribute.after.within([token for _, token in located]):
        later = terms[located[end - 1][0] + 1 :]
        if value := value_of_sort(
            attribute.takes, shape.times if attribute.takes == "time" else later, knowledge
        ):
            return replace(base, value=value, sort=attribute.takes)
    return None


def _without_origin(terms: Sequence[Term]) -> list[Term]:
    """ "Moved from Leeds to Porto" as "moved to Porto"."""
    words = [term.word for term in terms]
    if "from" in words and "to" in words[words.index("from") :]:
        start = words.index("from")
        return [*terms[:start], *terms[words.index("to", start) :]]
    return list(terms)


def _equated(shape: Shape, base: Fact, knowledge: Knowledge) -> Iterator[Fact]:
    """ "My dentist is Dr Rao", "Green is my favourite colour", "I am 34"."""
    terms = [term for term in shape.clause.terms if term.role is not Role.FILLER]
    at = next((n for n, term in enumerate(terms) if _equates(term)), None)
    if at is None or (terms[at].word == "are" and not any(t.word == "we" for t in terms)):
        return
    left, right = terms[:at], terms[at + 1 :]
    if any(term.role is Role.MY for term in right[:1]) and not any(t.role is Role.MY for t in left):
        left, right = right, left
    if all(
        term.role in (Role.SELF, Role.THIRD, Role.AUXILIARY, Role.RECENT) or term.lemma == "have"
        for term in left
    ):
        yield from _of_person(shape, right, base, knowledge)
    elif (
        shape.clause.owns_subject
        or left[0].role is Role.MY
        or left[0].word == "the"
        or terms[at].word == ":"
    ):
        yield from _of_noun(left, right, base, knowledge)


def _equates(term: Term) -> bool:
    return (
        term.role is Role.BE
        or term.word == ":"
        or (
            term.tokens[0].is_past
            and term.tokens[0].lemma
            in ("turn", "change", "move", "switch", "go", "rise", "increase", "drop")
        )
    )


def _of_person(shape: Shape, right: list[Term], base: Fact, knowledge: Knowledge) -> Iterator[Fact]:
    right = [term for term in right if term.role is not Role.DETERMINER]
    quantity = right[0].quantity if right else None
    following = right[1].word if len(right) > 1 else ""
    if quantity and quantity.unit == "day" and following == "old":
        yield replace(base, attribute="age", value=_number(quantity.value / 365), sort=NUMBER)
    elif (
        quantity
        and not quantity.unit
        and quantity.value < _OLDEST
        and (len(right) == 1 or right[1].role is not Role.WORD)
        and following not in ("of", "to")
    ):
        yield replace(base, attribute="age", value=_number(quantity.value), sort=NUMBER)
    elif quantity and quantity.unit == "metre" and following in ("tall", ""):
        yield replace(
            base, attribute="height", value=_number(quantity.value, right[0].text), sort=NUMBER
        )
    elif (
        shape.clause.who.role in listed("one person")
        and right
        and all(t.capital and not t.value for t in right)
    ):
        value = value_of_sort("name", right, knowledge)
        if value and shape.clause.who.role in ("manager", "boss"):
            yield replace(base, attribute="name", value=value, sort="name")
    elif (
        shape.clause.who.role in listed("pets")
        and len(right) == 1
        and knowledge.is_a(right[0].value or None, "pet")
    ):
        yield replace(base, attribute="breed", value=concept_thing(right[0].value), sort=CHOICE)


def _of_noun(
    left: list[Term], right: list[Term], base: Fact, knowledge: Knowledge
) -> Iterator[Fact]:
    kept = [
        term
        for term in left
        if term.role not in (Role.MY, Role.DETERMINER, Role.AUXILIARY) and term.lemma != "have"
    ]
    if not kept or any(
        term.role in (Role.WANT, Role.BOUND, Role.NUMBER, Role.SELF) for term in kept
    ):
        return
    is_chosen = any(term.role is Role.PREFER or term.lemma in listed("foremost") for term in kept)
    words = [
        t.value if t.role is Role.WORD and t.value else t.lemma
        for t in kept
        if t.role is not Role.PREFER and t.lemma not in listed("foremost")
    ]
    noun = " ".join(words)
    plain = " ".join(
        t.lemma for t in kept if t.role is not Role.PREFER and t.lemma not in listed("foremost")
    )
    attribute = next((each for each in attributes().values() if plain in each.nouns), None)
    if any(term.role is Role.PREFER for term in kept):
        attribute, noun = None, f"favourite {noun}"
    if not words or (not attribute and kept[-1].lemma in listed("many valued")):
        return
    is_sure = is_chosen or kept[-1].lemma in listed("one valued")
    if (
        attribute
        and attribute.takes
        and (value := value_of_sort(attribute.takes, right, knowledge))
    ):
        yield replace(base, attribute=attribute.name, value=value, sort=attribute.takes)
    elif found := described(right, knowledge, is_sure=is_sure):
        yield replace(
            base, attribute=attribute.name if attribute else noun, value=found[0], sort=found[1]
        )


def _counted(shape: Shape, base: Fact) -> Iterator[Fact]:
    """ "I have two children"."""
    if (
        base.denied
        or shape.at(Slot.SUBJECT)
        or shape.times
        or shape.clause.has(Role.BOUND, Role.PERIOD)
    ):
        return
    if not any(verb.value == "own" and verb.lemma != "adopt" for verb in shape.verbs[-1:]):
        return
    for phrase in shape.at(Slot.OBJECT):
        quantity = phrase.number.quantity if phrase.number else None
        if quantity and not quantity.unit:
            noun = " ".join(part.key for part in phrase.thing.parts)
            yield replace(
                base, attribute=f"number of {noun}", value=_number(quantity.value), sort=NUMBER
            )


def _number(value: float, text: str = "") -> Thing:
    return Thing(text or f"{value:g}", (Part(f"{value:g}", f"{value:.4g}"),))


def _setting(shape: Shape, fact: Fact, *, varies: bool) -> Setting:
    """Where the fact holds. Only seasons and days bound one that does not vary."""
    phrases = shape.at(Slot.PLACE, Slot.CONDITION)
    if varies:
        bounding = [phrase for phrase in phrases if _bounds(phrase, fact)]
        bounding += [
            p
            for p in shape.phrases
            if p.terms[0].lemma in ("work", "personal") and len(p.terms) > 1
        ]
    else:
        moved = any(cue.tokens[0].is_past for cue in shape.cues)
        bounding = [p for p in phrases if p.head in listed("seasons") and not moved]
    days = shape.time.days if len(shape.time.days) < 7 else frozenset()
    return Setting(days=days, contexts=tuple(phrase.thing for phrase in bounding))


def _bounds(phrase: Phrase, fact: Fact) -> bool:
    attribute = attributes()[fact.attribute]
    tokens = [token for term in phrase.terms for token in term.tokens]
    lead = [Token(word, word, word) for word in phrase.lead.split()[-1:]]
    is_value = attribute.values.within([*lead, *tokens]) or phrase.thing.keys & fact.value.keys
    is_topic = (
        attribute.needs is not None
        and attribute.needs.within(tokens)
        and len(tokens) == 1
        and phrase.head != "email"
    )
    is_usual = len(tokens) == 1 and phrase.head in listed("usual places") - {"home"}
    leads = phrase.lead in (
        "for",
        "at",
        "in",
        "on",
        "when",
        "whenever",
        "if",
        "while",
        "during",
        "to",
    )
    return leads and not (
        is_value
        or is_topic
        or is_usual
        or phrase.head in ("bed", "office", "flight", "plane", "everything", "anything")
    )
