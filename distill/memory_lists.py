"""Turning what another tool remembers ("Is vegetarian") into first-person statements."""

import re

from distill.engines.engine import Finding, Reading
from distill.prose import phrases
from distill.prose.clauses import trimmed
from distill.prose.languages import is_english
from distill.prose.own_words import Message
from distill.prose.rewording import as_sentence
from distill.prose.sentences import Span
from store.language.kinds import guess_kind
from store.language.secrets import REDACTED

EPISODE = "note about an old chat"

_IRREGULAR = {
    "is": "am",
    "has": "have",
    "does": "do",
    "goes": "go",
    "was": "was",
    "are": "am",
    "isn't": "am not",
    "hasn't": "haven't",
    "doesn't": "don't",
    "were": "was",
}
_USER = r"(?:the )?user"
_SUBJECT = rf"(?:{_USER}|s?he|they)(?![\w'])"
_ADVERBS = r"(?P<adverbs>(?:<adverb> )*)"
# A word in -s that opens a sentence is a verb, unless a verb follows it: "Kids are six and nine".
_VERB = (
    r"(?P<verb><modal>|<past_verb>|isn't|hasn't|[a-z]+s(?<!ss)(?<!'s)\b"
    r"(?! (?:are|were|is|include)\b|:))"
)
_OWN_NOUN = r"(?:name|age|budget|goal|birthday|job|favou?rite|preferred|<relative>)\b"


def read_entry(message: Message) -> Reading:
    """The other tool has already judged that these are facts, so no model is asked again."""
    reading = Reading()
    for sentence in message.sentences:
        about_person = True
        for number, clause in enumerate(_facts(sentence)):
            if phrases(rf"(?:{_SUBJECT} )?(?:has |had |previously )*<episode>").match(clause.text):
                reading.skipped[EPISODE] += 1
                break
            if REDACTED[1:-1] in clause.text and REDACTED in sentence.text:
                continue
            text = _first_person(clause.text, follows=number > 0)
            about_person &= text is not None
            text = as_sentence(text or clause.text)
            kind, hard = guess_kind(text)
            clear = about_person or hard
            finding = Finding(text=text, quote=clause, kind=kind, hard=hard, clear=clear)
            reading.findings.append(finding)
    return reading


def _facts(sentence: Span) -> list[Span]:
    """ "Is vegan and lives in Leeds" is two facts; what is said of others stays in one piece."""
    whole = trimmed(sentence)
    if not whole.text or "?" in sentence.text:
        return []
    if not is_english(whole.text) or phrases(r"<relative>|\b(?:who|that|when|if)\b").search(
        whole.text
    ):
        return [whole]
    if _first_person(whole.text, follows=False) is None:
        return [whole]
    joint = phrases(r"(?:,? and|;) (?=(?:<adverb> )*(?P<verb>[a-z']+) )")
    starts = [
        found.span()
        for found in joint.finditer(whole.text)
        if phrases("<own_verb>|<two_way_verb>|am\\b|<modal>").match(_plain_verb(found["verb"]))
        and (found["verb"] != _plain_verb(found["verb"]) or phrases("<modal>").match(found["verb"]))
    ]
    edges = [0, *(edge for span in starts for edge in span), len(whole.text)]
    return [
        whole.part(whole.start + start, whole.start + end)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]


def _first_person(text: str, *, follows: bool) -> str | None:
    """None if it is not clearly about the person."""
    if not is_english(text):
        return None
    if phrases("<first_person>").match(text):
        return text
    if owned := phrases(rf"(?:{_USER}'s|his|her|their) |(?={_OWN_NOUN}(?!:))").match(text):
        rest = text[owned.end() :]
        return "My " + _own_pronouns(rest if owned[0] else rest[0].lower() + rest[1:])
    subject = phrases(rf"{_SUBJECT} ").match(text)
    rest = text[subject.end() :] if subject else text
    if not subject and phrases(r"(?:<adverb> )*(?!\w+s\b)<state>").match(rest):
        return "I'm " + _own_pronouns(rest[0].lower() + rest[1:])
    verb = phrases(_ADVERBS + (r"(?P<verb>[\w']+)" if subject else _VERB)).match(rest)
    if verb and (subject or follows or not _is_a_name(verb["verb"], rest[verb.end() :])):
        said = f"I {verb['adverbs'].lower()}{_plain_verb(verb['verb'].lower())}"
        return re.sub(r"^I am\b", "I'm", said) + _own_pronouns(rest[verb.end() :])
    return text if phrases(r"no |never |always |[\w ]{2,25}: ").match(text) else None


def _is_a_name(word: str, rest: str) -> bool:
    """ "James works at Acme" and "Ahmed is a nurse" open with a name, not a verb."""
    if phrases("<own_verb>|<two_way_verb>|am\\b|<modal>").match(_plain_verb(word.lower())):
        return False
    following = next(iter(rest.split()), "")
    return following != _plain_verb(following) and bool(
        phrases("<own_verb>|am\\b").match(_plain_verb(following))
    )


def _plain_verb(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return re.sub(r"(?:(?<=ch|sh|ss)e|(?<=x)e|(?<!s))s$", "", verb)


def _own_pronouns(text: str) -> str:
    """Only up to the mention of someone else, whom a later "her" may mean."""
    text = phrases(rf"\b{_USER}'s\b").sub("my", text)
    text = phrases(r"\bthe user\b").sub("me", text)
    other = phrases("<relative>").search(text)
    own, rest = (text[: other.start()], text[other.start() :]) if other else (text, "")
    own = phrases(r"\b(?:his|their|her(?= \w| $))\b(?!/)").sub("my", own)
    own = phrases(r"\b(?:him|her|them)sel(?:f|ves)\b").sub("myself", own)
    own = phrases(r"\b(?:s?he is|they are)\b").sub("I'm", own)
    return own + rest
