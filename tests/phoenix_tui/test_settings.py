import pytest

from phoenix_tui import InputError
from phoenix_tui.settings import Settings


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path / "config.toml")


def test_set_get_and_reset(settings):
    settings.set("pack.copy", "No")
    settings.set("pack.budget", "200")
    assert (settings.get("pack.copy"), settings.get("pack.budget")) == (False, 200)
    settings.reset("pack.copy")
    assert settings.get("pack.copy") is True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_edited_by_hand_keeps_its_comments(settings, encoding):
    settings.path.write_bytes('# mine\r\n[pack]\r\nformat = "XML"\r\n'.encode(encoding))
    settings.set("pack.budget", 90)
    assert settings.get("pack.format") == "xml"
    assert "# mine" in settings.path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("pack.fromat", "xml", "Did you mean pack.format"),
        ("pack.format", "pdf", "text or markdown or xml"),
        ("pack.budget", "-1", "whole number"),
        ("pack.copy", "maybe", "true or false"),
    ],
)
def test_bad_values_are_refused(settings, name, value, advice):
    with pytest.raises(InputError, match=advice):
        settings.set(name, value)


def test_a_broken_file_is_named_and_left_alone(settings):
    settings.path.write_text("[pack")
    with pytest.raises(InputError, match=r"config\.toml"):
        settings.set("pack.copy", False)
    assert settings.path.read_text() == "[pack"
