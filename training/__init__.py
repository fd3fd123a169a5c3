"""Scripts that make the tuned networks that Phoenix ships."""
