package domain

import (
	"slices"
	"time"
)

// Status is the stage that a game is in.
type Status string

// A game waits for players, is played, and ends with winners or without.
const (
	Waiting   Status = "waiting"
	Playing   Status = "playing"
	Finished  Status = "finished"
	Abandoned Status = "abandoned"
)

// Statuses lists every status.
func Statuses() []Status { return []Status{Waiting, Playing, Finished, Abandoned} }

// Over reports whether play has ended.
func (s Status) Over() bool { return s == Finished || s == Abandoned }

// Game is the state that a log of events leads to. The zero Game has no events
// yet. Games share their slices, so only [Apply] may change one.
type Game struct {
	ID        string
	Version   int // that of the last event
	UpdatedAt time.Time
	CreatedAt time.Time
	Setup
	RematchID string
	// Throws counts the throws of server dice so far.
	Throws int
	// Reseeds has a promise for each seed after the first.
	Reseeds []Promise
	// Settled is the version at which the last move left a seat to play.
	Settled int
	// Keeping is no part of the log.
	Keeping
	// Settlement is what a rated game's result did to ratings, if that is known. It is no part of the log either.
	Settlement *Settlement
	// Conduct is empty, or has one entry a seat.
	Conduct []Conduct
	// FilledAt is set while a live rated game has all its players, and waits for them to be present.
	FilledAt time.Time
	// HasErasure is set once any seat has been erased.
	HasErasure bool
	Play
}

// Setup is what a game is launched with.
type Setup struct {
	HostID string
	// Matched is set for a game between strangers whose seeks were matched, and for its rematches.
	// Its host has no more powers than the others.
	Matched bool
	// IsRematch fixes the rules, and keeps out all who were not in the game before.
	IsRematch bool
	// Strangers are the invited accounts that had not played the host.
	Strangers []string
	Rules     Rules
	Seats     []Seat
	// FirstSeat is the seat that the host named to open, if any.
	FirstSeat  *int
	SeedHash   string
	ExternalID string
	PlayedAt   time.Time // zero unless the host gave it
	// IsDay is set if the host gave a date with no time. PlayedAt is then the start of that day in UTC.
	IsDay bool
	// LeagueID is the league that the game counts for, if any, and LeagueRound the round that launched it.
	LeagueID    string
	LeagueRound int
	// LeagueTable is its number in that round. Rounds from before tables had numbers have 0.
	LeagueTable int
	// HasLeagueRules keeps a table that nobody has come to from getting a winner: with table dice the clock waits
	// for the first entry, and it takes a point to win. Every league's game has it, but those from before these rules.
	HasLeagueRules bool
}

// Play is the part of a game that moves change and an undo restores.
type Play struct {
	Status Status
	// Sides are in playing order, from the one that opens each round. There are none before the start.
	Sides []Side
	// Tallies has one entry a seat, from the start.
	Tallies  []Tally
	Turn     Turn // only while playing
	LastRoll *LastRoll
	// LastTurns is set once a side has banked the target. TurnsLeft then counts
	// the sides after the one to play that are still owed theirs, resigned or not.
	LastTurns bool
	TurnsLeft int
	Winners   []int
	Reason    Reason // why the game was abandoned, or that the bell finished it
	// UndoTo is the version before the last entry, or 0 if there is none to undo.
	UndoTo int
	// JustCorrected is set if the last entry is a correction.
	JustCorrected bool
}

// Side is a seat, or all the seats of a team.
type Side struct {
	Seats []int
	Score int
	// ScoredAt is the version at which the side reached its score. It breaks ties.
	ScoredAt int
	// Next is the index in Seats of the member whose turn comes next.
	Next int
}

// Tally is what has happened to one seat.
type Tally struct {
	Side     int // an index in Sides
	Resigned bool
	// Timeouts counts its latest turns in a row that ran out of time.
	Timeouts int
	// Turns counts its ended turns, and Busts those lost to the dice, wipes included.
	Turns, Busts int
	// Points is all that it has banked, and BestTurn the most in one turn.
	Points, BestTurn int
	// LongestRun is the most safe rolls that it made in one turn.
	LongestRun int
}

// Turn is the turn being played.
type Turn struct {
	Seat      int
	Round     int
	Total     int
	RollCount int
	Committed bool
	LastTurn  bool
	// MinDice and MaxDice bound the next roll. A commitment makes them equal.
	MinDice, MaxDice int
	// MustAnnounce is the rule AnnounceRolls, so that a turn alone gives its [Turn.Actions].
	MustAnnounce bool
	Deadline     time.Time // zero without a clock
}

// LastRoll is the latest roll of a game, the roll-off aside.
type LastRoll struct {
	Seat  int
	Faces []int
}

// Score gives the banked score of a seat's side.
func (p *Play) Score(seat int) int {
	if len(p.Sides) == 0 {
		return 0
	}
	return p.Sides[p.Tallies[seat].Side].Score
}

// Scores gives one score a seat.
func (p *Play) Scores() []int {
	scores := make([]int, len(p.Tallies))
	for seat := range scores {
		scores[seat] = p.Score(seat)
	}
	return scores
}

// HasResigned reports whether a seat has resigned.
func (p *Play) HasResigned(seat int) bool {
	return seat < len(p.Tallies) && p.Tallies[seat].Resigned
}

// InPlay reports whether a side still has a seat that has not resigned.
func (p *Play) InPlay(side int) bool {
	return slices.ContainsFunc(p.Sides[side].Seats, func(seat int) bool { return !p.Tallies[seat].Resigned })
}

// Leader gives the side that would win if the game ended now, or -1 if none is in play.
func (p *Play) Leader() int {
	best := -1
	for i, side := range p.Sides {
		if !p.InPlay(i) {
			continue
		}
		if best < 0 || side.Score > p.Sides[best].Score ||
			side.Score == p.Sides[best].Score && side.ScoredAt < p.Sides[best].ScoredAt {
			best = i
		}
	}
	return best
}

// sideToPlay gives the side of the seat whose turn it is.
func (p *Play) sideToPlay() int { return p.Tallies[p.Turn.Seat].Side }

// clone copies what events change in place.
func (p *Play) clone() Play {
	next := *p
	next.Sides = slices.Clone(p.Sides)
	next.Tallies = slices.Clone(p.Tallies)
	return next
}

// Played gives when the game was played: as its host said, or else when it was launched.
func (g *Game) Played() time.Time {
	if g.PlayedAt.IsZero() {
		return g.CreatedAt
	}
	return g.PlayedAt
}
