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

-- What each player said after a match. The cards are ids among that match's.
CREATE TABLE answers (
    match INTEGER NOT NULL REFERENCES matches,
    seat TEXT NOT NULL,
    fun INTEGER, -- 1 to 5
    strong TEXT NOT NULL,
    weak TEXT NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (match, seat)
);

-- The matches that other tables have sent here.
CREATE TABLE gathered (
    uid TEXT NOT NULL,
    origin TEXT NOT NULL, -- the sending table's id
    owns INTEGER NOT NULL, -- 1 if it is played there, so that its copy replaces ours
    fingerprint TEXT NOT NULL, -- of the copy that it last sent
    ended INTEGER NOT NULL, -- its last move, in Unix seconds on this machine's clock
    PRIMARY KEY (uid, origin)
) WITHOUT ROWID;

CREATE TABLE nights (
    uid TEXT PRIMARY KEY,
    night TEXT NOT NULL -- JSON: see nights.py
);
