package domain

// Undo takes back the last entry of a game with table dice. Earlier must be
// the game as it was at its version UndoTo: the one command that needs the log.
type Undo struct{ Earlier Game }

func (c Undo) decide(m *move) error {
	if err := m.CanUndo(); err != nil {
		return err
	}
	play := c.Earlier.Play
	m.emit(Event{Type: Undone, ToVersion: m.UndoTo, Restores: &play, Scores: play.Scores(), ResignedSeats: play.resignedSeats()})
	return nil
}

// CanUndo gives the refusal that an [Undo] would meet, if any.
func (g *Game) CanUndo() error {
	switch {
	case g.Rules.Dice != TableDice:
		return Refuse(UndoNotAllowed, "The referee's dice cannot be taken back. Only a game with real dice has undo.")
	case g.Status == Waiting, g.Status == Abandoned && g.UndoTo == 0:
		return g.MustBe(Playing)
	case g.UndoTo == 0:
		return Refuse(NothingToUndo, "There is no entry left to undo.")
	case g.Status.Over() && g.Version+1 >= MaxEvents:
		return Refuse(UndoNotAllowed, "This game has reached the limit of %d events, so it cannot be reopened.", MaxEvents)
	}
	return nil
}

// Standing returns the events of a log that no undo has taken back, without
// the undos themselves. Applied in order, they give the same scores and turn.
func Standing(log []Event) []Event {
	standing := make([]Event, 0, len(log))
	for i := range log {
		if log[i].Type != Undone {
			standing = append(standing, log[i])
			continue
		}
		for standing[len(standing)-1].Version > log[i].ToVersion {
			standing = standing[:len(standing)-1]
		}
	}
	return standing
}
