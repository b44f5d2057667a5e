// Package league runs a class or a club: its roster, its rounds and its standings. The referee plays its games.
package league

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// Stores are the nouns that leagues need.
type Stores struct {
	Leagues repo.Leagues
}

// Config is what [Leagues] is made from.
type Config struct {
	Store   Stores
	Referee *referee.Referee
	View    *view.Games
	Now     func() time.Time
	// Quotas turns on the limit on an account's leagues.
	Quotas    bool
	Blocklist domain.Blocklist
}

// Leagues is safe for concurrent use. It keeps nothing in memory.
type Leagues struct {
	config Config
	store  Stores
}

// New makes the leagues of a store.
func New(config Config) *Leagues { return &Leagues{config: config, store: config.Store} }

// Plan is what a new league is made from. Its members have no ids yet.
type Plan struct {
	Name    string
	Rules   domain.RulesPatch
	Members []domain.Member
}

// Create makes a league that the caller owns.
func (l *Leagues) Create(ctx context.Context, request referee.Request, plan Plan) (*domain.League, error) {
	create := func() (*domain.League, error) {
		league := &domain.League{
			ID: l.store.Leagues.NewID(), OwnerID: request.AccountID, Rules: domain.DefaultRules(),
			CreatedAt: l.config.Now().UTC().Truncate(time.Millisecond),
		}
		if err := league.Change(&plan.Name, plan.Rules); err != nil {
			return nil, err
		}
		if err := l.checkName(&plan.Name); err != nil {
			return nil, err
		}
		for i := range plan.Members {
			if err := l.config.Blocklist.Check(fmt.Sprintf("/members/%d/name", i), plan.Members[i].Name); err != nil {
				return nil, err
			}
			plan.Members[i].ID = l.store.Leagues.NewID()
		}
		if err := league.AddMembers(plan.Members, func(i int) string { return fmt.Sprintf("/members/%d", i) }); err != nil {
			return nil, err
		}
		return league, l.store.Leagues.Create(ctx, league, l.config.Quotas, request.Key)
	}
	repeat := func(first repo.Outcome) (*domain.League, error) {
		return l.store.Leagues.GetByKey(ctx, first.SubjectKey)
	}
	return repo.Once(ctx, l.store.Leagues, request.Key, create, repeat)
}

// checkName holds the name of a league or a member to the word list, if the request gives one.
func (l *Leagues) checkName(name *string) error {
	if name == nil {
		return nil
	}
	return l.config.Blocklist.Check("/name", *name)
}

// League shows a league to whoever has its id.
func (l *Leagues) League(ctx context.Context, id string) (*domain.League, error) {
	return l.store.Leagues.Get(ctx, id)
}

// IDs lists a page of the leagues that an account owns or keeps score for.
func (l *Leagues) IDs(ctx context.Context, accountID, cursor string, limit int) (ids []string, next string, err error) {
	return l.store.Leagues.IDs(ctx, accountID, cursor, limit)
}

// RunBy loads a league for its owner or one of its keepers, and refuses anyone else.
func (l *Leagues) RunBy(ctx context.Context, accountID, id string) (*domain.League, error) {
	league, err := l.store.Leagues.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return league, league.PermitKeeper(accountID)
}

// Change renames a league, or changes the rules of its games to come.
func (l *Leagues) Change(ctx context.Context, accountID, id string, name *string, rules domain.RulesPatch) (*domain.League, error) {
	return repo.RetryOnConflict(func() (*domain.League, error) {
		league, err := l.RunBy(ctx, accountID, id)
		if err != nil {
			return nil, err
		}
		if err := league.Change(name, rules); err != nil {
			return nil, err
		}
		if err := l.checkName(name); err != nil {
			return nil, err
		}
		return league, l.store.Leagues.Save(ctx, league)
	})
}

// Delete removes a league of the caller's. Its games stay with the owner who hosts them.
func (l *Leagues) Delete(ctx context.Context, accountID, id string) error {
	return repo.Retry(func() error {
		league, err := l.store.Leagues.Get(ctx, id)
		if err != nil {
			return err
		}
		if err := league.PermitOwner(accountID); err != nil {
			return err
		}
		if err := l.config.Referee.PassGames(ctx, id); err != nil {
			return err
		}
		// The keepers go one by one, so that the games leave their feeds. An owner among them who asks goes last.
		leavers := slices.DeleteFunc(slices.Clone(league.Keepers), func(k string) bool { return k == league.OwnerID || k == accountID })
		if accountID != league.OwnerID {
			leavers = append(leavers, accountID)
		}
		for _, keeper := range leavers {
			if err := l.config.Referee.RemoveKeeper(ctx, accountID, domain.Subject{PublicID: id, IsLeague: true}, keeper); err != nil {
				return err
			}
		}
		return l.store.Leagues.Delete(ctx, league)
	})
}
