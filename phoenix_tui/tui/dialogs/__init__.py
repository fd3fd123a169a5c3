"""Small screens that open over a pane, and close with an answer."""
