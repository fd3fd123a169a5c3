"""Opening the person's wallet for a command, and making it on first use."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from phoenix_tui.cli.output import say
from phoenix_tui.cli.terminal import ask_secret, is_attended, tell

if TYPE_CHECKING:
    from phoenix_tui import Phoenix

_ACTOR = "command line"


def opened() -> Phoenix:
    from phoenix_tui.api import Phoenix
    from store.wallet.opening import WalletExistsError

    if not Phoenix.exists():
        with suppress(WalletExistsError):
            return Phoenix.create(passphrase=_offer_passphrase, actor=_ACTOR, notify=say)
    return Phoenix.open(passphrase=lambda: ask_secret("Passphrase: "), actor=_ACTOR, notify=say)


def _offer_passphrase() -> str | None:
    if not is_attended():
        return None
    tell(
        "Phoenix keeps your cards in an encrypted wallet, and found no keychain to hold its key.\n"
        "Choose a passphrase, which it will ask for each time, or press Enter to use a key file.\n"
    )
    while passphrase := ask_secret("New passphrase: "):
        if ask_secret("Once more: ") == passphrase:
            return passphrase
        tell("Those two differ.\n")
    return None
