"""Work that the app does in the background, unasked."""

from phoenix_tui.api import Phoenix


def warm_up(phoenix: Phoenix) -> None:
    """Load the model and the vectors, so that the first search or pack does not wait for them."""
    phoenix.search("warm up", limit=0)
