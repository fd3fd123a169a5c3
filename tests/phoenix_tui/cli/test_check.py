import pytest


@pytest.fixture
def rule(phoenix):
    return phoenix.add("I never eat pork", hard=True)


def test_a_violation_exits_1_and_is_shown_as_text(cli, rule):
    finished = cli("check", stdin="Fry the \x1b[31mpancetta [/bold].", code=1)
    assert finished.stdout.splitlines()[:3] == [
        f"{rule.short_id}  I never eat pork",
        "  > Fry the pancetta [/bold].",
        "    pancetta is pork, and you never eat pork",
    ]


def test_a_clean_result_is_no_guarantee(cli, rule):
    finished = cli("check", stdin="Leave out the pancetta.")
    assert finished.stdout == ""
    assert "no guarantee" in finished.stderr


def test_json_from_a_file_saved_as_utf16(cli, rule, tmp_path):
    file = tmp_path / "reply.md"
    file.write_text("- ham\r\n- peas\r\n", encoding="utf-16")
    (violation,) = cli.json("check", file, code=1)
    assert violation["card"]["id"] == rule.id
    assert (violation["passage"], violation["path"]) == ("ham", ["ham", "pork"])


def test_the_clipboard_is_read_and_left_alone(cli, rule, x_clipboard):
    x_clipboard.write("Add bacon.")
    assert "bacon" in cli("check", "--clipboard", code=1).stdout
    assert x_clipboard.read() == "Add bacon."


def test_with_no_rules_it_does_not_claim_a_clean_result(cli, phoenix):
    assert "no hard rules" in cli("check", stdin="Add bacon.").stderr


def test_bad_input_names_its_cause(cli, rule, tmp_path):
    image = tmp_path / "reply.png"
    image.write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    assert "empty" in cli("check", code=1).stderr
    assert "an image" in cli("check", image, code=1).stderr
    assert "cannot be read" in cli("check", tmp_path / "missing.md", code=1).stderr
