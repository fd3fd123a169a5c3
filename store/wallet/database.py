"""One SQLCipher connection, shared safely between threads."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlcipher3

from store.errors import WalletError

Row = Any
Parameters = Sequence[object] | Mapping[str, object]

_BUSY_SECONDS = 60
_SETTINGS = (
    "foreign_keys=ON",
    "secure_delete=ON",
    "synchronous=FULL",
    "temp_store=MEMORY",  # Temporary files would not be encrypted.
    "cache_size=-16000",
)
_NOTHING_LOST = "nothing already stored is lost"
_DAMAGED = ("is damaged", "Put back a copy of it; Phoenix has left the file as it is.")
_FAILURES = {
    "disk is full": ("cannot grow: the disk is full", f"Free some space; {_NOTHING_LOST}."),
    "disk I/O": ("cannot be written", f"Check that the disk has space; {_NOTHING_LOST}."),
    "not a database": _DAMAGED,
    "malformed": _DAMAGED,
    "SQL logic error": _DAMAGED,  # SQLCipher's word for a page that fails authentication.
    "is locked": ("is held by another program", "Wait for it to finish, then try again."),
    "readonly": ("is read-only", "Check the permissions of its folder."),
    "unable to open": ("cannot be opened", "Check the permissions and free space of its folder."),
    "closed database": ("was closed", "Open it again."),
}


def damaged(path: Path) -> WalletError:
    return WalletError(f"The wallet {path} {_DAMAGED[0]}.", _DAMAGED[1])


class Database:
    def __init__(self, path: Path, key: bytes) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._writes = 0
        with self._guarded():
            self._connection = sqlcipher3.connect(
                str(path), timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlcipher3.Row
            try:
                self._connection.execute("PRAGMA cipher_log_level=NONE")
                self._connection.execute(f"PRAGMA key=\"x'{key.hex()}'\"")
                for setting in _SETTINGS:
                    self._connection.execute(f"PRAGMA {setting}")
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with self._guarded():
            return list(self._connection.execute(sql, parameters).fetchall())

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, parameters)), None)

    def run(self, sql: str, parameters: Parameters = ()) -> None:
        self.rows(sql, parameters)

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self._guarded():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and the only writer meanwhile. An inner one joins the outer."""
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            try:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                self._connection.execute("COMMIT")
            finally:
                self._writes += 1
                # After a full disk, SQLite has already rolled back.
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    @property
    def revision(self) -> tuple[int, int]:
        """Differs after any write, by this process or another."""
        with self._lock:
            return self.value("PRAGMA data_version"), self._writes

    def empty_log(self) -> bool:
        """Move the write-ahead log into the file and empty it. False if a reader is in the way."""
        return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlcipher3.Error as error:
                for sign, (state, next_step) in _FAILURES.items():
                    if sign in str(error):
                        raise WalletError(f"The wallet {self.path} {state}.", next_step) from error
                raise
