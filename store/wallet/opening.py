"""Making a wallet, and opening one."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from store.errors import WalletError
from store.files import make_private_folder, replace_durably, writing_to
from store.home import Home
from store.wallet.database import Database, damaged
from store.wallet.keys.slots import KEY_BYTES, read_slots, write_slots
from store.wallet.keys.unlocking import Credentials, first_slot, unlock
from store.wallet.migrations import migrate, version
from store.wallet.values import new_id
from store.wallet.wallet import Wallet


class WalletExistsError(WalletError):
    """There is a wallet already, perhaps made a moment ago by another process."""


@contextmanager
def exclusively(home: Home) -> Iterator[None]:
    """Keep other processes from making or replacing the wallet's files meanwhile."""
    from filelock import FileLock

    make_private_folder(home.data)
    with writing_to(home.data), FileLock(home.lock, mode=0o600):
        yield


def create_wallet(home: Home, credentials: Credentials, notify: Callable[[str], None]) -> Wallet:
    """The file gets its name last, so a wallet either exists whole, with its key, or not at all."""
    with exclusively(home):
        if home.wallet.exists():
            raise WalletExistsError(
                f"There is already a wallet in {home.data}.", "Open it instead."
            )
        unfinished = home.wallet.with_suffix(".new")
        if home.key_slots.exists() and not unfinished.exists():
            raise _missing(home)
        key = secrets.token_bytes(KEY_BYTES)
        slot, how_it_is_locked = first_slot(home, key, credentials)
        _write_empty_wallet(unfinished, key)
        write_slots(home.key_slots, [slot])
        replace_durably(unfinished, home.wallet)
    notify(f"Made an encrypted wallet in {home.data}. {how_it_is_locked}")
    return Wallet(Database(home.wallet, key))


def open_wallet(home: Home, credentials: Credentials) -> Wallet:
    if not home.wallet.exists():
        raise _missing(home)
    key = unlock(home, read_slots(home.key_slots), credentials)
    # An empty file would open with any key, as if the person had never stored anything.
    if not home.wallet.stat().st_size:
        raise damaged(home.wallet)
    database = Database(home.wallet, key)
    try:
        if not version(database):
            raise damaged(home.wallet)
        migrate(database)
    except BaseException:
        database.close()
        raise
    return Wallet(database)


def _write_empty_wallet(path: Path, key: bytes) -> None:
    path.touch(mode=0o600)
    path.write_bytes(b"")
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    with closing(Database(path, key)) as database:
        with database.transaction():
            migrate(database)
            wallet = Wallet(database)
            wallet.set_meta("device", new_id())
            wallet.set_meta("fingerprint_key", secrets.token_hex(KEY_BYTES))
        database.run("PRAGMA journal_mode=WAL")


def _missing(home: Home) -> WalletError:
    if home.key_slots.exists():
        return WalletError(
            f"The wallet {home.wallet} is missing, though its keys are still there.",
            f"Put it back, or remove {home.key_slots} to start a new one.",
        )
    return WalletError(f"There is no wallet in {home.data}.", "Run `phoenix` to make one.")
