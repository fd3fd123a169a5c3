"""Which program received which cards on which day: names and ids, never a prompt or any words.

Like the pack log it is an encrypted file of its own, so recording never writes to the wallet.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlcipher3

from store.wallet.pack_log import connected
from store.wallet.values import json_list
from store.wallet.wallet import Wallet

FILE_NAME = "deliveries.db"
KEPT_FOR = timedelta(days=90)

# Only other recorders hold this file, each for a moment.
_BUSY_SECONDS = 1.0
_TABLE = """
CREATE TABLE IF NOT EXISTS deliveries (
    day TEXT, program TEXT, card_id TEXT, at REAL, PRIMARY KEY (day, program, card_id)
) WITHOUT ROWID
"""
_DAYS = """
SELECT day, program, max(at), group_concat(card_id, ' ') FROM (
    SELECT * FROM deliveries WHERE coalesce(card_id = ?, 1) ORDER BY at DESC, card_id
) GROUP BY day, program ORDER BY max(at) DESC LIMIT ?
"""


@dataclass(frozen=True, slots=True)
class Delivery:
    """All that one program received on one day."""

    day: str
    program: str
    last_at: float
    card_ids: list[str]


class DeliveryLog:
    def __init__(self, wallet: Wallet) -> None:
        self._wallet = wallet
        self._path = wallet.database.path.with_name(FILE_NAME)

    def add(self, at: datetime, program: str, card_ids: Collection[str]) -> bool:
        """False if it could not be written."""
        day = at.astimezone().date()
        rows = [(day.isoformat(), program, card_id, at.timestamp()) for card_id in card_ids]
        # A damaged file is deleted by the first attempt.
        for _ in range(2):
            with suppress(sqlcipher3.Error, OSError), self._writing() as log:
                log.executemany("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?)", rows)
                log.execute("DELETE FROM deliveries WHERE day < ?", [(day - KEPT_FOR).isoformat()])
                log.commit()
                return True
        return False

    def latest(self, limit: int | None, card_id: str | None = None) -> list[Delivery]:
        if self._path.exists():
            with suppress(sqlcipher3.Error, OSError), self._writing() as log:
                rows = log.execute(_DAYS, [card_id, -1 if limit is None else limit])
                return [Delivery(day, program, at, ids.split()) for day, program, at, ids in rows]
        return []

    def erase(self, card_ids: Collection[str]) -> None:
        """If the cards cannot be taken out of the record, the whole record goes."""
        if not self._path.exists():
            return
        try:
            with self._writing() as log:
                log.execute(
                    "DELETE FROM deliveries WHERE card_id IN (SELECT value FROM json_each(?))",
                    [json_list(list(card_ids))],
                )
                log.commit()
        except (sqlcipher3.Error, OSError):
            with suppress(OSError):
                self._path.unlink()

    @contextmanager
    def _writing(self) -> Iterator[Any]:
        self._path.touch(mode=0o600)
        with connected(self._wallet, self._path, _BUSY_SECONDS) as log:
            log.execute("PRAGMA secure_delete=ON")
            log.execute(_TABLE)
            yield log
