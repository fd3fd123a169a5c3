"""Checking a chatbot's reply against the person's hard rules.

`passages` cuts the Markdown up, `sentences` finds the cues and clauses in each passage, and
`framing` tells recommending from mentioning. `rules` reads what a card rules out, and `things`,
`limits`, `hours` and `style` each look for one kind of breach.
"""
