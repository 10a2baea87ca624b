-- +goose Up
-- Times are milliseconds since 1970, UTC.
CREATE TABLE settings (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE clients (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    paired_as  TEXT NOT NULL UNIQUE, -- the first name, which "tabwarden stdio --client" goes on accepting
    token_hash BLOB NOT NULL UNIQUE,
    origin     TEXT NOT NULL,
    created    INTEGER NOT NULL,
    last_seen  INTEGER NOT NULL
) STRICT;

CREATE TABLE origins (
    origin    TEXT PRIMARY KEY,
    allowed   INTEGER NOT NULL,
    last_seen INTEGER NOT NULL
) STRICT;

CREATE TABLE profiles (
    slot    INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE grants (
    client_id     TEXT NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    profile_id    TEXT NOT NULL,
    profile_label TEXT NOT NULL,
    origin        TEXT NOT NULL,
    scope         TEXT NOT NULL,
    until         INTEGER NOT NULL,
    PRIMARY KEY (client_id, profile_id, origin, scope)
) STRICT;

CREATE TABLE blocks (
    origin TEXT PRIMARY KEY,
    since  INTEGER NOT NULL
) STRICT;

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
CREATE INDEX activity_client ON activity (client);
CREATE INDEX activity_site ON activity (site);
CREATE INDEX activity_outcome ON activity (outcome);
CREATE INDEX activity_client_outcome ON activity (client, outcome);
CREATE INDEX activity_site_outcome ON activity (site, outcome);
CREATE INDEX activity_client_site ON activity (client, site);

CREATE TABLE pictures (
    entry  INTEGER PRIMARY KEY REFERENCES activity (id) ON DELETE CASCADE,
    time   INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;
