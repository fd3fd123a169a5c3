"""Forgetting: the one change that cannot be undone."""

from store.memory.forgetting.marks import fingerprints

__all__ = ["fingerprints"]
