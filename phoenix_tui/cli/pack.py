"""`phoenix pack`."""

from typing import TYPE_CHECKING, Annotated

import typer

from phoenix_tui.cli import terminal
from phoenix_tui.cli.notes import packet_here
from phoenix_tui.cli.opening import opened
from phoenix_tui.cli.output import Json, emit, emit_json, say
from phoenix_tui.documents import cell_document, pack_document
from store.recall.formats import PackFormat, with_prompt
from store.recall.layout import count_tokens
from store.text import counted

if TYPE_CHECKING:
    from phoenix_tui import Pack

_STDIN_PATIENCE_SECONDS = 2.0


def pack(
    prompt: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PROMPT]", help='What you are about to ask; "-" waits for stdin.'),
    ] = None,
    enhance: Annotated[
        bool,
        typer.Option("--enhance", help="Put the pack in front of the draft on the clipboard."),
    ] = False,
    notes: Annotated[
        bool, typer.Option("--notes", help="Add what your project notes say about it.")
    ] = False,
    scope: Annotated[str | None, typer.Option(help="Let this scope's cards in too.")] = None,
    budget: Annotated[
        int | None, typer.Option(min=1, metavar="TOKENS", help="Hard rules stay even so.")
    ] = None,
    pack_format: Annotated[
        PackFormat | None, typer.Option("--format", case_sensitive=False, help="How to write it.")
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Say in the pack why a rule wins.")
    ] = False,
    why: Annotated[bool, typer.Option("--why", help="Say how each card was reached.")] = False,
    copy: Annotated[
        bool | None, typer.Option("--copy/--no-copy", help="Copy it to the clipboard.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print and copy the context that a prompt needs. With no prompt, a standing profile."""
    from phoenix_tui.bridges import clipboard

    draft = _given_prompt(prompt, from_clipboard=enhance)
    with opened() as phoenix:
        result = phoenix.pack(
            draft, scope=scope, budget=budget, format=pack_format, verbose=verbose
        )
        copy = phoenix.settings.get("pack.copy") or enhance if copy is None else copy
        phoenix.mark_used(result)
        has_cards = bool(result.cards or phoenix.count(status="all"))
        packet = packet_here(phoenix, draft) if notes else None
    context = f"{result.text}\n\n{packet.text}".strip() if packet else result.text
    cells = packet.cells if packet else []
    text = with_prompt(context, draft) if enhance and context else context
    if as_json:
        emit_json(pack_document(result) | {"text": text, "notes": [*map(cell_document, cells)]})
    elif text:
        emit(text)
    _explain(result, why=why)
    if as_json:
        return
    if not (has_cards or text):
        say("No cards yet, so nothing to pack. Try `phoenix distill < chat.txt` or `phoenix add`.")
    elif not text:
        say("Nothing to pack: no card bears on that. The clipboard is untouched.")
    elif copy:
        passages = f" and {counted(len(cells), 'passage')}" if cells else ""
        size = f"{counted(len(result.cards), 'card')}{passages}"
        say(f"{size}, about {count_tokens(context)} tokens. {clipboard.copy(text)}")


def _given_prompt(words: list[str] | None, *, from_clipboard: bool) -> str:
    from phoenix_tui.bridges import clipboard
    from store.recall.prompt import MAX_PROMPT_CHARS

    if words == ["-"]:
        return terminal.read_stdin(MAX_PROMPT_CHARS)
    if words:
        return " ".join(words)
    if from_clipboard:
        return clipboard.paste()
    if not terminal.stdin_is_piped():
        return ""
    if terminal.stdin_answers_within(_STDIN_PATIENCE_SECONDS):
        return terminal.read_stdin(MAX_PROMPT_CHARS)
    say(
        "No prompt came on stdin, so this is your standing profile. `phoenix pack -` waits for one."
    )
    return ""


def _explain(result: "Pack", *, why: bool) -> None:
    if why:
        for card in result.cards:
            say(f"{card.short_id}  {card.text}\n          {result.reasons[card.id]}")
    for held in result.held_back:
        # Not a private card's words: stderr often ends up in logs, or in front of an agent.
        words = "" if held.card.private else f" “{held.card.text}”"
        say(f"Held back hard rule {held.card.short_id}{words}: {held.reason}.")
    for notice in result.notices:
        say(notice)
