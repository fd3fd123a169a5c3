"""Counting bytes, for progress and for the limits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from distill.readers import limits
from distill.readers.tally import Tally
from store.errors import InputError


@dataclass(frozen=True, slots=True)
class Share:
    """The part of an import's progress that one file stands for."""

    tally: Tally
    start: int
    length: int
    """0 if unknown: progress is then the bytes read."""

    def follow(self, blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
        done = 0
        for block in blocks:
            done += len(block)
            self._reach(self.length * min(done, size) // size if size else done)
            yield block

    def divide(self, sizes: list[int]) -> Iterator["Share"]:
        total, before = sum(sizes) or 1, 0
        for size in sizes:
            start, end = (self.length * edge // total for edge in (before, before + size))
            yield Share(self.tally, self.start + start, end - start)
            before += size

    def finish(self) -> None:
        self._reach(self.length)

    def _reach(self, done: int) -> None:
        self.tally.bytes_read = max(self.tally.bytes_read, self.start + done)


class Allowance:
    """What one file on disk or in a pipe may unpack to, all layers together."""

    def __init__(self, source: str, size: int) -> None:
        self._source = source
        self._packed = size
        self._unpacked = 0
        self._check_size()

    def receive(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """Pass on the file's own bytes, which is how a pipe's size is learnt."""
        received = 0
        for block in blocks:
            received += len(block)
            self._packed = max(self._packed, received)
            self._check_size()
            yield block

    def unpack(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > max(limits.FREE_EXPANSION_BYTES, limits.EXPANSION_RATIO * self._packed):
            raise InputError(
                f"{self._source} unpacks to over {limits.EXPANSION_RATIO} times its size, "
                "as no chat export does.",
                "If you trust it, unpack it and give Phoenix the result.",
            )

    def _check_size(self) -> None:
        if self._packed > limits.FILE_BYTES:
            gigabytes = limits.FILE_BYTES // (1000 * limits.MEGABYTE)
            raise InputError(
                f"{self._source} is past the limit of {gigabytes} GB.",
                "Give Phoenix only the part that holds the chats.",
            )
