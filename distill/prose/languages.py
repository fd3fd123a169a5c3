"""Noticing text that is not English."""

from collections.abc import Sequence

from distill.prose import phrases
from distill.prose.sentences import Span

_LAST_LATIN_LETTER = "\u024f"
_LATIN_ADDITIONAL = range(0x1E00, 0x1F00)


def by_language(sentences: Sequence[Span]) -> tuple[list[Span], list[Span]]:
    """The English sentences, and the others."""
    english: list[Span] = []
    foreign: list[Span] = []
    for sentence in sentences:
        (english if is_english(sentence.text) else foreign).append(sentence)
    return english, foreign


def is_english(sentence: str) -> bool:
    """True unless there is a sign of another language: "vegan btw" has no sign of any."""
    english = len(phrases("<english>").findall(sentence))
    if not sentence.isascii():
        letters = [letter for letter in sentence if letter.isalpha()]
        other_script = sum(
            letter > _LAST_LATIN_LETTER and ord(letter) not in _LATIN_ADDITIONAL
            for letter in letters
        )
        if other_script > len(letters) / 3 and english < 2:
            return False
        accented = sum(not word.isascii() and word.islower() for word in sentence.split())
        if accented >= 2 and not english:
            return False
    return english > 2 or len(phrases("<foreign>").findall(sentence)) < english + 2
