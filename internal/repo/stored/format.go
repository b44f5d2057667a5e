// Package stored has the forms of games and events on disk: CBOR maps with numbers for keys, which
// keeps a move to a few dozen bytes. They are not the domain's types or the
// contract's, since each changes for its own reasons. A key keeps its meaning
// for ever: add new ones, and raise formatVersion only for a change that an
// older release would misread.
package stored

import (
	"time"

	"example.com/pig/internal/domain"
)

const formatVersion = 1

type moveRecord struct {
	_      struct{} `cbor:",toarray"`
	Format int
	At     int64
	Events []eventRecord
}

type eventRecord struct {
	Type          domain.EventType `cbor:"1,keyasint,omitempty"` // left out for a roll, which most events are
	Seat          int              `cbor:"2,keyasint,omitempty"`
	Faces         []int            `cbor:"3,keyasint,omitempty"`
	Throw         *int             `cbor:"4,keyasint,omitempty"`
	Turn          *turnRecord      `cbor:"5,keyasint,omitempty"`
	Outcome       domain.Outcome   `cbor:"6,keyasint,omitempty"`
	Points        int              `cbor:"7,keyasint,omitempty"`
	Score         int              `cbor:"8,keyasint,omitempty"`
	DiceCount     int              `cbor:"9,keyasint,omitempty"`
	ClientSeed    string           `cbor:"10,keyasint,omitempty"`
	Setup         *setupRecord     `cbor:"11,keyasint,omitempty"`
	Rules         *rulesRecord     `cbor:"12,keyasint,omitempty"`
	Seats         []seatRecord     `cbor:"13,keyasint,omitempty"`
	AccountID     string           `cbor:"14,keyasint,omitempty"`
	Scores        []int            `cbor:"15,keyasint,omitempty"`
	ResignedSeats []int            `cbor:"16,keyasint,omitempty"`
	Winners       []int            `cbor:"17,keyasint,omitempty"`
	ExternalID    string           `cbor:"18,keyasint,omitempty"`
	ToVersion     int              `cbor:"19,keyasint,omitempty"`
	Restores      *playRecord      `cbor:"20,keyasint,omitempty"`
	Reason        domain.Reason    `cbor:"21,keyasint,omitempty"`
	RematchID     string           `cbor:"22,keyasint,omitempty"`

	ClearsExternalID bool              `cbor:"23,keyasint,omitempty"`
	PlayedAt         *int64            `cbor:"24,keyasint,omitempty"`
	Correction       *correctionRecord `cbor:"25,keyasint,omitempty"`
	CorrectedFrom    int               `cbor:"26,keyasint,omitempty"`
	Promise          *promiseRecord    `cbor:"27,keyasint,omitempty"`
	HostID           string            `cbor:"28,keyasint,omitempty"`
	IsDay            bool              `cbor:"29,keyasint,omitempty"`
}

type promiseRecord struct {
	FromThrow int    `cbor:"1,keyasint,omitempty"`
	SeedHash  string `cbor:"2,keyasint"`
}

type correctionRecord struct {
	Round   int              `cbor:"1,keyasint"`
	Was     turnResultRecord `cbor:"2,keyasint"`
	Now     turnResultRecord `cbor:"3,keyasint"`
	Dropped int              `cbor:"4,keyasint,omitempty"`
}

type turnResultRecord struct {
	Rolls   [][]int        `cbor:"1,keyasint,omitempty"`
	Outcome domain.Outcome `cbor:"2,keyasint"`
	Points  int            `cbor:"3,keyasint,omitempty"`
}

type gameRecord struct {
	Format    int             `cbor:"0,keyasint"`
	ID        string          `cbor:"1,keyasint"`
	Version   int             `cbor:"2,keyasint"`
	CreatedAt int64           `cbor:"3,keyasint"`
	UpdatedAt int64           `cbor:"4,keyasint"`
	Setup     setupRecord     `cbor:"5,keyasint"`
	Play      playRecord      `cbor:"6,keyasint"`
	RematchID string          `cbor:"7,keyasint,omitempty"`
	Throws    int             `cbor:"8,keyasint,omitempty"`
	Settled   int             `cbor:"9,keyasint,omitempty"`
	Reseeds   []promiseRecord `cbor:"10,keyasint,omitempty"`
	Conduct   []conductRecord `cbor:"11,keyasint,omitempty"`
	FilledAt  int64           `cbor:"12,keyasint,omitempty"`

	HasErasure bool `cbor:"13,keyasint,omitempty"`
}

type conductRecord struct {
	Timeouts    int           `cbor:"1,keyasint,omitempty"`
	ForcedOutBy domain.Reason `cbor:"2,keyasint,omitempty"`
}

type settlementRecord struct {
	Changes map[string]domain.Points `cbor:"1,keyasint"`
	Counted bool                     `cbor:"2,keyasint,omitempty"`
	Voided  bool                     `cbor:"3,keyasint,omitempty"`
}

type setupRecord struct {
	HostID      string       `cbor:"1,keyasint"`
	Rules       rulesRecord  `cbor:"2,keyasint"`
	Seats       []seatRecord `cbor:"3,keyasint"`
	FirstSeat   *int         `cbor:"4,keyasint,omitempty"`
	SeedHash    string       `cbor:"5,keyasint,omitempty"`
	ExternalID  string       `cbor:"6,keyasint,omitempty"`
	PlayedAt    *int64       `cbor:"7,keyasint,omitempty"`
	Matched     bool         `cbor:"8,keyasint,omitempty"`
	LeagueID    string       `cbor:"9,keyasint,omitempty"`
	LeagueRound int          `cbor:"10,keyasint,omitempty"`
	IsRematch   bool         `cbor:"11,keyasint,omitempty"`
	Strangers   []string     `cbor:"12,keyasint,omitempty"`

	LeagueTable    int  `cbor:"13,keyasint,omitempty"`
	HasLeagueRules bool `cbor:"14,keyasint,omitempty"`
	IsDay          bool `cbor:"15,keyasint,omitempty"`
}

type rulesRecord struct {
	Variant       string          `cbor:"1,keyasint"`
	Target        int             `cbor:"2,keyasint"`
	Ending        string          `cbor:"3,keyasint"`
	Dice          domain.DiceKind `cbor:"4,keyasint"`
	AnnounceRolls bool            `cbor:"5,keyasint,omitempty"`
	MoveSeconds   int             `cbor:"6,keyasint,omitempty"`
	Advice        bool            `cbor:"7,keyasint,omitempty"`
	Rated         bool            `cbor:"8,keyasint,omitempty"`
}

type seatRecord struct {
	Kind       domain.SeatKind `cbor:"1,keyasint"`
	Name       string          `cbor:"2,keyasint,omitempty"`
	AccountID  string          `cbor:"3,keyasint,omitempty"`
	Team       string          `cbor:"4,keyasint,omitempty"`
	Strategy   string          `cbor:"5,keyasint,omitempty"`
	HoldAt     int             `cbor:"6,keyasint,omitempty"`
	ExternalID string          `cbor:"7,keyasint,omitempty"`
	MemberID   string          `cbor:"8,keyasint,omitempty"`
	Erased     bool            `cbor:"9,keyasint,omitempty"`
	ErasedHash string          `cbor:"10,keyasint,omitempty"`
}

type playRecord struct {
	Status        domain.Status   `cbor:"1,keyasint"`
	Sides         []sideRecord    `cbor:"2,keyasint,omitempty"`
	Tallies       []tallyRecord   `cbor:"3,keyasint,omitempty"`
	Turn          turnRecord      `cbor:"4,keyasint,omitempty"`
	LastRoll      *lastRollRecord `cbor:"5,keyasint,omitempty"`
	LastTurns     bool            `cbor:"6,keyasint,omitempty"`
	TurnsLeft     int             `cbor:"7,keyasint,omitempty"`
	Winners       []int           `cbor:"8,keyasint,omitempty"`
	Reason        domain.Reason   `cbor:"9,keyasint,omitempty"`
	UndoTo        int             `cbor:"10,keyasint,omitempty"`
	JustCorrected bool            `cbor:"11,keyasint,omitempty"`
}

type sideRecord struct {
	Seats    []int `cbor:"1,keyasint"`
	Score    int   `cbor:"2,keyasint,omitempty"`
	ScoredAt int   `cbor:"3,keyasint,omitempty"`
	Next     int   `cbor:"4,keyasint,omitempty"`
}

type tallyRecord struct {
	Side       int  `cbor:"1,keyasint,omitempty"`
	Resigned   bool `cbor:"2,keyasint,omitempty"`
	Timeouts   int  `cbor:"3,keyasint,omitempty"`
	Turns      int  `cbor:"4,keyasint,omitempty"`
	Busts      int  `cbor:"5,keyasint,omitempty"`
	Points     int  `cbor:"6,keyasint,omitempty"`
	BestTurn   int  `cbor:"7,keyasint,omitempty"`
	LongestRun int  `cbor:"8,keyasint,omitempty"`
}

type turnRecord struct {
	Seat         int   `cbor:"1,keyasint,omitempty"`
	Round        int   `cbor:"2,keyasint,omitempty"`
	Total        int   `cbor:"3,keyasint,omitempty"`
	RollCount    int   `cbor:"4,keyasint,omitempty"`
	Committed    bool  `cbor:"5,keyasint,omitempty"`
	LastTurn     bool  `cbor:"6,keyasint,omitempty"`
	MinDice      int   `cbor:"7,keyasint,omitempty"`
	MaxDice      int   `cbor:"8,keyasint,omitempty"`
	MustAnnounce bool  `cbor:"9,keyasint,omitempty"`
	Deadline     int64 `cbor:"10,keyasint,omitempty"`
}

type lastRollRecord struct {
	Seat  int   `cbor:"1,keyasint,omitempty"`
	Faces []int `cbor:"2,keyasint"`
}

// A host may give any time, the epoch itself included, so 0 cannot stand for none.
func storePlayedAt(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMilli())
}

func loadPlayedAt(millis *int64) time.Time {
	if millis == nil {
		return time.Time{}
	}
	return time.UnixMilli(*millis).UTC()
}

// Millis is the form of a time in the tables that moves write. The zero time is 0.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// TimeOf reads what [Millis] gives.
func TimeOf(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}
