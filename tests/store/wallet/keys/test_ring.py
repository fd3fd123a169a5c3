import hashlib
import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from store.errors import LockedError
from store.wallet.keys import recovery
from store.wallet.keys.ring import BrokenRingError, NewerRingError, Ring, SealedRing, new_key
from store.wallet.keys.slots import Slot, SlotKind

SECRET = b"a key file's secret"
RING = Ring((Slot.of(SlotKind.KEY_FILE, SECRET, "/keys/one"),), (new_key(),), (bytes(23),))
SEALED = RING.sealed()


def edited(change):
    """As someone who can write the file, and knows its format, would leave it."""
    body = json.loads(SEALED)
    del body["checksum"]
    change(body)
    canonical = json.dumps(body, sort_keys=True, separators=(",", ":")).encode()
    return json.dumps(body | {"checksum": hashlib.sha256(canonical).hexdigest()}).encode()


def test_only_a_slots_secret_opens_the_ring():
    assert SealedRing(SEALED).open_any(SlotKind.KEY_FILE, [b"other", SECRET]) == RING
    assert SealedRing(SEALED).open_any(SlotKind.KEY_FILE, [b"other"]) is None
    assert RING.keys[0].hex().encode() not in SEALED


def test_any_flipped_byte_reads_as_damage_and_never_as_a_wrong_key():
    for place in range(len(SEALED) - 1):
        with pytest.raises(BrokenRingError):
            SealedRing(SEALED[:place] + bytes([SEALED[place] ^ 1]) + SEALED[place + 1 :])


def test_a_ring_saved_another_way_still_opens():
    pretty = json.dumps(json.loads(SEALED), indent=2).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert SealedRing(pretty.encode(encoding)).open_any(SlotKind.KEY_FILE, [SECRET]) == RING


def test_a_slot_slipped_into_the_file_is_noticed():
    extra = asdict(Slot.of(SlotKind.KEY_FILE, b"someone else's")) | {"sealed": "00" * 80}
    with pytest.raises(BrokenRingError):
        SealedRing(edited(lambda body: body["slots"].append(extra))).open(RING.slots[0], SECRET)


def test_a_ring_sealed_to_the_public_slots_by_someone_else_is_refused():
    forged = Ring(SealedRing(SEALED).slots, (new_key(),), (bytes(23),)).sealed()
    with pytest.raises(BrokenRingError):
        SealedRing(forged).open(RING.slots[0], SECRET)


def test_a_ring_cannot_ask_for_a_terabyte():
    costs = {"iterations": 3, "lanes": 4, "memory_cost": 1 << 30}
    with pytest.raises(BrokenRingError):
        SealedRing(edited(lambda body: body["slots"][0].update(argon2=costs)))


def test_a_newer_format_is_told_from_damage():
    with pytest.raises(NewerRingError):
        SealedRing(edited(lambda body: body.update(format=2, slots="anything")))


@given(st.binary(min_size=23, max_size=23))
def test_a_recovery_key_reads_back_however_it_was_copied(secret):
    written = recovery.written(secret)
    copies = [
        written.lower(),
        written.replace("-", " \n"),
        written.replace("-", "–"),
        written.removeprefix("PHOENIX-"),
        written.replace("O", "0").replace("I", "1"),
        f"My Phoenix key, from 2026:\r\n  {written}\r\nKeep it safe!",
    ]
    assert [recovery.parsed(copy) for copy in copies] == [secret] * len(copies)


@pytest.mark.parametrize(
    "mistake", [lambda k: k[:-1], lambda k: k[:9] + "Z" + k[10:], lambda k: ""]
)
def test_a_mistyped_recovery_key_is_called_that(mistake):
    with pytest.raises(LockedError, match="typing mistake"):
        recovery.parsed(mistake(recovery.written(bytes(23))))
