package main

import (
	"context"
	"runtime"
)

// inPlay gives the two sides of the crowded scenario: 400 and 20,000, unless -games is changed.
func (b *bench) inPlay() []int { return []int{max(1, b.games/250), b.games / 5} }

// crowded compares the CPU of a move with few games in play and with many. It fills the servers once, for all its runs.
func (b *bench) crowded(ctx context.Context, row string) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var pair [2]*setup
	for i, games := range b.inPlay() {
		pair[i] = &setup{row: row}
		defer pair[i].close()
		share := (games + b.clients - 1) / b.clients
		role := func(h *host) client { return &juggler{host: h, games: make([]host, share)} }
		if err := b.instances(ctx, pair[i], 1, b.newFile(), b.key, role); err != nil {
			return err
		}
	}
	for _, s := range pair {
		if err := s.crowd.each(ctx, func(i int) (bool, error) { return true, s.crowd.seat(i) }); err != nil {
			return err
		}
	}
	for range b.runs {
		cost, err := playInTurns(ctx, pair, b.length/2)
		if err != nil {
			return err
		}
		b.addPair(crowdedMove, cost)
	}
	return nil
}

// juggler moves in each of its games in turn, and replaces those that end.
type juggler struct {
	*host
	games []host
	moves int
}

// begin launches all the games, and plays a different way into each.
func (j *juggler) begin() error {
	const mostMoves = 25
	for i := range j.games {
		game := &j.games[i]
		*game = *j.host
		if err := game.begin(); err != nil {
			return err
		}
		for range i * 7 % mostMoves {
			if err := moveOrReplace(game); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *juggler) move() (bool, error) {
	j.moves++
	return false, moveOrReplace(&j.games[j.moves%len(j.games)])
}

func moveOrReplace(game *host) error {
	over, err := game.move()
	if over {
		return game.begin()
	}
	return err
}
