-- A token is a device. Its last use is a day, counted from 1970, or 0 if that is not known.
ALTER TABLE tokens ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN last_used_day BIGINT NOT NULL DEFAULT 0;

-- When one of the account's tokens last ended, in Unix milliseconds. Instances look here for streams to close.
ALTER TABLE players ADD COLUMN token_ended_at BIGINT;
CREATE INDEX players_by_token_ending ON players (token_ended_at) WHERE token_ended_at IS NOT NULL;

-- Codes that sign in one more device.
CREATE TABLE links (
    hash       {blob} PRIMARY KEY,
    player_id  BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    token_id   TEXT NOT NULL REFERENCES tokens (id) ON DELETE CASCADE,
    expires_at {time} NOT NULL
);
CREATE INDEX links_by_player ON links (player_id, expires_at);
CREATE INDEX links_by_token ON links (token_id);
CREATE INDEX links_by_expiry ON links (expires_at);

-- Who an account is to an OpenID Connect provider, or to the operator's own backend.
CREATE TABLE identities (
    issuer     TEXT NOT NULL,
    subject    TEXT NOT NULL,
    player_id  BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    created_at {time} NOT NULL,
    PRIMARY KEY (issuer, subject)
) {clustered};
CREATE INDEX identities_by_player ON identities (player_id);

CREATE TABLE reports (
    id          {key},
    public_id   TEXT NOT NULL,
    reporter_id BIGINT NOT NULL REFERENCES players (id),
    player_id   BIGINT NOT NULL REFERENCES players (id),
    -- The game's public id, or empty. The report outlives the game.
    game_id     TEXT NOT NULL,
    reason      TEXT NOT NULL,
    status      TEXT NOT NULL,
    created_at  {time} NOT NULL
);
CREATE INDEX reports_by_reporter ON reports (reporter_id, id);
CREATE INDEX reports_by_player ON reports (player_id);

-- What each rated game did to each of its accounts. A loser's points all went to the winner.
CREATE TABLE rating_changes (
    player_id  BIGINT NOT NULL REFERENCES players (id),
    id         BIGINT NOT NULL,
    game_id    TEXT NOT NULL,
    winner_id  BIGINT NOT NULL REFERENCES players (id),
    points     DOUBLE PRECISION NOT NULL,
    rating     DOUBLE PRECISION NOT NULL,
    created_at {time} NOT NULL,
    PRIMARY KEY (player_id, id)
) {clustered};
CREATE INDEX rating_changes_by_winner ON rating_changes (winner_id);

-- How many accounts on the leaderboard have each whole number of points.
CREATE TABLE rating_bands (
    points  BIGINT PRIMARY KEY,
    players BIGINT NOT NULL
);
INSERT INTO rating_bands (points, players)
SELECT CAST(FLOOR(rating) AS BIGINT), COUNT(*) FROM players WHERE rated_games > 0 AND state = 'active' GROUP BY 1;

-- convertResults marks the games that had server dice.
ALTER TABLE results ADD COLUMN dice TEXT NOT NULL DEFAULT 'table';
