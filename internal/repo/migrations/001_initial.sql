-- One text serves both databases: migrate.go fills in the words in braces.
-- Times are Unix milliseconds. An integer key is the ordered part of a public id (id.go).

CREATE TABLE players (
    id          {key},
    public_id   TEXT NOT NULL,
    name        TEXT NOT NULL,
    -- SHA-256 of the token in use, then of each replacement that has not been used yet.
    tokens      {blob},
    -- 'active', 'leaving' while its games are being settled, then 'deleted'.
    state       TEXT NOT NULL,
    rating      DOUBLE PRECISION NOT NULL,
    rated_games BIGINT NOT NULL,
    rated_wins  BIGINT NOT NULL
);
CREATE INDEX players_by_rating ON players (rating DESC, id) WHERE rated_games > 0 AND state = 'active';
CREATE INDEX players_leaving ON players (id) WHERE state = 'leaving';

-- A snapshot of each game, and the columns that lists and timers search by.
CREATE TABLE games (
    id          {key},
    version     BIGINT NOT NULL,
    status      TEXT NOT NULL,
    variant     TEXT NOT NULL,
    turn_player BIGINT,
    duty        BIGINT,
    due_at      BIGINT,
    -- No later than the last event. Moves leave it alone, and the sweep moves it up.
    idle_since  BIGINT,
    join_code   TEXT,
    external_id TEXT,
    seed        {blob},
    snapshot    {blob} NOT NULL
);
CREATE INDEX games_by_status ON games (status, id);
CREATE INDEX games_by_variant ON games (variant, id);
CREATE INDEX games_by_turn ON games (turn_player, id) WHERE turn_player IS NOT NULL;
CREATE INDEX games_by_duty ON games (duty, due_at) WHERE duty IS NOT NULL;
CREATE INDEX games_by_idleness ON games (idle_since) WHERE idle_since IS NOT NULL;
CREATE UNIQUE INDEX games_by_join_code ON games (join_code) WHERE join_code IS NOT NULL;
CREATE INDEX games_by_external_id ON games (external_id, id) WHERE external_id IS NOT NULL;

-- The log. A row holds the events of one move, and version is that of its first.
CREATE TABLE moves (
    game    BIGINT NOT NULL,
    version BIGINT NOT NULL,
    events  {blob} NOT NULL,
    PRIMARY KEY (game, version)
) {clustered};

-- Who hosts or sits in which game.
CREATE TABLE members (
    player    BIGINT NOT NULL,
    game      BIGINT NOT NULL,
    status    TEXT NOT NULL,
    only_bots BOOLEAN NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, game)
) {clustered};
CREATE INDEX members_by_status ON members (player, status, game, only_bots);

-- Idempotency keys. The reply is not stored: it is rebuilt from the log. The key
-- comes first so that keys which begin with the time (UUIDv7, ULID) append.
CREATE TABLE receipts (
    token        {blob} NOT NULL,
    player       BIGINT NOT NULL,
    fingerprint  BIGINT NOT NULL,
    subject      BIGINT NOT NULL,
    from_version BIGINT NOT NULL,
    to_version   BIGINT NOT NULL,
    stored_at    BIGINT NOT NULL,
    PRIMARY KEY (token, player)
) {clustered};
CREATE INDEX receipts_by_age ON receipts (stored_at);

-- One row for each seat of a finished game.
CREATE TABLE results (
    game        BIGINT NOT NULL,
    seat        BIGINT NOT NULL,
    host        BIGINT NOT NULL,
    played_at   BIGINT NOT NULL,
    player      BIGINT,
    name        TEXT NOT NULL,
    external_id TEXT NOT NULL,
    wins        BIGINT NOT NULL,
    score       BIGINT NOT NULL,
    turns       BIGINT NOT NULL,
    busts       BIGINT NOT NULL,
    points      BIGINT NOT NULL,
    best_turn   BIGINT NOT NULL,
    longest_run BIGINT NOT NULL,
    PRIMARY KEY (game, seat)
) {clustered};
CREATE INDEX results_by_player ON results (player) WHERE player IS NOT NULL;
CREATE INDEX results_by_host ON results (host, played_at);

-- How many rated games two accounts (low < high) have finished in a day.
CREATE TABLE rivalries (
    day   BIGINT NOT NULL,
    low   BIGINT NOT NULL,
    high  BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (day, low, high)
) {clustered};

-- Kept in step with games, so that a scrape scans nothing.
CREATE TABLE game_counts (
    variant TEXT NOT NULL,
    status  TEXT NOT NULL,
    games   BIGINT NOT NULL,
    PRIMARY KEY (variant, status)
) {clustered};

CREATE TABLE webhooks (
    id              {key},
    public_id       TEXT NOT NULL,
    -- A player, or 0 for the operator.
    owner           BIGINT NOT NULL,
    url             TEXT NOT NULL,
    types           TEXT NOT NULL,
    secret          {blob} NOT NULL,
    enabled         BOOLEAN NOT NULL,
    disabled_reason TEXT NOT NULL,
    stored_at       BIGINT NOT NULL,
    succeeded_at    BIGINT NOT NULL
);
CREATE INDEX webhooks_by_owner ON webhooks (owner);

-- The outbox. The event itself stays in the log.
CREATE TABLE deliveries (
    game            BIGINT NOT NULL,
    webhook         BIGINT NOT NULL,
    version         BIGINT NOT NULL,
    game_id         TEXT NOT NULL,
    type            TEXT NOT NULL,
    -- 'pending', 'paused' while its webhook is off, 'delivered' or 'failed'.
    status          TEXT NOT NULL,
    attempts        BIGINT NOT NULL,
    -- Failures since it was last queued. They set the backoff.
    failures        BIGINT NOT NULL,
    response_status BIGINT NOT NULL,
    error           TEXT NOT NULL,
    stored_at       BIGINT NOT NULL,
    tried_at        BIGINT NOT NULL,
    next_try_at     BIGINT NOT NULL,
    PRIMARY KEY (game, webhook, version)
) {clustered};
CREATE INDEX deliveries_by_webhook ON deliveries (webhook, stored_at, game, version);
CREATE INDEX deliveries_by_age ON deliveries (stored_at);
CREATE INDEX deliveries_pending ON deliveries (game, webhook, version) WHERE status = 'pending';
CREATE INDEX deliveries_backlog ON deliveries (stored_at) WHERE status = 'pending';

-- A webhook and a game that have deliveries pending. One sender at a time leases
-- it, which keeps the game's events in order.
CREATE TABLE queues (
    webhook  BIGINT NOT NULL,
    game     BIGINT NOT NULL,
    due_at   BIGINT NOT NULL,
    -- The holder's random number until due_at, or 0.
    lease    BIGINT NOT NULL,
    -- Goes up when deliveries are added, so that a sender cannot retire the queue past them.
    revision BIGINT NOT NULL,
    PRIMARY KEY (webhook, game)
) {clustered};
CREATE INDEX queues_by_time ON queues (due_at);
CREATE INDEX queues_by_webhook ON queues (webhook, due_at);

-- Facts about the database itself.
CREATE TABLE marks (
    name  TEXT PRIMARY KEY,
    value {blob} NOT NULL
);
