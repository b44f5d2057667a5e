package account

import (
	"context"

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

// personOf goes by the external id, else by the account, else by the name. Across several hosts' games
// the account comes first, since each host may have given it another external id, or none.
func personOf(seat repo.SeatTotals, acrossHosts bool) person {
	switch {
	case seat.AccountID != "" && (acrossHosts || seat.ExternalID == ""):
		return person{accountID: seat.AccountID}
	case seat.ExternalID != "":
		return person{externalID: seat.ExternalID}
	default:
		return person{nameKey: domain.NameKey(seat.Name)}
	}
}

// Standings is the table of the finished games that an account hosts, and if asked also of those that it sits in.
func (a *Accounts) Standings(ctx context.Context, accountID string, alsoSatIn bool, counted repo.Counted) ([]Standing, error) {
	seats, err := a.store.SeatTotalsOf(ctx, accountID, alsoSatIn, counted)
	if err != nil {
		return nil, err
	}
	var table []Standing
	lines := map[person]int{}
	for _, seat := range seats {
		if seat.Deleted {
			seat.ExternalID = "" // it went with the account
		}
		who := personOf(seat, alsoSatIn)
		line, known := lines[who]
		if !known {
			line = len(table)
			lines[who] = line
			table = append(table, Standing{Name: seat.Name, AccountID: seat.AccountID, ExternalID: seat.ExternalID})
		}
		table[line].Record = Record(seat.Plus(repo.Totals(table[line].Record)))
	}
	ranks := domain.Rank(table, func(line Standing) (domain.Merit, string) { return repo.Totals(line.Record).Merit(), line.Name })
	for i, rank := range ranks {
		table[i].Rank = rank
	}
	return table, nil
}
