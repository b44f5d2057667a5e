package domain

// A correction, and the undo of one, go back to an earlier point of the game and
// enter what followed it again. So every Undone event names a version that still
// stands, and a reader of the log needs to know nothing about corrections.

// rewind goes back to the end of some standing events, which must be the first of the log.
func (m *move) rewind(standing []Event) {
	earlier := Apply(Game{}, standing...)
	m.emitUndone(earlier.Version, earlier.Play)
	m.closeEntry()
}

func (m *move) emitUndone(toVersion int, play Play) {
	m.emit(Event{Type: Undone, ToVersion: toVersion, Restores: &play, Scores: play.Scores(), ResignedSeats: play.resignedSeats()})
}

// enterAgain plays standing events once more, on the scores as they now are. If
// the game ends before they do, it gives those that are left. Whose turn comes
// next never depends on the scores, so each is still in turn.
func (m *move) enterAgain(events []Event) (left []Event) {
	entryStart := len(m.events)
	for i := range events {
		e := &events[i]
		if m.Status.Over() {
			return events[i:]
		}
		m.repeat(e)
		endsEntry := e.Turn != nil || i == len(events)-1
		if endsEntry && len(m.events) > entryStart {
			m.closeEntry()
			entryStart = len(m.events)
		}
	}
	return nil
}

// repeat makes the entry of an event again. Those that merely follow from another come by themselves, if they still do.
func (m *move) repeat(e *Event) {
	switch {
	case e.Type == RollCommitted, e.Type == Rolled:
		m.emit(Event{Type: e.Type, Seat: e.Seat, DiceCount: e.DiceCount, Faces: e.Faces})
	case e.Type == TurnEnded:
		m.closeTurn(e.Outcome, e.Points, e.Reason)
	case e.Type == Resigned:
		m.emit(Event{Type: Resigned, Seat: e.Seat, Reason: e.Reason})
		m.finishIfDecided()
	case e.Reason == Bell:
		m.ringBell()
	}
}

// markCorrection makes all since a version one step for an undo.
func (m *move) markCorrection(before int) {
	last := &m.events[len(m.events)-1]
	last.CorrectedFrom = before
	m.noteCorrection(last)
}

// undoCorrection brings back the entries that stood at the version before the last correction.
func (m *move) undoCorrection(log []Event) error {
	wanted, present := NotUndone(log[:m.UndoTo]), NotUndone(log)
	shared := 0
	for shared < min(len(wanted), len(present)) && wanted[shared].Version == present[shared].Version {
		shared++
	}
	m.rewind(wanted[:shared])
	// An earlier correction among them stays one step, which a later undo can take back.
	from := shared
	for i := shared; i < len(wanted); i++ {
		if wanted[i].CorrectedFrom != 0 {
			m.enterAgain(wanted[from : i+1])
			m.markCorrection(wanted[i].CorrectedFrom)
			from = i + 1
		}
	}
	m.enterAgain(wanted[from:])
	if m.Version >= MaxEvents {
		return errNoRoom
	}
	return nil
}
