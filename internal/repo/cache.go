package repo

import lru "github.com/hashicorp/golang-lru/v2"

const (
	cachedGames = 4096
	// cachedEndedGames are for the watchers and players who are about to ask how a game ended.
	cachedEndedGames = 256
	cachedPlayers    = 8192
)

// gameCache keeps games that are over apart, so that they neither push out games in play nor fill memory.
type gameCache struct{ live, ended *lru.Cache[int64, *Game] }

func newGameCache() gameCache {
	return gameCache{live: newCache[*Game](cachedGames), ended: newCache[*Game](cachedEndedGames)}
}

func newCache[T any](size int) *lru.Cache[int64, T] {
	cache, _ := lru.New[int64, T](size) // fails only for a size below 1
	return cache
}

func (c gameCache) get(key int64) (*Game, bool) {
	if game, ok := c.live.Get(key); ok {
		return game, true
	}
	return c.ended.Get(key)
}

// add must follow a remove.
func (c gameCache) add(key int64, game *Game) {
	if game.Status.Over() {
		c.ended.Add(key, game)
	} else {
		c.live.Add(key, game)
	}
}

func (c gameCache) remove(key int64) {
	if !c.live.Remove(key) {
		c.ended.Remove(key)
	}
}
