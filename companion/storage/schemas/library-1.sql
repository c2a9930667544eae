-- Library format 1. Ids and deck names are compared folded, so each has a `key` beside it.

-- One row. It rises whenever cards or decks change, so that a running table sees an import.
CREATE TABLE library (revision INTEGER NOT NULL);
INSERT INTO library VALUES (0);

CREATE TABLE cards (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT NOT NULL, -- JSON
    copies INTEGER NOT NULL,
    sheets TEXT NOT NULL, -- a JSON list of the sheets that have it; with none, the card is gone
    PRIMARY KEY (game, key)
);

-- Every id that a renamed card has had, its present one included.
CREATE TABLE aliases (
    game TEXT NOT NULL,
    alias TEXT NOT NULL,
    stem TEXT NOT NULL, -- of the codes that were printed under that id
    key TEXT NOT NULL,
    PRIMARY KEY (game, alias)
);
CREATE INDEX alias_stems ON aliases (stem);
CREATE INDEX alias_keys ON aliases (game, key);

CREATE TABLE decks (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    copies TEXT NOT NULL, -- JSON, by card id
    PRIMARY KEY (game, key)
);

CREATE TABLE tags (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    copy INTEGER NOT NULL, -- 0 if every copy carries this code
    deck TEXT NOT NULL -- the one that it was bound for, so that binding can go on where it stopped
);
CREATE INDEX tags_by_card ON tags (game, key);

-- Codes that a reader saw in a match and nobody has named.
CREATE TABLE inbox (
    code TEXT PRIMARY KEY,
    seat TEXT NOT NULL,
    seq INTEGER NOT NULL,
    paid INTEGER NOT NULL -- it was counted as an unscanned payment
);

-- Each card as it was last printed.
CREATE TABLE printed (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT NOT NULL,
    copies INTEGER NOT NULL,
    PRIMARY KEY (game, key)
);
