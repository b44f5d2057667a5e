-- A rating is now a whole number of units, of which a point has 720720.
UPDATE players SET rating = ROUND(rating * 720720) / 720720 WHERE rated_games > 0;
UPDATE rating_changes SET rating = ROUND(rating * 720720) / 720720, points = ROUND(points * 720720) / 720720;

ALTER TABLE players ADD COLUMN established BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE players SET established = TRUE WHERE rated_games >= 10;
DROP INDEX players_by_rating;
CREATE INDEX players_by_rating ON players (established, rating DESC, id)
WHERE rated_games > 0 AND state = 'active' AND banned_at IS NULL;

DROP TABLE rating_bands;
CREATE TABLE rating_bands (
    established BOOLEAN NOT NULL,
    points      BIGINT NOT NULL,
    players     BIGINT NOT NULL,
    PRIMARY KEY (established, points)
) {clustered};
INSERT INTO rating_bands (established, points, players)
SELECT established, CAST(FLOOR(rating) AS BIGINT), COUNT(*) FROM players
WHERE rated_games > 0 AND state = 'active' AND banned_at IS NULL GROUP BY 1, 2;

-- What a loser passed to the winner in a game that counted, in units. It outlives the game.
CREATE TABLE transfers (
    game                   BIGINT NOT NULL,
    loser_id               BIGINT NOT NULL,
    winner_id              BIGINT NOT NULL,
    game_id                TEXT NOT NULL,
    points                 BIGINT NOT NULL,
    loser_was_provisional  BOOLEAN NOT NULL,
    winner_was_provisional BOOLEAN NOT NULL,
    is_void                BOOLEAN NOT NULL,
    made_at                BIGINT NOT NULL,
    PRIMARY KEY (game, loser_id)
) {clustered};
CREATE INDEX transfers_by_winner ON transfers (winner_id, made_at);
CREATE INDEX transfers_by_loser ON transfers (loser_id, made_at);

-- What a rated game's result did to ratings. convertRatings fills this and the transfers.
ALTER TABLE games ADD COLUMN settlement {blob};
DROP INDEX rating_changes_by_winner;

ALTER TABLE players ADD COLUMN invitations TEXT NOT NULL DEFAULT 'anyone';
ALTER TABLE players ADD COLUMN ban_message TEXT NOT NULL DEFAULT '';
ALTER TABLE banned_identities ADD COLUMN message TEXT NOT NULL DEFAULT '';

-- The deleted accounts that still have what a remedy needs.
CREATE TABLE former_players (
    id         {key},
    deleted_at BIGINT NOT NULL
);
CREATE INDEX former_players_by_age ON former_players (deleted_at);

-- A hash of each identity that has lately left an account, so that blocks follow it to the next.
CREATE TABLE former_identities (
    hash      {blob} NOT NULL,
    player_id BIGINT NOT NULL,
    left_at   BIGINT NOT NULL,
    PRIMARY KEY (hash, player_id)
) {clustered};
CREATE INDEX former_identities_by_player ON former_identities (player_id);
CREATE INDEX former_identities_by_age ON former_identities (left_at);

-- An account may have one live seek and one slow one. is_away is what the matcher last saw of a live one's account.
ALTER TABLE seeks ADD COLUMN is_slow BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seeks ADD COLUMN is_away BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE seeks SET is_slow = TRUE WHERE move_seconds = 0 OR move_seconds >= 3600;
DROP INDEX seeks_one_each;
CREATE UNIQUE INDEX seeks_one_each ON seeks (player_id, is_slow) WHERE status = 'waiting' AND player_id IS NOT NULL;

-- The devices that each instance on PostgreSQL has seen. Its rows count for as long as it renews its lease.
CREATE TABLE presence_leases (
    id         {key},
    expires_at BIGINT NOT NULL
);
CREATE TABLE presences (
    player   BIGINT NOT NULL,
    device   TEXT NOT NULL,
    lease    BIGINT NOT NULL,
    -- Set once the device has broken its connection off.
    left_at  BIGINT,
    PRIMARY KEY (player, device, lease)
) {clustered};
CREATE INDEX presences_by_departure ON presences (left_at) WHERE left_at IS NOT NULL;
