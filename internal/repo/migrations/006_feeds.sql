-- Each account's feed: one row for each of its games, in the order in which they last changed.
CREATE TABLE feed_items (
    player     BIGINT NOT NULL,
    game       BIGINT NOT NULL,
    position   BIGINT NOT NULL,
    -- Both are set once the game is deleted, or is no longer the account's.
    removed_id TEXT,
    removed_at BIGINT,
    PRIMARY KEY (player, game)
) {clustered};

-- The last position that was given out in each feed. A change holds this row until it commits,
-- so positions become visible in their order. A sequence would not promise that.
CREATE TABLE feed_heads (
    -- The account's.
    id       {key},
    position BIGINT NOT NULL
);

CREATE TABLE blocks (
    player_id  BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    blocked_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    created_at {time} NOT NULL,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);

CREATE TABLE seeks (
    id             {key},
    public_id      TEXT NOT NULL,
    player_id      BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- 'waiting', 'matched', 'cancelled' or 'expired'.
    status         TEXT NOT NULL,
    -- A hash of the terms, which are the columns from variant to players.
    pool           BIGINT NOT NULL,
    variant        TEXT NOT NULL,
    target         BIGINT NOT NULL,
    ending         TEXT NOT NULL,
    dice           TEXT NOT NULL,
    announce_rolls BOOLEAN NOT NULL,
    move_seconds   BIGINT NOT NULL,
    advice         BOOLEAN NOT NULL,
    rated          BOOLEAN NOT NULL,
    players        BIGINT NOT NULL,
    game_id        TEXT NOT NULL,
    created_at     {time} NOT NULL,
    expires_at     {time} NOT NULL,
    bots_at        {time},
    -- When the matcher should next look at it.
    look_at        {time} NOT NULL
);
CREATE INDEX seeks_by_player ON seeks (player_id);
-- No column here is ever null. Saying so keeps each index to the queries that search by its first column. Else PostgreSQL,
-- planning while few seeks wait, reads a whole index to find one seek, and keeps that plan when thousands do.
CREATE UNIQUE INDEX seeks_one_each ON seeks (player_id) WHERE status = 'waiting' AND player_id IS NOT NULL;
CREATE INDEX seeks_by_pool ON seeks (pool, id) WHERE status = 'waiting' AND pool IS NOT NULL;
CREATE INDEX seeks_by_look ON seeks (look_at, pool) WHERE status = 'waiting' AND look_at IS NOT NULL;

CREATE TABLE deleted_players (id {key});

-- convertFeeds lists the invitations among the members, fills the feeds, and then makes their indexes.
