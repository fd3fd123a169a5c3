"""The one-valued attributes of `data/attributes.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from store.language.claims.lookup import Phrases
from store.language.claims.vocabulary import DATA


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    nouns: tuple[str, ...]
    after: Phrases
    takes: str
    values: Phrases
    kinds: tuple[str, ...]
    needs: Phrases | None
    identity: bool
    varies: bool
    each: bool
    first_words: frozenset[str]
    """A clause with none of these lemmas cannot state it by `after` or `values`."""


@cache
def attributes() -> dict[str, Attribute]:
    tables = tomllib.loads((DATA / "attributes.toml").read_text(encoding="utf-8"))
    return {name: _attribute(name, fields) for name, fields in tables.items()}


def _attribute(name: str, fields: dict[str, Any]) -> Attribute:
    after = Phrases((phrase, name) for phrase in _split(fields.get("after", "")))
    values = Phrases(
        (phrase, value)
        for value, phrases in fields.get("values", {}).items()
        for phrase in _split(phrases)
    )
    needs = _split(fields.get("needs", ""))
    return Attribute(
        name=name,
        nouns=_split(fields.get("nouns", "")),
        after=after,
        takes=fields.get("takes", ""),
        values=values,
        kinds=_split(fields.get("kind", "")),
        needs=Phrases((phrase, name) for phrase in needs) if needs else None,
        identity=fields.get("identity", False),
        varies=fields.get("varies", False),
        each=fields.get("each", False),
        first_words=after.first_words | values.first_words,
    )


def _split(phrases: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, phrases.split(","))))
