PRAGMA application_id = 1413696578;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE aliases (
    game TEXT NOT NULL,
    alias TEXT NOT NULL,
    stem TEXT NOT NULL, -- of the codes that were printed under that id
    key TEXT NOT NULL,
    PRIMARY KEY (game, alias)
);
INSERT INTO "aliases" VALUES('barrenia','old','KVDXHTOHON','h1');
INSERT INTO "aliases" VALUES('barrenia','h1','GPNUKXOHJH','h1');
CREATE TABLE cards (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT NOT NULL, -- JSON
    copies INTEGER NOT NULL,
    sheets TEXT NOT NULL, -- a JSON list of the sheets that have it; with none, the card is gone
    PRIMARY KEY (game, key)
);
INSERT INTO "cards" VALUES('barrenia','f1','{"id":"F1","name":"Coal Heart","kind":"soldier","species":"Robot","effect":"When energized: gain 2 energy","cost":1,"fury":1000,"territory":"Steampunk Industry"}',1,'["barrenia"]');
INSERT INTO "cards" VALUES('barrenia','f3','{"id":"F3","name":"Overclock","kind":"rear","effect":"When played: chosen own soldier gets +2000 fury this turn","cost":1,"territory":"Steampunk Industry","timing":"standard","duration":"temporary"}',1,'["barrenia"]');
INSERT INTO "cards" VALUES('barrenia','h1','{"id":"H1","name":"Worker","kind":"soldier","species":"Insect","cost":0,"fury":500,"territory":"Hive Union"}',1,'["barrenia"]');
INSERT INTO "cards" VALUES('barrenia','n3','{"id":"N3","name":"Press Gang","kind":"soldier","species":"Shark","effect":"When played: imprison chosen enemy soldier","cost":1,"fury":1000,"territory":"Alantical Islands"}',1,'["barrenia"]');
INSERT INTO "cards" VALUES('barrenia','v3','{"id":"V3","name":"Burning Soul","kind":"vessel","effect":"Always: holder gets +2000 fury\nWhen holder leaves the field: lose 2 life"}',1,'["barrenia"]');
INSERT INTO "cards" VALUES('kaiju','k1','{"id":"K1","name":"Gormand","kind":"kaiju","belly":20,"grit":1,"tough":1,"brute":2}',1,'["kaiju"]');
INSERT INTO "cards" VALUES('kaiju','e2','{"id":"E2","name":"Sludge Drum","kind":"energy","energy":"Toxic"}',1,'["kaiju"]');
INSERT INTO "cards" VALUES('kaiju','a1','{"id":"A1","name":"Tail Swipe","kind":"attack","learn":{},"use":{"total":1},"damage":2}',1,'["kaiju"]');
INSERT INTO "cards" VALUES('kaiju','a4','{"id":"A4","name":"Slick Spit","kind":"attack","learn":{"total":1,"named":{"Oil":1}},"use":{"total":2,"named":{"Toxic":1}},"damage":5}',1,'["kaiju"]');
INSERT INTO "cards" VALUES('kaiju','x1','{"id":"X1","name":"Sidestep","kind":"reflex"}',1,'["kaiju"]');
CREATE TABLE decks (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    copies TEXT NOT NULL, -- JSON, by card id
    PRIMARY KEY (game, key)
);
INSERT INTO "decks" VALUES('barrenia','swarm','Swarm','{"H1":40,"V3":1}');
CREATE TABLE inbox (
    code TEXT PRIMARY KEY,
    seat TEXT NOT NULL,
    seq INTEGER NOT NULL,
    paid INTEGER NOT NULL -- it was counted as an unscanned payment
);
INSERT INTO "inbox" VALUES('04000001','p2',3,0);
CREATE TABLE library (revision INTEGER NOT NULL);
INSERT INTO "library" VALUES(5);
CREATE TABLE printed (
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT NOT NULL,
    copies INTEGER NOT NULL,
    PRIMARY KEY (game, key)
);
INSERT INTO "printed" VALUES('barrenia','f1','{"id":"F1","name":"Coal Heart","kind":"soldier","species":"Robot","effect":"When energized: gain 2 energy","cost":1,"fury":1000,"territory":"Steampunk Industry"}',40);
INSERT INTO "printed" VALUES('barrenia','f3','{"id":"F3","name":"Overclock","kind":"rear","effect":"When played: chosen own soldier gets +2000 fury this turn","cost":1,"territory":"Steampunk Industry","timing":"standard","duration":"temporary"}',40);
INSERT INTO "printed" VALUES('barrenia','h1','{"id":"H1","name":"Worker","kind":"soldier","species":"Insect","cost":0,"fury":500,"territory":"Hive Union"}',40);
INSERT INTO "printed" VALUES('barrenia','n3','{"id":"N3","name":"Press Gang","kind":"soldier","species":"Shark","effect":"When played: imprison chosen enemy soldier","cost":1,"fury":1000,"territory":"Alantical Islands"}',40);
INSERT INTO "printed" VALUES('barrenia','v3','{"id":"V3","name":"Burning Soul","kind":"vessel","effect":"Always: holder gets +2000 fury\nWhen holder leaves the field: lose 2 life"}',40);
CREATE TABLE tags (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    key TEXT NOT NULL,
    copy INTEGER NOT NULL, -- 0 if every copy carries this code
    deck TEXT NOT NULL -- the one that it was bound for, so that binding can go on where it stopped
);
INSERT INTO "tags" VALUES('04AABBCC','barrenia','h1',1001,'');
CREATE INDEX alias_stems ON aliases (stem);
CREATE INDEX alias_keys ON aliases (game, key);
CREATE INDEX tags_by_card ON tags (game, key);
COMMIT;
