"""The net under every writer: allergies, medicines and conditions that are stated outright."""

import re

from distill.extract.passages import Passage
from store.nlp.cue_words import is_foreign_rule, is_safety_statement
from store.nlp.sentences import sentence_spans
from store.text import one_line

_CLAUSE_BREAK = re.compile(
    r"(?:[,;]|,? (?:and|but|so)| -) (?=(?:i|im|my|we|what|which|can|how|is|any|please)\b)|[，；]",
    re.IGNORECASE,
)
_OWN = re.compile(r"(?:i|im|ive|we|my|our)\b", re.IGNORECASE)
_FILLER = re.compile(r",? (?:u+[mh]+|erm*|btw|fyi|lol|tho)\b,?(?= |\W*$)")
_MAX_CHARS = 160


def plain_rules(passage: Passage) -> list[str]:
    """As cards, in the person's own words."""
    clauses = [
        one_line(_FILLER.sub("", clause)).strip(" -*•,¿¡")
        for start, end in sentence_spans(passage.own)
        for clause in _CLAUSE_BREAK.split(passage.own[start:end])
    ]
    return [
        as_sentence(clause)
        for clause in clauses
        if len(clause) <= _MAX_CHARS and not clause.endswith(("?", "？"))
        if (
            is_foreign_rule(clause)
            if passage.foreign
            else _OWN.match(clause) and is_safety_statement(clause)
        )
    ]


def as_sentence(text: str) -> str:
    if not text[1:2].isupper():  # As in "iOS".
        text = text[:1].upper() + text[1:]
    if text.endswith((".", "!", "。", '."')):
        return text
    return text + ("。" if re.search("[\u3040-\u9fff]$", text) else ".")
