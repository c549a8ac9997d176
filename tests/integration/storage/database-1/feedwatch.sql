PRAGMA journal_mode = WAL;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    subentry TEXT NOT NULL,
    device TEXT NOT NULL,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    announced INTEGER NOT NULL
);
INSERT INTO "announcements" VALUES(1,'','1ee36c5615eb1a1eeded1d0eeda3966c','News','http://host0.test:34255/0.xml',1);
CREATE TABLE bodies (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    item TEXT NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO "bodies" VALUES(1,'{"key":"f94046adcfd3823c","guid":"D","title":"D","summary":"Text","text_digest":16636078806052781104,"author":"The desk","categories":["Local"],"link":"https://example.org/D","audio":"https://example.org/d.mp3","enclosures":[{"url":"https://example.org/d.mp3","type":"audio/mpeg","length":5}],"published":1806058799,"latitude":52.5,"longitude":13.4,"fields":[["cap_area",["North","South"]],["georss_point","52.5 13.4"]]}','');
INSERT INTO "bodies" VALUES(2,'{"key":"e67bf9ad505c078b","guid":"C","title":"C","link":"https://example.org/C","published":1806058797}','');
INSERT INTO "bodies" VALUES(3,'{"key":"34723a5274e9dfd4","guid":"B","title":"B","link":"https://example.org/B","published":1806058796}','');
INSERT INTO "bodies" VALUES(4,'{"key":"20bf58cdd78d4799","guid":"Old 2","title":"Old 2","link":"https://example.org/Old2","published":1806058739}','');
INSERT INTO "bodies" VALUES(5,'{"key":"8ae588c2009f1d71","guid":"Old 1","title":"Old 1","link":"https://example.org/Old1","published":1806058738}','');
INSERT INTO "bodies" VALUES(6,'{"key":"b30edeeea9896dec","guid":"A","title":"A","link":"https://example.org/A","published":1806058795}','');
INSERT INTO "bodies" VALUES(7,'{"key":"cfee2fb2ac322fa4","guid":"Theirs","title":"Theirs","link":"https://example.org/Theirs","published":1806058739}','');
CREATE TABLE deliveries (id TEXT NOT NULL UNIQUE, delivery TEXT NOT NULL);
INSERT INTO "deliveries" VALUES('01MAQFMPE358JR2F4K1ZT2B4FQ','{"id":"01MAQFMPE358JR2F4K1ZT2B4FQ","name":"test.record","action":"test.record","data":"{\"message\":\"Now\"}","at":1806058812.0002,"spacing":60.0,"status":"sent","attempts":1,"tried_at":1806058812.0002}');
INSERT INTO "deliveries" VALUES('01MAQFMPF13AN31HDD5K9TDZ3E','{"id":"01MAQFMPF13AN31HDD5K9TDZ3E","name":"test.fail","action":"test.fail","at":1806058812.0002,"status":"failed","attempts":1,"failing_since":1806058813.0002,"tried_at":1806058813.0002,"problem":{"reason":"action_refused","details":[["error","no"]]}}');
INSERT INTO "deliveries" VALUES('01MAQFMPFA5B6EK9AA55VDCM43','{"id":"01MAQFMPFA5B6EK9AA55VDCM43","name":"Later","action":"test.record","target":[["entity_id",["all"]]],"data":"{\"message\":\"Later\"}","at":1806060012.0002}');
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    subentry TEXT NOT NULL UNIQUE,
    record TEXT NOT NULL DEFAULT '{}',
    state TEXT NOT NULL DEFAULT '{}',
    paused INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "feeds" VALUES(1,'01MAQFMPAWN9A4WSCSSQXBMFH2','{"urls":["http://host0.test:34255/0.xml"],"validators":{"etag":"\"http://host0.test:34255/0.xml#3\"","body":14233864980904412368},"total":3}','{"last_poll_at":1806058810.0001,"new_items":3,"polls":2}',0);
INSERT INTO "feeds" VALUES(2,'01MAQFMPBR6QH3FFE660CMZYPR','{"urls":["http://host1.test:34255/1.xml"],"validators":{"etag":"\"http://host1.test:34255/1.xml#1\"","body":5501089013402723862}}','{"last_poll_at":1806058800.0,"polls":1}',0);
CREATE TABLE gone (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER,
    PRIMARY KEY (feed, turn)
) WITHOUT ROWID;
INSERT INTO "gone" VALUES(1,1,'8ae588c2009f1d71',-2197466558525484978,8012695539603715818,-2197466558525484978,-9223372036854775808,1806058738,NULL,NULL,NULL);
CREATE TABLE inboxes (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    key TEXT NOT NULL,
    listed_at REAL NOT NULL,
    date INTEGER NOT NULL,
    stored_at REAL NOT NULL,
    found_at REAL,
    announced_at REAL,
    updates TEXT NOT NULL,
    waiting INTEGER NOT NULL,
    unread INTEGER NOT NULL,
    saved INTEGER NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    has_audio INTEGER NOT NULL,
    story INTEGER,
    present INTEGER NOT NULL DEFAULT 0,
    holds_until REAL NOT NULL,
    cancelled INTEGER NOT NULL DEFAULT 0,
    watched INTEGER NOT NULL DEFAULT 0,
    UNIQUE (feed, key)
);
INSERT INTO "items" VALUES(1,1,'f94046adcfd3823c',1806058799.0,1806058799,1806058810.0001,1806058810.0001,1806058810.0001,'[]',0,1,0,0,1,-8353349853176927597,1,9.0e+999,0,0);
INSERT INTO "items" VALUES(2,1,'e67bf9ad505c078b',1806058797.0,1806058797,1806058810.0001,1806058810.0001,1806058810.0001,'[]',0,1,0,0,0,-5928508873327189713,1,9.0e+999,0,0);
INSERT INTO "items" VALUES(3,1,'34723a5274e9dfd4',1806058796.0,1806058796,1806058810.0001,1806058810.0001,1806058810.0001,'[]',0,0,1,0,0,2998314639628046089,1,9.0e+999,0,0);
INSERT INTO "items" VALUES(4,1,'20bf58cdd78d4799',1806058739.0,1806058739,1806058810.0001,NULL,NULL,'[]',0,0,0,0,0,7311553172475571722,1,9.0e+999,0,0);
INSERT INTO "items" VALUES(5,1,'8ae588c2009f1d71',1806058738.0,1806058738,1806058810.0001,NULL,NULL,'[]',0,0,0,0,0,6471113173646725086,0,9.0e+999,0,0);
INSERT INTO "items" VALUES(6,1,'b30edeeea9896dec',1806058795.0,1806058795,1806058810.0001,1806058810.0001,NULL,'[]',1,1,0,0,0,-5063731981550277548,1,9.0e+999,0,0);
INSERT INTO "items" VALUES(7,2,'cfee2fb2ac322fa4',1806058739.0,1806058739,1806058800.0,NULL,NULL,'[]',0,0,0,0,0,3348427948702777772,1,9.0e+999,0,0);
CREATE TABLE lanes (lane TEXT PRIMARY KEY, last_sent REAL NOT NULL) WITHOUT ROWID;
INSERT INTO "lanes" VALUES('409142fb583028ae',1806058812.0002);
CREATE TABLE news (
    announcement INTEGER NOT NULL REFERENCES announcements ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT,
    omitted INTEGER NOT NULL,
    item TEXT,
    previous TEXT,
    PRIMARY KEY (announcement, number)
);
INSERT INTO "news" VALUES(1,0,'new_item','f94046adcfd3823c',0,'{"key":"f94046adcfd3823c","title":"D","summary":"Text","content":"Text","author":"The desk","categories":["Local"],"link":"https://example.org/D","audio":"https://example.org/d.mp3","enclosures":[{"url":"https://example.org/d.mp3","type":"audio/mpeg","length":5}],"published":1806058799,"latitude":52.5,"longitude":13.4,"fields":[["cap_area",["North","South"]],["georss_point","52.5 13.4"]]}',NULL);
CREATE TABLE present (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER,
    PRIMARY KEY (feed, entry)
) WITHOUT ROWID;
INSERT INTO "present" VALUES(1,-6751527983486257550,'20bf58cdd78d4799',-4624193937384878937,2163901695592015589,-4624193937384878937,-9223372036854775808,1806058739,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,2232920068026005640,'e67bf9ad505c078b',-1902045212733719541,6100906710557722001,-1902045212733719541,-9223372036854775808,1806058797,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,3201695148559785043,'f94046adcfd3823c',6028208469362671224,-6182660312145442075,6028208469362671224,7412706769198005296,1806058799,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,6268931268727059394,'b30edeeea9896dec',-7311132639136821178,-5538041860152244990,-7311132639136821178,-9223372036854775808,1806058795,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,7296134302276095291,'34723a5274e9dfd4',9202193840214891122,2489395880617866836,9202193840214891122,-9223372036854775808,1806058796,NULL,NULL,NULL);
INSERT INTO "present" VALUES(2,-2324223192364186798,'cfee2fb2ac322fa4',3358696445364242007,3672800858609888012,3358696445364242007,-9223372036854775808,1806058739,NULL,NULL,NULL);
CREATE TABLE stories (
    story INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    trigger TEXT NOT NULL,
    position INTEGER NOT NULL,
    subentry TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (story, inbox, trigger)
) WITHOUT ROWID;
CREATE TABLE waiting (
    announcement INTEGER NOT NULL,
    number INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    takers TEXT NOT NULL,
    done INTEGER NOT NULL,
    replay INTEGER NOT NULL,
    PRIMARY KEY (announcement, number, inbox)
) WITHOUT ROWID;
INSERT INTO "waiting" VALUES(1,0,'id:slow','[["4819e77b84dbedb8.0",-1,null]]',0,0);
CREATE TABLE words (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    words TEXT NOT NULL
);
INSERT INTO "words" VALUES(1,'d text the desk local north south 52.5 13.4');
INSERT INTO "words" VALUES(2,'c');
INSERT INTO "words" VALUES(3,'b');
INSERT INTO "words" VALUES(4,'old 2');
INSERT INTO "words" VALUES(5,'old 1');
INSERT INTO "words" VALUES(6,'a');
INSERT INTO "words" VALUES(7,'theirs');
CREATE INDEX items_newest ON items (feed, listed_at DESC, date DESC);
CREATE INDEX items_unread ON items (feed, listed_at DESC, date DESC) WHERE unread;
CREATE INDEX items_saved ON items (feed, listed_at DESC, date DESC) WHERE saved;
CREATE INDEX items_present ON items (feed, listed_at DESC, date DESC) WHERE present;
CREATE INDEX items_waiting ON items (feed) WHERE waiting;
CREATE INDEX items_watched ON items (feed) WHERE watched;
CREATE INDEX items_story ON items (story, feed) WHERE story IS NOT NULL;
COMMIT;
