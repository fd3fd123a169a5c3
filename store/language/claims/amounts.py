"""The limits and quantities in a clause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from store.knowledge import Knowledge
from store.language.claims.model import ANY_VERB, Amount, Bound, Stance, Thing
from store.language.claims.numbers import is_about_money
from store.language.claims.shapes import Shape, Slot
from store.language.claims.terms import Role, Term
from store.language.claims.things import activity_of
from store.language.claims.times import WHOLE_WEEK
from store.language.claims.vocabulary import listed

COUNT = "count"
MONEY = "money"
"""A sum whose currency was not said."""
_COUNTED = ("serving", "time", "")
_DEMANDING = (Role.MUST, Role.ONLY, Role.WANT, Role.ALWAYS, Role.TRY)


def amounts_in(
    shape: Shape, stance: Stance | None, sentence: Sequence[Shape], knowledge: Knowledge
) -> Iterator[Amount]:
    terms = shape.clause.terms
    if shape.clause.past:
        return
    topic = _topic(shape, knowledge) or tuple(
        thing for other in sentence if other is not shape for thing in _topic(other, knowledge)
    )
    base = Amount(
        who=shape.clause.who,
        text="",
        value=1,
        unit=COUNT,
        bound=Bound.EXACTLY,
        topic=topic,
        setting=shape.time,
        wished=stance is Stance.WANTS or shape.has(Role.TRY),
    )
    numbers = [index for index, term in enumerate(terms) if term.role is Role.NUMBER]
    found = [_amount(shape, index, stance, base) for index in numbers]
    yield from filter(None, found)
    daily = next((term for term in shape.times if term.time and term.time.days == WHOLE_WEEK), None)
    is_counted = any(amount and amount.unit == COUNT for amount in found)
    if daily and stance and not stance.is_against and not is_counted:
        yield replace(base, text=daily.text, per="1")


def _amount(shape: Shape, index: int, stance: Stance | None, base: Amount) -> Amount | None:
    terms = shape.clause.terms
    number = terms[index]
    assert number.quantity
    bound = _bound(shape, index, stance)
    period = _period(terms, index)
    per = period.value if period and period.role is Role.PERIOD else _recurrence(shape)
    value, unit = number.quantity.value, number.quantity.unit
    counted = next((phrase for phrase in shape.phrases if phrase.number is number), None)
    is_counting = counted is not None and terms[index + 1 :][:1] == counted.terms[:1]
    if unit == "day" and per and float(per if per[0].isdigit() else 0) > 1 and value <= 7:
        unit = COUNT
    elif (
        not unit and not is_counting and is_about_money([t for each in terms for t in each.tokens])
    ):
        unit = MONEY
    elif not unit and not counted and not per:
        return None
    elif unit in _COUNTED:
        unit = COUNT
    if bound is None or (
        index
        and terms[index - 1].word == "from"
        and shape.has(Role.VERB)
        and "to" in {t.word for t in terms[index:]}
    ):
        return None
    text = " ".join(
        term.text
        for term in (
            number,
            *(counted.terms if counted and is_counting and unit == COUNT else ()),
            *([period] if period else ()),
        )
    )
    return replace(base, text=_tidy(text), value=value, unit=unit, bound=bound, per=per)


def _bound(shape: Shape, index: int, stance: Stance | None) -> Bound | None:
    terms = shape.clause.terms
    is_against = stance is not None and stance.is_against
    cue = _bound_cue(terms, index)
    if cue is None:
        return None if is_against else Bound.EXACTLY
    if cue.value == "above":
        if is_against:
            return Bound.AT_MOST
        return Bound.AT_LEAST if shape.has(*_DEMANDING) else Bound.EXACTLY
    if cue.value == "below":
        return Bound.AT_LEAST if is_against else Bound.AT_MOST
    if cue.value == "at least":
        is_rule = shape.has(*_DEMANDING) or not shape.clause.has_subject or cue.word == "minimum"
        return Bound.AT_LEAST if is_rule or is_against else Bound.EXACTLY
    return Bound.AT_MOST


def _bound_cue(terms: Sequence[Term], index: int) -> Term | None:
    """The nearest bound that no other number stands in front of."""
    for side in (reversed(terms[:index]), terms[index + 1 :]):
        for term in side:
            if term.role is Role.NUMBER:
                break
            if term.role is Role.BOUND and (
                terms.index(term) < index or term.value.startswith("at")
            ):
                return term
    return None


def _period(terms: Sequence[Term], index: int) -> Term | None:
    after = (term for term in terms[index + 1 :] if term.role is Role.PERIOD)
    before = (term for term in terms[:index] if term.role is Role.PERIOD)
    return next(after, None) or next(before, None)


def _recurrence(shape: Shape) -> str:
    """How often "every day" or "on Saturdays" comes round, in days."""
    days = shape.time.days
    recurs = len(days) > 2 or any(
        term.word.endswith("s") or term.word in ("every", "each")
        for term in (*shape.times, *shape.clause.terms)
        if term.role in (Role.TIME, Role.DETERMINER)
    )
    if not days or not recurs:
        return ""
    return "1" if len(days) > 2 else "7"


def _topic(shape: Shape, knowledge: Knowledge) -> tuple[Thing, ...]:
    vacuous = listed("no topic", "measures") | listed("empty nouns") - {"food", "meal"}
    things = [
        replace(phrase.thing, parts=parts)
        for phrase in shape.phrases
        if phrase.slot not in (Slot.EXCEPTED, Slot.WITHOUT)
        and (
            parts := tuple(
                p for p in phrase.thing.parts if p.text not in vacuous and p.key not in vacuous
            )
        )
    ]
    has_object = any(phrase.slot is Slot.OBJECT for phrase in shape.phrases)
    return (
        *things,
        *(
            activity_of(verb, knowledge, alone=not has_object)
            for verb in shape.verbs
            if verb.value != ANY_VERB
            and verb.lemma not in vacuous
            and not (has_object and verb.value in ("eat", "use", "own", "write"))
        ),
    )


def _tidy(text: str) -> str:
    for symbol in "$£€¥₹/":
        text = text.replace(f"{symbol} ", symbol)
    return text.replace(" /", "/").replace(" k ", "k ").replace(" %", "%").removesuffix(
        " k"
    ) + "k" * text.endswith(" k")
