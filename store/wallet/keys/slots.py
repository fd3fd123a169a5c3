"""A slot: one way of unlocking, as a key pair whose private half comes from a secret.

Sealing to a slot needs only its public half. So the wallet's key can be rotated, and a backup
made, without asking for every passphrase and key file.
"""

import hmac
import secrets
from dataclasses import dataclass, field, replace
from enum import StrEnum

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

KEY_BYTES = 32
_ID_CHARS = 8
_CONTEXT = b"phoenix key slot"
_SUITE = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
# RFC 9106's second recommended setting. Memory is in KiB.
_ARGON2 = {"iterations": 3, "lanes": 4, "memory_cost": 64 * 1024}
# A backup may come from anyone, and must not be able to ask for hours or gigabytes.
_ARGON2_MOST = {"iterations": 16, "lanes": 16, "memory_cost": 1024 * 1024}


class SlotKind(StrEnum):
    KEYCHAIN = "keychain"
    PASSPHRASE = "passphrase"
    KEY_FILE = "key file"
    RECOVERY_KEY = "recovery key"


@dataclass(frozen=True, slots=True)
class Slot:
    kind: SlotKind
    salt: str
    public: str
    place: str = ""
    """The key file's path, or the keychain entry's name."""
    argon2: dict[str, int] = field(default_factory=dict)
    proof: str = field(default="", repr=False, compare=False)
    """Kept inside the ring. Anyone can seal to a slot; only a ring's owner also knows this."""

    @classmethod
    def of(cls, kind: SlotKind, secret: bytes, place: str = "") -> "Slot":
        argon2 = _ARGON2 if kind is SlotKind.PASSPHRASE else {}
        slot = cls(kind, secrets.token_hex(16), "", place, argon2)
        private = slot._private(secret)
        public = private.public_key().public_bytes_raw().hex()
        return replace(slot, public=public, proof=_proof(private))

    @property
    def id(self) -> str:
        return self.public[:_ID_CHARS]

    def is_sound(self) -> bool:
        costs = self.argon2
        affordable = costs.keys() == _ARGON2.keys() and all(
            isinstance(cost, int) and _ARGON2[name] <= cost <= _ARGON2_MOST[name]
            for name, cost in costs.items()
        )
        sizes = len(bytes.fromhex(self.salt)), len(bytes.fromhex(self.public))
        return (
            sizes == (16, KEY_BYTES) and isinstance(self.place, str) and (affordable or not costs)
        )

    def seal(self, key: bytes) -> bytes:
        public = X25519PublicKey.from_public_bytes(bytes.fromhex(self.public))
        return _SUITE.encrypt(key, public, info=_CONTEXT)

    def unseal(self, sealed: bytes, secret: bytes) -> tuple[bytes, str] | None:
        """The key, and the proof that its ring must hold. None if this is not the secret."""
        private = self._private(secret)
        try:
            return _SUITE.decrypt(sealed, private, info=_CONTEXT), _proof(private)
        except InvalidTag:
            return None

    def _private(self, secret: bytes) -> X25519PrivateKey:
        salt = bytes.fromhex(self.salt)
        if self.argon2:
            stretch = Argon2id(salt=salt, length=KEY_BYTES, ad=None, secret=None, **self.argon2)
            return X25519PrivateKey.from_private_bytes(stretch.derive(secret))
        seed = HKDF(SHA256(), KEY_BYTES, salt, _CONTEXT).derive(secret)
        return X25519PrivateKey.from_private_bytes(seed)


def _proof(private: X25519PrivateKey) -> str:
    return hmac.digest(private.private_bytes_raw(), b"phoenix slot proof", "sha256").hex()
