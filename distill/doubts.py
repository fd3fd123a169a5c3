"""Asking a language model about pairs of cards that the parser found no fault with."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from distill.models.server import ChatMessage, Model, ModelServer, Request
from store.cards import Card
from store.conflicts.near import near_pairs
from store.errors import InputError, ModelError
from store.memory.memory import Memory
from store.text import one_line, shortened

_INSTRUCTIONS = (
    "You are given two statements by one person. Say in one short sentence how they relate. Then "
    'give the verdict "conflict" if they cannot both be true now, or if one breaks a rule that the '
    'other sets. Otherwise the verdict is "compatible". Most pairs are compatible. Answer in JSON.'
)
_EXAMPLES = (
    ("I play the oboe.", "I love the harp.", "One can enjoy two instruments.", "compatible"),
    ("I never wear hats.", "I wear a beret daily.", "A beret is a hat.", "conflict"),
    ("I avoid lifts.", "I take the stairs.", "Taking the stairs avoids lifts.", "compatible"),
)
_SCHEMA = {
    "type": "object",
    "properties": {
        "reason": {"type": "string", "maxLength": 160},
        "verdict": {"enum": ["compatible", "conflict"]},
    },
    "required": ["reason", "verdict"],
}
_MAX_TOKENS = 120
_SECONDS = 120
_REASON_CHARS = 200


@dataclass(frozen=True, slots=True)
class Doubt:
    """A model's opinion that two cards conflict. It is not stored, and has no effect."""

    first: Card
    second: Card
    reason: str


@dataclass(frozen=True, slots=True)
class Judge:
    server: ModelServer
    model: Model


def local_judge(wanted: str | None, host: str | None, *, allow_cloud: bool) -> Judge:
    # The Ollama client takes most of a second to import.
    from distill.engines.ollama.choice import choose_model, cloud_refusal
    from distill.models.ollama import OllamaServer

    server = OllamaServer(host)
    if server.is_cloud and not allow_cloud:
        raise cloud_refusal(server.address)
    return Judge(server, choose_model(server, wanted, allow_cloud=allow_cloud))


def find_doubts(
    memory: Memory, judge: Judge, limit: int, progress: Callable[[int, int], None] | None
) -> list[Doubt]:
    if limit < 1:
        raise InputError("The limit must be at least one pair.", "Give a larger one.")
    pairs = [
        pair
        for pair in near_pairs(memory, limit)
        if not (_leaves_the_machine(judge) and any(card.private for card in pair))
    ]
    doubts, unanswered = [], 0
    for done, (first, second) in enumerate(pairs):
        if progress:
            progress(done, len(pairs))
        answer = _ask(judge, first, second)
        unanswered += answer is None
        if answer and answer["verdict"] == "conflict":
            doubts.append(
                Doubt(first, second, shortened(one_line(answer["reason"]), _REASON_CHARS))
            )
    if pairs and unanswered == len(pairs):
        raise ModelError(
            f"{judge.model.name} gave no usable answer about any pair.",
            "Try another model with --model.",
        )
    if unanswered:
        memory.notify(f"The model gave no usable answer about {unanswered} of {len(pairs)} pairs.")
    return doubts


def _leaves_the_machine(judge: Judge) -> bool:
    return judge.model.remote or bool(getattr(judge.server, "is_cloud", False))


def _ask(judge: Judge, first: Card, second: Card) -> dict[str, str] | None:
    messages = [ChatMessage("system", _INSTRUCTIONS)]
    for a, b, reason, verdict in _EXAMPLES:
        answer = json.dumps({"reason": reason, "verdict": verdict})
        messages += [_question(a, b), ChatMessage("assistant", answer)]
    request = Request(
        model=judge.model.name,
        messages=[*messages, _question(first.text, second.text)],
        schema=_SCHEMA,
        max_tokens=_MAX_TOKENS,
        seconds=_SECONDS,
    )
    text = judge.server.reply(request).text.rpartition("</think>")[2]
    with suppress(ValueError, RecursionError):
        found = json.loads(text[text.index("{") : text.rindex("}") + 1])
        if found.get("verdict") in ("compatible", "conflict"):
            return {"verdict": found["verdict"], "reason": str(found.get("reason", ""))}
    return None


def _question(first: str, second: str) -> ChatMessage:
    return ChatMessage("user", f"A: {first}\nB: {second}")
