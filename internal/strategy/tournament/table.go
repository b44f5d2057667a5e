package tournament

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
)

// table is the bots of one match.
type table struct {
	rules    domain.Rules
	entrants []string
	seats    []domain.Seat
}

func (t *table) launch(opener int) (domain.Game, error) {
	create := domain.Create{ID: "tournament", Setup: domain.Setup{Rules: t.rules, Seats: t.seats, FirstSeat: &opener}}
	events, err := domain.Decide(domain.Game{}, create, time.Time{}, nil)
	return domain.Apply(domain.Game{}, events...), err
}

// play plays one game, and gives the seats that won.
func (t *table) play(ctx context.Context, solver *strategy.Solver, opener int, dice domain.Dice) ([]int, error) {
	game, err := t.launch(opener)
	if err != nil {
		return nil, err
	}
	for game.Status == domain.Playing {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		command, err := solver.BotMove(ctx, &game)
		if err != nil {
			return nil, err
		}
		events, err := domain.Decide(game, command, time.Time{}, dice)
		if err != nil {
			return nil, err
		}
		game = domain.Apply(game, events...)
	}
	return game.Winners, nil
}

// seededDice gives each game dice of its own, so that it does not matter which core plays it, or when.
func seededDice(seed, match, game uint64) domain.Dice {
	var key [32]byte
	for i, part := range []uint64{seed, match, game} {
		binary.LittleEndian.PutUint64(key[8*i:], part)
	}
	random := rand.New(rand.NewChaCha8(key)) // a simulation must repeat
	return func(_, count int, _ string) []int {
		faces := make([]int, count)
		for i := range faces {
			faces[i] = 1 + random.IntN(domain.Faces)
		}
		return faces
	}
}
