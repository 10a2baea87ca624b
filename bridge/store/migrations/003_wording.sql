-- +goose Up
-- Each column holds, as JSON, the messages behind a row's English. It is empty if there is nothing to translate.
ALTER TABLE activity ADD COLUMN wording TEXT NOT NULL DEFAULT '';
ALTER TABLE grants ADD COLUMN profile_wording TEXT NOT NULL DEFAULT '';
ALTER TABLE flow_runs ADD COLUMN wording TEXT NOT NULL DEFAULT '';
