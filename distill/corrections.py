"""Noticing that the person has taken back something said earlier in the chat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from distill.engines.engine import Finding
from distill.grounding import stems
from distill.prose import phrases
from distill.prose.clauses import trimmed
from distill.prose.own_words import Message
from distill.prose.sentences import Span
from store.language.kinds import is_safety_statement

_VALUE = r"[$£€]?\w(?:[\w'-]|[.,]\d)*"
_SHORT_PHRASE = rf"{_VALUE}(?: {_VALUE}){{0,2}}?"
_STOP = r"(?= *(?:[,.;!]|$|but\b))"
_REJECTED = rf"(?:,|\band|[-–—]) not (?:<preposition> |an? )?(?P<old>{_SHORT_PHRASE}){_STOP}"
_MEANT = (
    r"(?:\bi meant?(?: to say)?|\bshould (?:be|say|read)|\bit's|<reconsidering>|<correcting>)"
    r"[,:]? (?:<preposition> |an? )?(?!<function_word>|<reconsidering>|<correcting>)"
    rf"(?P<new>{_SHORT_PHRASE})(?:{_STOP}|(?= not\b))"
)
_NUMBER = re.compile(r"[$£€]?\d(?:[\d.,]*\d)?k?")
_NAME = re.compile(r"(?<=[\w,] )(?!I\b)[A-Z][\w-]+(?: [A-Z][\w-]+)*")


@dataclass(slots=True)
class Correction:
    taken_back: list[Finding] = field(default_factory=list)
    mended: list[Finding] = field(default_factory=list)
    """Earlier statements with the right value put in, where the person gave only that."""
    fragment: Span | None = None
    """The words that gave the value, which make no card by themselves."""


def correction_cue(message: Message) -> Span | None:
    """The message from the point at which it starts to correct something."""
    for sentence in message.sentences:
        if cue := phrases(rf"<correcting>|<reconsidering>|{_REJECTED}").search(sentence.text):
            start = sentence.start + (0 if cue["old"] else cue.start())
            return Span(message.text, 0).part(start, sentence.end + 200)
    return None


def corrected(
    message: Message, cue: Span, new: Sequence[Finding], earlier: Sequence[Sequence[Finding]]
) -> Correction:
    """`earlier` holds the findings of each turn before the cue, nearest first."""
    said = " ".join(s.part(cue.start, cue.end).text for s in message.sentences if s.overlaps(cue))
    everything = [finding for turn in earlier for finding in turn]
    latest = next((turn for turn in earlier[:2] if turn), ())
    explicit = bool(phrases("<correcting>").search(said))
    rejected = phrases(_REJECTED).search(said)

    if mended := _mended(message, cue, rejected, everything if rejected else latest, explicit):
        return mended
    if rejected:
        wrong = [old for old in everything if _affirms(old, rejected["old"])]
        return Correction([old for old in wrong if any(_same_topic(old, one) for one in new)])
    if phrases("<adding>").search(said):
        return Correction()
    wrong = [old for old in everything if any(_replaces(one, old, explicit) for one in new)]
    if not wrong and (retraction := phrases("<retracting>").search(said)):
        wrong = _retracted(said[retraction.end() :], everything, latest)
    return Correction(wrong)


def _mended(
    message: Message,
    cue: Span,
    rejected: re.Match[str] | None,
    earlier: Sequence[Finding],
    explicit: bool,
) -> Correction | None:
    """ "Sorry, I meant Porto" puts Porto in the place of the one name just given."""
    sentence = (message.sentence_of(cue) or cue).part(cue.start, cue.end)
    meant = phrases(_MEANT).search(sentence.text)
    if not meant:
        return None
    value = meant["new"]
    if rejected:
        slot = re.compile(rf"(?<!\w){re.escape(rejected['old'])}(?!\w)", re.IGNORECASE)
    elif _NUMBER.fullmatch(value):
        slot = _NUMBER
    elif explicit and value[0].isupper():
        slot = _NAME
    else:
        return None
    fitting = [old for old in earlier if len(slot.findall(old.text)) == 1]
    if len(fitting) != 1:
        return None
    old = fitting[0]

    def filled(was: re.Match[str]) -> str:
        return was[0][0] + value if was[0][0] in "$£€" and value[0].isdigit() else value

    quote = trimmed(
        sentence.part(0, sentence.start + max(meant.end(), rejected.end() if rejected else 0))
    )
    new = replace(
        old,
        text=slot.sub(filled, old.text),
        quote=quote,
        clear=old.clear and bool(rejected or explicit),
    )
    return Correction([old], [new], quote) if new.text != old.text else None


def _retracted(
    rest: str, everything: Sequence[Finding], latest: Sequence[Finding]
) -> list[Finding]:
    if topic := phrases(r" about ([^,.;]+)").match(rest):
        return [old for old in everything if stems(topic[1]) & stems(old.text)]
    # A bare "scratch that" may mean the request, so it never lifts a safety rule.
    return (
        [old for old in latest[-1:] if not is_safety_statement(old.text)]
        if len(latest) == 1 and not stems(rest)
        else []
    )


def _affirms(finding: Finding, words: str) -> bool:
    return bool(stems(words)) and stems(words) <= stems(finding.text)


def _same_topic(old: Finding, new: Finding) -> bool:
    return old.text != new.text and (
        old.kind == new.kind or bool(stems(old.text) & stems(new.text))
    )


def _replaces(new: Finding, old: Finding, explicit: bool) -> bool:
    if _subject(new) != _subject(old) or (is_safety_statement(old.text) and not explicit):
        return False
    said, was = stems(new.text), stems(old.text)
    negated = [bool(phrases("<negation>").search(finding.text)) for finding in (new, old)]
    if negated[0] != negated[1]:
        return bool(was) and was <= said
    if was <= said:
        return False
    slots = [phrases("<single_valued>").search(finding.text) for finding in (new, old)]
    if slots[0] and slots[1]:
        return _frame(slots[0][0]) == _frame(slots[1][0]) and len(was - said) <= 2
    return (
        explicit
        and _frame(new.text).split()[:2] == _frame(old.text).split()[:2]
        and len(was - said) <= 2
    )


def _subject(finding: Finding) -> str:
    other = phrases(r"(?:my|our) (?:[\w-]+ )?(<relative>)").match(finding.text)
    return other[1].lower() if other else ""


def _frame(text: str) -> str:
    return re.sub(r"\d+", "0", text.lower().replace("i am", "i'm").replace(" actually", ""))
