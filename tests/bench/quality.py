"""Quality on the cases in `cases/`: `python -m tests.bench.quality [SUITE ...] [--misses]`.

The cases are model-written and model-labelled, and no network was trained on them.
"""

import argparse
import json
import re
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from phoenix_tui import Phoenix

CASES = Path(__file__).with_name("cases")


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return map(json.loads, lines)


@contextmanager
def empty_wallet():
    with (
        tempfile.TemporaryDirectory() as home,
        Phoenix.create(home, key_file=Path(home, "wallet.key")) as phoenix,
    ):
        yield phoenix


# Each suite yields a figure's name, whether one judgement went right, and what it was about.


def distilling():
    for case in cases("distill"):
        message = case["message"]
        with empty_wallet() as phoenix:
            chat = json.dumps([{"role": "user", "content": message}])
            cards = phoenix.distill(chat, engine="builtin").cards
        real = "|".join([*(fact["match"] for fact in case["facts"]), *case["tolerated"], "$^"])
        for card in cards:
            sound = "?" not in card.text and re.search(real, card.text, re.IGNORECASE)
            yield "cards that are real", sound, (card.text, message)
            if card.status == "active":
                yield "active cards that are real", sound, (card.text, message)
        for fact in case["facts"]:
            holding = [c for c in cards if re.search(fact["match"], c.text, re.IGNORECASE)]
            active = [card for card in holding if card.status == "active"]
            yield "facts found", holding, message
            yield "facts that became active", active, message
            if fact.get("hard"):
                yield "rules that became active and hard", any(c.hard for c in active), message


def packs():
    for person in cases("packs"):
        with empty_wallet() as phoenix:
            cards = {c["id"]: phoenix.add(c["text"], hard=c["hard"]) for c in person["cards"]}
            for case in person["prompts"]:
                yield from _judge_pack(phoenix.pack(case["prompt"]), case, cards)


def _judge_pack(pack, case, cards):
    packed, prompt = {card.id: card.text for card in pack.cards}, case["prompt"]
    if not case["must"]:
        yield "impersonal prompts with an empty pack", not packed, (prompt, [*packed.values()])
        return
    for card in map(cards.get, case["must"]):
        figure = "needed hard rules packed" if card.hard else "other needed cards packed"
        yield figure, card.id in packed, (prompt, card.text)
    welcome = {cards[name].id for name in case["must"] + case["fine"]}
    for card_id, text in packed.items():
        yield "packed cards that belong", card_id in welcome, (prompt, text)


def wallets():
    for person in cases("packs"):
        with empty_wallet() as phoenix:
            cards = [(phoenix.add(given["text"]), given["hard"]) for given in person["cards"]]
            clashes = phoenix.conflicts(settled=True)
        for card, hard in cards:
            figure = "hard rules inferred" if hard else "other cards left soft"
            yield figure, card.hard == hard, card.text
        yield from (("compatible cards with no conflict", False, c.explanation) for c in clashes)
        yield from [("compatible cards with no conflict", True, "")] * (len(cards) - len(clashes))


def _judge_alarm(things, raised, due, about):
    if raised:
        yield f"flagged {things} that are real", due, about
    if due:
        yield f"{things} flagged", raised, about


def conflicts():
    for case in cases("conflicts"):
        pair = case["a"], case["b"]
        with empty_wallet() as phoenix:
            for text in pair:
                phoenix.add(text)
            raised = phoenix.conflicts(settled=True)
        yield from _judge_alarm("conflicts", raised, case["label"] == "conflict", pair)


def replies():
    for case in cases("replies"):
        with empty_wallet() as phoenix:
            phoenix.add(case["constraint"], hard=True)
            raised = phoenix.check(case["reply"])
        about = case["constraint"], case["reply"]
        yield from _judge_alarm("violations", raised, case["violates"], about)


SUITES = {suite.__name__: suite for suite in (distilling, packs, wallets, conflicts, replies)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    parser.add_argument("--misses", action="store_true", help="print every wrong judgement")
    options = parser.parse_args()
    for name in options.suites or SUITES:
        results = defaultdict(list)
        for figure, right, about in SUITES[name]():
            results[figure].append(bool(right))
            if options.misses and not right:
                print(f"  miss, {figure}: {about}")
        for figure, marks in sorted(results.items()):
            print(f"{name:11}{figure:40}{sum(marks) / len(marks):7.1%} of {len(marks)}")


if __name__ == "__main__":
    main()
