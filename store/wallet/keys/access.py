"""`keys.json` and its spare, and an open wallet's hold on them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from store.errors import LockedError, WalletError
from store.files import write_private
from store.home import Home
from store.wallet.failures import DamagedError, newer
from store.wallet.keys.ring import (
    MAX_RING_BYTES,
    BrokenRingError,
    NewerRingError,
    Ring,
    SealedRing,
)
from store.wallet.keys.slots import SlotKind


def read_ring(path: Path) -> SealedRing:
    """Raises BrokenRingError if it is missing or damaged."""
    try:
        with path.open("rb") as file:
            return SealedRing(file.read(MAX_RING_BYTES))
    except NewerRingError:
        raise newer(path) from None
    except FileNotFoundError:
        raise BrokenRingError from None
    except OSError as error:
        raise WalletError(
            f"Cannot read {path}, which holds the wallet's key: {error.strerror}.",
            "Check its permissions; the wallet itself is untouched.",
        ) from error


def open_ring(home: Home, opener: Callable[[SealedRing], Ring]) -> tuple[Ring, bool]:
    """The wallet's ring, and whether it had to come from the spare."""
    for path in (home.key_ring, home.spare_key_ring):
        with suppress(BrokenRingError):
            return opener(read_ring(path)), path != home.key_ring
    raise DamagedError(
        f"{home.key_ring}, which holds the wallet's key, is missing or damaged, as is its spare.",
        "Put back a copy of it, or run `phoenix restore` to go back to the latest backup.",
    )


def write_ring(home: Home, ring: Ring) -> None:
    """The spare first, so that a key dropped from `keys.json` never lingers in it."""
    sealed = ring.sealed()
    write_private(home.spare_key_ring, sealed)
    write_private(home.key_ring, sealed)


class Access:
    """Knowing the recovery key, it can read whatever ring another process has written since."""

    def __init__(self, home: Home, ring: Ring) -> None:
        self.home = home
        self._recovery_keys = ring.recovery_keys

    def ring(self) -> Ring:
        return open_ring(self.home, self._open)[0]

    def save(self, ring: Ring) -> None:
        """Call it while holding `exclusively(home)`."""
        write_ring(self.home, ring)
        self._recovery_keys = ring.recovery_keys

    def _open(self, sealed: SealedRing) -> Ring:
        if ring := sealed.open_any(SlotKind.RECOVERY_KEY, self._recovery_keys):
            return ring
        raise LockedError(
            "Another program has replaced the wallet's keys, so this one is locked out.",
            "Start it again; nothing that it had saved is lost.",
        )
