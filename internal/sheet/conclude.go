package sheet

import (
	"slices"

	"example.com/pig/internal/domain"
)

// conclude ends the game as the sheet says that it ended, and checks the result. All its turns have been played
// without a fault.
func (r *replay) conclude() {
	switch r.stoppedBy.text {
	case "":
	case string(domain.Bell):
		r.ringBell(r.stoppedBy.row, r.stoppedBy.column)
	default:
		r.found.warn(0, r.stoppedBy.column, "Only the bell can have stopped a game, so %s was ignored.",
			quote(r.stoppedBy.text))
	}
	r.checkStatus()
	if !r.found.failed() {
		r.checkClaims()
	}
}

func (r *replay) ringBell(row int, column string) {
	if r.game.Status.Over() && r.game.Reason != domain.Bell {
		r.found.warn(row, column, "The bell in row %d was ignored: the game was over without it.", row)
	}
	r.force(&entry{row: row, column: column}, domain.RingBell{})
}

func (r *replay) checkStatus() {
	written := domain.Status(r.status.text)
	if written == domain.Abandoned {
		r.force(&entry{row: r.status.row}, domain.Abandon{Reason: domain.ByHost})
	}
	switch {
	case written == "", written == r.game.Status:
	case !slices.Contains(domain.Statuses(), written):
		r.found.warn(0, r.status.column, "%s is not the status of a game, and was ignored.", quote(r.status.text))
	case r.game.Status == domain.Playing:
		r.found.fault(r.status.row, r.status.column,
			"The game is marked %s, but nobody has won by its last row. Some rows may be missing.", written)
	default:
		r.found.fault(r.status.row, r.status.column, "The game is marked %s, but by its turns it is %s.", written,
			r.game.Status)
	}
}

// checkClaims reports the first wrong cell that says who won. The others would be the same fault.
func (r *replay) checkClaims() {
	for _, c := range r.claims {
		if c.seat == notGiven || c.won == slices.Contains(r.game.Winners, c.seat) {
			continue
		}
		name := r.seats[c.seat].Name
		switch {
		case !c.won:
			r.found.fault(c.row, c.column, "By the turns, %s did win.", name)
		case len(r.game.Winners) > 0:
			r.found.fault(c.row, c.column, "By the turns the winner is %s, not %s.", r.seats[r.game.Winners[0]].Name,
				name)
		default:
			r.found.fault(c.row, c.column, "%s is named as the winner with %d, but a game to %d is not won by then. "+
				"Check the target. If time ran out, add a row that says Bell.", name, r.game.Score(c.seat), r.Rules.Target)
		}
		return
	}
}
