-- Times are ISO 8601 in UTC, and days are ISO 8601 dates.

CREATE TABLE meta (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Records: what the person said and decided. They change only through the journal.

CREATE TABLE cards (
    number         INTEGER PRIMARY KEY AUTOINCREMENT, -- local to this file, for indexes
    id             TEXT NOT NULL UNIQUE,
    text           TEXT NOT NULL,
    kind           TEXT NOT NULL,
    hard           INTEGER NOT NULL,
    status         TEXT NOT NULL CHECK (status IN ('inbox', 'active', 'archived')),
    about          TEXT NOT NULL,
    tags           TEXT NOT NULL, -- a JSON array
    scope          TEXT NOT NULL,
    pinned         INTEGER NOT NULL,
    private        INTEGER NOT NULL,
    sensitive      INTEGER NOT NULL,
    importance     REAL NOT NULL,
    valid_from     TEXT,
    valid_until    TEXT,
    archive_reason TEXT,
    merged_into    TEXT,
    created_at     TEXT NOT NULL
);
CREATE INDEX cards_by_status ON cards (status);
CREATE INDEX hard_cards ON cards (status) WHERE hard;
CREATE INDEX pinned_cards ON cards (status) WHERE pinned;

CREATE TABLE evidence (
    id           TEXT PRIMARY KEY,
    card_id      TEXT NOT NULL REFERENCES cards (id) ON DELETE CASCADE,
    quote        TEXT NOT NULL,
    source       TEXT NOT NULL,
    conversation TEXT NOT NULL,
    position     INTEGER NOT NULL,
    said_at      TEXT NOT NULL,
    sha256       TEXT NOT NULL
);
CREATE INDEX evidence_by_card ON evidence (card_id, said_at);

-- The journal.

CREATE TABLE changes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id     TEXT NOT NULL UNIQUE,
    batch  TEXT NOT NULL,    -- shared by changes that are undone as one, such as an import's
    device TEXT NOT NULL,
    clock  INTEGER NOT NULL, -- hybrid logical: milliseconds << 16, plus a counter
    at     TEXT NOT NULL,
    actor  TEXT NOT NULL,
    action TEXT NOT NULL,
    undoes TEXT              -- a JSON array of batches
);
CREATE INDEX changes_by_batch ON changes (batch);
CREATE INDEX changes_by_clock ON changes (clock);
CREATE INDEX undoing_changes ON changes (number) WHERE undoes IS NOT NULL;

CREATE TABLE operations (
    number      INTEGER PRIMARY KEY,
    change_id   TEXT NOT NULL REFERENCES changes (id),
    record_type TEXT NOT NULL, -- the table
    record_id   TEXT NOT NULL,
    field       TEXT NOT NULL, -- a column, or '*' when the record is made or removed
    old         TEXT,          -- JSON; both are NULL once forgotten
    new         TEXT,
    replaces    TEXT           -- the change that wrote `old`: tells a later edit from a concurrent one
);
CREATE INDEX operations_by_change ON operations (change_id);
CREATE INDEX operations_by_record ON operations (record_id);

CREATE TABLE tombstones (
    card_id     TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    change_id   TEXT NOT NULL,
    PRIMARY KEY (card_id, fingerprint)
) WITHOUT ROWID;
CREATE INDEX tombstones_by_fingerprint ON tombstones (fingerprint);

-- Local to this device: keyed digests of the turns that imports have read.

CREATE TABLE read_turns (
    digest TEXT PRIMARY KEY,
    batch  TEXT NOT NULL
) WITHOUT ROWID;

-- Derived: rebuilt from the records at will, and never synced.

CREATE TABLE readings (
    card        INTEGER PRIMARY KEY REFERENCES cards (number) ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    terms       TEXT NOT NULL
);
CREATE INDEX readings_by_fingerprint ON readings (fingerprint);

CREATE VIRTUAL TABLE card_search USING fts5 (
    terms, content = 'readings', content_rowid = 'card',
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO card_search (card_search, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER index_reading AFTER INSERT ON readings BEGIN
    INSERT INTO card_search (rowid, terms) VALUES (new.card, new.terms);
END;
CREATE TRIGGER unindex_reading AFTER DELETE ON readings BEGIN
    INSERT INTO card_search (card_search, rowid, terms) VALUES ('delete', old.card, old.terms);
END;

CREATE TABLE edges (
    card     INTEGER NOT NULL REFERENCES cards (number) ON DELETE CASCADE,
    relation TEXT NOT NULL, -- MENTIONS or FORBIDS an entity; APPLIES_TO a situation
    target   TEXT NOT NULL,
    PRIMARY KEY (card, relation, target)
) WITHOUT ROWID;
CREATE INDEX edges_by_target ON edges (target, relation);

CREATE TABLE vectors (
    card   INTEGER NOT NULL REFERENCES cards (number) ON DELETE CASCADE,
    model  TEXT NOT NULL,
    vector BLOB NOT NULL, -- signed bytes
    UNIQUE (card, model)
);

CREATE TABLE supersessions (
    card_id TEXT PRIMARY KEY REFERENCES cards (id) ON DELETE CASCADE,
    by_id   TEXT NOT NULL REFERENCES cards (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX supersessions_by_successor ON supersessions (by_id);

-- Work lists, kept by triggers so that no way of changing a record can leave derived data stale.

CREATE TABLE stale_cards (card INTEGER PRIMARY KEY REFERENCES cards (number) ON DELETE CASCADE);
CREATE TABLE unembedded_cards (card INTEGER PRIMARY KEY REFERENCES cards (number) ON DELETE CASCADE);

CREATE TRIGGER card_added AFTER INSERT ON cards BEGIN
    INSERT OR IGNORE INTO stale_cards VALUES (new.number);
    INSERT OR IGNORE INTO unembedded_cards VALUES (new.number);
END;
CREATE TRIGGER card_changed AFTER UPDATE ON cards BEGIN
    INSERT OR IGNORE INTO stale_cards VALUES (new.number);
END;
CREATE TRIGGER card_reworded AFTER UPDATE OF text ON cards BEGIN
    DELETE FROM vectors WHERE card = new.number;
    INSERT OR IGNORE INTO unembedded_cards VALUES (new.number);
END;
CREATE TRIGGER evidence_added AFTER INSERT ON evidence BEGIN
    INSERT OR IGNORE INTO stale_cards SELECT number FROM cards WHERE id = new.card_id;
END;
CREATE TRIGGER evidence_removed AFTER DELETE ON evidence BEGIN
    INSERT OR IGNORE INTO stale_cards SELECT number FROM cards WHERE id = old.card_id;
END;
CREATE TRIGGER supersession_ended AFTER DELETE ON supersessions BEGIN
    INSERT OR IGNORE INTO stale_cards SELECT number FROM cards WHERE id = old.card_id;
END;

-- Cards as people see them, with supersession applied.
CREATE VIEW current_cards AS
SELECT cards.*,
       iif(status = 'active' AND by_id IS NOT NULL, 'superseded', status) AS current_status,
       coalesce(merged_into, by_id) AS replaced_by
FROM cards LEFT JOIN supersessions ON supersessions.card_id = cards.id;
