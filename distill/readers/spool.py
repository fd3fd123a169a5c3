"""A temporary file that holds nothing readable."""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from distill.readers import limits
from store.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_HELD_IN_MEMORY = 16 * limits.MEGABYTE
_AES_BLOCK = 16


@contextmanager
def spooled(blocks: Iterable[bytes], source: str) -> Iterator[IO[bytes]]:
    """A seekable copy, for a zip in a pipe or in another zip: its index comes last.

    The copy is encrypted with a key that exists only in this process.
    """
    key = os.urandom(32)
    with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as file:
        for block in blocks:
            try:
                file.write(_with_keystream(key, file.tell(), block))
                file.flush()
            except OSError as error:
                raise InputError(
                    f"{source} cannot be unpacked: {error.strerror or error}.",
                    "Free some space in the temporary folder, or unzip it and give the folder.",
                ) from None
        file.seek(0)
        yield io.BufferedReader(_Decrypted(file, key))


def _with_keystream(key: bytes, offset: int, data: bytes) -> bytes:
    """Encrypt or decrypt the bytes at this offset: in counter mode the two are the same."""
    counter, within = divmod(offset, _AES_BLOCK)
    cipher = Cipher(algorithms.AES(key), modes.CTR(counter.to_bytes(_AES_BLOCK)))
    return cipher.encryptor().update(bytes(within) + data)[within:]


class _Decrypted(io.RawIOBase):
    def __init__(self, file: IO[bytes], key: bytes) -> None:
        self._file = file
        self._key = key

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = _with_keystream(self._key, self._file.tell(), self._file.read(len(view)))
        view[: len(data)] = data
        return len(data)
