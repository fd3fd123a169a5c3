"""The footer: as many of the current keys as fit, and always the way to the rest."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from phoenix_tui.tui.text import key_hints, spread

_KEY_NAMES = {
    "escape": "esc",
    "question_mark": "?",
    "slash": "/",
    "comma": ",",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "backspace": "bksp",
}
_GAP = 2
_ROOMY = 110


def key_name(binding: Binding) -> str:
    return binding.key_display or _KEY_NAMES.get(binding.key, binding.key)


class KeyLine(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._ends: list[tuple[int, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        active = self.screen.active_bindings
        always = [("?" if "question_mark" in active else "f1", "help")]
        if self.size.width >= _ROOMY:
            always.insert(0, ("ctrl+p", "commands"))
        right = key_hints(always)
        shown: dict[str, tuple[str, str]] = {}
        self._ends, end = [], 0
        for _, binding, *_ in active.values():
            if not binding.show or binding.action in shown:
                continue
            hint = key_name(binding), binding.description.lower()
            end += len(" ".join(hint)) + _GAP
            if end > self.size.width - len(right):
                break
            shown[binding.action] = hint
            self._ends.append((end, binding.key))
        return spread(key_hints(shown.values()), right, self.size.width)

    def on_click(self, event: events.Click) -> None:
        self.app.simulate_key(next((key for end, key in self._ends if event.x < end), "f1"))
