-- Background work takes accounts in turn, so it must see whose a due game is without reading the game.
ALTER TABLE games ADD COLUMN duty_host BIGINT;
DROP INDEX games_by_duty;
CREATE INDEX games_by_duty ON games (duty, due_at, duty_host) WHERE duty IS NOT NULL;

-- A deleted account's games are settled a page at a time. This is the cursor of the next page.
ALTER TABLE players ADD COLUMN settled_down_to TEXT NOT NULL DEFAULT '';
