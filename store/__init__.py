"""What is remembered and how it is found. Private: the public API is `phoenix_tui`."""
