-- Makes library format 2 from format 1. A statement ends with a semicolon at the end of its line.

-- What a deck is known by through any renaming: its first key, with a number if another deck had that.
ALTER TABLE decks ADD COLUMN origin TEXT NOT NULL DEFAULT '';
UPDATE decks SET origin = key;

-- Every change of a card's id, in order. `aliases` forgets one when its old id is used again.
-- Those of one batch happened at once, so two cards may have swapped ids.
CREATE TABLE renames (game TEXT NOT NULL, batch INTEGER NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL);
INSERT INTO renames SELECT game, 0, alias, key FROM aliases WHERE alias != key;

-- Cards that were edited on a phone after their sheet was last imported.
CREATE TABLE edited (game TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (game, key));

-- Cards' pictures, scaled down. One that no card uses is deleted.
CREATE TABLE pictures (
    digest TEXT PRIMARY KEY, -- of the file that it was made from
    thumbnail BLOB NOT NULL, -- JPEG
    picture BLOB NOT NULL -- JPEG
);

-- Each card's pictures, by digest, or '' for none. The one chosen on a phone wins.
CREATE TABLE art (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    from_sheet TEXT NOT NULL,
    chosen TEXT NOT NULL,
    PRIMARY KEY (game, key)
);

-- Each card as it was last printed for each deck. Copies count from 1, and the first `copies` look like this.
ALTER TABLE printed RENAME TO printed_1;
CREATE TABLE printed (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT NOT NULL,
    copies INTEGER NOT NULL,
    deck TEXT NOT NULL DEFAULT '', -- its key, or '' if it was printed for no deck
    picture TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (game, key, deck)
);
INSERT INTO printed (game, key, card, copies) SELECT game, key, card, copies FROM printed_1;
DROP TABLE printed_1;
