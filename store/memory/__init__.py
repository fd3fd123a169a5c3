"""The life of a card: taking it in, changing it, and deriving what follows from it."""
