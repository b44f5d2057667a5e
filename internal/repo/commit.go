package repo

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Change is all that one request does to games. It is stored whole or not at all.
type Change struct {
	Steps   []Step
	Receipt *Receipt
	// Entrant is the account that comes to host or sit in a game, if any.
	Entrant *Entrant
}

// Step takes one game from a state to the next.
type Step struct {
	// Before is nil for a new game.
	Before, After *Game
	Events        []domain.Event

	row   gameRow
	moves []moveRow
}

// eventsPerRow splits a very long move, so that a page of the log never reads much more than it needs.
const eventsPerRow = 64

// Commit stores a change, and returns once it is on disk. It fails with
// [ErrStale] if a game is no longer at its Before, and with [ErrKeyTaken] if
// the receipt's key has been used. Changes that wait together share a
// transaction, but the failure of one does not fail the others.
func (s *Store) Commit(_ context.Context, change *Change) error {
	for i := range change.Steps {
		if err := change.Steps[i].encode(); err != nil { // here, to keep the one writer free
			return err
		}
	}
	_, err := s.commits.start(change).wait()
	return err
}

func (step *Step) encode() (err error) {
	if step.row, err = rowOf(step.After); err != nil {
		return err
	}
	step.moves = nil
	for rest := step.Events; len(rest) > 0; {
		n := 1
		for n < min(len(rest), eventsPerRow) && rest[n].At.Equal(rest[0].At) {
			n++
		}
		data, err := encodeMove(rest[:n])
		if err != nil {
			return err
		}
		step.moves, rest = append(step.moves, moveRow{Game: step.row.ID, Version: rest[0].Version, Events: data}), rest[n:]
	}
	return nil
}

// commitBatch tries a batch as one transaction. If a change is at fault, it
// halves the batch until that change stands alone.
func (s *Store) commitBatch(batch []*call[*Change, struct{}]) {
	err := s.commitTogether(each(batch, func(c *call[*Change, struct{}]) *Change { return c.in }))
	if err != nil && len(batch) > 1 && !errors.Is(err, errOutage) {
		s.commitBatch(batch[:len(batch)/2])
		s.commitBatch(batch[len(batch)/2:])
		return
	}
	for _, c := range batch {
		c.err = err
	}
}

func (s *Store) commitTogether(changes []*Change) error {
	var (
		steps    []*Step
		receipts []*Receipt
		enqueued bool
	)
	for _, change := range changes {
		for i := range change.Steps {
			steps = append(steps, &change.Steps[i])
			// Between the commit and its return here, the cache would be behind the disk.
			s.games.remove(change.Steps[i].row.ID)
		}
		if change.Receipt != nil {
			receipts = append(receipts, change.Receipt)
		}
	}
	// Instances that lock rows in the same order do not deadlock.
	slices.SortFunc(steps, func(a, b *Step) int { return cmp.Compare(a.row.ID, b.row.ID) })

	began := time.Now()
	err := s.write(context.Background(), func(tx *gorm.DB) (err error) {
		if err := s.storeReceipts(tx, receipts...); err != nil {
			return err
		}
		if err := s.storeSteps(tx, steps); err != nil {
			return err
		}
		for _, change := range changes {
			if err := change.Entrant.admit(tx); err != nil {
				return err
			}
		}
		if enqueued, err = enqueue(tx, steps); err != nil {
			return err
		}
		return storeCounts(tx, steps)
	})
	if err != nil {
		return err
	}
	s.metrics.Committed(len(changes), time.Since(began))
	for _, step := range steps {
		s.remember(step)
	}
	if enqueued {
		s.signalOutbox()
	}
	return nil
}

func (s *Store) remember(step *Step) {
	if s.Shared() {
		s.peers.tell(step.After.ID)
		return
	}
	cached := *step.After
	if cached.recent = nil; len(step.Events) <= eventsPerRow {
		cached.recent = step.Events
	}
	s.games.add(step.row.ID, &cached)
}

func (s *Store) storeSteps(tx *gorm.DB, steps []*Step) error {
	var (
		created []gameRow
		updated []*Step
		moves   = make([]moveRow, 0, len(steps))
	)
	for _, step := range steps {
		if step.Before == nil {
			created = append(created, step.row)
		} else {
			updated = append(updated, step)
		}
		moves = append(moves, step.moves...)
	}
	for chunk := range slices.Chunk(updated, tx.CreateBatchSize) {
		if err := s.updateSnapshots(tx, chunk); err != nil {
			return err
		}
	}
	if err := insert(tx, created); err != nil {
		return err
	}
	if err := insert(tx, moves); err != nil {
		return err
	}
	for _, step := range steps {
		if err := step.storeStage(tx); err != nil {
			return err
		}
	}
	return nil
}

// updateSnapshots writes what every move changes, in one statement. The check
// on the version is what orders a game's moves across instances.
func (s *Store) updateSnapshots(tx *gorm.DB, steps []*Step) error {
	const columns = 7
	values := make([]any, 0, columns*len(steps))
	for _, step := range steps {
		row := &step.row
		values = append(values, row.ID, step.Before.Version, row.Version, row.TurnPlayer, row.Duty, row.DueAt, row.Snapshot)
	}
	// PostgreSQL takes the types of the columns from the first row. The space
	// before the last mark keeps GORM from taking the bytes for a list.
	rows := "(" + strings.Repeat("CAST(? AS BIGINT), ", columns-1) + s.words.Replace("CAST( ? AS {blob}))") +
		strings.Repeat(", (?, ?, ?, ?, ?, ?, ?)", len(steps)-1)
	return mustAffect(tx.Exec(`UPDATE games SET version = v.column3, turn_player = v.column4, duty = v.column5,
		due_at = v.column6, snapshot = v.column7 FROM (VALUES `+rows+`) AS v
		WHERE games.id = v.column1 AND games.version = v.column2`, values...), len(steps), ErrStale)
}

// storeStage writes what changes only with a game's status, or while it waits.
func (step *Step) storeStage(tx *gorm.DB) error {
	before, after := step.Before, &step.After.Game
	if before != nil && before.Status == after.Status && after.Status != domain.Waiting {
		return nil
	}
	if before != nil {
		if err := tx.Model(&gameRow{ID: step.row.ID}).Select("status", "variant", "idle_since").Updates(&step.row).Error; err != nil {
			return err
		}
		if err := deleteMembers(tx, &before.Game); err != nil {
			return err
		}
	}
	if err := insert(tx, memberRows(after)); err != nil {
		return err
	}
	switch {
	case after.Status == domain.Finished:
		return storeResults(tx, after)
	case before != nil && before.Status == domain.Finished: // an undo took the win back
		return tx.Where("game = ?", step.row.ID).Delete(&resultRow{}).Error
	default:
		return nil
	}
}
