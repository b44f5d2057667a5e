package domain

import (
	"slices"
	"time"
)

// The limits on leagues.
const (
	MaxLeagues = 100 // that one account owns
	MaxMembers = 500
	// MaxMerged is how many entries of a league may be merged away. Each is kept, since its games name it.
	MaxMerged = 500
	MaxRounds = 1000
)

// League is a roster of people, who need no accounts, and the games that they play against each other.
type League struct {
	ID, OwnerID, Name string
	// Rules are those of its rounds, and of its other games unless they say otherwise.
	Rules Rules
	// Members are in the order in which they were added. Those that were merged away are among them.
	Members []Member
	Keepers []string
	// Rounds counts those that have been launched, and Revision all changes.
	Rounds, Revision int
	CreatedAt        time.Time
}

// Member is one entry of a roster.
type Member struct {
	ID, Name, ExternalID string
	// Active is false for one who is absent, and whom rounds leave out.
	Active bool
	// MergedInto is the entry that has taken this one's place. This one then has that one's name and external id.
	MergedInto string
}

// Roster lists the members, without the entries that were merged away.
func (l *League) Roster() []Member {
	return slices.DeleteFunc(slices.Clone(l.Members), func(m Member) bool { return m.MergedInto != "" })
}

// IsRunBy reports whether an account owns the league or keeps score for it.
func (l *League) IsRunBy(account string) bool {
	return account == l.OwnerID || slices.Contains(l.Keepers, account)
}

// ErrNoKeeper refuses an account that does not run a league.
var ErrNoKeeper = Refuse(Forbidden, "Only the league's owner and its keepers may do that.")

// PermitKeeper refuses an account that may not change the roster, the rounds or the games.
func (l *League) PermitKeeper(account string) error {
	if !l.IsRunBy(account) {
		return ErrNoKeeper
	}
	return nil
}

// PermitOwner refuses all but the owner.
func (l *League) PermitOwner(account string) error {
	if account != l.OwnerID {
		return Refuse(Forbidden, "Only the league's owner may do that.")
	}
	return nil
}

// CheckLeagueQuota refuses one more league to an account that owns so many.
func CheckLeagueQuota(leagues int) error {
	if leagues >= MaxLeagues {
		return Refuse(QuotaReached, "You have %d leagues, which is the limit. Delete one first.", MaxLeagues)
	}
	return nil
}

// Change sets the name, unless that is nil, and some of the rules.
func (l *League) Change(name *string, rules RulesPatch) error {
	var wrong faults
	if name != nil {
		l.Name = wrong.checkName("/name", *name)
	}
	l.Rules = l.Rules.With(rules)
	wrong.checkRules(l.Rules)
	if l.Rules.Rated {
		wrong.add("/rules/rated", "A league's games cannot be rated, since its members are not accounts.")
	}
	return wrong.err()
}

// Member finds an entry by its id. For one that was merged away it gives the entry that remains.
func (l *League) Member(id string) (*Member, bool) {
	i := slices.IndexFunc(l.Members, func(m Member) bool { return m.ID == id })
	switch {
	case i < 0:
		return nil, false
	case l.Members[i].MergedInto != "":
		return l.Member(l.Members[i].MergedInto)
	default:
		return &l.Members[i], true
	}
}

// CheckRoundOver refuses a new round while so many tables of the last are in play.
func CheckRoundOver(number, inPlay int) error {
	if inPlay > 0 {
		return Refuse(RoundInProgress, "Round %d is still being played, at %d of its tables. Wait for them, or ring the bell.", number, inPlay)
	}
	return nil
}

// BeginRound counts a new round, and gives the members who are to be seated in it.
func (l *League) BeginRound() (present []Member, err error) {
	present = slices.DeleteFunc(l.Roster(), func(m Member) bool { return !m.Active })
	switch {
	case len(present) < 2:
		return nil, Refuse(InvalidRequest, "A round needs two members who are present, and there are %d. Add some, or mark them as present.", len(present))
	case l.Rounds >= MaxRounds:
		return nil, Refuse(QuotaReached, "This league has had %d rounds, which is the limit. Start another for the next season.", MaxRounds)
	}
	l.Rounds++
	return present, nil
}

// Table gives the game of the latest round in which these members sit. The first of them opens.
func (l *League) Table(members []Member) Setup {
	setup := Setup{HostID: l.OwnerID, Rules: l.Rules, FirstSeat: new(0), LeagueID: l.ID, LeagueRound: l.Rounds}
	for _, member := range members {
		setup.Seats = append(setup.Seats, Seat{Kind: LocalSeat, Name: member.Name, MemberID: member.ID})
	}
	return setup
}

// CheckRound refuses the number of a round that has not been launched.
func (l *League) CheckRound(number int) error {
	if number < 1 || number > l.Rounds {
		return Refuse(NotFound, "There is no round %d: this league has had %d.", number, l.Rounds)
	}
	return nil
}
