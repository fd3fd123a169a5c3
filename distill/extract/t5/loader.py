"""Fetching FLAN-T5 and building Phoenix's model from it, once for each adapter."""

import shutil
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from distill.extract.t5.model import TunedT5
from store.embeddings.download import HubModel, Published, download, hub_cache, is_intact
from store.errors import ModelError

FLAN_T5 = HubModel(
    "model that writes cards",
    "google/flan-t5-base",
    "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    Published(
        "tokenizer.json",
        2424064,
        "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a",
    ),
    Published(
        "model.safetensors",
        990345061,
        "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
    ),
)
ADAPTER = Path(__file__).with_name("adapter.safetensors")

_lock = threading.Lock()


@cache
def adapter_version() -> str:
    return f"{zlib.crc32(ADAPTER.read_bytes()):08x}"


def built_folder() -> Path:
    return hub_cache().resolve().with_name("assets") / "phoenix-tui" / adapter_version()


def shared_t5(notify: Callable[[str], None], *, may_download: bool) -> TunedT5:
    """Raises `ModelError` if the model is not on this machine and cannot be fetched."""
    with _lock:
        if not (folder := built_folder()).is_dir():
            if not FLAN_T5.cached() and not may_download:
                raise ModelError(
                    f"The {FLAN_T5.title} is not downloaded.",
                    f"`phoenix distill` fetches it ({FLAN_T5.megabytes} MB) while the setting "
                    "distill.download is on.",
                )
            _build(folder, notify)
        return _loaded(folder)


@cache
def _loaded(folder: Path) -> TunedT5:
    try:
        return TunedT5(folder)
    except Exception:  # Neither library has one class for its errors.
        shutil.rmtree(folder, ignore_errors=True)
        raise ModelError(
            f"The {FLAN_T5.title} was damaged.", "Phoenix builds it afresh the next time."
        ) from None


def _build(folder: Path, notify: Callable[[str], None]) -> None:
    from filelock import FileLock

    from distill.extract.t5.graphs import write_graphs
    from distill.extract.t5.weights import Weights

    files = FLAN_T5.cached() or download(FLAN_T5, notify)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "phoenix.lock"):
            if folder.is_dir():
                return
            for path, file in zip(files, (FLAN_T5.tokenizer, FLAN_T5.weights), strict=True):
                if not is_intact(path, file):
                    path.resolve().unlink()
                    raise ModelError(
                        f"The download of the {FLAN_T5.title} was damaged.",
                        "Phoenix fetches it again the next time.",
                    )
            notify(f"Preparing the {FLAN_T5.title} (about half a minute, once).")
            with TemporaryDirectory(dir=folder.parent) as scratch:
                (partial := Path(scratch, "model")).mkdir()
                write_graphs(Weights(files.weights, ADAPTER), partial)
                shutil.copyfile(files.tokenizer, partial / FLAN_T5.tokenizer.name)
                partial.replace(folder)
            _remove_all_but_newest(folder.parent)
    except OSError as error:
        raise ModelError(
            f"The {FLAN_T5.title} could not be prepared: {error.strerror}.",
            f"It needs 250 MB in {folder.parent}.",
        ) from None


def _remove_all_but_newest(builds: Path) -> None:
    """Two are kept, since two installed releases may share the folder."""
    folders = sorted(filter(Path.is_dir, builds.iterdir()), key=lambda each: each.stat().st_mtime)
    for folder in folders[:-2]:
        shutil.rmtree(folder, ignore_errors=True)
