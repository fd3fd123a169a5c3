"""Reading sentences: embeddings, claims, dates and secrets."""
