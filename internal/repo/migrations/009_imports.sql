-- A hash of the host and of what a season's file called the game, so that no game of a season is stored twice.
ALTER TABLE games ADD COLUMN import_key BIGINT;
CREATE UNIQUE INDEX games_by_import_key ON games (import_key) WHERE import_key IS NOT NULL;
