"""Choosing the engine that turns a message into findings."""

from distill.engines.builtin import BuiltinEngine
from distill.engines.engine import Engine
from store.errors import InputError
from store.language.minilm import MiniLM

__all__ = ["ENGINE_NAMES", "Engine", "choose_engine"]

ENGINE_NAMES = ("auto", "builtin", "ollama")


def choose_engine(
    name: str,
    *,
    minilm: MiniLM | None,
    model: str | None = None,
    host: str | None = None,
    allow_cloud: bool = False,
) -> Engine:
    if name not in ENGINE_NAMES:
        raise InputError(f"There is no engine called {name!r}.", "Use auto, builtin or ollama.")
    return BuiltinEngine(minilm)
