"""Write a made-up ChatGPT export of a given size: one line of JSON, the same for the same seed.

python -m tests.bench.chatgpt_export conversations.json --megabytes 200
"""

import argparse
import json
import random
import uuid
from dataclasses import dataclass
from pathlib import Path

FIRST_CHAT = 1_704_067_200  # 1 January 2024
SECONDS_BETWEEN_CHATS = 4000

WORDS = {
    "city": "Ghent Osaka Tartu Quito Perth Bergen Accra Lyon Pune Halifax",
    "food": "lentils mushrooms aubergine salmon tofu beetroot noodles figs okra barley",
    "allergen": "sesame kiwi celery mustard latex",
    "hobby": "climbing pottery chess rowing birdwatching baking cycling woodwork",
    "tool": "Python Rust Postgres Docker React Excel Terraform Blender Kotlin",
    "topic": "inflation photosynthesis encryption tides recursion vaccines glaciers jazz",
    "thing": "report invoice lesson newsletter schedule proposal summary checklist",
    "relative": "sister brother neighbour manager cousin",
}
CHOICES = {slot: words.split() for slot, words in WORDS.items()}
REQUESTS = (
    "Explain {topic} in {number} words or fewer.",
    "What is the difference between {topic} and the usual picture of it?",
    "How do I speed up a {tool} job that handles {number} files?",
    "Draft a {thing} about {topic} for a team of {number}.",
    "I tried that in {tool} and I still get error {number}. What did I miss?",
    "Give me a recipe with {food} that takes under {number} minutes.",
    "Plan a weekend in {city} with some {hobby}.",
    "Can you make the {thing} shorter? I need it to fit on {number} lines.",
    "Thanks, that worked.",
    "Translate into German: I have lived in {city} for {number} months.",
    "Why does this fail?\n```\nrows = load('{thing}.csv')\nprint(rows[{number}])\n```",
)
DISCLOSURES = (
    "I'm allergic to {allergen}.",
    "I live in {city}.",
    "I really like {food}.",
    "I use {tool} at work.",
    "I took up {hobby} last year.",
    "My {relative} can't stand {food}.",
    "My budget for {hobby} is ${number} a month.",
)
REPLIES = (
    "A good way to think about {topic} is to start from the simplest case and add detail.",
    "With {tool}, measure first: about {number} runs give a steady figure 📈.",
    "You could pair {food} with something sharp – it keeps for a few days.",
    "In {city}, mornings are quietest, and there is usually somewhere to try {hobby}.",
    "\n\n### The {thing}\n\n1. State the aim.\n2. List what is known.\n3. Name the next step.\n\n",
)
PROFILE = "The user provided this information about themselves:\n```I teach maths. Be brief.```"


@dataclass
class Written:
    """What a reader should find, apart from the custom instructions and memories."""

    conversations: int = 0
    user_turns: int = 0
    size: int = 0


def write_export(path: Path, size: int, seed: int = 0) -> Written:
    """Write conversations, one at a time, until the file holds at least `size` bytes."""
    rng, written = random.Random(seed), Written()
    with path.open("wb") as file:
        file.write(b"[")
        while file.tell() < size:
            chat = _Chat(rng, FIRST_CHAT + written.conversations * SECONDS_BETWEEN_CHATS)
            turns = min(1 + int(rng.expovariate(1 / 4)), 60)
            file.write(b", " if written.conversations else b"")
            file.write(json.dumps(chat.record(turns)).encode())
            written.conversations += 1
            written.user_turns += turns
        file.write(b"]")
        written.size = file.tell()
    return written


class _Chat:
    def __init__(self, rng: random.Random, started: float) -> None:
        self.rng = rng
        self.started = self.now = started
        self.leaf = self._id()
        self.mapping = {
            self.leaf: {"id": self.leaf, "message": None, "parent": None, "children": []}
        }

    def record(self, turns: int) -> dict:
        self._add("system", _text(""), is_visually_hidden_from_conversation=True)
        profile = {"content_type": "user_editable_context", "user_profile": PROFILE}
        self._add("user", profile, is_visually_hidden_from_conversation=True)
        for _ in range(turns):
            if self.rng.random() < 0.05:  # An edit leaves the first attempt on a dead branch.
                fork = self.leaf
                self._exchange()
                self.leaf = fork
            self._exchange()
        chat_id = self._id()
        return {
            "title": self._sentences(["Notes on {topic}", "Help with {tool}"], 1),
            "create_time": self.started,
            "update_time": self.now,
            "mapping": self.mapping,
            "current_node": self.leaf,
            "conversation_id": chat_id,
            "id": chat_id,
            "is_archived": False,
        }

    def _exchange(self) -> None:
        rng = self.rng
        prompt = self._sentences(REQUESTS, rng.choice([1, 1, 2, 3]))
        if rng.random() < 0.1:
            prompt = f"{self._sentences(DISCLOSURES, 1)} {prompt}"
        self._add("user", _text(prompt))
        if rng.random() < 0.2:
            thoughts = [{"summary": "Planning", "content": self._sentences(REPLIES, 5)}]
            self._add("assistant", {"content_type": "thoughts", "thoughts": thoughts})
        if rng.random() < 0.1:
            self._add("assistant", {"content_type": "code", "text": "search()"}, recipient="web")
            self._add(
                "tool", {"content_type": "tether_quote", "text": self._sentences(REPLIES, 30)}
            )
        if rng.random() < 0.005:
            memory = self._sentences(["User enjoys {hobby}."], 1)
            self._add("assistant", _text(memory), recipient="bio")
        reply = self._sentences(REPLIES, rng.randint(5, 40))
        self._add("assistant", _text(reply), model_slug="gpt-5", citations=[])

    def _add(self, role: str, content: dict, recipient: str = "all", **metadata: object) -> None:
        node = self._id()
        self.now += self.rng.uniform(2, 40)
        message = {
            "id": node,
            "author": {"role": role, "name": None, "metadata": {}},
            "create_time": self.now,
            "update_time": None,
            "content": content,
            "status": "finished_successfully",
            "weight": 1.0,
            "metadata": {"request_id": self._id(), **metadata},
            "recipient": recipient,
        }
        self.mapping[self.leaf]["children"].append(node)
        self.mapping[node] = {"id": node, "message": message, "parent": self.leaf, "children": []}
        self.leaf = node

    def _sentences(self, templates, count: int) -> str:
        slots = {slot: self.rng.choice(words) for slot, words in CHOICES.items()}
        chosen = " ".join(self.rng.choices(templates, k=count))
        return chosen.format(number=self.rng.randint(2, 400), **slots)

    def _id(self) -> str:
        return str(uuid.UUID(int=self.rng.getrandbits(128), version=4))


def _text(text: str) -> dict:
    return {"content_type": "text", "parts": [text]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--megabytes", type=float, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print(write_export(options.path, int(options.megabytes * 1_000_000), options.seed))


if __name__ == "__main__":
    main()
