package league

import (
	"context"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
)

// AddMember puts someone on the roster.
func (l *Leagues) AddMember(ctx context.Context, request referee.Request, leagueID string, member domain.Member) (domain.Member, error) {
	add := func() (domain.Member, error) {
		league, err := l.RunBy(ctx, request.AccountID, leagueID)
		if err != nil {
			return domain.Member{}, err
		}
		if err := l.checkName(&member.Name); err != nil {
			return domain.Member{}, err
		}
		member.ID = l.store.Leagues.NewID()
		if err := league.AddMembers([]domain.Member{member}, func(int) string { return "" }); err != nil {
			return domain.Member{}, err
		}
		added := league.Members[len(league.Members)-1]
		return added, l.store.Leagues.AddMember(ctx, league, added, request.Key)
	}
	repeat := func(first repo.Outcome) (domain.Member, error) {
		league, err := l.RunBy(ctx, request.AccountID, leagueID) // the member is shown as it is now
		if err != nil {
			return domain.Member{}, err
		}
		added := slices.IndexFunc(league.Members, func(m domain.Member) bool { return first.IsAbout(m.ID) })
		if added < 0 {
			return domain.Member{}, repo.ErrKeyTaken
		}
		return league.Members[added], nil
	}
	return repo.Once(ctx, l.store.Leagues, request.Key, add, repeat)
}

// ChangeMember changes a member, after merging it into another unless mergeInto is empty. It gives the member that remains.
func (l *Leagues) ChangeMember(ctx context.Context, accountID, leagueID, id, mergeInto string, patch domain.MemberPatch) (domain.Member, error) {
	return repo.RetryOnConflict(func() (domain.Member, error) {
		league, err := l.RunBy(ctx, accountID, leagueID)
		if err != nil {
			return domain.Member{}, err
		}
		if err := l.checkName(patch.Name); err != nil {
			return domain.Member{}, err
		}
		before := slices.Clone(league.Members)
		var merge domain.Merge
		if mergeInto != "" {
			merge, err = league.Merge(id, mergeInto)
			if err != nil {
				return domain.Member{}, err
			}
		}
		member, err := league.ChangeMember(id, patch)
		if err != nil {
			return domain.Member{}, err
		}
		return member, l.store.Leagues.SaveMerge(ctx, league, changedSince(before, league), merge)
	})
}

// EraseMember takes someone off the roster for good, and their name off its games.
func (l *Leagues) EraseMember(ctx context.Context, accountID, leagueID, id string) error {
	return repo.Retry(func() error {
		league, err := l.RunBy(ctx, accountID, leagueID)
		if err != nil {
			return err
		}
		before := slices.Clone(league.Members)
		if err := league.Erase(id); err != nil {
			return err
		}
		return l.store.Leagues.SaveMerge(ctx, league, changedSince(before, league), domain.Merge{})
	})
}

func changedSince(before []domain.Member, league *domain.League) (changed []domain.Member) {
	for i, entry := range league.Members {
		if entry != before[i] {
			changed = append(changed, entry)
		}
	}
	return changed
}
