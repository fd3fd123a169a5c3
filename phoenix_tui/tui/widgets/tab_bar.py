"""The name and the tabs, squeezed to fit."""

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from phoenix_tui.tui.registry import TABS, key_of
from phoenix_tui.tui.text import styled

_RAISED = str.maketrans("1234567890", "¹²³⁴⁵⁶⁷⁸⁹⁰")
_BRAND = " ▲ phoenix    "
# Roomiest first: what stands in front, the gap, whether keys are raised, and letters kept.
_FITS = (
    (_BRAND, 3, False, None),
    (_BRAND, 2, False, None),
    (" ▲  ", 2, True, None),
    (" ", 1, True, None),
    (" ", 1, True, 4),
    (" ", 1, False, 0),
)


class TabBar(Widget):
    ALLOW_SELECT = False
    current = reactive(next(iter(TABS)))

    def render(self) -> Content:
        lead, gap, labels = self._layout()
        line = styled(lead, "bold $ember") + Content(" " * gap).join(labels.values())
        start, end = self._extents()[self.current]
        rule = Content.assemble(
            ("─" * start, "$line"),
            ("━" * (end - start), "$ember"),
            ("─" * (self.size.width - end), "$line"),
        )
        return line + "\n" + rule

    async def on_click(self, event: events.Click) -> None:
        for name, (start, end) in self._extents().items():
            if start <= event.x < end:
                await self.run_action(f"app.show('{name}')")

    def _extents(self) -> dict[str, tuple[int, int]]:
        lead, gap, labels = self._layout()
        extents, start = {}, len(lead)
        for name, label in labels.items():
            extents[name] = start, start + len(label)
            start += len(label) + gap
        return extents

    def _layout(self) -> tuple[str, int, dict[str, Content]]:
        for lead, gap, raised, letters in _FITS:
            labels = {name: self._label(name, raised, letters) for name in TABS}
            if len(lead) + sum(len(label) + gap for label in labels.values()) <= self.size.width:
                break
        return lead, gap, labels

    def _label(self, name: str, raised: bool, letters: int | None) -> Content:
        key = key_of(name).translate(_RAISED) if raised else f"{key_of(name)} "
        if name == self.current:
            return Content.assemble((key, "$ember"), (TABS[name].title, "bold $ember"))
        return Content.assemble((key, "$quiet"), TABS[name].title[:letters])
