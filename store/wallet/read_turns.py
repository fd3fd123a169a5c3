"""Which turns imports have already read, so that they resume and never count one twice."""

from collections.abc import Iterable

from store.wallet.database import Database
from store.wallet.values import json_list


class ReadTurns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def among(self, digests: Iterable[str]) -> set[str]:
        sql = "SELECT digest FROM read_turns WHERE digest IN (SELECT value FROM json_each(?))"
        return set(self._database.column(sql, [json_list(digests)]))

    def add(self, digests: Iterable[str], batch: str) -> None:
        self._database.run_many(
            "INSERT OR IGNORE INTO read_turns VALUES (?, ?)",
            ((digest, batch) for digest in digests),
        )

    def clear(self, batches: Iterable[str]) -> None:
        sql = "DELETE FROM read_turns WHERE batch IN (SELECT value FROM json_each(?))"
        self._database.run(sql, [json_list(batches)])
