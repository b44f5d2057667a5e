-- Set if played_at stands for a whole day, of which it is the start in UTC.
ALTER TABLE participants ADD COLUMN is_day BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE results ADD COLUMN is_day BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE league_games ADD COLUMN is_day BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE league_seats ADD COLUMN is_day BOOLEAN NOT NULL DEFAULT FALSE;

-- The highest that a score pad has sent for the game.
ALTER TABLE games ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;

CREATE TABLE seat_ids (
    host        BIGINT NOT NULL,
    external_id TEXT NOT NULL,
    game        BIGINT NOT NULL,
    seat        BIGINT NOT NULL,
    player      BIGINT NOT NULL,
    PRIMARY KEY (host, external_id, game, seat)
) {clustered};

CREATE TABLE removed_games (
    id          {key},
    reason      TEXT NOT NULL,
    external_id TEXT NOT NULL,
    hidden_from TEXT NOT NULL,
    league_id    TEXT NOT NULL,
    league_round BIGINT NOT NULL,
    league_table BIGINT NOT NULL,
    removed_at  BIGINT NOT NULL
);
CREATE INDEX removed_games_by_time ON removed_games (removed_at);

-- Both are empty for a token that may do all that its account may.
ALTER TABLE tokens ADD COLUMN scope_level TEXT NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN scope_league_id TEXT NOT NULL DEFAULT '';
