-- A row of deliveries may now be a run: all that one long change owes a webhook. Its version is that of
-- its last event, first_version that of its first, events their number, and its type the webhook's filter.
ALTER TABLE deliveries ADD COLUMN first_version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN events BIGINT NOT NULL DEFAULT 1;
-- Failures count only while this equals the webhook's, so changing a webhook forgets them all without a write.
ALTER TABLE deliveries ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
DROP INDEX deliveries_backlog;

ALTER TABLE webhooks ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
-- Nothing is sent before this time: the receiver asked for a pause, or the webhook was changed then.
ALTER TABLE webhooks ADD COLUMN not_before BIGINT NOT NULL DEFAULT 0;
-- After a change its queues are made due a chunk at a time. This is the game that has been reached.
ALTER TABLE webhooks ADD COLUMN resume_after BIGINT;
CREATE INDEX webhooks_resuming ON webhooks (id) WHERE resume_after IS NOT NULL;

-- Secrets that have been rotated out, and still sign for a while.
CREATE TABLE old_secrets (
    id         {key},
    webhook_id BIGINT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    secret     {blob} NOT NULL,
    expires_at {time} NOT NULL
);
CREATE INDEX old_secrets_by_webhook ON old_secrets (webhook_id);

-- The operator's queues have a loop of their own.
ALTER TABLE queues DROP COLUMN revision;
ALTER TABLE queues RENAME COLUMN lease TO holder; -- so that a running instance of schema 1 can take none
ALTER TABLE queues ADD COLUMN for_operator BOOLEAN NOT NULL DEFAULT FALSE;
DROP INDEX queues_by_time;
DROP INDEX queues_by_webhook;

-- The deliveries of a webhook that is off stay pending. Its queues are parked instead: due at 2^62.
INSERT INTO queues (webhook, game, due_at, holder)
SELECT DISTINCT webhook, game, 4611686018427387904, 0 FROM deliveries
WHERE status = 'paused' AND webhook IN (SELECT id FROM webhooks)
ON CONFLICT DO NOTHING;
UPDATE deliveries SET status = 'pending' WHERE status = 'paused';
UPDATE queues SET for_operator = TRUE WHERE webhook IN (SELECT id FROM webhooks WHERE owner = 0);
CREATE INDEX queues_by_time ON queues (for_operator, due_at, webhook, game);
