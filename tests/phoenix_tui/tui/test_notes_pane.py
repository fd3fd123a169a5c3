from phoenix_tui.tui.registry import key_of

NOTE = "# Releases\n\nNever release on a [bold]Friday[/bold].\n\nRoll back with the harbour tool.\n"


async def test_notes_are_searched_read_and_copied(app, phoenix, tmp_path, copied):
    (tmp_path / "deploy.md").write_text(NOTE)
    phoenix.notes.index(tmp_path)
    async with app(key_of("notes")) as person:
        await person.until_shown("1 note")
        await person.press("/", *"friday")
        await person.until_shown("│ Never release on a [bold]Friday[/bold].")
        assert person.sees("deploy.md:3")
        await person.press("enter", "down")
        await person.until_shown("follows line 3")
        await person.press("c")
        assert "deploy.md:3" in copied[0]
        await person.press("/", *"sourdough")
        await person.until_shown("Nothing found")


async def test_the_empty_pane_says_how_to_add_notes(app, phoenix, tmp_path, monkeypatch):
    (tmp_path / "deploy.md").write_text(NOTE)
    monkeypatch.chdir(tmp_path)
    async with app(key_of("notes")) as person:
        await person.until_shown("No notes yet")
        await person.press("a")
        await person.press("enter")
        await person.until_shown("1 added")
    assert phoenix.notes.project_of(tmp_path).notes == 1
