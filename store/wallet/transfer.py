"""What export and import must know of the rows, beyond what cards show."""

from collections import defaultdict
from collections.abc import Collection

from store.wallet.database import Database
from store.wallet.values import json_list


class TransferRecords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def evidence_ids(self) -> dict[str, list[str]]:
        """By card id, in the order of the card's evidence."""
        ids = defaultdict(list)
        for card_id, evidence_id in self._database.rows(
            "SELECT card_id, id FROM evidence ORDER BY said_at, position, rowid"
        ):
            ids[card_id].append(evidence_id)
        return ids

    def holder_of(self, evidence_ids: Collection[str]) -> str | None:
        """The card that has any of this evidence."""
        sql = "SELECT card_id FROM evidence WHERE id IN (SELECT value FROM json_each(?)) LIMIT 1"
        return next(iter(self._database.column(sql, [json_list(evidence_ids)])), None)

    def decision_ids(self) -> list[str]:
        return self._database.column("SELECT id FROM decisions ORDER BY decided_at, id")

    def erased_ids(self) -> set[str]:
        """Of every card and other record that forgetting has removed."""
        return set(
            self._database.column(
                "SELECT card_id FROM tombstones"
                " UNION SELECT record_id FROM operations WHERE new IS NULL"
            )
        )
