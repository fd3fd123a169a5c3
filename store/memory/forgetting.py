"""Forgetting: the one change that cannot be undone."""

from collections.abc import Sequence

from store.language.claims import read_claims
from store.memory.deriving import claim_fingerprint
from store.memory.memory import Memory
from store.text import words


def fingerprints(memory: Memory, text: str) -> set[str]:
    """Of the claim, and of the bare words, which still match if the parser changes."""
    wallet = memory.wallet
    return {
        claim_fingerprint(wallet, read_claims(text, memory.knowledge)),
        wallet.fingerprint("words", *words(text)),
    }


def _doomed(memory: Memory, card_ids: Sequence[str]) -> dict[str, str]:
    """The text of each card that forgetting these would remove: those merged into them go too."""
    wallet = memory.wallet
    ids = [wallet.erasure.card_id(card_id) for card_id in card_ids]
    merged = ids
    while merged := [each for each in wallet.cards.merged_into(merged) if each not in ids]:
        ids += merged
    return {card_id: wallet.erasure.wordings(card_id)[-1] for card_id in ids}


def forget(memory: Memory, card_ids: Sequence[str], *, dry_run: bool) -> dict[str, str]:
    if dry_run:
        return _doomed(memory, card_ids)
    wallet = memory.wallet
    with memory.change("forget") as change:
        doomed = _doomed(memory, card_ids)
        for card_id in doomed:
            wordings = wallet.erasure.wordings(card_id)
            marks = {mark for text in wordings for mark in fingerprints(memory, text)}
            wallet.erasure.erase(change, card_id, marks)
    if not wallet.database.empty_log():
        memory.notify(
            "Another program is reading the wallet, so its encrypted log still holds old pages. "
            "They go when the last Phoenix closes."
        )
    return doomed
