import re


def test_it_shows_retrieval_abstention_and_recovery_and_leaves_nothing(cli, sandbox, tmp_path):
    shown = cli("demo", "notes", env={"TMPDIR": str(tmp_path)}).stdout
    titles = r"\n(?:Retrieval|Abstention|Recovery|Exactly once)\n"
    _, retrieval, abstention, recovery, again = re.split(titles, shown)
    assert "runbook.md:" in retrieval and "tidewatch replay" in retrieval
    assert "412 of 418" in recovery and "tidewatch replay" in recovery
    assert abstention.endswith("gets nothing.\n") and again.endswith("gets nothing.\n")
    assert not [*sandbox.iterdir(), *tmp_path.iterdir()]
