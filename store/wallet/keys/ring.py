"""A key ring: the keys to one database, sealed to each slot. `docs/security.md` has the format.

`keys.json` is a ring, and so is the head of every backup.
"""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from store.wallet.keys.slots import KEY_BYTES, Slot, SlotKind

MAX_RING_BYTES = 1 << 20
MAX_SLOTS = 32
_FORMAT = 1
# Each sealing has a key of its own, so no nonce is ever used twice with one key.
_NONCE = bytes(12)


class BrokenRingError(Exception):
    """Whoever read the bytes knows which file they came from, and what to advise."""


class NewerRingError(BrokenRingError):
    pass


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


@dataclass(frozen=True, slots=True)
class Ring:
    slots: tuple[Slot, ...]
    keys: tuple[bytes, ...] = field(repr=False)
    """The database's key. During a rotation, the new one and then the old."""
    recovery_keys: tuple[bytes, ...] = field(repr=False)
    """The one in force, then those that it replaced, which still open older backups."""
    notes: dict[str, str] = field(default_factory=dict)
    """What a backup says about itself."""

    def sealed(self) -> bytes:
        """One line of JSON."""
        ring_key = new_key()
        slots = [asdict(slot) | {"sealed": slot.seal(ring_key).hex()} for slot in self.slots]
        content = {
            "proofs": [slot.pop("proof") for slot in slots],
            "keys": [key.hex() for key in self.keys],
            "recovery_keys": [key.hex() for key in self.recovery_keys],
            "notes": self.notes,
        }
        # The slots are authenticated, or one slipped into the file would be given the next key.
        box = AESGCM(ring_key).encrypt(_NONCE, _canonical(content), _canonical(slots))
        body = {"format": _FORMAT, "slots": slots, "box": box.hex()}
        return _canonical(body | {"checksum": _checksum(body)}) + b"\n"


def _checksum(body: dict[str, Any]) -> str:
    """Tells a damaged ring from a wrong key."""
    return hashlib.sha256(_canonical(body)).hexdigest()


class SealedRing:
    def __init__(self, content: bytes) -> None:
        try:
            body = json.loads(content)
            intact = body.pop("checksum", None) == _checksum(body)
            if intact and body["format"] > _FORMAT:
                raise NewerRingError
            self._associated = _canonical(body["slots"])
            self._box = bytes.fromhex(body["box"])
            self._sealed = [bytes.fromhex(slot.pop("sealed")) for slot in body["slots"]]
            self.slots = tuple(Slot(**s | {"kind": SlotKind(s["kind"])}) for s in body["slots"])
            sound = 0 < len(self.slots) <= MAX_SLOTS and all(s.is_sound() for s in self.slots)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise BrokenRingError from error
        if not (intact and sound):
            raise BrokenRingError

    def has(self, kind: SlotKind) -> bool:
        return any(slot.kind is kind for slot in self.slots)

    def open(self, slot: Slot, secret: bytes) -> Ring | None:
        """None if that is not the slot's secret."""
        place = self.slots.index(slot)
        if not (unsealed := slot.unseal(self._sealed[place], secret)):
            return None
        ring_key, proof = unsealed
        try:
            content = json.loads(AESGCM(ring_key).decrypt(_NONCE, self._box, self._associated))
            keys, recovery_keys = (
                tuple(map(bytes.fromhex, content[name])) for name in ("keys", "recovery_keys")
            )
            proven = zip(self.slots, content["proofs"], strict=True)
            slots = tuple(replace(each, proof=its_proof) for each, its_proof in proven)
            ring = Ring(slots, keys, recovery_keys, dict(content["notes"]))
        except (InvalidTag, ValueError, LookupError, TypeError) as error:
            raise BrokenRingError from error
        if not (keys and recovery_keys and slots[place].proof == proof):
            raise BrokenRingError
        return ring

    def open_any(self, kind: SlotKind, candidates: Iterable[bytes]) -> Ring | None:
        slots = [slot for slot in self.slots if slot.kind is kind]
        tries = (self.open(slot, secret) for secret in candidates for slot in slots)
        return next(filter(None, tries), None)
