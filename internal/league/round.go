package league

import (
	"context"
	"hash/crc64"
	"maps"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/league/pairing"
	"example.com/pig/internal/referee"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/view"
)

// gamesRemembered is how many of a league's latest games a pairing looks back on.
const gamesRemembered = 10_000

// Round is the games that one request launched together, in the order of their tables. Those that were deleted are left out.
type Round struct {
	Number int
	Games  []view.Result
}

// Seating says how a round is to be seated.
type Seating struct {
	TableSize int
	// Swiss seats by the standings. Otherwise members are mixed.
	Swiss bool
}

// StartRound seats all who are present, and launches every table.
func (l *Leagues) StartRound(ctx context.Context, request referee.Request, leagueID string, seating Seating) (Round, error) {
	start := func() (Round, error) {
		league, err := l.RunBy(ctx, request.AccountID, leagueID)
		if err != nil {
			return Round{}, err
		}
		// The transaction checks this too. Here it spares the work of a pairing.
		if err := l.store.Leagues.CheckRoundOver(ctx, league.ID, league.Rounds); err != nil {
			return Round{}, err
		}
		present, err := league.BeginRound()
		if err != nil {
			return Round{}, err
		}
		tables, err := l.seat(ctx, league, present, seating)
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
	return l.round(ctx, leagueID, number)
}

func (l *Leagues) seat(ctx context.Context, league *domain.League, present []domain.Member, seating Seating) ([]domain.Setup, error) {
	seats, err := l.store.Leagues.Seats(ctx, league, gamesRemembered)
	if err != nil {
		return nil, err
	}
	field := fieldOf(present, seats)
	if seating.Swiss {
		field.Ranks, err = l.ranksOf(ctx, league, present)
		if err != nil {
			return nil, err
		}
	}
	seed := crc64.Checksum([]byte(league.ID), crc64.MakeTable(crc64.ISO)) + uint64(league.Rounds)
	var tables []domain.Setup
	for _, table := range pairing.Seat(field, seating.TableSize, seed) {
		members := make([]domain.Member, len(table))
		for i, player := range table {
			members[i] = present[player]
		}
		tables = append(tables, league.Table(members))
	}
	return tables, nil
}

// fieldOf works out from a league's games how often those present have met, and have opened.
func fieldOf(present []domain.Member, seats []repo.LeagueSeat) pairing.Field {
	field := pairing.NewField(len(present))
	players := make(map[string]int, len(present))
	for i, member := range present {
		players[member.ID] = i
	}
	type round struct {
		seats, tables int
		players       []int
	}
	games, rounds := map[int64][]int{}, map[int]round{}
	for _, seat := range seats {
		r := rounds[seat.Round]
		r.seats++
		if seat.Opens {
			r.tables++
		}
		if player, isPresent := players[seat.MemberID]; isPresent {
			games[seat.Game] = append(games[seat.Game], player)
			r.players = append(r.players, player)
			if seat.Opens && seat.Round != 0 {
				field.Opened[player]++
			}
		}
		rounds[seat.Round] = r
	}
	for _, table := range games {
		field.Meet(table)
	}
	// Whoever missed a round is owed no openings for it, so those who played it are counted from its fair share.
	for _, number := range slices.Sorted(maps.Keys(rounds)) {
		r := rounds[number]
		for _, player := range r.players {
			if number != 0 {
				field.Opened[player] -= float64(r.tables) / float64(r.seats)
			}
		}
	}
	return field
}

func (l *Leagues) ranksOf(ctx context.Context, league *domain.League, present []domain.Member) ([]int, error) {
	table, err := l.standingsOf(ctx, league, present, domain.Counted{})
	byID := make(map[string]int, len(table))
	for _, line := range table {
		byID[line.ID] = line.Rank
	}
	ranks := make([]int, len(present))
	for i, member := range present {
		ranks[i] = byID[member.ID]
	}
	return ranks, err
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

// FinishRound rings the bell at every table of a round that is still in play.
func (l *Leagues) FinishRound(ctx context.Context, request referee.Request, leagueID string, number int) (Round, error) {
	ring := func() (Round, error) {
		league, err := l.RunBy(ctx, request.AccountID, leagueID)
		if err != nil {
			return Round{}, err
		}
		if err := league.CheckRound(number); err != nil {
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
