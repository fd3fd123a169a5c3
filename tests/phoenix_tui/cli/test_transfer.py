import json
import stat
import subprocess


def test_an_export_piped_to_another_wallet_arrives_whole(phoenix, cli, tmp_path):
    card = phoenix.add("I live in Đà Nẵng", private=True)
    exported = cli("export", env={"LC_ALL": "C"})
    assert "plain text" in exported.stderr

    elsewhere = {"PHOENIX_HOME": str(tmp_path)}
    report = cli.json("import", "-", stdin=exported.stdout.encode("utf-16"), env=elsewhere)
    assert report["new"] == [card.id]
    assert cli("export", env=elsewhere).stdout == exported.stdout


def test_a_file_is_replaced_only_with_yes(phoenix, cli, tmp_path):
    file = tmp_path / "cards.md"
    file.write_text("mine")
    assert "--yes" in cli("export", "--output", file, code=1).stderr
    assert "plain text" in cli("export", "--output", file, "--yes").stderr
    assert file.read_text() == "# Phoenix cards\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_file_made_by_the_shell_is_private_too(phoenix, cli, tmp_path):
    file = tmp_path / "cards.json"
    with file.open("wb") as stdout:
        file.chmod(0o644)
        subprocess.run([*cli.command, "export"], stdout=stdout, check=True, timeout=300)
    assert json.loads(file.read_bytes())["cards"] == []
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_mistakes_are_told_what_to_do(phoenix, cli):
    assert "phoenix distill" in cli("import", "-", stdin="User: I am vegan", code=1).stderr
    assert "--output" in cli("export", "--format", "kuzu", code=2).stderr
