"""One module for each tab. Each is imported when its tab is first opened."""
