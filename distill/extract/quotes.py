"""Tying a card to the words that it came from."""

import re
from difflib import SequenceMatcher

from distill.extract.exchange import Exchange
from distill.extract.passages import Passage
from store.knowledge import Knowledge
from store.nlp.english import FUNCTION_WORDS
from store.nlp.sentences import sentence_spans
from store.nlp.stems import stem
from store.text import UNSPACED

_TERM = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+(?:['’][a-z]+)?")
_CLAUSE_END = re.compile(r"[,;.!?](?=\s|$)|[\n，。；！？]| - |\s{3}")
_ALIKE = 0.78
_ANSWER_WORDS = 12
_REACH_CHARS = 40
_FIGURES = re.compile(r"\d[\d,.]*\d|\d")
_NAME = re.compile(r"(?<=\w )[A-Z][\w-]{2,}")


def terms(text: str) -> set[str]:
    """The stems of its telling words."""
    return {found for word in _TERM.findall(text) if (found := _term(word))}


def _term(word: str) -> str:
    word = word.lower().replace("’", "'").removesuffix("'s").replace("'", "")
    return "" if word in FUNCTION_WORDS else stem(word)


def _meets(term: str, others: set[str]) -> bool:
    """A writer mends typos and spells out short forms."""
    return term in others or any(
        other.startswith(term)
        or term.startswith(other)
        or SequenceMatcher(None, term, other).ratio() >= _ALIKE
        for other in others
        if min(len(term), len(other)) > 2 and term.isalpha()
    )


def share_said(card: str, text: str) -> float:
    """How much of the card's telling words the text holds."""
    wanted, said = terms(card), terms(text)
    return sum(_meets(term, said) for term in wanted) / (len(wanted) or 1)


def quote_for(card: str, passage: Passage) -> str | None:
    """The clauses that say it and little else, as they may hold other facts. None if none does."""
    own, exchange = passage.own, passage.exchange
    wanted = terms(card)
    hits = [word for word in _TERM.finditer(own) if _meets(_term(word[0]), wanted)]
    if share_said(card, exchange.turn) > 2 * share_said(card, own):
        return None
    if not hits:
        is_an_answer = exchange.reply and len(own.split()) <= _ANSWER_WORDS
        return exchange.turn.strip() if is_an_answer else None
    start, end = _tightest(hits, own)
    before = max(start - _REACH_CHARS, 0)
    opening = max((m.end() for m in _CLAUSE_END.finditer(own, before, start)), default=None)
    if opening is None:
        opening = before and own.find(" ", before, start) + 1
    closing = _CLAUSE_END.search(own + "\n", end, end + _REACH_CHARS)
    quote = own[opening or before : closing.start() if closing else end]
    return exchange.turn[opening or before :][: len(quote)].strip()


def _tightest(hits: list[re.Match[str]], text: str) -> tuple[int, int]:
    """From the sentence with the most of the card's words, to any others that add some."""
    groups = [
        [hit for hit in hits if start <= hit.start() < end] for start, end in sentence_spans(text)
    ]
    chosen: dict[str, re.Match[str]] = {}
    for group in sorted(groups, key=lambda each: -len({_term(hit[0]) for hit in each})):
        for hit in group:
            chosen.setdefault(_term(hit[0]), hit)
    kept = chosen.values() or hits
    return min(hit.start() for hit in kept), max(hit.end() for hit in kept)


def adds_particulars(card: str, exchange: Exchange, knowledge: Knowledge) -> bool:
    """Whether it holds a figure, a name, a food or a medicine that nobody mentioned."""
    text = exchange.text
    said = terms(text)
    figures = {_digits(each) for each in _FIGURES.findall(text)}
    if figures and not figures.issuperset(map(_digits, _FIGURES.findall(card))):
        return True
    mentioned = {kind for each in knowledge.concepts_in(text) for kind in knowledge.ancestors(each)}
    things = [
        each
        for each in knowledge.concepts_in(card)
        if each not in mentioned and knowledge.is_a(each, "food", "medicine")
    ]
    names = [name for name in _NAME.findall(card) if not knowledge.concepts_in(name)]
    return any(not _meets(term, said) for each in (*things, *names) for term in terms(each))


def _digits(figure: str) -> str:
    """The same for "14k" and "14,000"."""
    return re.sub(r"\D", "", figure).strip("0")
