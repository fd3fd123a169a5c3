"""The engine that needs no model server: a small tagger, with rules around it."""

from collections.abc import Sequence
from dataclasses import replace

from distill.engines.builtin.candidates import candidates
from distill.engines.builtin.foreign import plain_statements
from distill.engines.builtin.rules import safety_statements, spots_by_rule
from distill.engines.builtin.spot import ACTIVE_FROM, INBOX_FROM, Spot
from distill.engines.builtin.tagger import Tagger
from distill.engines.engine import Finding, Reading
from distill.prose import phrases
from distill.prose.languages import by_language
from distill.prose.own_words import Message
from distill.prose.rewording import reworded
from distill.prose.sentences import Span
from store.cards import Kind
from store.language.kinds import guess_kind, is_safety_statement
from store.language.minilm import MiniLM

OTHER_LANGUAGE = "turn in another language"
_ENGLISH_ONLY = "The built-in engine reads only English well. For the rest, use --engine ollama."
_RULES_ONLY = "The language model is not downloaded, so simpler rules were used: they find less."


class BuiltinEngine:
    name = "builtin"

    def __init__(self, minilm: MiniLM | None, notice: str = "") -> None:
        self._tagger = Tagger(minilm) if minilm else None
        self.has_tagger = self._tagger is not None
        self.label = "built-in" if minilm else "built-in (rules only)"
        self.notice = " ".join(filter(None, (notice, "" if minilm else _RULES_ONLY)))

    def read(self, message: Message) -> Reading:
        english, foreign = by_language(message.sentences)
        reading = Reading(self.findings(message, self.spots(message, english)))
        if foreign:
            reading.findings += [one for sentence in foreign for one in plain_statements(sentence)]
            reading.skipped[OTHER_LANGUAGE] += 1
            reading.notice, reading.complete = _ENGLISH_ONLY, False
        return reading

    def spots(self, message: Message, sentences: Sequence[Span]) -> list[Spot]:
        """Whatever might be a fact, however unlikely, in the order in which it was said."""
        chosen = candidates(sentences)
        spots = list((self._tagger.spots if self._tagger else spots_by_rule)(message, chosen))
        for clause in safety_statements(message, sentences):
            spots = _with_safety_floor(spots, clause, message)
        return sorted(spots, key=lambda spot: spot.span.start)

    @staticmethod
    def findings(message: Message, spots: Sequence[Spot]) -> list[Finding]:
        return [_finding(spot, message) for spot in spots if spot.likelihood >= INBOX_FROM]


def _finding(spot: Spot, message: Message) -> Finding:
    wording = reworded(spot.span, message)
    clear = spot.likelihood >= ACTIVE_FROM and wording.sure
    hard = spot.hard or (_may_be_a_rule(spot, wording.text) and guess_kind(wording.text)[1])
    return Finding(text=wording.text, quote=spot.span, kind=spot.kind, hard=hard, clear=clear)


def _may_be_a_rule(spot: Spot, text: str) -> bool:
    """Whether absolute wording makes it hard. "I can't sing" and "Never use emojis" are not."""
    if spot.kind == Kind.PREFERENCE:
        return bool(phrases(r"<negation> (?:ever )?(?:suggest|recommend|propose)\b").match(text))
    return spot.kind in (Kind.CONSTRAINT, Kind.FACT)


def _with_safety_floor(spots: list[Spot], clause: Span, message: Message) -> list[Spot]:
    """A plain allergy, medicine or condition is kept, whatever the tagger made of it."""
    touching = [spot for spot in spots if spot.span.overlaps(clause)]
    floor = Spot(clause, Kind.CONSTRAINT, True, 1.0)
    if not any(spot.likelihood >= INBOX_FROM for spot in touching) and _may_be_unreal(
        clause, message
    ):
        floor = replace(floor, likelihood=INBOX_FROM)
    same = [spot for spot in touching if is_safety_statement(reworded(spot.span, message).text)]
    left_out = clause.part(max((spot.span.end for spot in touching), default=0), clause.end).text
    if same and not phrases(r"(?:(?:,| and| or) (?:[\w-]+ )?<allergen>)+$").match(left_out):
        return [replace(floor, span=spot.span) if spot in same else spot for spot in spots]
    return [*(spot for spot in spots if spot not in touching), floor]


def _may_be_unreal(clause: Span, message: Message) -> bool:
    """The tagger has seen no fact here. In a story, it may be right."""
    return any(phrases("<fiction>").search(words.text) for words in message.before(clause))
