-- One row, which says what history of the database this is. See database/history.go.
CREATE TABLE history (
    epoch           BIGINT NOT NULL,
    -- Where the database was last served. Empty if that is not known, and then it is trusted.
    place           TEXT NOT NULL,
    -- The last epoch in which every game that needed a new seed had been given one.
    reseeded_epoch  BIGINT NOT NULL
);
INSERT INTO history (epoch, place, reseeded_epoch) VALUES (0, '', 0);

-- A row for each run of the service in the last day, and for the last one.
CREATE TABLE instances (
    id        BIGINT PRIMARY KEY,
    commits   BIGINT NOT NULL,
    seen_at   BIGINT NOT NULL,
    is_closed BOOLEAN NOT NULL
);
-- This stands for the older release, so that a restore of its backup can say how old that is.
INSERT INTO instances (id, commits, seen_at, is_closed)
SELECT 0, 0, COALESCE(MAX(at), 0), TRUE FROM (
    SELECT MAX(stored_at) AS at FROM receipts
    UNION ALL SELECT MAX(id) / 1000 FROM games
    UNION ALL SELECT MAX(id) / 1000 FROM players
) AS times;

-- A game may now have several seeds, one after another. With the old name gone, an older
-- instance that is still running on the same PostgreSQL can neither read nor launch a game.
ALTER TABLE games RENAME COLUMN seed TO seeds;

-- The epoch in which the game's newest seed was drawn, and that in which a delivery was stored.
ALTER TABLE games ADD COLUMN seed_epoch BIGINT NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN epoch BIGINT NOT NULL DEFAULT 0;

-- A game must have a name when its snapshot cannot be read. Every snapshot so far has the id at the same place.
ALTER TABLE games ADD COLUMN public_id {blob};
UPDATE games SET public_id = substr(state, 7, 32);
ALTER TABLE games ADD COLUMN is_damaged BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX games_damaged ON games (id) WHERE is_damaged;
