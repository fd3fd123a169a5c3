"""What a pack and an `add` cost on a warm wallet, in embeddings: `python -m tests.bench.packs`."""

import argparse
import statistics
import time

from phoenix_tui import Phoenix
from tests.bench.quality import cases
from tests.bench.wallets import sample_wallet

_ADDITIONS = [
    f"I {verb} {thing}."
    for verb in ("love", "dislike")
    for thing in (
        *("fell running", "marzipan", "night trains", "sea shanties", "origami", "smoked eel"),
    )
]


def milliseconds(action, text):
    start = time.perf_counter()
    action(text)
    return 1000 * (time.perf_counter() - start)


def compare(name, action, embed, texts):
    """Timed in turn, so that a busy machine slows both alike."""
    timings = [(milliseconds(action, text), milliseconds(embed, text)) for text in texts]
    ours, embedding = map(statistics.median, zip(*timings, strict=True))
    print(f"{name:22}{ours:7.1f} ms = {ours / embedding:.1f} embeddings of {embedding:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[1_000, 10_000])
    prompts = [case["prompt"] for person in cases("packs") for case in person["prompts"]][:150]
    for size in parser.parse_args().sizes:
        with (
            sample_wallet(size) as home,
            Phoenix.open(home, key_file=home / "wallet.key") as phoenix,
        ):
            embed = phoenix._memory.embeddings.minilm.embed
            phoenix.pack("Warm up")
            compare(f"pack, {size:,} cards", phoenix.pack, embed, prompts)
            phoenix.add("I love warming up.")
            compare(f"add, {size:,} cards", phoenix.add, embed, _ADDITIONS)


if __name__ == "__main__":
    main()
