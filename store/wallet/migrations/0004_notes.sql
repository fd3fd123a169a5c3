-- An index of files on this device. The files are the truth, so none of it is journalled or synced.
-- A passage's number holds its note's, and a sentence's its passage's: see store/wallet/notes.py.

CREATE TABLE note_projects (
    number INTEGER PRIMARY KEY,
    path   TEXT NOT NULL UNIQUE,
    chosen TEXT NOT NULL -- a JSON list of the files and folders that were added, relative to path
);

CREATE TABLE notes (
    number   INTEGER PRIMARY KEY,
    project  INTEGER NOT NULL REFERENCES note_projects ON DELETE CASCADE,
    name     TEXT NOT NULL, -- relative to the project
    stamp    TEXT NOT NULL, -- size and times: while they hold, the file need not be read again
    sha256   TEXT NOT NULL,
    passages INTEGER NOT NULL,
    refusal  TEXT NOT NULL, -- why its content is left out, if it is
    UNIQUE (project, name)
);

CREATE TABLE note_passages (
    number     INTEGER PRIMARY KEY,
    note       INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    id         TEXT NOT NULL,
    section    INTEGER NOT NULL, -- the same for a note's passages under one heading
    headings   TEXT NOT NULL,    -- a JSON list, outermost first
    first_line INTEGER NOT NULL,
    text       TEXT NOT NULL,
    sentences  TEXT NOT NULL     -- a JSON list of where each starts and ends in the text
);
CREATE INDEX note_passages_by_note ON note_passages (note);

CREATE TABLE note_references (
    passage INTEGER NOT NULL REFERENCES note_passages ON DELETE CASCADE,
    kind    TEXT NOT NULL CHECK (kind IN ('link', 'tag')),
    target  TEXT NOT NULL,
    anchor  TEXT NOT NULL,
    PRIMARY KEY (passage, kind, target, anchor)
) WITHOUT ROWID;
CREATE INDEX note_references_by_target ON note_references (kind, target);

CREATE TABLE note_vectors (
    passage INTEGER PRIMARY KEY REFERENCES note_passages ON DELETE CASCADE,
    model   TEXT NOT NULL,
    vector  BLOB NOT NULL
);

CREATE TABLE note_sentences (
    number INTEGER PRIMARY KEY,
    terms  TEXT NOT NULL
);

CREATE VIRTUAL TABLE note_search USING fts5 (
    terms, content = 'note_sentences', content_rowid = 'number', columnsize = 0,
    tokenize = 'porter unicode61 remove_diacritics 2'
);
INSERT INTO note_search (note_search, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER index_note_sentence AFTER INSERT ON note_sentences BEGIN
    INSERT INTO note_search (rowid, terms) VALUES (new.number, new.terms);
END;
CREATE TRIGGER unindex_note_sentence AFTER DELETE ON note_sentences BEGIN
    INSERT INTO note_search (note_search, rowid, terms) VALUES ('delete', old.number, old.terms);
END;
CREATE TRIGGER remove_note_sentences AFTER DELETE ON note_passages BEGIN
    DELETE FROM note_sentences WHERE number BETWEEN old.number << 8 AND (old.number << 8) + 255;
END;
