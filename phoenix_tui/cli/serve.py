"""`phoenix serve`."""

from typing import Annotated

import typer

from phoenix_tui.cli.opening import opened
from phoenix_tui.cli.output import say


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8787,
) -> None:
    """Serve programs on this machine over HTTP, behind a token."""
    from phoenix_tui.bridges import extras

    extras.require("serve")
    from phoenix_tui.bridges.router import serving, tokens
    from store.home import Home

    with serving.listening(port) as listener, opened() as phoenix:
        token_file = Home.find().config / tokens.FILE_NAME
        token = tokens.kept_in(token_file, say)
        say(f"Serving on {serving.address(listener)}, described at /openapi.json. Ctrl+C stops.")
        say(f"Send `Authorization: Bearer TOKEN`, with the token in {token_file}.")
        serving.run(phoenix, listener, token)
