"""Single compressed files: Codex keeps old rollouts as Zstandard."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Protocol

from distill.readers.errors import FETCH_AGAIN
from distill.readers.meters import Allowance
from store.errors import InputError

_GZIP = b"\x1f\x8b\x08"
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
SIGNATURES = (_GZIP, _ZSTANDARD)

_STEP = 1024
"""Zstandard can turn this much into 32 MB, so no more is unpacked between two checks."""


class _Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, /) -> bytes: ...


def decompressed(blocks: Iterable[bytes], source: str, allowance: Allowance) -> Iterator[bytes]:
    import zstandard

    def new_frame(is_gzip: bool) -> _Decompressor:
        if is_gzip:
            return zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        return zstandard.ZstdDecompressor().decompressobj()

    frame = None
    try:
        for packed in _steps(blocks):
            while packed:
                frame = frame or new_frame(packed[0] == _GZIP[0])
                unpacked = frame.decompress(packed)
                allowance.unpack(len(unpacked))
                yield unpacked
                packed, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    except (zlib.error, zstandard.ZstdError):
        raise InputError(f"{source} is a damaged compressed file.", FETCH_AGAIN) from None
    if frame:
        raise InputError(f"{source} is cut off before its end.", FETCH_AGAIN)


def _steps(blocks: Iterable[bytes]) -> Iterator[bytes]:
    for block in blocks:
        yield from (block[start : start + _STEP] for start in range(0, len(block), _STEP))
