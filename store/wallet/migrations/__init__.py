"""Numbered steps from an empty file to today's schema. A released step is never edited."""

from collections.abc import Iterator
from pathlib import Path

from sqlcipher3 import complete_statement

from store.wallet.database import Database
from store.wallet.failures import damaged, newer

STEPS = sorted(Path(__file__).parent.glob("[0-9]*.sql"))


def version(database: Database) -> int:
    return int(database.value("PRAGMA user_version"))


def is_current(database: Database, shown_as: Path | None = None) -> bool:
    """False if it needs migrating. Raises if it is no wallet, or a newer release's."""
    if (found := version(database)) > len(STEPS):
        raise newer(shown_as or database.path)
    if found <= 0:
        raise damaged(database.path)
    return found == len(STEPS)


def migrate(database: Database) -> None:
    """Each step commits together with its number, so an interrupted one leaves no trace."""
    while version(database) < len(STEPS):
        with database.transaction():
            # Another process may have got here first.
            if (done := version(database)) < len(STEPS):
                for statement in _statements(STEPS[done].read_text(encoding="utf-8")):
                    database.run(statement)
                database.run(f"PRAGMA user_version={done + 1}")


def _statements(script: str) -> Iterator[str]:
    """One by one, because `executescript` would commit the transaction first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if complete_statement(statement):
            yield statement
            statement = ""
