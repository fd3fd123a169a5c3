"""Text in, proposed cards out. Private: the public API is `phoenix_tui`."""
