"""What must be forgotten along with a card, because sleep wrote it from that card's words."""

from collections.abc import Sequence

from store.memory.forgetting import forget
from store.memory.memory import Memory
from store.wallet.sleep_records import SleepRecords


def with_offspring(memory: Memory, card_ids: Sequence[str]) -> list[str]:
    doomed = forget(memory, card_ids, dry_run=True)
    made = SleepRecords(memory.wallet.database).ever_made_from(doomed)
    return list(dict.fromkeys([*doomed, *made]))
