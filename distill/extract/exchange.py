"""The unit that every model reads: the person's turn, with what came just before it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Exchange:
    turn: str
    reply: str = ""
    """The chatbot's last message, which the turn may answer."""
    earlier: str = ""
    """The person's previous turn."""

    @property
    def text(self) -> str:
        return f"{self.earlier}\n{self.reply}\n{self.turn}"


@dataclass(frozen=True, slots=True)
class Written:
    """What a writer makes of one exchange."""

    cards: tuple[str, ...] = ()
    retracted: tuple[str, ...] = ()
    """Cards of the previous turn that this one takes back."""
    log_chances: tuple[float, ...] = ()
    """For each card, how sure the writer was of its wording. An unlikely one is often garbled."""


def ends(tokens: list[int], most: int) -> list[int]:
    """A message's opening sets its scene, and its close asks the question."""
    return tokens if len(tokens) <= most else tokens[: most // 2] + tokens[-most // 2 :]
