-- +goose Up
-- The version that agents keep while the user edits a published flow, or 0 if they have the latest.
ALTER TABLE flows ADD COLUMN published_version INTEGER NOT NULL DEFAULT 0;

-- How much of the flow a run was meant to do: '' for all of it, 'part' or 'rehearsal'.
ALTER TABLE flow_runs ADD COLUMN extent TEXT NOT NULL DEFAULT '';
-- JSON: the run's values and outputs without the secrets, and where it began and ended. Earlier runs have none.
ALTER TABLE flow_runs ADD COLUMN details TEXT NOT NULL DEFAULT '';
