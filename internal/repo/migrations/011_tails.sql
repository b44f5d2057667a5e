-- The end of a game's log waits in the game's own row, so that most moves write nothing else of it. See tail.go.
ALTER TABLE games ADD COLUMN tail {blob};
ALTER TABLE games ADD COLUMN tail_events BIGINT NOT NULL DEFAULT 0;

-- A row of the log may now be many moves, one after another, compressed with Zstandard.
ALTER TABLE moves ADD COLUMN compressed BOOLEAN NOT NULL DEFAULT FALSE;
