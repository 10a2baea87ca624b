-- +goose Up
-- These rows grant nothing. They let a refusal say that the user revoked the client.
CREATE TABLE revoked_clients (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    paired_as  TEXT NOT NULL,
    token_hash BLOB NOT NULL
) STRICT;
