"""Importing with the built-in engine, each time from cold: `python -m tests.bench.imports`."""

import argparse
import json
import tempfile
from pathlib import Path

from tests.bench.chatgpt_export import write_export
from tests.bench.processes import PHOENIX, cost
from tests.bench.quality import cases

_PASTED_TURNS = 10


def pasted_chat():
    """The first turns of a messy year, nearly all of which hold facts."""
    person = next(iter(cases("lives")))
    turns = [turn for chat in person["chats"] for turn in chat["turns"]]
    last = [at for at, turn in enumerate(turns) if turn["role"] == "user"][_PASTED_TURNS - 1]
    return "\n".join(f"{turn['role'].title()}: {turn['content']}" for turn in turns[: last + 1])


def measure(name, file, home):
    spent = cost(*PHOENIX, "distill", file, "--engine=builtin", "--json", home=home)
    report = json.loads(spent.printed)
    turns = report["user_turns"]
    print(
        f"{name}: {turns:,} turns, {len(report['cards']):,} cards, {spent}, "
        f"{turns / spent.seconds:.0f} turns a second",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[2, 8])
    with tempfile.TemporaryDirectory() as name:
        chat, export = Path(name, "chat.txt"), Path(name, "conversations.json")
        chat.write_text(pasted_chat(), encoding="utf-8")
        measure("a pasted chat", chat, Path(name, "pasted"))
        for size in parser.parse_args().megabytes:
            write_export(export, size * 1_000_000)
            measure(f"{size} MB", export, home := Path(name, str(size)))
            measure("the same again", export, home)


if __name__ == "__main__":
    main()
