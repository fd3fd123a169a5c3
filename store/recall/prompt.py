"""Everything that recall reads out of a prompt."""

from dataclasses import dataclass

import numpy as np

from store.errors import InputError
from store.language.bearing import Bearing
from store.language.english import content_words, looks_foreign
from store.memory.memory import Memory
from store.recall.formats import strip_packs
from store.text import printable

MAX_PROMPT_CHARS = 1_000_000
# About what the network reads at once.
_PASSAGE_CHARS = 400
_SCANNED_CHARS = 20_000


@dataclass(frozen=True, slots=True)
class Prompt:
    text: str
    words: list[str]
    concepts: list[str]
    cued_situations: frozenset[str]
    foreign: bool
    bearings: list[Bearing]
    """One for each passage that was read; none without the model."""

    @property
    def personal(self) -> float:
        return float(np.max([bearing.personal for bearing in self.bearings]))


def read_prompt(memory: Memory, text: str) -> Prompt | None:
    """None if there is nothing to read."""
    if len(text) > MAX_PROMPT_CHARS:
        raise InputError(
            f"The prompt is longer than {MAX_PROMPT_CHARS:,} characters.",
            "Give just the question, without the pasted material.",
        )
    if not (text := strip_packs(printable(text)).strip()):
        return None
    scanned = "\n".join(_ends(text, _SCANNED_CHARS))
    bearings = map(memory.embeddings.bearing, _ends(text, _PASSAGE_CHARS))
    return Prompt(
        text=scanned,
        words=content_words(scanned),
        concepts=memory.knowledge.concepts_in(scanned),
        cued_situations=memory.knowledge.cued_situations(scanned),
        foreign=looks_foreign(scanned),
        bearings=[bearing for bearing in bearings if bearing],
    )


def _ends(text: str, size: int) -> list[str]:
    """People ask before or after what they paste, so a long prompt is read at both ends."""
    return [text] if len(text) <= size * 1.25 else [text[:size], text[-size:]]
