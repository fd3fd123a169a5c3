"""The base of everything that scrolls: only the lines in view are ever drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from phoenix_tui.tui.session import InSession
from phoenix_tui.tui.text import BLANK, fitted, literal, prose, styled

_EMPTY_STATE_WIDTH = 60


class Empty(NamedTuple):
    """What a view says when it has nothing to show, and the keys that would change that."""

    title: str = ""
    about: str = ""
    keys: Sequence[tuple[str, str]] = ()
    art: Sequence[Content] = ()

    def lines(self, width: int, height: int) -> list[Content]:
        room = min(width, _EMPTY_STATE_WIDTH)
        words = [literal(self.title, "bold"), *prose(self.about, "$quiet").lines(room)]
        key_width = max((len(key) for key, _ in self.keys), default=0)
        keys = [styled(key.rjust(key_width), "bold $ember") + f"  {act}" for key, act in self.keys]
        widest = max((line.cell_length for line in keys), default=0)
        block = [*words, BLANK, *(fitted(line, widest) for line in keys)] if keys else words
        if self.art and len(block) + len(self.art) < height:
            block = [*self.art, BLANK, *block]
        above = [BLANK] * ((height - len(block)) * 2 // 5)
        return above + [line.pad_left((width - line.cell_length) // 2) for line in block]


class Lines(InSession, ScrollView, inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id, classes="panel")
        self._empty = Empty()
        self._empty_lines: tuple[Size, list[Content]] | None = None
        self.entitle(title)

    def entitle(self, title: str, note: str = "") -> None:
        self.border_title, self.border_subtitle = literal(title), literal(note)

    def when_empty(self, empty: Empty) -> None:
        self._empty, self._empty_lines = empty, None
        self.refresh()

    @property
    def line_width(self) -> int:
        """A column is always kept for the scroll bar, so that text never jumps."""
        return max(1, self.size.width - 1)

    def set_line_count(self, count: int) -> None:
        self.virtual_size = Size(0, count)
        self.refresh()

    def line_at(self, number: int) -> Content:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        number = self.scroll_offset.y + y
        if not self.virtual_size.height:
            line = self._empty_line(y)
        else:
            line = self.line_at(number) if number < self.virtual_size.height else BLANK
        base = self.visual_style
        pieces = line.render(base, end="", parse_style=self._get_style)
        strip = Strip([Segment(text, style.rich_style) for text, style in pieces])
        return strip.adjust_cell_length(self.size.width, base.rich_style)

    def _empty_line(self, y: int) -> Content:
        if self._empty_lines is None or self._empty_lines[0] != self.size:
            self._empty_lines = self.size, self._empty.lines(self.line_width, self.size.height)
        lines = self._empty_lines[1]
        return lines[y] if y < len(lines) else BLANK
