"""Writing files that only their owner can read, whole or not at all."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from store.errors import WalletError


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusals into errors that say what to do."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        raise WalletError(
            f"Cannot write to {path}: {error.strerror or error}.",
            "Free some space and try again." if full else "Check the path and its permissions.",
        ) from error


def make_private_folder(folder: Path) -> None:
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_private(path: Path, content: bytes) -> None:
    make_private_folder(path.parent)
    unfinished = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    with writing_to(path):
        try:
            unfinished.touch(mode=0o600, exist_ok=False)
            with unfinished.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            replace_durably(unfinished, path)
        finally:
            unfinished.unlink(missing_ok=True)


def copy_private(source: Path, target: Path) -> None:
    import shutil

    target.touch(mode=0o600, exist_ok=False)
    with source.open("rb") as original, target.open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())


def replace_durably(source: Path, target: Path) -> None:
    source.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
