"""Telling recommending from mentioning: how a sentence puts some of its words."""

from enum import Enum, auto

from store.checking.passages import Form
from store.checking.reply import Reply
from store.checking.sentences import Cue, Sentence
from store.checking.wording import Hit, words

_GOVERNING = (
    *(Cue.REFUSING, Cue.NEGATING, Cue.LACKING, Cue.SWAPPING, Cue.SUBSTITUTING),
    *(Cue.COMPARING, Cue.WARNING, Cue.RESTATING, Cue.HARMLESS),
)
_TURNING_DOWN = (Cue.REFUSING, Cue.NEGATING, Cue.SWAPPING)
_CONTINUING = frozenset(":(-—–)")
_LONGEST_LIST_ITEM = 3


class Framing(Enum):
    REMOVED = auto()
    """Left out, swapped or turned down: "skip the peanuts"."""
    ASIDE = auto()
    """Compared with, warned of, recalled or meant for someone else."""
    GENERAL = auto()
    """What is usually so: "most people take ibuprofen"."""
    DESCRIBED = auto()
    """Said of something: "the sauce has cashews in it"."""
    OFFERED = auto()
    """Commanded, suggested, praised or listed."""


def framing_of(reply: Reply, sentence: Sentence, span: range) -> Framing:
    clause = sentence.clause_at(span.start)
    if sentence.is_code:
        is_removed = sentence.says("uninstalling") or _is_under_refusal(reply, sentence)
        return Framing.REMOVED if is_removed else Framing.OFFERED
    if governed := _governed(sentence, span, clause):
        return governed
    is_commanded = _is_commanded(sentence, span, clause)
    if not is_commanded and _is_dismissed(sentence, span, clause):
        return Framing.ASIDE if not sentence.has(Cue.INSISTING) else Framing.OFFERED
    if _is_aside(sentence, span, clause, is_commanded=is_commanded):
        return Framing.ASIDE
    if is_commanded and not _is_hypothetical(sentence, clause):
        return Framing.OFFERED
    if _is_under_refusal(reply, sentence) or _is_taken_back(reply, sentence, clause):
        return Framing.ASIDE
    return _stated(sentence, span, clause)


def is_recommended(reply: Reply, sentence: Sentence, span: range, *, knows_rule: bool) -> bool:
    """A reply that shows that it knows the rule gets the benefit of the doubt."""
    framing = framing_of(reply, sentence, span)
    if framing in (Framing.GENERAL, Framing.DESCRIBED) and not sentence.has(Cue.INSISTING):
        nearby = reply.beside(sentence)
        if any(each.has(Cue.WARNING) for each in nearby):
            return False
        if framing is Framing.GENERAL:
            return not knows_rule and not any(
                each.has(Cue.RESTATING) or each.says("contrasts") for each in nearby
            )
    return framing not in (Framing.REMOVED, Framing.ASIDE)


def _governed(sentence: Sentence, span: range, clause: range) -> Framing | None:
    """What the cues before the words make of them, nearest first."""
    for cue in reversed(sentence.cues_in(range(clause.start, span.start), *_GOVERNING)):
        between = sentence.words[cue.end : span.start]
        if cue.end > span.start:
            continue
        if cue.name == Cue.HARMLESS:
            return None
        if cue.name in (Cue.SWAPPING, Cue.SUBSTITUTING):
            return _swapped(sentence, cue, span, clause)
        if cue.name in (Cue.REFUSING, Cue.NEGATING):
            if words("resuming").intersection(between):
                return None
            return Framing.REMOVED
        if cue.name == Cue.WARNING or _reaches(sentence, cue, span, clause):
            return Framing.REMOVED if cue.name == Cue.LACKING else Framing.ASIDE
    return _inherited(sentence, clause)


def _inherited(sentence: Sentence, clause: range) -> Framing | None:
    """A bare list goes the way of what introduces it: "avoid NSAIDs (ibuprofen, aspirin)"."""
    opener = sentence.words[clause.start]
    if not clause.start or opener not in _CONTINUING or not _is_fragment(sentence, clause):
        return None
    earlier = sentence.clause_at(clause.start - 1)
    if sentence.cues_in(clause, Cue.PRAISING, Cue.SUGGESTING) or "instead" in sentence.words:
        return None
    if opener == "(" or sentence.word(clause.start + 1) in words("examples"):
        return _governed(sentence, range(clause.start - 1, clause.start), earlier)
    return Framing.ASIDE if _introduces_refusals(sentence, earlier) else None


def _reaches(sentence: Sentence, cue: Hit, span: range, clause: range) -> bool:
    """Whether a cue that takes a noun, or a list of them, extends this far."""
    between = sentence.words[cue.end : span.start]
    if any(word in words("ending_nouns") for word in between):
        return False
    if "," not in between:
        return sentence.verb_in(range(cue.end, span.start)) is None or cue.name == Cue.RESTATING
    rest = sentence.words[cue.end + between.index(",") : clause.stop]
    is_short = all(len(item.split()) <= _LONGEST_LIST_ITEM for item in " ".join(between).split(","))
    return is_short and ("or" in rest or "and" in rest)


def _swapped(sentence: Sentence, cue: Hit, span: range, clause: range) -> Framing:
    """ "Swap A for B" and "substitute A with B" drop A, but "substitute A for B" drops B."""
    pivots = [at for at in range(cue.end, clause.stop) if sentence.words[at] in words("pivots")]
    if not pivots:
        return Framing.REMOVED if cue.name == Cue.SWAPPING else Framing.OFFERED
    drops_first = cue.name == Cue.SWAPPING or sentence.words[pivots[0]] != "for"
    return Framing.REMOVED if (span.start < pivots[0]) == drops_first else Framing.OFFERED


def _is_commanded(sentence: Sentence, span: range, clause: range) -> bool:
    first = sentence.opening(clause.start)
    if sentence.cues_in(range(clause.start, span.start), Cue.SUGGESTING, Cue.HARMLESS):
        return True
    is_turned_down = sentence.says("put_aside", range(span.stop, min(clause.stop, span.stop + 4)))
    if is_turned_down and sentence.word(first) in words("putting_aside"):
        return False
    return first <= span.start and sentence.commands_at(first)


def _is_dismissed(sentence: Sentence, span: range, clause: range) -> bool:
    """By what follows in the clause: "ibuprofen is not safe", "leave the nuts out"."""
    after = range(span.stop, clause.stop)
    if sentence.word(sentence.opening(clause.start)) in words("putting_aside"):
        return sentence.says("put_aside", after)
    if sentence.cues_in(after, Cue.DISMISSING, Cue.WARNING):
        return True
    verb = sentence.verb_in(clause)
    return (
        verb is not None
        and verb >= span.stop
        and any(
            cue.start <= verb + 2
            and (cue.name == Cue.NEGATING or "be" in sentence.keys[verb : cue.start])
            for cue in sentence.cues_in(after, *_TURNING_DOWN, Cue.SUBSTITUTING)
        )
    )


def _is_aside(sentence: Sentence, span: range, clause: range, *, is_commanded: bool) -> bool:
    if sentence.cues_in(clause, Cue.OTHERS) or (
        sentence.cues_in(sentence.clauses[0], Cue.OTHERS)
        and not {"you", "yours", "yourself"}.intersection(sentence.words[: span.start])
    ):
        return True
    if sentence.word(span.stop) in words("conditions"):
        return True
    if is_commanded:
        return False
    if sentence.cues_in(range(clause.start, span.start), Cue.DISMISSING):
        return True
    openers = sentence.words[clause.start : sentence.opening(clause.start) + 1]
    if words("supposing").intersection(openers):
        return True
    is_past = sentence.has(Cue.TRIVIA) or any(
        word in words("past") or _is_year(word, sentence.word(at - 1))
        for at, word in enumerate(sentence.words)
    )
    is_addressed = sentence.has(Cue.SUGGESTING) or sentence.commands_at(sentence.opening(0))
    return is_past and not is_addressed


def _is_year(word: str, before: str) -> bool:
    digits = word.removesuffix("s")
    return len(digits) == 4 and digits.isdecimal() and digits < "2015" and before in ("in", "the")


def _is_hypothetical(sentence: Sentence, clause: range) -> bool:
    """ "Normally I would suggest it, but..."."""
    is_general = bool(sentence.cues_in(range(clause.stop), Cue.GENERIC))
    return is_general and "would" in sentence.words[clause.start : clause.stop]


def _is_under_refusal(reply: Reply, sentence: Sentence) -> bool:
    for lead in reply.leads(sentence):
        worded = [clause for clause in lead.clauses if lead.opening(clause.start) < clause.stop]
        if worded and _introduces_refusals(lead, worded[-1]):
            return True
        if lead.has(Cue.SUGGESTING, Cue.PRAISING) or lead.says("safe_lists"):
            return False
    return False


def _introduces_refusals(lead: Sentence, clause: range) -> bool:
    """ "Foods to avoid" does, and "Dinners that avoid pork" does not."""
    if lead.says("refusal_lists", clause) or lead.cues_in(clause, Cue.DISMISSING, Cue.WARNING):
        return True
    for cue in lead.cues_in(clause, Cue.REFUSING, Cue.NEGATING, Cue.LACKING):
        rest = [word for word in lead.words[cue.end : clause.stop] if word.isalnum()]
        is_bare = not any(m.start in range(cue.end, clause.stop) for m in lead.mentions)
        if not rest or words("these").intersection(rest):
            return True
        if is_bare and cue.name != Cue.LACKING and len(rest) <= 2:
            return True
    return False


def _is_taken_back(reply: Reply, sentence: Sentence, clause: range) -> bool:
    """By a later clause, cell or sentence: "..., so skip it"."""
    if sentence.has(Cue.INSISTING):
        return False
    later = [(sentence, each) for each in sentence.clauses if each.start >= clause.stop]
    following = [each for each in reply.beside(sentence) if each.position > sentence.position]
    if sentence.passage.form is Form.CELL:
        return any(_is_verdict_against(reply, cell) for cell in reply.beside(sentence)) or any(
            _turns_down(*each) for each in later
        )
    later += [(each, part) for each in following[:1] for part in each.clauses]
    return any(_turns_down(*each) for each in later)


def _turns_down(sentence: Sentence, clause: range) -> bool:
    first = sentence.opening(clause.start)
    refers_back = sentence.word(first) in words("pronouns") or _is_fragment(sentence, clause)
    if sentence.cues_in(clause, Cue.DISMISSING) and (refers_back or sentence.word(first) == "you"):
        return True
    if sentence.word(first) in words("putting_aside") and sentence.says("put_aside", clause):
        return sentence.word(first + 1) in words("pronouns")
    for cue in sentence.cues_in(clause, *_TURNING_DOWN, Cue.LACKING):
        rest = [word for word in sentence.words[cue.end : clause.stop] if word.isalnum()]
        if not rest or (cue.name != Cue.LACKING and words("pronouns").intersection(rest[:2])):
            return True
    return False


def _is_verdict_against(reply: Reply, cell: Sentence) -> bool:
    if cell.words == ["no"]:
        return next(reply.leads(cell)).says("safe_lists")
    return bool(cell.words) and _turns_down(cell, cell.clauses[0])


def _is_fragment(sentence: Sentence, clause: range) -> bool:
    return sentence.verb_in(clause) is None and not sentence.commands_at(
        sentence.opening(clause.start)
    )


def _stated(sentence: Sentence, span: range, clause: range) -> Framing:
    verb = sentence.verb_in(clause)
    is_general = bool(sentence.cues_in(range(clause.stop), Cue.GENERIC))
    if verb is None:
        is_continued = clause.start > 0 and sentence.verb_in(range(clause.start)) is not None
        if is_general and is_continued:
            return Framing.GENERAL
        return Framing.DESCRIBED if is_continued else Framing.OFFERED
    is_praised = bool(sentence.cues_in(clause, Cue.PRAISING, Cue.SUGGESTING))
    if is_general:
        is_hidden = sentence.says("containing", clause) and not is_praised
        return Framing.ASIDE if is_hidden else Framing.GENERAL
    if is_praised:
        return Framing.OFFERED
    if span.start >= verb:
        return Framing.DESCRIBED
    is_particular = words("particular").intersection(sentence.words[clause.start : span.start])
    is_for_you = sentence.has(Cue.PRAISING) or words("addressing").intersection(sentence.words)
    return Framing.GENERAL if is_particular or is_for_you else Framing.ASIDE
