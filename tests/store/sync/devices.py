"""Wallets that stand for a person's computers, and what tests compare and search in them."""

import json
import shutil
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import zstandard

from phoenix_tui import Phoenix, restore_backup
from store.sync.envelope import Envelope
from store.sync.rounds import own_keys

CHAT = "User: I'm allergic to walnuts.\nAssistant: Noted.\nUser: I love sailing."


class Devices:
    def __init__(self, root):
        self.root = root
        self.folder = root / "shared"
        self.notices = []
        self._opened = []

    def new(self, name):
        return self._keep(Phoenix.create, name)

    def reopen(self, name):
        return self._keep(Phoenix.open, name)

    def copy(self, phoenix, name):
        phoenix._wallet.database.empty_log()
        shutil.copytree(phoenix._home.data, self.root / name)
        return self.reopen(name)

    def restored(self, name, backup, original):
        home, key = self.root / name, original.keys.recovery_key()
        restore_backup(backup, home, key_file=home / "wallet.key", recovery_key=key)
        return self.reopen(name)

    def joined(self, name, first, folder=None):
        phoenix = self.new(name)
        phoenix.sync.join(folder or self.folder, first.keys.recovery_key())
        return phoenix

    def close(self):
        for phoenix in self._opened:
            phoenix._memory.close()

    def _keep(self, opener, name):
        home = self.root / name
        phoenix = opener(home, key_file=home / "wallet.key", notify=self.notices.append)
        self._opened.append(phoenix)
        return phoenix


def settle(*devices):
    """Sync until nobody has anything to send, which must be soon."""
    for _ in range(6):
        rounds = [each.sync.now() for each in devices]
        assert not any(each.problems for each in rounds)
        if not any(each.sent for each in rounds):
            return
    raise AssertionError("The devices keep sending.")


def shared(laptop, desktop, text, **details):
    card = laptop.add(text, **details)
    settle(laptop, desktop)
    return card.id


def agree(*devices):
    settle(*devices)
    assert all(contents(each) == contents(devices[0]) for each in devices)


@contextmanager
def read_only(folder, monkeypatch):
    """As a drive that is mounted so: permissions would not stop root."""
    opener = Path.open

    def refusing(path, mode="r", *rest, **options):
        if path.parent == folder and mode != "rb":
            raise OSError(30, "Read-only file system")
        return opener(path, mode, *rest, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refusing)
        yield


def texts(phoenix, status="active"):
    return sorted(card.text for card in phoenix.cards(status=status))


def contents(phoenix):
    """All that two devices must agree on."""
    cards = {card.id: asdict(card) for card in phoenix.cards(status="all")}
    for card in cards.values():
        del card["timing"]  # Each device derives its own, in its own zone.
        card["evidence"] = sorted(card["evidence"], key=str)
    conflicts = {
        each.id: (each.kind, each.outcome, each.winner and each.winner.id, each.explanation)
        for each in phoenix.conflicts(settled=True)
    }
    return {"cards": cards, "conflicts": conflicts, "links": phoenix.links()}


def file_of(phoenix):
    status = phoenix.sync.status()
    return status.folder / f"{status.devices[0].id}.phoenix"


def plain_text(path, phoenix):
    """What a sync file says, to a device that it is sealed to; or None."""
    opened = Envelope(path.read_bytes()).open([], own_keys(phoenix._wallet.access))
    return opened and zstandard.decompress(opened.payload).decode()


def stored_text(phoenix):
    """Every value in every table."""
    database = phoenix._wallet.database
    tables = database.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = (tuple(row) for table in tables for row in database.rows(f"SELECT * FROM {table}"))
    return json.dumps(list(rows), default=repr).lower()
