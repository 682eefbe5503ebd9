SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA sitemapcrawl_127_0_0_1_9_60cff6d0_audit;
CREATE SCHEMA sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.changes (
    id integer NOT NULL,
    kind text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.cuts (
    run integer NOT NULL,
    rule text NOT NULL,
    pattern text NOT NULL,
    parameter text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.entries (
    id integer NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C",
    shard integer,
    xml text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    lastmod text,
    header_date text,
    content_hash bigint,
    hash_version integer,
    edits integer NOT NULL,
    watched_since bigint
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings (
    run integer NOT NULL,
    key bigint NOT NULL,
    check_name text NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    source text,
    line integer,
    detail text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links (
    id integer NOT NULL,
    targets bytea NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.listings (
    id integer NOT NULL,
    file text NOT NULL COLLATE pg_catalog."C",
    line integer NOT NULL,
    lastmod text COLLATE pg_catalog."C",
    alternates text
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.outbox (
    address text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages (
    id integer NOT NULL,
    run integer NOT NULL,
    fetched bigint,
    outcome integer NOT NULL,
    status integer NOT NULL,
    failure text,
    failed_runs integer NOT NULL,
    failing_since bigint,
    detail text,
    reader bigint,
    etag text,
    last_modified text,
    header_date text,
    declared_date text,
    flags integer,
    expires bigint,
    target integer,
    outside_target text,
    body_hash bigint,
    content_hash bigint,
    hash_version integer,
    gist bigint,
    likeness bigint,
    title text,
    extras text
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.queue (
    id integer NOT NULL,
    worker integer NOT NULL,
    rank bigint NOT NULL,
    depth integer NOT NULL,
    hops integer NOT NULL,
    cookies text,
    bred_by text
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.receipts (
    process bigint NOT NULL,
    commits bigint NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.runs (
    id integer NOT NULL,
    state text NOT NULL,
    phase text NOT NULL,
    purpose text NOT NULL,
    owner integer NOT NULL,
    started bigint NOT NULL,
    progressed bigint NOT NULL,
    seeded integer NOT NULL,
    requested integer NOT NULL,
    recorded integer NOT NULL,
    options json NOT NULL,
    context json,
    revision integer NOT NULL,
    pace json,
    summary json
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sightings (
    id integer NOT NULL,
    lastmod text,
    content_hash bigint,
    hash_version integer,
    seen bigint
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.site (
    format integer NOT NULL,
    scope text NOT NULL,
    spider text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sitemap_files (
    url text NOT NULL COLLATE pg_catalog."C",
    named_by text,
    kind text,
    entries integer NOT NULL,
    size bigint NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sources (
    id integer NOT NULL,
    is_seed integer NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls (
    id integer NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    met integer NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.verdicts (
    name text NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_audit.workers (
    id integer NOT NULL,
    beat integer NOT NULL,
    slots integer NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.changes (
    id integer NOT NULL,
    kind text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.cuts (
    run integer NOT NULL,
    rule text NOT NULL,
    pattern text NOT NULL,
    parameter text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries (
    id integer NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C",
    shard integer,
    xml text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    lastmod text,
    header_date text,
    content_hash bigint,
    hash_version integer,
    edits integer NOT NULL,
    watched_since bigint
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.findings (
    run integer NOT NULL,
    key bigint NOT NULL,
    check_name text NOT NULL,
    url text NOT NULL COLLATE pg_catalog."C",
    source text,
    line integer,
    detail text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links (
    id integer NOT NULL,
    targets bytea NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.listings (
    id integer NOT NULL,
    file text NOT NULL COLLATE pg_catalog."C",
    line integer NOT NULL,
    lastmod text COLLATE pg_catalog."C",
    alternates text
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox (
    address text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages (
    id integer NOT NULL,
    run integer NOT NULL,
    fetched bigint,
    outcome integer NOT NULL,
    status integer NOT NULL,
    failure text,
    failed_runs integer NOT NULL,
    failing_since bigint,
    detail text,
    reader bigint,
    etag text,
    last_modified text,
    header_date text,
    declared_date text,
    flags integer,
    expires bigint,
    target integer,
    outside_target text,
    body_hash bigint,
    content_hash bigint,
    hash_version integer,
    gist bigint,
    likeness bigint,
    title text,
    extras text
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.queue (
    id integer NOT NULL,
    worker integer NOT NULL,
    rank bigint NOT NULL,
    depth integer NOT NULL,
    hops integer NOT NULL,
    cookies text,
    bred_by text
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.receipts (
    process bigint NOT NULL,
    commits bigint NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.runs (
    id integer NOT NULL,
    state text NOT NULL,
    phase text NOT NULL,
    purpose text NOT NULL,
    owner integer NOT NULL,
    started bigint NOT NULL,
    progressed bigint NOT NULL,
    seeded integer NOT NULL,
    requested integer NOT NULL,
    recorded integer NOT NULL,
    options json NOT NULL,
    context json,
    revision integer NOT NULL,
    pace json,
    summary json
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sightings (
    id integer NOT NULL,
    lastmod text,
    content_hash bigint,
    hash_version integer,
    seen bigint
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.site (
    format integer NOT NULL,
    scope text NOT NULL,
    spider text NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sitemap_files (
    url text NOT NULL COLLATE pg_catalog."C",
    named_by text,
    kind text,
    entries integer NOT NULL,
    size bigint NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sources (
    id integer NOT NULL,
    is_seed integer NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls (
    id integer NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    met integer NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.verdicts (
    name text NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.workers (
    id integer NOT NULL,
    beat integer NOT NULL,
    slots integer NOT NULL
);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 483432352459222135, 'listed-noindex', 'http://127.0.0.1:9/hidden', 'http://127.0.0.1:9/theirs.txt', 3, 'It has <meta name="robots" content="noindex">');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 2271260596014291596, 'broken-link', 'http://127.0.0.1:9/missing', 'http://127.0.0.1:9/', NULL, 'It answers with status 404.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 6724090016405219737, 'not-listed', 'http://127.0.0.1:9/n/0', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 384189207914265525, 'not-listed', 'http://127.0.0.1:9/n/2', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 4575297933627102252, 'not-listed', 'http://127.0.0.1:9/n/3', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 5029489947153965326, 'not-listed', 'http://127.0.0.1:9/n/4', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 8972562440924194270, 'not-listed', 'http://127.0.0.1:9/n/5', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 5268067990965073232, 'not-listed', 'http://127.0.0.1:9/n/6', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 1281658208303476870, 'not-listed', 'http://127.0.0.1:9/n/7', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 8183919598989822010, 'not-listed', 'http://127.0.0.1:9/n/8', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 7548149362954546498, 'not-listed', 'http://127.0.0.1:9/n/9', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 6289262403263102182, 'not-listed', 'http://127.0.0.1:9/n/10', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 687327074656962503, 'not-listed', 'http://127.0.0.1:9/n/11', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 4231425018626236644, 'not-listed', 'http://127.0.0.1:9/n/12', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 5955080508031192611, 'not-listed', 'http://127.0.0.1:9/n/13', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 7288286636003241319, 'not-listed', 'http://127.0.0.1:9/n/14', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 7849414039458784957, 'not-listed', 'http://127.0.0.1:9/n/15', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 6214763633014744974, 'not-listed', 'http://127.0.0.1:9/n/16', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 558146318446883747, 'not-listed', 'http://127.0.0.1:9/n/17', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 9193940953256239970, 'not-listed', 'http://127.0.0.1:9/n/18', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 8347893848137626620, 'not-listed', 'http://127.0.0.1:9/n/19', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 3820244980649484175, 'not-listed', 'http://127.0.0.1:9/n/20', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 1372877606711291070, 'not-listed', 'http://127.0.0.1:9/n/21', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 4920274941239445695, 'not-listed', 'http://127.0.0.1:9/n/22', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 7095731641447774832, 'not-listed', 'http://127.0.0.1:9/n/23', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (1, 3040138868741623725, 'not-listed', 'http://127.0.0.1:9/n/24', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 483432352459222135, 'listed-noindex', 'http://127.0.0.1:9/hidden', 'http://127.0.0.1:9/theirs.txt', 3, 'It has <meta name="robots" content="noindex">');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 2271260596014291596, 'broken-link', 'http://127.0.0.1:9/missing', 'http://127.0.0.1:9/', NULL, 'It answers with status 404.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 6724090016405219737, 'not-listed', 'http://127.0.0.1:9/n/0', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 384189207914265525, 'not-listed', 'http://127.0.0.1:9/n/2', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 4575297933627102252, 'not-listed', 'http://127.0.0.1:9/n/3', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 5029489947153965326, 'not-listed', 'http://127.0.0.1:9/n/4', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 8972562440924194270, 'not-listed', 'http://127.0.0.1:9/n/5', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 5268067990965073232, 'not-listed', 'http://127.0.0.1:9/n/6', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 1281658208303476870, 'not-listed', 'http://127.0.0.1:9/n/7', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 8183919598989822010, 'not-listed', 'http://127.0.0.1:9/n/8', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 7548149362954546498, 'not-listed', 'http://127.0.0.1:9/n/9', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 6289262403263102182, 'not-listed', 'http://127.0.0.1:9/n/10', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 687327074656962503, 'not-listed', 'http://127.0.0.1:9/n/11', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 4231425018626236644, 'not-listed', 'http://127.0.0.1:9/n/12', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 5955080508031192611, 'not-listed', 'http://127.0.0.1:9/n/13', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 7288286636003241319, 'not-listed', 'http://127.0.0.1:9/n/14', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 7849414039458784957, 'not-listed', 'http://127.0.0.1:9/n/15', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 6214763633014744974, 'not-listed', 'http://127.0.0.1:9/n/16', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 558146318446883747, 'not-listed', 'http://127.0.0.1:9/n/17', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 9193940953256239970, 'not-listed', 'http://127.0.0.1:9/n/18', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 8347893848137626620, 'not-listed', 'http://127.0.0.1:9/n/19', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 3820244980649484175, 'not-listed', 'http://127.0.0.1:9/n/20', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 1372877606711291070, 'not-listed', 'http://127.0.0.1:9/n/21', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 4920274941239445695, 'not-listed', 'http://127.0.0.1:9/n/22', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 7095731641447774832, 'not-listed', 'http://127.0.0.1:9/n/23', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings VALUES (2, 3040138868741623725, 'not-listed', 'http://127.0.0.1:9/n/24', 'http://127.0.0.1:9/', NULL, 'It answers 200, may be indexed and is canonical.');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (2, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (8, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (10, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (12, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (14, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (16, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (18, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (20, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (22, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (24, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (26, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (1, '\x040000000200000005000000060000000700000008000000090000000a0000000b0000000c0000000d0000000e0000000f000000100000001100000012000000130000001400000015000000160000001700000018000000190000001a0000001b0000001c000000030000001d000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (3, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (4, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (5, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (7, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (6, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (9, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (11, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (13, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (15, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (17, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (19, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (21, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (23, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (25, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (27, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (29, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links VALUES (28, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.listings VALUES (1, 'http://127.0.0.1:9/theirs.txt', 1, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.listings VALUES (2, 'http://127.0.0.1:9/theirs.txt', 2, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.listings VALUES (3, 'http://127.0.0.1:9/theirs.txt', 3, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (1, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 6891595571984321950, 7025365552801825471, 2, 4607246286893531293, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (3, 2, 1798902109, 1, 200, NULL, 0, NULL, '<meta name="robots" content="noindex">', 830262982396742110, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 2268363417442485490, 7568966579894752191, 2, 7380439381496651029, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (4, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6022415667089239265, 3102354297519164788, 2, 836092787011933184, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (5, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 1272239170224369385, 5770373409445369842, 2, 1695297193332622189, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (7, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 3857586469312872518, 574175052933411233, 2, 7165830562904247404, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (6, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 7887332071169094944, 4232947995549134178, 2, 4658187823774830090, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (9, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 237594366565500902, 3611869326018635587, 2, 2605092372638808820, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (11, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6565574948799952254, 6488275729323710628, 2, 8087959706123541225, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (13, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 2565403862021875298, 5415186747721400784, 2, 454190825480793517, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (15, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 2502841915516692008, 3100271941216400576, 2, 8909366912812387998, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (17, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 7353829688813568404, 2051501494701067085, 2, 5200211537991622369, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (19, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 6843362612338697326, 6774242575125563429, 2, 1878515858235229117, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (21, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 6183810453906027710, 121819818308977753, 2, 4490028408489633823, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (2, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"41ff5f8ce0608298b231573f3257e854"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 5471274442238229527, 7580465394659712980, 2, 4338184409077037678, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (8, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"5de29a2879e57d314ebe8298b30d1e33"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 3968397639675864558, 5071182873978634826, 2, 2927004367379682587, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (10, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"7b43c3e63da976dbc10e7e9753814a68"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 2488104465248630556, 7657387501492536994, 2, 5333455111535802571, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (12, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"1f1a28ee09b0564275738548cb306229"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6186836046773928394, 2867311999447744598, 2, 5604591158904602815, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (14, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"3acd7131f282747a33727604775bf9f9"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6696057716821938080, 1771380948910583979, 2, 2156757526722361202, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (16, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"2a9feb0b43b41371e75a764b8f521441"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 2447384219212577831, 6445196122165077588, 2, 1271507153149142146, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (18, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"78ec53fa78c43dd1732e27c350c6f8d5"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 7506469557661108571, 4900348982043163225, 2, 1091856315068985882, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (20, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"6c964b133bbc68f04bd6d6ebc0183782"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 6292386403805508103, 1072944588810946936, 2, 1957671238033611899, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (23, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 8434231699360986645, 1159116699921190555, 2, 5299818590901342191, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (22, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"0b7b269115314661cf2c6e816b83e398"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 6512571628996997627, 9151326024936757068, 2, 9101964505268397365, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (26, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"550e9e7b140bab71b8564e82c21b5fc3"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 3412280593746913763, 2733680791446246103, 2, 7184145026007597550, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (25, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 5865717105000747982, 7731203843881469867, 2, 3010051610014642083, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (27, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 4713733999359355350, 6373561576980888905, 2, 745275626554203129, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (29, 2, 1798902109, 3, 404, NULL, 0, NULL, 'status 404', 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (28, 2, 1798902109, 2, 301, NULL, 0, NULL, 'status 301', 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, 2, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages VALUES (24, 2, 1798902109, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"0dd03379f724f3b832eae21a58550111"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 2191250382615579639, 92320710913910273, 2, 6537809802009415456, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.receipts VALUES (6997843259341173427, 17);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.runs VALUES (2, 'published', 'settled', '4591811826202536810', 1848440265, 1798902109, 1798902109, 1, 29, 29, '{"url": "http://127.0.0.1:9"}', '{"origin": "http://127.0.0.1:9", "folder": "/", "start": "/", "public_url": null, "robots_text": "Sitemap: http://127.0.0.1:9/theirs.txt", "engine": "googlebot", "staging": false, "include": [], "exclude": [], "no_trap": [], "missing_page": []}', 1, NULL, '{"result": "audited", "listed": 3, "indexable": 26, "listed_and_indexable": 2, "outcomes": {"ok": 26, "redirect": 1, "gone": 1, "noindex": 1}, "findings": {"broken-link": 1, "listed-noindex": 1, "not-listed": 24}, "lastmod": {"dated": 0, "confirmed": 0}, "saw_all_links": true, "notes": [], "previous": 1, "new": {}, "mended": {}}');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.runs VALUES (1, 'published', 'settled', '4591811826202536810', 829550490, 1798902105, 1798902105, 1, 29, 29, '{"url": "http://127.0.0.1:9"}', NULL, 1, NULL, '{"result": "audited", "listed": 3, "indexable": 26, "listed_and_indexable": 2, "outcomes": {"ok": 26, "redirect": 1, "gone": 1, "noindex": 1}, "findings": {"broken-link": 1, "listed-noindex": 1, "not-listed": 24}, "lastmod": {"dated": 0, "confirmed": 0}, "saw_all_links": true, "notes": [], "previous": null}');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.site VALUES (1, '127.0.0.1:9/', 'audit');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sitemap_files VALUES ('http://127.0.0.1:9/theirs.txt', 'http://127.0.0.1:9/robots.txt', 'text', 3, 68);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sources VALUES (1, 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sources VALUES (2, 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sources VALUES (3, 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (1, '/', 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (2, '/n/1', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (3, '/hidden', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (4, '/n/0', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (5, '/n/2', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (6, '/n/3', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (7, '/n/4', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (8, '/n/5', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (9, '/n/6', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (10, '/n/7', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (11, '/n/8', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (12, '/n/9', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (13, '/n/10', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (14, '/n/11', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (15, '/n/12', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (16, '/n/13', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (17, '/n/14', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (18, '/n/15', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (19, '/n/16', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (20, '/n/17', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (21, '/n/18', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (22, '/n/19', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (23, '/n/20', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (24, '/n/21', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (25, '/n/22', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (26, '/n/23', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (27, '/n/24', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (28, '/old', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls VALUES (29, '/missing', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.verdicts VALUES ('outcomes', '\x000101140101010101010101010101010101010101010101010101010203');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.verdicts VALUES ('causes', '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.verdicts VALUES ('parents', '\x000000000000000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_audit.verdicts VALUES ('depths', '\xffffffff0000000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.changes VALUES (6, 'changed');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (1, '', 1, '<url><loc>http://127.0.0.1:9/</loc><changefreq>daily</changefreq><priority>1.0</priority></url>
', 96, NULL, NULL, 7025365552801825471, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (4, '', 1, '<url><loc>http://127.0.0.1:9/n/0</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 3102354297519164788, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (13, '', 1, '<url><loc>http://127.0.0.1:9/n/10</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 145, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 5415186747721400784, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (14, '', 1, '<url><loc>http://127.0.0.1:9/n/11</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 145, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 1771380948910583979, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (15, '', 1, '<url><loc>http://127.0.0.1:9/n/12</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 3100271941216400576, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (16, '', 1, '<url><loc>http://127.0.0.1:9/n/13</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 6445196122165077588, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (17, '', 1, '<url><loc>http://127.0.0.1:9/n/14</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 2051501494701067085, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (18, '', 1, '<url><loc>http://127.0.0.1:9/n/15</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 4900348982043163225, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (19, '', 1, '<url><loc>http://127.0.0.1:9/n/16</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 6774242575125563429, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (20, '', 1, '<url><loc>http://127.0.0.1:9/n/17</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 1072944588810946936, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (2, '', 2, '<url><loc>http://127.0.0.1:9/n/1</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 7580465394659712980, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (5, '', 2, '<url><loc>http://127.0.0.1:9/n/2</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 5770373409445369842, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (21, '', 2, '<url><loc>http://127.0.0.1:9/n/18</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 121819818308977753, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (22, '', 2, '<url><loc>http://127.0.0.1:9/n/19</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 9151326024936757068, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (23, '', 2, '<url><loc>http://127.0.0.1:9/n/20</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 1159116699921190555, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (24, '', 2, '<url><loc>http://127.0.0.1:9/n/21</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 92320710913910273, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (25, '', 2, '<url><loc>http://127.0.0.1:9/n/22</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 7731203843881469867, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (26, '', 2, '<url><loc>http://127.0.0.1:9/n/23</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 2733680791446246103, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (27, '', 2, '<url><loc>http://127.0.0.1:9/n/24</loc><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 101, NULL, NULL, 6373561576980888905, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (7, '', 3, '<url><loc>http://127.0.0.1:9/n/4</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 574175052933411233, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (8, '', 3, '<url><loc>http://127.0.0.1:9/n/5</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 5071182873978634826, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (9, '', 3, '<url><loc>http://127.0.0.1:9/n/6</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 3611869326018635587, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (10, '', 3, '<url><loc>http://127.0.0.1:9/n/7</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 7657387501492536994, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (11, '', 3, '<url><loc>http://127.0.0.1:9/n/8</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 6488275729323710628, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (12, '', 3, '<url><loc>http://127.0.0.1:9/n/9</loc><lastmod>2024-01-02T10:00:00+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2024-01-02T10:00:00+00:00', '2024-01-02T10:00:00+00:00', 2867311999447744598, 2, 0, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries VALUES (6, '', 2, '<url><loc>http://127.0.0.1:9/n/3</loc><lastmod>2027-01-02T15:01:47+00:00</lastmod><changefreq>weekly</changefreq><priority>0.8</priority></url>
', 144, '2027-01-02T15:01:47+00:00', NULL, 4232947995549134178, 2, 1, 1798902103);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (2, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (8, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (10, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (12, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (14, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (16, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (18, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (20, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (22, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (24, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (26, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (1, '\x040000000200000005000000060000000700000008000000090000000a0000000b0000000c0000000d0000000e0000000f000000100000001100000012000000130000001400000015000000160000001700000018000000190000001a0000001b0000001c000000030000001d000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (3, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (4, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (5, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (6, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (7, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (9, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (13, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (11, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (17, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (15, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (19, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (23, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (21, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (25, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (27, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (28, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links VALUES (29, '\x');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/0');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/1');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/10');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/11');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/12');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/13');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/14');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/15');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/16');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/17');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/18');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/19');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/2');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/20');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/21');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/22');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/23');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/24');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/3');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/4');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/5');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/6');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/7');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/8');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox VALUES ('/n/9');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (1, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 6891595571984321950, 7025365552801825471, 2, 4607246286893531293, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (3, 2, 1798902107, 1, 200, NULL, 0, NULL, '<meta name="robots" content="noindex">', 830262982396742110, NULL, NULL, NULL, NULL, 1, NULL, NULL, NULL, 2268363417442485490, 7568966579894752191, 2, 7380439381496651029, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (4, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6022415667089239265, 3102354297519164788, 2, 836092787011933184, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (5, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 1272239170224369385, 5770373409445369842, 2, 1695297193332622189, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (6, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 7887332071169094944, 4232947995549134178, 2, 4658187823774830090, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (7, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 3857586469312872518, 574175052933411233, 2, 7165830562904247404, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (9, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 237594366565500902, 3611869326018635587, 2, 2605092372638808820, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (13, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 2565403862021875298, 5415186747721400784, 2, 454190825480793517, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (11, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6565574948799952254, 6488275729323710628, 2, 8087959706123541225, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (17, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 7353829688813568404, 2051501494701067085, 2, 5200211537991622369, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (15, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 2502841915516692008, 3100271941216400576, 2, 8909366912812387998, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (19, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 6843362612338697326, 6774242575125563429, 2, 1878515858235229117, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (2, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"41ff5f8ce0608298b231573f3257e854"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 5471274442238229527, 7580465394659712980, 2, 4338184409077037678, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (8, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"5de29a2879e57d314ebe8298b30d1e33"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 3968397639675864558, 5071182873978634826, 2, 2927004367379682587, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (10, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"7b43c3e63da976dbc10e7e9753814a68"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 2488104465248630556, 7657387501492536994, 2, 5333455111535802571, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (12, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"1f1a28ee09b0564275738548cb306229"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6186836046773928394, 2867311999447744598, 2, 5604591158904602815, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (14, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"3acd7131f282747a33727604775bf9f9"', 'Tue, 02 Jan 2024 10:00:00 GMT', '2024-01-02T10:00:00+00:00', NULL, 0, NULL, NULL, NULL, 6696057716821938080, 1771380948910583979, 2, 2156757526722361202, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (16, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"2a9feb0b43b41371e75a764b8f521441"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 2447384219212577831, 6445196122165077588, 2, 1271507153149142146, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (18, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"78ec53fa78c43dd1732e27c350c6f8d5"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 7506469557661108571, 4900348982043163225, 2, 1091856315068985882, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (20, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"6c964b133bbc68f04bd6d6ebc0183782"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 6292386403805508103, 1072944588810946936, 2, 1957671238033611899, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (23, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 8434231699360986645, 1159116699921190555, 2, 5299818590901342191, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (24, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"0dd03379f724f3b832eae21a58550111"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 2191250382615579639, 92320710913910273, 2, 6537809802009415456, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (22, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"0b7b269115314661cf2c6e816b83e398"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 6512571628996997627, 9151326024936757068, 2, 9101964505268397365, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (21, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 6183810453906027710, 121819818308977753, 2, 4490028408489633823, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (25, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 5865717105000747982, 7731203843881469867, 2, 3010051610014642083, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (27, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, 4713733999359355350, 6373561576980888905, 2, 745275626554203129, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (28, 2, 1798902107, 2, 301, NULL, 0, NULL, 'status 301', 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, 2, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (29, 2, 1798902107, 3, 404, NULL, 0, NULL, 'status 404', 830262982396742110, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, 2, NULL, NULL, NULL, NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages VALUES (26, 2, 1798902107, 1, 200, NULL, 0, NULL, NULL, 830262982396742110, '"550e9e7b140bab71b8564e82c21b5fc3"', NULL, NULL, NULL, 0, NULL, NULL, NULL, 3412280593746913763, 2733680791446246103, 2, 7184145026007597550, NULL, 'Title', NULL);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.receipts VALUES (3399668589365488278, 15);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.runs VALUES (1, 'published', 'settled', '4591811826202536810', 1684510530, 1798902103, 1798902103, 1, 29, 29, '{"url": "http://127.0.0.1:9"}', NULL, 1, NULL, '{"listed": 26, "outcomes": {"ok": 26, "redirect": 1, "gone": 1, "noindex": 1}, "notes": [], "added": 26, "changed": 0, "removed": 0, "examples": {"added": ["http://127.0.0.1:9/", "http://127.0.0.1:9/n/1", "http://127.0.0.1:9/n/0", "http://127.0.0.1:9/n/2", "http://127.0.0.1:9/n/3", "http://127.0.0.1:9/n/4", "http://127.0.0.1:9/n/5", "http://127.0.0.1:9/n/6", "http://127.0.0.1:9/n/7", "http://127.0.0.1:9/n/8", "http://127.0.0.1:9/n/9", "http://127.0.0.1:9/n/10", "http://127.0.0.1:9/n/11", "http://127.0.0.1:9/n/12", "http://127.0.0.1:9/n/13", "http://127.0.0.1:9/n/14", "http://127.0.0.1:9/n/15", "http://127.0.0.1:9/n/16", "http://127.0.0.1:9/n/17", "http://127.0.0.1:9/n/18"], "changed": [], "removed": []}, "sitemap": "http://127.0.0.1:9/sitemap.xml", "files": {"sitemap-1.xml": "a35be204bdff3b84424e541d15c0cbb23f00c6dd4220738721761c479664cf74", "sitemap-2.xml": "167e4590ae7e8a1605e6585b03ff66af7f89d58139aee96f396bcdb85923cc5a", "sitemap-3.xml": "481b3626c8c736d21638c35686bfff493319bae59f34a9d90178d24aefdcabfa", "sitemap.xml": "26a0e12bfdf0247786ba79994611fca0ed3bdd1c07388fe25d68e2407215422a"}, "result": "published", "recipe": 4294799139625414014}');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.runs VALUES (2, 'published', 'settled', '4591811826202536810', 1531863417, 1798902107, 1798902107, 1, 29, 29, '{"url": "http://127.0.0.1:9"}', '{"origin": "http://127.0.0.1:9", "folder": "/", "start": "/", "public_url": null, "robots_text": "Sitemap: http://127.0.0.1:9/theirs.txt", "engine": "googlebot", "staging": false, "include": [], "exclude": [], "no_trap": [], "missing_page": []}', 1, NULL, '{"listed": 26, "outcomes": {"ok": 26, "redirect": 1, "gone": 1, "noindex": 1}, "notes": [], "added": 0, "changed": 1, "removed": 0, "examples": {"added": [], "changed": ["http://127.0.0.1:9/n/3"], "removed": []}, "sitemap": "http://127.0.0.1:9/sitemap.xml", "files": {"sitemap-1.xml": "a35be204bdff3b84424e541d15c0cbb23f00c6dd4220738721761c479664cf74", "sitemap-2.xml": "c2050c5d18d0d1cf7015a25e5f1d1b39fbd5f88722929c94c318ddc4cf0af944", "sitemap-3.xml": "481b3626c8c736d21638c35686bfff493319bae59f34a9d90178d24aefdcabfa", "sitemap.xml": "26a0e12bfdf0247786ba79994611fca0ed3bdd1c07388fe25d68e2407215422a"}, "result": "published", "recipe": 4294799139625414014}');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.site VALUES (1, '127.0.0.1:9/', 'sitemap');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sources VALUES (1, 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sources VALUES (2, 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sources VALUES (3, 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (1, '/', 0);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (2, '/n/1', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (3, '/hidden', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (4, '/n/0', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (5, '/n/2', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (6, '/n/3', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (7, '/n/4', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (8, '/n/5', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (9, '/n/6', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (10, '/n/7', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (11, '/n/8', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (12, '/n/9', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (13, '/n/10', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (14, '/n/11', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (15, '/n/12', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (16, '/n/13', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (17, '/n/14', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (18, '/n/15', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (19, '/n/16', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (20, '/n/17', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (21, '/n/18', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (22, '/n/19', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (23, '/n/20', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (24, '/n/21', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (25, '/n/22', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (26, '/n/23', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (27, '/n/24', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (28, '/old', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls VALUES (29, '/missing', 2);
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.verdicts VALUES ('outcomes', '\x000101140101010101010101010101010101010101010101010101010203');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.verdicts VALUES ('causes', '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.verdicts VALUES ('parents', '\x000000000000000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000');
INSERT INTO sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.verdicts VALUES ('depths', '\xffffffff0000000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000010000000100000001000000');
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.cuts
    ADD CONSTRAINT cuts_pkey PRIMARY KEY (run, rule, pattern, parameter);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.findings
    ADD CONSTRAINT findings_pkey PRIMARY KEY (run, key);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (address);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.pages
    ADD CONSTRAINT pages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (process);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.site
    ADD CONSTRAINT site_pkey PRIMARY KEY (format);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sitemap_files
    ADD CONSTRAINT sitemap_files_pkey PRIMARY KEY (url);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls
    ADD CONSTRAINT urls_address_key UNIQUE (address);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.urls
    ADD CONSTRAINT urls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.verdicts
    ADD CONSTRAINT verdicts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_audit.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.cuts
    ADD CONSTRAINT cuts_pkey PRIMARY KEY (run, rule, pattern, parameter);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.findings
    ADD CONSTRAINT findings_pkey PRIMARY KEY (run, key);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (address);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.pages
    ADD CONSTRAINT pages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (process);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.site
    ADD CONSTRAINT site_pkey PRIMARY KEY (format);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sitemap_files
    ADD CONSTRAINT sitemap_files_pkey PRIMARY KEY (url);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls
    ADD CONSTRAINT urls_address_key UNIQUE (address);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.urls
    ADD CONSTRAINT urls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.verdicts
    ADD CONSTRAINT verdicts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX queue_order ON sitemapcrawl_127_0_0_1_9_60cff6d0_audit.queue USING btree (worker, rank, id);
CREATE INDEX queue_order ON sitemapcrawl_127_0_0_1_9_60cff6d0_sitemap.queue USING btree (worker, rank, id);
