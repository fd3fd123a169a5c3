"""Chats and memory lists that come as plain text or Markdown."""
