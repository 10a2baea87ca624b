-- +goose Up
-- An entry that was written outside a task, or before this migration, has the task 0.
ALTER TABLE activity ADD COLUMN task INTEGER NOT NULL DEFAULT 0;
ALTER TABLE activity ADD COLUMN risky INTEGER NOT NULL DEFAULT 0;
ALTER TABLE activity ADD COLUMN effect TEXT NOT NULL DEFAULT '';
CREATE INDEX activity_task ON activity (task) WHERE task != 0;
CREATE INDEX activity_risky ON activity (risky) WHERE risky = 1;
CREATE INDEX activity_time ON activity (time);
