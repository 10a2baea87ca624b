-- +goose Up
-- A site whose mode is the normal one has no row.
CREATE TABLE site_modes (
    origin TEXT PRIMARY KEY,
    mode   TEXT NOT NULL CHECK (mode IN ('ask', 'look'))
) STRICT;
