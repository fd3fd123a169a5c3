"""Opening the app: bare `phoenix`, and `phoenix demo`. Importing this loads no Typer."""

import gc
import os
import sys

from store.errors import InputError


class Topic(StrEnum):
    NOTES = "notes"


def open_app() -> None:
    _need_terminal()
    # Imports make no garbage, and looking for it there would delay the first paint.
    gc.disable()
    from phoenix_tui.tui.app import run

    gc.freeze()
    gc.enable()
    run()


def demo(
    topic: Annotated[
        Topic | None, typer.Argument(metavar="[notes]", help="Show what an agent gets instead.")
    ] = None,
) -> None:
    """Open the app on a throwaway sample wallet."""
    if topic is Topic.NOTES:
        _show_notes()
        return
    _need_terminal()
    from phoenix_tui.cli.output import say
    from phoenix_tui.demo import sample_wallet
    from phoenix_tui.tui.app import run
    from phoenix_tui.tui.opening import Place

    say("Distilling the sample chats into a throwaway wallet…")
    with sample_wallet(say) as (home, key_file):
        run(Place(home, key_file, label="demo"))
    say("The demo's wallet is gone. `phoenix` opens your own.")


def _show_notes() -> None:
    from phoenix_tui.demo.notes import scenes

    for scene in scenes(say):
        print(f"\n{styled(scene.title, 'heading')}")
        emit(f"{scene.story} The agent gets{':' if scene.handed else ' nothing.'}")
        if scene.handed:
            emit("\n" + textwrap.indent(scene.handed, "  "))
    say("\nThe project and its wallet are gone. For your own: `phoenix notes add`, then `connect`.")


def _need_terminal() -> None:
    attended = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if not (attended and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise InputError(
            "The app needs a terminal, and this is not one.",
            "Run it in a terminal, or see `phoenix --help` for commands that work in scripts.",
        )
