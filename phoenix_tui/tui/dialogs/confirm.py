"""A yes or a no."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from phoenix_tui.tui.dialogs.dialog import Dialog
from phoenix_tui.tui.text import literal


class Confirm(Dialog[bool]):
    """Only `y` agrees: a stray Enter never does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree", show=False),
        Binding("n,q", "cancel", show=False),
    ]

    def __init__(
        self,
        question: str,
        about: str,
        listed: Sequence[str] = (),
        *,
        yes: str,
        then: Callable[[], object],
    ) -> None:
        super().__init__(question, [("y", yes), ("n", "no")])
        self._about = about
        self._listed = listed
        self._then = then

    def body(self) -> ComposeResult:
        if self._listed:
            yield Static(Content("\n").join(map(literal, self._listed)), classes="spaced")
        yield Static(literal(self._about, "$quiet" if self._listed else ""))

    def action_agree(self) -> None:
        self.close(True)
        self._then()
