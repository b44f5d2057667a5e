ALTER TABLE receipts RENAME COLUMN token TO packed_key;
-- A round's number had the place of a version.
ALTER TABLE receipts ADD COLUMN round BIGINT NOT NULL DEFAULT 0;
UPDATE receipts SET round = to_version, from_version = 0, to_version = 0 WHERE subject IN (SELECT id FROM leagues);
-- Requests are now hashed in another way. With the fingerprint 0, any request that brings the key counts as its repeat.
UPDATE receipts SET fingerprint = 0;

-- Only a league has members.
ALTER TABLE members RENAME TO participants;
ALTER TABLE players RENAME COLUMN withdrawing TO ban_cleanup_pending;
ALTER TABLE players RENAME COLUMN settled_down_to TO deletion_cursor;
