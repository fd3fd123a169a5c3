"""Deciding which of the lines that look like labels really start a turn.

A chat labels its turns in one way, set by the person's first label. A line labelled in another
way is part of a message: an example dialogue, a heading, a quotation. In doubt, a turn of the
person's is cut short, and never made longer.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from distill.readers.text.fences import find_fences
from distill.readers.text.labels import PROMPT_NAMES, REPLY_NAMES, Form, Label, Side, label_of
from distill.readers.text.pages import repeats_preview

_ANNOUNCES_A_DIALOGUE = re.compile(
    r"\b(?:example|sample|dialog(?:ue)?|script|transcript|conversation|role-?play)\b[^.!?]*:$",
    re.IGNORECASE,
)
_SOUNDS_LIKE_A_BOT = re.compile(r"gpt|bot\b|\bai\b|assistant")
_STRICT_FORMS = (Form.PAGE, Form.HEADING, Form.BARE)
"""Written by a program, and so never mixed with another form."""


@dataclass(frozen=True, slots=True)
class Speakers:
    labels: list[Label]
    """In order. One whose side is unknown starts text that anyone may have written."""
    form: Form
    passed_over: int
    """Labels for the person that were taken to be part of a reply."""


def find_speakers(lines: list[str]) -> Speakers | None:
    candidates = _candidates(lines)
    model = _model_label(candidates)
    if model is None:
        return None
    if model.side is Side.UNKNOWN:
        candidates = [
            replace(label, side=Side.PERSON) if label.name == model.name else label
            for label in candidates
        ]
    if model.form is not Form.BARE:
        candidates = [label for label in candidates if label.form is not Form.BARE]
    starts, passed_over = _persons_labels(candidates, model, lines)
    labels = list(_with_replies(starts, candidates, model))
    return Speakers(labels, model.form, passed_over)


def _candidates(lines: list[str]) -> list[Label]:
    fences = find_fences(lines)
    labels = []
    for number, line in enumerate(lines):
        if not line or not (label := label_of(line, number)):
            continue
        if number in fences.inside and (fences.are_balanced or label.side is not Side.ASSISTANT):
            continue
        # "You said you like olives" is a sentence; a page's preview is repeated below.
        is_preview = label.rest and not label.has_colon
        if not is_preview or repeats_preview(label.rest, lines[number + 1 : number + 9]):
            labels.append(label)
    return labels


def _model_label(candidates: list[Label]) -> Label | None:
    """The label that shows how this chat labels the person, or failing that the assistant."""
    marked = [label for label in candidates if label.form is not Form.BARE]
    last_reply = max((label.line for label in marked if _is_reply(label)), default=-1)
    people = [
        label
        for label in marked
        if label.side is Side.PERSON
        # "## User" is a heading in many documents, and "Prompt:" a line in many.
        and (label.line < last_reply or not _needs_a_reply(label))
    ]
    replies = [label for label in marked if label.side is Side.ASSISTANT and label.has_colon]
    page = [label for label in marked if label.form is Form.PAGE and label.side is not Side.UNKNOWN]
    if page and not (people and replies and people[0].line < replies[0].line < page[0].line):
        own = next((label for label in page if label.side is Side.PERSON), None)
        if own or not people or page[0].line < people[0].line:
            return own or page[0]

    bare = [label for label in candidates if label.form is Form.BARE]
    for asked, answered in pairwise(bare):
        is_exchange = asked.side is Side.PERSON and answered.side is Side.ASSISTANT
        if is_exchange and (not people or answered.line < people[0].line):
            return asked
    if people:
        return people[0]
    return (_named_person(marked, replies[0]) or replies[0]) if replies else None


def _is_reply(label: Label) -> bool:
    return label.side is Side.ASSISTANT or label.name in REPLY_NAMES


def _needs_a_reply(label: Label) -> bool:
    return label.name in PROMPT_NAMES or not (label.has_colon or label.form is Form.PAGE)


def _named_person(labels: list[Label], first_reply: Label) -> Label | None:
    """The "Sam:" of a chat between Sam and an assistant. With two such names, nobody knows."""
    before = [
        label
        for label in labels
        if label.line < first_reply.line and label.form is first_reply.form and not _is_reply(label)
    ]
    return before[-1] if before and len({label.name for label in before}) == 1 else None


def _persons_labels(
    candidates: list[Label], model: Label, lines: list[str]
) -> tuple[list[Label], int]:
    known = [label for label in candidates if label.side is not Side.UNKNOWN]
    reply = next((r for r in known if r.side is Side.ASSISTANT and r.line >= model.line), None)
    starts, passed_over = [], 0
    in_reply = in_example = False
    for label, following in zip_longest(known, known[1:]):
        in_example = in_reply and _is_in_example(label, lines, continuing=in_example)
        if label.side is Side.ASSISTANT:
            in_reply = True
        elif not in_example and _starts_turn(label, following, model, reply, in_reply):
            starts.append(label)
            in_reply = False
        elif in_reply and model.form not in _STRICT_FORMS:
            passed_over += 1
    return starts, passed_over


def _is_in_example(label: Label, lines: list[str], *, continuing: bool) -> bool:
    """Whether the label is in a block of lines that a reply announced as a dialogue."""
    if label.form in _STRICT_FORMS:
        return False
    above = lines[label.line - 1]
    if continuing and above:
        return True
    return bool(_ANNOUNCES_A_DIALOGUE.search((above or lines[label.line - 2])[-100:]))


def _starts_turn(
    label: Label, following: Label | None, model: Label, reply: Label | None, in_reply: bool
) -> bool:
    if label.line < model.line:
        return False
    if label.form is Form.PAGE and model.form is Form.PAGE and label.rest and in_reply:
        # A reply may quote the person: "You said: no nuts".
        is_answered = following is None or following.side is Side.ASSISTANT
        return not label.has_colon or (bool(model.rest) and is_answered)
    if label.form is model.form and (label.name == model.name or label.form is Form.PAGE):
        return True
    if model.form in _STRICT_FORMS or label.name in PROMPT_NAMES or not label.has_colon:
        return False
    # Typed by hand, labels vary. The chat's own assistant answering is the proof.
    return not in_reply or bool(
        following and reply and (following.name, following.form) == (reply.name, reply.form)
    )


def _with_replies(starts: list[Label], candidates: list[Label], model: Label) -> Iterator[Label]:
    """Each of the person's labels, followed by the label that ends that turn."""
    own = {label.line for label in starts}
    stretches: list[list[Label]] = [[]]
    for label in candidates:
        if label.line in own:
            stretches.append([])
        elif label.side is not Side.PERSON:
            stretches[-1].append(label)

    replies = [_known_reply(stretch, model) for stretch in stretches]
    unanswered = [s for s, reply in zip(stretches, replies, strict=True) if reply is None]
    recurrence = Counter(name for stretch in unanswered for name in {s.name for s in stretch})
    has_assistant = any(replies)
    for start, stretch, reply in zip([None, *starts], stretches, replies, strict=True):
        if start:
            yield start
        if ending := reply or _unknown_reply(stretch, model, recurrence, has_assistant, start):
            yield ending


def _known_reply(stretch: list[Label], model: Label) -> Label | None:
    known = [label for label in stretch if label.side is Side.ASSISTANT]
    if model.form in _STRICT_FORMS:
        if alike := next((label for label in known if label.form is model.form), None):
            return alike
        if any(label.form is model.form and _is_custom_reply(label) for label in stretch):
            return None
    return next((label for label in known if label.has_colon or label.form is model.form), None)


def _is_custom_reply(label: Label) -> bool:
    """Whether it is "Chef said:" alone on a line, as a custom GPT's page has, or "Response:"."""
    return label.name in REPLY_NAMES or (label.form is Form.PAGE and not label.rest)


def _unknown_reply(
    stretch: list[Label],
    model: Label,
    recurrence: Counter[str],
    has_assistant: bool,
    start: Label | None,
) -> Label | None:
    """The reply of an assistant with a name of its own."""
    alike = [
        label
        for label in stretch
        if label.form is model.form or (model.form not in _STRICT_FORMS and label.has_colon)
    ]
    if start is None:
        # Above the first label, only a page's heading shows that one is missing.
        alike = [label for label in alike if label.form is Form.PAGE and not label.rest]
    sure = [
        label
        for label in alike
        if _SOUNDS_LIKE_A_BOT.search(label.name)
        or (label.form is Form.PAGE and model.form is Form.PAGE and not label.rest)
        or (label.name in REPLY_NAMES and (not has_assistant or model.form in _STRICT_FORMS))
        or (recurrence[label.name] > 1 and not has_assistant)
    ]
    if sure:
        return replace(max(sure, key=lambda label: recurrence[label.name]), side=Side.ASSISTANT)
    if has_assistant or (model.form is Form.PAGE and not model.rest):
        return None
    return next((label for label in alike if label.form is model.form), None)
