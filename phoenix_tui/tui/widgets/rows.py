"""A list with a cursor, of any length."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from phoenix_tui.tui.text import BLANK, fitted, styled
from phoenix_tui.tui.widgets.lines import Lines

Item = TypeVar("Item")

_MARGINS = 3
_A_GOOD_LOOK = 12


class Rows(Lines, Generic[Item], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end,G", "jump(-1)", show=False),
    ]

    class Moved(Message):
        """The cursor is on another item, or its item was loaded afresh."""

    def __init__(
        self,
        title: str,
        draw: Callable[[Item, int], Sequence[Content]],
        *,
        key: Callable[[Item], str],
        lines_each: int = 1,
        roomy_lines_each: int = 0,
        id: str | None = None,
    ) -> None:
        """`draw` gives an item's lines for a width, and `key` what stays the same about it.

        `roomy_lines_each` takes over if a dozen items fit at that height.
        """
        super().__init__(title, id=id)
        self.items: list[Item | None] = []
        """None stands for an item that is not loaded yet."""
        self.cursor = 0
        self.marked: dict[str, Item] = {}
        self._heights = lines_each, roomy_lines_each or lines_each
        self._draw = draw
        self._key = key

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    @property
    def lines_each(self) -> int:
        tight, roomy = self._heights
        return roomy if self.view.height >= roomy * _A_GOOD_LOOK else tight

    def show(self, items: Sequence[Item | None], *, at: str | int | None = None) -> None:
        """The cursor goes to a key or a place; by default it stays with its item."""
        if at is None and (current := self.current) is not None:
            at = self._key(current)
        self.items = list(items)
        places = {self._key(item): n for n, item in enumerate(items) if item is not None}
        self.set_line_count(len(items) * self.lines_each)
        place = at if isinstance(at, int) else places.get(at or "", self.cursor)
        self.move_to(place, reveal=place != self.cursor or isinstance(at, int))

    def move_to(self, place: int, *, reveal: bool = True) -> None:
        self.cursor = max(0, min(place, len(self.items) - 1))
        if reveal:
            self._reveal()
        self.refresh()
        self.post_message(self.Moved())

    def resized(self) -> None:
        self.set_line_count(len(self.items) * self.lines_each)
        self._reveal()

    def _reveal(self) -> None:
        if self.view.height:
            row = Region(0, self.cursor * self.lines_each, 1, self.lines_each)
            self.scroll_to_region(row, animate=False, immediate=True, force=True, x_axis=False)

    def toggle_mark(self) -> None:
        if (item := self.current) is not None:
            if self.marked.pop(self._key(item), None) is None:
                self.marked[self._key(item)] = item
            self.action_move(1)

    def action_move(self, step: int) -> None:
        self.move_to(self.cursor + step)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(1, self.view.height // self.lines_each - 1))

    def action_jump(self, place: int) -> None:
        self.move_to(place % max(1, len(self.items)))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None and offset.x < self.line_width:
            place = (self.scroll_offset.y + offset.y) // self.lines_each
            if place < len(self.items):
                self.move_to(place)
                if event.chain == 2:
                    self.app.simulate_key("enter")

    def line_at(self, number: int) -> Content:
        place, part = divmod(number, self.lines_each)
        if place >= len(self.items) or (item := self.items[place]) is None:
            return BLANK
        marked = self._key(item) in self.marked
        width = self.line_width - _MARGINS - marked
        lines = self._draw(item, width)
        if part >= len(lines):
            return BLANK
        here = place == self.cursor
        active = self.has_focus or not self.can_focus
        bar = styled("▌", "$ember" if active else "$quiet") if here else Content(" ")
        tick = styled("  " if part else "✓ ", "bold $ember") if marked else " "
        line = bar + tick + fitted(lines[part], width) + " "
        return line.stylize_before("on $glow" if active else "on $raised") if here else line
