package repo

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	cachedGames    = 32 << 10
	cachedAccounts = 64 << 10
	// These bound what one cached game holds, and so what the cache can grow to.
	cachedSeats  = 10
	cachedEvents = 8
)

func newCache[T any](size int) *lru.Cache[int64, T] {
	cache, _ := lru.New[int64, T](size) // fails only for a size below 1
	return cache
}

// cacheGame keeps a game that has just been saved. One that is over would only push out those in play.
func (s *core) cacheGame(step *Step) {
	if s.Shared() || step.After == nil || step.After.Status.Over() || len(step.After.Seats) > cachedSeats {
		return
	}
	s.games.Add(step.key, step.After)
}

// accountCache never holds an account that is older than the disk's, so a token stops working the moment that it is ended.
type accountCache struct {
	players *lru.Cache[int64, *Account]

	mu sync.Mutex
	// writing counts the writes to accounts that are under way, and written those that have ended.
	writing, written int
}

func newAccountCache() *accountCache {
	return &accountCache{players: newCache[*Account](cachedAccounts)}
}

func (c *accountCache) get(key int64) (*Account, bool) { return c.players.Get(key) }

// beginWrite forgets an account that is about to change.
func (c *accountCache) beginWrite(key int64) (endWrite func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.players.Remove(key)
	c.writing++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.writing--
		c.written++
	}
}

// generation is noted before a read, and passed to fill after it.
func (c *accountCache) generation() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.written
}

// fill keeps what a read found, unless a write overlapped the read.
func (c *accountCache) fill(generation int, players map[int64]*Account) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writing > 0 || c.written != generation {
		return
	}
	for key, player := range players {
		c.players.Add(key, player)
	}
}
