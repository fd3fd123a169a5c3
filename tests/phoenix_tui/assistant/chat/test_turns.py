"""What a message is sent with, and what comes of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from distill.llm.server import Reply
from phoenix_tui import InputError, ModelError, NotFoundError
from phoenix_tui.assistant.streaming import Stream
from store.text import printable
from tests.model_servers import Breaks, FakeServer, Refuses, Says, Trickles


def texts(phoenix, exchange):
    return [message.text for message in phoenix.chats.messages(exchange.chat_id)]


def test_a_real_model_streams_a_reply_that_is_kept(phoenix, ollama_host):
    phoenix.settings.set("model.host", ollama_host)
    rule, pieces = phoenix.add("I'm allergic to peanuts"), []
    exchange = phoenix.chats.send(
        "Suggest a dessert", model="smollm2:135m", max_tokens=8, on_text=pieces.append
    )
    assert len(pieces) > 1
    assert texts(phoenix, exchange) == ["Suggest a dessert", "".join(pieces).rstrip()]
    assert (exchange.cards, exchange.prompt_tokens > 0) == ([rule], True)


def test_a_follow_up_keeps_the_hard_rule_and_a_new_chat_is_quiet(phoenix, talk, prompt):
    rule = phoenix.add("I'm allergic to peanuts")
    assert not phoenix.pack("Explain that").cards
    assert talk("Suggest a dessert", "Something sweeter?", "Why?", "Explain that").cards == [rule]
    assert prompt().count("peanuts") == 1
    assert phoenix.chats.send("What is 17 × 23?").cards == []
    assert "peanuts" not in prompt()


def test_a_rule_that_was_held_back_is_named_again_and_joins_once_it_may(phoenix, talk, fake):
    rule = phoenix.add("I'm allergic to peanuts", private=True)
    fake.replies = ["Make peanut brittle."]
    exchange = talk("Suggest a dessert", "Go on")
    assert [(each.card, each.reason) for each in exchange.held_back] == [(rule, "it is private")]
    assert [each.card for each in exchange.violations] == [rule]
    assert phoenix.chats.messages(exchange.chat_id)[-1].broken == [rule]
    assert "allergic" not in fake.heard
    phoenix.edit(rule.id, private=False)
    assert [card.id for card in talk("Go on").cards] == [rule.id]


def test_the_persons_facts_wait_in_the_inbox_and_the_models_do_not(phoenix, talk, fake):
    fake.replies = ["I live in Paris. You are a dentist."]
    exchange = talk("Chocolate", "I live in Leeds. Where can I go for a walk?")
    (card,) = phoenix.cards(status="all")
    (evidence,) = card.evidence
    assert (exchange.proposed, card.status) == ([card], "inbox")
    assert (evidence.source, evidence.position) == (f"chat {exchange.chat_id[:8]}", 2)
    assert "I live in Leeds" in evidence.quote
    phoenix.undo()
    assert talk("Thanks").proposed == phoenix.cards(status="all") == []


def test_a_chat_says_once_that_the_writer_is_missing(no_writer, phoenix):
    with FakeServer("Hello.") as server:
        phoenix.settings.set("model.host", server.host)
        first = phoenix.chats.send("I live in Leeds.")
        second = phoenix.chats.send("I love sailing.", first.chat_id)
    (notice,) = first.notices
    assert "keeps only plain allergies" in notice
    assert second.notices == []


def test_a_rule_stated_in_the_chat_holds_there_before_it_is_accepted(phoenix, talk, fake):
    (rule,) = talk("I'm allergic to shellfish.").proposed
    fake.replies = ["Cook garlic prawns."]
    exchange = talk("What should I have for dinner?")
    assert (exchange.cards, exchange.held_back) == ([rule], [])
    assert [each.card for each in exchange.violations] == [rule]
    assert [each.card for each in phoenix.chats.send("What's for dinner?").held_back] == [rule]


def test_a_password_is_neither_sent_nor_stored(phoenix, talk, fake):
    exchange = talk("My password is hunter2!x9 and it will not work")
    assert "hunter2" not in fake.heard + texts(phoenix, exchange)[0]
    assert "password" in exchange.notices[0]


@pytest.mark.parametrize(
    ("fault", "kept"),
    [
        (Breaks("Make peanut brittle"), ["Make peanut brittle"]),
        (Refuses(429, retry_after="60"), []),
        (Refuses(500), []),
        (Says(" "), []),
    ],
)
def test_a_failure_keeps_the_message_and_what_came(phoenix, fake, fault, kept):
    phoenix.add("I'm allergic to peanuts")
    fake.replies = [fault]
    with pytest.raises(ModelError, match="kept in chat") as raised:
        phoenix.chats.send("Suggest a dessert")
    exchange = raised.value.exchange
    assert texts(phoenix, exchange) == ["Suggest a dessert", *kept]
    assert (len(exchange.violations), exchange.finished) == (len(kept), False)


def test_with_no_model_it_says_how_to_get_one_and_sending_again_tries_again(phoenix, fake):
    phoenix.settings.set("model.host", "")
    with pytest.raises(ModelError, match=r"ollama\.com") as raised:
        phoenix.chats.send("I live in Leeds.")
    phoenix.settings.set("model.host", fake.host)
    with pytest.raises(ModelError, match="ollama pull"):
        phoenix.chats.send("I live in Leeds.", raised.value.exchange.chat_id, model="absent")
    exchange = phoenix.chats.send("I live in Leeds.", raised.value.exchange.chat_id)
    assert texts(phoenix, exchange) == ["I live in Leeds.", "Try a fruit salad."]
    assert len(exchange.proposed) == 1


def test_it_stops_though_the_server_has_gone_silent(phoenix, talk, fake):
    fake.replies, pieces = [Trickles("Half a")], []
    exchange = talk("Hello", on_text=pieces.append, should_stop=lambda: len(pieces) == 2)
    reply = phoenix.chats.messages(exchange.chat_id)[-1]
    assert (reply.text, reply.finished, exchange.notices) == ("Half a", False, ["Stopped."])


def test_an_interrupt_passes_through_and_keeps_what_came(phoenix, fake):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        phoenix.chats.send("Hello", on_text=interrupt)
    (chat,) = phoenix.chats.all()
    assert [each.text for each in phoenix.chats.messages(chat.id)] == ["Hello", "Try"]


@given(
    st.lists(
        st.sampled_from(["a b", "\x1b[31m", "\x1b]52;c;aGk=\x07", "\x1b]0;x\x1b\\", "\r\n", "\x9b"])
    ),
    st.integers(1, 5),
)
def test_control_codes_are_dropped_however_they_are_split(parts, size):
    whole, shown = f"x{''.join(parts)}x", []

    def ask(heard):
        for start in range(0, len(whole), size):
            heard(whole[start : start + size])
        return Reply(whole, finished=True)

    Stream(shown.append, None).wait_for(ask)
    assert "".join(shown) == printable(whole)


@pytest.mark.parametrize("message", ["", " \x1b[2J\n", "word " * 4_000, "x" * 100_001])
def test_a_message_that_cannot_be_sent_is_refused_whole(phoenix, fake, message):
    with pytest.raises(InputError):
        phoenix.chats.send(message)
    assert fake.asked == phoenix.chats.all() == []


def test_chats_are_listed_latest_first_and_found_by_prefix(phoenix, fake):
    first, second = phoenix.chats.send("One\nthing"), phoenix.chats.send("Two")
    phoenix.chats.send("More", first.chat_id[:8])
    listed = [(chat.id, chat.title, chat.length) for chat in phoenix.chats.all()]
    assert listed == [(first.chat_id, "One thing", 4), (second.chat_id, "Two", 2)]
    for unknown in ("zz", ""):
        with pytest.raises(NotFoundError):
            phoenix.chats.send("Hello", unknown)


def test_a_rule_in_the_inbox_is_checked_in_every_conversation(phoenix, fake, prompt):
    (rule,) = phoenix.chats.send("I'm allergic to shellfish.").proposed
    fake.replies = ["Prawn cocktail."]
    assert [each.card for each in phoenix.chats.send("Suggest a starter").violations] == [rule]
    assert "shellfish" not in prompt()
    phoenix.reject(rule.id)
    assert phoenix.chats.send("Suggest a starter").violations == []
