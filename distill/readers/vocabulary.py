"""The word lists in vocabulary.toml."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files("distill.readers").joinpath("vocabulary.toml").read_text("utf-8"))


def word_list(section: str, name: str) -> frozenset[str]:
    return frozenset(_lists()[section][name])
