"""Removing cards for good, and the tombstones that keep them out."""

import json
from collections.abc import Collection, Iterable

from store.wallet.database import Database
from store.wallet.journal import Change
from store.wallet.values import id_range, json_list, only_match


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database = database

    def card_id(self, prefix: str) -> str:
        """Any card whose words the wallet still holds: an undone one lives on in the journal."""
        ids = self._database.column(
            "SELECT DISTINCT record_id FROM operations WHERE record_id BETWEEN ? AND ?"
            " AND record_type = 'cards' AND new IS NOT NULL LIMIT 2",
            id_range(prefix),
        )
        return only_match(ids, prefix, "card", "phoenix list --status all")

    def wordings(self, card_id: str) -> list[str]:
        """Every text that the card has had, oldest first."""
        payloads = self._database.column(
            "SELECT new FROM operations WHERE record_id = ? AND field IN ('*', 'text')"
            " AND new != 'null' ORDER BY number",
            [card_id],
        )
        values = map(json.loads, payloads)
        return [value if isinstance(value, str) else value["text"] for value in values]

    def erase(self, change: Change, card_id: str, fingerprints: Iterable[str]) -> None:
        """Remove the card and each record that names it, and blank all their operations."""
        change.enter()
        naming = self._database.rows(
            "SELECT DISTINCT record_type, record_id FROM operations"
            " WHERE record_type != 'cards' AND instr(new, ?)",
            [card_id],
        )
        records = [*map(tuple, naming), ("cards", card_id)]
        for table, record_id in records:
            change.delete(table, record_id)
        self._database.run(
            "UPDATE operations SET old = NULL, new = NULL"
            " WHERE record_id IN (SELECT value FROM json_each(?))",
            [json_list(record_id for _, record_id in records)],
        )
        self._database.run_many(
            "INSERT OR IGNORE INTO tombstones VALUES (?, ?, ?)",
            ((card_id, fingerprint, change.id) for fingerprint in fingerprints),
        )

    def is_forgotten(self, fingerprints: Collection[str]) -> bool:
        return bool(
            self._database.value(
                "SELECT 1 FROM tombstones WHERE fingerprint IN (SELECT value FROM json_each(?))",
                [json_list(fingerprints)],
            )
        )
