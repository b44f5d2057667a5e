package referee

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pig/internal/dbwait"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo"
)

// leaverPage is how many of a deleted account's games are settled at a time.
const leaverPage = 64

// Withdraw settles the newest games of an account that has just been deleted,
// which for most accounts is all of them. The rest are settled in the
// background, as these are if it fails, on any instance and after a restart.
func (r *Referee) Withdraw(ctx context.Context, accountID string) error {
	defer r.leavers.Nudge()
	return r.settlePage(ctx, repo.Leaver{ID: accountID})
}

func (r *Referee) leaverJob() jobs.Job {
	return jobs.Job{
		What: "settle a deleted account's games", Every: 10 * time.Second, Workers: 1, WorkersPerKey: 1,
		Find: func(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
			return r.store.Leavers(ctx, search.Limit)
		},
		Do: func(ctx context.Context, task jobs.Task) error {
			leaver, err := r.store.Leaver(ctx, task.Key)
			if err != nil {
				return err
			}
			return r.settlePage(ctx, leaver)
		},
	}
}

func (r *Referee) settlePage(ctx context.Context, leaver repo.Leaver) error {
	page, err := r.store.Games(ctx, repo.Filter{AccountID: leaver.ID, AlsoInvited: true, Cursor: leaver.Cursor, Limit: leaverPage})
	if err != nil {
		return err
	}
	err = sideBySide(ctx, append(idsOf(page.Games), page.Damaged...), func(gameID string) error { return r.settle(ctx, leaver.ID, gameID) })
	if err != nil {
		return err
	}
	// Its leagues go last, since their keepers' feeds are to hear of each game that is deleted.
	if page.Next == "" {
		if err := r.store.DeleteLeaguesOf(ctx, leaver.ID); err != nil {
			return err
		}
	}
	leaver.Cursor = page.Next
	return r.store.SaveLeaver(ctx, leaver)
}

// settle deletes a game that is nobody else's, and takes the account out of any other.
func (r *Referee) settle(ctx context.Context, accountID, gameID string) error {
	request := ownRequest()
	request.AccountID = accountID
	err := r.Delete(ctx, request, gameID)
	if domain.CodeOf(err) != domain.GameShared {
		return err
	}
	result, err := r.Play(ctx, request, gameID, domain.Withdraw{AccountID: accountID})
	if err != nil || len(result.Events) > 0 {
		return err
	}
	return r.showAgain(ctx, gameID)
}

// showAgain puts a game in its accounts' feeds although it has no new event, so that their copies lose a deleted player's name.
func (r *Referee) showAgain(ctx context.Context, gameID string) error {
	unlock, err := r.locks.lock(ctx, gameID)
	if err != nil {
		return err
	}
	defer unlock()
	game, err := r.store.Game(ctx, gameID)
	if err != nil {
		return err
	}
	step := repo.Step{Before: game, After: game}
	err = r.store.Save(ctx, &repo.Change{Steps: []repo.Step{step}})
	if errors.Is(err, repo.ErrStale) {
		return nil // another change has just put it there
	}
	r.wake(step)
	return err
}

// sideBySide works on several games at once, so that their changes share transactions. One that is gone or damaged is skipped,
// and after a failure no more are begun. Each has the full time to wait for the database.
func sideBySide(ctx context.Context, gameIDs []string, work func(gameID string) error) error {
	const width = 16
	dbwait.Renew(ctx)
	group, unfailed := errgroup.WithContext(context.WithoutCancel(ctx))
	group.SetLimit(width)
	for _, gameID := range gameIDs {
		if unfailed.Err() != nil {
			break
		}
		group.Go(func() error {
			err := jobs.Recover(func() error { return work(gameID) })
			if code := domain.CodeOf(err); code == domain.NotFound || code == domain.GameDamaged {
				return nil
			}
			return jobs.InGame(gameID, err)
		})
	}
	return group.Wait()
}

func idsOf(games []*repo.Game) []string {
	ids := make([]string, len(games))
	for i, game := range games {
		ids[i] = game.ID
	}
	return ids
}
