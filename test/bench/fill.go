package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pig/internal/account"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
	"example.com/pig/metrics"
)

const (
	// A club of new accounts plays each run of games, so that the accounts grow with the games.
	clubSize, clubGames = 20, 1000
	// awaited is how many games, spread evenly through the history, wait for the regular's move.
	awaited    = 100
	pageSize   = 20
	leastGames = 2 * awaited
)

// filled gives a verified database of this many games, and the token of its regular:
// an account that sits in a tenth of them. A fill that was interrupted carries on.
func (b *bench) filled(ctx context.Context, games int) (file, token string, err error) {
	file = filepath.Join(b.keep, fmt.Sprint("games-", games, ".db"))
	if _, err := os.Stat(file + ".verified"); err != nil {
		b.log.Printf("filling %s", file)
		if err := errors.Join(os.MkdirAll(b.keep, 0o750), fill(ctx, file, games)); err != nil {
			return "", "", err
		}
		b.log.Printf("verifying %s", file)
		if err := b.verify(ctx, file, games); err != nil {
			return "", "", err
		}
		if err := os.WriteFile(file+".verified", nil, 0o600); err != nil {
			return "", "", err
		}
	}
	saved, err := os.ReadFile(file + ".token")
	return file, string(saved), err
}

// filler stores each game whole in one change, which is many times faster than a request for each move.
type filler struct {
	store    *repo.Store
	accounts *account.Accounts
	regular  string
	games    int
}

func fill(ctx context.Context, file string, games int) (err error) {
	store, err := repo.Open(ctx, repo.Options{Database: file, Now: time.Now, Metrics: metrics.New("").Store})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	f := &filler{store: store, accounts: account.New(account.Config{Store: account.Stores{Accounts: store.Accounts}}), games: games}
	if err := f.findRegular(ctx, file+".token"); err != nil {
		return err
	}
	census, err := store.Census(ctx)
	next := 0
	for _, count := range census.Games[domain.DefaultRules().Variant] {
		next += count
	}
	for ; next < games && err == nil; next += clubGames {
		err = errors.Join(f.club(ctx, next, min(next+clubGames, games)), ctx.Err())
	}
	return err
}

func (f *filler) findRegular(ctx context.Context, tokenFile string) error {
	if token, err := os.ReadFile(tokenFile); err == nil {
		player, err := f.accounts.Authenticate(ctx, string(token))
		f.regular = player.ID
		return err
	}
	player, token, err := f.accounts.Create(ctx, "Regular")
	if err != nil {
		return err
	}
	f.regular = player.ID
	return os.WriteFile(tokenFile, []byte(token), 0o600)
}

func (f *filler) club(ctx context.Context, from, to int) error {
	var members [clubSize]string
	for i := range members {
		player, _, err := f.accounts.Create(ctx, fmt.Sprint("Player ", from+i))
		if err != nil {
			return err
		}
		members[i] = player.ID
	}
	var group errgroup.Group
	group.SetLimit(256)
	for n := from; n < to; n++ {
		group.Go(func() error {
			// The offset is never 0, and moves on so that each member meets several others.
			host, guest := members[n%clubSize], members[(n+1+n/clubSize%(clubSize-1))%clubSize]
			step, err := f.game(n, host, guest)
			if err != nil {
				return err
			}
			return f.store.Games.Save(ctx, &repo.Change{Steps: []repo.Step{step}})
		})
	}
	return group.Wait()
}

// game plays the nth game with server dice. Most are won by the first points banked,
// a tenth are rated and resigned, and one in a hundred is left in play.
func (f *filler) game(n int, host, guest string) (repo.Step, error) {
	var seed domain.Seed
	_, _ = rand.Read(seed[:]) // never fails
	game, id := f.store.Games.New(seed), f.store.NewID()
	setup, inPlay := domain.Setup{Rules: domain.DefaultRules(), SeedHash: seed.Hash()}, n%100 == 1
	setup.Rules.Target = 1
	switch {
	case n%(f.games/awaited) == 0:
		host, inPlay, setup.FirstSeat = f.regular, true, new(0)
	case n%10 == 0:
		host = f.regular
	case n%10 == 5:
		setup.Rules = domain.DefaultRules().With(domain.RulesPatch{Rated: new(true), MoveSeconds: new(3600)}) // slow, so nobody need be present
	}
	setup.HostID, setup.Seats = host, []domain.Seat{{Kind: domain.PlayerSeat, AccountID: host}, {Kind: domain.OpenSeat}}

	step, now := repo.Step{After: game}, time.Now()
	var err error
	play := func(command domain.Command) {
		events, refusal := domain.Decide(game.Game, command, now, seed.Dice(id))
		game.Game, step.Events, err = domain.Apply(game.Game, events...), append(step.Events, events...), errors.Join(err, refusal)
	}
	play(domain.Create{ID: id, Setup: setup})
	play(domain.Join{AccountID: guest})
	for err == nil && !inPlay && game.Status == domain.Playing {
		switch seat := game.Turn.Seat; {
		case game.Turn.Total == 0:
			play(domain.Roll{Seat: seat})
		case game.Rules.Rated && game.Turn.Round > 1:
			play(domain.Resign{Seat: seat})
		default:
			play(domain.Hold{Seat: seat})
		}
	}
	return step, err
}
