"""Numbered steps from an empty file to today's schema. A released step is never edited."""

from collections.abc import Iterator
from pathlib import Path

from sqlcipher3 import complete_statement

from store.errors import WalletError
from store.wallet.database import Database

STEPS = sorted(Path(__file__).parent.glob("[0-9]*.sql"))


def version(database: Database) -> int:
    return int(database.value("PRAGMA user_version"))


def migrate(database: Database) -> None:
    """Each step commits together with its number, so an interrupted one leaves no trace."""
    if version(database) > len(STEPS):
        raise WalletError(
            f"The wallet {database.path} was written by a newer Phoenix.",
            "Upgrade Phoenix; the wallet is untouched.",
        )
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
