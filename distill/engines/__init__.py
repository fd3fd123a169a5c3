"""Choosing the engine that turns a message into findings."""

from distill.engines.builtin import BuiltinEngine
from distill.engines.engine import Engine
from store.errors import InputError, ModelError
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
    """ "auto" takes Ollama if a suitable model answers quickly, and otherwise says why not."""
    if name not in ENGINE_NAMES:
        raise InputError(f"There is no engine called {name!r}.", "Use auto, builtin or ollama.")
    if name == "builtin":
        return BuiltinEngine(minilm)
    try:
        return _ollama_engine(minilm, model, host, allow_cloud=allow_cloud, probe=name == "auto")
    except ModelError as error:
        if name == "ollama":
            raise
        pull = f" {error.next_step}" if "ollama pull" in error.next_step else ""
        return BuiltinEngine(minilm, f"Used the built-in engine: {error.cause}{pull}")


def _ollama_engine(
    minilm: MiniLM | None, wanted: str | None, host: str | None, *, allow_cloud: bool, probe: bool
) -> Engine:
    # The Ollama client takes most of a second to import.
    from distill.engines.ollama import OllamaEngine
    from distill.engines.ollama.choice import check_speed, choose_model, cloud_refusal
    from distill.models.ollama import OllamaServer

    server = OllamaServer(host)
    if server.is_cloud and not allow_cloud:
        raise cloud_refusal(server.address)
    model = choose_model(server, wanted, allow_cloud=allow_cloud)
    if probe:
        check_speed(server, model)
    return OllamaEngine(server, model, BuiltinEngine(minilm))
