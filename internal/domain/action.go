package domain

import "slices"

// Action names something that a player may ask for, as its route does.
type Action string

// The actions.
const (
	ActionCommit    Action = "commit"
	ActionRoll      Action = "roll"
	ActionHold      Action = "hold"
	ActionWholeTurn Action = "turns"
	ActionResign    Action = "resign"
	ActionStart     Action = "start"
	ActionLeave     Action = "leave"
	ActionUndo      Action = "undo"
	ActionAbandon   Action = "abandon"
	ActionRematch   Action = "rematch"
)

// bar gives the code that stops an action in this turn, or "". Both the lists
// of actions and the refusals come from here, so they cannot disagree.
func (t *Turn) bar(action Action) Code {
	switch {
	case t.Committed && action != ActionRoll:
		return RollIsCommitted
	case action == ActionRoll && t.MustAnnounce && !t.Committed:
		return RollNotCommitted
	case action == ActionHold && t.RollCount == 0:
		return NothingToHold
	case action == ActionWholeTurn && t.RollCount > 0:
		return TurnInProgress
	}
	return ""
}

// Actions lists which of commit, roll and hold the seat to play may do.
func (t *Turn) Actions() []Action {
	return slices.DeleteFunc([]Action{ActionCommit, ActionRoll, ActionHold}, func(a Action) bool { return t.bar(a) != "" })
}

// ActionsOf lists all that an account may do now.
func (g *Game) ActionsOf(account string) []Action {
	actions := make([]Action, 0, 6)
	add := func(action Action, allowed bool) {
		if allowed {
			actions = append(actions, action)
		}
	}
	host, seats := account == g.HostID, g.SeatsOf(account)
	if g.Status == Playing && slices.Contains(seats, g.Turn.Seat) {
		actions = append(actions, g.Turn.Actions()...)
		add(ActionWholeTurn, g.Rules.Dice == TableDice && g.Turn.bar(ActionWholeTurn) == "")
	}
	add(ActionResign, g.Status == Playing && slices.ContainsFunc(seats, func(seat int) bool { return !g.HasResigned(seat) }))
	add(ActionStart, host && g.Status == Waiting && g.canStart() == nil)
	add(ActionLeave, g.Status == Waiting && len(seats) > 0)
	add(ActionUndo, host && g.Rules.Dice == TableDice && g.CanUndo() == nil)
	add(ActionAbandon, host && g.canAbandon(ByHost) == nil)
	add(ActionRematch, g.Status.Over() && g.HasMember(account))
	return actions
}

// mustBeIn refuses a seat that is not, or no longer, playing this game.
func (g *Game) mustBeIn(seat int) error {
	if err := g.MustBe(Playing); err != nil {
		return err
	}
	if err := g.CheckSeat(seat); err != nil {
		return err
	}
	if g.HasResigned(seat) {
		return refuseSeat(NotYourTurn, seat, "{name} has resigned and has no more moves in this game.")
	}
	return nil
}

// can gives the refusal that a seat would meet for an action of a turn, if any.
func (g *Game) can(action Action, seat int) error {
	if err := g.mustBeIn(seat); err != nil {
		return err
	}
	if seat != g.Turn.Seat {
		return refuseSeat(NotYourTurn, g.Turn.Seat, "It is {name}'s turn. Wait until it ends.")
	}
	if action == ActionWholeTurn && g.Rules.Dice != TableDice {
		return errServerDice()
	}
	switch code := g.Turn.bar(action); code {
	case "":
		return nil
	case RollIsCommitted:
		return refuseSeat(code, seat, "{name} has announced a roll and must make it.")
	case RollNotCommitted:
		return refuseSeat(code, seat, "{name} must announce the roll first: commit, then roll.")
	case NothingToHold:
		return refuseSeat(code, seat, "{name} has nothing to hold yet. Roll first.")
	default:
		return refuseSeat(code, seat, "{name} has already rolled in this turn. Finish it roll by roll, or undo those rolls.")
	}
}
