CREATE TABLE leagues (
    id             {key},
    public_id      TEXT NOT NULL,
    owner_id       BIGINT NOT NULL REFERENCES players (id),
    name           TEXT NOT NULL,
    variant        TEXT NOT NULL,
    target         BIGINT NOT NULL,
    ending         TEXT NOT NULL,
    dice           TEXT NOT NULL,
    announce_rolls BOOLEAN NOT NULL,
    move_seconds   BIGINT NOT NULL,
    advice         BOOLEAN NOT NULL,
    rated          BOOLEAN NOT NULL,
    rounds         BIGINT NOT NULL,
    -- Each change of the league, its roster or its rounds checks this and adds one.
    revision       BIGINT NOT NULL,
    created_at     {time} NOT NULL
);
CREATE INDEX leagues_by_owner ON leagues (owner_id, id);

CREATE TABLE league_members (
    id          {key},
    public_id   TEXT NOT NULL,
    league_id   BIGINT NOT NULL,
    name        TEXT NOT NULL,
    external_id TEXT NOT NULL,
    active      BOOLEAN NOT NULL,
    -- The public id of the entry that has taken this one's place, or ''.
    merged_into TEXT NOT NULL
);
CREATE INDEX league_members_by_league ON league_members (league_id, id);

CREATE TABLE league_games (
    league    BIGINT NOT NULL,
    game      BIGINT NOT NULL,
    public_id TEXT NOT NULL,
    -- 0 for a game that no round launched.
    round     BIGINT NOT NULL,
    is_over   BOOLEAN NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (league, game)
) {clustered};
CREATE INDEX league_games_by_round ON league_games (league, round, game);

-- One row for each seat of a league's games. The key's order lets the standings be added up in one pass.
CREATE TABLE league_seats (
    league    BIGINT NOT NULL,
    member    BIGINT NOT NULL,
    game      BIGINT NOT NULL,
    round     BIGINT NOT NULL,
    opens     BOOLEAN NOT NULL,
    played_at BIGINT NOT NULL,
    -- These are 0 unless the game is finished.
    games     BIGINT NOT NULL,
    wins      BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    PRIMARY KEY (league, member, game)
) {clustered};

CREATE TABLE deleted_leagues (id {key});

ALTER TABLE results ADD COLUMN member BIGINT;

-- A subject is the key of a game or of a league.
CREATE TABLE keepers (
    subject    BIGINT NOT NULL,
    player_id  BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    created_at {time} NOT NULL,
    PRIMARY KEY (subject, player_id)
);
CREATE INDEX keepers_by_player ON keepers (player_id, subject);

CREATE TABLE keeper_codes (
    subject   {key},
    public_id TEXT NOT NULL,
    is_league BOOLEAN NOT NULL,
    code      TEXT NOT NULL
);
CREATE UNIQUE INDEX keeper_codes_by_code ON keeper_codes (code);

-- It spares the moves of all other games a look for keepers.
ALTER TABLE games ADD COLUMN has_keeper_code BOOLEAN NOT NULL DEFAULT FALSE;
