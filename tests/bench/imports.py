"""Importing a large ChatGPT export with the built-in engine: `python -m tests.bench.imports`."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.chatgpt_export import write_export


def distill(export, home):
    """The command's report, and its seconds by the clock and on the processor."""
    settings = {"PHOENIX_HOME": str(home), "PHOENIX_KEY_FILE": str(home / "wallet.key")}
    command = [sys.executable, "-m", "phoenix_tui", "distill", export, "--engine=builtin", "--json"]
    clock, processor = time.perf_counter(), sum(os.times()[2:4])
    finished = subprocess.run(
        command, env=os.environ | settings, stdout=subprocess.PIPE, check=True
    )
    return (
        json.loads(finished.stdout),
        time.perf_counter() - clock,
        sum(os.times()[2:4]) - processor,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=200)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        export = folder / "conversations.json"
        write_export(export, parser.parse_args().megabytes * 1_000_000)
        for run in ("first import", "the same again"):
            report, seconds, processor = distill(export, folder / "home")
            turns = report["user_turns"]
            print(
                f"{run}: {turns:,} turns, {len(report['cards']):,} cards, {seconds:.0f} s "
                f"({processor:.0f} s of processor), {turns / seconds:.0f} turns a second"
            )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"peak memory: {peak / (1 << 20 if sys.platform == 'darwin' else 1 << 10):.0f} MB")


if __name__ == "__main__":
    main()
