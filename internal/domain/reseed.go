package domain

import (
	"fmt"
	"slices"
)

// A restored database may hold a game whose next dice have been seen, or whose seed has been shown.
// Such a game gets a new seed, whose hash is published before any throw uses it, and plays on.

// Promise is the published hash of one of a game's seeds, and the first throw that the seed makes.
type Promise struct {
	FromThrow int
	SeedHash  string
}

// Promises has one entry for each of the game's seeds, from the first.
func (g *Game) Promises() []Promise {
	return append([]Promise{{SeedHash: g.SeedHash}}, g.Reseeds...)
}

// MayStillThrow reports whether the server may yet throw dice in a game. The host of one that waits could change to them.
func (g *Game) MayStillThrow() bool {
	return g.Status == Waiting || g.Status == Playing && g.Rules.Dice == ServerDice
}

// Reseed gives the game's next throws to a new seed. It does nothing to a game that will have none.
type Reseed struct{ SeedHash string }

func (c Reseed) decide(m *move) error {
	if m.MayStillThrow() {
		m.emit(Event{Type: Reseeded, Promise: &Promise{FromThrow: m.Throws, SeedHash: c.SeedHash}})
	}
	return nil
}

func (g *Game) reseed(e *Event) {
	g.Reseeds = append(slices.Clone(g.Reseeds), *e.Promise)
	if g.Status == Playing {
		g.restartClock() // nobody loses a turn to the age of a backup
	}
}

// Dice gives a game's dice from its seeds, which has one for each of its [Game.Promises].
func (g *Game) Dice(seeds []Seed) Dice {
	return func(throw, count int, clientSeed string) []int {
		latest := len(g.Reseeds)
		for latest > 0 && g.Reseeds[latest-1].FromThrow > throw {
			latest--
		}
		return seeds[latest].Dice(g.ID)(throw, count, clientSeed)
	}
}

// CheckSeeds refuses seeds that are not those which the game has promised.
func (g *Game) CheckSeeds(seeds []Seed) error {
	promises := g.Promises()
	if len(seeds) != len(promises) {
		return fmt.Errorf("it has %d seeds, and should have %d", len(seeds), len(promises))
	}
	for i, promise := range promises {
		if seeds[i].Hash() != promise.SeedHash {
			return fmt.Errorf("the seed does not match the seed_hash that was published for the throws from %d: it hashes to %s",
				promise.FromThrow, seeds[i].Hash())
		}
	}
	return nil
}
