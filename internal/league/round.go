package league

import (
	"context"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// Round is the games that one request launched together, in the order of their tables. Those that were deleted are left out.
type Round struct {
	Number int
	Games  []view.Result
}

// StartRound seats the members, and launches every table.
func (l *Leagues) StartRound(ctx context.Context, request referee.Request, leagueID string, seating Seating) (Round, error) {
	start := func() (Round, error) {
		league, err := l.RunBy(ctx, request.AccountID, leagueID)
		if err != nil {
			return Round{}, err
		}
		// The transaction checks this too. Here it spares the work of a pairing.
		if err := l.store.Leagues.CheckRoundsOver(ctx, league.ID); err != nil {
			return Round{}, err
		}
		tables, err := l.beginRound(ctx, league, seating)
		if err != nil {
			return Round{}, err
		}
		games, err := l.config.Referee.LaunchRound(ctx, league, tables, request.Key)
		return Round{Number: league.Rounds, Games: games}, err
	}
	repeat := func(first repo.Outcome) (Round, error) { return l.roundAgain(ctx, request, leagueID, first.Round) }
	return repo.Once(ctx, l.store.Leagues, request.Key, start, repeat)
}

// roundAgain answers a repeat. The round is shown as it is now, so the caller must still run the league.
func (l *Leagues) roundAgain(ctx context.Context, request referee.Request, leagueID string, number int) (Round, error) {
	if _, err := l.RunBy(ctx, request.AccountID, leagueID); err != nil {
		return Round{}, err
	}
	return l.Round(ctx, leagueID, number)
}

// Round shows one of a league's rounds to whoever has the league's id.
func (l *Leagues) Round(ctx context.Context, leagueID string, number int) (Round, error) {
	league, err := l.store.Leagues.Get(ctx, leagueID)
	if err != nil {
		return Round{}, err
	}
	if err := league.CheckRound(number); err != nil {
		return Round{}, err
	}
	return l.round(ctx, leagueID, number)
}

func (l *Leagues) round(ctx context.Context, leagueID string, number int) (Round, error) {
	page, err := l.config.View.List(ctx, gamesOf(leagueID, number))
	return Round{Number: number, Games: page.Games}, err
}

func gamesOf(leagueID string, round int) domain.GameFilter {
	return domain.GameFilter{LeagueID: leagueID, LeagueRound: round, OldestFirst: true, Limit: domain.MaxMembers}
}

// FinishRound closes a round to its tables' keepers, and rings the bell at every table that is still in play.
func (l *Leagues) FinishRound(ctx context.Context, request referee.Request, leagueID string, number int) (Round, error) {
	ring := func() (Round, error) {
		league, err := l.RunBy(ctx, request.AccountID, leagueID)
		if err != nil {
			return Round{}, err
		}
		if err := league.CheckRound(number); err != nil {
			return Round{}, err
		}
		if err := l.store.Leagues.CloseRound(ctx, league, number); err != nil {
			return Round{}, err
		}
		if err := l.config.Referee.RingBells(ctx, request, gamesOf(leagueID, number)); err != nil {
			return Round{}, err
		}
		return l.round(ctx, leagueID, number)
	}
	repeat := func(repo.Outcome) (Round, error) { return l.roundAgain(ctx, request, leagueID, number) }
	return repo.Once(ctx, l.store.Leagues, request.Key, ring, repeat)
}

// DeleteRound deletes a league's last round, with its games.
func (l *Leagues) DeleteRound(ctx context.Context, accountID, leagueID string, number int) error {
	return repo.Retry(func() error {
		league, err := l.RunBy(ctx, accountID, leagueID)
		if err != nil {
			return err
		}
		if err := league.CheckRound(number); err != nil {
			return err
		}
		return l.config.Referee.DeleteRound(ctx, accountID, league, gamesOf(leagueID, number))
	})
}
