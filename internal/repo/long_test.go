package repo

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
)

// lengthened adds so many busts to a game in one change, each a move of its own.
func lengthened(t *testing.T, s *Store, game *Game, busts int) *Game {
	t.Helper()
	step := Step{Before: game, After: game}
	for i := range busts {
		events, err := domain.Decide(step.After.Game, domain.WholeTurn{Points: new(0)}, game.UpdatedAt.Add(time.Duration(i)*time.Millisecond), nil)
		pigtest.Check(t, err)
		step.After, step.Events = step.After.Then(events), append(step.Events, events...)
	}
	pigtest.Check(t, s.Games.Save(t.Context(), &Change{Steps: []Step{step}}))
	return step.After
}

func TestAnEarlierVersionIsReadFromTheCheckpointBeforeIt(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		game := lengthened(t, s, lengthened(t, s, launched(t, s), 600), 1000)
		log, err := s.Games.Events(t.Context(), game, 0, game.Version)
		pigtest.Check(t, err)
		_, err = s.Verify(t.Context(), func(wrong error) { t.Error(wrong) })
		pigtest.Check(t, err)

		// With the start of the log gone, only a read that does not need it can be right. A row is under 64 events.
		pigtest.Check(t, s.db.Write(t.Context(), func(tx *gorm.DB) error { return tx.Where("version <= 960").Delete(&moveRow{}).Error }))
		for _, version := range []int{512, 1024, 1025, 1535, 1536, 1601} {
			got, err := s.Games.At(t.Context(), game, version)
			pigtest.Check(t, err)
			if want := domain.Apply(domain.Game{}, log[:version]...); !reflect.DeepEqual(got.Game, want) {
				t.Errorf("version %d is\n%+v, and should be\n%+v", version, got.Game, want)
			}
		}
	})
}

func TestEveryStretchOfALogReadsTheSameFromItsRowsAndItsTail(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		game := launched(t, s)
		log, err := s.Games.Events(t.Context(), game, 0, game.Version)
		pigtest.Check(t, err)
		loadedAt := []*Game{}
		for i := range 70 {
			events, err := domain.Decide(game.Game, domain.WholeTurn{Points: new(0)}, game.UpdatedAt.Add(time.Duration(i%3)*time.Second), nil)
			pigtest.Check(t, err)
			pigtest.Check(t, s.Games.Save(t.Context(), &Change{Steps: []Step{{Before: game, After: game.Then(events), Events: events}}}))
			if i%2 == 0 {
				s.games.Purge()
			}
			game, err = s.Games.Get(t.Context(), game.ID)
			pigtest.Check(t, err)
			log, loadedAt = append(log, events...), append(loadedAt, game)
		}
		if rows := count(t, s, &moveRow{}); rows < 2 || game.tail.events == 0 {
			t.Fatalf("the log has %d rows and %d events in its tail, which is too few to test", rows, game.tail.events)
		}
		// A game that was loaded earlier has a tail that has since become a row.
		for _, game := range loadedAt {
			for _, length := range []int{1, 5, 40, game.Version} {
				after := max(0, game.Version-length)
				for _, upTo := range []int{after + 1, game.Version} {
					got, err := s.Games.Events(t.Context(), game, after, upTo)
					pigtest.Check(t, err)
					if !reflect.DeepEqual(got, log[after:upTo]) {
						t.Fatalf("at version %d, events %d to %d are\n%+v", game.Version, after+1, upTo, got)
					}
				}
			}
		}
	})
}

func TestAStepFromARebuiltGameCannotWriteOverTheTail(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		game := launched(t, s)
		change := banked(t, game, 5, "key")
		change.Steps[0].Before = game.Then(nil)
		if err := s.Games.Save(t.Context(), change); !errors.Is(err, errNotLoaded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestALongGameIsDeletedInChunks(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		game, other := lengthened(t, s, launched(t, s), 40*sweepChunk), lengthened(t, s, launched(t, s), 30)
		before := count(t, s, &moveRow{})
		pigtest.Check(t, s.Games.Save(t.Context(), &Change{Steps: []Step{{Before: game}}}))
		if _, err := s.Games.Get(t.Context(), game.ID); !errors.Is(err, errNoGame) || before-count(t, s, &moveRow{}) != sweepChunk {
			t.Errorf("the deletion took %d rows, and the game gives %v", before-count(t, s, &moveRow{}), err)
		}
		pigtest.Check(t, s.Sweep(t.Context()))
		left := []int64{count(t, s, &moveRow{}), count(t, s, &checkpointRow{}), count(t, s, &deletedGame{})}
		if !reflect.DeepEqual(left, []int64{1, 0, 0}) {
			t.Errorf("moves, checkpoints and deleted games left: %v", left)
		}
		wantScore(t, s, other.ID, 0)
	})
}

// Each change is decided, then the guest's account is deleted, and only then is the change saved.
func TestAChangeCannotCountOnAnAccountThatWasDeletedMeanwhile(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		host, guest := newPlayer(t, s), newPlayer(t, s)
		setup := domain.Setup{HostID: host, Rules: domain.DefaultRules(), Seats: []domain.Seat{{Kind: domain.PlayerSeat}, {Kind: domain.OpenSeat}}}
		setup.Rules.Dice = domain.TableDice
		saved := func(game *Game, command domain.Command) *Game {
			change := decided(t, game, command)
			pigtest.Check(t, s.Games.Save(t.Context(), change))
			return change.Steps[0].After
		}
		waiting := saved(nil, domain.Create{ID: s.NewID(), Setup: setup})
		playing := saved(saved(nil, domain.Create{ID: s.NewID(), Setup: setup}), domain.Join{AccountID: guest})
		won := saved(playing, domain.WholeTurn{Points: new(100)})

		pigtest.Check(t, s.Accounts.Delete(t.Context(), guest))
		for name, c := range map[string]struct {
			change *Change
			want   error
		}{
			"a join":    {decided(t, waiting, domain.Join{AccountID: guest}), errAccountGone},
			"an undo":   {decided(t, won, domain.Undo{Earlier: playing.Game}), ErrStale},
			"a rematch": {decided(t, nil, domain.Create{ID: s.NewID(), Setup: won.Rematch(host, domain.People{})}), ErrStale},
		} {
			if err := s.Games.Save(t.Context(), c.change); !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
	})
}

// deletedGame names its table, for counting.
type deletedGame struct{}
