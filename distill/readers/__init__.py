"""Chats and memory lists in, the person's turns out."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from distill.conversation import Conversation, Turn, Voice
from distill.readers.tally import Tally
from store.errors import InputError

__all__ = ["ASK_CHATBOT_PROMPT", "Tally", "read_paths", "read_stream", "read_text"]

ASK_CHATBOT_PROMPT = "List what you remember about me, in the first person, one fact a line."
_LABEL = re.compile(r"^(user|human|me|you said|you|assistant|chatgpt said|chatgpt):", re.I | re.M)


def read_paths(paths: Sequence[Path], tally: Tally) -> Iterator[Conversation]:
    for path in paths:
        with path.open("rb") as stream:
            yield from read_stream(stream, path.name, tally)


def read_stream(stream: BinaryIO, source: str, tally: Tally) -> Iterator[Conversation]:
    yield from read_text(stream.read().decode(errors="replace"), source, tally)


def read_text(text: str, source: str, tally: Tally) -> Iterator[Conversation]:
    if not text.strip():
        raise InputError(f"{source} is empty.", "Give Phoenix a chat.")
    if text.lstrip().startswith("[{"):
        turns = tuple(Turn(m["content"]) for m in json.loads(text) if m["role"] == "user")
        yield Conversation(turns=turns, source=source, format="OpenAI messages")
    elif parts := _LABEL.split(text)[1:]:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        turns = tuple(Turn(said.strip()) for who, said in pairs if who[0].lower() not in "ac")
        yield Conversation(turns=turns, source=source, format="labelled text")
    else:
        turns = (Turn(text.strip()),)
        yield Conversation(turns=turns, source=source, format="text", voice=Voice.UNLABELLED)
