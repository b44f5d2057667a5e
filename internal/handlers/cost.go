package handlers

import (
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/gate"
	"example.com/pig/internal/strategy"
)

// These are the estimates by which the gate admits requests. They need only be right within a few times:
// a job that outlasts its estimate is moved to the large ones. A game's version is the length of its log.

func sheetCost(game *domain.Game) gate.Cost {
	return gate.Cost{Time: time.Duration(game.Version) * 8 * time.Microsecond}
}

func eventsCost(game *domain.Game, events int) gate.Cost {
	return gate.Cost{Time: time.Duration(events*(5+len(game.Seats))) * time.Microsecond}
}

// reviewCost counts a chance for each seat after each event. A review is kept whole until it is sent.
func reviewCost(game *domain.Game) gate.Cost {
	chances := min(game.Version*len(game.Seats), strategy.MaxReviewChances)
	return gate.Cost{Time: time.Duration(5*game.Version+5*chances) * time.Microsecond, Memory: 500*game.Version + 64*chances}
}

// rowsCost is that of a list whose items are all small.
func rowsCost(limit int) gate.Cost {
	return gate.Cost{Time: time.Duration(limit) * 4 * time.Microsecond}
}

// rankCost is that of finding an account's place on the leaderboard.
func rankCost() gate.Cost { return gate.Cost{Time: time.Millisecond} }

// historyCost is that of reading through an account's games, whose number and size are not known beforehand.
func historyCost() gate.Cost { return gate.Cost{Unsure: true} }

// rewindCost is that of a correction, which at worst reads the whole log, enters it again and replies with all that.
func rewindCost(game *domain.Game) gate.Cost {
	return gate.Cost{Time: time.Duration(game.Version) * 15 * time.Microsecond, Memory: 2000 * game.Version}
}

// lessonCost allows for games of the usual length.
func lessonCost(lesson *strategy.Lesson) gate.Cost {
	return gate.Cost{Time: time.Millisecond + time.Duration(lesson.Games())*3*time.Microsecond, Memory: lesson.Bytes()}
}

// rosterCost is that of reading the longest roster.
func rosterCost() gate.Cost { return rowsCost(domain.MaxMembers) }

// roundCost counts a round as a large job whatever its size, since that is not known until the roster has been read.
func roundCost() gate.Cost { return gate.Cost{Time: 100 * time.Millisecond, Memory: 8 << 20} }
