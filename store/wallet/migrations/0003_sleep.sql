-- Records: what sleep made. Each names the ids of the cards that it came from, so that forgetting
-- one of those removes it.

-- The cards that sleep wrote: proposals, which wait in the inbox, and summaries.
CREATE TABLE sleep_cards (
    id      TEXT PRIMARY KEY,
    card_id TEXT NOT NULL UNIQUE REFERENCES cards (id) ON DELETE CASCADE,
    role    TEXT NOT NULL CHECK (role IN ('merge', 'consolidate', 'archive', 'summary')),
    wording TEXT NOT NULL, -- the text that sleep gave the card
    sources TEXT NOT NULL  -- a JSON object: the text that each source had, by its id
);

CREATE TABLE scores (
    id         TEXT PRIMARY KEY,
    card_id    TEXT NOT NULL UNIQUE REFERENCES cards (id) ON DELETE CASCADE,
    importance REAL -- as sleep last set it; NULL once the person has chosen their own
);

-- Cards that packs have carried together.
CREATE TABLE ties (
    id        TEXT PRIMARY KEY,
    first_id  TEXT NOT NULL,
    second_id TEXT NOT NULL,
    strength  INTEGER NOT NULL -- the most packs in which one sleep has seen both
);
CREATE INDEX ties_by_first ON ties (first_id);
CREATE INDEX ties_by_second ON ties (second_id);

-- A summary only repeats its sources, so the conflicts are theirs until the person makes it their own.
CREATE TRIGGER summary_in_conflict BEFORE INSERT ON conflicts
WHEN EXISTS (
    SELECT 1 FROM sleep_cards JOIN cards ON cards.id = card_id
    WHERE card_id IN (new.first_id, new.second_id) AND text = wording AND NOT hard AND NOT pinned
) BEGIN
    SELECT RAISE(IGNORE);
END;
