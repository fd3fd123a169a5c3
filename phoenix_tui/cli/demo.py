"""Opening the app: bare `phoenix`, and `phoenix demo`."""

import gc
import os
import sys

from phoenix_tui.cli.output import say
from store.errors import InputError


def open_app() -> None:
    _need_terminal()
    # Imports make no garbage, and looking for it there would delay the first paint.
    gc.disable()
    from phoenix_tui.tui.app import run

    gc.freeze()
    gc.enable()
    run()


def demo() -> None:
    """Open the app on a throwaway sample wallet."""
    _need_terminal()
    from phoenix_tui.demo import sample_wallet
    from phoenix_tui.tui.app import run
    from phoenix_tui.tui.opening import Place

    say("Distilling the sample chats into a throwaway wallet…")
    with sample_wallet(say) as (home, key_file):
        run(Place(home, key_file, label="demo"))
    say("The demo's wallet is gone. `phoenix` opens your own.")


def _need_terminal() -> None:
    attended = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if not (attended and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise InputError(
            "The app needs a terminal, and this is not one.",
            "Run it in a terminal, or see `phoenix --help` for commands that work in scripts.",
        )
