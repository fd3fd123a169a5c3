"""Exchanges and cards as FLAN-T5's tokens. Training and the engine must agree on every one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from distill.extract.exchange import Exchange, Written, ends
from distill.extract.t5.capitals import capitalised, marked
from store.text import words

END, UNKNOWN = 1, 2
MAX_TURN_TOKENS = 224
MAX_CARD_TOKENS = 64
_CONTEXT_TOKENS = 64
_NONE, _BETWEEN, _RETRACTED = "none", " | ", "not: "
_WORD = re.compile(r"\w+")
_STUTTER = re.compile(r"\b((?:\w+ ){1,3}\w+)(?: \1\b)+")
_CONTRACTIONS = {"I am": "I'm", "do not": "don't", "does not": "doesn't", "cannot": "can't"}
_STRAIGHT = str.maketrans("‘’“”łŁøØđĐı|", "''\"\"lLoOdDi/")


class Step(NamedTuple):
    token: int
    log_chance: float


def folded(text: str) -> str:
    """Without accents, most of which the vocabulary lacks, and with line breaks spelled out."""
    letters = unicodedata.normalize("NFKD", text.translate(_STRAIGHT))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\n(?: ?\n)+", " // ", re.sub(r"[^\S\n]+", " ", plain)).replace("\n", " ")


def _as_contracted(card: str, turn: str) -> str:
    """The writer spells words out, and a card should sound like the person."""
    said = words(turn)
    for long, short in _CONTRACTIONS.items():
        if words(short)[0] in said:
            card = re.sub(rf"\b{long}(?= \w)", short, card)
    return card


class Prompts:
    def __init__(self, tokenizer_file: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding = None
        tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        (self.yes,), (self.no,) = self.tokens("yes"), self.tokens("no")
        (self.none,) = self.tokens(_NONE)
        (self.between,) = self._tokenizer.encode(_BETWEEN.strip(), add_special_tokens=False).ids

    def tokens(self, text: str) -> list[int]:
        """Someone who types "</s>" must not end the prompt, so nothing is a special token."""
        text = folded(text).replace("<", "(").replace(">", ")").strip()
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def for_writer(self, exchange: Exchange) -> list[int]:
        return [*self._shown(exchange), *self.tokens("Lasting facts:"), END]

    def for_verifier(self, exchange: Exchange, card: str) -> list[int]:
        question = self.tokens(f'Does the user really say this? "{card}"')
        return [*self._shown(exchange), *question[: MAX_CARD_TOKENS + 8], END]

    def answer(self, written: Written, exchange: Exchange) -> list[int]:
        lines = [*(_RETRACTED + card for card in written.retracted), *written.cards]
        text = marked(_BETWEEN.join(map(folded, lines)), folded(exchange.text)) or _NONE
        return [*self._tokenizer.encode(text, add_special_tokens=False).ids, END]

    def written(self, answer: Sequence[Step], exchange: Exchange) -> Written:
        said = _WORD.findall(exchange.text)
        spellings = {folded(word).lower(): word for word in said if not word.isascii()}

        def respelled(word: re.Match[str]) -> str:
            spelling: str = spellings.get(word[0].lower(), word[0])
            return spelling[0].upper() + spelling[1:] if word[0][0].isupper() else spelling

        def as_said(line: str) -> str:
            card = _STUTTER.sub(r"\1", capitalised(line, exchange.text))
            return _as_contracted(_WORD.sub(respelled, card), exchange.turn)

        lines: dict[str, float] = {}
        for line, log_chance in self._lines(answer):
            if line != _NONE and "<unk>" not in line:
                lines.setdefault(as_said(line), log_chance)
        cards = {line: lines[line] for line in lines if not line.startswith(_RETRACTED)}
        retracted = [line.removeprefix(_RETRACTED) for line in lines if line not in cards]
        return Written(tuple(cards), tuple(retracted), tuple(cards.values()))

    def _lines(self, answer: Sequence[Step]) -> Iterator[tuple[str, float]]:
        """With their log chances. An answer that was cut off loses its last, unfinished one."""
        line: list[Step] = []
        for step in answer:
            if step.token not in (self.between, END):
                line.append(step)
            elif line:
                tokens, log_chances = zip(*line, strict=True)
                text = self._tokenizer.decode([*tokens], skip_special_tokens=False)
                yield text.strip(), sum(log_chances)
                line = []

    def _shown(self, exchange: Exchange) -> list[int]:
        shown = []
        for label, text in (("Earlier:", exchange.earlier), ("Bot:", exchange.reply)):
            if text:
                shown += self.tokens(label) + ends(self.tokens(text), _CONTEXT_TOKENS)
        return shown + self.tokens("User:") + self.tokens(exchange.turn)[:MAX_TURN_TOKENS]
