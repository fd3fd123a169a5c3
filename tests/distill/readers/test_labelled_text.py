from datetime import UTC, datetime

import pytest

from distill.readers import Tally
from store.errors import InputError
from tests.distill.readers.samples import read, said, texts

ONE, TWO = "I keep bees.", "I live in Ghent."


def chat(person, assistant, gap=" "):
    turns = [(person, ONE), (assistant, "You could go keto."), (person, TWO), (assistant, "Fine.")]
    return "\n".join(f"{label}{gap}{text}" for label, text in turns)


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    "labels",
    [
        "User:|Assistant:",
        "Human:|AI:",
        "Me:|Claude:",
        "You:|GPT-4o:",
        "**User:**|**Assistant:**",
        "**You**:|**Claude Sonnet 4.5**:",
        "[User]:|[Assistant]:",
        "[10:32] User:|[10:33] Bot:",
        "User (10:32):|Assistant (gpt-5):",
        "👤 User:|🤖 Assistant:",
        "#### You:|#### ChatGPT:",
        "## Prompt:|## Response:",
        "User:|Model:",
        "User:|Aria:",
        "- User:|- Assistant:",
        "2026-01-01 10:00 User:|2026-01-01 10:01 AI:",
        "You said:|Diet said:",
        "## User:|## Aria:",
        "Sam:|Assistant:",
        "You said:|ChatGPT said:",
        "You said:|Sous Chef said:",
        "You said:|My Coach said:",
        "You said:|The Negotiator said:",
        "##### You said:|###### ChatGPT said:",
        "Vous avez dit\xa0:|ChatGPT a dit\xa0:",
        "Tú dijiste:|ChatGPT dijo:",
        "Você disse:|O ChatGPT disse:",
        "你说：|ChatGPT 说：",
        "您說：|ChatGPT說：",
        "Du:|ChatGPT:",
        "Du hast gesagt:|ChatGPT:",
        "あなた:|ChatGPT:",
    ],
)
def test_labels(labels, case, gap):
    conversations = read(chat(*case(labels).split("|"), gap))
    assert len(conversations) == 1
    assert texts(conversations) == [ONE, TWO]


@pytest.mark.parametrize(
    "labels",
    ["You said|Gemini said", "You|ChatGPT", "**User**|**Assistant**", "## 👤 User|## 🤖 Assistant"],
)
@pytest.mark.parametrize("above", ["", "Bees and more\n\n", "# ChatGPT\n\n", "\n\n\n"])
def test_labels_without_colons(labels, above):
    assert said(above + chat(*labels.split("|"), "\n")) == [ONE, TWO]


@pytest.mark.parametrize(
    "title", ["Dinner plans", "# My chat", "Claude: bees", "Chat export: 3 May\n---", "Topic: bees"]
)
def test_a_title_is_not_a_turn(title):
    assert said(f"{title}\n\n{chat('User:', 'Assistant:')}") == [ONE, TWO]
    assert said(f"{title}\n\nAssistant: Hello!\n{chat('User:', 'Assistant:')}") == [ONE, TWO]


@pytest.mark.parametrize("labels", [("User: ", "Assistant: "), ("You said:\n", "ChatGPT said:\n")])
@pytest.mark.parametrize(
    "line",
    ["Note: no nuts", "My doctor said:", "Mum said:", "Model: Corolla", "Shoe size: 44", "## User"],
)
def test_a_line_with_a_colon_stays_in_its_turn(labels, line):
    person, assistant = labels
    message = f"{ONE}\n{line}\n{TWO}"
    assert said(f"{person}{message}\n{assistant}Noted.") == [message]


@pytest.mark.parametrize("line", ["Note: no nuts", "My doctor said:", "Allergies: nuts"])
def test_a_line_with_a_colon_stays_in_an_unanswered_turn(line):
    assert said(f"User: {ONE}\n{line}\n{TWO}") == [f"{ONE}\n{line}\n{TWO}"]


def test_what_may_be_a_reply_is_not_the_persons():
    conversations = read(f"User: {ONE}\nAria: I am vegan.")
    assert texts(conversations) == [ONE]
    assert texts(conversations, "unlabelled") == ["Aria: I am vegan."]


@pytest.mark.parametrize(
    ("person", "reply"),
    [
        ("You said:", "ChatGPT"),
        ("User:", "## Assistant"),
        ("User:", "    Assistant:"),
        ("User:", "Tool: I am vegan.\nAssistant:"),
        ("User:", "System:"),
    ],
)
def test_a_reply_labelled_another_way_still_ends_the_turn(person, reply):
    assert said(f"{person}\n{ONE}\n{reply}\nI am vegan.") == [ONE]


def test_the_person_may_quote_the_assistant():
    message = f"> Assistant: Go keto.\n{ONE}"
    assert said(f"User:\n{message}\nAssistant: Sorry.") == [message]


def test_notes_about_chatbots_are_not_a_chat():
    notes = "I tried two.\nClaude: good at code\nGemini: good at search"
    assert said(notes, "unlabelled") == [notes]


def test_a_custom_gpt_that_replies_once():
    assert said(f"You said:\n{ONE}\nSous Chef said:\nI am vegan.\nAI: yes") == [ONE]


@pytest.mark.parametrize(
    "quoted",
    [
        "```\nUser: I am a pilot.\nAssistant: Good.\n```",
        "~~~text\nYou said:\nI am a pilot.\n~~~",
        "You: I am a pilot.\nWaiter: Welcome.",
        "Human: I am a pilot.\nAI: Good.",
        "> User: I am a pilot.",
        "    User: I am a pilot.\n    Assistant: Good.",
        "Here is a sample dialogue:\nUser: I am a pilot.\nAssistant: Hi.\nUser: I fly.",
        "You said: I am a pilot.",
        "You said you are a pilot.",
        "## User\nI am a pilot.\n## Assistant\nGood.",
        "Prompt: I am a pilot.",
    ],
)
@pytest.mark.parametrize("labels", [("User: ", "Assistant: "), ("You said:\n", "ChatGPT said:\n")])
def test_labels_in_a_reply_do_not_start_a_turn(labels, quoted):
    person, assistant = labels
    text = f"{person}{ONE}\n\n{assistant}Well.\n{quoted}\n\n{person}{TWO}\n\n{assistant}Fine."
    assert said(text) == [ONE, TWO]


def test_labels_typed_by_hand_may_vary():
    text = f"User: {ONE}\nAssistant: Good.\nMe: {TWO}\nAssistant: Fine.\nHuman: Bye.\nBot: Bye."
    tally = Tally()
    assert texts(read(text, tally)) == [ONE, TWO]
    assert tally.skipped == {"quoted turn": 1}


def test_a_fence_in_the_persons_turn_is_kept_whole():
    message = "```\nAssistant: beep\n```\nWhy?"
    assert said(f"User: {message}\nAssistant: Because.") == [message]


@pytest.mark.parametrize("reply", ["Keto.", "Keto.\n```sh\nls\n```", "Keto.\n```\nls\n```"])
def test_an_unclosed_fence_does_not_swallow_the_reply(reply):
    text = f"User: {ONE}\n```\nls\nAssistant: {reply}\nUser: {TWO}"
    assert said(text) == [f"{ONE}\n```\nls", TWO]


def test_a_chat_inside_one_fence_or_indented():
    text = chat("User:", "Assistant:")
    assert said(f"```text\n{text}\n```") == [ONE, TWO]
    assert said("    " + text.replace("\n", "\n    ")) == [ONE, TWO]


def test_a_chatgpt_page():
    page = f"""Skip to content
Chat history
New chat
Vegan ideas
You said:
menu.pdf
PDF
{ONE}
2/2
ChatGPT said:
Thought for 12s
You could go keto.
You said:
{TWO}
python
Copy code
print(1)

ChatGPT can make mistakes. Check important info."""
    assert said(page) == [ONE, f"{TWO}\nprint(1)"]


@pytest.mark.parametrize(
    "above", ["", "Skip to content\nChat history\n", "New chat\nVegan ideas\n\n", "Bee chat\n\n"]
)
def test_the_first_label_may_be_missing(above):
    assert said(above + chat("You said:", "ChatGPT said:", "\n").removeprefix("You said:\n")) == [
        ONE,
        TWO,
    ]


def test_a_copy_that_starts_inside_a_reply():
    assert said(f"I am a pilot.\nYou: hello\nYou said:\n{ONE}\nChatGPT said:\nGood.") == [ONE]


def test_a_claude_page_repeats_its_previews():
    page = f"""You said: I keep bees and…
I keep bees and hens.
11:24 am
Claude responded: Lovely.
Lovely.
You said: I am a pilot, if I recall.
You said: {TWO}
{TWO}
Dec 3
Claude responded: Fine.
Fine.
Claude is AI and can make mistakes."""
    assert said(page) == ["I keep bees and hens.", TWO]


@pytest.mark.parametrize("preview", ["\n", " I keep…\n", "\nI keep…\n\n", f"\n{ONE}\n"])
def test_a_gemini_page(preview):
    page = f"""Gemini
Vegan ideas
Leeds, UK
Conversation with Gemini
You said{preview}{ONE}
Show thinking
Gemini said
You said you are a pilot.
"""
    assert said(page) == [ONE]


def test_text_without_labels_is_nobodys():
    text = f"{ONE}\nNote: {TWO}\n## User"
    assert said(text, "unlabelled") == [text]
    assert said(f"{ONE}\nEdit\nGo keto.\nRetry\n{TWO}", "unlabelled") == [f"{ONE}\n{TWO}"]


def test_only_replies():
    with pytest.raises(InputError, match="none of your own messages"):
        read("Assistant: I am vegan.")


def test_secrets_and_packs_are_left_for_later():
    message = (
        "--- PERSONAL CONTEXT ---\n\nHARD CONSTRAINTS:\n- No nuts\n\n--- END CONTEXT ---\nTOKEN=abc"
    )
    assert said(f"User: {message}\nAssistant: Good.") == [message]
    assert said(f"User: {message}") == [message]
    assert said(f"User: {message}\nUser: {message}") == [message, message]


def test_markdown_with_several_dated_chats():
    def dated(title, text):
        date = "Date: 2026-02-03 09:00:00 +09:00"
        return (
            f"# {title}\n{date}\n\n---\n\n## 👤 User\n{date}\n\n{text}\n\n---\n\n"
            f"## 🤖 Assistant\n{date}\n\n# Plan\n\nUser: I am a pilot.\n\n---\n\n"
        )

    first, second = read(dated("Bees", ONE) + dated("Home", TWO))
    assert (first.title, second.title) == ("Bees", "Home")
    assert texts([first, second]) == [ONE, TWO]
    assert first.turns[0].said_at == datetime(2026, 2, 3, tzinfo=UTC)


def test_markdown_with_front_matter_and_time_tags():
    time = '<time datetime="2026-02-03T00:00:00.000Z" title="3 Feb">00:00</time>'
    (found,) = read(
        f"---\ntitle: Bees\nmodel: gpt\n---\n#### You:\n{time}\n\n{ONE}\n#### ChatGPT:\nOk"
    )
    assert (found.title, texts([found])) == ("Bees", [ONE])
    assert found.turns[0].said_at == datetime(2026, 2, 3, tzinfo=UTC)


def test_markdown_with_a_header_and_an_ambiguous_date():
    (found,) = read(
        "# Bees\n\n**User:** Anonymous\n**Link:** [chat](https://example.com)\n\n"
        f"## Prompt:\n2/3/2026, 9:00:00 AM\n\n{ONE}\n\n## Response:\nKeto.\n\n"
        f"## Prompt:\n{TWO}\n\n---\nPowered by [An exporter](https://example.com)"
    )
    assert texts([found]) == [ONE, TWO]
    assert found.turns[0].said_at is None


def test_markdown_with_quoted_prompts():
    text = f"1. [{ONE}](#chat-1)\n\n## chat-1\n\n> {ONE}\n>\n> {TWO}\n\nKeto.\n\n> I am a pilot."
    assert said(text) == [f"{ONE}\n\n{TWO}"]
