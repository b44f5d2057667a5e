package account

import (
	"cmp"
	"context"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// Standing is one line of a host's league table.
type Standing struct {
	Rank int
	// Name, AccountID and ExternalID are as in the person's latest game. The ids may be empty.
	Name, AccountID, ExternalID string
	Record
}

// person says which seats count as one. Just one of its fields is set.
type person struct{ externalID, accountID, nameKey string }

// personOf goes by the external id, else by the account, else by the name.
func personOf(seat repo.SeatTotals) person {
	switch {
	case seat.ExternalID != "":
		return person{externalID: seat.ExternalID}
	case seat.AccountID != "":
		return person{accountID: seat.AccountID}
	default:
		return person{nameKey: domain.NameKey(seat.Name)}
	}
}

// Standings is the league table of the finished games that an account hosts.
func (a *Accounts) Standings(ctx context.Context, hostID string, period repo.Period) ([]Standing, error) {
	seats, err := a.store.HostedTotals(ctx, hostID, period)
	if err != nil {
		return nil, err
	}
	var table []Standing
	lines := map[person]int{}
	for _, seat := range seats {
		if seat.Deleted {
			seat.ExternalID = "" // it went with the account
		}
		who := personOf(seat)
		line, known := lines[who]
		if !known {
			line = len(table)
			lines[who] = line
			table = append(table, Standing{Name: seat.Name, AccountID: seat.AccountID, ExternalID: seat.ExternalID})
		}
		table[line].add(seat.Totals)
	}
	rank(table)
	return table, nil
}

// rank sorts a table: more wins first, then fewer games, then more points. Equals share a rank.
func rank(table []Standing) {
	compare := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(a.Games, b.Games), cmp.Compare(b.Score, a.Score))
	}
	slices.SortStableFunc(table, func(a, b Standing) int { return cmp.Or(compare(a, b), cmp.Compare(a.Name, b.Name)) })
	for i := range table {
		table[i].Rank = i + 1
		if i > 0 && compare(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
}
