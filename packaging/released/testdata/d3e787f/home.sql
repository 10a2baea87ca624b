-- The database of a home that d3e787f wrote while it drove Chromium on a fixture site. The changes that only its window
-- offers (a second version of a flow, settings, a new name) were made through the methods that the window calls.
BEGIN TRANSACTION;
CREATE TABLE activity (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    time        INTEGER NOT NULL,
    client      TEXT NOT NULL,
    tool        TEXT NOT NULL,
    browser     TEXT NOT NULL,
    site        TEXT NOT NULL,
    action      TEXT NOT NULL,
    detail      TEXT NOT NULL,
    locators    TEXT NOT NULL, -- JSON
    scopes      TEXT NOT NULL, -- JSON
    decision    TEXT NOT NULL,
    basis       TEXT NOT NULL,
    duration_ms INTEGER NOT NULL,
    outcome     TEXT NOT NULL
) STRICT;
INSERT INTO "activity" VALUES(1,1798284148148,'The command line','client add','','','Pair a new client named “Веб-чат”, and let pages on https://chat.example.com call Tabwarden','','null','[]','once','your answer',0,'ok');
INSERT INTO "activity" VALUES(2,1798284148229,'Test Agent','chrome_navigate','Chromium','http://app.test:35735','Open “http://app.test:35735/shop” in a new tab','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','always','your answer',1161,'ok');
INSERT INTO "activity" VALUES(3,1798284149762,'Test Agent','chrome_read_page','Chromium','http://app.test:35735','Read the page “Shop”','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed until 25 Jan',122,'ok');
INSERT INTO "activity" VALUES(4,1798284149937,'Test Agent','chrome_fill_or_select','Chromium','http://app.test:35735','Type “Ánh O''Neil” into field “Name”','','{"css":"#name","name":"Name","role":"textbox"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','task','your answer',363,'ok');
INSERT INTO "activity" VALUES(5,1798284150354,'Test Agent','chrome_fill_or_select','Chromium','http://app.test:35735','Type •••••• into field “Password”','','{"css":"#pw","name":"Password","role":"textbox"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','once','your answer',159,'ok');
INSERT INTO "activity" VALUES(6,1798284150567,'Test Agent','chrome_click_element','Chromium','http://app.test:35735','Click button “Order”','','{"css":"body \u003e form:nth-child(1) \u003e button:nth-child(3)","name":"Order","role":"button"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','granted','allowed for this task',446,'ok');
INSERT INTO "activity" VALUES(7,1798284151188,'Test Agent','chrome_javascript','Chromium','http://app.test:35735','Run this script: “return 6 * 7”','return 6 * 7','null','[{"scope":"page.script","origin":"http://app.test:35735"}]','once','your answer',186,'ok');
INSERT INTO "activity" VALUES(8,1798284151488,'Test Agent','chrome_click_element','Chromium','http://app.test:35735','Look for the element “#none”','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed for this task',22,'not_found');
INSERT INTO "activity" VALUES(9,1798284151537,'Test Agent','chrome_navigate','Chromium','http://denied.test:41679','Open “http://denied.test:41679/done” in a new tab','','null','[{"scope":"page.read","origin":"http://denied.test:41679"}]','deny','the user said no',0,'denied');
INSERT INTO "activity" VALUES(10,1798284151564,'Test Agent','chrome_navigate','Chromium','http://blocked.test:32889','Open “http://blocked.test:32889/done” in a new tab','','null','[{"scope":"page.read","origin":"http://blocked.test:32889"}]','block','the user blocked this site',0,'blocked_url');
INSERT INTO "activity" VALUES(11,1798284151581,'Unverified: calls itself test agent','get_windows_and_tabs','Chromium','','List the titles and addresses of your open tabs','','null','[{"scope":"tabs.list"}]','once','your answer',12,'ok');
INSERT INTO "activity" VALUES(12,1798284151876,'The command line','flow import','','','Import and publish “Place an order”, so that agents can ask to run it','','null','[]','once','your answer',0,'ok');
INSERT INTO "activity" VALUES(13,1798284153014,'Test Agent','flow.place-an-order','Chromium','http://app.test:35735','Run the flow “Place an order”, of 4 steps','','null','[{"scope":"page.act","origin":"http://app.test:35735"}]','task','your answer',1390,'ok');
INSERT INTO "activity" VALUES(14,1798284153028,'Test Agent','flow.place-an-order','Chromium','http://app.test:35735','Open “http://app.test:35735/shop”','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed for this task',279,'ok');
INSERT INTO "activity" VALUES(15,1798284153519,'Test Agent','flow.place-an-order','Chromium','http://app.test:35735','Type “Bea” into field “Name”','','{"css":"#name","name":"Name","role":"textbox"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','granted','allowed for this task',118,'ok');
INSERT INTO "activity" VALUES(16,1798284153693,'Test Agent','flow.place-an-order','Chromium','http://app.test:35735','Click button “Order”','','{"css":"body \u003e form:nth-child(1) \u003e button:nth-child(3)","name":"Order","role":"button"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','granted','allowed for this task',523,'ok');
INSERT INTO "activity" VALUES(17,1798284154326,'Test Agent','flow.place-an-order','Chromium','http://app.test:35735','Check that the text of the element “h1” is “Thank you”','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed for this task',78,'ok');
INSERT INTO "activity" VALUES(18,1798284157363,'Editor','flow.place-an-order','Chromium','http://app.test:35735','Run the flow “Place an order”, of 4 steps','','null','[{"scope":"page.act","origin":"http://app.test:35735"}]','task','your answer',2720,'flow_failed');
INSERT INTO "activity" VALUES(19,1798284157364,'Editor','flow.place-an-order','Chromium','http://app.test:35735','Open “http://app.test:35735/shop” in a new tab','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed for this task',830,'ok');
INSERT INTO "activity" VALUES(20,1798284158802,'Editor','flow.place-an-order','Chromium','http://app.test:35735','Type “Cy” into field “Name”','','{"css":"#name","name":"Name","role":"textbox"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','granted','allowed for this task',151,'ok');
INSERT INTO "activity" VALUES(21,1798284159023,'Editor','flow.place-an-order','Chromium','http://app.test:35735','Click button “Order”','','{"css":"body \u003e form:nth-child(1) \u003e button:nth-child(3)","name":"Order","role":"button"}','[{"scope":"page.act","origin":"http://app.test:35735"}]','granted','allowed for this task',331,'ok');
INSERT INTO "activity" VALUES(22,1798284159439,'Editor','flow.place-an-order','Chromium','http://app.test:35735','Check that the text of the element “h1” is “Paid”','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed for this task',535,'ok');
INSERT INTO "activity" VALUES(23,1798284159997,'Editor','flow.place-an-order','Chromium','http://app.test:35735','Take a picture, since the flow failed, of the page “Done”','','null','[{"scope":"page.read","origin":"http://app.test:35735"}]','granted','allowed for this task',86,'ok');
CREATE TABLE blocks (
    origin TEXT PRIMARY KEY,
    since  INTEGER NOT NULL
) STRICT;
INSERT INTO "blocks" VALUES('http://blocked.test:32889',1798284151565);
INSERT INTO "blocks" VALUES('https://bank.example.com',1798284154878);
CREATE TABLE clients (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    paired_as  TEXT NOT NULL UNIQUE, -- the first name, which "tabwarden stdio --client" goes on accepting
    token_hash BLOB NOT NULL UNIQUE,
    origin     TEXT NOT NULL,
    created    INTEGER NOT NULL,
    last_seen  INTEGER NOT NULL
, plain_names INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "clients" VALUES('WYPJXVBHEYPGO2JEBMV5BSJROH','Editor','Test Agent',X'9E6E8E5AF7DC7A769F70997436D0E1B5E8DB54F7700F0122FA357072C982DD83','',1798284143240,1798284147783,0);
INSERT INTO "clients" VALUES('2CPKZSM3PBTHU2Z2WHKYYVE7TQ','Веб-чат','Веб-чат',X'E1268CD9B508D588BBC2DB7C1511EAEF48DD562D33CE157C9C5B191A4194C38C','https://chat.example.com',1798284148152,0,1);
CREATE TABLE flow_runs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    flow    TEXT NOT NULL REFERENCES flows (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    client  TEXT NOT NULL,
    started INTEGER NOT NULL,
    took_ms INTEGER NOT NULL,
    error   TEXT NOT NULL,
    logs    TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO "flow_runs" VALUES(1,'flow_DRGOEASKPWIZ6GSE',1,'Test Agent',1798284153015,1389,'','[{"stepId":"1","step":"1","sentence":"Open “http://app.test:35735/shop”","status":"success","tookMs":293,"entry":14},{"stepId":"2","step":"2","sentence":"Type “{name}” into field “Name”","status":"success","tookMs":329,"entry":15},{"stepId":"3","step":"3","sentence":"Click button “Order”","status":"success","tookMs":578,"entry":16},{"stepId":"4","step":"4","sentence":"Check that the text of the element “h1” is “Thank you”","status":"success","tookMs":187,"entry":17}]');
INSERT INTO "flow_runs" VALUES(2,'flow_DRGOEASKPWIZ6GSE',2,'Editor',1798284157363,2610,'flow_failed: step 4 (Check that the text of the element “h1” is “Paid”) failed: assertion_failed: it is “Thank you”. The steps before it were done: look at the page before you run the flow again.','[{"stepId":"1","step":"1","sentence":"Open “http://app.test:35735/shop”","status":"success","tookMs":830,"entry":19},{"stepId":"2","step":"2","sentence":"Type “{name}” into field “Name”","status":"success","tookMs":760,"entry":20},{"stepId":"3","step":"3","sentence":"Click button “Order”","status":"success","tookMs":399,"entry":21},{"stepId":"4","step":"4","sentence":"Check that the text of the element “h1” is “Paid”","status":"failed","message":"assertion_failed: it is “Thank you”.","tookMs":619,"entry":23}]');
CREATE TABLE flow_versions (
    flow    TEXT NOT NULL REFERENCES flows (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    saved   INTEGER NOT NULL,
    body    TEXT NOT NULL, -- JSON, as in version 1 of the flow file
    PRIMARY KEY (flow, version)
) STRICT;
INSERT INTO "flow_versions" VALUES('flow_DRGOEASKPWIZ6GSE',1,1798284151877,'{"name":"Place an order","slug":"place-an-order","description":"Orders for a customer.","variables":[{"name":"name","default":"Ann"}],"steps":[{"do":"navigate","url":"http://app.test:35735/shop"},{"do":"fill","target":[{"by":"role","value":"Name","role":"textbox"}],"value":"{name}"},{"do":"click","target":[{"by":"role","value":"Order","role":"button"}]},{"do":"assert","target":[{"by":"css","value":"h1"}],"value":"Thank you","what":"text","timeoutMs":500}]}');
INSERT INTO "flow_versions" VALUES('flow_6IJNIXHLAVCEJG5L',1,1798284152378,'{"name":"Черновик from the Recorder","slug":"chernovik-from-the-recorder","steps":[{"do":"navigate","url":"http://app.test:35735/shop"},{"do":"click","target":[{"by":"role","value":"Order"},{"by":"css","value":"button"}]}]}');
INSERT INTO "flow_versions" VALUES('flow_V56YS4UOYJAHXORE',1,1798284152567,'{"name":"Deleted","slug":"deleted","steps":[{"do":"reload"}]}');
INSERT INTO "flow_versions" VALUES('flow_DRGOEASKPWIZ6GSE',2,1798284154875,'{"name":"Place an order","slug":"place-an-order","description":"Orders for a customer.","variables":[{"name":"name","default":"Ann"}],"steps":[{"do":"navigate","url":"http://app.test:35735/shop"},{"do":"fill","target":[{"by":"role","value":"Name","role":"textbox"}],"value":"{name}"},{"do":"click","target":[{"by":"role","value":"Order","role":"button"}]},{"do":"assert","target":[{"by":"css","value":"h1"}],"value":"Paid","what":"text","timeoutMs":500}]}');
CREATE TABLE flows (
    id        TEXT PRIMARY KEY,
    slug      TEXT NOT NULL,
    published INTEGER NOT NULL,
    version   INTEGER NOT NULL, -- the latest of flow_versions
    source    TEXT NOT NULL,
    notes     TEXT NOT NULL, -- JSON
    deleted   INTEGER NOT NULL -- when, or 0; the row stays a while so that deleting can be undone
) STRICT;
INSERT INTO "flows" VALUES('flow_DRGOEASKPWIZ6GSE','place-an-order',1,2,'Tabwarden','null',0);
INSERT INTO "flows" VALUES('flow_6IJNIXHLAVCEJG5L','chernovik-from-the-recorder',0,1,'Chrome DevTools Recorder','["Step 1 (setViewport) was left out: a flow does not change the size of your window.","Step 3 (customStep) was left out: “x” is another tool''s step.","Clicks go to the middle of their element, and not to the recorded point."]',0);
INSERT INTO "flows" VALUES('flow_V56YS4UOYJAHXORE','deleted',0,1,'Tabwarden','null',1798284152932);
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2026-12-26 11:22:23');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2026-12-26 11:22:23');
INSERT INTO "goose_db_version" VALUES(3,2,1,'2026-12-26 11:22:23');
CREATE TABLE grants (
    client_id     TEXT NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    profile_id    TEXT NOT NULL,
    profile_label TEXT NOT NULL,
    origin        TEXT NOT NULL,
    scope         TEXT NOT NULL,
    until         INTEGER NOT NULL,
    PRIMARY KEY (client_id, profile_id, origin, scope)
) STRICT;
INSERT INTO "grants" VALUES('WYPJXVBHEYPGO2JEBMV5BSJROH','662ad211-21ca-4ea1-bb5e-fe3bb4550dee','Chromium','http://app.test:35735','page.read',1800876148229);
CREATE TABLE origins (
    origin    TEXT PRIMARY KEY,
    allowed   INTEGER NOT NULL,
    last_seen INTEGER NOT NULL
) STRICT;
INSERT INTO "origins" VALUES('https://chat.example.com',1,0);
INSERT INTO "origins" VALUES('https://stranger.example.com',0,1798284151599);
INSERT INTO "origins" VALUES('https://notes.example.com',1,0);
CREATE TABLE pictures (
    entry  INTEGER PRIMARY KEY REFERENCES activity (id) ON DELETE CASCADE,
    time   INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;
CREATE TABLE profiles (
    slot    INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE
) STRICT;
INSERT INTO "profiles" VALUES(1,'662ad211-21ca-4ea1-bb5e-fe3bb4550dee');
CREATE TABLE settings (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    value TEXT NOT NULL -- JSON
) STRICT;
INSERT INTO "settings" VALUES(1,'{"access":true,"askEveryTime":false,"pairedOnly":false,"keepPictures":false,"backgroundTabs":true,"browserUrl":"","retentionDays":30,"jsonPrompter":true,"trayUsed":true,"guideClosed":false,"theme":"dark"}');
CREATE INDEX activity_client ON activity (client);
CREATE INDEX activity_site ON activity (site);
CREATE INDEX activity_outcome ON activity (outcome);
CREATE INDEX activity_client_outcome ON activity (client, outcome);
CREATE INDEX activity_site_outcome ON activity (site, outcome);
CREATE INDEX activity_client_site ON activity (client, site);
CREATE UNIQUE INDEX flows_slug ON flows (slug) WHERE deleted = 0;
CREATE INDEX flow_runs_flow ON flow_runs (flow, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',3);
INSERT INTO "sqlite_sequence" VALUES('activity',23);
INSERT INTO "sqlite_sequence" VALUES('flow_runs',2);
COMMIT;
