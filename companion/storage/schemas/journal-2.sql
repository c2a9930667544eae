-- Makes journal format 2 from format 1.

-- The same on any companion. A bookmark from format 1 has none.
ALTER TABLE bookmarks ADD COLUMN uid TEXT NOT NULL DEFAULT '';
-- A JSON list of the note's earlier wordings, oldest first. They show which of two copies was edited.
ALTER TABLE bookmarks ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]';
