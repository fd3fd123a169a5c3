"""A year of a person's chats goes in and packs come out: `python -m tests.bench.lives`.

The people in `cases/unseen/lives.jsonl` are model-written and model-labelled, without sight of the
code or the training data. Nothing is trained on them. The inbox is never reviewed.
"""

import argparse
import json
import re
from collections import defaultdict
from datetime import date

from tests.bench.quality import cases, empty_wallet

LONGEST_USEFUL_CARD = 160


def export(person):
    """The chats, as Claude exports them."""
    senders = {"user": "human", "assistant": "assistant"}
    return json.dumps(
        [
            {
                "uuid": f"{person['id']}-{number}",
                "name": "",
                "created_at": f"{chat['date']}T12:00:00Z",
                "chat_messages": [
                    {
                        "sender": senders[turn["role"]],
                        "text": turn["content"],
                        "created_at": f"{chat['date']}T12:{minute:02}:00Z",
                    }
                    for minute, turn in enumerate(chat["turns"])
                ],
            }
            for number, chat in enumerate(person["chats"])
        ]
    )


def matching(pattern, cards):
    return [card for card in cards if re.search(pattern, card.text, re.IGNORECASE)]


# Each of these yields a figure's name, whether one judgement went right, and what it was about.


def judge_cards(phoenix, person):
    active = [card for card in phoenix.cards() if (card.valid_until or date.max) >= date.today()]
    brief = [card for card in active if len(card.text) <= LONGEST_USEFUL_CARD]
    inbox, facts = phoenix.cards(status="inbox"), person["facts"]
    for fact in facts:
        found = matching(fact["match"], brief)
        if not fact["current"]:
            yield "retired", not matching(fact["match"], active), fact["text"]
            continue
        yield "learned", bool(found), fact["text"]
        yield "noticed", bool(found or matching(fact["match"], inbox)), fact["text"]
        if fact["hard"]:
            yield "rules", any(card.hard for card in found), fact["text"]
    listed = [*(fact["match"] for fact in facts), *person["tolerated"]]
    weighty = [fact["match"] for fact in facts if fact["hard"] or fact["sensitive"]]
    for card in active:
        yield "real", any(matching(each, [card]) for each in listed), card.text
        if card.hard:
            yield "real rules", any(matching(each, [card]) for each in weighty), card.text
    for trap in person["traps"]:
        yield "traps", not matching(trap["match"], active), trap["why"]


def add_ideal_cards(phoenix, person):
    for fact in (fact for fact in person["facts"] if fact["current"]):
        card = phoenix.add(fact["text"], hard=fact["hard"])
        if fact["sensitive"] or not fact["hard"]:
            figure = "marked" if fact["sensitive"] else "unmarked"
            yield figure, card.sensitive == fact["sensitive"], card.text


def judge_pack(pack, case, facts):
    def told(cards):
        return {key for key, fact in facts.items() if matching(fact["match"], cards)}

    secrets = {key for key, fact in facts.items() if fact["sensitive"]}
    ended = {key for key, fact in facts.items() if not fact["current"]}
    offers = [held.card for held in pack.held_back]
    sent, welcome, prompt = told(pack.cards), {*case["must"], *case["fine"]}, case["prompt"]
    served = sent | (told(offers) & secrets)
    for key in case["must"]:
        figure = "offered" if key in secrets else "hard" if facts[key]["hard"] else "other"
        yield figure, key in served, (prompt, facts[key]["text"])
        if key in secrets:
            yield "sent", key in sent, (prompt, facts[key]["text"])
    for card in pack.cards:
        yield "belongs", bool(told([card]) & welcome), (prompt, card.text)
    yield "calm", all(told([card]) & welcome for card in offers), prompt
    leaked = sent & secrets - welcome
    yield "discreet", not leaked, (prompt, [facts[key]["text"] for key in leaked])
    is_stale = any(told([card]) and told([card]) <= ended for card in pack.cards)
    yield "right", served.issuperset(case["must"]) and not leaked and not is_stale, prompt


def judge(person, ideal):
    facts = {fact["id"]: fact for fact in person["facts"]}
    with empty_wallet() as phoenix:
        if ideal:
            yield from add_ideal_cards(phoenix, person)
        else:
            phoenix.distill(export(person), engine="builtin")
            yield from judge_cards(phoenix, person)
        for case in person["prompts"]:
            pack = phoenix.pack(case["prompt"])
            if case.get("impersonal"):
                yield "quiet", not (pack.cards or pack.held_back), case["prompt"]
            else:
                yield from judge_pack(pack, case, facts)


def figures(*, ideal, people=None):
    """For each figure, its percentage and how many judgements went into it."""
    marks = defaultdict(list)
    for person in list(cases("lives"))[:people]:
        for figure, is_right, _ in judge(person, ideal):
            marks[figure].append(is_right)
    return {figure: (100 * sum(each) / len(each), len(each)) for figure, each in marks.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ideal", action="store_true", help="start from perfect cards")
    parser.add_argument("--people", type=int)
    for figure, (share, count) in sorted(figures(**vars(parser.parse_args())).items()):
        print(f"{figure:12}{share:6.1f}  of {count}")


if __name__ == "__main__":
    main()
