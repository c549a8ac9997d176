BEGIN TRANSACTION;
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    subentry TEXT NOT NULL,
    device TEXT NOT NULL,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    announced INTEGER NOT NULL
);
CREATE TABLE bodies (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    item TEXT NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO "bodies" VALUES(1,'{"key":"2c4f3db203616e51","guid":"TC1","title":"Orange alert for TC1","published":1806094800,"latitude":-17.8,"longitude":178.0,"fields":[["georss_point","-17.8 178.0"],["gdacs_alertlevel","Orange"],["gdacs_eventtype","TC"],["gdacs_fromdate","Fri, 26 Mar 2027 21:00:00 +0000"],["gdacs_todate","Fri, 26 Mar 2027 21:00:00 +0000"],["gdacs_country","Fiji, Tonga"],["gdacs_iso3","FJI"]]}','');
INSERT INTO "bodies" VALUES(2,'{"key":"0aa284eb5116db1d","guid":"https://example.org/wind","title":"High Wind Warning issued March 26 at 21:02 by NWS","summary":"Gusts to 70 mph.","text_digest":5759969216961720146,"link":"https://example.org/wind","updated":1806094920,"fields":[["cap_status","Actual"],["cap_severity","Severe"],["cap_expires","2027-03-26T22:00:00+00:00"],["cap_areadesc","Essen"],["cap_effective","2027-03-26T21:02:00+00:00"],["cap_geocode_valuename",["FIPS6","UGC"]],["cap_geocode_value",["002185","NWZ001"]],["cap_parameter_valuename","VTEC"],["cap_parameter_value","/O.NEW.KESN.HW.W.0011.000000T0000Z-270327T0100Z/"],["cap_event","High Wind Warning"]]}','Gusts to 70 mph.');
INSERT INTO "bodies" VALUES(3,'{"key":"4f8a4052c7e594ef","guid":"https://example.org/flood","title":"Flood Warning issued March 26 at 21:03 by NWS","summary":"Gusts to 70 mph.","text_digest":5759969216961720146,"link":"https://example.org/flood","updated":1806094980,"fields":[["cap_status","Actual"],["cap_severity","Severe"],["cap_expires","2027-03-26T21:30:00+00:00"],["cap_areadesc","Essen"],["cap_effective","2027-03-26T21:03:00+00:00"],["cap_geocode_valuename",["FIPS6","UGC"]],["cap_geocode_value",["002185","NWZ001"]],["cap_parameter_valuename","VTEC"],["cap_parameter_value","/O.NEW.KESN.FL.W.0002.000000T0000Z-270326T2130Z/"],["cap_event","Flood Warning"]]}','Gusts to 70 mph.');
INSERT INTO "bodies" VALUES(4,'{"key":"4452dbbcfd357b31","guid":"https://example.org/heat","title":"Heat Advisory issued March 26 at 21:01 by NWS","summary":"Gusts to 70 mph.","text_digest":5759969216961720146,"link":"https://example.org/heat","updated":1806094860,"fields":[["cap_status","Actual"],["cap_severity","Severe"],["cap_expires","2027-03-26T22:00:00+00:00"],["cap_areadesc","Essen"],["cap_effective","2027-03-26T21:01:00+00:00"],["cap_geocode_valuename",["FIPS6","UGC"]],["cap_geocode_value",["002185","NWZ001"]],["cap_parameter_valuename","VTEC"],["cap_parameter_value","/O.NEW.KESN.HT.Y.0003.000000T0000Z-270327T0100Z/"],["cap_event","Heat Advisory"]]}','Gusts to 70 mph.');
INSERT INTO "bodies" VALUES(5,'{"key":"0cd4918bea6e3f15","guid":"https://example.org/fog","title":"Fog Advisory issued March 26 at 21:00 by NWS","summary":"Gusts to 70 mph.","text_digest":5759969216961720146,"link":"https://example.org/fog","updated":1806094800,"fields":[["cap_status","Actual"],["cap_severity","Minor"],["cap_expires","2027-03-26T22:00:00+00:00"],["cap_areadesc","Essen"],["cap_effective","2027-03-26T21:00:00+00:00"],["cap_geocode_valuename",["FIPS6","UGC"]],["cap_geocode_value",["002185","NWZ001"]],["cap_parameter_valuename","VTEC"],["cap_parameter_value","/O.NEW.KESN.FG.Y.0001.000000T0000Z-270327T0100Z/"],["cap_event","Fog Advisory"]]}','Gusts to 70 mph.');
CREATE TABLE deliveries (id TEXT NOT NULL UNIQUE, delivery TEXT NOT NULL);
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    subentry TEXT NOT NULL UNIQUE,
    record TEXT NOT NULL DEFAULT '{}',
    state TEXT NOT NULL DEFAULT '{}',
    paused INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "feeds" VALUES(1,'01MB18PZN3KEY7MQJJNQKTY0SG','{"urls":["http://host0.test:8080/0.xml"],"validators":{"body":435506430284663740},"total":3,"title":"Weather","filter":8870563929827510230,"reading":"2 None None"}','{"last_poll_at":1806095100.0,"new_items":3,"polls":2}',0);
INSERT INTO "feeds" VALUES(2,'01MB18PZSXXC98F5PF0AAEQ7BY','{"urls":["http://host1.test:8080/1.xml"],"validators":{"body":17065283881578237155},"title":"Weather","filter":8870563929827510230,"reading":"2 None None"}','{"last_poll_at":1806094800.0,"polls":1}',0);
CREATE TABLE gone (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER,
    PRIMARY KEY (feed, turn)
) WITHOUT ROWID;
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
INSERT INTO "items" VALUES(1,2,'2c4f3db203616e51',1806094800.0,1806094800,1806094800.0,NULL,NULL,'[]',0,0,0,0,0,NULL,1,9.0e+999,0,0);
INSERT INTO "items" VALUES(2,1,'0aa284eb5116db1d',1806094920.0,1806094920,1806095100.0,1806095100.0,1806095100.0,'[]',0,1,0,0,0,-6521366383943352728,1,1806098400.0,0,1);
INSERT INTO "items" VALUES(3,1,'4f8a4052c7e594ef',1806094980.0,1806094980,1806095100.0,1806095100.0,1806095100.0,'[]',0,1,0,0,0,-362733045977918949,1,1806096600.0,0,1);
INSERT INTO "items" VALUES(4,1,'4452dbbcfd357b31',1806094860.0,1806094860,1806095100.0,1806095100.0,1806095100.0,'[]',0,1,0,0,0,4866024921730613575,1,1806098400.0,0,1);
INSERT INTO "items" VALUES(5,1,'0cd4918bea6e3f15',1806094800.0,1806094800,1806095100.0,1806095100.0,NULL,'[]',1,1,0,0,0,47734081090815869,1,1806098400.0,0,1);
CREATE TABLE lanes (lane TEXT PRIMARY KEY, last_sent REAL NOT NULL) WITHOUT ROWID;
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
CREATE TABLE present (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER,
    PRIMARY KEY (feed, entry)
) WITHOUT ROWID;
INSERT INTO "present" VALUES(1,-8646728818350234927,'0aa284eb5116db1d',7516760341497995733,7516760341497995733,-7777172689673071532,-3463402819893055662,1806094920,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,-8137086856957760998,'4f8a4052c7e594ef',-8553494689712876825,-8553494689712876825,-7588764399137167109,-3463402819893055662,1806094980,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,-7394200270806947941,'0cd4918bea6e3f15',-1668371456679865651,-1668371456679865651,3090038146167642657,-3463402819893055662,1806094800,NULL,NULL,NULL);
INSERT INTO "present" VALUES(1,-3453546930377068861,'4452dbbcfd357b31',5574321384805463530,5574321384805463530,2125538131142776084,-3463402819893055662,1806094860,NULL,NULL,NULL);
INSERT INTO "present" VALUES(2,2811916659803364188,'2c4f3db203616e51',4150286693015083964,-9223372036854775808,-6514845538423905611,-9223372036854775808,1806094800,NULL,NULL,NULL);
CREATE TABLE sieves (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    block INTEGER NOT NULL,
    bits BLOB NOT NULL,
    PRIMARY KEY (feed, block)
);
CREATE TABLE stories (
    story INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    trigger TEXT NOT NULL,
    position INTEGER NOT NULL,
    subentry TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (story, inbox, trigger)
) WITHOUT ROWID;
CREATE TABLE trigrams (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    bits_0 INTEGER, bits_1 INTEGER, bits_2 INTEGER, bits_3 INTEGER,
    bits_4 INTEGER, bits_5 INTEGER, bits_6 INTEGER, bits_7 INTEGER,
    bits_8 INTEGER, bits_9 INTEGER, bits_10 INTEGER, bits_11 INTEGER,
    bits_12 INTEGER, bits_13 INTEGER, bits_14 INTEGER, bits_15 INTEGER
);
INSERT INTO "trigrams" VALUES(1,1125899906842752,56374160179347456,1325467864353738752,155656349315760130,146648462866284546,576460752303423488,1324770773981790336,40567581018423296,1153484455634010112,20318974881300480,0,18014398509481984,36028797021061120,17729624997888,-9077985813337210880,2309220708938416128);
INSERT INTO "trigrams" VALUES(2,158822255609513473,669171847636975616,4612550235103691308,6061862690626733056,198738925815104520,82331800055120384,-7860751674262919164,5476553073037951488,1153625329789575170,320318523521892352,-4610137906055347967,432486852562780162,375214940048326656,5344101723357052930,1874487007598608456,5359283832019386368);
INSERT INTO "trigrams" VALUES(3,10150691349202433,669171856225861632,4756665422642676268,1526720273678599168,208872024976688136,226446979541041664,-8004831677966686204,864831870238474752,703687743774720,320318523505115136,-4466444930444296127,360288523183980546,-8848157096806449152,5416159317394980866,1874487005451124810,5360409731389358080);
INSERT INTO "trigrams" VALUES(4,156500224490079745,597114253867483140,4612585419006018092,1161928703861588992,198175975861683208,-4529354226962202104,-8007118662152456156,864831865943507456,144819013258584064,351914098247598080,-4466304192952008447,432486852562780162,375285308792504384,5344242460845408258,146230648447696968,5359283865842253824);
INSERT INTO "trigrams" VALUES(5,154248287237441025,669171847636975620,4612550234566820396,9033724972762112,198175976130118664,-9151173344551173620,1216253374702311460,864831865943507488,144819013258584064,1221038448995991552,-4610384196655767487,432486852562780162,303157346010398784,5344101731946987522,149608348168224832,5359283865846448128);
CREATE TABLE waiting (
    announcement INTEGER NOT NULL,
    number INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    takers TEXT NOT NULL,
    done INTEGER NOT NULL,
    replay INTEGER NOT NULL,
    PRIMARY KEY (announcement, number, inbox)
) WITHOUT ROWID;
CREATE TABLE words (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    words TEXT NOT NULL
);
INSERT INTO "words" VALUES(1,'orange alert for tc1 -17.8 178.0 tc fri, 26 mar 2027 21:00:00 +0000 fiji, tonga fji');
INSERT INTO "words" VALUES(2,'high wind warning issued march 26 at 21:02 by nws gusts to 70 mph. actual severe 2027-03-26t22:00:00+00:00 essen 2027-03-26t21:02:00+00:00 fips6 ugc 002185 nwz001 vtec /o.new.kesn.hw.w.0011.000000t0000z-270327t0100z/');
INSERT INTO "words" VALUES(3,'flood warning issued march 26 at 21:03 by nws gusts to 70 mph. actual severe 2027-03-26t21:30:00+00:00 essen 2027-03-26t21:03:00+00:00 fips6 ugc 002185 nwz001 vtec /o.new.kesn.fl.w.0002.000000t0000z-270326t2130z/');
INSERT INTO "words" VALUES(4,'heat advisory issued march 26 at 21:01 by nws gusts to 70 mph. actual severe 2027-03-26t22:00:00+00:00 essen 2027-03-26t21:01:00+00:00 fips6 ugc 002185 nwz001 vtec /o.new.kesn.ht.y.0003.000000t0000z-270327t0100z/');
INSERT INTO "words" VALUES(5,'fog advisory issued march 26 at 21:00 by nws gusts to 70 mph. actual minor 2027-03-26t22:00:00+00:00 essen 2027-03-26t21:00:00+00:00 fips6 ugc 002185 nwz001 vtec /o.new.kesn.fg.y.0001.000000t0000z-270327t0100z/');
CREATE INDEX items_newest ON items (feed, listed_at DESC, date DESC);
CREATE INDEX items_unread ON items (feed, listed_at DESC, date DESC) WHERE unread;
CREATE INDEX items_saved ON items (feed, listed_at DESC, date DESC) WHERE saved;
CREATE INDEX items_present ON items (feed, listed_at DESC, date DESC) WHERE present;
CREATE INDEX items_waiting ON items (feed) WHERE waiting;
CREATE INDEX items_watched ON items (feed) WHERE watched;
CREATE INDEX items_story ON items (story, feed) WHERE story IS NOT NULL;
COMMIT;
PRAGMA user_version = 1;
