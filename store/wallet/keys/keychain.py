"""The system's keychain, which may be absent, locked, silent or stuck."""

import threading
from collections.abc import Callable
from typing import Any

_SERVICE = "phoenix-tui"
_TIMEOUT_SECONDS = 20
_PLAINTEXT_BACKENDS = "keyrings.alt"


def read(entry: str) -> str | None:
    return _call(lambda keychain: keychain.get_password(_SERVICE, entry))


def write(entry: str, secret: str) -> bool:
    """Whether the secret reads back: some backends discard it without a word."""

    def store(keychain: Any) -> str | None:
        backends = getattr(keychain, "backends", None) or [keychain]
        if type(backends[0]).__module__.startswith(_PLAINTEXT_BACKENDS):
            return None
        keychain.set_password(_SERVICE, entry, secret)
        return str(keychain.get_password(_SERVICE, entry))

    return _call(store) == secret


def delete(entry: str) -> None:
    """Tidiness only: by now the secret opens nothing here."""
    _call(lambda keychain: keychain.delete_password(_SERVICE, entry))


def _call(action: Callable[[Any], str | None]) -> str | None:
    """On a daemon thread, since an unlock prompt that nobody sees would wait for ever."""
    answers: list[str | None] = []

    def attempt() -> None:
        try:
            import keyring

            answers.append(action(keyring.get_keyring()))
        except Exception:  # Each backend has errors of its own, and all mean "not from here".
            answers.append(None)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(_TIMEOUT_SECONDS)
    return answers[0] if answers else None
