"""Making a clause read well alone, in the first person."""

import re
from dataclasses import dataclass

from distill.prose import phrases
from distill.prose.own_words import Message
from distill.prose.sentences import BULLET, QUOTATION, Span

_SPELLINGS = {
    **{"i": "I", "im": "I'm", "ive": "I've", "i'm": "I'm", "i've": "I've", "i'd": "I'd"},
    **{"i'll": "I'll", "dont": "don't", "cant": "can't", "doesnt": "doesn't", "wont": "won't"},
    **{"isnt": "isn't", "havent": "haven't", "didnt": "didn't", "shes": "she's", "hes": "he's"},
    **{"hubby": "husband", "gf": "girlfriend", "bf": "boyfriend"},
}
_ADVERBS = r"(?:<adverb> )*"
_RELATIVE = r"(?:my|our) (?:[\w-]+ ){0,2}?<relative>(?: <relative>)?(?: (?-i:[A-Z][a-z]+))?"
_REFERS_BACK = r"\b(?:it|them|that|this|those|these|there)\b"

# The first that fits gives a clause its missing subject.
_OPENINGS = (
    (r"^(?:speaking )?as someone who(?:'s| is) ", "I'm "),
    (r"^(?:speaking )?as someone (?:with|who has) ", "I have "),
    (r"^(?:speaking )?as someone who (\w+?)s\b", r"I \1"),
    (r"^(?:speaking )?(?:as|being|for) (?=an? |the |someone )|^being |^am ", "I'm "),
    (r"^it's (.+) (I'm \w+ (?:to|of|in))$", r"\2 \1"),
    (r"^(\d\d) ?(?:m|male)$", r"I'm a \1-year-old man"),
    (r"^(\d\d) ?(?:f|female)$", r"I'm a \1-year-old woman"),
    (r"^(?:aged? )?(\d\d)(?: ?(?:yo|y/o|years old))?$", r"I'm \1 years old"),
    (r"^(?=<i_or_we>|<he_or_she>)", ""),
    (r"^(?=<relative>(?:'s| <auxiliary>| <modal>| <past_verb>| \w+s\b| and i\b))", "my "),
    (r"^(<relative>'s )", r"my \1"),
    (r"^(?:with )?my ((?:[\w-]+ ){0,2}(?:allergy|intolerance))$", r"I have a \1"),
    (r"^(?:with )?my ((?:[\w-]+ ){0,2}<ailment>)$", r"I have \1"),
    (r"^(?=(?:budget|name|goal|pronouns|salary|rent|job|favou?rite \w+)(?:'s| is| are)\b)", "my "),
    (rf"^(?={_ADVERBS}(?:been|got an?)\b)", "I've "),
    (rf"^(?={_ADVERBS}<state>)(.+?)(?: here)?$", r"I'm \1"),
    (r"^(?!.*<first_person>)((?:[\w-]+ ){0,3}(?:allergy|intolerance))(?: here)?$", r"I have a \1"),
    (r"^(?!.*(?:<first_person>|<auxiliary>))(?:an? )?(.+) here$", r"I'm a \1"),
    (
        r"^(?=(?:big|huge|massive|total|complete|lifelong) (?:[\w-]+ ){0,2}(?:fan|beginner))",
        "I'm a ",
    ),
    (r"^(?=(?:don't|do not|never) (?:eat|drink|drive|smoke|have|own|like|speak|know)\b)", "I "),
    (r"^(?=(?:don't|do not|never|always)\b(?! <past_verb>))", ""),
    (rf"^(?={_ADVERBS}(?:<own_verb>|<past_verb>|<modal>) (?!<auxiliary>))", "I "),
    (r"^(?:with|having) (?=an? |\w+ <ailment>|<ailment>)", "I have "),
    (r"^(?!.*<first_person>)(?=(?:type \w+ |severe |mild |chronic )?<ailment>$)", "I have "),
)


@dataclass(frozen=True, slots=True)
class Reworded:
    text: str
    sure: bool
    """False if a pronoun had to be guessed, or still points at nothing."""


def reworded(clause: Span, message: Message) -> Reworded:
    earlier = [span.text for span in message.before(clause)[:3]]
    sentence = message.sentence_of(clause) or clause
    lead_in = sentence.part(0, clause.start).text
    text = _tidied(clause.text)
    text = _with_shared_subject(text, _tidied(lead_in)) or _with_own_subject(text)
    text, person_known = _with_person_named(text, earlier)
    text, thing_known = _with_thing_named(text, earlier)
    return Reworded(as_sentence(text), person_known and thing_known)


def as_sentence(text: str) -> str:
    text = re.sub(r"\b(I'm|I have) a (?=[aeio]|u(?!ni|s|k|x))", r"\1 an ", text.strip(), flags=re.I)
    if text.count("(") > text.count(")"):
        text += ")"
    if not text.split(" ")[0][1:2].isupper():  # As in "iOS".
        text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "!", "。", '."')) else text + "."


def _tidied(text: str) -> str:
    first, *items = text.split("\n")
    if first.rstrip().endswith(":"):
        text = f"{first} " + ", ".join(BULLET.sub("", item, count=1) for item in items)
    text = " ".join(text.replace("**", "").split())
    if text.isupper() and " " in text:
        text = text.lower()
    return re.sub(
        r"(?<![\w.-])[A-Za-z']+(?![\w-]|\.\w)",
        lambda word: word[0] if word[0] == "IM" else _SPELLINGS.get(word[0].lower(), word[0]),
        text,
    )


def _with_own_subject(text: str) -> str:
    for pattern, opening in _OPENINGS:
        if phrases(pattern).search(text):
            keeps_case = not opening or text[1:2].isupper() or text.startswith(("I ", "I'"))
            return phrases(pattern).sub(opening, text if keeps_case else _lowered(text), count=1)
    return text


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def _with_shared_subject(text: str, lead_in: str) -> str | None:
    """ "My son is six and hates peas": the second clause borrows the first one's subject."""
    if not phrases(r"(?:,|\band|\bbut|&|\bso|\bwho)$").search(lead_in):
        return None
    if phrases(r"<i_or_we>|<he_or_she>|(?:my|our)\b|<relative>").match(text):
        return None
    someone = rf"{_RELATIVE}|^<relative>|\bs?he\b"
    subjects = list(phrases(rf"\b(?:i|we)\b|(?P<other>{someone})").finditer(lead_in))
    # A relative after a verb or a preposition is an object, unless "who" takes it up.
    subjects = [
        subject
        for subject in subjects
        if not subject["other"]
        or lead_in.endswith("who")
        or phrases(r"(?:^|[,;:] |<conjunction> )$").search(lead_in[: subject.start()])
    ]
    if not subjects and not (text.startswith("who") and phrases(someone).search(lead_in)):
        return None
    if relative_clause := phrases(r"who(?:'s)? ").match(text):
        named = phrases(someone).findall(lead_in)
        verb = "is " if "'" in relative_clause[0] else ""
        return f"{named[-1] if named else 'I'} {verb}{text[relative_clause.end() :]}"
    subject = subjects[-1][0]
    if phrases("<relative>").match(subject):
        subject = f"my {subject.lower()}"
    return _joined(subject, text, third_person=bool(subjects[-1]["other"]))


def _joined(subject: str, text: str, *, third_person: bool) -> str | None:
    if phrases(rf"{_ADVERBS}(?:<state>|an? |\d+$)").match(text):
        plural = subject.lower() == "we" or (third_person and subject.endswith(("s", "children")))
        return f"{subject}{' are' if plural else ' is' if third_person else chr(39) + 'm'} {text}"
    verb = r"<own_verb>|<two_way_verb>|<past_verb>|<modal>|(?:am|is|are|has)\b"
    if third_person:
        verb = r"<past_verb>|<modal>|\w+s\b|are\b|have\b"
    if phrases(rf"{_ADVERBS}(?:{verb})").match(text) and not phrases(
        r"(?:<adverb> )*(?:keep|use|make|write|do|try|don't \w+ me)\b.*\b(?:it|your?|answers?|things)\b"
    ).match(text):
        return f"{subject} {text}"
    return None


def _with_person_named(text: str, earlier: list[str]) -> tuple[str, bool]:
    pronoun = phrases(r"(?P<who>s?he|they|his|her|who)(?:'(?P<verb>s|re))?\b").match(text)
    if not pronoun:
        return text, True
    pattern = rf"{_RELATIVE}|(?<=\ban )<relative>|(?<=\ba )<relative>|^<relative>"
    people = next(filter(None, (phrases(pattern).findall(words) for words in earlier)), None)
    if not people:
        return text, False
    person = people[-1] if phrases(r"(?:my|our) ").match(people[-1]) else f"my {people[-1].lower()}"
    if pronoun["who"].lower() in ("his", "her"):
        person += "'s"
    rest = text[pronoun.end() :]
    if pronoun["verb"]:
        has = phrases(r" (?:got|been|had)\b").match(rest)
        person += " are" if pronoun["verb"] == "re" else " has" if has else " is"
    return person + rest, len({name.lower() for name in people}) == 1


def _with_thing_named(text: str, earlier: list[str]) -> tuple[str, bool]:
    text = phrases(r"^((?:always |just )?(?:keep|make)) (?:it|them|things|these)\b").sub(
        r"\1 answers", text
    )
    if phrases(r"\b(?:allergic|intolerant)$").search(text):
        text += " to it"
    pronoun = _dangling_pronoun(text)
    if pronoun is None:
        return text, True
    thing = _last_thing(next((words for words in earlier if re.search(r"\w{4}", words)), ""))
    if thing and pronoun[0].lower() in ("it", "them"):
        text = text[: pronoun.start()] + thing + text[pronoun.end() :]
    return text, False


def _dangling_pronoun(text: str) -> re.Match[str] | None:
    """An "it" or "that" with no noun before it in the clause."""
    masked = QUOTATION.sub(lambda quoted: "_" * len(quoted[0]), text)
    if phrases("<empty_it>").search(masked):
        return None
    for pronoun in phrases(_REFERS_BACK).finditer(masked):
        before, after = masked[: pronoun.start()], masked[pronoun.end() :]
        is_pronoun = pronoun[0].lower() in ("it", "them") or not after.strip()
        is_subject = not before and phrases(r"'s| (?:is|was)\b").match(after)
        if (is_pronoun or is_subject) and pronoun[0] != "IT" and len(_content_words(before)) < 2:
            return None if pronoun[0].lower() == "there" and is_subject else pronoun
    return None


def _content_words(text: str) -> list[str]:
    return re.findall(r"\w[\w'-]*", phrases("<function_word>|<adverb>").sub("", text))


def _last_thing(text: str) -> str:
    """The closing noun phrase, which is the likeliest thing for an "it" to mean."""
    stretches = phrases(r"<function_word>|<own_verb>|<past_verb>|[^\w\s'-]").split(text)
    words = next((part.split() for part in reversed(stretches) if part.strip()), [])
    return " ".join(words[-2:])
