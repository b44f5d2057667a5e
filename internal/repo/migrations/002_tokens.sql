-- An instance of schema 1 may still be running on the same PostgreSQL. With these two
-- names gone it can neither read nor write a game, and its /readyz fails.
ALTER TABLE games RENAME COLUMN snapshot TO state;
ALTER TABLE marks RENAME TO facts;

-- convertTokens fills this from players.tokens, and then drops that column.
CREATE TABLE tokens (
    id          TEXT PRIMARY KEY,
    player_id   BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    hash        {blob} NOT NULL,
    -- Set on a replacement until its first use. It is checked at the commit, so rows may be copied in any order.
    replaces_id TEXT REFERENCES tokens (id) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    created_at  {time} NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player_id);
CREATE INDEX tokens_by_replaced ON tokens (replaces_id) WHERE replaces_id IS NOT NULL;

-- The key "k" is now the key k, so stored keys lose their quotes. One whose account has used both keeps them.
UPDATE receipts SET token = substr(token, 2, length(token) - 2)
WHERE length(token) > 2
  AND substr(token, 1, 1) = CAST('"' AS {blob})
  AND substr(token, length(token), 1) = CAST('"' AS {blob})
  AND NOT EXISTS (
      SELECT 1 FROM receipts AS bare
      WHERE bare.token = substr(receipts.token, 2, length(receipts.token) - 2) AND bare.player = receipts.player
  );
