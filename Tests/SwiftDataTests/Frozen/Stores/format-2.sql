-- format-2.store, made into a dump as format-1.sql is.
CREATE TABLE "Book" (
    _key bigint NOT NULL,
    title text COLLATE pg_catalog."C",
    title_original text COLLATE pg_catalog."C",
    price numeric,
    shelf_key bigint,
    shelf_position bigint,
    prequel_key bigint
);
CREATE TABLE "Book_tags" (
    owner_key bigint NOT NULL,
    member_key bigint NOT NULL,
    member_position bigint,
    owner_position bigint
);
CREATE TABLE "Sample" (
    _key bigint NOT NULL,
    bool boolean,
    "int" bigint,
    int8 bigint,
    int16 bigint,
    int32 bigint,
    int64 bigint,
    uint numeric,
    uint8 bigint,
    uint16 bigint,
    uint32 bigint,
    uint64 numeric,
    double double precision,
    "float" double precision,
    "decimal" numeric,
    date double precision,
    text text COLLATE pg_catalog."C",
    text_original text COLLATE pg_catalog."C",
    uuid uuid,
    url text COLLATE pg_catalog."C",
    data bytea,
    suit text COLLATE pg_catalog."C",
    suit_original text COLLATE pg_catalog."C",
    level bigint,
    level_original text COLLATE pg_catalog."C",
    figure text COLLATE pg_catalog."C",
    sparse text COLLATE pg_catalog."C",
    sparse_text text COLLATE pg_catalog."C",
    sparse_number bigint,
    parcel text COLLATE pg_catalog."C",
    parcel_sparse_text text COLLATE pg_catalog."C",
    parcel_sparse_number bigint,
    parcel_flag boolean,
    parcel_big numeric,
    parcel_weight double precision,
    parcel_date double precision,
    parcel_price numeric,
    parcel_uuid uuid,
    parcel_url text COLLATE pg_catalog."C",
    parcel_data bytea,
    parcel_suits text COLLATE pg_catalog."C",
    range text COLLATE pg_catalog."C",
    texts text COLLATE pg_catalog."C",
    doubles text COLLATE pg_catalog."C",
    parcels text COLLATE pg_catalog."C",
    suits text COLLATE pg_catalog."C",
    "byName" text COLLATE pg_catalog."C",
    "byNumber" text COLLATE pg_catalog."C",
    whole text COLLATE pg_catalog."C",
    transformed bytea,
    "order" bigint,
    "oRDER_2" bigint,
    xmin_2 bigint,
    "aNameThatIsLongerThanTheFiftyTwoBytesThatAColumnMayH" bigint,
    favourite text COLLATE pg_catalog."C",
    external bytea
);
CREATE TABLE "Shelf" (
    _key bigint NOT NULL,
    _entity text COLLATE pg_catalog."C",
    colour text COLLATE pg_catalog."C",
    colour_original text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    name_original text COLLATE pg_catalog."C",
    name_order bytea,
    name_source text COLLATE pg_catalog."C",
    place text COLLATE pg_catalog."C",
    place_city text COLLATE pg_catalog."C",
    place_floor bigint,
    place_street text COLLATE pg_catalog."C",
    rank bigint,
    slats bigint,
    code numeric,
    code_2 text COLLATE pg_catalog."C",
    code_original text COLLATE pg_catalog."C",
    stamp_key bigint,
    route_key bigint
);
CREATE TABLE "Shelf_wishes" (
    owner_key bigint NOT NULL,
    member_key bigint NOT NULL,
    member_position bigint
);
CREATE TABLE "Stamp" (
    _key bigint NOT NULL,
    year bigint
);
CREATE TABLE "Tag" (
    _key bigint NOT NULL,
    name text COLLATE pg_catalog."C",
    name_original text COLLATE pg_catalog."C",
    opposite_key bigint
);
CREATE TABLE "Tag_related" (
    owner_key bigint NOT NULL,
    member_key bigint NOT NULL,
    member_position bigint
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
INSERT INTO "Book" VALUES (1, 'Emma', NULL, 21, 1, 1024, NULL);
INSERT INTO "Book" VALUES (2, 'Persuasion', NULL, NULL, 1, -1024, 1);
INSERT INTO "Book" VALUES (3, 'Sanditon', NULL, NULL, 1, 0, NULL);
INSERT INTO "Book_tags" VALUES (1, 8, 6144, 15360);
INSERT INTO "Book_tags" VALUES (1, 9, 5120, 18432);
INSERT INTO "Book_tags" VALUES (2, 7, 3072, 12288);
INSERT INTO "Book_tags" VALUES (2, 8, 4096, 14336);
INSERT INTO "Sample" VALUES (7, true, -9223372036854775808, -128, -32768, -2147483648, -9223372036854775808, 0, 0, 0, 0, 0, 0, 0, 0, NULL, '', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', '[]', '[]', '{}', '{}', NULL, NULL, 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', NULL);
INSERT INTO "Sample" VALUES (8, false, 9223372036854775807, 127, 32767, 2147483647, 9223372036854775807, 18446744073709551615, 255, 65535, 4294967295, 18446744073709551615, '-0', '-0', -10.5, 63113904000, 'ab', '"a\u0000b"', '00112233-4455-6677-8899-aabbccddeeff', 'https://example.com/a%20b/?q=1#top', '\x', 'hearts', NULL, -1, NULL, '{"dot":{}}', '{}', NULL, NULL, '{}', NULL, NULL, true, 18446744073709551615, '-Infinity', 0.1, 0.1234567890123456789012345678, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', '[-9223372036854775808,9223372036854775807]', '[]', '[null]', '[]', '["","hearts"]', '{"":{},"a.b\"":{"number":1}}', '{"-1":[],"2":[63113904000.0,-63114076800.0,0.10000000000000002]}', '{}', '\x6465737365727473', 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', '\x');
INSERT INTO "Sample" VALUES (9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9223372036854775808, 'NaN', 'NaN', 10.5, -63114076800, '', '"\u0001\u0002"', NULL, '{"base":"https://example.com/a/b/","relative":"../c"}', '\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff', '', NULL, 9, NULL, '{"circle":{"radius":"Infinity"}}', '{}', '', NULL, '{"sparse":{}}', NULL, NULL, true, 18446744073709551615, '-Infinity', 0.1, 0.1234567890123456789012345678, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', NULL, '["","a\u0000b","\u0001\u0002","é","é","﻿a","''\"\\--","👩‍👩‍👧","007","\t\r\n"]', '[0.0,-0.0,"NaN","Infinity","-Infinity",5e-324,1e+308,0.1,3.0,null]', '[]', '[]', '{}', '{}', '{"text":""}', NULL, 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', '\x010203');
INSERT INTO "Sample" VALUES (10, true, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9223372036854775807, 'Infinity', 'Infinity', '-Infinity', 0.10000000000000002, 'é', NULL, '00112233-4455-6677-8899-aabbccddeeff', 'file:///a%20b/', NULL, 'é', '"é"', NULL, NULL, '{"pair":{"_0":{"circle":{"radius":1.0}}}}', '{"text":"\u0000"}', '', 0, '{"sparse":{}}', NULL, 1, true, 18446744073709551615, '-Infinity', 0.1, NULL, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', '[-9223372036854775808,9223372036854775807]', NULL, '[]', '[]', '["","hearts"]', '{"":{},"a.b\"":{"number":1}}', '{"-1":[],"2":[63113904000.0,-63114076800.0,0.10000000000000002]}', '{"number":0,"text":"\u0000"}', '\x6465737365727473', 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', NULL);
INSERT INTO "Sample" VALUES (11, false, 4611686018427387904, 64, 16384, 1073741824, 4611686018427387904, 9223372036854775808, 128, 32768, 2147483648, 1, '-Infinity', '-Infinity', 3.14159265358979323846264338327950288419, NULL, 'é', '"é"', NULL, NULL, '\x', NULL, NULL, -1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', '[null]', '[]', '[]', '{}', '{}', NULL, NULL, 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', '\x');
INSERT INTO "Sample" VALUES (12, NULL, -9223372036854775808, -128, -32768, -2147483648, -9223372036854775808, 0, 0, 0, 0, 0, 5e-324, 0, 3402823669209384634633746074317682114550000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000, 63113904000, '﻿a', NULL, '00112233-4455-6677-8899-aabbccddeeff', 'https://example.com/a%20b/?q=1#top', '\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff', 'hearts', NULL, 9, NULL, '{"dot":{}}', '{}', NULL, NULL, '{}', NULL, NULL, true, 18446744073709551615, '-Infinity', 0.1, 0.1234567890123456789012345678, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', '[-9223372036854775808,9223372036854775807]', '["","a\u0000b","\u0001\u0002","é","é","﻿a","''\"\\--","👩‍👩‍👧","007","\t\r\n"]', '[0.0,-0.0,"NaN","Infinity","-Infinity",5e-324,1e+308,0.1,3.0,null]', '[{"big":18446744073709551615,"data":"AP8=","date":0.1,"flag":true,"price":0.1234567890123456789012345678,"suits":["é"],"url":"{\"base\":\"https://example.com/a/b/\",\"relative\":\"../c\"}","uuid":"00112233-4455-6677-8899-AABBCCDDEEFF","weight":"-Infinity"},{"big":18446744073709551615,"data":"AP8=","date":0.1,"flag":true,"price":0.1234567890123456789012345678,"sparse":{},"suits":["é"],"url":"{\"base\":\"https://example.com/a/b/\",\"relative\":\"../c\"}","uuid":"00112233-4455-6677-8899-AABBCCDDEEFF","weight":"-Infinity"},{"big":18446744073709551615,"data":"AP8=","date":0.1,"flag":true,"sparse":{"number":1},"suits":["é"],"url":"{\"base\":\"https://example.com/a/b/\",\"relative\":\"../c\"}","uuid":"00112233-4455-6677-8899-AABBCCDDEEFF","weight":"-Infinity"}]', '["","hearts"]', '{"":{},"a.b\"":{"number":1}}', '{"-1":[],"2":[63113904000.0,-63114076800.0,0.10000000000000002]}', '{}', '\x6465737365727473', 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', '\x010203');
INSERT INTO "Sample" VALUES (13, true, 9223372036854775807, 127, 32767, 2147483647, 9223372036854775807, 18446744073709551615, 255, 65535, 4294967295, 18446744073709551615, 1e+308, 'Infinity', -3402823669209384634633746074317682114550000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000, -63114076800, '''"\--', NULL, NULL, '{"base":"https://example.com/a/b/","relative":"../c"}', NULL, '', NULL, NULL, NULL, '{"circle":{"radius":"Infinity"}}', '{}', '', NULL, '{"sparse":{}}', NULL, NULL, true, 18446744073709551615, '-Infinity', 0.1, 0.1234567890123456789012345678, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', NULL, NULL, '[]', '[]', '[]', '{}', '{}', '{"text":""}', NULL, 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', NULL);
INSERT INTO "Sample" VALUES (14, false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9223372036854775808, 0.1, 0.10000000149011612, 0.00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001, 0.10000000000000002, '👩‍👩‍👧', NULL, '00112233-4455-6677-8899-aabbccddeeff', 'file:///a%20b/', '\x', 'é', '"é"', -1, NULL, '{"pair":{"_0":{"circle":{"radius":1.0}}}}', '{"text":"\u0000"}', '', 0, '{"sparse":{}}', NULL, 1, true, 18446744073709551615, '-Infinity', 0.1, NULL, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', '[-9223372036854775808,9223372036854775807]', '[]', '[null]', '[]', '["","hearts"]', '{"":{},"a.b\"":{"number":1}}', '{"-1":[],"2":[63113904000.0,-63114076800.0,0.10000000000000002]}', '{"number":0,"text":"\u0000"}', '\x6465737365727473', 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', '\x');
INSERT INTO "Sample" VALUES (15, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9223372036854775807, 3, 3, 0, NULL, '007', NULL, NULL, NULL, '\x000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f505152535455565758595a5b5c5d5e5f606162636465666768696a6b6c6d6e6f707172737475767778797a7b7c7d7e7f808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9fa0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebfc0c1c2c3c4c5c6c7c8c9cacbcccdcecfd0d1d2d3d4d5d6d7d8d9dadbdcdddedfe0e1e2e3e4e5e6e7e8e9eaebecedeeeff0f1f2f3f4f5f6f7f8f9fafbfcfdfeff', NULL, NULL, 9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["","a\u0000b","\u0001\u0002","é","é","﻿a","''\"\\--","👩‍👩‍👧","007","\t\r\n"]', '[0.0,-0.0,"NaN","Infinity","-Infinity",5e-324,1e+308,0.1,3.0,null]', '[]', '[]', '{}', '{}', NULL, NULL, 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', '\x010203');
INSERT INTO "Sample" VALUES (16, true, 4611686018427387904, 64, 16384, 1073741824, 4611686018427387904, 9223372036854775808, 128, 32768, 2147483648, 1, NULL, NULL, -10.5, 63113904000, '	
', NULL, '00112233-4455-6677-8899-aabbccddeeff', 'https://example.com/a%20b/?q=1#top', NULL, 'hearts', NULL, NULL, NULL, '{"dot":{}}', '{}', NULL, NULL, '{}', NULL, NULL, true, 18446744073709551615, '-Infinity', 0.1, 0.1234567890123456789012345678, '00112233-4455-6677-8899-aabbccddeeff', '{"base":"https://example.com/a/b/","relative":"../c"}', '\x00ff', '["é"]', '[-9223372036854775808,9223372036854775807]', NULL, '[]', '[]', '["","hearts"]', '{"":{},"a.b\"":{"number":1}}', '{"-1":[],"2":[63113904000.0,-63114076800.0,0.10000000000000002]}', '{}', '\x6465737365727473', 1, 2, 3, 4, '{"implementation":{"entityName":"Book","isTemporary":false,"primaryKey":"p1","storeIdentifier":"E1410971-BDF8-414C-AE20-57D5EC495673","uriRepresentation":"x-coredata://E1410971-BDF8-414C-AE20-57D5EC495673/Book/p1"}}', NULL);
INSERT INTO "Shelf" VALUES (1, 'Shelf', 'green', NULL, 'Novels', NULL, '\x7c7f8a6b7a850000ff02', 'Novels', '{}', 'Chawton', NULL, 'Winchester Road', 1, NULL, NULL, NULL, NULL, 1, NULL);
INSERT INTO "Shelf" VALUES (2, 'Crate', 'green', NULL, 'Crate', NULL, '\x678464876b0000ff02', 'Crate', '{}', 'Chawton', NULL, 'Winchester Road', 7, 12, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (7, 'Cabinet', NULL, NULL, 'Poems', NULL, '\x817f6b7b850000ff02', 'Poems', '{}', 'Lyme', -1, NULL, 7, NULL, 18446744073709551615, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (8, 'Trolley', NULL, NULL, 'Returns', NULL, '\x846b8788847c850000ff02', 'Returns', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, 'T', NULL, NULL, 7);
INSERT INTO "Shelf" VALUES (10, 'Shelf', NULL, NULL, '本', NULL, '\xde00672c00', '本', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (11, 'Shelf', NULL, NULL, 'я', NULL, '\xdd00', 'я', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (12, 'Shelf', NULL, NULL, 'Ω', NULL, '\xab0000ff02', 'Ω', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (13, 'Shelf', NULL, NULL, 'ß', NULL, '\x858500fe8400ff01ff01ff010000c39f', 'ß', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (14, 'Shelf', NULL, NULL, 'é', '"é"', '\x6b00fe05', 'é', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (15, 'Shelf', NULL, NULL, 'E', NULL, '\x6b0000ff02', 'E', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (16, 'Shelf', NULL, NULL, 'e', NULL, '\x6b00', 'e', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (17, 'Shelf', NULL, NULL, 'A10', NULL, '\x6455100000ff02', 'A10', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (18, 'Shelf', NULL, NULL, 'a02', NULL, '\x645420000000fe01', 'a02', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (19, 'Shelf', NULL, NULL, 'a2', NULL, '\x64542000', 'a2', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (20, 'Shelf', NULL, NULL, '12345678901', NULL, '\x5d0b12345678901000', '12345678901', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (21, 'Shelf', NULL, NULL, '10', NULL, '\x551000', '10', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (22, 'Shelf', NULL, NULL, '2', NULL, '\x542000', '2', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf" VALUES (23, 'Shelf', NULL, NULL, '_', NULL, '\x0a00', '_', '{}', 'Bath', NULL, NULL, 7, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO "Shelf_wishes" VALUES (1, 7, 22528);
INSERT INTO "Shelf_wishes" VALUES (1, 8, 21504);
INSERT INTO "Shelf_wishes" VALUES (1, 9, 20480);
INSERT INTO "Stamp" VALUES (1, 1813);
INSERT INTO "Tag" VALUES (7, 'grave', NULL, 8);
INSERT INTO "Tag" VALUES (8, 'comic', NULL, 7);
INSERT INTO "Tag" VALUES (9, 'short', NULL, NULL);
INSERT INTO "Tag_related" VALUES (7, 8, 13312);
INSERT INTO "Tag_related" VALUES (8, 7, 17408);
INSERT INTO "Tag_related" VALUES (8, 9, 16384);
INSERT INTO "Tag_related" VALUES (9, 8, 19456);
INSERT INTO _roost_counters VALUES (0, 27);
INSERT INTO _roost_counters VALUES (1, 5);
INSERT INTO _roost_counters VALUES (2, 24);
INSERT INTO _roost_counters VALUES (3, 2);
INSERT INTO _roost_counters VALUES (14, 17);
INSERT INTO _roost_counters VALUES (15, 10);
INSERT INTO _roost_history VALUES (2, 820458652.236516, 'founder', 'RoostPackageTests.xctest', 17596, '\x00010001010200000400010201000102020c0d0101010000030001010100', NULL);
INSERT INTO _roost_history VALUES (3, 820458652.5095888, 'librarian', 'RoostPackageTests.xctest', 17596, '\x000100010302000101023e40010201000101023e4101010100001000010701000011000108010000020001090f000102020c4201010100000f0001070300', NULL);
INSERT INTO _roost_history VALUES (4, 820458652.5291271, 'é', 'RoostPackageTests.xctest', 17596, '\x000e0001070a00', NULL);
INSERT INTO _roost_history VALUES (5, 820458652.5313818, NULL, 'RoostPackageTests.xctest', 17596, '\x0101011201010100', NULL);
INSERT INTO _roost_history VALUES (6, 820458652.5386221, 'weeder', 'RoostPackageTests.xctest', 17596, '\x0201020512010401020d2254686520576174736f6e7322052d31302e350202010601090101082244726166747322', NULL);
INSERT INTO _roost_history VALUES (7, 820458652.539614, NULL, NULL, NULL, NULL, NULL);
INSERT INTO _roost_metadata VALUES ('natural order', '1');
INSERT INTO _roost_metadata VALUES ('identifier', 'E1410971-BDF8-414C-AE20-57D5EC495673');
INSERT INTO _roost_metadata VALUES ('catalog', '{"entities":[{"attributes":[{"columns":[{"isOptional":false,"name":"title","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"title_original","path":[],"role":"remainder","type":"json"}],"id":5,"isExternal":false,"isOptional":false,"isPreserved":true,"isRetired":false,"name":"title","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"price","path":[],"role":"value","type":"decimal"}],"id":18,"isExternal":false,"isOptional":true,"isPreserved":true,"isRetired":false,"name":"price","orderColumns":[],"retiredColumns":[]}],"id":1,"indexes":[{"isUnique":true,"paths":[["title"],["shelf"]]}],"isRetired":false,"name":"Book","relationships":[{"deleteRule":"nullify","destination":"Shelf","id":11,"inverse":"books","isOptional":true,"isRetired":false,"isToMany":false,"link":{"inversePosition":"shelf_position","kind":"ownerColumn","member":"shelf_key","owner":"_key","table":"Book"},"maximumCount":0,"minimumCount":0,"name":"shelf"},{"deleteRule":"nullify","destination":"Tag","id":62,"inverse":"books","isOptional":false,"isRetired":false,"isToMany":true,"link":{"inversePosition":"owner_position","kind":"joinTable","member":"member_key","owner":"owner_key","position":"member_position","table":"Book_tags"},"maximumCount":0,"minimumCount":0,"name":"tags"},{"deleteRule":"nullify","destination":"Book","id":64,"inverse":"sequel","isOptional":true,"isRetired":false,"isToMany":false,"link":{"kind":"ownerColumn","member":"prequel_key","owner":"_key","table":"Book"},"maximumCount":0,"minimumCount":0,"name":"prequel"},{"deleteRule":"nullify","destination":"Book","id":65,"inverse":"prequel","isOptional":true,"isRetired":false,"isToMany":false,"link":{"kind":"memberColumn","member":"_key","owner":"prequel_key","table":"Book"},"maximumCount":0,"minimumCount":0,"name":"sequel"}],"table":"Book"},{"attributes":[{"columns":[{"isOptional":false,"name":"colour","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"colour_original","path":[],"role":"remainder","type":"json"}],"id":8,"initialValue":{"json":"\"green\"","kind":"constant"},"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":true,"name":"colour","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"name","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"name_original","path":[],"role":"remainder","type":"json"}],"id":6,"isExternal":false,"isOptional":false,"isPreserved":true,"isRetired":false,"name":"name","orderColumns":[{"isOptional":false,"name":"name_order","path":[],"role":"order","type":"data"},{"isOptional":false,"name":"name_source","path":[],"role":"source","type":"text"}],"originalName":"label","retiredColumns":[]},{"columns":[{"isOptional":false,"name":"place","path":[],"role":"remainder","type":"json"},{"isOptional":false,"name":"place_city","path":["city"],"role":"value","type":"text"},{"isOptional":true,"name":"place_floor","path":["floor"],"role":"value","type":"integer"}],"form":{"members":{"city":"String","floor":{"optional":"Int64"}}},"id":7,"initialValue":{"json":"{\"city\":\"Bath\"}","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"place","orderColumns":[],"retiredColumns":[{"isOptional":true,"name":"place_street","path":["street"],"role":"value","type":"text"}]},{"columns":[{"isOptional":false,"name":"rank","path":[],"role":"value","type":"integer"}],"id":58,"initialValue":{"json":"7","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"rank","orderColumns":[],"retiredColumns":[]}],"formerNames":["Rack"],"id":2,"indexes":[{"isUnique":false,"paths":[["name"]]},{"isUnique":false,"paths":[["place","floor"],["rank"]]}],"isRetired":false,"name":"Shelf","originalName":"Rack","relationships":[{"deleteRule":"nullify","destination":"Stamp","id":13,"isOptional":true,"isRetired":true,"isToMany":false,"link":{"kind":"ownerColumn","member":"stamp_key","owner":"_key","table":"Shelf"},"maximumCount":0,"minimumCount":0,"name":"stamp"},{"deleteRule":"cascade","destination":"Book","id":12,"inverse":"shelf","isOptional":false,"isRetired":false,"isToMany":true,"link":{"kind":"memberColumn","member":"_key","owner":"shelf_key","position":"shelf_position","table":"Book"},"maximumCount":0,"minimumCount":0,"name":"books","originalName":"items"},{"deleteRule":"noAction","destination":"Tag","id":66,"isOptional":false,"isRetired":false,"isToMany":true,"link":{"kind":"joinTable","member":"member_key","owner":"owner_key","position":"member_position","table":"Shelf_wishes"},"maximumCount":3,"minimumCount":0,"name":"wishes"}],"table":"Shelf"},{"attributes":[{"columns":[{"isOptional":false,"name":"year","path":[],"role":"value","type":"integer"}],"id":9,"initialValue":{"json":"1813","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"year","orderColumns":[],"retiredColumns":[]}],"id":3,"indexes":[],"isRetired":true,"name":"Stamp","relationships":[],"table":"Stamp"},{"attributes":[{"columns":[{"isOptional":false,"name":"bool","path":[],"role":"value","type":"bool"}],"id":19,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"bool","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"int","path":[],"role":"value","type":"integer"}],"id":20,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"int","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"int8","path":[],"role":"value","type":"integer"}],"form":"Int8","id":21,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"int8","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"int16","path":[],"role":"value","type":"integer"}],"form":"Int16","id":22,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"int16","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"int32","path":[],"role":"value","type":"integer"}],"form":"Int32","id":23,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"int32","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"int64","path":[],"role":"value","type":"integer"}],"id":24,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"int64","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"uint","path":[],"role":"value","type":"unsigned"}],"id":25,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"uint","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"uint8","path":[],"role":"value","type":"integer"}],"form":"UInt8","id":26,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"uint8","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"uint16","path":[],"role":"value","type":"integer"}],"form":"UInt16","id":27,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"uint16","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"uint32","path":[],"role":"value","type":"integer"}],"form":"UInt32","id":28,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"uint32","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"uint64","path":[],"role":"value","type":"unsigned"}],"id":29,"initialValue":{"json":"0","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"uint64","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"double","path":[],"role":"value","type":"real"}],"id":30,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"double","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"float","path":[],"role":"value","type":"real"}],"form":"Float","id":31,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"float","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"decimal","path":[],"role":"value","type":"decimal"}],"id":32,"initialValue":{"json":"0","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"decimal","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"date","path":[],"role":"value","type":"date"}],"id":33,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"date","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"text","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"text_original","path":[],"role":"remainder","type":"json"}],"id":34,"initialValue":{"json":"\"\"","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"text","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"uuid","path":[],"role":"value","type":"uuid"}],"id":35,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"uuid","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"url","path":[],"role":"value","type":"url"}],"id":36,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"url","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"data","path":[],"role":"value","type":"data"}],"id":37,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"data","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"suit","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"suit_original","path":[],"role":"remainder","type":"json"}],"form":{"cases":["\"\"","\"hearts\"","\"é\""]},"id":38,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"suit","orderColumns":[],"retiredColumns":[]},{"caseNumbers":{"Level.high":9,"Level.low":-1},"columns":[{"isOptional":false,"name":"level","path":[],"role":"value","type":"integer"},{"isOptional":false,"name":"level_original","path":[],"role":"remainder","type":"json"}],"form":{"cases":["-1","9"]},"id":39,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"level","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"figure","path":[],"role":"value","type":"json"}],"form":{"note":{"loop":{"_0":0}},"noted":{"variants":{"circle":{"members":{"radius":"Double"}},"dot":{"members":{}},"pair":{"members":{"_0":{"again":0},"_1":{"optional":{"again":0}}}}}}},"id":40,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"figure","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"sparse","path":[],"role":"remainder","type":"json"},{"isOptional":true,"name":"sparse_text","path":["text"],"role":"value","type":"text"},{"isOptional":true,"name":"sparse_number","path":["number"],"role":"value","type":"integer"}],"form":{"members":{"number":{"optional":"Int64"},"text":{"optional":"String"}}},"id":41,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"sparse","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"parcel","path":[],"role":"remainder","type":"json"},{"isOptional":true,"name":"parcel_sparse_text","path":["sparse","text"],"role":"value","type":"text"},{"isOptional":true,"name":"parcel_sparse_number","path":["sparse","number"],"role":"value","type":"integer"},{"isOptional":false,"name":"parcel_flag","path":["flag"],"role":"value","type":"bool"},{"isOptional":false,"name":"parcel_big","path":["big"],"role":"value","type":"unsigned"},{"isOptional":false,"name":"parcel_weight","path":["weight"],"role":"value","type":"real"},{"isOptional":false,"name":"parcel_date","path":["date"],"role":"value","type":"date"},{"isOptional":true,"name":"parcel_price","path":["price"],"role":"value","type":"decimal"},{"isOptional":true,"name":"parcel_uuid","path":["uuid"],"role":"value","type":"uuid"},{"isOptional":true,"name":"parcel_url","path":["url"],"role":"value","type":"url"},{"isOptional":false,"name":"parcel_data","path":["data"],"role":"value","type":"data"},{"isOptional":false,"name":"parcel_suits","path":["suits"],"role":"value","type":"json"}],"form":{"members":{"big":"UInt64","data":"Data","date":"Date","flag":"Bool","price":{"optional":"Decimal"},"sparse":{"optional":{"members":{"number":{"optional":"Int64"},"text":{"optional":"String"}}}},"suits":{"list":{"cases":["\"\"","\"hearts\"","\"é\""]}},"url":{"optional":"URL"},"uuid":{"optional":"UUID"},"weight":"Double"}},"id":42,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"parcel","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"range","path":[],"role":"value","type":"json"}],"form":{"note":{"meaning":{"_0":"ClosedRange"}},"noted":{"list":"Int64"}},"id":43,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"range","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"texts","path":[],"role":"value","type":"json"}],"form":{"list":"String"},"id":44,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"texts","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"doubles","path":[],"role":"value","type":"json"}],"form":{"list":{"optional":"Double"}},"id":45,"initialValue":{"json":"[]","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"doubles","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"parcels","path":[],"role":"value","type":"json"}],"form":{"list":{"members":{"big":"UInt64","data":"Data","date":"Date","flag":"Bool","price":{"optional":"Decimal"},"sparse":{"optional":{"members":{"number":{"optional":"Int64"},"text":{"optional":"String"}}}},"suits":{"list":{"cases":["\"\"","\"hearts\"","\"é\""]}},"url":{"optional":"URL"},"uuid":{"optional":"UUID"},"weight":"Double"}}},"id":46,"initialValue":{"json":"[]","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"parcels","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"suits","path":[],"role":"value","type":"json"}],"form":{"note":{"set":{}},"noted":{"list":{"cases":["\"\"","\"hearts\"","\"é\""]}}},"id":47,"initialValue":{"json":"[]","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"suits","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"byName","path":[],"role":"value","type":"json"}],"form":{"key":"String","value":{"members":{"number":{"optional":"Int64"},"text":{"optional":"String"}}}},"id":48,"initialValue":{"json":"{}","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"byName","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"byNumber","path":[],"role":"value","type":"json"}],"form":{"key":"Int64","value":{"list":"Date"}},"id":49,"initialValue":{"json":"{}","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"byNumber","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"whole","path":[],"role":"value","type":"json"}],"form":{"members":{"number":{"optional":"Int64"},"text":{"optional":"String"}}},"id":50,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"whole","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"transformed","path":[],"role":"value","type":"data"}],"id":51,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"transformed","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"order","path":[],"role":"value","type":"integer"}],"id":52,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"order","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"oRDER_2","path":[],"role":"value","type":"integer"}],"id":53,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"oRDER","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"xmin_2","path":[],"role":"value","type":"integer"}],"id":54,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"xmin","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"aNameThatIsLongerThanTheFiftyTwoBytesThatAColumnMayH","path":[],"role":"value","type":"integer"}],"id":55,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"aNameThatIsLongerThanTheFiftyTwoBytesThatAColumnMayHave","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"favourite","path":[],"role":"value","type":"json"}],"form":{"note":{"properties":{"_0":"9612b07b5ecb5a5"}},"noted":{"members":{"implementation":{}}}},"id":56,"isExternal":false,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"favourite","orderColumns":[],"retiredColumns":[]},{"columns":[{"isOptional":false,"name":"external","path":[],"role":"value","type":"data"}],"id":57,"isExternal":true,"isOptional":true,"isPreserved":false,"isRetired":false,"name":"external","orderColumns":[],"retiredColumns":[]}],"firstKey":7,"id":14,"indexes":[],"isRetired":false,"name":"Sample","relationships":[],"table":"Sample"},{"attributes":[{"columns":[{"isOptional":false,"name":"name","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"name_original","path":[],"role":"remainder","type":"json"}],"id":59,"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"name","orderColumns":[],"retiredColumns":[]}],"firstKey":7,"id":15,"indexes":[{"isUnique":true,"paths":[["name"]]}],"isRetired":false,"name":"Tag","relationships":[{"deleteRule":"nullify","destination":"Book","id":63,"inverse":"tags","isOptional":true,"isRetired":false,"isToMany":true,"link":{"inversePosition":"member_position","kind":"joinTable","member":"owner_key","owner":"member_key","position":"owner_position","table":"Book_tags"},"maximumCount":0,"minimumCount":0,"name":"books"},{"deleteRule":"nullify","destination":"Tag","id":67,"inverse":"related","isOptional":false,"isRetired":false,"isToMany":true,"link":{"kind":"joinTable","member":"member_key","owner":"owner_key","position":"member_position","table":"Tag_related"},"maximumCount":0,"minimumCount":0,"name":"related"},{"deleteRule":"nullify","destination":"Tag","id":68,"inverse":"opposite","isOptional":true,"isRetired":false,"isToMany":false,"link":{"kind":"ownerColumn","member":"opposite_key","owner":"_key","table":"Tag"},"maximumCount":0,"minimumCount":0,"name":"opposite"}],"table":"Tag"},{"attributes":[{"columns":[{"isOptional":false,"name":"slats","path":[],"role":"value","type":"integer"}],"id":10,"initialValue":{"json":"12","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"slats","orderColumns":[],"retiredColumns":[]}],"id":4,"indexes":[],"isRetired":true,"name":"Crate","parent":"Shelf","relationships":[],"table":"Shelf"},{"attributes":[{"columns":[{"isOptional":false,"name":"code","path":[],"role":"value","type":"unsigned"}],"id":60,"initialValue":{"json":"18446744073709551615","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"code","orderColumns":[],"retiredColumns":[]}],"firstKey":7,"id":16,"indexes":[{"isUnique":true,"paths":[["code"]]}],"isRetired":false,"name":"Cabinet","parent":"Shelf","relationships":[],"table":"Shelf"},{"attributes":[{"columns":[{"isOptional":false,"name":"code_2","path":[],"role":"value","type":"text"},{"isOptional":false,"name":"code_original","path":[],"role":"remainder","type":"json"}],"id":61,"initialValue":{"json":"\"T\"","kind":"constant"},"isExternal":false,"isOptional":false,"isPreserved":false,"isRetired":false,"name":"code","orderColumns":[],"retiredColumns":[]}],"firstKey":7,"id":17,"indexes":[],"isRetired":false,"name":"Trolley","parent":"Shelf","relationships":[{"deleteRule":"deny","destination":"Tag","id":69,"isOptional":false,"isRetired":false,"isToMany":false,"link":{"kind":"ownerColumn","member":"route_key","owner":"_key","table":"Shelf"},"maximumCount":0,"minimumCount":0,"name":"route"}],"table":"Shelf"}],"hasDeparted":false,"ledger":{"featuresToRead":[],"featuresToWrite":[],"hasPlan":false,"shapes":[{"numbers":"1 5 11 4 10 2 8 6 7 12 13 3 9","outline":"481e2a5ae401d548","stageCount":0,"types":"ff6a6e1a28c0498f","version":"1.0.0"},{"head":2,"numbers":"1 18 5 64 65 11 62 16 60 14 55 19 48 49 37 33 32 30 45 57 56 40 31 20 22 23 24 21 39 53 52 42 46 43 41 38 47 34 44 51 25 27 28 29 26 36 35 50 54 2 6 7 58 12 66 15 59 63 68 67 17 61 69","outline":"46554b907f4c080e","stageCount":0,"types":"c653870650d40199","version":"2.0.0"}],"stageCount":0},"nextID":70,"version":"2.0.0"}');
INSERT INTO _roost_metadata VALUES ('fingerprint', '76302a435e431c6d');
INSERT INTO _roost_metadata VALUES ('format', '2');
INSERT INTO _roost_metadata VALUES ('key floor', '820458654030223 server 1798765853.698044 16394');
SELECT pg_catalog.setval('_roost_numbers', 1, false);
ALTER TABLE ONLY "Book"
    ADD CONSTRAINT "Book_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Book_tags"
    ADD CONSTRAINT "Book_tags_pkey" PRIMARY KEY (owner_key, member_key);
ALTER TABLE ONLY "Sample"
    ADD CONSTRAINT "Sample_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Shelf"
    ADD CONSTRAINT "Shelf_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Shelf_wishes"
    ADD CONSTRAINT "Shelf_wishes_pkey" PRIMARY KEY (owner_key, member_key);
ALTER TABLE ONLY "Stamp"
    ADD CONSTRAINT "Stamp_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Tag"
    ADD CONSTRAINT "Tag_pkey" PRIMARY KEY (_key);
ALTER TABLE ONLY "Tag_related"
    ADD CONSTRAINT "Tag_related_pkey" PRIMARY KEY (owner_key, member_key);
ALTER TABLE ONLY _roost_counters
    ADD CONSTRAINT _roost_counters_pkey PRIMARY KEY (counter);
ALTER TABLE ONLY _roost_history
    ADD CONSTRAINT _roost_history_pkey PRIMARY KEY (number);
ALTER TABLE ONLY _roost_metadata
    ADD CONSTRAINT _roost_metadata_pkey PRIMARY KEY (name);
CREATE INDEX "Book_prequel_key_50b2eb1c" ON "Book" USING btree (prequel_key NULLS FIRST);
CREATE INDEX "Book_shelf_key_shelf_position_d68fc2aa" ON "Book" USING btree (shelf_key NULLS FIRST, shelf_position NULLS FIRST);
CREATE INDEX "Book_tags_member_key_79e5219c" ON "Book_tags" USING btree (member_key NULLS FIRST);
CREATE UNIQUE INDEX "Book_title_shelf_key_52c031e5" ON "Book" USING btree (substr(title, 1, 200) NULLS FIRST, shelf_key NULLS FIRST, (
CASE
    WHEN (length(title) > 200) THEN sha256((replace(title, '\'::text, '\\'::text))::bytea)
    ELSE '\x'::bytea
END));
CREATE UNIQUE INDEX "Shelf_code_42ee3df9" ON "Shelf" USING btree (code NULLS FIRST) WHERE (_entity = 'Cabinet'::text);
CREATE INDEX "Shelf_name_382d0f62" ON "Shelf" USING btree (substr(name, 1, 200) NULLS FIRST);
CREATE INDEX "Shelf_name_name_source_b9dad627" ON "Shelf" USING btree (((_key + 0))) WHERE (((name IS NULL) <> (name_source IS NULL)) OR (name <> name_source));
CREATE INDEX "Shelf_name_order_a4e943a2" ON "Shelf" USING btree (substr(name_order, 1, 200) NULLS FIRST);
CREATE INDEX "Shelf_place_floor_rank_3f8e6e1c" ON "Shelf" USING btree (place_floor NULLS FIRST, rank NULLS FIRST);
CREATE INDEX "Shelf_route_key_5cf16b32" ON "Shelf" USING btree (route_key NULLS FIRST);
CREATE INDEX "Shelf_stamp_key_9908489c" ON "Shelf" USING btree (stamp_key NULLS FIRST);
CREATE INDEX "Shelf_wishes_member_key_dcddafbb" ON "Shelf_wishes" USING btree (member_key NULLS FIRST);
CREATE UNIQUE INDEX "Tag_name_ae001595" ON "Tag" USING btree (substr(name, 1, 200) NULLS FIRST, (
CASE
    WHEN (length(name) > 200) THEN sha256((replace(name, '\'::text, '\\'::text))::bytea)
    ELSE '\x'::bytea
END));
CREATE INDEX "Tag_opposite_key_88fee06e" ON "Tag" USING btree (opposite_key NULLS FIRST);
CREATE INDEX "Tag_related_member_key_f68f1f98" ON "Tag_related" USING btree (member_key NULLS FIRST);
