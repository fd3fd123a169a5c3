"""Marks for the capitals that a card adds, so that the writer copies a name and never respells it.

"priya" and "Priya" share no token, and a small model garbles the one on its way to the other.
"""

import re

from store.nlp.english import FUNCTION_WORDS

_WORD = re.compile(r"(?<![\w'])[^\W\d_]\w+")
_MARKED = re.compile(r"(?<![\w*])(\*\*?) ([^\W\d_]\w*)")
_STRAY = re.compile(r"\*+ ?")


def marked(card: str, said: str) -> str:
    """ "I work in the ** icu in * leeds", if they were typed in small letters."""
    typed = set(_WORD.findall(said))

    def mark(word: re.Match[str]) -> str:
        small = word[0].lower()
        if word[0] in typed or small not in typed or small in FUNCTION_WORDS:
            return word[0]
        if word[0] == small.capitalize():
            return f"* {small}"
        return f"** {small}" if word[0].isupper() else word[0]

    return _WORD.sub(mark, card)


def capitalised(card: str, said: str) -> str:
    def capitals(found: re.Match[str]) -> str:
        mark, word = found.groups()
        return word.upper() if mark == "**" else word[0].upper() + word[1:]

    card = _MARKED.sub(capitals, card)
    return card if "*" in said else _STRAY.sub("", card)
