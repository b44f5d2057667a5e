// Package live tells readers of changes: it has accounts' feeds, and the waiting that long polls and streams do.
//
// A wake-up carries no data. Each reader keeps its own place, so a slow one holds up nobody and misses nothing.
package live

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
	"example.com/pig/metrics"
)

// Config is what a [Hub] is made from.
type Config struct {
	Store   repo.Feeds
	View    *view.Games
	Metrics *metrics.Lobby
	Log     *slog.Logger
	// RecheckEvery bounds how late a watcher hears of another instance's change whose notice was lost. 0 means two seconds.
	RecheckEvery time.Duration
}

// Hub is safe for concurrent use.
type Hub struct {
	config Config
	store  repo.Feeds
	// accounts wait for feeds and seeks.
	games, accounts watchers
	closing         chan struct{}
	closeOnce       sync.Once
}

// New makes a hub. It hears of other instances' changes while [Hub.Run] runs.
func New(config Config) *Hub {
	return &Hub{config: config, store: config.Store, closing: make(chan struct{})}
}

// WatchGame starts watching a game. Call it before reading, so that no change falls between the two.
func (h *Hub) WatchGame(id string) Watch { return h.games.Watch(id) }

// WatchAccount starts watching an account's feed and its seek.
func (h *Hub) WatchAccount(id string) Watch { return h.accounts.Watch(id) }

// WakeAccount wakes an account's watchers on every instance.
func (h *Hub) WakeAccount(id string) {
	h.accounts.Wake(id)
	h.store.TellAccount(id)
}

// Announce wakes all who watch the game of a step that is on disk, or a feed that it has changed.
func (h *Hub) Announce(step repo.Step) {
	h.games.Wake(step.Game().ID)
	for _, account := range step.FeedsChanged() {
		h.WakeAccount(account)
	}
}

// WakeAll is for a restore, after which each reader finds that its place is in another history.
func (h *Hub) WakeAll() {
	h.games.WakeAll()
	h.accounts.WakeAll()
}

// Run wakes the watchers of what other instances change, until ctx ends.
// Their notices are quick but may be lost, so it also asks the database now and then.
func (h *Hub) Run(ctx context.Context) {
	if !h.store.Shared() {
		return
	}
	recheck := func(ctx context.Context) error {
		return errors.Join(h.games.Recheck(ctx, h.store.GameVersions), h.accounts.Recheck(ctx, h.store.FeedVersions))
	}
	var listeners sync.WaitGroup
	listeners.Go(func() { h.store.FollowGames(ctx, h.games.Wake) })
	listeners.Go(func() { h.store.FollowAccounts(ctx, h.accounts.Wake) })
	jobs.Every(ctx, cmp.Or(h.config.RecheckEvery, 2*time.Second), h.config.Log, "look for changes to what is watched", recheck)
	listeners.Wait()
}
