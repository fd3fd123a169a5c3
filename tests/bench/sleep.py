"""Sleep's time and peak memory as a command: `python -m tests.bench.sleep`."""

import argparse
import os
import random
import subprocess
import sys
import time
from datetime import date

from phoenix_tui import Phoenix
from store.wallet.pack_log import MAX_PACKS, PackLog
from tests.bench.wallets import sample_wallet

_CARDS_IN_A_PACK = 6
_CARDS_IN_USE = 300


def fill_pack_log(home):
    chance = random.Random(0)
    with Phoenix.open(home, key_file=home / "wallet.key") as phoenix:
        used = chance.sample([card.id for card in phoenix.cards()], _CARDS_IN_USE)
        log = PackLog(phoenix._memory.wallet)
        for _ in range(MAX_PACKS):
            log.add(date.today(), chance.sample(used, _CARDS_IN_A_PACK))


def measure(home, *arguments):
    command = [sys.executable, "-m", "phoenix_tui", *arguments]
    place = {"PHOENIX_HOME": str(home), "PHOENIX_KEY_FILE": str(home / "wallet.key")}
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        env=os.environ | place,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, said
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{' '.join(arguments):20}{time.perf_counter() - start:6.1f} s,"
        f" {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {megabytes:.0f} MB\n"
        f"    {said.splitlines()[0][:200]}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs="?", type=int, default=10_000)
    with sample_wallet(parser.parse_args().cards) as home:
        fill_pack_log(home)
        measure(home, "sleep", "--yes")
        measure(home, "sleep", "--yes")
        measure(home, "export")


if __name__ == "__main__":
    main()
