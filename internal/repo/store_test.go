package repo

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/internal/repo/stored"
	"example.com/pig/metrics"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func open(t *testing.T, database string) *Store {
	t.Helper()
	s, err := Open(t.Context(), Options{Database: database, Now: time.Now, Metrics: metrics.New("test").Store})
	pigtest.Check(t, err)
	t.Cleanup(func() { pigtest.Check(t, s.Close()) })
	return s
}

func onEach(t *testing.T, test func(t *testing.T, s *Store)) {
	pigtest.Databases(t, func(t *testing.T, database string) { test(t, open(t, database)) })
}

func newPlayer(t *testing.T, s *Store) string {
	t.Helper()
	id := s.NewID()
	pigtest.Check(t, s.Accounts.Create(t.Context(), id, "Alice", Token{ID: s.NewID(), Hash: []byte(id)}))
	return id
}

func decided(t *testing.T, before *Game, command domain.Command) *Change {
	t.Helper()
	game := new(Game)
	if before != nil {
		game = before
	}
	events, err := domain.Decide(game.Game, command, time.Now(), nil)
	pigtest.Check(t, err)
	return &Change{Steps: []Step{{Before: before, After: game.Then(events), Events: events}}}
}

// launched stores a game of one seat at a table.
func launched(t *testing.T, s *Store) *Game {
	t.Helper()
	rules := domain.DefaultRules()
	rules.Dice = domain.TableDice
	change := decided(t, nil, domain.Create{ID: s.NewID(), Setup: domain.Setup{
		HostID: newPlayer(t, s), Rules: rules, Seats: []domain.Seat{{Kind: domain.LocalSeat, Name: "A"}},
	}})
	pigtest.Check(t, s.Games.Save(t.Context(), change))
	return change.Steps[0].After
}

func banked(t *testing.T, game *Game, points int, key string) *Change {
	t.Helper()
	change := decided(t, game, domain.WholeTurn{Points: &points})
	change.Receipt = Receipt{Key: &domain.IdempotencyKey{Text: key}, SubjectID: game.ID, After: game.Version, UpTo: game.Version + 1}
	pigtest.Check(t, change.Steps[0].encode())
	return change
}

func wantScore(t *testing.T, s *Store, id string, want int) {
	t.Helper()
	game, err := s.Games.Get(t.Context(), id)
	pigtest.Check(t, err)
	if game.Score(0) != want {
		t.Errorf("the score is %d, want %d", game.Score(0), want)
	}
}

func count(t *testing.T, s *Store, model any) (rows int64) {
	t.Helper()
	pigtest.Check(t, s.db.Read(t.Context(), func(db *gorm.DB) error { return db.Model(model).Count(&rows).Error }))
	return rows
}

// That the others of a failed transaction are tried again is tested in package database.
func TestATransactionWithAChangeAtFaultLeavesNothing(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		good, late, other := launched(t, s), launched(t, s), launched(t, s)
		pigtest.Check(t, s.Games.Save(t.Context(), banked(t, late, 7, "first")))
		for name, fault := range map[string]struct {
			change *Change
			want   error
		}{
			"a game that has moved on":       {banked(t, late, 9, "second"), ErrStale},
			"a key that is stored":           {banked(t, other, 9, "first"), ErrKeyTaken},
			"a game of the same transaction": {banked(t, good, 9, "third"), ErrStale},
			"a key of the same transaction":  {banked(t, other, 9, "good"), nil}, // each database has its own words for it
		} {
			err := s.saveTogether([]*Change{banked(t, good, 5, "good"), fault.change})
			if err == nil || fault.want != nil && !errors.Is(err, fault.want) {
				t.Errorf("%s: got %v, want %v", name, err, fault.want)
			}
		}
		wantScore(t, s, good.ID, 0)
		wantScore(t, s, late.ID, 7)
		wantScore(t, s, other.ID, 0)
		if receipts := count(t, s, &receiptRow{}); receipts != 1 {
			t.Errorf("there are %d receipts", receipts)
		}
		_, err := s.Verify(t.Context(), func(wrong error) { t.Error(wrong) })
		pigtest.Check(t, err)
	})
}

func TestTheSweepKeepsKeysForADay(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		// Old and new keys lie mixed in more than one chunk, and many accounts have used the same one.
		for _, later := range []time.Duration{0, receiptSweepEvery} {
			receipts := make([]Receipt, 1200)
			for i := range receipts {
				text := []string{"1", uuid.NewString()}[i%2]
				receipts[i] = Receipt{Key: &domain.IdempotencyKey{AccountID: s.NewID(), Text: text}}
			}
			s.now = func() time.Time { return time.Now().Add(later) }
			pigtest.Check(t, s.db.Write(t.Context(), func(tx *gorm.DB) error { return s.saveReceipts(tx, receipts...) }))
		}
		for _, want := range []struct {
			later time.Duration
			left  int64
		}{
			{KeyLifetime - time.Minute, 2400},
			{KeyLifetime + time.Minute, 2400}, // too soon after the last sweep
			{KeyLifetime - time.Minute + receiptSweepEvery, 1200},
			{KeyLifetime + 2*receiptSweepEvery, 0},
		} {
			s.now = func() time.Time { return time.Now().Add(want.later) }
			pigtest.Check(t, s.Sweep(t.Context()))
			if left := count(t, s, &receiptRow{}); left != want.left {
				t.Errorf("after %v, %d keys are left, want %d", want.later, left, want.left)
			}
		}
	})
}

// spellingsOfAKey are all different keys, though a parser of UUIDs takes most of them for the same.
var spellingsOfAKey = []string{
	"0194f3a2-7b1c-7def-8a00-5c2e9b41d6f0", "0194F3A2-7B1C-7DEF-8A00-5C2E9B41D6F0", "0194f3a2-7B1C-7def-8a00-5c2e9b41d6f0",
	"0194f3a27b1c7def8a005c2e9b41d6f0", "{0194f3a2-7b1c-7def-8a00-5c2e9b41d6f0}", "urn:uuid:0194f3a2-7b1c-7def-8a00-5c2e9b41d6f0",
	"01940302-7010-7000-8000-502090410600", "0194f3a2-7b1c-7def-8a00-5c2e9b41d6fg", "Zoë \xff\\",
}

func TestKeysArePackedAlikeByTheMigrationAndStayDistinct(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		pigtest.Check(t, s.db.Write(t.Context(), func(tx *gorm.DB) error {
			for i, text := range spellingsOfAKey {
				pigtest.Check(t, tx.Create(&receiptRow{PackedKey: []byte(text), Subject: int64(i), StoredAt: stored.Millis(s.now())}).Error)
			}
			// The migration knows the column by the name that it had then.
			pigtest.Check(t, tx.Exec("ALTER TABLE receipts RENAME COLUMN packed_key TO token").Error)
			pigtest.Check(t, convertReceipts(tx, s.log))
			return tx.Exec("ALTER TABLE receipts RENAME COLUMN token TO packed_key").Error
		}))
		for i, text := range spellingsOfAKey {
			outcome, found, err := s.findOutcome(t.Context(), &domain.IdempotencyKey{Text: text})
			if err != nil || !found || outcome.SubjectKey != int64(i) {
				t.Errorf("%q gives %v, %t, %v", text, outcome, found, err)
			}
		}
		if packed := packKey(spellingsOfAKey[1]); len(packed) != 17 {
			t.Errorf("a UUID takes %d bytes", len(packed))
		}
	})
}

func TestInstancesThatStartTogetherMigrateOnce(t *testing.T) {
	options := Options{Database: pigtest.PostgresURL(t), Now: time.Now}
	var instances sync.WaitGroup
	for range 4 {
		instances.Go(func() {
			s, err := Open(context.Background(), options)
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	instances.Wait()
}

func TestTheCacheTakesNoAccountThatAWriteMayHaveChanged(t *testing.T) {
	cache, read := newAccountCache(), map[int64]*Account{1: {ID: "old"}}
	before := cache.generation()
	endWrite := cache.beginWrite(1)
	cache.fill(cache.generation(), read)
	_, filledDuring := cache.get(1)
	endWrite()
	cache.fill(before, read)
	_, filledAcross := cache.get(1)
	cache.fill(cache.generation(), read)
	_, filledAfter := cache.get(1)
	if got := []bool{filledDuring, filledAcross, filledAfter}; !reflect.DeepEqual(got, []bool{false, false, true}) {
		t.Errorf("a read during, across and after a write filled the cache: %v", got)
	}
}
