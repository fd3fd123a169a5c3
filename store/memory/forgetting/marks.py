"""The keyed fingerprints by which a forgotten statement is known again without being held."""

from collections.abc import Iterable

from store.language.claims import read_claims
from store.memory.deriving import claim_fingerprint
from store.memory.memory import Memory
from store.text import words
from store.wallet.wallet import Wallet


class _Keyed(Wallet):
    """The wallet, fingerprinting as another did."""

    def __init__(self, wallet: Wallet, key: str) -> None:
        super().__init__(wallet.database)
        self._fingerprint_key = bytes.fromhex(key)


def fingerprints(memory: Memory, text: str, keys: Iterable[str] = ()) -> set[str]:
    """Of the claim, and of the bare words, which still match if the parser changes."""
    reading = read_claims(text, memory.knowledge)
    marks = set()
    for key in keys or memory.wallet.erasure.fingerprint_keys():
        keyed = _Keyed(memory.wallet, key)
        marks |= {claim_fingerprint(keyed, reading), keyed.fingerprint("words", *words(text))}
    return marks
