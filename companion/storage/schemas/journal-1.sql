-- Journal format 1, which journal-2.sql builds on. JSON columns hold the structures of companion/games.

-- One row: where the table stands.
CREATE TABLE companion (
    seq INTEGER NOT NULL,
    match INTEGER REFERENCES matches
);

-- Each version of a card is kept once, under the hash of its content.
CREATE TABLE card_versions (
    hash TEXT PRIMARY KEY,
    card TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE card_sets (
    hash TEXT PRIMARY KEY,
    versions TEXT NOT NULL -- a JSON list of card_versions' hashes
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE, -- the same on any companion
    game TEXT NOT NULL,
    card_set TEXT NOT NULL REFERENCES card_sets,
    decks TEXT NOT NULL, -- by seat, for the seats that named one
    head INTEGER NOT NULL, -- the move that it stands at; later ones can be redone
    winner TEXT,
    tally TEXT, -- what the report needs of a finished match; it can be worked out again from the moves
    counted INTEGER NOT NULL -- 0 if it is left out of the report
);
CREATE INDEX unfinished ON matches (id) WHERE winner IS NULL;

-- Results are kept with the commands, so opening a match never replays it.
CREATE TABLE moves (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL, -- `new` is 0
    command TEXT NOT NULL,
    events TEXT NOT NULL,
    joined INTEGER NOT NULL, -- one gesture with the move before it
    clock INTEGER NOT NULL, -- milliseconds of play, from a clock that never jumps
    turn_began INTEGER NOT NULL, -- on that clock
    time INTEGER NOT NULL, -- Unix seconds, as far as this machine knew
    state TEXT NOT NULL,
    sum INTEGER NOT NULL, -- CRC-32 of the columns from number on, as SQLite notices no change within a row
    PRIMARY KEY (match, number)
);

-- Apart from the moves, so that undoing the moment doesn't lose its bookmark.
CREATE TABLE bookmarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    about TEXT NOT NULL, -- what had just happened
    note TEXT NOT NULL
);
CREATE INDEX bookmarks_by_match ON bookmarks (match);

-- The ids of recent requests, so that a retry is applied once.
CREATE TABLE requests (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    commands TEXT NOT NULL
);

INSERT INTO companion (seq) VALUES (0);
