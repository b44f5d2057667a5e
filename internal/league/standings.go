package league

import (
	"context"

	"example.com/pig/internal/domain"
)

// Standing is one line of a league's table.
type Standing struct {
	Rank int
	domain.Member
	domain.Merit
}

// Standings ranks every member by the league's finished games.
func (l *Leagues) Standings(ctx context.Context, leagueID string, counted domain.Counted) ([]Standing, error) {
	league, err := l.store.Leagues.Get(ctx, leagueID)
	if err != nil {
		return nil, err
	}
	return l.standingsOf(ctx, league, league.Roster(), counted)
}

func (l *Leagues) standingsOf(ctx context.Context, league *domain.League, members []domain.Member, counted domain.Counted) ([]Standing, error) {
	totals, err := l.store.Leagues.Totals(ctx, league, counted)
	if err != nil {
		return nil, err
	}
	table := make([]Standing, len(members))
	for i, member := range members {
		table[i] = Standing{Member: member, Merit: totals[member.ID].Merit()}
	}
	ranks := domain.Rank(table, func(line Standing) (domain.Merit, string) { return line.Merit, line.Name })
	for i, rank := range ranks {
		table[i].Rank = rank
	}
	return table, nil
}
