"""A script that copies its input, or prints the clipboard. It exits 1 if a copy did not take."""

import sys
import time

import pyperclip

_CHECKS = 20
_SECONDS_BETWEEN_CHECKS = 0.025


def copied(text: str) -> bool:
    """pyperclip ignores its helpers' failures, so only reading back tells."""
    pyperclip.copy(text)
    for _ in range(_CHECKS):
        if pyperclip.paste().splitlines() == text.splitlines():
            return True
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    return False


if __name__ == "__main__":
    if sys.argv[1] == "copy":
        sys.exit(not copied(sys.stdin.buffer.read().decode()))
    sys.stdout.buffer.write(pyperclip.paste().encode(errors="replace"))
