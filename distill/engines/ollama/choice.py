"""Choosing among the models that a server has."""

from distill.models.ollama import is_cloud_name
from distill.models.server import ChatMessage, Model, ModelServer, Request
from store.errors import ModelError

SUGGESTED_MODEL = "qwen3:4b-instruct"
# Smaller models cannot follow the instructions; larger ones are slower for little gain.
SUITABLE_FROM_BILLIONS = 1.0
_BEST_UP_TO_BILLIONS = 15.0
_PROBE_SECONDS = 15.0
_SPECIALISTS = ("code", "vision", "llava", "guard", "math", "ocr", "-base", "-r1")


def choose_model(server: ModelServer, wanted: str | None, *, allow_cloud: bool) -> Model:
    if wanted and is_cloud_name(wanted) and not allow_cloud:
        raise cloud_refusal(wanted)
    models = server.models()
    if wanted:
        return _named(models, wanted, allow_cloud=allow_cloud)
    suitable = [
        model
        for model in models
        if model.chats
        and (allow_cloud if model.remote else model.billions >= SUITABLE_FROM_BILLIONS)
    ]
    if not suitable:
        raise ModelError(
            "Ollama has no local model that is large enough to distill with.",
            f"Run `ollama pull {SUGGESTED_MODEL}`.",
        )
    return min(suitable, key=_rank)


def check_speed(server: ModelServer, model: Model) -> None:
    """Raises `ModelError` unless the model loads and says something soon."""
    greeting = [ChatMessage("user", "Say hello.")]
    server.reply(Request(model=model.name, messages=greeting, max_tokens=4, seconds=_PROBE_SECONDS))


def cloud_refusal(what: str) -> ModelError:
    return ModelError(
        f"{what} runs in the cloud, so your chats would leave this machine.",
        "Choose a local model, or allow cloud models with --allow-cloud.",
    )


def _named(models: list[Model], wanted: str, *, allow_cloud: bool) -> Model:
    names = (wanted.lower(), f"{wanted.lower()}:latest")
    model = next((model for model in models if model.name.lower() in names), None)
    if model is None:
        raise ModelError(f"Ollama has no model called {wanted}.", f"Run `ollama pull {wanted}`.")
    if model.remote and not allow_cloud:
        raise cloud_refusal(model.name)
    if not model.chats:
        raise ModelError(
            f"{model.name} only makes embeddings.", f"Use a chat model, such as {SUGGESTED_MODEL}."
        )
    return model


def _rank(model: Model) -> tuple[bool, bool, bool, float]:
    """Local before remote, general before specialised, and then the largest that is not huge."""
    specialised = any(word in model.name.lower() for word in _SPECIALISTS)
    huge = model.billions > _BEST_UP_TO_BILLIONS
    return model.remote, specialised, huge, model.billions if huge else -model.billions
