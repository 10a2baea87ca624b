-- +goose Up
CREATE TABLE flows (
    id        TEXT PRIMARY KEY,
    slug      TEXT NOT NULL,
    published INTEGER NOT NULL,
    version   INTEGER NOT NULL, -- the latest of flow_versions
    source    TEXT NOT NULL,
    notes     TEXT NOT NULL, -- JSON
    deleted   INTEGER NOT NULL -- when, or 0; the row stays a while so that deleting can be undone
) STRICT;
CREATE UNIQUE INDEX flows_slug ON flows (slug) WHERE deleted = 0;

CREATE TABLE flow_versions (
    flow    TEXT NOT NULL REFERENCES flows (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    saved   INTEGER NOT NULL,
    body    TEXT NOT NULL, -- JSON, as in version 1 of the flow file
    PRIMARY KEY (flow, version)
) STRICT;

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
CREATE INDEX flow_runs_flow ON flow_runs (flow, id);

ALTER TABLE clients ADD COLUMN plain_names INTEGER NOT NULL DEFAULT 0;
