"""Choosing how a new wallet is locked, and finding the key to an existing one."""

import os
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from store.errors import InputError, LockedError
from store.files import write_private
from store.home import Home
from store.wallet.keys import keychain
from store.wallet.keys.slots import KEY_BYTES, Slot, SlotKind

Passphrase = str | Callable[[], str | None]

_KEY_FILE_BYTES = range(16, 1 << 20)
_PASSPHRASE_TRIES = 3


@dataclass(frozen=True, slots=True)
class Credentials:
    key_file: Path | None = None
    passphrase: Passphrase | None = field(default=None, repr=False)
    """The passphrase, or a function that asks for it as a last resort and may answer None."""

    @classmethod
    def given(
        cls, key_file: str | os.PathLike[str] | None, passphrase: Passphrase | None
    ) -> "Credentials":
        if not key_file and not isinstance(passphrase, str):
            key_file = os.environ.get("PHOENIX_KEY_FILE")
        return cls(Path(key_file).expanduser().absolute() if key_file else None, passphrase)


def first_slot(home: Home, key: bytes, credentials: Credentials) -> tuple[Slot, str]:
    """A slot for a new wallet's key, and a line that tells the person how it is locked."""
    passphrase = credentials.passphrase
    if credentials.key_file is None:
        if not isinstance(passphrase, str):
            if slot := keychain_slot(key):
                return slot, "Its key is in your system's keychain."
            passphrase = passphrase() if passphrase else None
        if passphrase is not None:
            return passphrase_slot(key, passphrase), "Only your passphrase opens it."
    path = credentials.key_file or home.default_key_file
    return key_file_slot(key, path), (
        f"Its key is the file {path}. That protects a wallet copied without the file, "
        "but not from anyone who can read both."
    )


def keychain_slot(key: bytes) -> Slot | None:
    entry, secret = f"wallet-{secrets.token_hex(8)}", secrets.token_hex(KEY_BYTES)
    if not keychain.write(entry, secret):
        return None
    return Slot.wrapping(key, SlotKind.KEYCHAIN, secret.encode(), entry)


def passphrase_slot(key: bytes, passphrase: str) -> Slot:
    if not passphrase:
        raise InputError("The passphrase is empty.", "Choose one, or use a key file.")
    return Slot.wrapping(key, SlotKind.PASSPHRASE, _typed(passphrase))


def key_file_slot(key: bytes, path: Path) -> Slot:
    if not path.exists():
        write_private(path, f"{secrets.token_hex(KEY_BYTES)}\n".encode())
    return Slot.wrapping(key, SlotKind.KEY_FILE, _read_key_file(path), str(path))


def unlock(home: Home, slots: list[Slot], credentials: Credentials) -> bytes:
    """What was given must fit. With nothing given, try each slot, and ask last."""
    passphrase = credentials.passphrase
    if path := credentials.key_file:
        if key := _try(slots, SlotKind.KEY_FILE, _read_key_file(path)):
            return key
        raise LockedError(f"The key file {path} does not open this wallet.", _ways_in(slots))
    if isinstance(passphrase, str):
        return _unlock_by_passphrase(slots, lambda: passphrase, tries=1)
    for slot in sorted(slots, key=lambda slot: slot.kind is SlotKind.KEYCHAIN):
        for secret in _secrets_at_hand(home, slot):
            if key := slot.unwrap(secret):
                return key
    if passphrase and any(slot.kind is SlotKind.PASSPHRASE for slot in slots):
        return _unlock_by_passphrase(slots, passphrase, _PASSPHRASE_TRIES)
    raise LockedError("The wallet is locked.", _ways_in(slots))


def _unlock_by_passphrase(slots: list[Slot], ask: Callable[[], str | None], tries: int) -> bytes:
    for _ in range(tries):
        if (answer := ask()) is None:
            raise LockedError("The wallet is locked.", _ways_in(slots))
        if key := _try(slots, SlotKind.PASSPHRASE, _typed(answer)):
            return key
    raise LockedError("That passphrase does not open this wallet.", _ways_in(slots))


def _try(slots: list[Slot], kind: SlotKind, secret: bytes) -> bytes | None:
    return next(filter(None, (slot.unwrap(secret) for slot in slots if slot.kind is kind)), None)


def _secrets_at_hand(home: Home, slot: Slot) -> list[bytes]:
    if slot.kind is SlotKind.KEYCHAIN:
        return [secret.encode()] if (secret := keychain.read(slot.place)) else []
    if slot.kind is SlotKind.KEY_FILE:
        # The default file too, so that a folder that was moved whole still opens.
        paths = dict.fromkeys([Path(slot.place), home.default_key_file])
        return [_read_key_file(path) for path in paths if path.is_file()]
    return []


def _typed(passphrase: str) -> bytes:
    """The same bytes however a keyboard composes accents."""
    return unicodedata.normalize("NFKC", passphrase).encode(errors="surrogateescape")


def _read_key_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_KEY_FILE_BYTES.stop)
    except OSError as error:
        raise LockedError(
            f"Cannot read the key file {path}: {error.strerror}.",
            "Check the path, or point PHOENIX_KEY_FILE at the right file.",
        ) from error
    # An editor may add a byte order mark or change the line ending.
    secret = content.removeprefix(b"\xef\xbb\xbf").strip()
    if len(secret) not in _KEY_FILE_BYTES or len(content) not in _KEY_FILE_BYTES:
        raise LockedError(
            f"{path} is not a key file: those hold from 16 bytes to 1 MB.",
            "Point PHOENIX_KEY_FILE at the right file.",
        )
    return secret


def _ways_in(slots: list[Slot]) -> str:
    ways = {
        SlotKind.KEYCHAIN: "unlock your system's keychain",
        SlotKind.PASSPHRASE: "give its passphrase in a terminal",
        SlotKind.KEY_FILE: "set PHOENIX_KEY_FILE to its key file (first made at {place})",
    }
    steps = dict.fromkeys(ways[slot.kind].format(place=slot.place) for slot in slots)
    return f"To open it, {', or '.join(steps)}."
