package account

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"hash/fnv"
	"slices"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo"
)

// HostStanding is one line of a host's league table.
type HostStanding struct {
	Rank int
	// Name, AccountID and ExternalID are as in the person's latest game. The ids may be empty.
	Name, AccountID, ExternalID string
	Record

	place place
}

// place is where a line stands in the table. That of a page's last line is the cursor of the next.
type place struct {
	domain.Merit
	Name []byte
	// Person is a hash, which orders those who have the same merit and name.
	Person uint64
}

func placeOf(person repo.Person) place {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(person.Key)) // a hash never fails
	return place{Merit: person.Merit(), Name: []byte(person.Name), Person: hash.Sum64()}
}

func (p place) compare(other place) int {
	return cmp.Or(p.Compare(other.Merit), slices.Compare(p.Name, other.Name), cmp.Compare(p.Person, other.Person))
}

func (p place) cursor() string {
	text, _ := json.Marshal(p) // never fails for numbers and bytes
	return base64.RawURLEncoding.EncodeToString(text)
}

// readPlace gives nil for the empty cursor of a first page.
func readPlace(cursor string) (after *place, err error) {
	if cursor == "" {
		return nil, nil
	}
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || json.Unmarshal(text, &after) != nil || after == nil || after.cursor() != cursor {
		return nil, domain.ErrBadCursor
	}
	return after, nil
}

// StandingsFilter picks a page of a host's table.
type StandingsFilter struct {
	// AlsoSatIn adds the games that the account sits in to those that it hosts.
	AlsoSatIn bool
	Counted   domain.Counted
	Cursor    string
	Limit     int
}

// Standings gives a page of the table of an account's finished games, and the cursor of the next if there is one.
func (a *Accounts) Standings(ctx context.Context, accountID string, filter StandingsFilter) ([]HostStanding, string, error) {
	after, err := readPlace(filter.Cursor)
	if err != nil {
		return nil, "", err
	}
	page := standingsPage{after: after, limit: filter.Limit}
	if err := a.store.Results.EachPerson(ctx, accountID, filter.AlsoSatIn, filter.Counted, page.offer); err != nil {
		return nil, "", err
	}
	page.keepBest()
	page.rank()
	if !page.hasNext {
		return page.lines, "", nil
	}
	return page.lines, page.lines[len(page.lines)-1].place.cursor(), nil
}

// standingsPage picks the best lines after a place from people who come in any order. It holds two pages at most.
type standingsPage struct {
	after *place
	limit int

	lines   []HostStanding
	hasNext bool
	// earlier counts the lines of earlier pages, and better those of them that have more merit than the last.
	earlier, better int
}

func (p *standingsPage) offer(person repo.Person) {
	at := placeOf(person)
	if p.after != nil && at.compare(*p.after) <= 0 {
		p.earlier++
		if at.Merit != p.after.Merit {
			p.better++
		}
		return
	}
	if p.hasNext && at.compare(p.lines[p.limit-1].place) > 0 {
		return // a whole page of better lines has been seen
	}
	p.lines = append(p.lines, HostStanding{
		Name: person.Name, AccountID: person.AccountID, ExternalID: person.ExternalID, Record: Record(person.Totals), place: at,
	})
	if len(p.lines) == 2*p.limit {
		p.keepBest()
	}
}

func (p *standingsPage) keepBest() {
	slices.SortFunc(p.lines, func(a, b HostStanding) int { return a.place.compare(b.place) })
	if len(p.lines) > p.limit {
		p.lines, p.hasNext = p.lines[:p.limit], true
	}
}

// rank goes on from the page before, whose last rank the first lines may share.
func (p *standingsPage) rank() {
	ranks := domain.Rank(p.lines, func(line HostStanding) (domain.Merit, string) { return line.place.Merit, line.Name })
	for i, rank := range ranks {
		p.lines[i].Rank = p.earlier + rank
		if p.after != nil && p.lines[i].place.Merit == p.after.Merit {
			p.lines[i].Rank = p.better + 1
		}
	}
}
