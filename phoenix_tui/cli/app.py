"""The commands, in the groups that `--help` shows. Modules here import nothing heavy up front."""

from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from phoenix_tui.cli import (
    backup,
    cards,
    check,
    config,
    conflicts,
    connect,
    demo,
    distill,
    doctor,
    forget,
    graph,
    history,
    hook,
    key,
    listing,
    mcp,
    notes,
    pack,
    profile,
    serve,
    sleep,
    transfer,
)
from phoenix_tui.cli.output import emit
from phoenix_tui.tui.launch import open_app

COMMANDS: dict[str, dict[str, Callable[..., None] | typer.Typer]] = {
    "Every day": {
        "distill": distill.distill,
        "pack": pack.pack,
        "profile": profile.profile,
        "demo": demo.demo,
        "check": check.check,
        "notes": notes.app,
    },
    "Cards": {
        "add": cards.add,
        "list": listing.list_cards,
        "show": listing.show,
        "edit": cards.edit,
        "accept": cards.accept,
        "reject": cards.reject,
        "merge": cards.merge,
        "archive": cards.archive,
        "forget": forget.forget,
    },
    "Understand and tend": {
        "conflicts": conflicts.conflicts,
        "resolve": conflicts.resolve,
        "graph": graph.app,
        "history": history.history,
        "undo": history.undo,
        "sleep": sleep.sleep,
    },
    "Other programs": {
        "connect": connect.connect,
        "hook": hook.hook,
        "mcp": mcp.mcp,
        "serve": serve.serve,
    },
    "Your wallet": {
        "key": key.app,
        "backup": backup.backup,
        "restore": backup.restore,
        "export": transfer.export,
        "import": transfer.import_,
        "doctor": doctor.doctor,
        "config": config.app,
    },
}


class _GroupedCommands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].get_short_help_str(66))
                        for name in names
                    ]
                )


app = typer.Typer(
    cls=_GroupedCommands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        emit(f"phoenix {version('phoenix-tui')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, subcommand_metavar="[COMMAND]")
def phoenix(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Tell chatbots once. With no command, open the app."""
    if context.invoked_subcommand is None:
        open_app()


for group in COMMANDS.values():
    for name, command in group.items():
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
