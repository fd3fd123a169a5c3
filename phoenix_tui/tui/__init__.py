"""The app. `registry.py` lists its panes, palette commands and background jobs."""
