import os
import subprocess

import pytest


@pytest.fixture
def untidy(phoenix):
    for text in ("I enjoy hiking", "I like to hike"):
        phoenix.add(text, "preference", False)
    return phoenix


def test_with_no_terminal_it_proposes_and_prints_no_card(untidy, cli):
    finished = cli("sleep")
    assert (finished.stdout, "hik" in finished.stderr) == ("", False)
    assert "made 1 proposal" in finished.stderr
    cli("accept", "--all")
    assert [card.text for card in untidy.cards()] == ["I like to hike"]


def test_yes_counts_as_attended(untidy, cli):
    preview = cli("sleep", "--yes", "--dry-run")
    assert "I enjoy hiking" in preview.stdout
    assert "would merge 1 duplicate" in preview.stderr
    report = cli.json("sleep", "--yes")
    assert [(step["action"], step["text"]) for step in report["done"]] == [
        ("merge", "I like to hike")
    ]
    assert report["change_id"] == untidy.history()[0].id


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "cards_left"), [(b"y\n", 1), (b"\n", 2)])
def test_in_a_terminal_it_asks_first(untidy, cli, answer, cards_left):
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    subprocess.run(
        [*cli.command, "sleep"],
        preexec_fn=lambda: os.login_tty(terminal),
        pass_fds=[terminal],
        timeout=300,
    )
    shown = os.read(keyboard, 10_000).decode()
    os.close(keyboard)
    os.close(terminal)
    assert shown.index("I enjoy hiking") < shown.index("Go ahead?")
    assert (untidy.count(), untidy.count(status="inbox")) == (cards_left, 0)


def test_the_pack_command_tells_sleep_what_it_used(phoenix, cli):
    phoenix.add("I love jazz", "preference", False)
    for _ in range(2):
        cli("pack", "--no-copy", "Recommend me a jazz album")
    assert [each.reason for each in phoenix.sleep().rescored] == ["in 2 recent packs"]
