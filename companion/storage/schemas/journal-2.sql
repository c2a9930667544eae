-- Makes journal format 2 from format 1.

-- The same on any companion. A bookmark from format 1 has none.
ALTER TABLE bookmarks ADD COLUMN uid TEXT NOT NULL DEFAULT '';
-- A JSON list of the note's earlier wordings, oldest first. They show which of two copies was edited.
ALTER TABLE bookmarks ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]';

-- The cards that each game's last match began with. The next takes their trees where the keys agree.
CREATE TABLE readings (
    game TEXT PRIMARY KEY,
    card_set TEXT NOT NULL REFERENCES card_sets,
    keys TEXT NOT NULL -- a JSON list, in the order of the set: see readings.py
);
