"""Choosing the sentences that could hold a personal fact, so that no model reads the rest."""

from collections.abc import Sequence

from distill.prose import phrases
from distill.prose.sentences import QUOTATION, Span

# In a message of up to this many words, a fact may be a bare fragment: "night shifts, no car".
_SHORT_MESSAGE_WORDS = 45
_SHORT_LINE_WORDS = 6
_POLITENESS = (
    r"\W*(?:(?:ok|okay|so|now|and|but|also|then|hi|hey|hello|great|thanks|thank you)\b\W*)*"
)
_IMPERSONAL = (
    r"<question_word>|<auxiliary> (?!an? |been |do |probably )|<request_verb>(?!:)"
    r"|(?:the|this|that|it|there|you)\b|$"
)


def candidates(sentences: Sequence[Span]) -> list[Span]:
    short = sum(sentence.text.count(" ") + 1 for sentence in sentences) <= _SHORT_MESSAGE_WORDS
    chosen: list[Span] = []
    follows_one = False
    for sentence in sentences:
        follows_one = _may_be_personal(sentence.text, short=short, follows_one=follows_one)
        if follows_one:
            chosen.append(sentence)
    return chosen


def _may_be_personal(sentence: str, *, short: bool, follows_one: bool) -> bool:
    text = phrases("<asking>").sub("can", QUOTATION.sub("…", sentence))
    if phrases(r"<first_person>|<standing>|allerg|\b(?:as|for) an? [\w -]{3,30}(?:,| can)").search(
        text
    ):
        return True
    if phrases(r"<he_or_she>|^the <relative>").search(text) and (follows_one or short):
        return True
    opening = phrases(_POLITENESS).match(sentence)
    rest = sentence[opening.end() if opening else 0 :]
    if phrases(_IMPERSONAL).match(rest):
        return short and bool(
            phrases(r"[,;(] ?(?:<state>|<modal>|no |budget)|\bbudget\b").search(rest)
        )
    if short or (follows_one and rest.count(" ") < _SHORT_LINE_WORDS):
        return True
    subjectless = r"(?:<adverb> )*(?:<own_verb>|<modal>|been\b|no\b|budget\b|as an? |<relative>)"
    return bool(
        phrases(rf"{subjectless}|.*(?:<ailment>|\bhere\b[,.])|(?!\w+ing)<state>").match(rest)
    )
