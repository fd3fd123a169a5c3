"""Paragraphs to read."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from phoenix_tui.tui.text import BLANK, Paragraph
from phoenix_tui.tui.widgets.lines import Lines


class Page(Lines, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll_down", show=False),
        Binding("up,k", "scroll_up", show=False),
        Binding("pagedown", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(title, id=id)
        self.add_class("page")
        self._paragraphs: Sequence[Paragraph] = ()
        self._lines: list[Content] = []

    def show(self, paragraphs: Sequence[Paragraph], *, from_top: bool = True) -> None:
        self._paragraphs = paragraphs
        self._wrap()
        if from_top and self.scroll_y:
            self.scroll_to(y=0, animate=False)

    def resized(self) -> None:
        self._wrap()

    def _wrap(self) -> None:
        if self.view.width:
            width = self.line_width
            self._lines = [line for each in self._paragraphs for line in each.lines(width)]
            self.set_line_count(len(self._lines))

    def line_at(self, number: int) -> Content:
        return self._lines[number] if number < len(self._lines) else BLANK
