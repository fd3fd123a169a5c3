"""`keys.json`: the wallet's key, wrapped once for each way of unlocking it."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from store.errors import WalletError
from store.files import write_private

KEY_BYTES = 32
_FORMAT = 1
_NONCE_BYTES = 12
# RFC 9106's second recommended setting.
_ARGON2 = {"iterations": 3, "lanes": 4, "memory_cost": 64 * 1024}


class SlotKind(StrEnum):
    KEYCHAIN = "keychain"
    PASSPHRASE = "passphrase"
    KEY_FILE = "key file"


@dataclass(frozen=True, slots=True)
class Slot:
    kind: SlotKind
    salt: str
    wrapped: str
    place: str = ""
    """The key file's path, or the keychain entry's name."""
    argon2: dict[str, int] = field(default_factory=dict)

    @classmethod
    def wrapping(cls, key: bytes, kind: SlotKind, secret: bytes, place: str = "") -> "Slot":
        argon2 = _ARGON2 if kind is SlotKind.PASSPHRASE else {}
        slot = cls(kind, secrets.token_hex(16), "", place, argon2)
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return replace(slot, wrapped=(nonce + slot._cipher(secret).encrypt(nonce, key, None)).hex())

    def unwrap(self, secret: bytes) -> bytes | None:
        """The wallet's key, or None if this is not the slot's secret."""
        wrapped = bytes.fromhex(self.wrapped)
        try:
            return self._cipher(secret).decrypt(
                wrapped[:_NONCE_BYTES], wrapped[_NONCE_BYTES:], None
            )
        except InvalidTag:
            return None

    def _cipher(self, secret: bytes) -> AESGCM:
        salt = bytes.fromhex(self.salt)
        if self.argon2:
            costs = {name: self.argon2[name] for name in _ARGON2}
            stretch = Argon2id(salt=salt, length=KEY_BYTES, ad=None, secret=None, **costs)
            return AESGCM(stretch.derive(secret))
        return AESGCM(HKDF(SHA256(), KEY_BYTES, salt, b"phoenix key slot").derive(secret))


def read_slots(path: Path) -> list[Slot]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > _FORMAT:
            raise WalletError(f"{path} was written by a newer Phoenix.", "Upgrade Phoenix.")
        return [_checked(Slot(**{**s, "kind": SlotKind(s["kind"])})) for s in stored["slots"]]
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged"
        raise WalletError(
            f"Cannot read {path}, which holds the wallet's key: {cause}.",
            "Put back a copy of that file; the wallet itself is untouched.",
        ) from error


def _checked(slot: Slot) -> Slot:
    sound = len(bytes.fromhex(slot.wrapped)) > KEY_BYTES and len(bytes.fromhex(slot.salt)) >= 8
    if not sound or (slot.argon2 and slot.argon2.keys() != _ARGON2.keys()):
        raise ValueError("incomplete slot")
    return slot


def write_slots(path: Path, slots: list[Slot]) -> None:
    stored = {"format": _FORMAT, "slots": [asdict(slot) for slot in slots]}
    write_private(path, json.dumps(stored, indent=2).encode())
