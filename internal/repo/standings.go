package repo

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Person is the seats of finished games that count as one. A league's member has the name and id of the roster now.
type Person struct {
	// Key tells the person from all others.
	Key string
	// Name, AccountID and ExternalID are as in the latest game. The ids may be empty.
	Name, AccountID, ExternalID string
	LastPlayedAt, LastGame      int64
	Totals
}

// add counts more of the same person's seats.
func (p *Person) add(more Person) {
	totals := p.Plus(more.Totals)
	if p.Games == 0 || cmp.Or(cmp.Compare(more.LastPlayedAt, p.LastPlayedAt), cmp.Compare(more.LastGame, p.LastGame)) > 0 {
		*p = more
	}
	p.Totals = totals
}

// EachPerson visits everyone in the games that an account hosts, and if asked also in those that it sits in.
// The database sorts the seats by person, so however many there are, only the members of leagues are held in memory.
func (s Results) EachPerson(ctx context.Context, accountID string, alsoSatIn bool, counted domain.Counted, visit func(Person)) error {
	return s.db.ReadAtLength(ctx, func(db *gorm.DB) error {
		rows, err := seatsByPerson(onlyCounted(db.Model(&resultRow{}), counted), accountID, alsoSatIn).Rows()
		if err != nil {
			return err
		}
		defer func() { _ = rows.Close() }()
		people := peopleFolder{members: map[string]Person{}, visit: visit}
		for rows.Next() {
			var p Person
			err := rows.Scan(&p.Key, &p.Name, &p.AccountID, &p.ExternalID, &p.LastPlayedAt, &p.LastGame,
				&p.Games, &p.Wins, &p.Score, &p.Turns, &p.Busts, &p.Points, &p.BestTurn, &p.LongestRun)
			if err != nil {
				return err
			}
			people.add(p)
		}
		people.finish()
		return rows.Err()
	})
}

// seatsByPerson goes by the external id, else by the account, else by the name. Across several hosts' games the
// account comes first, since each host may have given it another external id, or none. A member of a league who has
// only a name gets an empty key and so comes first: the key of the roster's name is not stored.
func seatsByPerson(results *gorm.DB, accountID string, alsoSatIn bool) *gorm.DB {
	const (
		name    = "COALESCE(players.name, league_members.name, results.name)"
		account = "COALESCE(players.public_id, '')"
		// The external id of a deleted account went with it.
		externalID = `CASE WHEN players.state <> 'active' THEN ''
			ELSE COALESCE(NULLIF(league_members.external_id, ''), results.external_id) END`
	)
	games, byAccount := "host = ?", "players.id IS NOT NULL AND "+externalID+" = ''"
	if alsoSatIn {
		games = "game IN (SELECT game FROM participants WHERE player = ? AND status = 'finished')"
		byAccount = "players.id IS NOT NULL"
	}
	key := "CASE WHEN " + byAccount + " THEN 'account ' || players.public_id" +
		" WHEN " + externalID + " <> '' THEN 'id ' || " + externalID +
		" WHEN league_members.id IS NULL THEN 'name ' || results.name_key ELSE '' END"
	return results.
		Select(key+", "+name+", "+account+", "+externalID+", MAX(played_at), MAX(game), "+totalsColumns).
		Joins("LEFT JOIN players ON players.id = results.player").
		Joins("LEFT JOIN league_members ON league_members.id = results.member").
		Where(games, keyOf(accountID)).Where("league_members.erased IS NOT TRUE").
		Group("1, 2, 3, 4").Order("1, 2, 3, 4")
}

// peopleFolder adds up rows that come in the order of their keys.
type peopleFolder struct {
	visit   func(Person)
	current Person
	// members came first, and wait for any other seats of their names.
	members map[string]Person
}

func (f *peopleFolder) add(row Person) {
	if row.Key == "" {
		row.Key = "name " + domain.NameKey(row.Name)
		member := f.members[row.Key]
		member.add(row)
		f.members[row.Key] = member
		return
	}
	if row.Key != f.current.Key {
		f.endPerson()
		f.current = f.members[row.Key]
		delete(f.members, row.Key)
	}
	f.current.add(row)
}

func (f *peopleFolder) endPerson() {
	if f.current.Games > 0 {
		f.visit(f.current)
	}
}

func (f *peopleFolder) finish() {
	f.endPerson()
	for _, member := range f.members {
		f.visit(member)
	}
}
