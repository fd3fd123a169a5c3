"""Reading turns, and the cards that they give. `README.md` has the format."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from distill.extract.exchange import Exchange, Written

EXCHANGES, CHATS = (Path(__file__).parent / "data" / name for name in ("exchanges", "chats"))
_HOLD_OUT_EVERY = 20
_TAGS = re.compile(r"(?: #[a-z]+)*$")


@dataclass(eq=False)
class Example:
    exchange: Exchange
    file: str
    cards: dict[str, frozenset[str]] = field(default_factory=dict)
    """The right cards, each with its tags."""
    retracted: list[str] = field(default_factory=list)
    also_right: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)

    @property
    def written(self) -> Written:
        return Written(tuple(self.cards), tuple(self.retracted))


def examples(*folders: Path, held_out: bool) -> list[Example]:
    """A conversation is held out whole."""
    return [
        example
        for folder in folders or (EXCHANGES, CHATS)
        for path in sorted(folder.glob("*.txt"))
        for block in path.read_text(encoding="utf-8").strip().split("\n\n")
        if is_held_out(block) == held_out
        for example in conversation(block, path.stem)
    ]


def is_held_out(block: str) -> bool:
    return zlib.crc32(block.partition("\n")[0].encode()) % _HOLD_OUT_EVERY == 0


def tagged(line: str) -> tuple[str, frozenset[str]]:
    tags = _TAGS.search(line)
    return line[: tags.start()], frozenset(tags[0].replace("#", "").split())


def conversation(block: str, file: str) -> Iterator[Example]:
    found: list[Example] = []
    earlier = reply = ""
    for line in block.strip().splitlines():
        mark, _, text = line.replace("\\n", "\n").partition(" ")
        card, tags = tagged(text := text.strip())
        match mark:
            case "P:":
                earlier = text
            case "B:":
                reply = text
            case "U:":
                found.append(Example(Exchange(text, reply, earlier), file))
                earlier, reply = text, ""
            case "=":
                found[-1].cards[card] = tags
            case "x":
                found[-1].retracted.append(card)
            case "+":
                found[-1].also_right.append(card)
            case "!":
                found[-1].wrong.append(card)
            case _:
                raise SystemExit(f"{file}: a line starts with no known mark: {line[:60]}")
    return iter(found)
