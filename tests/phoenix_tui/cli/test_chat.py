"""The real command. Its prompt is driven through a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from phoenix_tui.cli.stream_printer import StreamPrinter
from tests.model_servers import Breaks, FakeServer, Refuses, Trickles
from tests.task_scripts import SOUP, plan

pytestmark = pytest.mark.usefixtures("no_writer")


@pytest.fixture
def fake(phoenix):
    with FakeServer("Make \x1b[2Jpeanut brittle.") as server:
        phoenix.settings.set("model.host", server.host)
        yield server


def test_a_message_is_answered_checked_listed_resumed_shown_and_forgotten(phoenix, cli, fake):
    rule = phoenix.add("I'm allergic to peanuts")
    said = cli("chat", "I'm allergic to kiwi. Suggest a dessert", code=1)
    assert said.stdout == "Make peanut brittle.\n"
    used, _, remarks = said.stderr.partition("breaks your hard rule")
    assert used.startswith("Used ") and rule.short_id in used
    assert "New in your inbox" in remarks

    (chat,) = cli.json("chat", "list")
    fake.replies = ["Sorbet."]
    resumed = cli.json("chat", "resume", chat["id"][:6], "Use this:", stdin="two\nlemons")
    assert (resumed["chat_id"], resumed["text"]) == (chat["id"], "Sorbet.")
    shown = cli.json("chat", "show")["messages"]
    assert [each["broken"] for each in shown] == [[], [rule.id], [], []]
    assert shown[2]["text"] == "Use this:\n\ntwo\nlemons"

    assert "--yes" in cli("chat", "forget", chat["id"], code=1).stderr
    assert "1 card that you stated in it stays" in cli("chat", "forget", chat["id"], "-y").stderr
    assert phoenix.chats.all() == []


def test_a_far_model_is_announced_and_a_log_gets_no_private_words(phoenix, cli, fake):
    rule = phoenix.add("I'm allergic to peanuts", private=True)
    phoenix.models.add("far", fake.url, remote=True)
    said = cli("chat", "--model", "far/good:4b", stdin="Suggest a dessert", code=1).stderr
    assert "off this machine" in said
    assert f"breaks your hard rule {rule.short_id} (private)" in said
    assert "allergic" not in said and "allerg" not in fake.heard


def test_with_no_model_or_a_broken_stream_the_message_is_kept(phoenix, cli):
    assert "ollama.com" in cli("chat", "Hello", code=1).stderr
    with FakeServer(Breaks("Hel")) as broken:
        said = cli("chat", "Hi", env={"OLLAMA_HOST": broken.host}, code=1)
    assert (said.stdout, "kept in chat" in said.stderr) == ("Hel\n", True)
    assert [chat.length for chat in phoenix.chats.all()] == [2, 1]


def test_a_failed_message_is_tried_again_as_advised(phoenix, cli, fake):
    fake.replies = [Refuses(401), "Hello."]
    advised = cli("chat", "hi", code=1).stderr.split("`")[-2].split()[1:]
    assert cli(*advised, stdin="").stdout == "Hello.\n"
    assert [each.text for each in phoenix.chats.messages(advised[2])] == ["hi", "Hello."]
    assert "none is waiting" in cli(*advised, stdin="", code=1).stderr
    assert "--model MODEL` tries it again" in cli("chat", "-m", "absent", "hi", code=1).stderr


def test_a_resumed_conversation_keeps_its_model_and_says_so(phoenix, cli, fake):
    phoenix.models.add("far", fake.url, remote=True)
    phoenix.chats.send("Hello", model="far/good:4b")
    said = cli("chat", "resume", "Go on").stderr
    assert "Keeping to far/good:4b" in said and "off this machine" in said
    assert cli.json("chat", "resume", "-m", "good:4b", "Go on")["remote"] == ""


def test_json_says_where_a_far_model_is(phoenix, cli, fake):
    phoenix.add("I live in Hull")
    phoenix.models.add("far", fake.url, remote=True)
    fake.replies = [plan("Monday"), SOUP]
    for command in (("task", "Plan a walk"), ("ask", "Where do I live?"), ("chat", "Hello")):
        assert cli.json(*command, "-m", "far/good:4b")["remote"] == fake.host
    assert cli.json("chat", "show")["messages"][-1]["remote"] == fake.host


def test_a_breach_of_a_waiting_rule_says_how_to_accept_it(phoenix, cli, fake):
    (rule,) = phoenix.chats.send("I'm allergic to peanuts").proposed
    assert f"`phoenix accept {rule.short_id}`" in cli("chat", "Suggest a dessert", code=1).stderr


def test_forgetting_what_only_a_conversation_mentions_counts_no_cards(phoenix, cli, fake):
    phoenix.chats.send("Who is Zoltan?")
    assert "Forgot every mention" in cli("forget", "--about", "Zoltan", "--yes").stderr


def test_a_terminal_gets_whole_words_and_unbroken_code(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "12")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    flow = StreamPrinter()
    for letter in "Whisk the lemons well\n```\n  one = two + three\n```\nDone":
        flow.write(letter)
    flow.close()
    assert capsys.readouterr().out == "Whisk the\nlemons well\n```\n  one = two + three\n```\nDone"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_the_prompt_ctrl_c_stops_the_reply_and_not_the_chat(phoenix, cli, fake, sandbox):
    fake.replies = [Trickles("Half a"), "Whole."]
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}

    def wait_for(*texts):
        seen, deadline = b"", time.monotonic() + 120
        for text in map(str.encode, texts):
            while text not in seen:
                assert time.monotonic() < deadline, seen
                seen += os.read(ours, 4096) if select.select([ours], [], [], 0.1)[0] else b""
            seen = seen.partition(text)[2]

    command = [*cli.command, "chat"]
    with subprocess.Popen(command, env=environment, start_new_session=True, **streams) as chat:
        try:
            wait_for("›")
            os.write(ours, b"\x1b[200~zorblat\nlines\x1b[201~\r")
            wait_for("Half")
            chat.send_signal(signal.SIGINT)
            wait_for("Stopped.", "›")
            os.write(ours, b"/help\r")
            wait_for("/bye leaves", "›")
            os.write(ours, b"ello\x01H\r")
            wait_for("Whole.", "›")
            os.write(ours, b"\x04")
            wait_for("phoenix chat resume")
            assert chat.wait(60) == 0
        finally:
            chat.kill()
            os.close(ours)
            os.close(theirs)
    said = [each.text for each in phoenix.chats.messages(phoenix.chats.all()[0].id)]
    assert said == ["zorblat\nlines", "Half a", "Hello", "Whole."]
    assert not any(b"zorblat" in f.read_bytes() for f in sandbox.rglob("*") if f.is_file())
