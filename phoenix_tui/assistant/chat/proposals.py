"""New facts in the person's own words go to the inbox. A model's words are only context."""

from collections.abc import Sequence
from typing import NamedTuple

from distill.extract.engine import Engine
from distill.extract.extraction import Extractor, TurnOf
from distill.pipeline import Import, ImportOptions
from distill.readers import Tally
from distill.readers.conversation import Conversation, Turn
from phoenix_tui.assistant.context import AssistantContext
from store.cards import SHORT_ID_CHARS, Card, Status
from store.memory import intake
from store.memory.intake import IntakeOutcome
from store.memory.sharing import proposals
from store.wallet.conversations import StoredMessage


class Learned(NamedTuple):
    card_ids: list[str]
    """Every card that the message states, new or not."""
    proposed: list[Card]
    notices: list[str]


def source_name(chat_id: str) -> str:
    """Not its title, which would leave words on cards once the conversation is forgotten."""
    return f"chat {chat_id[:SHORT_ID_CHARS]}"


def learn(assistant: AssistantContext, chat_id: str, messages: Sequence[StoredMessage]) -> Learned:
    """From the last of the person's messages. The others tell a correction or a role-play."""
    memory = assistant.memory
    replies = ["", *(each.text if each.role == "assistant" else "" for each in messages)]
    turns = tuple(
        Turn(each.text, each.said_at, reply)
        for each, reply in zip(messages, replies, strict=False)
        if each.role == "user"
    )
    chat = Conversation(turns=turns, source=source_name(chat_id), format="chat", id=chat_id)
    engine = Engine(memory, never=assistant.settings.get("distill.never"))
    notices = [*engine.notices] if len(turns) == 1 else []
    if assistant.program:
        drafts = next(Extractor(engine).extract([TurnOf(chat, len(turns))])).drafts
        proposals.propose(memory, drafts)
        return Learned([intake.foresee(memory, draft)[1].id for draft in drafts], [], notices)
    options = ImportOptions(review=True, first_turn=len(turns))
    found = Import(memory, engine, Tally(), options).run([chat])
    if found.skipped[IntakeOutcome.FORGOTTEN.value]:
        notices.append("That repeats a fact which you had Phoenix forget, so it made no card.")
    proposed = [card for card in found.new if card.status is Status.INBOX]
    return Learned([card.id for card in found.cards], proposed, notices)
