package repo

import (
	"time"

	"example.com/pig/internal/domain"
)

// The stored forms of games and events: CBOR maps with numbers for keys, which
// keeps a move to a few dozen bytes. They are not the domain's types or the
// contract's, since each changes for its own reasons. A key keeps its meaning
// for ever: add new ones, and raise formatVersion only for a change that an
// older release would misread.
const formatVersion = 1

type storedMove struct {
	_      struct{} `cbor:",toarray"`
	Format int
	At     int64
	Events []storedEvent
}

type storedEvent struct {
	Type          domain.EventType `cbor:"1,keyasint,omitempty"` // left out for a roll, which most events are
	Seat          int              `cbor:"2,keyasint,omitempty"`
	Faces         []int            `cbor:"3,keyasint,omitempty"`
	Throw         *int             `cbor:"4,keyasint,omitempty"`
	Turn          *storedTurn      `cbor:"5,keyasint,omitempty"`
	Outcome       domain.Outcome   `cbor:"6,keyasint,omitempty"`
	Points        int              `cbor:"7,keyasint,omitempty"`
	Score         int              `cbor:"8,keyasint,omitempty"`
	DiceCount     int              `cbor:"9,keyasint,omitempty"`
	ClientSeed    string           `cbor:"10,keyasint,omitempty"`
	Setup         *storedSetup     `cbor:"11,keyasint,omitempty"`
	Rules         *storedRules     `cbor:"12,keyasint,omitempty"`
	Seats         []storedSeat     `cbor:"13,keyasint,omitempty"`
	AccountID     string           `cbor:"14,keyasint,omitempty"`
	Scores        []int            `cbor:"15,keyasint,omitempty"`
	ResignedSeats []int            `cbor:"16,keyasint,omitempty"`
	Winners       []int            `cbor:"17,keyasint,omitempty"`
	ExternalID    string           `cbor:"18,keyasint,omitempty"`
	ToVersion     int              `cbor:"19,keyasint,omitempty"`
	Restores      *storedPlay      `cbor:"20,keyasint,omitempty"`
	Reason        domain.Reason    `cbor:"21,keyasint,omitempty"`
	RematchID     string           `cbor:"22,keyasint,omitempty"`

	ClearsExternalID bool              `cbor:"23,keyasint,omitempty"`
	PlayedAt         *int64            `cbor:"24,keyasint,omitempty"`
	Correction       *storedCorrection `cbor:"25,keyasint,omitempty"`
	CorrectedFrom    int               `cbor:"26,keyasint,omitempty"`
	Promise          *storedPromise    `cbor:"27,keyasint,omitempty"`
}

type storedPromise struct {
	FromThrow int    `cbor:"1,keyasint,omitempty"`
	SeedHash  string `cbor:"2,keyasint"`
}

type storedCorrection struct {
	Round   int              `cbor:"1,keyasint"`
	Was     storedTurnResult `cbor:"2,keyasint"`
	Now     storedTurnResult `cbor:"3,keyasint"`
	Dropped int              `cbor:"4,keyasint,omitempty"`
}

type storedTurnResult struct {
	Rolls   [][]int        `cbor:"1,keyasint,omitempty"`
	Outcome domain.Outcome `cbor:"2,keyasint"`
	Points  int            `cbor:"3,keyasint,omitempty"`
}

type storedGame struct {
	Format    int             `cbor:"0,keyasint"`
	ID        string          `cbor:"1,keyasint"`
	Version   int             `cbor:"2,keyasint"`
	CreatedAt int64           `cbor:"3,keyasint"`
	UpdatedAt int64           `cbor:"4,keyasint"`
	Setup     storedSetup     `cbor:"5,keyasint"`
	Play      storedPlay      `cbor:"6,keyasint"`
	RematchID string          `cbor:"7,keyasint,omitempty"`
	Throws    int             `cbor:"8,keyasint,omitempty"`
	Settled   int             `cbor:"9,keyasint,omitempty"`
	Reseeds   []storedPromise `cbor:"10,keyasint,omitempty"`
}

type storedSetup struct {
	HostID      string       `cbor:"1,keyasint"`
	Rules       storedRules  `cbor:"2,keyasint"`
	Seats       []storedSeat `cbor:"3,keyasint"`
	FirstSeat   *int         `cbor:"4,keyasint,omitempty"`
	SeedHash    string       `cbor:"5,keyasint,omitempty"`
	ExternalID  string       `cbor:"6,keyasint,omitempty"`
	PlayedAt    *int64       `cbor:"7,keyasint,omitempty"`
	Matched     bool         `cbor:"8,keyasint,omitempty"`
	LeagueID    string       `cbor:"9,keyasint,omitempty"`
	LeagueRound int          `cbor:"10,keyasint,omitempty"`
}

type storedRules struct {
	Variant       string          `cbor:"1,keyasint"`
	Target        int             `cbor:"2,keyasint"`
	Ending        string          `cbor:"3,keyasint"`
	Dice          domain.DiceKind `cbor:"4,keyasint"`
	AnnounceRolls bool            `cbor:"5,keyasint,omitempty"`
	MoveSeconds   int             `cbor:"6,keyasint,omitempty"`
	Advice        bool            `cbor:"7,keyasint,omitempty"`
	Rated         bool            `cbor:"8,keyasint,omitempty"`
}

type storedSeat struct {
	Kind       domain.SeatKind `cbor:"1,keyasint"`
	Name       string          `cbor:"2,keyasint,omitempty"`
	AccountID  string          `cbor:"3,keyasint,omitempty"`
	Team       string          `cbor:"4,keyasint,omitempty"`
	Strategy   string          `cbor:"5,keyasint,omitempty"`
	HoldAt     int             `cbor:"6,keyasint,omitempty"`
	ExternalID string          `cbor:"7,keyasint,omitempty"`
	MemberID   string          `cbor:"8,keyasint,omitempty"`
}

type storedPlay struct {
	Status        domain.Status   `cbor:"1,keyasint"`
	Sides         []storedSide    `cbor:"2,keyasint,omitempty"`
	Tallies       []storedTally   `cbor:"3,keyasint,omitempty"`
	Turn          storedTurn      `cbor:"4,keyasint,omitempty"`
	LastRoll      *storedLastRoll `cbor:"5,keyasint,omitempty"`
	LastTurns     bool            `cbor:"6,keyasint,omitempty"`
	TurnsLeft     int             `cbor:"7,keyasint,omitempty"`
	Winners       []int           `cbor:"8,keyasint,omitempty"`
	Reason        domain.Reason   `cbor:"9,keyasint,omitempty"`
	UndoTo        int             `cbor:"10,keyasint,omitempty"`
	JustCorrected bool            `cbor:"11,keyasint,omitempty"`
}

type storedSide struct {
	Seats    []int `cbor:"1,keyasint"`
	Score    int   `cbor:"2,keyasint,omitempty"`
	ScoredAt int   `cbor:"3,keyasint,omitempty"`
	Next     int   `cbor:"4,keyasint,omitempty"`
}

type storedTally struct {
	Side       int  `cbor:"1,keyasint,omitempty"`
	Resigned   bool `cbor:"2,keyasint,omitempty"`
	Timeouts   int  `cbor:"3,keyasint,omitempty"`
	Turns      int  `cbor:"4,keyasint,omitempty"`
	Busts      int  `cbor:"5,keyasint,omitempty"`
	Points     int  `cbor:"6,keyasint,omitempty"`
	BestTurn   int  `cbor:"7,keyasint,omitempty"`
	LongestRun int  `cbor:"8,keyasint,omitempty"`
}

type storedTurn struct {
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

type storedLastRoll struct {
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
