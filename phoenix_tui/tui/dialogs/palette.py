"""Every command that can be run from here, by name."""

from collections.abc import Callable
from functools import partial

from textual.dom import DOMNode

from phoenix_tui.tui import registry
from phoenix_tui.tui.dialogs.help import documented_keys
from phoenix_tui.tui.dialogs.picker import Option, Picker
from phoenix_tui.tui.session import Session


def show(session: Session) -> None:
    app = session.app
    if app.pane is None:
        return

    def commands(owner: DOMNode) -> list[Option[Callable[[], object]]]:
        return [
            Option(binding.tooltip, keys, partial(app.run_action, binding.action, owner))
            for keys, binding in documented_keys(owner)
            if binding.key != "ctrl+p" and owner.check_action(binding.action, ())
        ]

    tabs: list[Option[Callable[[], object]]] = [
        Option(f"Go to {tab.title}", registry.key_of(name), partial(app.show, name))
        for name, tab in registry.TABS.items()
    ]
    others: list[Option[Callable[[], object]]] = [
        Option(command.title, command.about, partial(app.action_call, command.run))
        for command in registry.COMMANDS
    ]
    picker = Picker.among("Commands", [*commands(app.pane), *tabs, *others, *commands(app)])
    session.ask(picker, app.call_later)
