-- Snapshots along a long log, so that an undo or a repeated request need not replay it all.
CREATE TABLE checkpoints (
    game     BIGINT NOT NULL,
    version  BIGINT NOT NULL,
    snapshot {blob} NOT NULL,
    PRIMARY KEY (game, version)
);

-- Deleted games and webhooks that had more rows than one transaction should remove. The sweep does the rest.
CREATE TABLE deleted_games (id {key});
CREATE TABLE deleted_webhooks (id {key});

-- A game that people have left to the bots (duty 3) now counts against its host's quota too.
UPDATE members SET only_bots = TRUE WHERE (player, game) IN (SELECT duty_host, id FROM games WHERE duty = 3);
