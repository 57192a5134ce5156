-- A store as schema version 1 wrote it: a pruned start, three indexed events and one in the tail.
-- Never regenerate it. Later versions must keep opening it.
PRAGMA application_id = 1131106926;
PRAGMA user_version = 1;
CREATE TABLE entries (key TEXT NOT NULL UNIQUE, prunable_after INTEGER, value TEXT NOT NULL);
INSERT INTO entries VALUES ('limit/["support","total","alice"]', NULL, '{"agent":"support","limit":"total","by":"alice","max":"50","used":"40.5","buckets":[[1798920345231,1798920345231,"40.5"]]}');
CREATE TABLE events (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL,
    type TEXT NOT NULL, agent TEXT, tool TEXT, verdict TEXT, rule TEXT,
    call TEXT, conversation TEXT, user TEXT,
    chain TEXT NOT NULL, seq INTEGER NOT NULL, hash TEXT NOT NULL, text TEXT NOT NULL
  );
INSERT INTO events VALUES (1021, 1798920345231, 'before', 'support', 'refund', 'allow', NULL, 'myeuq5xkx4f3f32db53aex100', 'c1', 'alice', '8370d176023e4a29', 1021, 'c643c1d72b5b26d71a4124923876de4936932c21eeeca88a377a780ac0ef70e3', '{"type":"before","time":1798920345231,"call":"myeuq5xkx4f3f32db53aex100","agent":"support","tool":"refund","user":"alice","conversation":"c1","args":{"amount":40.5},"risk":"high","policy":"73353a910cc941be","verdict":"allow","toolTrust":100}');
INSERT INTO events VALUES (1022, 1798920345248, 'after', 'support', 'refund', 'allow', NULL, 'myeuq5xkx4f3f32db53aex100', 'c1', 'alice', '8370d176023e4a29', 1022, '701820c4ecfd95d972e7b15470ce31d8d061d80b921a71a83c5ee78115776aa4', '{"type":"after","time":1798920345248,"call":"myeuq5xkx4f3f32db53aex100","agent":"support","tool":"refund","user":"alice","conversation":"c1","args":{"amount":40.5},"risk":"high","policy":"73353a910cc941be","verdict":"allow","outcome":"succeeded","durationMs":0.839,"result":"ok"}');
INSERT INTO events VALUES (1023, 1798920345251, 'before', 'support', 'refund', 'block', 'limits', 'myeuq5yax4f3f32db53aex100', 'c1', 'alice', '8370d176023e4a29', 1023, 'ee29c1376dd8cdfffceda4184eeb82fddfa579d231581fc500ffbda06e9da3b5', '{"type":"before","time":1798920345251,"call":"myeuq5yax4f3f32db53aex100","agent":"support","tool":"refund","user":"alice","conversation":"c1","args":{"amount":20},"risk":"high","policy":"73353a910cc941be","verdict":"block","rule":"limits","reason":"The call to refund did not run. It would pass the limit \"total\" of 50. Only 9.5 is left; stay within that, or tell the user.","place":{"path":"agents.support.declared_tools.refund.limits[0]"},"toolTrust":100}');
INSERT INTO events VALUES (1024, 1798920345259, 'before', 'support', 'delete', 'block', 'declared_tools', 'myeuq5yix4f3f32db53aex100', NULL, 'bob', '8370d176023e4a29', 1024, '68cf2e7ac619262e7d5a99a2e6979a6c530ceb046ff52824873a7d979ebf5fd2', '{"type":"before","time":1798920345259,"call":"myeuq5yix4f3f32db53aex100","agent":"support","tool":"delete","user":"bob","args":{},"risk":"high","policy":"73353a910cc941be","verdict":"block","rule":"declared_tools","reason":"The call to delete did not run. It is not among the tools declared for support. Do not try it again; tell the user that it is not available.","place":{"path":"agents.support.declared_tools"},"toolTrust":0}');
CREATE TABLE anchors (
    chain TEXT PRIMARY KEY, seq INTEGER NOT NULL, hash TEXT NOT NULL, id INTEGER NOT NULL
  );
INSERT INTO anchors VALUES ('8370d176023e4a29', 1020, 'bddd1ae2bd5952e0c60e540d0fb03e7110eb84d942e962a89d429c99be3729de', 1020);
CREATE INDEX anchors_by_id ON anchors (id);
CREATE TABLE kinds (
    id INTEGER PRIMARY KEY, type TEXT NOT NULL, agent TEXT, tool TEXT, verdict TEXT, rule TEXT
  );
INSERT INTO kinds VALUES (1, 'before', 'support', 'refund', 'allow', NULL);
INSERT INTO kinds VALUES (2, 'after', 'support', 'refund', 'allow', NULL);
INSERT INTO kinds VALUES (3, 'before', 'support', 'refund', 'block', 'limits');
CREATE INDEX kinds_by_fields ON kinds (tool, agent, type, verdict, rule);
CREATE TABLE blocks (
    block INTEGER PRIMARY KEY, earliest INTEGER NOT NULL, latest INTEGER NOT NULL,
    kind BLOB NOT NULL, call BLOB NOT NULL, conversation BLOB NOT NULL, user BLOB NOT NULL,
    time BLOB NOT NULL
  );
INSERT INTO blocks VALUES (0, 1798920345231, 1798920345251, unhex(hex(zeroblob(4084)) || '010000000200000003000000'), unhex(hex(zeroblob(4084)) || 'cb74066acb74066a36c02bd3'), unhex(hex(zeroblob(4084)) || 'd9df2988d9df2988d9df2988'), unhex(hex(zeroblob(4084)) || 'e7132287e7132287e7132287'), unhex(hex(zeroblob(8169)) || 'f06821802d7a4200006a21802d7a4200306a21802d7a42'));
