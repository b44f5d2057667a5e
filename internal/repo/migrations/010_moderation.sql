-- Set while the account is banned, in Unix milliseconds.
ALTER TABLE players ADD COLUMN banned_at BIGINT;
ALTER TABLE players ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';
-- Set from a ban until the account has been taken out of all its games.
ALTER TABLE players ADD COLUMN withdrawing BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX players_banned ON players (id) WHERE banned_at IS NOT NULL;
CREATE INDEX players_withdrawing ON players (id) WHERE withdrawing;
DROP INDEX players_by_rating;
CREATE INDEX players_by_rating ON players (rating DESC, id) WHERE rated_games > 0 AND state = 'active' AND banned_at IS NULL;

-- The day of its last use, counted from 1970. convertPlayers sets it, and makes its index.
ALTER TABLE players ADD COLUMN last_seen_day BIGINT NOT NULL DEFAULT 0;

-- The texts by whose start the operator finds an account. They are bytes, so that both databases order them alike.
CREATE TABLE search_terms (
    term      {blob} NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (term, player_id)
) {clustered};
CREATE INDEX search_terms_by_player ON search_terms (player_id, term);

-- A hash of each identity of an account that was deleted while it was banned.
CREATE TABLE banned_identities (
    hash       {blob} PRIMARY KEY,
    account_id TEXT NOT NULL
);
CREATE INDEX banned_identities_by_account ON banned_identities (account_id);

-- Kept in step with players, so that a scrape scans none of them.
CREATE TABLE player_days (
    day     BIGINT PRIMARY KEY,
    created BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    active  BIGINT NOT NULL
);
INSERT INTO player_days (day, created, deleted, active) SELECT 0, COUNT(*), 0, 0 FROM players WHERE state = 'active';

-- Voiding marks a loss, and adds a refund.
ALTER TABLE rating_changes ADD COLUMN is_void BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rating_changes ADD COLUMN is_refund BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE reports ADD COLUMN note TEXT NOT NULL DEFAULT '';
ALTER TABLE reports ADD COLUMN closed_at {time};
CREATE INDEX reports_by_status ON reports (status, id);

-- The writes that were made with the operator's key.
CREATE TABLE audit_entries (
    id         {key},
    action     TEXT NOT NULL,
    method     TEXT NOT NULL,
    route      TEXT NOT NULL,
    target_id  TEXT NOT NULL,
    -- JSON, or empty.
    changes    TEXT NOT NULL,
    address    TEXT NOT NULL,
    request_id TEXT NOT NULL,
    is_done    BOOLEAN NOT NULL,
    created_at {time} NOT NULL
);

-- The traceparent of the request that made the event, if it was traced.
ALTER TABLE deliveries ADD COLUMN trace TEXT NOT NULL DEFAULT '';
