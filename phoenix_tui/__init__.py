"""Phoenix keeps who you are in an encrypted wallet, and hands a chatbot only what matters.

The names here are the whole public API. They load on first use, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from distill.report import Distilled as Distilled
    from phoenix_tui.api import Phoenix as Phoenix
    from store.cards import Card as Card
    from store.cards import Evidence as Evidence
    from store.cards import Kind as Kind
    from store.cards import Status as Status
    from store.errors import ChangedError as ChangedError
    from store.errors import InputError as InputError
    from store.errors import LockedError as LockedError
    from store.errors import ModelError as ModelError
    from store.errors import NotFoundError as NotFoundError
    from store.errors import PhoenixError as PhoenixError
    from store.errors import WalletError as WalletError
    from store.memory.timeline import Change as Change
    from store.recall.packs import HeldBack as HeldBack
    from store.recall.packs import Pack as Pack

_EXPORTS = {
    "distill.report": ["Distilled"],
    "phoenix_tui.api": ["Phoenix"],
    "store.cards": ["Card", "Evidence", "Kind", "Status"],
    "store.errors": [
        *("ChangedError", "InputError", "LockedError", "ModelError"),
        *("NotFoundError", "PhoenixError", "WalletError"),
    ],
    "store.memory.timeline": ["Change"],
    "store.recall.packs": ["HeldBack", "Pack"],
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)

    def __dir__() -> list[str]:
        return __all__
