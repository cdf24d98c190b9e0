-- format-2-account.store, made into a dump as format-1.sql is.
CREATE TABLE "Bag" (
    _key bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    name_original text COLLATE pg_catalog."C"
);
CREATE TABLE "Mail" (
    _key bigint NOT NULL,
    _entity text COLLATE pg_catalog."C",
    text_2 text COLLATE pg_catalog."C",
    text_original_2 text COLLATE pg_catalog."C",
    text_order bytea,
    text_words text COLLATE pg_catalog."C",
    text_source text COLLATE pg_catalog."C",
    code uuid,
    weight bigint,
    route text COLLATE pg_catalog."C",
    bag_key bigint,
    bag_position bigint
);
CREATE TABLE "Mail_marks" (
    owner_key bigint NOT NULL,
    member_key bigint NOT NULL,
    member_position bigint,
    owner_position bigint
);
CREATE TABLE "Mark" (
    _key bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    name_original text COLLATE pg_catalog."C"
);
CREATE TABLE _roost_counters (
    counter bigint NOT NULL,
    next bigint NOT NULL
);
CREATE TABLE _roost_history (
    number bigint NOT NULL,
    "time" double precision,
    author text COLLATE pg_catalog."C",
    program text COLLATE pg_catalog."C",
    process bigint,
    changes bytea,
    settled bigint
);
CREATE TABLE _roost_metadata (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE SEQUENCE _roost_numbers
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE _roost_sync_links (
    link bigint NOT NULL,
    holder bigint NOT NULL,
    target bigint,
    "position" bigint
);
CREATE TABLE _roost_sync_losses (
    id uuid NOT NULL,
    version bigint,
    "time" bigint,
    content text COLLATE pg_catalog."C"
);
CREATE TABLE _roost_sync_pairs (
    link bigint NOT NULL,
    owner bigint NOT NULL,
    member bigint NOT NULL,
    version bigint,
    stamp bigint,
    since bigint,
    marks bytea,
    present bigint,
    "position" bigint,
    inverse_position bigint
);
CREATE TABLE _roost_sync_rows (
    root bigint NOT NULL,
    key bigint NOT NULL,
    version bigint,
    stamp bigint,
    since bigint,
    marks bytea,
    id uuid,
    entity bigint,
    state bigint,
    others bytea,
    count bigint
);
CREATE TABLE _roost_sync_state (
    name text NOT NULL COLLATE pg_catalog."C",
    value text COLLATE pg_catalog."C"
);
CREATE TABLE _roost_sync_uploads (
    hash text NOT NULL COLLATE pg_catalog."C",
    start bigint NOT NULL,
    "time" bigint,
    bytes bytea
);
CREATE TABLE _roost_sync_versions (
    version bigint NOT NULL,
    mark bigint
);
INSERT INTO "Bag" VALUES (14, 'east', NULL);
INSERT INTO "Mail" VALUES (1, 'Letter', 'Café 2', NULL, '\x67646f6b09542000fb0500ff02', ' cafe  2 ', 'Café 2', '9c03b8ed-1cb4-4076-86bb-5b43ea113b7d', 20, '[{"floor":2,"town":"Bath"}]', 14, 4096);
INSERT INTO "Mail" VALUES (8, 'Postcard', 'Café 10', NULL, '\x67646f6b09551000fb0500ff02', ' cafe  10 ', 'Café 10', '8df2d7e8-cea1-498d-92c3-5b51095e1db5', NULL, NULL, 14, 3072);
INSERT INTO "Mail_marks" VALUES (1, 14, 5120, 5120);
INSERT INTO "Mail_marks" VALUES (1, 15, 6144, 6144);
INSERT INTO "Mark" VALUES (14, 'late', NULL);
INSERT INTO "Mark" VALUES (15, 'urgent', NULL);
INSERT INTO _roost_counters VALUES (0, 9);
INSERT INTO _roost_counters VALUES (1, 2);
INSERT INTO _roost_counters VALUES (2, 7);
INSERT INTO _roost_counters VALUES (7, 14);
INSERT INTO _roost_counters VALUES (8, 15);
INSERT INTO _roost_counters VALUES (9, 20);
INSERT INTO _roost_history VALUES (1, 820455102.1411285, 'roost.sync', 'RoostPackageTests.xctest', 14712, '\x0001000101010000020001010200', NULL);
INSERT INTO _roost_history VALUES (2, 820455102.2071086, NULL, 'RoostPackageTests.xctest', 14712, '\x0102010d01010200', NULL);
INSERT INTO _roost_history VALUES (3, 820455102.29005, NULL, 'RoostPackageTests.xctest', 14712, '\x', NULL);
INSERT INTO _roost_history VALUES (4, 820455102.303348, NULL, 'RoostPackageTests.xctest', 14712, '\x000800010e010002020001020100', NULL);
INSERT INTO _roost_history VALUES (5, 820455102.3157818, 'roost.sync', 'RoostPackageTests.xctest', 14712, '\x000900010e02000101010f010801000102010f01010100010201110101010001080110010e0100', NULL);
INSERT INTO _roost_metadata VALUES ('natural order', '1');
INSERT INTO _roost_metadata VALUES ('identifier', '0B7712B8-0572-4FEA-9529-D847632A4D73');
INSERT INTO _roost_metadata VALUES ('catalog', '{"entities":[{"attributes":[{"columns":[{"isOptional":false,"name":"text_2","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"text_original_2","path":[],"role":"remainder","type":"json"}],"formerIDs":[4],"id":3,"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"text","orderColumns":[{"isOptional":false,"name":"text_order","path":[],"role":"order","type":"data"},{"isOptional":false,"name":"text_words","path":[],"role":"words","type":"text"},{"isOptional":false,"name":"text_source","path":[],"role":"source","type":"text"}],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"code","path":[],"role":"value","type":"uuid"}],"id":11,"initialValue":{"kind":"uuid"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"code","orderColumns":[],"retiredColumns":[]}],"firstKey":7,"id":7,"indexes":[{"isUnique":false,"paths":[["text"]]}],"isRetired":false,"name":"Mail","relationships":[{"deleteRule":"nullify","destination":"Bag","id":15,"inverse":"mail","isOptional":true,"isRetired":false,"isToMany":false,"link":{"inversePosition":"bag_position","kind":"ownerColumn","member":"bag_key","owner":"_key","table":"Mail"},"maximumCount":0,"minimumCount":0,"name":"bag"},{"deleteRule":"nullify","destination":"Mark","id":17,"inverse":"mail","isOptional":false,"isRetired":false,"isToMany":true,"link":{"inversePosition":"owner_position","kind":"joinTable","member":"member_key","owner":"owner_key","position":"member_position","table":"Mail_marks"},"maximumCount":0,"minimumCount":0,"name":"marks"}],"searchPaths":[["text"]],"table":"Mail"},{"attributes":[{"columns":[{"isOptional":false,"name":"name","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"name_original","path":[],"role":"remainder","type":"json"}],"id":10,"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"name","orderColumns":[],"retiredColumns":[]}],"firstKey":14,"id":8,"indexes":[{"isUnique":true,"paths":[["name"]]}],"isRetired":false,"name":"Bag","relationships":[{"deleteRule":"cascade","destination":"Mail","id":16,"inverse":"bag","isOptional":false,"isRetired":false,"isToMany":true,"link":{"kind":"memberColumn","member":"_key","owner":"bag_key","position":"bag_position","table":"Mail"},"maximumCount":0,"minimumCount":0,"name":"mail"}],"table":"Bag"},{"attributes":[{"columns":[{"isOptional":false,"name":"name","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"name_original","path":[],"role":"remainder","type":"json"}],"id":12,"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"name","orderColumns":[],"retiredColumns":[]}],"firstKey":14,"id":9,"indexes":[],"isRetired":false,"name":"Mark","relationships":[{"deleteRule":"nullify","destination":"Mail","id":18,"inverse":"marks","isOptional":false,"isRetired":false,"isToMany":true,"link":{"inversePosition":"member_position","kind":"joinTable","member":"owner_key","owner":"member_key","position":"owner_position","table":"Mail_marks"},"maximumCount":0,"minimumCount":0,"name":"mail"}],"table":"Mark"},{"attributes":[],"formerNames":["Card"],"id":1,"indexes":[],"isRetired":false,"keyShifts":[7],"name":"Postcard","originalName":"Card","parent":"Mail","relationships":[],"table":"Mail"},{"attributes":[{"columns":[{"isOptional":false,"name":"weight","path":[],"role":"value","type":"integer"}],"id":13,"initialValue":{"json":"0","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"weight","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"route","path":[],"role":"value","type":"json"}],"form":{"list":{"members":{"town":"String"}}},"fullForm":{"list":{"members":{"floor":{"note":{"retired":{}},"noted":{"optional":{"optional":"Int64"}}},"town":"String"}}},"id":14,"initialValue":{"json":"[]","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"route","orderColumns":[],"retiredColumns":[]}],"id":2,"indexes":[],"isRetired":false,"name":"Letter","parent":"Mail","relationships":[],"table":"Mail"}],"hasDeparted":false,"ledger":{"featuresToRead":[],"featuresToWrite":["sync 1","search 1"],"hasPlan":true,"shapes":[{"numbers":"1 3 2 6 4 5","outline":"26538235e1398a41","stageCount":0,"types":"fde874900900bcae","version":"1.0.0"},{"head":2,"numbers":"8 10 16 2 14 13 7 11 3 15 17 9 12 18 1","outline":"dd16edac397f7260","stageCount":1,"types":"cd1a34e1e72dd42e","version":"2.0.0"}],"stageCount":1},"nextID":19,"version":"2.0.0"}');
INSERT INTO _roost_metadata VALUES ('fingerprint', 'aad910aad5afa58c');
INSERT INTO _roost_metadata VALUES ('format', '2');
INSERT INTO _roost_metadata VALUES ('key floor', '820455266322178 server 1798762466.064407 16394');
INSERT INTO _roost_sync_links VALUES (15, 1, 14, 4096);
INSERT INTO _roost_sync_links VALUES (15, 8, 14, 3072);
INSERT INTO _roost_sync_losses VALUES ('af3b22d9-c589-3046-2248-dd15ed8b1b34', 10, 820455102309875, '{"model":"Letter","reason":"deleted","row":"0ec3c06b-24cd-3a74-200c-d4c313aa3442","time":820455102309875,"values":{"text":"\"edited\""}}');
INSERT INTO _roost_sync_pairs VALUES (17, 1, 14, 18, 820455102300340, 18, NULL, 1, 5120, 5120);
INSERT INTO _roost_sync_pairs VALUES (17, 1, 15, 20, 820455102300340, 20, NULL, 1, 6144, 6144);
INSERT INTO _roost_sync_rows VALUES (7, 1, 16, 820455102124258, 1, '\x0d00000000000000e290ea1633ea020005000000000000000f00000000000000b440ed1633ea02000a00000000000000f1ffffffffffffffb440ed1633ea02000a00000000000000', '0ec3c06b-24cd-3a74-200c-d4c313aa3441', 2, 0, NULL, 1);
INSERT INTO _roost_sync_rows VALUES (7, 2, 8, 820455102124258, 8, NULL, '0ec3c06b-24cd-3a74-200c-d4c313aa3442', 2, 1, NULL, 1);
INSERT INTO _roost_sync_rows VALUES (7, 8, 15, 820455102124258, 1, '\x0f00000000000000b440ed1633ea02000a00000000000000f1ffffffffffffffb440ed1633ea02000a00000000000000', 'be1a4dbd-1b4c-9141-ecb0-13192badf3a0', 1, 0, NULL, 1);
INSERT INTO _roost_sync_rows VALUES (8, -14, -4503599627370483, 0, 0, NULL, 'f7c1dc0b-0cef-dc72-23b4-cb00e2ba7583', 8, 2, '\x33333133313635352d613733392d666334342d313666372d666633623138376464393838', 1);
INSERT INTO _roost_sync_rows VALUES (8, 14, 7, 820455102303348, 7, NULL, '33131655-a739-fc44-16f7-ff3b187dd988', 8, 0, NULL, 1);
INSERT INTO _roost_sync_rows VALUES (9, 14, 11, 820455102300340, 9, NULL, '8bd8fa1b-e4c9-efcd-23c3-9bb469dcbd33', 9, 0, NULL, 2);
INSERT INTO _roost_sync_state VALUES ('migrations', '{"hookSaves":[[2,2]],"successors":{"4":3,"5":13,"6":14}}');
INSERT INTO _roost_sync_state VALUES ('progress', '{"acknowledged":0,"fingerprint":"aad910aad5afa58c","highestPosition":0,"links":[{"backward":16,"forward":15,"isColumn":true,"number":15,"roots":[7,8]},{"backward":18,"forward":17,"isColumn":false,"number":17,"roots":[7,9]}],"offersAll":false,"offset":0,"role":"server","version":20}');
INSERT INTO _roost_sync_state VALUES ('scanned', '5');
INSERT INTO _roost_sync_versions VALUES (4, 480746185587422);
INSERT INTO _roost_sync_versions VALUES (6, 558319355715421);
INSERT INTO _roost_sync_versions VALUES (20, 545587454392376);
SELECT pg_catalog.setval('_roost_numbers', 1, false);
ALTER TABLE ONLY "Bag"
    ADD CONSTRAINT "Bag_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Mail_marks"
    ADD CONSTRAINT "Mail_marks_pkey" PRIMARY KEY (owner_key, member_key);
ALTER TABLE ONLY "Mail"
    ADD CONSTRAINT "Mail_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Mark"
    ADD CONSTRAINT "Mark_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY _roost_counters
    ADD CONSTRAINT _roost_counters_pkey PRIMARY KEY (counter);
ALTER TABLE ONLY _roost_history
    ADD CONSTRAINT _roost_history_pkey PRIMARY KEY (number);
ALTER TABLE ONLY _roost_metadata
    ADD CONSTRAINT _roost_metadata_pkey PRIMARY KEY (name);
ALTER TABLE ONLY _roost_sync_links
    ADD CONSTRAINT _roost_sync_links_pkey PRIMARY KEY (link, holder);
ALTER TABLE ONLY _roost_sync_losses
    ADD CONSTRAINT _roost_sync_losses_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _roost_sync_pairs
    ADD CONSTRAINT _roost_sync_pairs_pkey PRIMARY KEY (link, owner, member);
ALTER TABLE ONLY _roost_sync_rows
    ADD CONSTRAINT _roost_sync_rows_pkey PRIMARY KEY (root, key);
ALTER TABLE ONLY _roost_sync_state
    ADD CONSTRAINT _roost_sync_state_pkey PRIMARY KEY (name);
ALTER TABLE ONLY _roost_sync_uploads
    ADD CONSTRAINT _roost_sync_uploads_pkey PRIMARY KEY (hash, start);
ALTER TABLE ONLY _roost_sync_versions
    ADD CONSTRAINT _roost_sync_versions_pkey PRIMARY KEY (version);
CREATE UNIQUE INDEX "Bag_name_25bd02ad" ON "Bag" USING btree (substr(name, 1, 200) NULLS FIRST, (
CASE
    WHEN (length(name) > 200) THEN sha256((replace(name, '\'::text, '\\'::text))::bytea)
    ELSE '\x'::bytea
END));
CREATE INDEX "Mail_bag_key_bag_position_e8babc33" ON "Mail" USING btree (bag_key NULLS FIRST, bag_position NULLS FIRST);
CREATE INDEX "Mail_marks_member_key_f46a5b88" ON "Mail_marks" USING btree (member_key NULLS FIRST);
CREATE INDEX "Mail_text_2_38c293d0" ON "Mail" USING btree (substr(text_2, 1, 200) NULLS FIRST);
CREATE INDEX "Mail_text_2_text_source_a09be86c" ON "Mail" USING btree (((_key + 0))) WHERE (((text_2 IS NULL) <> (text_source IS NULL)) OR (text_2 <> text_source));
CREATE INDEX "Mail_text_order_4a692280" ON "Mail" USING btree (substr(text_order, 1, 200) NULLS FIRST);
CREATE INDEX "Mail_text_words_8e7cd1d" ON "Mail" USING gin (array_to_tsvector(
CASE
    WHEN (octet_length(COALESCE(text_words, ''::text)) <= 200000) THEN array_remove(string_to_array(COALESCE(text_words, ''::text), ' '::text), ''::text)
    ELSE ARRAY['*'::text]
END));
CREATE INDEX _roost_sync_losses_time_19b6c886 ON _roost_sync_losses USING btree ("time" NULLS FIRST);
CREATE INDEX _roost_sync_losses_version_2dfb7d65 ON _roost_sync_losses USING btree (version NULLS FIRST);
CREATE INDEX _roost_sync_pairs_link_member_58c74d27 ON _roost_sync_pairs USING btree (link NULLS FIRST, member NULLS FIRST);
CREATE INDEX _roost_sync_pairs_version_86c4f535 ON _roost_sync_pairs USING btree (version NULLS FIRST);
CREATE UNIQUE INDEX _roost_sync_rows_id_f32b6cfa ON _roost_sync_rows USING btree (id NULLS FIRST);
CREATE INDEX _roost_sync_rows_version_9ec87a9b ON _roost_sync_rows USING btree (version NULLS FIRST);
