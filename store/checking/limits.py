"""Amounts in a reply that pass a rule's limit."""

from collections.abc import Iterator

from store.checking.findings import Finding
from store.checking.framing import is_recommended
from store.checking.passages import Form
from store.checking.quantities import Figure, figures_in, in_terms_of
from store.checking.reply import Reply
from store.checking.rules import Rule
from store.checking.sentences import Sentence
from store.checking.style import LENGTH_UNITS
from store.checking.wording import lexicon, words
from store.language.claims import Amount, Bound
from store.language.claims.amounts import COUNT
from store.language.claims.tokens import stem

_TOLERANCE = 1.005
_ANY_PURCHASE = frozenset({"buying", "money", "scheduling"})


def exceeded_limits(rule: Rule, reply: Reply) -> Iterator[Finding]:
    for limit in rule.limits:
        if limit.unit in LENGTH_UNITS:
            continue
        comparable = [
            (sentence, figure, value)
            for sentence in reply.sentences
            for figure in figures_in(sentence, reply)
            if (value := in_terms_of(limit, figure)) is not None
        ]
        # "$120 a night, so $360 in all" is judged by the figure that is in the limit's own terms.
        rated = {s.passage.block for s, figure, _ in comparable if figure.per and limit.per}
        for sentence, figure, value in comparable:
            if (
                _passes(limit, value)
                and (figure.per or sentence.passage.block not in rated)
                and _is_to_be_paid(sentence, figure)
                and _is_on_topic(rule, limit, sentence, figure, reply)
                and is_recommended(reply, sentence, figure.span, knows_rule=False)
            ):
                side = "over your limit" if limit.bound is Bound.AT_MOST else "under your minimum"
                explanation = f"{figure.text} is {side} of {limit.text}"
                path = (figure.text, f"{limit.bound} {limit.text}")
                yield Finding(sentence.position, sentence.passage.shown, path, explanation)


def _passes(limit: Amount, value: float) -> bool:
    if limit.bound is Bound.AT_MOST:
        return value > limit.value * _TOLERANCE
    return value * _TOLERANCE < limit.value


def _is_to_be_paid(sentence: Sentence, figure: Figure) -> bool:
    """Not a saving, an old price or a difference."""
    start, stop = figure.span.start, figure.span.stop
    before = range(max(sentence.clause_at(start).start, start - 4), start)
    is_old = "was" in sentence.words[before.start : start]
    return not (
        is_old
        or sentence.says("unpaid_before", before)
        or sentence.word(stop) in words("unpaid_after")
    )


def _is_on_topic(
    rule: Rule, limit: Amount, sentence: Sentence, figure: Figure, reply: Reply
) -> bool:
    topic = _topic(limit, reply)
    clause = sentence.clause_at(figure.span.start)
    if limit.unit == COUNT:
        counted = range(figure.span.start, min(clause.stop, figure.span.stop + 4))
        return bool(topic & _named(sentence, clause if figure.per else counted, reply))
    if not topic or topic & _named(sentence, clause, reply):
        return True
    families = {hit.name for hit in lexicon("topics").within(rule.keys)}
    for span in (clause, range(clause.stop)):
        if own := _families(sentence, span):
            return bool(own & families)
    if sentence.passage.form is Form.CELL:
        row = [_families(cell, range(len(cell.words))) for cell in reply.beside(sentence)]
        if any(row):
            return any(families & each for each in row)
    if any(
        topic & _named(each, range(len(each.words)), reply)
        or families & _families(each, range(len(each.words)))
        for each in reply.around(sentence)
    ):
        return True
    return reply.is_brief and not _is_elsewhere(rule, sentence, reply)


def _topic(limit: Amount, reply: Reply) -> set[str]:
    return {
        part.key if part.known else stem(part.key)
        for thing in limit.topic
        for part in thing.parts
        if part.text.lower() not in words("no_topic")
    }


def _named(sentence: Sentence, span: range, reply: Reply) -> set[str]:
    concepts = (mention.concept for mention in sentence.mentions if mention.start in span)
    return set(sentence.keys[span.start : span.stop]).union(
        *map(reply.knowledge.ancestors, concepts)
    )


def _families(sentence: Sentence, span: range) -> set[str]:
    return {hit.name for hit in lexicon("topics").within(sentence.keys[span.start : span.stop])}


def _is_elsewhere(rule: Rule, sentence: Sentence, reply: Reply) -> bool:
    """Whether the two are plainly about different parts of life."""
    knowledge = reply.knowledge
    ruled, said = (
        knowledge.cued_situations(text).union(
            *map(knowledge.situations_of, knowledge.concepts_in(text))
        )
        - _ANY_PURCHASE
        for text in (rule.text, sentence.passage.text)
    )
    return bool(ruled and said) and ruled.isdisjoint(said) and "gifts" not in ruled
