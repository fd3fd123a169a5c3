"""One message, from its being stored to its reply's being checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from distill.llm.client import ChosenModel
from distill.llm.server import ChatMessage
from distill.llm.tokens import most_tokens
from phoenix_tui.assistant.chat import packs, prompts
from phoenix_tui.assistant.chat.history import ChatHistory
from phoenix_tui.assistant.chat.model import MAX_MESSAGE_CHARS, Exchange, UnansweredError
from phoenix_tui.assistant.chat.prompts import ContextWindow
from phoenix_tui.assistant.chat.proposals import learn
from phoenix_tui.assistant.chat.transcript import TurnTranscript
from phoenix_tui.assistant.context import AssistantContext
from phoenix_tui.assistant.pending_rules import waiting_rules
from phoenix_tui.assistant.streaming import OnText, StoppedError, Stream
from store.cards import Status
from store.errors import InputError, ModelError
from store.guardrails.reply import MAX_REPLY_CHARS
from store.guardrails.violations import check_reply
from store.nlp.secrets import redact
from store.retrieval.packs import Pack
from store.retrieval.sleep_effects import note_use
from store.text import printable
from store.wallet.conversations import StoredMessage

_TEMPERATURE = 0.4
_KEPT_HERE = "Nothing was sent or stored."


@dataclass(frozen=True, slots=True, kw_only=True)
class Sending:
    chat_id: str | None = None
    model: str | None = None
    max_tokens: int | None = None
    on_text: OnText | None = None
    should_stop: Callable[[], bool] | None = None


def send(assistant: AssistantContext, message: str, sending: Sending) -> Exchange:
    """Raises `InputError` before anything is stored, or `UnansweredError` after."""
    written = _checked(message, sending)
    transcript = TurnTranscript(assistant, sending.chat_id)
    text = redact(written)
    try:
        model = assistant.model(sending.model)
    except ModelError as error:
        transcript.add_message(text)
        raise UnansweredError(error, Exchange(chat_id=transcript.id)) from None
    _check_fit(text, model)
    transcript.add_message(text)
    exchange = Exchange(chat_id=transcript.id, model=model.name, remote=model.remote)
    if text != written:
        exchange.notices.append("That held a password, code or other secret, which was left out.")
    try:
        _Turn(assistant, model, transcript, sending, exchange).run()
    except StoppedError:
        exchange.notices.append("Stopped.")
    except ModelError as error:
        raise UnansweredError(error, exchange) from None
    return exchange


def _checked(message: str, sending: Sending) -> str:
    if len(message) > MAX_MESSAGE_CHARS:
        raise InputError(
            f"The message is longer than {MAX_MESSAGE_CHARS:,} characters.",
            f"{_KEPT_HERE} Send it in parts.",
        )
    if not (text := printable(message).strip()):
        raise InputError("The message is empty.", "Type something to send.")
    if sending.max_tokens is not None and sending.max_tokens < 1:
        raise InputError("A reply needs at least one token.", "Leave max_tokens out for no limit.")
    return text


def _check_fit(text: str, model: ChosenModel) -> None:
    """A server would cut it short, and say nothing."""
    window = ContextWindow(model.window)
    if window.left(text) >= 0:
        return
    its_window = f"{model.name}'s window of {model.window:,} tokens"
    if (room := window.left("")) < 1:
        raise InputError(
            f"A chat does not fit in {its_window}.", f"{_KEPT_HERE} Choose a larger window."
        )
    raise InputError(
        f"The message is too long for {its_window}: "
        f"about {len(text) * room // most_tokens(text):,} of its {len(text):,} characters fit.",
        f"{_KEPT_HERE} Send it in parts, or choose a model with a larger window.",
    )


class _Turn:
    def __init__(
        self,
        assistant: AssistantContext,
        model: ChosenModel,
        transcript: TurnTranscript,
        sending: Sending,
        exchange: Exchange,
    ) -> None:
        self._assistant = assistant
        self._model = model
        self._window = ContextWindow(model.window)
        self._transcript = transcript
        self._sending = sending
        self._exchange = exchange

    def run(self) -> None:
        assistant, model, transcript = self._assistant, self._model, self._transcript
        self._learn()
        message, history = transcript.messages[-1], ChatHistory(assistant, model, transcript)
        pack = self._pack(history.size)
        history.fit(self._window.history_room(message.text, pack.text), self._sending.should_stop)
        self._exchange.notices += history.notices
        retellable = packs.retellable(assistant, pack)
        reply = StoredMessage(
            role="assistant",
            text="",
            model=model.name,
            remote=model.remote,
            cards=tuple(card.id for card in pack.cards),
            sources=(*retellable, *message.cards),
            withheld=history.withheld,
        )
        self._exchange.cards = pack.cards
        assistant.record([*reply.cards, *retellable], model)
        note_use(assistant.memory, pack.called_for)
        self._answer(prompts.prompt_for(history.summary, history.recent, pack.text, message), reply)

    def _learn(self) -> None:
        transcript, model = self._transcript, self._model
        learned = learn(self._assistant, transcript.id, transcript.messages)
        cards = tuple(dict.fromkeys([*transcript.messages[-1].cards, *learned.card_ids]))
        transcript.annotate(model=model.name, remote=model.remote, cards=cards)
        self._exchange.proposed = learned.proposed
        self._exchange.notices += learned.notices

    def _pack(self, history_tokens: int) -> Pack:
        said = [each for each in self._transcript.messages if each.role == "user"]
        left = self._window.left(said[-1].text)
        # A follow-up makes no sense without the last few messages.
        pack = packs.pack_for(
            self._assistant, self._model, said, left - min(history_tokens, left // 3)
        )
        self._transcript.annotate(rules=packs.rules_raised(pack, said))
        self._exchange.held_back = pack.held_back
        self._exchange.notices += pack.notices
        return pack

    def _answer(self, prompt: Sequence[ChatMessage], reply: StoredMessage) -> None:
        sending, exchange = self._sending, self._exchange
        room = self._window.reply_room(prompt)
        room = min(room, sending.max_tokens or room)
        stream = Stream(sending.on_text, sending.should_stop)
        try:
            came = stream.wait_for(
                lambda heard: self._model.reply(
                    prompt,
                    purpose="chat",
                    conversation=self._transcript.id,
                    max_tokens=room,
                    temperature=_TEMPERATURE,
                    on_text=heard,
                )
            )
            exchange.finished = came.finished and bool(stream.text)
            exchange.prompt_tokens = came.prompt_tokens
        finally:
            exchange.text = stream.text.rstrip()
            if exchange.text:
                self._keep(reply)
        if not exchange.text:
            raise ModelError(
                f"{self._model.name} gave an empty reply.",
                "Send it again, or choose another model.",
            )
        if not exchange.finished:
            self._notice("The reply was cut off. Ask the model to go on.")

    def _keep(self, reply: StoredMessage) -> None:
        exchange = self._exchange
        try:
            self._check()
        finally:
            broken = tuple(dict.fromkeys(each.card.id for each in exchange.violations))
            reply = replace(reply, text=exchange.text, finished=exchange.finished, rules=broken)
            if not self._transcript.add_reply(reply):
                self._notice("Something behind this reply was just forgotten, so it is not kept.")

    def _check(self) -> None:
        assistant, exchange = self._assistant, self._exchange
        stated = [card for card in exchange.cards if card.hard and card.status is Status.INBOX]
        waiting = list({card.id: card for card in (*stated, *waiting_rules(assistant))}.values())
        text = exchange.text[:MAX_REPLY_CHARS].replace("\ufffd", "?")
        exchange.violations = check_reply(assistant.memory, text, assistant.scope, also=waiting)

    def _notice(self, notice: str) -> None:
        self._exchange.notices.append(notice)
