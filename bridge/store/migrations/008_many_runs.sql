-- +goose Up
-- What came of each row of a file that a flow has begun, so that no row runs twice.
CREATE TABLE flow_rows (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    flow     TEXT NOT NULL REFERENCES flows (id) ON DELETE CASCADE,
    path     TEXT NOT NULL,
    checksum TEXT NOT NULL, -- of the file, which finds it again under another name
    key      TEXT NOT NULL, -- a hash of the row's values, secrets aside
    state    TEXT NOT NULL,
    started  INTEGER NOT NULL,
    took_ms  INTEGER NOT NULL,
    error    TEXT NOT NULL,
    outputs  TEXT NOT NULL, -- JSON
    UNIQUE (flow, path, key)
) STRICT;
CREATE INDEX flow_rows_flow ON flow_rows (flow, id);

-- The approvals of schedules. Only the consent gate adds one.
CREATE TABLE permits (
    id            TEXT PRIMARY KEY,
    profile_id    TEXT NOT NULL,
    profile_label TEXT NOT NULL,
    needs         TEXT NOT NULL, -- JSON
    hashes        TEXT NOT NULL, -- JSON
    until         INTEGER NOT NULL
) STRICT;

CREATE TABLE schedules (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    flow TEXT NOT NULL REFERENCES flows (id) ON DELETE CASCADE,
    body TEXT NOT NULL -- JSON
) STRICT;
