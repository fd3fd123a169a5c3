"""Finding cards that cannot both hold, explaining why, and settling which stands.

`comparing` sets two readings side by side, through `stances`, `limits` and `updates`. `detection`
does that for each changed card, `verdicts` says who wins, and `deciding` takes the person's word.
"""
