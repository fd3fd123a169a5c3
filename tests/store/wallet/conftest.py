import pytest

from phoenix_tui import Phoenix
from store.home import Home


@pytest.fixture
def home(sandbox):
    return Home.find()


@pytest.fixture
def wallet(home, no_model, notices):
    """An open wallet with one card. Keys and backups have no use for the embedding model."""
    with Phoenix.create(notify=notices.append) as opened:
        opened.add("I live in Leeds")
        notices.clear()
        yield opened
