package domain

import (
	"cmp"
	"slices"
	"time"
)

// Apply returns the game after the events, which must be the next ones of its
// log. It judges nothing: [Audit] is for a log that is not trusted.
func Apply(game Game, events ...Event) Game {
	game.Play = game.clone()
	for i := range events {
		game.apply(&events[i])
	}
	return game
}

func (g *Game) apply(e *Event) {
	g.Version, g.UpdatedAt = e.Version, e.At
	switch e.Type {
	case GameCreated:
		g.ID, g.CreatedAt, g.Setup, g.Status = e.GameID, e.At, *e.Setup, Waiting
	case RulesChanged:
		g.Rules = *e.Rules
	case PlayerJoined, PlayerLeft:
		g.reseat(e)
	case GameStarted:
		g.start(e)
	case RollOffRolled:
		g.Throws++
	case RollCommitted:
		g.beginEntry()
		g.Turn.Committed, g.Turn.MinDice, g.Turn.MaxDice = true, e.DiceCount, e.DiceCount
		if g.Turn.Deadline.IsZero() { // a commit does not restart the clock, but it may be a table's first entry
			g.restartClock()
		}
	case Rolled:
		g.roll(e)
	case TurnEnded:
		g.endTurn(e)
		g.noteConduct(e)
	case Resigned:
		g.resign(e)
		g.noteConduct(e)
	case LastTurnsBegan, Corrected, GameDeleted, ResultChanged:
		// These only tell of what other events do.
	case Undone:
		g.Play = e.Restores.clone()
		g.restartClock()
	case GameFinished, GameAbandoned:
		g.end(e)
	case RematchOffered:
		g.RematchID = e.RematchID
	case Reseeded:
		g.reseed(e)
	case GameAmended:
		g.Seats, g.ExternalID, g.PlayedAt, g.IsDay = e.Seats, e.ExternalID, e.PlayedAt, e.IsDay
		g.HasErasure = g.HasErasure || hasErased(e.Seats)
		g.HostID = cmp.Or(e.HostID, g.HostID)
	}
	if e.Turn != nil {
		g.Settled = e.Version
	}
	g.noteCorrection(e)
	g.noteFilled()
}

// beginEntry notes that an undo would now go back to the end of the entry before.
func (g *Game) beginEntry() { g.UndoTo, g.JustCorrected = g.Settled, false }

func (g *Game) noteCorrection(e *Event) {
	if e.CorrectedFrom != 0 {
		g.UndoTo, g.JustCorrected = e.CorrectedFrom, true
	}
}

func (g *Game) end(e *Event) {
	g.Status, g.Winners, g.Reason, g.Turn = Finished, e.Winners, e.Reason, Turn{}
	if e.Type == GameAbandoned {
		g.Status = Abandoned
	}
	switch {
	case e.Reason == Bell:
		g.beginEntry()
	case e.Type == GameAbandoned && e.Reason != AllResigned:
		g.UndoTo, g.JustCorrected = 0, false
	}
}

func (g *Game) reseat(e *Event) {
	g.Seats = slices.Clone(g.Seats)
	seat := &g.Seats[e.Seat]
	seat.AccountID = e.AccountID
	switch {
	case e.Type == PlayerLeft:
		seat.Kind, seat.Name, seat.Strategy, seat.HoldAt = OpenSeat, "", "", 0
		seat.Erased, seat.ErasedHash = false, ""
		if e.ClearsExternalID {
			seat.ExternalID = ""
		}
	case seat.Name != "": // a rematch kept it for the account that entered its moves
		seat.Kind = LocalSeat
	default:
		seat.Kind = PlayerSeat
	}
}

func (g *Game) start(e *Event) {
	g.FirstSeat = g.firstSeatAtStart()
	g.Seats, g.Status = e.Seats, Playing
	sides := sidesOf(g.Seats)
	opener := slices.IndexFunc(sides, func(side Side) bool { return slices.Contains(side.Seats, e.Seat) })
	g.Sides = slices.Concat(sides[opener:], sides[:opener])
	g.Sides[0].Next = slices.Index(g.Sides[0].Seats, e.Seat)
	g.Tallies = make([]Tally, len(g.Seats))
	for i, side := range g.Sides {
		for _, seat := range side.Seats {
			g.Tallies[seat].Side = i
		}
	}
	g.beginTurn(0, 1)
}

func (g *Game) roll(e *Event) {
	variant := g.Rules.variant()
	g.beginEntry()
	g.LastRoll = &LastRoll{Seat: e.Seat, Faces: e.Faces}
	if e.Throw != nil {
		g.Throws++
	}
	g.Turn.RollCount++
	g.Turn.Committed, g.Turn.MinDice, g.Turn.MaxDice = false, variant.MinDice, variant.MaxDice
	throw := variant.Score(e.Faces)
	if throw.Loss == "" {
		g.Turn.Total += throw.Points
		tally := &g.Tallies[e.Seat]
		tally.LongestRun = max(tally.LongestRun, g.Turn.RollCount)
	}
	g.restartClock()
}

func (g *Game) endTurn(e *Event) {
	g.beginEntry()
	tally := &g.Tallies[e.Seat]
	tally.Turns++
	tally.Points += e.Points
	tally.BestTurn = max(tally.BestTurn, e.Points)
	if e.Outcome == Bust || e.Outcome == Wiped {
		tally.Busts++
	}
	if e.Reason == ClockRanOut {
		tally.Timeouts++
	} else {
		tally.Timeouts = 0
	}

	side := &g.Sides[tally.Side]
	if side.Score != e.Score {
		side.Score, side.ScoredAt = e.Score, e.Version
	}
	if !g.LastTurns && e.Score >= g.Rules.Target {
		g.LastTurns, g.TurnsLeft = true, g.Rules.ending().LastTurns(tally.Side, len(g.Sides))
	}
	g.passTurn()
}

func (g *Game) resign(e *Event) {
	g.beginEntry()
	if e.Reason == AccountDeleted {
		g.UndoTo = 0 // nobody could play the seat again
	}
	g.Tallies[e.Seat].Resigned = true
	if e.Seat == g.Turn.Seat {
		g.passTurn()
	}
}

// passTurn gives the turn to the next side in play. If no side is owed one, it leaves the zero Turn.
func (g *Game) passTurn() {
	side, round := g.sideToPlay(), g.Turn.Round
	g.Turn = Turn{}
	for range g.Sides {
		if g.LastTurns {
			if g.TurnsLeft == 0 {
				return
			}
			g.TurnsLeft--
		}
		side++
		if side == len(g.Sides) {
			side, round = 0, round+1
		}
		if g.InPlay(side) {
			g.beginTurn(side, round)
			return
		}
	}
}

func (g *Game) beginTurn(index, round int) {
	side := &g.Sides[index]
	var seat int
	for range side.Seats {
		seat = side.Seats[side.Next]
		side.Next = (side.Next + 1) % len(side.Seats)
		if !g.Tallies[seat].Resigned {
			break
		}
	}
	variant := g.Rules.variant()
	g.Turn = Turn{
		Seat: seat, Round: round, LastTurn: g.LastTurns,
		MinDice: variant.MinDice, MaxDice: variant.MaxDice, MustAnnounce: g.Rules.AnnounceRolls,
	}
	g.restartClock()
}

func (g *Game) restartClock() {
	awaitsFirstEntry := g.UndoTo == 0 && g.clockWaits()
	if g.Rules.MoveSeconds > 0 && !awaitsFirstEntry {
		g.Turn.Deadline = g.UpdatedAt.Add(time.Duration(g.Rules.MoveSeconds) * time.Second)
	}
}

// clockWaits reports whether a clock would start only at the game's first entry.
func (s *Setup) clockWaits() bool { return s.HasLeagueRules && s.Rules.Dice == TableDice }
