"""Decrypting Phoenix's files from `docs/security.md` alone, with neither Phoenix nor SQLCipher."""

import base64
import json
from pathlib import Path

from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PAGE, RESERVED, IV, SALT = 4096, 80, 16, 16
LOG_HEADER, FRAME_HEADER = 32, 24


def ring_content(line, recovery_key):
    secret = base64.b32decode("".join(recovery_key.split("-")[1:]))[:23]
    ring = json.loads(line)
    slot = next(slot for slot in ring["slots"] if slot["kind"] == "recovery key")
    seed = HKDF(SHA256(), 32, bytes.fromhex(slot["salt"]), b"phoenix key slot").derive(secret)
    suite = hpke.Suite(hpke.KEM.X25519, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
    private = X25519PrivateKey.from_private_bytes(seed)
    ring_key = suite.decrypt(bytes.fromhex(slot["sealed"]), private, info=b"phoenix key slot")
    slots = json.dumps(ring["slots"], sort_keys=True, separators=(",", ":")).encode()
    return json.loads(AESGCM(ring_key).decrypt(bytes(12), bytes.fromhex(ring["box"]), slots))


def _key(line, recovery_key):
    return bytes.fromhex(ring_content(line, recovery_key)["keys"][0])


def _page(page, key, is_first):
    iv = page[PAGE - RESERVED :][:IV]
    body = page[SALT * is_first : PAGE - RESERVED]
    return Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor().update(body)


def _database(content, key):
    starts = range(0, len(content), PAGE)
    plain = b"".join(_page(content[at : at + PAGE], key, at == 0) for at in starts)
    assert b"CREATE TABLE cards" in plain, "the key is wrong, so finding nothing proves nothing"
    return plain


def _log(content, key):
    starts = range(LOG_HEADER, len(content) - PAGE, FRAME_HEADER + PAGE)
    return b"".join(
        _page(content[at + FRAME_HEADER :][:PAGE], key, content[at : at + 4] == b"\0\0\0\1")
        for at in starts
    )


def decrypted_backup(path, recovery_key):
    _, ring, content = Path(path).read_bytes().split(b"\n", 2)
    return _database(content, _key(ring, recovery_key))


def decrypted_files(home, recovery_key):
    """Every file under a wallet's folder, by name: each page, free ones and the log's too."""
    files = {}
    for path in (each for each in Path(home).rglob("*") if each.is_file()):
        content = path.read_bytes()
        if path.name in ("wallet.db", "wallet.db-wal"):
            key = _key(path.with_name("keys.json").read_bytes(), recovery_key)
            content = (_database if path.name == "wallet.db" else _log)(content, key)
        elif path.suffix == ".backup":
            content = decrypted_backup(path, recovery_key)
        files[str(path.relative_to(home))] = content
    return files


def files_holding(word, home, recovery_key):
    files = decrypted_files(home, recovery_key)
    return [name for name, content in files.items() if word.lower().encode() in content.lower()]
