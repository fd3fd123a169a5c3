-- Records: what the person decided about a conflict, and what they added to the knowledge.

CREATE TABLE decisions (
    id         TEXT PRIMARY KEY, -- the conflict's
    first_id   TEXT NOT NULL,    -- no foreign keys: undoing an add and redoing it keeps a decision
    second_id  TEXT NOT NULL,
    wording    TEXT NOT NULL,    -- a fingerprint of what the two cards said at the time
    outcome    TEXT NOT NULL CHECK (outcome IN ('kept', 'both', 'dismissed')),
    kept_id    TEXT,
    exception  TEXT NOT NULL,
    decided_at TEXT NOT NULL
);

CREATE TABLE links (
    id       TEXT PRIMARY KEY, -- a fingerprint of the other three, so that devices agree on it
    source   TEXT NOT NULL,
    relation TEXT NOT NULL,
    target   TEXT NOT NULL
);

CREATE TRIGGER decision_made AFTER INSERT ON decisions BEGIN
    INSERT OR IGNORE INTO stale_cards
    SELECT number FROM cards WHERE id IN (new.first_id, new.second_id);
END;
CREATE TRIGGER decision_changed AFTER UPDATE ON decisions BEGIN
    INSERT OR IGNORE INTO stale_cards
    SELECT number FROM cards WHERE id IN (new.first_id, new.second_id);
END;
CREATE TRIGGER decision_withdrawn AFTER DELETE ON decisions BEGIN
    INSERT OR IGNORE INTO stale_cards
    SELECT number FROM cards WHERE id IN (old.first_id, old.second_id);
END;

-- Derived.

CREATE TABLE conflicts (
    id          TEXT PRIMARY KEY,
    first_id    TEXT NOT NULL REFERENCES cards (id) ON DELETE CASCADE, -- the rule, or the older
    second_id   TEXT NOT NULL REFERENCES cards (id) ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    path        TEXT NOT NULL, -- a JSON array of [source, relation, target]
    explanation TEXT NOT NULL,
    outcome     TEXT NOT NULL,
    winner_id   TEXT,
    exception   TEXT NOT NULL,
    settled_at  TEXT
);
CREATE INDEX conflicts_by_first ON conflicts (first_id);
CREATE INDEX conflicts_by_second ON conflicts (second_id);

-- What each active card holds that another might clash with: "for:beef", "fact:me:home".
CREATE TABLE claim_keys (
    key  TEXT NOT NULL,
    card INTEGER NOT NULL REFERENCES cards (number) ON DELETE CASCADE,
    PRIMARY KEY (key, card)
) WITHOUT ROWID;
CREATE INDEX claim_keys_by_card ON claim_keys (card);

-- A new stamp each time a card is read, from which a loaded graph tells what has changed.
CREATE TABLE card_stamps (
    stamp INTEGER PRIMARY KEY AUTOINCREMENT,
    card  INTEGER NOT NULL UNIQUE REFERENCES cards (number) ON DELETE CASCADE
);
CREATE TRIGGER stamp_reading AFTER INSERT ON readings BEGIN
    DELETE FROM card_stamps WHERE card = new.card;
    INSERT INTO card_stamps (card) VALUES (new.card);
END;

-- The links that the cards were last read with.
CREATE TABLE applied_links (
    source   TEXT NOT NULL,
    relation TEXT NOT NULL,
    target   TEXT NOT NULL
);

INSERT OR IGNORE INTO stale_cards SELECT number FROM cards;
