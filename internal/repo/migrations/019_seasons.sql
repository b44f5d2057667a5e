CREATE TABLE league_rounds (
    league     BIGINT NOT NULL,
    number     BIGINT NOT NULL,
    table_size BIGINT NOT NULL,
    -- Set by its bell, or by the next round.
    is_closed  BOOLEAN NOT NULL,
    PRIMARY KEY (league, number)
) {clustered};
-- Pairs were the one size that could have a larger table.
INSERT INTO league_rounds (league, number, table_size, is_closed)
SELECT league, round, CASE WHEN MIN(seats) = 2 AND SUM(seats) <= 2 * COUNT(*) + 1 THEN 2 ELSE MAX(seats) END, round < MAX(rounds)
FROM (SELECT league, round, COUNT(*) AS seats FROM league_seats WHERE round > 0 GROUP BY league, round, game) AS sizes
JOIN leagues ON leagues.id = league GROUP BY league, round;

CREATE INDEX league_games_open ON league_games (league, round) WHERE NOT is_over;

-- From this time, in milliseconds, the code of a league's game and its keepers' powers have ended.
ALTER TABLE keeper_codes ADD COLUMN closes_at BIGINT;
UPDATE keeper_codes SET closes_at = 0 WHERE subject IN (
    SELECT game FROM league_games JOIN leagues ON leagues.id = league WHERE is_over OR (round > 0 AND round < rounds)
);

-- The public id of the first owner, once the league has passed to another.
ALTER TABLE leagues ADD COLUMN founder TEXT NOT NULL DEFAULT '';
ALTER TABLE keepers ADD COLUMN is_owner BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE league_members ADD COLUMN erased BOOLEAN NOT NULL DEFAULT FALSE;
-- The games of a deleted league still take their names from its roster, which stays for as long as their host does.
ALTER TABLE league_members ADD COLUMN left_with BIGINT;
CREATE INDEX league_members_left_with ON league_members (left_with) WHERE left_with IS NOT NULL;

ALTER TABLE webhooks ADD COLUMN league BIGINT;
ALTER TABLE webhooks ADD COLUMN league_id TEXT NOT NULL DEFAULT '';
CREATE INDEX webhooks_by_league ON webhooks (league) WHERE league IS NOT NULL;
