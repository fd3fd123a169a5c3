"""Backups: the file format, the ones that Phoenix keeps by itself, and restoring."""
